//! Judging one condition of the services overlay against values.

use std::cmp::Ordering;

use super::access::is_open;
use crate::InstanceUid;
use crate::contract::{Condition, Texts};
use crate::resource::links::{text_at, values_at};
use crate::value::{Value, dns_name};

/// The default of some references, which names nothing.
const NO_INSTANCE: &str = "00000000-0000-0000-0000-000000000000";

/// What it means that some values lack a parameter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Absent {
    /// It is not set: these are all of a create's values, or all that an instance reports.
    IsUnset,
    /// Nothing: these are only the values that somebody has written.
    IsUnknown,
}

fn top(path: &str) -> &str {
    path.split('.').next().unwrap_or_default()
}

/// Whether a plan knows all that `params` have at `path`.
pub fn is_known(params: &Value, path: &str) -> bool {
    let holders = values_at(params, top(path));
    let mut holders = holders.iter().flat_map(|it| match it {
        Value::List(entries) => entries.as_slice(),
        single => std::slice::from_ref(*single),
    });
    !holders.any(|it| *it == Value::Unknown)
        && values_at(params, path).iter().all(|it| it.is_known())
}

/// Whether `params` have anything at `path`, be it unknown.
pub fn is_given(params: &Value, path: &str) -> bool {
    !is_known(params, path) || values_at(params, path).iter().any(|it| !it.is_null())
}

fn has_each<'a>(params: &Value, wanted: impl IntoIterator<Item = (&'a String, &'a Texts)>) -> bool {
    let mut wanted = wanted.into_iter();
    wanted.all(|(path, texts)| texts.0.contains(&text_at(params, path)))
}

/// Whether `condition` can be judged for a resource with the parameters `own`, and bears on it.
pub fn applies(condition: &Condition, own: &Value) -> bool {
    let is_set = |path: &String| {
        let text = text_at(own, path);
        text != "false" && is_open(&text.into())
    };
    let operands = [
        &condition.entry,
        &condition.same_as,
        &condition.ends,
        &condition.has,
    ];
    // A zone's name has a dot, so a name without one is not worth a read of the zone.
    let has_a_dot = |path: &String| text_at(own, path).contains('.');
    condition.ends.iter().all(has_a_dot)
        && condition.own_paths().iter().all(|it| is_known(own, it))
        && operands.into_iter().flatten().all(is_set)
        && !condition.unless.iter().any(is_set)
        && has_each(own, &condition.when)
}

/// Whether the parameters `subject` meet `condition`, for a resource with the parameters `own`.
pub fn is_met(condition: &Condition, own: &Value, subject: &Value) -> bool {
    test(condition, own, subject).is_none_or(|passes| passes != condition.not)
}

/// Whether `subject` is sure to break `condition`.
pub fn is_broken(condition: &Condition, own: &Value, subject: &Value, absent: Absent) -> bool {
    let can_tell = match absent {
        _ if !is_known(subject, &condition.param) => false,
        Absent::IsUnknown if condition.has.is_some() => false,
        _ if condition.at_least.is_some() => supply(condition, own, subject, absent).is_some(),
        Absent::IsUnknown => is_given(subject, &condition.param),
        Absent::IsUnset => true,
    };
    can_tell && has_each(subject, &condition.where_other) && !is_met(condition, own, subject)
}

/// The result of the condition's test, unless that lacks what it compares.
fn test(condition: &Condition, own: &Value, subject: &Value) -> Option<bool> {
    let text = text_at(subject, &condition.param);
    let values = values_at(subject, &condition.param);
    if let Some(value) = &condition.is {
        // A switch that was never reported is off.
        Some(text == value.to_lowercase() || (text.is_empty() && value == "false"))
    } else if let Some(value) = &condition.is_not {
        Some(!text.is_empty() && text != value.to_lowercase())
    } else if let Some(pattern) = &condition.matches {
        pattern.matches(values.first()?.to_text().trim())
    } else if let Some(path) = &condition.same_as {
        // A name and a UUID may mean the same instance.
        let other = text_at(own, path);
        let [one_is_uid, other_is_uid] = [&text, &other].map(|it| InstanceUid::parse(it).is_some());
        (!text.is_empty() && one_is_uid == other_is_uid).then_some(text == other)
    } else if let Some(path) = &condition.ends {
        let dotted = |name: &str| format!(".{}", dns_name(name.trim_end_matches('.')));
        (!text.is_empty()).then(|| dotted(&text_at(own, path)).ends_with(&dotted(&text)))
    } else if condition.at_least.is_some() {
        let has = supply(condition, own, subject, Absent::IsUnset);
        Some(has.unwrap_or(0) >= demand(condition, own)?)
    } else if let Some(path) = &condition.has {
        Some(lists(values.first()?, &text_at(own, path)))
    } else if let Some(name) = &condition.lacks {
        Some(!values.iter().any(|list| lists(list, name)))
    } else if condition.only_up || condition.unique.is_some() {
        None
    } else {
        Some(!text.is_empty() && text != NO_INSTANCE && !values.iter().all(|it| it.is_blank()))
    }
}

