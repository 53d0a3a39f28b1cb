resource "nubes_vc_vdc" "this" {
  resource_name = "${var.name}-vdc"

  organization_uid = var.organization
  provider_vdc     = var.provider_vdc
  network_provider = var.network_provider
  cpu_allocated    = var.quota.cpu
  mem_allocated    = var.quota.memory
  storage_config   = [{ name = var.quota.storage_policy, size = var.quota.storage }]

  suspended                = var.suspended
  operation_timeout        = var.operation_timeout
  adopt_existing_on_create = var.adopt_existing_on_create
  keep_on_destroy          = var.keep_on_destroy
  suspend_on_destroy       = var.suspend_on_destroy
  delete_on_destroy        = var.delete_on_destroy
  delete_contents          = var.delete_contents

  lifecycle {
    precondition {
      condition     = var.owns_addresses == (var.ip_count != null)
      error_message = "Set either ip_count, to own the organization's addresses, or owns_addresses = false, to use those of another state."
    }
  }
}

resource "nubes_vc_nsxt" "this" {
  resource_name = "${var.name}-edge"

  vdc_uid = nubes_vc_vdc.this.id
  routed_net_configuration = {
    ip_addr_pool = var.cidr
  }

  operation_timeout        = var.operation_timeout
  adopt_existing_on_create = var.adopt_existing_on_create
  keep_on_destroy          = var.keep_on_destroy
}

resource "nubes_vc_org_ip_allocation" "this" {
  count = var.owns_addresses ? 1 : 0

  organization  = var.organization
  nsxt_uid      = nubes_vc_nsxt.this.id # The platform wants an Edge first.
  vip_configure = [{ name = var.ip_space, count = var.ip_count }]

  operation_timeout        = var.operation_timeout
  adopt_existing_on_create = var.adopt_existing_on_create
  keep_on_destroy          = var.keep_on_destroy
}

moved {
  from = nubes_vc_org_ip_allocation.this
  to   = nubes_vc_org_ip_allocation.this[0]
}

resource "nubes_vc_nsxt_snat" "this" {
  nsxt_uid      = nubes_vc_nsxt.this.id
  ip_space_name = var.owns_addresses ? nubes_vc_org_ip_allocation.this[0].ip_space_names[0] : var.ip_space

  operation_timeout        = var.operation_timeout
  adopt_existing_on_create = var.adopt_existing_on_create
  keep_on_destroy          = var.keep_on_destroy
}

resource "nubes_vc_nsxt_alb" "this" {
  nsxt_uid               = nubes_vc_nsxt_snat.this.nsxt_uid
  need_enable_avi        = true
  virtual_services_count = 3 # What a cluster needs.

  operation_timeout        = var.operation_timeout
  adopt_existing_on_create = var.adopt_existing_on_create
  keep_on_destroy          = var.keep_on_destroy
}
