// Written by `cargo xtask generate`. Do not edit.

//! The resource type `postgres_user`.

crate::model::declare::choice! {
    "The values of `role`." Role {
        "app_user" AppUser = "app_user",
        "ddl_user" DdlUser = "ddl_user",
    }
}

crate::model::declare::record! {
    "PostgreSQL cluster: user"
    PostgresUser, PostgresUserBuilder<R0 = postgres_id, R1 = username, R2 = role>,
    secrets ["password", "credentials"];
    "The instance, by UUID or name."
    postgres_id "postgres_id", set std::string::String => self::PostgresUserBuilder<crate::model::Given, R1, R2>, get &str;
    "admin, postgres and standby are reserved"
    username "username", set std::string::String => self::PostgresUserBuilder<R0, crate::model::Given, R2>, get &str;
    "app_user: DML only; ddl_user: also createdb and createrole"
    role "role", set self::Role => self::PostgresUserBuilder<R0, R1, crate::model::Given>, get self::Role;
    "password-less login, cluster-wide; grants stay manual"
    mtls_access "mtls_access", set bool => Self, get bool;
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
crate::model::declare::resource!(PostgresUser, PostgresUserBuilder, "postgres_user");
