// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vcexternalip`.

crate::model::declare::record! {
    "Public IP address"
    Vcexternalip, VcexternalipBuilder<R0 = resource_name, R1 = service_uid, R2 = internal_addr_access, R3 = from_service_namespace, R4 = ip_space_name>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::VcexternalipBuilder<crate::model::Given, R1, R2, R3, R4>, get &str;
    "`service_uid`."
    service_uid "service_uid", set std::string::String => self::VcexternalipBuilder<R0, crate::model::Given, R2, R3, R4>, get &str;
    "`dnat_create`."
    dnat_create "dnat_create", set bool => Self, get bool;
    "space-separated ports or all; needs dnatCreate"
    internal_port_access "internal_port_access", set std::string::String => Self, get &str;
    "`snat_create`."
    snat_create "snat_create", set bool => Self, get bool;
    "inside NAT address; needs dnatCreate or snatCreate"
    internal_addr_access "internal_addr_access", set std::string::String => self::VcexternalipBuilder<R0, R1, crate::model::Given, R3, R4>, get &str;
    "namespace of the parent service; labels firewall rules"
    from_service_namespace "from_service_namespace", set std::string::String => self::VcexternalipBuilder<R0, R1, R2, crate::model::Given, R4>, get &str;
    "for Cloud Director realms"
    from_service_cloud_edge_name "from_service_cloud_edge_name", set std::string::String => Self, get &str;
    "for Cloud Director realms"
    from_service_cloud_vdc_name "from_service_cloud_vdc_name", set std::string::String => Self, get &str;
    "for Cloud Director realms"
    from_service_cloud_org_name "from_service_cloud_org_name", set std::string::String => Self, get &str;
    "API URL; for Cloud Director realms"
    from_service_cloud_vmware_url "from_service_cloud_vmware_url", set std::string::String => Self, get &str;
    "e.g. internet-ipv4-v1, internet-antiddos-v1, internet-no-antiddos-v1"
    ip_space_name "ip_space_name", set std::string::String => self::VcexternalipBuilder<R0, R1, R2, R3, crate::model::Given>, get &str;
    "`resource_realm`."
    resource_realm "resource_realm", set std::string::String => Self, get &str;
    "`from_service_cloud_edge_scope`."
    from_service_cloud_edge_scope "from_service_cloud_edge_scope", set std::string::String => Self, get &str;
    "`from_service_vdc_group_name`."
    from_service_vdc_group_name "from_service_vdc_group_name", set std::string::String => Self, get &str;
    "Take over what already has this name, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_on_destroy "delete_on_destroy", set bool => Self;
    "When it is deleted, also erase the data and the instances inside it."
    delete_contents "delete_contents", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "The address. Null if it reports several."
    external_ip "external_ip", get &str;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(Vcexternalip, VcexternalipBuilder, "vcexternalip");
