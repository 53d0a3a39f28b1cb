// Written by `cargo xtask generate`. Do not edit.

//! The resource type `clickhouse_user`.

crate::model::declare::record! {
    "existing databases the user may access"
    DbNameEntry, DbNameEntryBuilder<R0 = db_name>,
    secrets [];
    "`db_name`."
    db_name "dbName", set std::string::String => self::DbNameEntryBuilder<crate::model::Given>, get &str;
}
crate::model::declare::nested!(DbNameEntry, DbNameEntryBuilder);

crate::model::declare::record! {
    "ClickHouse cluster: user"
    ClickhouseUser, ClickhouseUserBuilder<R0 = clickhouse_id, R1 = db_name>,
    secrets ["password", "credentials"];
    "The instance, by UUID or name."
    clickhouse_id "clickhouse_id", set std::string::String => self::ClickhouseUserBuilder<crate::model::Given, R1>, get &str;
    "`username`."
    username "username", set std::string::String => Self, get &str;
    "existing databases the user may access"
    db_name "db_name", set std::vec::Vec<self::DbNameEntry> => self::ClickhouseUserBuilder<R0, crate::model::Given>, get std::vec::Vec<self::DbNameEntry>;
    "`access_hosts`."
    access_hosts "access_hosts", set std::string::String => Self, get &str;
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
crate::model::declare::resource!(ClickhouseUser, ClickhouseUserBuilder, "clickhouse_user");
