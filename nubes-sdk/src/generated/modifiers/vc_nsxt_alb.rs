// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vc_nsxt_alb`.

crate::model::declare::record! {
    "The load balancer of an Edge gateway. Destroy switches it off."
    VcNsxtAlb, VcNsxtAlbBuilder<R0 = nsxt_uid, R1 = need_enable_avi>,
    secrets [];
    "The vc_nsxt to modify, by UUID or name."
    nsxt_uid "nsxt_uid", set std::string::String => self::VcNsxtAlbBuilder<crate::model::Given, R1>, get &str;
    "AVI load balancer; set virtualServicesCount with it"
    need_enable_avi "need_enable_avi", set bool => self::VcNsxtAlbBuilder<R0, crate::model::Given>, get bool;
    "reserved AVI virtual services; required with needEnableAVI"
    virtual_services_count "virtual_services_count", set i64 => Self, get i64;
    "Overwrite a value that is in effect already, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "The job that an apply stopped waiting for. The next apply waits for it."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(VcNsxtAlb, VcNsxtAlbBuilder, "vc_nsxt_alb");
