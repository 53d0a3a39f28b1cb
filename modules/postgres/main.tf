locals {
  owners = toset(values(var.databases))
  users  = setunion(local.owners, var.app_users)

  module_flags   = { keep_on_destroy = var.keep_on_destroy, delete_on_destroy = var.delete_on_destroy }
  database_flags = { for name in keys(var.databases) : name => lookup(var.database_flags, name, local.module_flags) }

  # The platform cannot delete the owner of a database that stays.
  kept_owners = [for name, owner in var.databases : owner if local.database_flags[name].keep_on_destroy]
}

resource "nubes_postgres" "this" {
  resource_name = var.name

  cluster_configuration = var.size
  startup_configuration = {
    resource_realm = var.realm
  }
  access_configuration = {
    master_ip_space = "no-needed"
    slave_ip_space  = "no-needed"
  }
  postgres_configuration = {
    ssl_required = true
  }
  backup_configuration = {
    s3_uid = var.backup_s3
  }

  suspended                = var.suspended
  operation_timeout        = var.operation_timeout
  adopt_existing_on_create = var.adopt_existing_on_create
  keep_on_destroy          = var.keep_on_destroy
  suspend_on_destroy       = var.suspend_on_destroy
  delete_on_destroy        = var.delete_on_destroy
  delete_contents          = var.delete_contents
  delete_s3_bucket         = var.delete_s3_bucket

  # A mistyped name would otherwise do nothing, and say nothing.
  lifecycle {
    precondition {
      condition     = length(setsubtract(keys(var.database_flags), keys(var.databases))) == 0
      error_message = "database_flags names a database that is not in databases. To drop one, apply its flag first, and then remove it from both."
    }
    precondition {
      condition     = length(setsubtract(keys(var.user_flags), local.users)) == 0
      error_message = "user_flags names a user that is no owner and is not in app_users. To drop one, apply its flag first, and then remove it from both."
    }
    precondition {
      condition     = length(setsubtract(keys(var.rotation_triggers), local.users)) == 0
      error_message = "rotation_triggers names a user that is no owner and is not in app_users."
    }
  }
}

resource "nubes_postgres_user" "this" {
  for_each = local.users

  postgres_id = nubes_postgres.this.id
  username    = each.key
  role        = contains(local.owners, each.key) ? "ddl_user" : "app_user"

  rotation_trigger         = lookup(var.rotation_triggers, each.key, null)
  operation_timeout        = var.operation_timeout
  adopt_existing_on_create = var.adopt_existing_on_create
  keep_on_destroy = try(
    var.user_flags[each.key].keep_on_destroy,
    var.keep_on_destroy || contains(local.kept_owners, each.key),
  )
}

resource "nubes_postgres_database" "this" {
  for_each = var.databases

  postgres_id = nubes_postgres.this.id
  db_name     = each.key
  db_owner    = nubes_postgres_user.this[each.value].username

  operation_timeout        = var.operation_timeout
  adopt_existing_on_create = var.adopt_existing_on_create
  keep_on_destroy          = local.database_flags[each.key].keep_on_destroy
  delete_on_destroy        = local.database_flags[each.key].delete_on_destroy
}
