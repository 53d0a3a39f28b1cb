// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vc_nsxt_snat`.

crate::model::declare::record! {
    "Outbound NAT on an Edge gateway. Destroy switches it off."
    VcNsxtSnat, VcNsxtSnatBuilder<R0 = nsxt_uid, R1 = ip_space_name>,
    secrets [];
    "The vc_nsxt to modify, by UUID or name."
    nsxt_uid "nsxt_uid", set std::string::String => self::VcNsxtSnatBuilder<crate::model::Given, R1>, get &str;
    "IP space supplying the SNAT address"
    ip_space_name "ip_space_name", set std::string::String => self::VcNsxtSnatBuilder<R0, crate::model::Given>, get &str;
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
crate::model::declare::resource!(VcNsxtSnat, VcNsxtSnatBuilder, "vc_nsxt_snat");
