// Written by `cargo xtask generate`. Do not edit.

//! The resource type `s3_sub_user`.

crate::model::declare::choice! {
    "The values of `sub_user_access`." SubUserAccess {
        "read" Read = "read",
        "write" Write = "write",
        "readwrite" Readwrite = "readwrite",
        "full" Full = "full",
    }
}

crate::model::declare::record! {
    "S3 object storage account: sub user"
    S3SubUser, S3SubUserBuilder<R0 = s3_id, R1 = sub_user_name, R2 = sub_user_access>,
    secrets ["credentials"];
    "The instance, by UUID or name."
    s3_id "s3_id", set std::string::String => self::S3SubUserBuilder<crate::model::Given, R1, R2>, get &str;
    "`sub_user_name`."
    sub_user_name "sub_user_name", set std::string::String => self::S3SubUserBuilder<R0, crate::model::Given, R2>, get &str;
    "`sub_user_access`."
    sub_user_access "sub_user_access", set self::SubUserAccess => self::S3SubUserBuilder<R0, R1, crate::model::Given>, get self::SubUserAccess;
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
crate::model::declare::resource!(S3SubUser, S3SubUserBuilder, "s3_sub_user");
