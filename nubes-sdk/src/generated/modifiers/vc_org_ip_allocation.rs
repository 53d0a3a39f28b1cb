// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vc_org_ip_allocation`.

crate::model::declare::record! {
    "`VipConfigureEntry`."
    VipConfigureEntry, VipConfigureEntryBuilder<R0 = name, R1 = count>,
    secrets [];
    "IP space name"
    name "name", set std::string::String => self::VipConfigureEntryBuilder<crate::model::Given, R1>, get &str;
    "number of external addresses"
    count "count", set i64 => self::VipConfigureEntryBuilder<R0, crate::model::Given>, get i64;
}
crate::model::declare::nested!(VipConfigureEntry, VipConfigureEntryBuilder);

crate::model::declare::record! {
    "External IP addresses of an organization. Destroy sets the counts that it names to 0."
    VcOrgIpAllocation, VcOrgIpAllocationBuilder<R0 = organization, R1 = vip_configure>,
    secrets [];
    "The vc_org to modify, by UUID or name."
    organization "organization", set std::string::String => self::VcOrgIpAllocationBuilder<crate::model::Given, R1>, get &str;
    "`vip_configure`."
    vip_configure "vip_configure", set std::vec::Vec<self::VipConfigureEntry> => self::VcOrgIpAllocationBuilder<R0, crate::model::Given>, get std::vec::Vec<self::VipConfigureEntry>;
    "The vc_nsxt that must come first. It is never sent."
    nsxt_uid "nsxt_uid", set std::string::String => Self;
    "Overwrite a value that is in effect already, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "The `name` of each configured entry, in order."
    ip_space_names "ip_space_names", get std::vec::Vec<std::string::String>;
    "The job that an apply stopped waiting for. The next apply waits for it."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(VcOrgIpAllocation, VcOrgIpAllocationBuilder, "vc_org_ip_allocation");
