//! Judging the conditions of the services overlay, and the rule that nothing is opened unasked.

use super::refusal::Refusal;
use crate::contract::Condition;
use crate::contract::conventions::Convention;
use crate::resource::schema::{Fields, Params, Slot};
use crate::value::{Object, Value};

/// What the platform calls no external address.
const NO_ADDRESS: &str = "no-needed";

/// The values at a path such as `code.member`, in any letter case. A list gives one for each entry.
pub fn values_at<'a>(params: &'a Value, path: &str) -> Vec<&'a Value> {
    path.split('.').fold(vec![params], |values, name| {
        let holders = values
            .into_iter()
            .flat_map(|it| it.as_list().unwrap_or(std::slice::from_ref(it)));
        let members = holders.filter_map(Value::as_object).flat_map(Object::iter);
        members
            .filter(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, it)| it)
            .collect()
    })
}

/// The text of the one value at a path; empty if there is none.
pub fn text_at(params: &Value, path: &str) -> String {
    let first = values_at(params, path).into_iter().next();
    first
        .map(|it| it.to_text().trim().to_lowercase())
        .unwrap_or_default()
}

/// Whether `condition` can be judged for an instance with the parameters `own`, and bears on it.
pub fn applies(condition: &Condition, own: &Value) -> bool {
    let Condition {
        of,
        param,
        entry,
        unless,
        same_as,
        ..
    } = condition;
    let mut read = [
        of.first().or(Some(param)),
        entry.as_ref(),
        unless.as_ref(),
        same_as.as_ref(),
    ]
    .into_iter()
    .flatten();
    let is_known = |path: &String| {
        let top = path.split('.').next().unwrap_or_default();
        values_at(own, top).iter().all(|it| **it != Value::Unknown)
            && values_at(own, path).iter().all(|it| it.is_known())
    };
    let is_set = |path: &String| !matches!(&*text_at(own, path), "" | NO_ADDRESS);
    read.all(is_known) && entry.iter().chain(same_as).all(is_set) && !unless.iter().any(is_set)
}

/// Whether the parameters `subject` meet `condition`, for an instance with the parameters `own`.
pub fn is_met(condition: &Condition, own: &Value, subject: &Value) -> bool {
    let (text, same) = (
        text_at(subject, &condition.param),
        |one: &str, other: &str| one == other.to_lowercase(),
    );
    match condition {
        // A switch that was never reported is off.
        Condition {
            is: Some(value), ..
        } => same(&text, value) || (text.is_empty() && value == "false"),
        Condition {
            is_not: Some(value),
            ..
        } => !text.is_empty() && !same(&text, value),
        Condition {
            same_as: Some(path),
            ..
        } => text.is_empty() || text == text_at(own, path),
        Condition {
            at_least: Some(least),
            param,
            entry,
            ..
        } => {
            let (list, member) = param.split_once('.').unwrap_or(("", param));
            let mut entries =
                Vec::from_iter(values_at(subject, list).into_iter().flat_map(Value::items));
            entries.extend(list.is_empty().then(|| subject.clone()));
            let key = entry.as_ref().map(|path| text_at(own, path));
            entries.retain(|it| {
                key.iter()
                    .all(|key| it.scalars().iter().any(|text| same(key, text)))
            });
            entries
                .iter()
                .filter_map(|it| text_at(it, member).parse::<i64>().ok())
                .sum::<i64>()
                >= *least
        }
        Condition {
            lacks: Some(name),
            param,
            ..
        } => !values_at(subject, param).iter().any(|list| match list {
            Value::Object(by_name) => by_name.contains_key(name),
            rows => rows.items().iter().any(|row| row.scalars().contains(name)),
        }),
        _ => !text.is_empty(),
    }
}

/// Refuses `values` that would give an external address to everyone, unasked.
///
/// `written` holds all that the user has set, and `actual` the live values, if it exists.
pub fn check_closed(
    fields: &Fields,
    values: &Params,
    written: &Params,
    actual: Option<&Params>,
) -> Result<(), Refusal> {
    let is_open = |value: &Value| match value {
        Value::String(space) => !matches!(&*space.trim().to_lowercase(), "" | NO_ADDRESS),
        other => other.is_true(),
    };
    let open = fields.slots().filter_map(|address| {
        let code = address.field.conventions.iter().find_map(|it| match it {
            Convention::GuardedBy(code) => Some(code),
            _ => None,
        })?;
        let is_list = |it: &Slot<'_>| {
            it.field.code.eq_ignore_ascii_case(code)
                && it.parent.map(|it| &it.code) == address.parent.map(|it| &it.code)
        };
        let list = fields.slots().find(is_list)?;
        let default = address
            .field
            .create
            .as_ref()
            .and_then(|it| it.default.as_ref());
        let before = actual.map(|it| it.at(address));
        let after = Some(values.at(address))
            .filter(|it| !it.is_null())
            .or(before)
            .or(default)?;
        let entries = Some(values.at(list))
            .filter(|it| !it.is_null())
            .unwrap_or(written.at(list));
        let changes = !before.is_some_and(is_open) || !values.at(list).is_null();
        let admits_all = *entries != Value::Unknown && entries.items().is_empty();
        (is_open(after) && changes && admits_all).then(|| (list.place().path, address.place().path))
    });
    let open = Vec::from_iter(open);
    if open.is_empty() {
        Ok(())
    } else {
        Err(Refusal::Open(open))
    }
}
