resource "nubes_zones_v2" "main" {
  resource_name = "demo-zone"

  resource_realm = "powerdns"
  zone_name      = "demo.example"
}

resource "nubes_dnsrecord" "www" {
  resource_name = "demo-www"

  zone_uid     = nubes_zones_v2.main.id
  record_type  = "A"
  record_name  = "www"
  record_input = "192.0.2.10"
}
