// Written by `cargo xtask generate`. Do not edit.

//! The resource type `nextcloud_backup`.

crate::model::declare::record! {
    "`StartupConfiguration`."
    StartupConfiguration, StartupConfigurationBuilder<R0 = velero_uid>,
    secrets [];
    "UID of an existing Velero instance"
    velero_uid "veleroUid", set std::string::String => self::StartupConfigurationBuilder<crate::model::Given>, get &str;
}
crate::model::declare::nested!(StartupConfiguration, StartupConfigurationBuilder);

crate::model::declare::record! {
    "Nextcloud: backup"
    NextcloudBackup, NextcloudBackupBuilder<R0 = nextcloud_id, R1 = startup_configuration>,
    secrets [];
    "The instance, by UUID or name."
    nextcloud_id "nextcloud_id", set std::string::String => self::NextcloudBackupBuilder<crate::model::Given, R1>, get &str;
    "`startup_configuration`."
    startup_configuration "startup_configuration", set self::StartupConfiguration => self::NextcloudBackupBuilder<R0, crate::model::Given>, get self::StartupConfiguration;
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
crate::model::declare::resource!(NextcloudBackup, NextcloudBackupBuilder, "nextcloud_backup");
