terraform {
  required_providers {
    nubes = {
      source = "terraform.local/nubes/nubes"
    }
  }
}
