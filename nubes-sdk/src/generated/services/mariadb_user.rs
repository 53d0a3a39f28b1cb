// Written by `cargo xtask generate`. Do not edit.

//! The resource type `mariadb_user`.

crate::model::declare::record! {
    "existing databases; the user gets all privileges on each"
    DbNameEntry, DbNameEntryBuilder<R0 = dbname>,
    secrets [];
    "`dbname`."
    dbname "dbname", set std::string::String => self::DbNameEntryBuilder<crate::model::Given>, get &str;
}
crate::model::declare::nested!(DbNameEntry, DbNameEntryBuilder);

crate::model::declare::record! {
    "MariaDB database: user"
    MariadbUser, MariadbUserBuilder<R0 = mariadb_id, R1 = password, R2 = db_name>,
    secrets ["password", "credentials"];
    "The instance, by UUID or name."
    mariadb_id "mariadb_id", set std::string::String => self::MariadbUserBuilder<crate::model::Given, R1, R2>, get &str;
    "`username`."
    username "username", set std::string::String => Self, get &str;
    "secret; kept in the vault"
    password "password", set std::string::String => self::MariadbUserBuilder<R0, crate::model::Given, R2>, get &str;
    "existing databases; the user gets all privileges on each"
    db_name "db_name", set std::vec::Vec<self::DbNameEntry> => self::MariadbUserBuilder<R0, R1, crate::model::Given>, get std::vec::Vec<self::DbNameEntry>;
    "host part of user@host; % matches any client"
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
    "This user's whole entry in the parent's vault, keyed like `a.b[0].c`."
    credentials "credentials", get std::collections::BTreeMap<std::string::String, std::string::String>;
    "Whether the parent's state has shown it. If not, drift cannot be seen."
    listed "listed", get bool;
}
crate::model::declare::resource!(MariadbUser, MariadbUserBuilder, "mariadb_user");
