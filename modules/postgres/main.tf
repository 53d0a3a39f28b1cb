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
}

resource "nubes_postgres_user" "this" {
  for_each = setunion(values(var.databases), var.app_users)

  postgres_id = nubes_postgres.this.id
  username    = each.key
  role        = contains(values(var.databases), each.key) ? "ddl_user" : "app_user"
}

resource "nubes_postgres_database" "this" {
  for_each = var.databases

  postgres_id = nubes_postgres.this.id
  db_name     = each.key
  db_owner    = nubes_postgres_user.this[each.value].username
}
