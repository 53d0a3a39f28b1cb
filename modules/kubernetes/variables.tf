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
