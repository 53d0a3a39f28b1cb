# A PostgreSQL server with its backups in S3, a database and its owner.

resource "nubes_s3" "backups" {
  resource_name = "demo-backups"

  display_name = "demo_backups"
}

resource "nubes_postgres" "main" {
  resource_name = "demo-postgres"

  cluster_configuration = {
    cpu    = 1000
    memory = 2048
    disk   = 20
  }
  access_configuration = {
    master_ip_space = "no-needed"
    slave_ip_space  = "no-needed"
  }
  backup_configuration = {
    s3_uid = nubes_s3.backups.id
  }
}

resource "nubes_postgres_user" "shop" {
  postgres_id = nubes_postgres.main.id
  username    = "shop"
  role        = "ddl_user"
}

resource "nubes_postgres_database" "shop" {
  postgres_id = nubes_postgres.main.id
  db_name     = "shop"
  db_owner    = nubes_postgres_user.shop.username
}

output "postgres_host" {
  value = nubes_postgres.main.host
}
