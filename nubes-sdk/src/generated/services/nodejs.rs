// Written by `cargo xtask generate`. Do not edit.

//! The resource type `nodejs`.

crate::model::declare::record! {
    "`StartupConfiguration`."
    StartupConfiguration, StartupConfigurationBuilder<>,
    secrets [];
    "target Kubernetes cluster"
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
    "`replicas`."
    replicas "replicas", set i64 => Self, get i64;
}
crate::model::declare::nested!(ClusterConfiguration, ClusterConfigurationBuilder);

crate::model::declare::record! {
    "`AccessConfiguration`."
    AccessConfiguration, AccessConfigurationBuilder<>,
    secrets [];
    "FQDN must resolve to the realm ingress; short name gets automatic DNS"
    domain "domain", set std::string::String => Self, get &str;
}
crate::model::declare::nested!(AccessConfiguration, AccessConfigurationBuilder);

crate::model::declare::choice! {
    "The values of `version`." Version {
        "18" V18 = "18",
        "20" V20 = "20",
        "22" V22 = "22",
        "23" V23 = "23",
    }
}

crate::model::declare::record! {
    "`AppConfiguration`."
    AppConfiguration, AppConfigurationBuilder<R0 = git_path>,
    secrets [];
    "`version`."
    version "version", set self::Version => Self, get self::Version;
    "https URL the platform can reach"
    git_path "git_path", set std::string::String => self::AppConfigurationBuilder<crate::model::Given>, get &str;
    "must answer 200; empty means port check only"
    health_path "health_path", set std::string::String => Self, get &str;
}
crate::model::declare::nested!(AppConfiguration, AppConfigurationBuilder);

crate::model::declare::record! {
    "Node.js application"
    Nodejs, NodejsBuilder<R0 = resource_name, R1 = app_configuration>,
    secrets ["json_env", "vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::NodejsBuilder<crate::model::Given, R1>, get &str;
    "`startup_configuration`."
    startup_configuration "startup_configuration", set self::StartupConfiguration => Self, get self::StartupConfiguration;
    "`cluster_configuration`."
    cluster_configuration "cluster_configuration", set self::ClusterConfiguration => Self, get self::ClusterConfiguration;
    "`access_configuration`."
    access_configuration "access_configuration", set self::AccessConfiguration => Self, get self::AccessConfiguration;
    "`app_configuration`."
    app_configuration "app_configuration", set self::AppConfiguration => self::NodejsBuilder<R0, crate::model::Given>, get self::AppConfiguration;
    "environment variables, name to value"
    json_env "json_env", set crate::value::Value => Self, get crate::value::Value;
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
crate::model::declare::resource!(Nodejs, NodejsBuilder, "nodejs");
