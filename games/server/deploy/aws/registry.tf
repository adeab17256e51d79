resource "aws_ecr_repository" "server" {
  name = var.name
  # So that deploying an old tag brings back exactly what ran under it.
  image_tag_mutability = "IMMUTABLE"
}

resource "aws_ecr_lifecycle_policy" "server" {
  repository = aws_ecr_repository.server.name

  policy = jsonencode({
    rules = [
      {
        rulePriority = 1
        description  = "Drop untagged images after a day"
        selection    = { tagStatus = "untagged", countType = "sinceImagePushed", countUnit = "days", countNumber = 1 }
        action       = { type = "expire" }
      },
      # ECR wants a rule for any tag to come last.
      {
        rulePriority = 2
        description  = "Keep the newest ten images"
        selection    = { tagStatus = "any", countType = "imageCountMoreThan", countNumber = 10 }
        action       = { type = "expire" }
      },
    ]
  })
}
