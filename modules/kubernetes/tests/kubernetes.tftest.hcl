# A vDC can be deleted only after 14 days, so each run takes over what the last one froze.
provider "nubes" {
  on_destroy               = "freeze"
  adopt_existing_on_create = true
}

variables {
  name           = "test-kubernetes"
  sizing_policy  = "4cpu-8gb"
  api_allow_list = ["192.0.2.0/24"]
}

run "an_empty_allow_list_is_refused" {
  command = plan

  variables {
    vdc_id         = "any"
    edge_id        = "any"
    api_allow_list = []
  }

  expect_failures = [var.api_allow_list]
}

run "organization" {
  module {
    source = "../network/tests/organization"
  }
  variables {
    name = "test-kubernetes-org"
  }
}

run "network" {
  module {
    source = "../network"
  }
  variables {
    organization = run.organization.id
    ip_count     = 3
  }
}

run "the_cluster_runs_on_a_default_network_and_is_closed" {
  variables {
    vdc_id  = run.network.vdc_id
    edge_id = run.network.edge_id
  }

  assert {
    condition     = nubes_k8s_sthutrval_cluster.this.status == "running"
    error_message = "The cluster is not running."
  }
  assert {
    condition     = output.api_address != null && output.ingress_address != null
    error_message = "An address is missing."
  }
  assert {
    condition     = strcontains(nubes_k8s_sthutrval_cluster.this.state_params["accessConfiguration"], "192.0.2.0/24")
    error_message = "The platform does not report the allow-list."
  }
}
