// Written by `cargo xtask generate`. Do not edit.

//! The resource type `postgres`.

crate::model::declare::record! {
    "`ClusterConfiguration`."
    ClusterConfiguration, ClusterConfigurationBuilder<>,
    secrets [];
    "millicores per pod"
    cpu "cpu", set i64 => Self, get i64;
    "MB per pod"
    memory "memory", set i64 => Self, get i64;
    "node count, master included"
    replicas "replicas", set i64 => Self, get i64;
    "GB"
    disk "disk", set i64 => Self, get i64;
}
crate::model::declare::nested!(ClusterConfiguration, ClusterConfigurationBuilder);

crate::model::declare::record! {
    "`StartupConfiguration`."
    StartupConfiguration, StartupConfigurationBuilder<>,
    secrets [];
    "hosting Kubernetes cluster"
    resource_realm "resource_realm", set std::string::String => Self, get &str;
}
crate::model::declare::nested!(StartupConfiguration, StartupConfigurationBuilder);

crate::model::declare::record! {
    "`AccessConfiguration`."
    AccessConfiguration, AccessConfigurationBuilder<R0 = master_ip_space, R1 = slave_ip_space>,
    secrets [];
    "IP space supplying the external address of the master"
    master_ip_space "master_ip_space", set std::string::String => self::AccessConfigurationBuilder<crate::model::Given, R1>, get &str;
    "allow-list for the external address; empty array admits everyone"
    master_access_list "master_access_list", set crate::value::Value => Self, get crate::value::Value;
    "IP space supplying the external address of the read replica"
    slave_ip_space "slave_ip_space", set std::string::String => self::AccessConfigurationBuilder<R0, crate::model::Given>, get &str;
    "allow-list for the external address; empty array admits everyone"
    slave_access_list "slave_access_list", set crate::value::Value => Self, get crate::value::Value;
}
crate::model::declare::nested!(AccessConfiguration, AccessConfigurationBuilder);

crate::model::declare::choice! {
    "The values of `version`." Version {
        "18" V18 = "18",
        "17" V17 = "17",
        "16" V16 = "16",
        "15" V15 = "15",
    }
}

crate::model::declare::record! {
    "`PostgresConfiguration`."
    PostgresConfiguration, PostgresConfigurationBuilder<>,
    secrets [];
    "`version`."
    version "version", set self::Version => Self, get self::Version;
    "write-side connection pooler; costs an extra 200m/400Mi pod"
    pooler_master "pooler_master", set bool => Self, get bool;
    "read-side connection pooler; costs an extra 200m/400Mi pod"
    pooler_slave "pooler_slave", set bool => Self, get bool;
    "`ssl_required`."
    ssl_required "ssl_required", set bool => Self, get bool;
}
crate::model::declare::nested!(PostgresConfiguration, PostgresConfigurationBuilder);

crate::model::declare::choice! {
    "The values of `log_disconnections`." LogDisconnections {
        "off" Off = "off",
        "on" On = "on",
    }
}

crate::model::declare::choice! {
    "The values of `log_connections`." LogConnections {
        "off" Off = "off",
        "on" On = "on",
    }
}

crate::model::declare::record! {
    "PostgreSQL runtime settings"
    PostgresConf, PostgresConfBuilder<>,
    secrets [];
    "`log_disconnections`."
    log_disconnections "log_disconnections", set self::LogDisconnections => Self, get self::LogDisconnections;
    "`log_connections`."
    log_connections "log_connections", set self::LogConnections => Self, get self::LogConnections;
    "`max_connections`."
    max_connections "max_connections", set i64 => Self, get i64;
}
crate::model::declare::nested!(PostgresConf, PostgresConfBuilder);

crate::model::declare::record! {
    "`BackupConfiguration`."
    BackupConfiguration, BackupConfigurationBuilder<>,
    secrets [];
    "UUID of an S3 service instance; documented as mandatory"
    s3_uid "s3_uid", set std::string::String => Self, get &str;
    "counts full backups only"
    retain "retain", set i64 => Self, get i64;
    "cron expression"
    schedule "schedule", set std::string::String => Self, get &str;
    "number of incremental backups"
    increment_count "increment_count", set i64 => Self, get i64;
}
crate::model::declare::nested!(BackupConfiguration, BackupConfigurationBuilder);

