//! The decision for a destroy, and for the destroy that is half of a replacement.

use super::model::{Existence, Facts, Fate, Left, Step};
use super::refusal::Refusal;
use crate::resource::ownership::Owner;
use crate::resource::schema::own::{ADOPT, DELETE, KEEP, SUSPEND};
use crate::resource::schema::{Definition, Role};
use crate::value::{Lookup, Object, Value};
use crate::{Path, Remedy};

/// A request to take a resource out of the state.
#[derive(Clone, Copy)]
pub struct Removal<'a> {
    /// Its state, whose flags say what a destroy does.
    pub prior: &'a Object,
    /// The fate that a plan has shown, if there was one.
    pub planned: Option<Fate>,
    /// The outline of the resource that takes its place, if one does.
    pub replacement: Option<&'a Object>,
}

/// The destroy table: what `flags` make of something that exists.
///
/// A null flag counts as its default, so a half-empty state never deletes by accident.
pub fn fate(def: &Definition, flags: &Object) -> Result<Fate, Refusal> {
    let delete = flags.at(DELETE).is_true() && def.can_delete;
    let keep = flags.at(KEEP).is_true();
    Ok(match () {
        () if keep => Fate::Forget(Left::AsAsked),
        () if delete => Fate::Delete,
        () if *flags.at(SUSPEND) == Value::Bool(false) => Fate::Forget(Left::AsAsked),
        () if def.can_suspend() => Fate::Suspend,
        () if !def.can_delete => Fate::Forget(Left::NoDelete),
        () if def.is_disposable => Fate::Delete,
        () if def.role == Role::Setting => return Err(Refusal::Irreversible),
        () => return Err(Refusal::HoldsData),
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
        planned,
        replacement,
    } = removal;
    let unfinished = Definition::is_unfinished(prior);
    let same_name = replacement.map(|next| def.has_same_name(prior, next));
    let fate = planned.map_or_else(|| fate(def, prior), Ok);
    let step = match (facts.existence, fate) {
        _ if def.role == Role::Operation => unfinished.then_some(Step::HandOver),
        _ if facts.owner == Owner::Another => Some(Step::Forget(Left::HeldByAnother)),
        _ if unfinished && matches!(same_name, Some(None | Some(true))) => Some(Step::HandOver),
        (Existence::Absent, _) => None,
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
                Fate::Delete if facts.namesakes.is_empty() => Some(Step::Delete),
                Fate::Delete => return Err(Refusal::Namesakes(facts.namesakes.clone())),
            }
        }
    };
    Ok(Vec::from_iter(step))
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
        Fate::Delete if is_known && fate(def, next) != Ok(Fate::Delete) => Err(Refusal::Disarmed),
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
        _ if !next.at(DELETE).is_true() => vec![Revert, AllowReplacement],
        _ if fate(def, prior) == Ok(Fate::Delete) => return Ok(()),
        _ => vec![Revert, StoreFlagsFirst],
    };
    Err(Refusal::Fixed(fixed.to_vec(), remedies))
}
