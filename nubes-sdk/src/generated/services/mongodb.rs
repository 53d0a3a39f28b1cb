// Written by `cargo xtask generate`. Do not edit.

//! The resource type `mongodb`.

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
    "millicores per pod"
    cpu "cpu", set i64 => Self, get i64;
    "MB per pod"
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

crate::model::declare::record! {
    "`BackupConfiguration`."
    BackupConfiguration, BackupConfigurationBuilder<R0 = s3_uid>,
    secrets [];
    "`s3_uid`."
    s3_uid "s3_uid", set std::string::String => self::BackupConfigurationBuilder<crate::model::Given>, get &str;
    "number of scheduled backups kept"
    retain "retain", set i64 => Self, get i64;
    "five-field cron"
    schedule "schedule", set std::string::String => Self, get &str;
}
crate::model::declare::nested!(BackupConfiguration, BackupConfigurationBuilder);

crate::model::declare::record! {
    "`MongoConfiguration`."
    MongoConfiguration, MongoConfigurationBuilder<R0 = tls>,
    secrets [];
    "TLS for external clients; create only"
    tls "tls", set bool => self::MongoConfigurationBuilder<crate::model::Given>, get bool;
}
crate::model::declare::nested!(MongoConfiguration, MongoConfigurationBuilder);

crate::model::declare::record! {
    "MongoDB replica set"
    Mongodb, MongodbBuilder<R0 = resource_name, R1 = access_configuration, R2 = backup_configuration, R3 = mongo_configuration>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::MongodbBuilder<crate::model::Given, R1, R2, R3>, get &str;
    "`startup_configuration`."
    startup_configuration "startup_configuration", set self::StartupConfiguration => Self, get self::StartupConfiguration;
    "`cluster_configuration`."
    cluster_configuration "cluster_configuration", set self::ClusterConfiguration => Self, get self::ClusterConfiguration;
    "`access_configuration`."
    access_configuration "access_configuration", set self::AccessConfiguration => self::MongodbBuilder<R0, crate::model::Given, R2, R3>, get self::AccessConfiguration;
    "`backup_configuration`."
    backup_configuration "backup_configuration", set self::BackupConfiguration => self::MongodbBuilder<R0, R1, crate::model::Given, R3>, get self::BackupConfiguration;
    "`mongo_configuration`."
    mongo_configuration "mongo_configuration", set self::MongoConfiguration => self::MongodbBuilder<R0, R1, R2, crate::model::Given>, get self::MongoConfiguration;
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
    "Sent when the instance is deleted. true also destroys the bucket and all backups"
    delete_s3_bucket "delete_s3_bucket", set bool => Self;
    "The wanted power state. If it is not set, the state is left alone."
    suspended "suspended", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "The host for clients outside. It needs an external address."
    external_host "external_host", get &str;
    "The host for clients in the same Kubernetes cluster."
    host "host", get &str;
    "The port that clients connect to."
    port "port", get i64;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(Mongodb, MongodbBuilder, "mongodb");
