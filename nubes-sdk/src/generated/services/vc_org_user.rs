// Written by `cargo xtask generate`. Do not edit.

//! The resource type `vc_org_user`.

crate::model::declare::record! {
    "`AdminsEntry`."
    AdminsEntry, AdminsEntryBuilder<R0 = email>,
    secrets [];
    "must belong to an existing portal account"
    email "email", set std::string::String => self::AdminsEntryBuilder<crate::model::Given>, get &str;
}
crate::model::declare::nested!(AdminsEntry, AdminsEntryBuilder);

crate::model::declare::record! {
    "Cloud Director organization: user"
    VcOrgUser, VcOrgUserBuilder<R0 = vc_org_id, R1 = admins>,
    secrets ["credentials"];
    "The instance, by UUID or name."
    vc_org_id "vc_org_id", set std::string::String => self::VcOrgUserBuilder<crate::model::Given, R1>, get &str;
    "`admins`."
    admins "admins", set std::vec::Vec<self::AdminsEntry> => self::VcOrgUserBuilder<R0, crate::model::Given>, get std::vec::Vec<self::AdminsEntry>;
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
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    credentials "credentials", get std::collections::BTreeMap<std::string::String, std::string::String>;
    "Whether the parent's state has shown it. If not, drift cannot be seen."
    listed "listed", get bool;
}
crate::model::declare::resource!(VcOrgUser, VcOrgUserBuilder, "vc_org_user");
