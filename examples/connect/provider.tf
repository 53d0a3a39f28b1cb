terraform {
  required_providers {
    nubes = {
      source = "terraform.local/nubes/nubes"
    }
  }
}

# This example makes things that cost money, so it accepts a local sandbox only.
# To run it on the real platform, remove the validation.
variable "api_endpoint" {
  description = "The address that `nubes sandbox` prints."
  type        = string
  nullable    = false

  validation {
    condition     = can(regex("^http://(127\\.0\\.0\\.1|localhost|\\[::1\\]):[0-9]+/", var.api_endpoint))
    error_message = "This example runs against a sandbox on this machine only."
  }
}

# The token comes from NUBES_API_TOKEN.
provider "nubes" {
  api_endpoint = var.api_endpoint
}
