// Written by `cargo xtask generate`. Do not edit.

//! The resource type `k8s_openbao_secrets`.

crate::model::declare::record! {
    "OpenBao secret store: secrets"
    K8sOpenbaoSecrets, K8sOpenbaoSecretsBuilder<R0 = k8s_openbao_id, R1 = kv_name, R2 = secret_data>,
    secrets ["secret_data"];
    "The instance, by UUID or name."
    k8s_openbao_id "k8s_openbao_id", set std::string::String => self::K8sOpenbaoSecretsBuilder<crate::model::Given, R1, R2>, get &str;
    "must exist"
    kv_name "kv_name", set std::string::String => self::K8sOpenbaoSecretsBuilder<R0, crate::model::Given, R2>, get &str;
    "`secret_path`."
    secret_path "secret_path", set std::string::String => Self, get &str;
    "secret; at least one entry; the portal keeps no copy"
    secret_data "secret_data", set crate::value::Value => self::K8sOpenbaoSecretsBuilder<R0, R1, crate::model::Given>, get crate::value::Value;
    "Take over what already has this name, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_on_destroy "delete_on_destroy", set bool => Self;
    "Let a destroy succeed when the platform answers that it does not exist."
    skip_missing_on_delete "skip_missing_on_delete", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "Whether the parent's state has shown it. If not, drift cannot be seen."
    listed "listed", get bool;
}
crate::model::declare::resource!(K8sOpenbaoSecrets, K8sOpenbaoSecretsBuilder, "k8s_openbao_secrets");
