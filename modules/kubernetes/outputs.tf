output "id" {
  description = "The cluster."
  value       = nubes_k8s_sthutrval_cluster.this.id
}

output "api_address" {
  description = "The external address of the Kubernetes API."
  value       = nubes_k8s_sthutrval_cluster.this.api_address
}

output "ingress_address" {
  description = "The external address of the ingress, which admits everyone."
  value       = nubes_k8s_sthutrval_cluster.this.ingress_address
}
