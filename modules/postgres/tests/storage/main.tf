resource "nubes_s3" "this" {
  resource_name = "test-postgres-backups"
  display_name  = "test_backups"
}

output "id" {
  value = nubes_s3.this.id
}
