# A PostgreSQL cluster with its backups in S3. Destroy suspends both, and apply resumes them.

resource "nubes_s3" "backups" {
  resource_name            = "demo-backups"
  adopt_existing_on_create = true

  display_name = "demo_backups"
}

resource "nubes_postgres" "main" {
  resource_name            = "demo-postgres"
  adopt_existing_on_create = true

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

output "postgres_host" {
  value = nubes_postgres.main.state_out["internalMaster"]
}
