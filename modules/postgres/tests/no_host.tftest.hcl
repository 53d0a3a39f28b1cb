# The platform does not always report a host.
mock_provider "nubes" {
  mock_resource "nubes_postgres" {
    defaults = { host = null, port = 5432 }
  }
}

run "the_uris_are_null" {
  variables {
    name      = "test-postgres"
    backup_s3 = "backups"
    databases = { orders = "shop" }
  }

  assert {
    condition     = output.host == null && output.connection_uris["orders"]["shop"] == null
    error_message = "There is a URI with no host."
  }
}
