resource "nubes_k8s_sthutrval_cluster" "this" {
  resource_name = var.name

  startup_configuration = {
    cluster_name = var.name
    vdc_uid      = var.vdc_id
    nsxt_uid     = var.edge_id
  }
  control_plane_configuration = {
    sizing_policy = var.sizing_policy
    count         = var.control_planes
  }
  worker_configuration = [{ groupName = "workers", sizingPolicy = var.sizing_policy, count = var.workers }]
  access_configuration = {
    access_ip_list_api = var.api_allow_list
  }
}
