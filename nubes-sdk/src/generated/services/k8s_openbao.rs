// Written by `cargo xtask generate`. Do not edit.

//! The resource type `k8s_openbao`.

crate::model::declare::choice! {
    "The values of `app_version`." AppVersion {
        "2.5.2" V2_5_2 = "2.5.2",
    }
}

crate::model::declare::record! {
    "OpenBao secret store"
    K8sOpenbao, K8sOpenbaoBuilder<R0 = resource_name>,
    secrets ["root_key", "vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::K8sOpenbaoBuilder<crate::model::Given>, get &str;
    "host Kubernetes cluster"
    resource_realm "resource_realm", set std::string::String => Self, get &str;
    "millicores per node"
    resource_cpu "resource_cpu", set i64 => Self, get i64;
    "node count"
    resource_instances "resource_instances", set i64 => Self, get i64;
    "MB per node"
    resource_memory "resource_memory", set i64 => Self, get i64;
    "GB per node"
    resource_disk "resource_disk", set i64 => Self, get i64;
    "`app_version`."
    app_version "app_version", set self::AppVersion => Self, get self::AppVersion;
    "label in realm zone, or FQDN with valid A record"
    domain "domain", set std::string::String => Self, get &str;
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
    "The root token."
    root_key "root_key", get &str;
    "Its web address."
    url "url", get &str;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(K8sOpenbao, K8sOpenbaoBuilder, "k8s_openbao");
