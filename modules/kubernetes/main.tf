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

  suspended                = var.suspended
  operation_timeout        = var.operation_timeout
  adopt_existing_on_create = var.adopt_existing_on_create
  keep_on_destroy          = var.keep_on_destroy
  suspend_on_destroy       = var.suspend_on_destroy
  delete_on_destroy        = var.delete_on_destroy
  delete_contents          = var.delete_contents
}
