// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vc_nsxt`.

crate::model::declare::choice! {
    "The values of `vdc_type`." VdcType {
        "vdc" Vdc = "vdc",
        "vdcGroup" VdcGroup = "vdcGroup",
    }
}

crate::model::declare::record! {
    "`RoutedNetConfiguration`."
    RoutedNetConfiguration, RoutedNetConfigurationBuilder<>,
    secrets [];
    "/24 network, gateway at .1; fixed at create"
    ip_addr_pool "ip_addr_pool", set std::string::String => Self, get &str;
    "IPv4 resolver given to new VMs"
    main_dns "main_dns", set std::string::String => Self, get &str;
    "IPv4 resolver given to new VMs"
    second_dns "second_dns", set std::string::String => Self, get &str;
}
crate::model::declare::nested!(RoutedNetConfiguration, RoutedNetConfigurationBuilder);

crate::model::declare::record! {
    "Edge gateway"
    VcNsxt, VcNsxtBuilder<R0 = resource_name>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::VcNsxtBuilder<crate::model::Given>, get &str;
    "required when vdcType is vdc"
    vdc_uid "vdc_uid", set std::string::String => Self, get &str;
    "AVI load balancer; set virtualServicesCount with it"
    need_enable_avi "need_enable_avi", set bool => Self, get bool;
    "reserved AVI virtual services; required with needEnableAVI"
    virtual_services_count "virtual_services_count", set i64 => Self, get i64;
    "kind of parent; vdcGroup spans all member vDCs"
    vdc_type "vdc_type", set self::VdcType => Self, get self::VdcType;
    "required when vdcType is vdcGroup"
    vdc_group_uid "vdc_group_uid", set std::string::String => Self, get &str;
    "marked by the platform as not functional yet"
    qos_profile "qos_profile", set std::string::String => Self, get &str;
    "`routed_net_configuration`."
    routed_net_configuration "routed_net_configuration", set self::RoutedNetConfiguration => Self, get self::RoutedNetConfiguration;
    "IP space supplying the SNAT address"
    ip_space_name "ip_space_name", set std::string::String => Self, get &str;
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
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(VcNsxt, VcNsxtBuilder, "vc_nsxt");
