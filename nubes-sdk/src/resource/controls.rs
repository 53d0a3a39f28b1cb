//! The attributes of our own that every kind of resource has.

use std::time::Duration;

use super::{Attribute, Context, Params, Presence, Schema};
use crate::client::LogLevel;
use crate::operation::WaitOptions;
use crate::value::{Lookup, Object, Value};
use crate::{Error, InstanceUid, Result};

pub const ID: &str = "id";
pub const ADOPT: &str = "adopt_existing_on_create";
pub const KEEP: &str = "keep_on_destroy";
pub const UNFINISHED: &str = "create_unfinished";
const TIMEOUT: &str = "operation_timeout";
const LOG_LEVEL: &str = "log_level";
pub const LONGEST_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 3600);

/// `id`, `operation_timeout` and `log_level`.
pub fn attributes(id: &str) -> [Attribute; 3] {
    [
        Attribute::text(ID, Presence::Computed, id),
        Attribute::text(
            TIMEOUT,
            Presence::Optional,
            "How long to wait for each job, such as `90s` or `1h30m`. The default is 60 minutes.",
        ),
        Attribute::text(
            LOG_LEVEL,
            Presence::Optional,
            "Progress to show for this resource: `none`, `info` (stages) or `debug` (their logs).",
        ),
    ]
}

pub fn adopt_flag() -> Attribute {
    Attribute::flag(
        ADOPT,
        false,
        "Take over what already has this name, instead of failing.",
    )
}

pub fn keep_flag() -> Attribute {
    Attribute::flag(
        KEEP,
        false,
        "On destroy, leave it as it is and only forget it.",
    )
}

pub fn unfinished_mark() -> Attribute {
    let description = "True after a create that failed or was interrupted. The next apply ends it.";
    Attribute {
        presence: Presence::Computed,
        ..Attribute::flag(UNFINISHED, false, description)
    }
}

/// Checks `operation_timeout` and `log_level`.
pub fn check(config: &Object) -> Vec<Error> {
    [timeout(config).err(), log_level(config).err()]
        .into_iter()
        .flatten()
        .collect()
}

/// The offline checks that every kind of resource begins with.
pub fn check_all(schema: &Schema, params: &Params, config: &Object) -> impl Iterator<Item = Error> {
    [schema.check(config), params.check(config), check(config)]
        .into_iter()
        .flatten()
}

/// The call's watch with a resource's own timeout and log level.
///
/// A value that does not parse can only come from a foreign state, and must not block a destroy.
pub fn watch(cx: &Context, attributes: &Object) -> WaitOptions {
    let base = cx.watch().clone();
    WaitOptions {
        timeout: timeout(attributes).ok().flatten().unwrap_or(base.timeout),
        log_level: log_level(attributes)
            .ok()
            .flatten()
            .unwrap_or(base.log_level),
        ..base
    }
}

/// The instance id that an attribute holds.
pub fn uid_at(attributes: &Object, name: &str) -> Result<InstanceUid> {
    let text = attributes.at(name).to_text();
    InstanceUid::parse(&text)
        .ok_or_else(|| Error::invalid(name, format!("{name} must be a UUID; it is {text:?}")))
}

/// The instance that a state is of, or that it is a part of.
pub fn instance_of(state: &Object) -> Option<InstanceUid> {
    InstanceUid::parse(state.at(ID).as_str()?.split(['/', ':']).next()?)
}

/// `planned` with each unknown value taken from `actual`, or null. Known values stay as planned.
pub fn settle(planned: &Object, actual: &Object) -> Object {
    let settled = |(name, value): (&String, &Value)| {
        let value = match value {
            Value::Unknown if actual.at(name).is_known() => actual.at(name).clone(),
            Value::Unknown => Value::Null,
            Value::Object(members) => Value::Object(settle(
                members,
                actual.at(name).as_object().unwrap_or(&Object::new()),
            )),
            known => known.clone(),
        };
        (name.clone(), value)
    };
    planned.iter().map(settled).collect()
}

fn timeout(attributes: &Object) -> Result<Option<Duration>> {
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
pub(crate) fn log_level(attributes: &Object) -> Result<Option<LogLevel>> {
    let parse = |text: &str| {
        text.parse().map_err(|_| {
            let cause = format!("{LOG_LEVEL} must be none, info or debug; it is {text:?}");
            Error::invalid(LOG_LEVEL, cause)
        })
    };
    attributes.at(LOG_LEVEL).as_str().map(parse).transpose()
}
