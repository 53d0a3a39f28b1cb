//! The decision for a destroy, and for the destroy that is half of a replacement.

use super::model::{Existence, Facts, Fate, Left, Step};
use super::refusal::Refusal;
use crate::resource::ownership::Owner;
use crate::resource::schema::own::{ADOPT, DELETE, DELETE_CONTENTS, KEEP, SUSPEND};
use crate::resource::schema::{Attribute, Definition, OnDestroy, Role};
use crate::value::{Lookup, Object, Value};
use crate::{Path, Remedy};

/// A request to take a resource out of the state.
#[derive(Clone, Copy)]
pub struct Removal<'a> {
    /// Its state, whose flags say what a destroy does.
    pub prior: &'a Object,
    /// What a destroy does where the flags do not say.
    pub mode: OnDestroy,
    /// The fate that a plan has shown, if there was one.
    pub planned: Option<Fate>,
    /// The outline of the resource that takes its place, if one does.
    pub replacement: Option<&'a Object>,
}

impl Removal<'_> {
    /// The prior state, less each flag that the replacement turns off.
    pub fn flags(self, def: &Definition) -> Object {
        let mut flags = self.prior.clone();
        let is_off = |it: &&Attribute| {
            let off = Value::Bool(false);
            it.is_own_input()
                && it.default == off
                && self
                    .replacement
                    .is_some_and(|next| *next.at(&it.name) == off)
        };
        let withdrawn = def.schema.attributes.iter().filter(is_off);
        flags.extend(withdrawn.map(|it| (it.name.clone(), false.into())));
        flags
    }

    /// Whether a delete may erase what is inside.
    pub fn takes_contents(self, def: &Definition) -> bool {
        self.flags(def).at(DELETE_CONTENTS).is_true()
    }
}

/// The destroy table: what `flags` and `mode` make of something that exists.
///
/// A null flag counts as its default, so a half-empty state never deletes by accident.
pub fn fate(def: &Definition, flags: &Object, mode: OnDestroy) -> Result<Fate, Refusal> {
    let is_setting = def.role == Role::Setting;
    let may_delete = def.can_delete && !mode.deletes_nothing();
    Ok(match mode {
        _ if flags.at(KEEP).is_true() => Fate::Forget(Left::AsAsked),
        _ if flags.at(DELETE).is_true() && may_delete => Fate::Delete,
        _ if *flags.at(SUSPEND) == Value::Bool(false) => Fate::Forget(Left::AsAsked),
        OnDestroy::Delete if may_delete && !is_setting => Fate::Delete,
        _ if def.can_suspend() => Fate::Suspend,
        OnDestroy::Freeze => Fate::Forget(Left::AsAsked),
        OnDestroy::Rollback if !is_setting => Fate::Forget(Left::AsAsked),
        _ if !def.can_delete => Fate::Forget(Left::NoDelete),
        _ if def.is_disposable => Fate::Delete,
        _ if is_setting => return Err(Refusal::Irreversible),
        _ => return Err(Refusal::HoldsData),
    })
}

