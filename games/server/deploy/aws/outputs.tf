output "address" {
  description = "For the domain's A record."
  value       = aws_eip.host.public_ip
}

output "deployment" {
  description = "What the deploy script reads."
  value = {
    architecture = local.architecture
    domain       = var.domain
    instance     = aws_instance.host.id
    region       = aws_instance.host.region
    repository   = aws_ecr_repository.server.repository_url
  }
}
