// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vc_vdc`.

crate::model::declare::record! {
    "order matters: first entry is the default policy"
    StorageConfigEntry, StorageConfigEntryBuilder<R0 = name>,
    secrets [];
    "storage policy; choices depend on realm and providerVdc"
    name "name", set std::string::String => self::StorageConfigEntryBuilder<crate::model::Given>, get &str;
    "GB"
    size "size", set i64 => Self, get i64;
}
crate::model::declare::nested!(StorageConfigEntry, StorageConfigEntryBuilder);

crate::model::declare::record! {
    "Virtual data center (vDC)"
    VcVdc, VcVdcBuilder<R0 = resource_name, R1 = organization_uid, R2 = provider_vdc, R3 = storage_config, R4 = network_provider>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::VcVdcBuilder<crate::model::Given, R1, R2, R3, R4>, get &str;
    "`organization_uid`."
    organization_uid "organization_uid", set std::string::String => self::VcVdcBuilder<R0, crate::model::Given, R2, R3, R4>, get &str;
    "hardware pool; a suffix like 2.8 is vCPU GHz"
    provider_vdc "provider_vdc", set std::string::String => self::VcVdcBuilder<R0, R1, crate::model::Given, R3, R4>, get &str;
    "order matters: first entry is the default policy"
    storage_config "storage_config", set std::vec::Vec<self::StorageConfigEntry> => self::VcVdcBuilder<R0, R1, R2, crate::model::Given, R4>, get std::vec::Vec<self::StorageConfigEntry>;
    "percent of CPU reserved; fixed at create"
    cpu_guaranteed "cpu_guaranteed", set i64 => Self, get i64;
    "vCPU count"
    cpu_allocated "cpu_allocated", set i64 => Self, get i64;
    "GB"
    mem_allocated "mem_allocated", set i64 => Self, get i64;
    "`network_provider`."
    network_provider "network_provider", set std::string::String => self::VcVdcBuilder<R0, R1, R2, R3, crate::model::Given>, get &str;
    "ending of the vDC name; fixed at create"
    suffix_name "suffix_name", set std::string::String => Self, get &str;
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
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(VcVdc, VcVdcBuilder, "vc_vdc");
