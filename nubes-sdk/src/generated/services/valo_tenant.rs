// Written by `cargo xtask generate`. Do not edit.

//! The resource type `valo_tenant`.

crate::model::declare::record! {
    "`ValoOptions`."
    ValoOptions, ValoOptionsBuilder<>,
    secrets [];
    "days"
    request_approve_max_period "request_approve_max_period", set i64 => Self, get i64;
    "pricing plan feature"
    ff_online_editor "ff_online_editor", set bool => Self, get bool;
    "pricing plan feature"
    ff_watermark "ff_watermark", set bool => Self, get bool;
    "pricing plan feature"
    ff_user_import "ff_user_import", set bool => Self, get bool;
    "pricing plan feature"
    ff_themes "ff_themes", set bool => Self, get bool;
    "pricing plan feature"
    ff_public_link "ff_public_link", set bool => Self, get bool;
    "pricing plan feature"
    ff_logging "ff_logging", set bool => Self, get bool;
    "`user_count`."
    user_count "user_count", set i64 => Self, get i64;
}
crate::model::declare::nested!(ValoOptions, ValoOptionsBuilder);

crate::model::declare::record! {
    "VALO Cloud file storage tenant"
    ValoTenant, ValoTenantBuilder<R0 = resource_name, R1 = domain>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::ValoTenantBuilder<crate::model::Given, R1>, get &str;
    "`resource_realm`."
    resource_realm "resource_realm", set std::string::String => Self, get &str;
    "label under valo.ngcloud.ru"
    domain "domain", set std::string::String => self::ValoTenantBuilder<R0, crate::model::Given>, get &str;
    "`valo_options`."
    valo_options "valo_options", set self::ValoOptions => Self, get self::ValoOptions;
    "GB"
    s3_storage "s3_storage", set i64 => Self, get i64;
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
crate::model::declare::resource!(ValoTenant, ValoTenantBuilder, "valo_tenant");
