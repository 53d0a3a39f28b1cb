// Written by `cargo xtask generate`. Do not edit.

//! The resource type `nextcloud`.

crate::model::declare::record! {
    "`StartupConfiguration`."
    StartupConfiguration, StartupConfigurationBuilder<R0 = psql_uid, R1 = redis_uid>,
    secrets [];
    "target Kubernetes cluster"
    resource_realm "resource_realm", set std::string::String => Self, get &str;
    "`psql_enabled`."
    psql_enabled "psql_enabled", set bool => Self, get bool;
    "`redis_enabled`."
    redis_enabled "redis_enabled", set bool => Self, get bool;
    "PostgreSQL instance in the same realm"
    psql_uid "psql_uid", set std::string::String => self::StartupConfigurationBuilder<crate::model::Given, R1>, get &str;
    "Redis instance in the same realm"
    redis_uid "redis_uid", set std::string::String => self::StartupConfigurationBuilder<R0, crate::model::Given>, get &str;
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
    "GB; cannot shrink"
    disk "disk", set i64 => Self, get i64;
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
        "33.0.4" V33_0_4 = "33.0.4",
    }
}

crate::model::declare::choice! {
    "The values of `document_server`." DocumentServer {
        "collabora" Collabora = "collabora",
    }
}

crate::model::declare::choice! {
    "The values of `log_level`." LogLevel {
        "DEBUG" Debug = "DEBUG",
        "INFO" Info = "INFO",
        "WARN" Warn = "WARN",
        "ERROR" Error = "ERROR",
        "FATAL" Fatal = "FATAL",
        "NONE" None = "NONE",
    }
}

crate::model::declare::record! {
    "`AppConfiguration`."
    AppConfiguration, AppConfigurationBuilder<>,
    secrets [];
    "`version`."
    version "version", set self::Version => Self, get self::Version;
    "adds a Collabora pod (1.8 cores, 2 GiB) at /collabora"
    document_server "document_server", set self::DocumentServer => Self, get self::DocumentServer;
    "`log_level`."
    log_level "log_level", set self::LogLevel => Self, get self::LogLevel;
}
crate::model::declare::nested!(AppConfiguration, AppConfigurationBuilder);

crate::model::declare::record! {
    "Nextcloud"
    Nextcloud, NextcloudBuilder<R0 = resource_name, R1 = startup_configuration>,
    secrets ["admin_password", "vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::NextcloudBuilder<crate::model::Given, R1>, get &str;
    "`startup_configuration`."
    startup_configuration "startup_configuration", set self::StartupConfiguration => self::NextcloudBuilder<R0, crate::model::Given>, get self::StartupConfiguration;
    "`cluster_configuration`."
    cluster_configuration "cluster_configuration", set self::ClusterConfiguration => Self, get self::ClusterConfiguration;
    "`access_configuration`."
    access_configuration "access_configuration", set self::AccessConfiguration => Self, get self::AccessConfiguration;
    "`app_configuration`."
    app_configuration "app_configuration", set self::AppConfiguration => Self, get self::AppConfiguration;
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
    "Its web address."
    url "url", get &str;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(Nextcloud, NextcloudBuilder, "nextcloud");
