resource "nubes_vc_vdc" "this" {
  resource_name = "${var.name}-vdc"

  organization_uid = var.organization
  provider_vdc     = var.provider_vdc
  network_provider = var.network_provider
  cpu_allocated    = var.quota.cpu
  mem_allocated    = var.quota.memory
  storage_config   = [{ name = var.quota.storage_policy, size = var.quota.storage }]
}

resource "nubes_vc_nsxt" "this" {
  resource_name = "${var.name}-edge"

  vdc_uid = nubes_vc_vdc.this.id
  routed_net_configuration = {
    ip_addr_pool = var.cidr
  }
}

resource "nubes_vc_org_ip_allocation" "this" {
  organization  = var.organization
  nsxt_uid      = nubes_vc_nsxt.this.id # The platform wants an Edge first.
  vip_configure = [{ name = var.ip_space, count = var.ip_count }]
}

resource "nubes_vc_nsxt_snat" "this" {
  nsxt_uid      = nubes_vc_nsxt.this.id
  ip_space_name = nubes_vc_org_ip_allocation.this.ip_space_names[0]
}

resource "nubes_vc_nsxt_alb" "this" {
  nsxt_uid               = nubes_vc_nsxt_snat.this.nsxt_uid
  need_enable_avi        = true
  virtual_services_count = 3 # What a cluster needs.
}
