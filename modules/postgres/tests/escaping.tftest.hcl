# The sandbox's passwords need no escaping, so this one is made up.
mock_provider "nubes" {
  mock_resource "nubes_postgres" {
    defaults = { host = "db.example", port = 5432 }
  }
  mock_resource "nubes_postgres_user" {
    defaults = { password = "a b+c/d@e:f?g#h%é" }
  }
}

run "a_password_is_escaped" {
  variables {
    name      = "test-postgres"
    backup_s3 = "backups"
    databases = { orders = "shop" }
  }

  assert {
    condition     = output.connection_uris["orders"]["shop"] == "postgresql://shop:a%20b%2Bc%2Fd%40e%3Af%3Fg%23h%25%C3%A9@db.example:5432/orders?sslmode=require"
    error_message = "The password is not escaped."
  }
}
