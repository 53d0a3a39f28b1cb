# A vDC can be deleted only after 14 days, so each run takes over what the last one rolled back.
provider "nubes" {
  on_destroy               = "rollback"
  adopt_existing_on_create = true
}

variables {
  name     = "test-network"
  ip_count = 3
}

run "organization" {
  module {
    source = "./tests/organization"
  }
}

run "the_edge_has_snat_and_a_balancer" {
  variables {
    organization = run.organization.id
  }

  assert {
    condition     = output.edge_id == nubes_vc_nsxt.this.id && output.ip_space == "internet-ipv4-v1"
    error_message = "The outputs do not name the Edge and its IP space."
  }
  assert {
    condition     = nubes_vc_nsxt_snat.this.state_params["ipSpaceName"] == "internet-ipv4-v1"
    error_message = "The platform does not report SNAT."
  }
  assert {
    condition     = nubes_vc_nsxt_alb.this.state_params["needEnableAVI"] == "true"
    error_message = "The platform does not report the load balancer."
  }
}

run "the_addresses_can_grow" {
  variables {
    organization = run.organization.id
    ip_count     = 5
  }

  assert {
    condition     = tonumber(jsondecode(nubes_vc_org_ip_allocation.this[0].state_params["vIPConfigure"])[0].count) == 5
    error_message = "The platform does not report 5 addresses."
  }
}
