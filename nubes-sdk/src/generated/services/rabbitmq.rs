// Written by `cargo xtask generate`. Do not edit.

//! The resource type `rabbitmq`.

crate::model::declare::record! {
    "`StartupConfiguration`."
    StartupConfiguration, StartupConfigurationBuilder<>,
    secrets [];
    "`resource_realm`."
    resource_realm "resource_realm", set std::string::String => Self, get &str;
}
crate::model::declare::nested!(StartupConfiguration, StartupConfigurationBuilder);

crate::model::declare::record! {
    "`ClusterConfiguration`."
    ClusterConfiguration, ClusterConfigurationBuilder<>,
    secrets [];
    "millicores"
    cpu "cpu", set i64 => Self, get i64;
    "MB"
    memory "memory", set i64 => Self, get i64;
    "cannot shrink"
    replicas "replicas", set i64 => Self, get i64;
    "GB; cannot shrink"
    disk "disk", set i64 => Self, get i64;
}
crate::model::declare::nested!(ClusterConfiguration, ClusterConfigurationBuilder);

crate::model::declare::record! {
    "`AccessConfiguration`."
    AccessConfiguration, AccessConfigurationBuilder<R0 = master_ip_space>,
    secrets [];
    "IP space supplying the external address"
    master_ip_space "master_ip_space", set std::string::String => self::AccessConfigurationBuilder<crate::model::Given>, get &str;
    "applies to the external address; empty list allows everyone"
    master_access_list "master_access_list", set crate::value::Value => Self, get crate::value::Value;
}
crate::model::declare::nested!(AccessConfiguration, AccessConfigurationBuilder);

crate::model::declare::record! {
    "`MqConfiguration`."
    MqConfiguration, MqConfigurationBuilder<>,
    secrets [];
    "`max_message_size`."
    max_message_size "max_message_size", set i64 => Self, get i64;
}
crate::model::declare::nested!(MqConfiguration, MqConfigurationBuilder);

crate::model::declare::record! {
    "RabbitMQ"
    Rabbitmq, RabbitmqBuilder<R0 = resource_name, R1 = access_configuration>,
    secrets ["admin_password", "vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::RabbitmqBuilder<crate::model::Given, R1>, get &str;
    "`startup_configuration`."
    startup_configuration "startup_configuration", set self::StartupConfiguration => Self, get self::StartupConfiguration;
    "`cluster_configuration`."
    cluster_configuration "cluster_configuration", set self::ClusterConfiguration => Self, get self::ClusterConfiguration;
    "`access_configuration`."
    access_configuration "access_configuration", set self::AccessConfiguration => self::RabbitmqBuilder<R0, crate::model::Given>, get self::AccessConfiguration;
    "`mq_configuration`."
    mq_configuration "mq_configuration", set self::MqConfiguration => Self, get self::MqConfiguration;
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
    "The administrator's password."
    admin_password "admin_password", get &str;
    "The administrator's login."
    admin_user "admin_user", get &str;
    "The host for clients outside. It needs an external address."
    external_host "external_host", get &str;
    "The host for clients in the same Kubernetes cluster."
    host "host", get &str;
    "The AMQP port."
    port "port", get i64;
    "The web console."
    url "url", get &str;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(Rabbitmq, RabbitmqBuilder, "rabbitmq");
