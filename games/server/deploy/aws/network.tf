resource "aws_vpc" "main" {
  cidr_block = "10.40.0.0/24"
  tags       = { Name = var.name }
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route" "internet" {
  route_table_id         = aws_vpc.main.main_route_table_id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = aws_internet_gateway.main.id
}

# Not every zone has every type of instance.
data "aws_ec2_instance_type_offerings" "zones" {
  location_type = "availability-zone"

  filter {
    name   = "instance-type"
    values = [var.instance_type]
  }
}

resource "aws_subnet" "public" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = aws_vpc.main.cidr_block
  availability_zone = sort(data.aws_ec2_instance_type_offerings.zones.locations)[0]
  # The host reports to Systems Manager as it boots, before it has its lasting address.
  map_public_ip_on_launch = true

  lifecycle {
    # Another zone would mean another host.
    ignore_changes = [availability_zone]
  }
}

resource "aws_security_group" "host" {
  name   = var.name
  vpc_id = aws_vpc.main.id
}

resource "aws_vpc_security_group_ingress_rule" "public" {
  for_each = {
    certbot   = { protocol = "tcp", port = 80 }
    websocket = { protocol = "tcp", port = 443 }
    quic      = { protocol = "udp", port = 443 }
  }

  security_group_id = aws_security_group.host.id
  description       = each.key
  cidr_ipv4         = "0.0.0.0/0"
  ip_protocol       = each.value.protocol
  from_port         = each.value.port
  to_port           = each.value.port
}

resource "aws_vpc_security_group_egress_rule" "all" {
  security_group_id = aws_security_group.host.id
  cidr_ipv4         = "0.0.0.0/0"
  ip_protocol       = "-1"
}
