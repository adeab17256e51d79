data "aws_ec2_instance_type" "host" {
  instance_type = var.instance_type
}

locals {
  architecture = contains(data.aws_ec2_instance_type.host.supported_architectures, "arm64") ? "arm64" : "amd64"
}

data "aws_ami" "ubuntu" {
  owners      = [var.ami_owner]
  most_recent = true

  filter {
    name   = "name"
    values = ["ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-${local.architecture}-server-*"]
  }
}

# It has no user data, which would run only once. Each deploy sets the host up: see host/set-up.
resource "aws_instance" "host" {
  ami                    = data.aws_ami.ubuntu.id
  instance_type          = var.instance_type
  subnet_id              = aws_subnet.public.id
  vpc_security_group_ids = [aws_security_group.host.id]
  iam_instance_profile   = aws_iam_instance_profile.host.name
  tags                   = { Name = var.name }

  metadata_options {
    http_endpoint = "enabled"
    http_tokens   = "required"
    # A container is one hop further, so the server cannot get the role's credentials.
    http_put_response_hop_limit = 1
  }

  root_block_device {
    volume_type = "gp3"
    volume_size = var.disk_gb
    encrypted   = true
  }

  lifecycle {
    # A new host would end every match, and lose the key and the certificate.
    ignore_changes = [ami]
  }

  depends_on = [aws_route.internet, aws_iam_role_policy_attachment.systems_manager]
}

resource "aws_eip" "host" {
  domain   = "vpc"
  instance = aws_instance.host.id
}
