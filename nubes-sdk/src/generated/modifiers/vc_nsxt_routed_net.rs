// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vc_nsxt_routed_net`.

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
    "The routed network of an Edge gateway. Destroy leaves it as it is."
    VcNsxtRoutedNet, VcNsxtRoutedNetBuilder<R0 = nsxt_uid, R1 = routed_net_configuration>,
    secrets [];
    "The vc_nsxt to modify, by UUID or name."
    nsxt_uid "nsxt_uid", set std::string::String => self::VcNsxtRoutedNetBuilder<crate::model::Given, R1>, get &str;
    "`routed_net_configuration`."
    routed_net_configuration "routed_net_configuration", set self::RoutedNetConfiguration => self::VcNsxtRoutedNetBuilder<R0, crate::model::Given>, get self::RoutedNetConfiguration;
    "Overwrite a value that is in effect already, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "The job that an apply stopped waiting for. The next apply waits for it."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(VcNsxtRoutedNet, VcNsxtRoutedNetBuilder, "vc_nsxt_routed_net");