/// The steps of a destroy.
pub fn decide_destroy(
    def: &Definition,
    removal: Removal<'_>,
    facts: &Facts,
) -> Result<Vec<Step>, Refusal> {
    let Removal {
        prior,
        mode,
        planned,
        replacement,
    } = removal;
    let unfinished = Definition::is_unfinished(prior);
    let same_name = replacement.map(|next| def.has_same_name(prior, next));
    let fate = planned.map_or_else(|| fate(def, prior, mode), Ok);
    if let Some(operation) = def.erasing_run(prior).filter(|_| mode.deletes_nothing()) {
        return Err(Refusal::WouldRunAgain(operation));
    }
    let step = match (facts.existence, fate) {
        _ if def.role == Role::Operation => unfinished.then_some(Step::HandOver),
        _ if facts.owner == Owner::Another => Some(Step::Forget(Left::HeldByAnother)),
        _ if unfinished && matches!(same_name, Some(None | Some(true))) => Some(Step::HandOver),
        (Existence::Absent, _) => None,
        (Existence::Empty, _) if mode.deletes_nothing() => Some(Step::Forget(Left::AsAsked)),
        (Existence::Empty, Ok(Fate::Delete | Fate::Suspend) | Err(_)) => Some(Step::Discard),
        _ if facts.owner == Owner::Unknown => Some(Step::Forget(Left::InDoubt)),
        // No flag can be stored for a sub-resource whose create is unfinished.
        (_, Err(_)) if unfinished && def.role == Role::SubResource => {
            Some(Step::Forget(Left::InDoubt))
        }
        (existence, fate) => {
            let fate = fate?;
            if let Some(next) = replacement {
                check_replacement(def, fate, next, same_name == Some(Some(true)))?;
            }
            match fate {
                Fate::Forget(why) => Some(Step::Forget(why)),
                Fate::Suspend => (existence != Existence::Suspended).then_some(Step::Suspend),
                Fate::Delete => Some(delete(def, removal, facts)?),
            }
        }
    };
    Ok(Vec::from_iter(step))
}

/// A delete takes nothing with it unasked.
fn delete(def: &Definition, removal: Removal<'_>, facts: &Facts) -> Result<Step, Refusal> {
    if !facts.namesakes.is_empty() {
        Err(Refusal::Namesakes(facts.namesakes.clone()))
    } else if !facts.contents.is_empty() && !removal.takes_contents(def) {
        Err(Refusal::Contains(Facts::names(&facts.contents)))
    } else if !facts.users.is_empty() {
        Err(Refusal::InUse(Facts::names(&facts.users)))
    } else {
        let contents = facts
            .contents
            .iter()
            .map(|(_, label)| label.clone())
            .collect();
        Ok(Step::Delete { contents })
    }
}

/// Refuses to give something up for a replacement that must fail, or that wants it kept.
fn check_replacement(
    def: &Definition,
    old: Fate,
    next: &Object,
    same_name: bool,
) -> Result<(), Refusal> {
    let has_name = def.role == Role::Instance || !def.identity.is_empty();
    let is_known = [KEEP, DELETE, SUSPEND]
        .iter()
        .all(|flag| next.at(flag).is_known());
    match old {
        _ if def.role == Role::Setting => Ok(()),
        Fate::Delete if is_known && fate(def, next, OnDestroy::Default) != Ok(Fate::Delete) => {
            Err(Refusal::Disarmed)
        }
        Fate::Delete => Ok(()),
        _ if same_name && has_name && !next.at(ADOPT).is_true() => {
            Err(Refusal::NameStaysTaken(old))
        }
        _ => Ok(()),
    }
}

/// Allows the replacement that a change of the attributes `fixed` needs, or refuses it.
pub fn decide_replacement(
    def: &Definition,
    prior: &Object,
    next: &Object,
    fixed: &[Path],
) -> Result<(), Refusal> {
    use Remedy::*;
    let moves = fixed.contains(&def.anchor.attribute.as_str().into());
    let remedies = match def.role {
        Role::Operation => return Ok(()),
        Role::Setting if moves => return Ok(()),
        // What is kept would still hold the name.
        Role::SubResource
            if prior.at(KEEP).is_true()
                && def.is_disposable
                && def.has_same_name(prior, next) == Some(true) =>
        {
            vec![Revert, StoreFlagsFirst]
        }
        Role::SubResource if def.is_disposable || !def.can_delete => return Ok(()),
        _ if def.role == Role::Setting || !def.can_delete => vec![Revert],
        _ if !next.at(DELETE).is_true() && !def.is_disposable => vec![Revert, AllowReplacement],
        _ if fate(def, prior, OnDestroy::Default) == Ok(Fate::Delete) => return Ok(()),
        _ => vec![Revert, StoreFlagsFirst],
    };
    Err(Refusal::Fixed(fixed.to_vec(), remedies))
}
