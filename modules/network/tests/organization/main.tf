variable "name" {
  type = string
}

resource "nubes_vc_org" "this" {
  resource_name  = var.name
  resource_realm = "ngcloud.ru"
}

output "id" {
  value = nubes_vc_org.this.id
}
