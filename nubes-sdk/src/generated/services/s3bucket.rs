// Written by `cargo xtask generate`. Do not edit.

//! The resource type `s3bucket`.

crate::model::declare::choice! {
    "The values of `placement`." Placement {
        "HOT" Hot = "HOT",
        "COLD" Cold = "COLD",
    }
}

crate::model::declare::record! {
    "S3 bucket"
    S3bucket, S3bucketBuilder<R0 = resource_name, R1 = s3_user_uid, R2 = bucket_name>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::S3bucketBuilder<crate::model::Given, R1, R2>, get &str;
    "S3 service instance that owns the bucket"
    s3_user_uid "s3_user_uid", set std::string::String => self::S3bucketBuilder<R0, crate::model::Given, R2>, get &str;
    "`bucket_name`."
    bucket_name "bucket_name", set std::string::String => self::S3bucketBuilder<R0, R1, crate::model::Given>, get &str;
    "bytes; -1 is unlimited (platform help also names 0)"
    max_size "max_size", set std::string::String => Self, get &str;
    "anonymous object download"
    read_all "read_all", set bool => Self, get bool;
    "anonymous object listing"
    list_all "list_all", set bool => Self, get bool;
    "anonymous reading of the CORS settings"
    cors_all "cors_all", set bool => Self, get bool;
    "default storage class; COLD trades cheaper space for dearer requests"
    placement "placement", set self::Placement => Self, get self::Placement;
    "Take over what already has this name, instead of failing."
    adopt_existing_on_create "adopt_existing_on_create", set bool => Self;
    "On destroy, leave it as it is and only forget it."
    keep_on_destroy "keep_on_destroy", set bool => Self;
    "On destroy, delete it for good, with its data. This also allows a replacement."
    delete_on_destroy "delete_on_destroy", set bool => Self;
    "When it is deleted, also erase the data and the instances inside it."
    delete_contents "delete_contents", set bool => Self;
    "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes."
    operation_timeout "operation_timeout", set std::string::String => Self;
    "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs)."
    log_level "log_level", set std::string::String => Self;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(S3bucket, S3bucketBuilder, "s3bucket");
