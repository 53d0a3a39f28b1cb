//! The attributes of our own: those that are no platform parameter.
#![allow(missing_docs)]

use std::time::Duration;

use super::attribute::{Attribute, AttributeType, Presence};
use crate::client::LogLevel;
use crate::value::{Lookup, Object};
use crate::{Error, InstanceUid, Result};

pub const ID: &str = "id";
pub const NAME: &str = "resource_name";
pub const ADOPT: &str = "adopt_existing_on_create";
pub const KEEP: &str = "keep_on_destroy";
pub const DELETE: &str = "delete_on_destroy";
pub const DELETE_CONTENTS: &str = "delete_contents";
pub const SUSPEND: &str = "suspend_on_destroy";
pub const SUSPENDED: &str = "suspended";
pub const REVISION: &str = "git_revision";
pub const RECONCILE: &str = "reconcile_trigger";
pub const STATUS: &str = "status";
pub const STATE_PARAMS: &str = "state_params";
pub const PASSWORD: &str = "password";
pub const CREDENTIALS: &str = "credentials";
pub const LISTED: &str = "listed";
pub const UNFINISHED: &str = "create_unfinished";
pub const PENDING: &str = "pending_operation";
pub const CREATE_JOB: &str = "create_operation";
pub const OPERATION: &str = "operation";
pub const ROTATION: &str = "rotation_trigger";
pub const DESTROY_ACTION: &str = "destroy_action";
pub const MAY_ERASE: &str = "may_erase";
pub const TIMEOUT: &str = "operation_timeout";
pub const LOG_LEVEL: &str = "log_level";

pub const LONGEST_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 3600);

/// What a destroy does to a whole environment. A resource's own flag to keep it always holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum OnDestroy {
    /// Suspend what can be, delete what is disposable, and refuse data.
    #[default]
    Default,
    /// Suspend what can be, and forget the rest.
    Freeze,
    /// The same, and undo the modifiers.
    Rollback,
    /// Delete everything.
    Delete,
}

impl OnDestroy {
    /// Whether nothing is deleted, whatever a flag says.
    pub fn deletes_nothing(self) -> bool {
        matches!(self, Self::Freeze | Self::Rollback)
    }
}

/// `id`, `operation_timeout` and `log_level`.
pub fn common(id: &str) -> [Attribute; 3] {
    let timeout =
        "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes.";
    let level =
        "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs).";
    [
        Attribute::text(ID, Presence::Computed, id),
        Attribute::text(TIMEOUT, Presence::Optional, timeout),
        Attribute::text(LOG_LEVEL, Presence::Optional, level),
    ]
}

pub fn destroy_action() -> Attribute {
    let description = "What a destroy would do, by the flags and this run's `on_destroy`: `suspend`, \
                       `forget`, `undo`, `refuse`, `delete`, or `erase` if data may be lost.";
    Attribute {
        is_for_saved_plans: true,
        ..Attribute::output(DESTROY_ACTION, AttributeType::String, description)
    }
}

pub fn may_erase() -> Attribute {
    let description = "Whether running it may erase data. It is true unless it is known not to.";
    Attribute {
        is_for_saved_plans: true,
        ..Attribute::output(MAY_ERASE, AttributeType::Boolean, description)
    }
}

pub fn adopt_flag(description: &str) -> Attribute {
    Attribute::flag(ADOPT, false, description)
}

pub fn pending_job() -> Attribute {
    let description = "The job that an apply stopped waiting for. The next apply waits for it.";
    Attribute::text(PENDING, Presence::Computed, description)
}

pub fn keep_flag() -> Attribute {
    let description = "On destroy, leave it as it is and only forget it.";
    Attribute::flag(KEEP, false, description)
}

/// The flags that say what a create may take and what a destroy does.
pub fn lifecycle_flags(can_suspend: bool) -> Vec<Attribute> {
    let adopt = "Take over what already has this name, instead of failing.";
    let delete = "On destroy, delete it for good, with its data. This also allows a replacement.";
    let suspend = "On destroy, suspend it. If false it is left running and only forgotten.";
    let mut flags = vec![
        adopt_flag(adopt),
        keep_flag(),
        Attribute::flag(DELETE, false, delete),
    ];
    flags.extend(can_suspend.then(|| Attribute::flag(SUSPEND, true, suspend)));
    flags
}

/// An output that is false until the engine says otherwise.
pub fn mark(name: &str, description: &str) -> Attribute {
    Attribute {
        presence: Presence::Computed,
        ..Attribute::flag(name, false, description)
    }
}

pub fn unfinished_mark() -> Attribute {
    let description = "True after a create that failed or was interrupted. The next apply ends it.";
    mark(UNFINISHED, description)
}

/// Checks what the types of these attributes do not say.
pub fn check(config: &Object) -> Vec<Error> {
    let both = (config.at(KEEP).is_true() && config.at(DELETE).is_true())
        .then(|| Error::invalid(DELETE, format!("{DELETE} and {KEEP} cannot both be true")));
    let faults = [timeout(config).err(), log_level(config).err(), both];
    faults.into_iter().flatten().collect()
}

/// The instance id that an attribute holds.
pub fn uid_at(attributes: &Object, name: &str) -> Result<InstanceUid> {
    let text = attributes.at(name).to_text();
    InstanceUid::parse(&text)
        .ok_or_else(|| Error::invalid(name, format!("{name} must be a UUID; it is {text:?}")))
}

/// The duration in `operation_timeout`, if it is set.
pub fn timeout(attributes: &Object) -> Result<Option<Duration>> {
    let parse = |text: &str| {
        let timeout = humantime::parse_duration(&text.trim().to_lowercase()).ok();
        timeout
            .filter(|timeout| !timeout.is_zero() && *timeout <= LONGEST_TIMEOUT)
            .ok_or_else(|| {
                let cause = "must be a duration above zero and within a year, such as 90s or 1h30m";
                Error::invalid(TIMEOUT, format!("{TIMEOUT} {cause}; it is {text:?}"))
            })
    };
    attributes.at(TIMEOUT).as_str().map(parse).transpose()
}

/// The level that `log_level` names, if it is set.
pub fn log_level(attributes: &Object) -> Result<Option<LogLevel>> {
    let parse = |text: &str| {
        text.parse().map_err(|_| {
            let cause = format!("{LOG_LEVEL} must be none, info or debug; it is {text:?}");
            Error::invalid(LOG_LEVEL, cause)
        })
    };
    attributes.at(LOG_LEVEL).as_str().map(parse).transpose()
}
