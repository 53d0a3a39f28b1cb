// Written by `cargo xtask generate`. Do not edit.

//! The resource type `template`.

crate::model::declare::record! {
    "`ClusterConfiguration`."
    ClusterConfiguration, ClusterConfigurationBuilder<>,
    secrets [];
    "`cpu`."
    cpu "cpu", set i64 => Self, get i64;
    "`memory`."
    memory "memory", set i64 => Self, get i64;
    "`replicas`."
    replicas "replicas", set i64 => Self, get i64;
    "`disk`."
    disk "disk", set i64 => Self, get i64;
}
crate::model::declare::nested!(ClusterConfiguration, ClusterConfigurationBuilder);

crate::model::declare::record! {
    "`StartupConfiguration`."
    StartupConfiguration, StartupConfigurationBuilder<>,
    secrets [];
    "`resource_realm`."
    resource_realm "resource_realm", set std::string::String => Self, get &str;
}
crate::model::declare::nested!(StartupConfiguration, StartupConfigurationBuilder);

crate::model::declare::choice! {
    "The values of `type`." Type {
        "ingress" Ingress = "ingress",
        "service" Service = "service",
    }
}

crate::model::declare::record! {
    "`AccessConfiguration`."
    AccessConfiguration, AccessConfigurationBuilder<R0 = master_ip_space, R1 = slave_ip_space>,
    secrets [];
    "`type`."
    type_ "type", set self::Type => Self, get self::Type;
    "`domain`."
    domain "domain", set std::string::String => Self, get &str;
    "`master_ip_space`."
    master_ip_space "master_ip_space", set std::string::String => self::AccessConfigurationBuilder<crate::model::Given, R1>, get &str;
    "`master_access_list`."
    master_access_list "master_access_list", set crate::value::Value => Self, get crate::value::Value;
    "`slave_ip_space`."
    slave_ip_space "slave_ip_space", set std::string::String => self::AccessConfigurationBuilder<R0, crate::model::Given>, get &str;
    "`slave_access_list`."
    slave_access_list "slave_access_list", set crate::value::Value => Self, get crate::value::Value;
}
crate::model::declare::nested!(AccessConfiguration, AccessConfigurationBuilder);

crate::model::declare::record! {
    "Kubernetes service template"
    Template, TemplateBuilder<R0 = resource_name, R1 = access_configuration>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::TemplateBuilder<crate::model::Given, R1>, get &str;
    "`cluster_configuration`."
    cluster_configuration "cluster_configuration", set self::ClusterConfiguration => Self, get self::ClusterConfiguration;
    "`startup_configuration`."
    startup_configuration "startup_configuration", set self::StartupConfiguration => Self, get self::StartupConfiguration;
    "`access_configuration`."
    access_configuration "access_configuration", set self::AccessConfiguration => self::TemplateBuilder<R0, crate::model::Given>, get self::AccessConfiguration;
    "Take over what already has this name, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_on_destroy "delete_on_destroy", set bool => Self;
    "On destroy, suspend it. If false it is left running and only forgotten."
    suspend_on_destroy "suspend_on_destroy", set bool => Self;
    "When it is deleted, also erase the data and the instances inside it."
    delete_contents "delete_contents", set bool => Self;
    "The wanted power state. If it is not set, the state is left alone."
    suspended "suspended", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "Its web address."
    url "url", get &str;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(Template, TemplateBuilder, "template");
