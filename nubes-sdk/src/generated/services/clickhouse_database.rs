// Written by `cargo xtask generate`. Do not edit.

//! The resource type `clickhouse_database`.

crate::model::declare::record! {
    "ClickHouse cluster: database"
    ClickhouseDatabase, ClickhouseDatabaseBuilder<R0 = clickhouse_id>,
    secrets [];
    "The instance, by UUID or name."
    clickhouse_id "clickhouse_id", set std::string::String => self::ClickhouseDatabaseBuilder<crate::model::Given>, get &str;
    "`db_name`."
    db_name "db_name", set std::string::String => Self, get &str;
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
    "Whether the parent's state has shown it. If not, drift cannot be seen."
    listed "listed", get bool;
}
crate::model::declare::resource!(ClickhouseDatabase, ClickhouseDatabaseBuilder, "clickhouse_database");
