output "id" {
  description = "The server."
  value       = nubes_postgres.this.id
}

output "host" {
  description = "The host for clients in the same realm. Null if the platform reports none."
  value       = nubes_postgres.this.host
}

output "port" {
  description = "The port."
  value       = nubes_postgres.this.port
}

output "user_ids" {
  description = "Each user's id, for the ephemeral nubes_vault_secrets."
  value       = { for name, user in nubes_postgres_user.this : name => user.id }
}

output "passwords" {
  description = "Each user's password. Null if the provider stores no secrets."
  value       = { for name, user in nubes_postgres_user.this : name => user.password }
  sensitive   = true
}

output "connection_uris" {
  description = "A URI by database, then by user. Null if the provider stores no secrets, or the platform reports no host."
  sensitive   = true

  # urlencode writes a space as "+", which a URI takes for a plus sign.
  value = {
    for name, database in nubes_postgres_database.this : name => {
      for login, user in nubes_postgres_user.this : login => user.password == null || nubes_postgres.this.host == null ? tostring(null) : replace(format(
        "postgresql://%s:%s@%s:%d/%s?sslmode=require",
        urlencode(user.username), urlencode(user.password),
        nubes_postgres.this.host, nubes_postgres.this.port, urlencode(database.db_name),
      ), "+", "%20")
    }
  }
}
