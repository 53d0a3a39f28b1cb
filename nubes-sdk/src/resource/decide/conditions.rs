//! Judging the conditions of the services overlay.

use super::access::is_open;
use crate::contract::Condition;
use crate::resource::links::{text_at, values_at};
use crate::value::Value;

/// Whether `condition` can be judged for an instance with the parameters `own`, and bears on it.
pub fn applies(condition: &Condition, own: &Value) -> bool {
    let is_known = |path: &String| {
        let top = path.split('.').next().unwrap_or_default();
        !values_at(own, top).contains(&&Value::Unknown)
            && values_at(own, path).iter().all(|it| it.is_known())
    };
    let is_set = |path: &String| {
        let text = text_at(own, path);
        text != "false" && is_open(&text.into())
    };
    let first = condition.of.first().unwrap_or(&condition.param);
    is_known(first)
        && condition
            .entry
            .iter()
            .chain(&condition.same_as)
            .all(|it| is_known(it) && is_set(it))
        && condition
            .unless
            .iter()
            .all(|it| is_known(it) && !is_set(it))
}

/// Whether the parameters `subject` meet `condition`, for an instance with the parameters `own`.
pub fn is_met(condition: &Condition, own: &Value, subject: &Value) -> bool {
    let text = text_at(subject, &condition.param);
    if let Some(value) = &condition.is {
        // A switch that was never reported is off.
        text == value.to_lowercase() || (text.is_empty() && value == "false")
    } else if let Some(value) = &condition.is_not {
        !text.is_empty() && text != value.to_lowercase()
    } else if let Some(path) = &condition.same_as {
        text.is_empty() || text == text_at(own, path)
    } else if let Some(least) = condition.at_least {
        let key = condition.entry.as_ref().map(|path| text_at(own, path));
        total(subject, &condition.param, key) >= least
    } else if let Some(name) = &condition.lacks {
        !values_at(subject, &condition.param)
            .iter()
            .any(|list| match list {
                Value::Object(by_name) => by_name.contains_key(name),
                rows => rows.items().iter().any(|row| row.scalars().contains(name)),
            })
    } else {
        !text.is_empty()
    }
}

/// The number at `path`. For a list's member it is the sum over the entries, or over those named `key`.
fn total(params: &Value, path: &str, key: Option<String>) -> i64 {
    let number = |holder: &Value, name| text_at(holder, name).parse().unwrap_or(0);
    let Some((list, member)) = path.split_once('.') else {
        return number(params, path);
    };
    let is_meant = |entry: &Value| {
        key.iter()
            .all(|key| entry.scalars().iter().any(|it| it.to_lowercase() == *key))
    };
    let entries = values_at(params, list).into_iter().flat_map(Value::items);
    entries
        .filter(is_meant)
        .map(|it| number(&it, member))
        .fold(0, i64::saturating_add)
}
