# A machine, and a DNS record that follows its address.

resource "nubes_vc_org" "shop" {
  resource_name  = "shop-org"
  resource_realm = "ngcloud.ru"
}

module "network" {
  source       = "../../modules/network"
  name         = "shop"
  organization = nubes_vc_org.shop.id
  ip_count     = 3
}

resource "nubes_vapp" "shop" {
  resource_name = "shop-vapp"

  vapp_name = "shop-tools"
  vdc_uid   = module.network.vdc_id
  nsxt_uid  = module.network.edge_id
}

resource "nubes_vc_vm_v3" "gate" {
  resource_name = "shop-gate"

  vapp_uid         = nubes_vapp.shop.id
  vm_name          = "gate01"
  image_vm         = "Ubuntu_22-20G"
  user_public_key  = "ssh-ed25519 AAAA-your-public-key"
  ip_space_name    = module.network.ip_space
  access_ip_list   = ["192.0.2.0/24"]
  access_port_list = [{ port = "443", type = "tcp" }]
}

resource "nubes_zones_v2" "shop" {
  resource_name = "shop-zone"

  resource_realm = "powerdns"
  zone_name      = "shop.example"
}

resource "nubes_dnsrecord" "gate" {
  resource_name = "shop-gate-record"

  zone_uid     = nubes_zones_v2.shop.id
  record_type  = "A"
  record_name  = "gate"
  record_input = nubes_vc_vm_v3.gate.external_ip
}

output "gate" {
  value = nubes_dnsrecord.gate.fqdn
}
