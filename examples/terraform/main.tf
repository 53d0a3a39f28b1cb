# A virtual machine behind an Edge gateway with external addresses, SNAT and a load balancer.
# Order comes from the references alone. What is left out takes the platform's default.
#
# Destroy rolls the chain back: it suspends the VM, the vApp and the vDC, switches the balancer
# and SNAT off, and releases the addresses. Every instance adopts, so apply brings it all back.

resource "nubes_vc_org" "main" {
  resource_name            = "demo-org"
  adopt_existing_on_create = true
  keep_on_destroy          = true

  resource_realm = "ngcloud.ru"
}

resource "nubes_vc_vdc" "main" {
  resource_name            = "demo-vdc"
  adopt_existing_on_create = true

  organization_uid = nubes_vc_org.main.id
  provider_vdc     = "Intel Cascade Lake 3.1"
  network_provider = "msk1"
  cpu_allocated    = 8
  mem_allocated    = 16
  storage_config   = [{ name = "SSD SDS", size = 200 }]
}

resource "nubes_vc_nsxt" "edge" {
  resource_name            = "demo-edge"
  adopt_existing_on_create = true

  # An Edge cannot be suspended, and a suspended vApp still blocks its deletion.
  keep_on_destroy = true

  vdc_uid = nubes_vc_vdc.main.id
  routed_net_configuration = {
    ip_addr_pool = "10.20.30.0/24"
  }
}

resource "nubes_vc_org_ip_allocation" "public" {
  organization  = nubes_vc_org.main.id
  nsxt_uid      = nubes_vc_nsxt.edge.id # The platform wants an Edge first.
  vip_configure = [{ name = "internet-ipv4-v1", count = 3 }]
}

resource "nubes_vc_nsxt_snat" "egress" {
  nsxt_uid      = nubes_vc_nsxt.edge.id
  ip_space_name = nubes_vc_org_ip_allocation.public.ip_space_names[0]
}

resource "nubes_vc_nsxt_alb" "balancer" {
  nsxt_uid               = nubes_vc_nsxt_snat.egress.nsxt_uid
  need_enable_avi        = true
  virtual_services_count = 3
}

resource "nubes_vapp" "web" {
  resource_name            = "demo-vapp"
  adopt_existing_on_create = true

  vapp_name = "demo-web"
  vdc_uid   = nubes_vc_vdc.main.id
  nsxt_uid  = nubes_vc_nsxt_alb.balancer.nsxt_uid # After SNAT and the balancer, and gone before them.
}

resource "nubes_vc_vm_v3" "web" {
  resource_name            = "demo-vm"
  adopt_existing_on_create = true

  vapp_uid         = nubes_vapp.web.id
  vm_name          = "web01"
  image_vm         = "Ubuntu_22-20G"
  vm_cpu           = 2
  vm_ram           = 4
  user_login       = "deploy"
  user_public_key  = "ssh-ed25519 AAAA-your-public-key"
  ip_space_name    = "no-needed" # A suspended VM would keep an address of its own.
  access_ip_list   = ["192.0.2.0/24"]
  access_port_list = [{ port = "443", type = "tcp" }]
}

output "vm_status" {
  value = nubes_vc_vm_v3.web.status
}

output "snat_ip_space" {
  value = nubes_vc_nsxt_snat.egress.ip_space_name
}
