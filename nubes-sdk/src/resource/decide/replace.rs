//! Whether a resource may go for a replacement. Nothing is given up for one that is sure to fail.

use super::Case;
use super::conditions::is_known;
use super::destroy::fate;
use super::rules::locate;
use crate::Remedy;
use crate::contract::{Condition, Level};
use crate::resource::model::{Fate, Notice, Refusal, Removal, Successor};
use crate::resource::schema::own::{DELETE, ID, KEEP, SUSPEND};
use crate::resource::schema::{Definition, OnDestroy, Teardown};
use crate::value::{Lookup, Object, Value};

/// Nothing is replaced by surprise: a changed create-only attribute is an error, unless the
/// resource is disposable or is marked to be deleted.
pub fn check_change(
    def: &Definition,
    stored: &Object,
    successor: Successor<'_>,
) -> Result<(), Refusal> {
    if successor.changed.is_empty() || !def.has_name() {
        return Ok(());
    }
    let next = successor.attributes;
    let is_deleted = matches!(fate(def, stored, OnDestroy::Default), Ok(Fate::Delete));
    let has_new_name = def.has_same_name(stored, next) != Some(true);
    let remedies = match def.teardown {
        Teardown::Delete if is_deleted || has_new_name => return Ok(()),
        Teardown::Erase if !next.at(DELETE).is_true() => {
            vec![Remedy::Revert, Remedy::AllowReplacement]
        }
        Teardown::Erase if is_deleted => return Ok(()),
        Teardown::Delete | Teardown::Erase => vec![Remedy::Revert, Remedy::StoreFlagsFirst],
        _ => vec![Remedy::Revert],
    };
    Err(Refusal::Fixed(successor.changed.to_vec(), remedies))
}

/// Whether the successor may go on with the unfinished create in `stored`.
pub fn may_be_continued(def: &Definition, stored: &Object, successor: Successor<'_>) -> bool {
    !successor.is_created && def.has_same_name(stored, successor.attributes) != Some(false)
}

/// Under a mode that deletes nothing, a replacement may not take the old one away.
pub fn check_mode(def: &Definition, stored: &Object, mode: OnDestroy) -> Result<(), Refusal> {
    let by_flags = fate(def, stored, OnDestroy::Default);
    match (by_flags, fate(def, stored, mode)) {
        (Ok(by_flags), Ok(by_mode)) if by_flags.is_worse_than(by_mode) => Err(Refusal::Frozen),
        _ => Ok(()),
    }
}

/// Refuses a replacement that would not end with a new resource in place of the old one.
pub fn check_fate(case: Case<'_>, removal: &Removal<'_>, old: Fate) -> Result<(), Refusal> {
    let Some(successor) = removal.successor() else {
        return Ok(());
    };
    let def = case.def;
    let stored = case.request.attributes;
    let next = successor.attributes;
    if !def.has_name() {
        return Ok(());
    }
    // A host that plans a tainted resource as a plain create has been promised an adoption.
    if next.at(ID).as_str().is_some() && next.at(ID) == stored.at(ID) {
        return Err(Refusal::WouldReplaceNothing);
    }
    if old != Fate::Delete {
        return match def.has_same_name(stored, next) {
            Some(true) => Err(Refusal::NameStaysTaken(old)),
            Some(false) | None => Ok(()),
        };
    }
    let are_flags_known = [KEEP, DELETE, SUSPEND]
        .iter()
        .all(|it| next.at(it).is_known());
    let is_still_armed = matches!(fate(def, next, OnDestroy::Default), Ok(Fate::Delete));
    if are_flags_known && !is_still_armed {
        return Err(Refusal::Disarmed);
    }
    // A host that creates first tells the delete nothing of the new flags, so it could not obey them.
    let is_turned_off =
        |flag: &&String| stored.at(flag).is_true() && *next.at(flag) == false.into();
    if let Some(flag) = def.erasing_flags.iter().find(is_turned_off) {
        return Err(Refusal::FlagTurnedOff(flag.clone()));
    }
    Ok(())
}

/// A warning if a rule is about a value of the successor that is not known yet. Terraform deletes
/// the old one before it tells that value.
pub fn unchecked_values(def: &Definition, removal: &Removal<'_>) -> Option<Notice> {
    let next = def.fields.values(removal.successor()?.attributes);
    let next = Value::Object(next.into_payload());
    let can_refuse = |rule: &&Condition| {
        let is_for_the_create = def.create.iter().any(|it| rule.on.contains(it));
        rule.level == Level::Refuse && rule.matches.is_some() && is_for_the_create
    };
    let rules = def.conditions().filter(can_refuse);
    let mut unknown = rules.filter(|it| it.is_about_itself() && !is_known(&next, &it.param));
    let (place, _) = locate(&def.fields, &unknown.next()?.param, None);
    Some(Notice::UncheckedSuccessor(place.path))
}
