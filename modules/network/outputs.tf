output "vdc_id" {
  description = "The vDC."
  value       = nubes_vc_vdc.this.id
}

output "edge_id" {
  description = "The Edge. What refers to this comes after SNAT and the load balancer, and goes before them."
  value       = nubes_vc_nsxt_alb.this.nsxt_uid
}

output "ip_space" {
  description = "The IP space, once it has its addresses. For a machine's ip_space_name."
  value       = nubes_vc_nsxt_snat.this.ip_space_name
}
