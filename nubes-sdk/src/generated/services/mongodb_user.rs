// Written by `cargo xtask generate`. Do not edit.

//! The resource type `mongodb_user`.

crate::model::declare::choice! {
    "The values of `role`." Role {
        "read" Read = "read",
        "readWrite" ReadWrite = "readWrite",
        "dbAdmin" DbAdmin = "dbAdmin",
        "dbOwner" DbOwner = "dbOwner",
    }
}

crate::model::declare::record! {
    "MongoDB replica set: user"
    MongodbUser, MongodbUserBuilder<R0 = mongodb_id, R1 = username, R2 = db_name, R3 = role>,
    secrets ["password", "credentials"];
    "The instance, by UUID or name."
    mongodb_id "mongodb_id", set std::string::String => self::MongodbUserBuilder<crate::model::Given, R1, R2, R3>, get &str;
    "unique per cluster; a duplicate fails"
    username "username", set std::string::String => self::MongodbUserBuilder<R0, crate::model::Given, R2, R3>, get &str;
    "created when missing"
    db_name "db_name", set std::string::String => self::MongodbUserBuilder<R0, R1, crate::model::Given, R3>, get &str;
    "`role`."
    role "role", set self::Role => self::MongodbUserBuilder<R0, R1, R2, crate::model::Given>, get self::Role;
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
    "The password that the platform made for this user."
    password "password", get &str;
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    credentials "credentials", get std::collections::BTreeMap<std::string::String, std::string::String>;
    "Whether the parent's state has shown it. If not, drift cannot be seen."
    listed "listed", get bool;
}
crate::model::declare::resource!(MongodbUser, MongodbUserBuilder, "mongodb_user");
