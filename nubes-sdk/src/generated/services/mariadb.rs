// Written by `cargo xtask generate`. Do not edit.

//! The resource type `mariadb`.

crate::model::declare::record! {
    "`StartupConfiguration`."
    StartupConfiguration, StartupConfigurationBuilder<>,
    secrets [];
    "host Kubernetes cluster"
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
    "GB; cannot shrink"
    disk "disk", set i64 => Self, get i64;
}
crate::model::declare::nested!(ClusterConfiguration, ClusterConfigurationBuilder);

crate::model::declare::record! {
    "`AccessConfiguration`."
    AccessConfiguration, AccessConfigurationBuilder<R0 = master_ip_space>,
    secrets [];
    "ipSpace of the external IP; no-needed for none"
    master_ip_space "master_ip_space", set std::string::String => self::AccessConfigurationBuilder<crate::model::Given>, get &str;
    "JSON array of IPs or CIDRs; empty allows everyone"
    master_access_list "master_access_list", set crate::value::Value => Self, get crate::value::Value;
}
crate::model::declare::nested!(AccessConfiguration, AccessConfigurationBuilder);

crate::model::declare::choice! {
    "The values of `version`." Version {
        "8.4.0" V8_4_0 = "8.4.0",
        "9.4.0" V9_4_0 = "9.4.0",
    }
}

crate::model::declare::record! {
    "`MariadbConfiguration`."
    MariadbConfiguration, MariadbConfigurationBuilder<>,
    secrets [];
    "no downgrade"
    version "version", set self::Version => Self, get self::Version;
}
crate::model::declare::nested!(MariadbConfiguration, MariadbConfigurationBuilder);

crate::model::declare::record! {
    "`BackupConfiguration`."
    BackupConfiguration, BackupConfigurationBuilder<R0 = s3_uid>,
    secrets [];
    "S3 instance that stores the backups"
    s3_uid "s3_uid", set std::string::String => self::BackupConfigurationBuilder<crate::model::Given>, get &str;
    "hours"
    retain "retain", set i64 => Self, get i64;
    "cron"
    schedule "schedule", set std::string::String => Self, get &str;
}
crate::model::declare::nested!(BackupConfiguration, BackupConfigurationBuilder);

crate::model::declare::record! {
    "`AutoscaleConfiguration`."
    AutoscaleConfiguration, AutoscaleConfigurationBuilder<>,
    secrets [];
    "automatic disk growth"
    enabled "enabled", set bool => Self, get bool;
    "maintenance hour; has no effect yet"
    schedule "schedule", set i64 => Self, get i64;
    "disk growth ceiling; at least clusterConfiguration.disk"
    quota "quota", set i64 => Self, get i64;
    "growth step, never under 1 GB"
    percent "percent", set i64 => Self, get i64;
}
crate::model::declare::nested!(AutoscaleConfiguration, AutoscaleConfigurationBuilder);

crate::model::declare::record! {
    "MariaDB database"
    Mariadb, MariadbBuilder<R0 = resource_name, R1 = access_configuration, R2 = backup_configuration>,
    secrets ["admin_password", "vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::MariadbBuilder<crate::model::Given, R1, R2>, get &str;
    "`startup_configuration`."
    startup_configuration "startup_configuration", set self::StartupConfiguration => Self, get self::StartupConfiguration;
    "`cluster_configuration`."
    cluster_configuration "cluster_configuration", set self::ClusterConfiguration => Self, get self::ClusterConfiguration;
    "`access_configuration`."
    access_configuration "access_configuration", set self::AccessConfiguration => self::MariadbBuilder<R0, crate::model::Given, R2>, get self::AccessConfiguration;
    "`mariadb_configuration`."
    mariadb_configuration "mariadb_configuration", set self::MariadbConfiguration => Self, get self::MariadbConfiguration;
    "`backup_configuration`."
    backup_configuration "backup_configuration", set self::BackupConfiguration => self::MariadbBuilder<R0, R1, crate::model::Given>, get self::BackupConfiguration;
    "`autoscale_configuration`."
    autoscale_configuration "autoscale_configuration", set self::AutoscaleConfiguration => Self, get self::AutoscaleConfiguration;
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
    "Sent when the instance is deleted. true also destroys the backup bucket"
    delete_s3_bucket "delete_s3_bucket", set bool => Self;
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
    "The port that clients connect to."
    port "port", get i64;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(Mariadb, MariadbBuilder, "mariadb");