/// Whether a list of sub-resources has one called `name`, in any letter case.
fn lists(list: &Value, name: &str) -> bool {
    let is_it = |text: &String| text.eq_ignore_ascii_case(name);
    list.scalars().iter().any(is_it) || list.as_object().is_some_and(|it| it.keys().any(is_it))
}

/// The amount that `at_least` asks for.
pub fn demand(condition: &Condition, own: &Value) -> Option<i64> {
    let number = |path: &str| text_at(own, path).parse().ok();
    condition.at_least.as_ref()?.value(number)
}

/// The number that `at_least` tests. For a list's member it is the sum over the entries, or over
/// those that `entry` names.
pub fn supply(condition: &Condition, own: &Value, subject: &Value, absent: Absent) -> Option<i64> {
    let number = |holder: &Value, path| text_at(holder, path).parse::<i64>().ok();
    let holder = *values_at(subject, top(&condition.param)).first()?;
    let (Some((_, member)), Value::List(entries)) = (condition.param.split_once('.'), holder)
    else {
        return number(subject, &condition.param);
    };
    let key = condition.entry.as_ref().map(|path| text_at(own, path));
    let is_meant = |entry: &&Value| {
        let mut texts = entry.scalars().into_iter();
        key.is_none() || texts.any(|it| Some(it.to_lowercase()) == key)
    };
    let meant = Vec::from_iter(entries.iter().filter(is_meant));
    let numbers = meant.iter().map(|it| number(it, member));
    match absent {
        Absent::IsUnset => Some(numbers.flatten().fold(0, i64::saturating_add)),
        // Somebody else may set the entries that are not written here.
        Absent::IsUnknown if key.is_none() || meant.is_empty() || !holder.is_known() => None,
        Absent::IsUnknown => numbers.reduce(|sum, next| Some(sum?.saturating_add(next?)))?,
    }
}

/// How two numbers, or two versions such as `9.4.0`, compare.
pub fn compare_versions(one: &str, other: &str) -> Option<Ordering> {
    let numbers = |text: &str| -> Option<Vec<u64>> {
        let parts = text.trim().split('.').map(|it| it.parse().ok());
        let mut numbers = parts.collect::<Option<Vec<u64>>>()?;
        while numbers.last() == Some(&0) {
            numbers.pop();
        }
        Some(numbers)
    };
    Some(numbers(one)?.cmp(&numbers(other)?))
}

/// The parameters `own` once for each entry of the list that `condition` reads, with that entry in
/// the list's place and its number. If it reads no list, just once.
pub fn rows(condition: &Condition, own: &Value) -> Vec<(Option<usize>, Value)> {
    let members = condition.own_paths().into_iter();
    let mut members = members.filter(|it| it.contains('.'));
    let list = members.find_map(|path| {
        let mut all = own.as_object()?.iter();
        let (code, value) = all.find(|(code, _)| code.eq_ignore_ascii_case(top(path)))?;
        Some((code, value.as_list()?))
    });
    let (Some((code, entries)), Some(all)) = (list, own.as_object()) else {
        return vec![(None, own.clone())];
    };
    // The list is left out first, so that a long one is not copied for each of its entries.
    let others = all.iter().filter(|(other, _)| *other != code);
    let others = Vec::from_iter(others.map(|(code, value)| (code.clone(), value.clone())));
    let row = |(number, entry): (usize, &Value)| {
        let row = others
            .iter()
            .cloned()
            .chain([(code.clone(), entry.clone())]);
        (Some(number), Value::Object(row.collect()))
    };
    entries.iter().enumerate().map(row).collect()
}
