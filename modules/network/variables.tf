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
  description = "The organization's whole number of addresses in that space. SNAT takes 1, a cluster 2 more, and a public machine 1. Count those that it has already."
  type        = number
  nullable    = false
}
