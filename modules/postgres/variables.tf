variable "name" {
  description = "The server's name."
  type        = string
}

variable "backup_s3" {
  description = "The S3 instance that keeps the backups, by name or UUID."
  type        = string
  nullable    = false
}

variable "databases" {
  description = "Each database's owner, by the database's name. The owners are created too."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "app_users" {
  description = "Further users, which can change rows but not tables. Grant them access in SQL. Making one an owner replaces it."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "size" {
  description = "Millicores, MB of memory and GB of disk for each node, and 1, 3, 5 or 7 nodes. The disk can only grow."
  type = object({
    cpu      = optional(number, 1000)
    memory   = optional(number, 2048)
    disk     = optional(number, 20)
    replicas = optional(number, 1)
  })
  default  = {}
  nullable = false
}

variable "realm" {
  description = "The Kubernetes cluster that hosts it, and its clients. It cannot change later. Null is the platform's default."
  type        = string
  default     = null
}
