variable "domain" {
  description = "The name that players join, such as games.example.org. Point it at the output `address`."
  type        = string

  validation {
    condition     = can(regex("^([a-z0-9]([a-z0-9-]*[a-z0-9])?\\.)+[a-z][a-z0-9-]+$", var.domain))
    error_message = "Give a host's name in lower case, with no scheme or port, such as games.example.org."
  }
}

variable "name" {
  description = "The name of the host, its role and its registry."
  type        = string
  default     = "nightjar"

  validation {
    condition     = can(regex("^[a-z][a-z0-9-]{0,30}[a-z0-9]$", var.name))
    error_message = "Give 2 to 32 lower-case letters, digits and hyphens."
  }
}

variable "instance_type" {
  description = "An amd64 or arm64 type. Changing it restarts the host; changing the architecture needs -replace."
  type        = string
  default     = "t4g.small"
}

variable "disk_gb" {
  description = "The size of the host's disk."
  type        = number
  default     = 16
}

variable "ami_owner" {
  description = "The account whose newest Ubuntu 24.04 image a new host starts from. The default is Canonical's."
  type        = string
  default     = "099720109477"
}
