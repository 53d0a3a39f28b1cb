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
  description = "The users for applications. They own nothing, so their passwords can be changed. They can change rows but not tables: grant them access in SQL. Making one an owner replaces it."
  type        = set(string)
  default     = []
  nullable    = false
}

variable "rotation_triggers" {
  description = "Any text, by user. Change it to give that user a new password. Setting it at first does nothing, and an owner's change is refused."
  type        = map(string)
  default     = {}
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

variable "suspended" {
  description = "True stops the server, and false starts it. Null leaves it as it is."
  type        = bool
  default     = null
}

variable "operation_timeout" {
  description = "How long to wait for each job, such as \"2h\". Null is 60 minutes."
  type        = string
  default     = null
}

variable "adopt_existing_on_create" {
  description = "Take over what already has these names. Null follows the provider."
  type        = bool
  default     = null
}

variable "keep_on_destroy" {
  description = "A destroy leaves the server, its users and its databases as they are, and only forgets them."
  type        = bool
  default     = false
  nullable    = false
}

variable "suspend_on_destroy" {
  description = "If false, a destroy leaves the server running and only forgets it. The databases and users go by their own flags."
  type        = bool
  default     = true
  nullable    = false
}

variable "delete_on_destroy" {
  description = "A destroy erases the server and every database, and so may a change of name, realm or owner. For one database, use database_flags."
  type        = bool
  default     = false
  nullable    = false
}

variable "delete_contents" {
  description = "The server's delete may also erase the databases that this module does not manage."
  type        = bool
  default     = false
  nullable    = false
}

variable "delete_s3_bucket" {
  description = "The server's delete also erases its backups."
  type        = bool
  default     = false
  nullable    = false
}

variable "database_flags" {
  description = "The destroy flags of single databases, by name. An entry stands in place of both of the module's flags."
  type = map(object({
    keep_on_destroy   = optional(bool, false)
    delete_on_destroy = optional(bool, false)
  }))
  default  = {}
  nullable = false
}

variable "user_flags" {
  description = "The destroy flag of single users, by name. With no entry, a user is kept if the module or one of its databases is."
  type        = map(object({ keep_on_destroy = bool }))
  default     = {}
  nullable    = false
}
