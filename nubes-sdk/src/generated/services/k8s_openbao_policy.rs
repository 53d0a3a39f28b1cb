// Written by `cargo xtask generate`. Do not edit.

//! The resource type `k8s_openbao_policy`.

crate::model::declare::record! {
    "replaces the whole policy"
    PolicySettingsEntry, PolicySettingsEntryBuilder<R0 = path>,
    secrets [];
    "kv name, slash, secret path; may end in \\*"
    path "path", set std::string::String => self::PolicySettingsEntryBuilder<crate::model::Given>, get &str;
    "JSON array, e.g. of create, read, update, delete, list, sudo"
    capabilities "capabilities", set crate::value::Value => Self, get crate::value::Value;
}
crate::model::declare::nested!(PolicySettingsEntry, PolicySettingsEntryBuilder);

crate::model::declare::record! {
    "OpenBao secret store: policy"
    K8sOpenbaoPolicy, K8sOpenbaoPolicyBuilder<R0 = k8s_openbao_id, R1 = policy_settings>,
    secrets [];
    "The instance, by UUID or name."
    k8s_openbao_id "k8s_openbao_id", set std::string::String => self::K8sOpenbaoPolicyBuilder<crate::model::Given, R1>, get &str;
    "replaces the whole policy"
    policy_settings "policy_settings", set std::vec::Vec<self::PolicySettingsEntry> => self::K8sOpenbaoPolicyBuilder<R0, crate::model::Given>, get std::vec::Vec<self::PolicySettingsEntry>;
    "`policy_name`."
    policy_name "policy_name", set std::string::String => Self, get &str;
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
crate::model::declare::resource!(K8sOpenbaoPolicy, K8sOpenbaoPolicyBuilder, "k8s_openbao_policy");