crate::model::declare::record! {
    "`AutoscaleConfiguration`."
    AutoscaleConfiguration, AutoscaleConfigurationBuilder<>,
    secrets [];
    "automatic disk growth; the platform then runs modify by itself"
    enabled "enabled", set bool => Self, get bool;
    "maintenance hour; has no effect yet"
    schedule "schedule", set i64 => Self, get i64;
    "ceiling for automatic disk growth, GB"
    quota "quota", set i64 => Self, get i64;
    "growth step relative to current size, never under 1 GB"
    percent "percent", set i64 => Self, get i64;
}
crate::model::declare::nested!(AutoscaleConfiguration, AutoscaleConfigurationBuilder);

crate::model::declare::choice! {
    "The values of `type`." Type {
        "off" Off = "off",
        "manual" Manual = "manual",
        "auto" Auto = "auto",
    }
}

crate::model::declare::record! {
    "`MtlsConfiguration`."
    MtlsConfiguration, MtlsConfigurationBuilder<>,
    secrets [];
    "manual (own CA) and auto (cert-manager) both need sslRequired"
    type_ "type", set self::Type => Self, get self::Type;
    "hours; for type auto"
    duration_ca "duration_ca", set i64 => Self, get i64;
    "hours, at most durationCA; for type auto"
    duration_server "duration_server", set i64 => Self, get i64;
    "certificate file as single-line base64"
    cert_ca "cert_ca", set std::string::String => Self, get &str;
    "certificate file as single-line base64"
    cert_server "cert_server", set std::string::String => Self, get &str;
    "true renews or replaces the certificate"
    refresh_cert "refresh_cert", set bool => Self, get bool;
}
crate::model::declare::nested!(MtlsConfiguration, MtlsConfigurationBuilder);

crate::model::declare::record! {
    "PostgreSQL cluster"
    Postgres, PostgresBuilder<R0 = resource_name, R1 = access_configuration>,
    secrets ["admin_password", "vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::PostgresBuilder<crate::model::Given, R1>, get &str;
    "`cluster_configuration`."
    cluster_configuration "cluster_configuration", set self::ClusterConfiguration => Self, get self::ClusterConfiguration;
    "`startup_configuration`."
    startup_configuration "startup_configuration", set self::StartupConfiguration => Self, get self::StartupConfiguration;
    "`access_configuration`."
    access_configuration "access_configuration", set self::AccessConfiguration => self::PostgresBuilder<R0, crate::model::Given>, get self::AccessConfiguration;
    "`postgres_configuration`."
    postgres_configuration "postgres_configuration", set self::PostgresConfiguration => Self, get self::PostgresConfiguration;
    "PostgreSQL runtime settings"
    postgres_conf "postgres_conf", set self::PostgresConf => Self, get self::PostgresConf;
    "`backup_configuration`."
    backup_configuration "backup_configuration", set self::BackupConfiguration => Self, get self::BackupConfiguration;
    "`autoscale_configuration`."
    autoscale_configuration "autoscale_configuration", set self::AutoscaleConfiguration => Self, get self::AutoscaleConfiguration;
    "`mtls_configuration`."
    mtls_configuration "mtls_configuration", set self::MtlsConfiguration => Self, get self::MtlsConfiguration;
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
    "Sent when the instance is deleted. true destroys the backup bucket too"
    delete_s3_bucket "delete_s3_bucket", set bool => Self;
    "The wanted power state. If it is not set, the state is left alone."
    suspended "suspended", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "The administrator's password. Only older servers report it."
    admin_password "admin_password", get &str;
    "The administrator's login. Only older servers report it."
    admin_user "admin_user", get &str;
    "The host for clients outside. It needs an external address."
    external_host "external_host", get &str;
    "The host for writes, in the same Kubernetes cluster."
    host "host", get &str;
    "The port that clients connect to."
    port "port", get i64;
    "The host of the read replicas, in the same Kubernetes cluster."
    read_host "read_host", get &str;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(Postgres, PostgresBuilder, "postgres");
