# It adopts nothing, so it deletes only what it has made.
provider "nubes" {
  on_destroy = "delete"
}

variables {
  name      = "test-postgres"
  databases = { orders = "shop", stock = "shop" }
  app_users = ["reports"]
}

run "storage" {
  module {
    source = "./tests/storage"
  }
}

run "each_user_has_a_uri_for_each_database" {
  variables {
    backup_s3 = run.storage.id
  }

  assert {
    condition     = output.connection_uris["stock"]["reports"] == "postgresql://reports:${urlencode(output.passwords["reports"])}@${output.host}:5432/stock?sslmode=require"
    error_message = "The URI is not made of this user, server and database."
  }
  assert {
    condition     = output.passwords["shop"] != output.passwords["reports"]
    error_message = "Two users have one password."
  }
  assert {
    condition     = nubes_postgres_user.this["shop"].role == "ddl_user" && nubes_postgres_user.this["reports"].role == "app_user"
    error_message = "Only an owner may change tables."
  }
  assert {
    condition     = nubes_postgres.this.external_host == null
    error_message = "The server has an external address."
  }
}

run "a_larger_disk_leaves_the_uris_known" {
  command = plan

  variables {
    backup_s3 = run.storage.id
    size      = { disk = 30 }
  }

  assert {
    condition     = endswith(output.connection_uris["orders"]["shop"], ":5432/orders?sslmode=require")
    error_message = "The URI has changed."
  }
}
