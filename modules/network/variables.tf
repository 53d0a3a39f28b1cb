variable "name" {
  description = "The start of each instance's name."
  type        = string
}

variable "organization" {
  description = "An existing organization, by name or UUID."
  type        = string
}

variable "provider_vdc" {
  description = "The hardware pool. It cannot change later."
  type        = string
  default     = "Intel Cascade Lake 3.1"
}

variable "network_provider" {
  description = "The availability zone. It cannot change later."
  type        = string
  default     = "msk1"
}

variable "quota" {
  description = "vCPUs, and GB of memory and storage. The smallest Kubernetes cluster takes half of the default."
  type = object({
    cpu            = optional(number, 16)
    memory         = optional(number, 32)
    storage        = optional(number, 200)
    storage_policy = optional(string, "SSD SDS")
  })
  default  = {}
  nullable = false
}

variable "cidr" {
  description = "The routed network, a /24. It cannot change later."
  type        = string
  default     = "10.10.0.0/24"
}

variable "ip_space" {
  description = "The IP space of the external addresses."
  type        = string
  default     = "internet-ipv4-v1"
}

variable "ip_count" {
  description = "The organization's whole number of addresses in that space. SNAT takes 1, a cluster 2 more, and a public machine 1. Count those of every network. Required unless owns_addresses is false."
  type        = number
  default     = null
}

variable "owns_addresses" {
  description = "False uses the addresses that another state owns, and never changes their number."
  type        = bool
  default     = true
  nullable    = false
}

variable "suspended" {
  description = "True makes the vDC read-only and starts its 14-day wait for a delete. It stops no machine. False ends that, and null leaves it as it is."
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
  description = "A destroy leaves the vDC, the Edge and their settings as they are, and only forgets them."
  type        = bool
  default     = false
  nullable    = false
}

variable "suspend_on_destroy" {
  description = "If false, a destroy does not suspend the vDC and only forgets it. The Edge is still deleted."
  type        = bool
  default     = true
  nullable    = false
}

variable "delete_on_destroy" {
  description = "A destroy deletes the vDC, which works once it has been suspended for 14 days."
  type        = bool
  default     = false
  nullable    = false
}

variable "delete_contents" {
  description = "The vDC's delete may also erase the machines and clusters in it."
  type        = bool
  default     = false
  nullable    = false
}
