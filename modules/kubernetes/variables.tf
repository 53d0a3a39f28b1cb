variable "name" {
  description = "The cluster's name: lower-case letters, digits and hyphens."
  type        = string
}

variable "vdc_id" {
  description = "The network module's vdc_id. A vDC holds only one cluster."
  type        = string
}

variable "edge_id" {
  description = "The network module's edge_id."
  type        = string
}

variable "sizing_policy" {
  description = "The size of each node. The vDC decides which names there are."
  type        = string
}

variable "api_allow_list" {
  description = "The addresses and networks that may reach the Kubernetes API, which is always on the internet."
  type        = list(string)
  nullable    = false

  validation {
    condition     = length(var.api_allow_list) > 0
    error_message = "The platform reads an empty list as everyone. List an address, or write [\"0.0.0.0/0\"]."
  }
}

variable "control_planes" {
  description = "The number of control-plane nodes: 1, 3 or 5."
  type        = number
  default     = 1
}

variable "workers" {
  description = "The number of worker nodes."
  type        = number
  default     = 2
}

variable "suspended" {
  description = "True stops the cluster, and false starts it. Null leaves it as it is."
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
  description = "A destroy leaves the cluster as it is, and only forgets it."
  type        = bool
  default     = false
  nullable    = false
}

variable "suspend_on_destroy" {
  description = "If false, a destroy leaves the cluster running and only forgets it."
  type        = bool
  default     = true
  nullable    = false
}

variable "delete_on_destroy" {
  description = "A destroy erases the cluster, and so may a change of what is fixed at create."
  type        = bool
  default     = false
  nullable    = false
}

variable "delete_contents" {
  description = "The cluster's delete may also erase the instances that run in it."
  type        = bool
  default     = false
  nullable    = false
}
