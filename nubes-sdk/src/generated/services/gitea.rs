// Written by `cargo xtask generate`. Do not edit.

//! The resource type `gitea`.

crate::model::declare::record! {
    "Gitea Git hosting"
    Gitea, GiteaBuilder<R0 = resource_name, R1 = psql_uid>,
    secrets ["vault_secrets"];
    "The instance's name. It is unique in the account and cannot change."
    resource_name "resource_name", set std::string::String => self::GiteaBuilder<crate::model::Given, R1>, get &str;
    "millicores"
    resource_cpu "resource_cpu", set i64 => Self, get i64;
    "MB"
    resource_memory "resource_memory", set i64 => Self, get i64;
    "GB"
    resource_disk "resource_disk", set i64 => Self, get i64;
    "replica count"
    resource_instances "resource_instances", set i64 => Self, get i64;
    "FQDN needs a valid A record; short name joins the realm zone"
    domain "domain", set std::string::String => Self, get &str;
    "PostgreSQL instance; database and user are added automatically"
    psql_uid "psql_uid", set std::string::String => self::GiteaBuilder<R0, crate::model::Given>, get &str;
    "`ingress_extra_annotations`."
    ingress_extra_annotations "ingress_extra_annotations", set crate::value::Value => Self, get crate::value::Value;
    "extra keys for the app.ini \\[server\\] section"
    ini_server_params "ini_server_params", set crate::value::Value => Self, get crate::value::Value;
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
    "Its web address."
    url "url", get &str;
    "After a create that did not finish, the job that may still finish it. Empty if there is none."
    pending_operation "pending_operation", get &str;
}
crate::model::declare::resource!(Gitea, GiteaBuilder, "gitea");
