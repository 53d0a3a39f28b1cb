// Written by `cargo xtask generate`. Do not edit.

//! The resource type `k8s_velero`.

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
    "`StartupConfiguration`."
    StartupConfiguration, StartupConfigurationBuilder<>,
    secrets [];
    "`resource_realm`."
    resource_realm "resource_realm", set std::string::String => Self, get &str;
}
crate::model::declare::nested!(StartupConfiguration, StartupConfigurationBuilder);

crate::model::declare::record! {
    "one agent per worker node"
    NodeAgentConfiguration, NodeAgentConfigurationBuilder<>,
    secrets [];
    "millicores"
    cpu "cpu", set i64 => Self, get i64;
    "MB"
    memory "memory", set i64 => Self, get i64;
}
crate::model::declare::nested!(NodeAgentConfiguration, NodeAgentConfigurationBuilder);

crate::model::declare::record! {
    "`BackupConfiguration`."
    BackupConfiguration, BackupConfigurationBuilder<R0 = s3_bucket_uid>,
    secrets [];
    "S3 bucket instance; a missing account is added automatically"
    s3_bucket_uid "s3_bucket_uid", set std::string::String => self::BackupConfigurationBuilder<crate::model::Given>, get &str;
}
crate::model::declare::nested!(BackupConfiguration, BackupConfigurationBuilder);

crate::model::declare::record! {
    "Velero backups for Kubernetes"
    K8sVelero, K8sVeleroBuilder<R0 = resource_name, R1 = backup_configuration>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::K8sVeleroBuilder<crate::model::Given, R1>, get &str;
    "`cluster_configuration`."
    cluster_configuration "cluster_configuration", set self::ClusterConfiguration => Self, get self::ClusterConfiguration;
    "`startup_configuration`."
    startup_configuration "startup_configuration", set self::StartupConfiguration => Self, get self::StartupConfiguration;
    "one agent per worker node"
    node_agent_configuration "node_agent_configuration", set self::NodeAgentConfiguration => Self, get self::NodeAgentConfiguration;
    "`backup_configuration`."
    backup_configuration "backup_configuration", set self::BackupConfiguration => self::K8sVeleroBuilder<R0, crate::model::Given>, get self::BackupConfiguration;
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
    "Sent when the instance is deleted."
    delete_s3_bucket "delete_s3_bucket", set bool => Self;
    "The wanted power state. If it is not set, the state is left alone."
    suspended "suspended", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(K8sVelero, K8sVeleroBuilder, "k8s_velero");
