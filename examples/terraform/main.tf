# A virtual machine with its network, and a PostgreSQL cluster with backups.
# Order comes from the references. What is left out takes the platform's default.

resource "nubes_vc_org" "main" {
  resource_name  = "demo-org"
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

  # Destroy only suspends the vApp, and a suspended vApp still blocks its Edge's deletion.
  keep_on_destroy = true

  vdc_uid = nubes_vc_vdc.main.id
  routed_net_configuration = {
    ip_addr_pool = "10.20.30.0/24"
  }
}

resource "nubes_vapp" "web" {
  resource_name = "demo-vapp"

  vapp_name = "demo-web"
  vdc_uid   = nubes_vc_vdc.main.id
  nsxt_uid  = nubes_vc_nsxt.edge.id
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
  ip_space_name    = "no-needed"
  access_ip_list   = ["192.0.2.0/24"]
  access_port_list = [{ port = "443", type = "tcp" }]
}

resource "nubes_s3" "backups" {
  resource_name = "demo-backups"

  display_name = "demo_backups"
}

resource "nubes_postgres" "main" {
  resource_name = "demo-postgres"

  cluster_configuration = {
    cpu    = 1000
    memory = 2048
    disk   = 20
  }
  access_configuration = {
    master_ip_space = "no-needed"
    slave_ip_space  = "no-needed"
  }
  backup_configuration = {
    s3_uid = nubes_s3.backups.id
  }
}

output "vm_status" {
  value = nubes_vc_vm_v3.web.status
}

output "postgres_host" {
  value = nubes_postgres.main.state_out["internalMaster"]
}
