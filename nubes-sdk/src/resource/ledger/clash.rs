//! When two claims cannot both be carried out. The answer is the same whichever came first.

use super::claims::{Claim, Claimant, Intent, Signed};
use crate::{Error, ErrorKind, Remedy};

/// Why two claims on overlapping things cannot both be carried out, if so.
pub(super) fn clash(by: &Claimant, claim: &Claim<'_>, (rival, earlier): &Signed) -> Option<Error> {
    if by.entry == rival.entry {
        return None;
    }
    let has_leaver = by.intent.gives_up() || rival.intent.gives_up();
    // During an apply the host has chosen an order, and a destroy leaves alone what another
    // entry holds by then.
    if has_leaver && !(by.is_first_plan && rival.is_first_plan) {
        return None;
    }

    let of_things = match claim.is_itself && earlier.is_itself {
        true => over_one_thing(by, rival, claim),
        false => None,
    };
    let (cause, remedies) = of_things.or_else(|| over_a_value(by, claim, rival, earlier))?;
    let error = Error::new(ErrorKind::Conflict, cause)
        .at(&claim.attribute)
        .with_remedies(remedies);
    Some(match claim.thing.uid() {
        Some(uid) => error.with_instance(uid),
        None => error,
    })
}

/// Two resources that stand for the same thing.
fn over_one_thing(
    by: &Claimant,
    rival: &Claimant,
    claim: &Claim<'_>,
) -> Option<(String, Vec<Remedy>)> {
    use Intent::*;
    let what = &by.label;
    let one_way = |one: Intent, other: Intent| match (one, other) {
        (Creates, Leaves) => Some((
            format!(
                "{what} would be forgotten by one resource, so that another could not create it: \
                 it keeps its name."
            ),
            vec![Remedy::RecordMove],
        )),
        (Creates, Deletes | Erases | Suspends) => Some((
            format!(
                "{what} would be destroyed by one resource and created by another, in no fixed \
                 order. The create could fail, and leave none."
            ),
            vec![Remedy::RecordMove],
        )),
        (Adopts, Deletes | Erases | Suspends) => Some((
            format!("{what} would be adopted by one resource and destroyed by another."),
            vec![Remedy::RecordMove],
        )),
        (Adopts, Adopts | Holds | Applied | Adopted) => Some((
            format!("{what} would be adopted, although another resource here manages it."),
            vec![claim.remedy.clone().unwrap_or(Remedy::Rename)],
        )),
        (Creates | Continues, Creates | Continues | Adopts | Holds | Applied | Adopted) => Some((
            format!("{what} would be created, although another resource here has that name."),
            vec![claim.remedy.clone().unwrap_or(Remedy::Rename)],
        )),
        _ => None,
    };
    one_way(by.intent, rival.intent).or_else(|| one_way(rival.intent, by.intent))
}

/// Two resources that set the same parameter or entry.
fn over_a_value(
    by: &Claimant,
    claim: &Claim<'_>,
    rival: &Claimant,
    earlier: &Claim<'_>,
) -> Option<(String, Vec<Remedy>)> {
    let intents = [by.intent, rival.intent];
    let has_leaver = intents.iter().any(|it| it.gives_up());
    let is_done = |it: &Intent| it.gives_up() || matches!(it, Intent::Applied | Intent::Adopted);
    // What leaves the state sets a value only if it is undone, and two undos agree.
    if has_leaver && (claim.is_itself || earlier.is_itself || intents.iter().all(is_done)) {
        return None;
    }
    if !claim.disputes(earlier) {
        return None;
    }

    let named = |it: &Claimant| match it.intent.removes() {
        true => format!("the removal of {}", it.label),
        false => it.label.clone(),
    };
    let key = claim.thing.key.as_ref().or(earlier.thing.key.as_ref());
    let entry = key.map(|key| format!(" (the entry {key:?})"));
    let cause = format!(
        "{} of {} and {} of {} clash: both decide {}{} of instance {}, and would undo each other.",
        claim.attribute,
        named(by),
        earlier.attribute,
        named(rival),
        claim.field?.code,
        entry.unwrap_or_default(),
        claim.thing.uid()?,
    );
    let remedies = match claim.remedy.clone().or(earlier.remedy.clone()) {
        Some(own) => vec![own],
        None if has_leaver => vec![Remedy::RecordMove, Remedy::Keep, Remedy::StoreFlagsFirst],
        None => vec![Remedy::SetOnce],
    };
    Some((cause, remedies))
}
