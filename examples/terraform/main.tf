# A virtual machine behind an Edge gateway with external addresses, SNAT and a load balancer.
# Order comes from the references alone. What is left out takes the platform's default.
#
# Stop it all and bring it back, one command each way:
#   terraform destroy -var on_destroy=rollback
#   terraform apply -var adopt=true

resource "nubes_vc_org" "main" {
  resource_name = "demo-org"

  resource_realm = "ngcloud.ru"
}

resource "nubes_vc_vdc" "main" {
  resource_name = "demo-vdc"

  organization_uid = nubes_vc_org.main.id
  provider_vdc     = "Intel Cascade Lake 3.1"
  network_provider = "msk1"
  cpu_allocated    = 8
  mem_allocated    = 16
  storage_config   = [{ name = "SSD SDS", size = 200 }]
}

resource "nubes_vc_nsxt" "edge" {
  resource_name = "demo-edge"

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
  resource_name = "demo-vapp"

  vapp_name = "demo-web"
  vdc_uid   = nubes_vc_vdc.main.id
  nsxt_uid  = nubes_vc_nsxt_alb.balancer.nsxt_uid # After SNAT and the balancer, and gone before them.
}

resource "nubes_vc_vm_v3" "web" {
  resource_name = "demo-vm"

  vapp_uid         = nubes_vapp.web.id
  vm_name          = "web01"
  image_vm         = "Ubuntu_22-20G"
  vm_cpu           = 2
  vm_ram           = 4
  user_login       = "deploy"
  user_public_key  = "ssh-ed25519 AAAA-your-public-key"
  ip_space_name    = "no-needed" # An address of its own would stand in the way of a rollback.
  access_ip_list   = ["192.0.2.0/24"]
  access_port_list = [{ port = "443", type = "tcp" }]
}

output "vm_status" {
  value = nubes_vc_vm_v3.web.status
}

output "snat_ip_space" {
  value = nubes_vc_nsxt_snat.egress.ip_space_name
}
