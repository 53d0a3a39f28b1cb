// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vapp`.

crate::model::declare::record! {
    "vApp (group of virtual machines)"
    Vapp, VappBuilder<R0 = resource_name, R1 = nsxt_uid, R2 = vdc_uid>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::VappBuilder<crate::model::Given, R1, R2>, get &str;
    "Edge gateway providing the network"
    nsxt_uid "nsxt_uid", set std::string::String => self::VappBuilder<R0, crate::model::Given, R2>, get &str;
    "unique per organization; becomes part of VM DNS names"
    vapp_name "vapp_name", set std::string::String => Self, get &str;
    "`vdc_uid`."
    vdc_uid "vdc_uid", set std::string::String => self::VappBuilder<R0, R1, crate::model::Given>, get &str;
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
crate::model::declare::resource!(Vapp, VappBuilder, "vapp");
