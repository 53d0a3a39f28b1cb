//! What a resource that stays on the platform needs of others.

use super::claims::{Claimant, Intent, Thing};
use crate::resource::schema::Params;
use crate::value::Value;
use crate::{Error, ErrorKind, Remedy};

/// How a resource depends on a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    /// It would be lost with the thing.
    Inside,
    /// The same, and the platform does not list it, so that nobody would notice.
    InsideUnlisted,
    /// What it keeps in the thing would be lost with that.
    StoresIn,
    /// The thing cannot be deleted while it exists.
    Uses,
}

impl Tie {
    /// Why `remover` may not take `thing` away while `stayer` has this tie to it, if so.
    pub(super) fn clash(
        self,
        thing: &Thing,
        stayer: &Claimant,
        remover: &Claimant,
    ) -> Option<Error> {
        let inner = &stayer.label;
        let outer = &remover.label;
        let fate = fate_of(stayer);
        let (cause, remedies) = match (self, remover.intent) {
            _ if stayer.entry == remover.entry => return None,
            // Only a plan that keeps it outweighs the flag for the contents.
            (Self::InsideUnlisted, Intent::Erases) if !stayer.is_first_plan => return None,
            (Self::InsideUnlisted, Intent::Deletes | Intent::Erases) => (
                format!("deleting {outer} would also erase {inner}, which {fate}."),
                vec![Remedy::DeletePartFirst, Remedy::StoreFlagsFirst],
            ),
            (Self::Inside, Intent::Deletes) => (
                format!("deleting {outer} would also erase {inner}, which {fate}."),
                // Only an instance has a flag for its contents.
                match thing.key {
                    None => vec![Remedy::DeleteContents, Remedy::StoreFlagsFirst],
                    Some(_) => vec![Remedy::Keep, Remedy::StoreFlagsFirst],
                },
            ),
            (Self::StoresIn, Intent::Deletes) => (
                format!(
                    "deleting {outer} would also erase what {inner} keeps there. That one {fate}."
                ),
                vec![Remedy::DeleteContents, Remedy::StoreFlagsFirst],
            ),
            (Self::Uses, Intent::Deletes | Intent::Erases) => (
                format!("{outer} cannot be deleted while it is used by {inner}, which {fate}."),
                remedies_for_use(thing, remover.is_replaced),
            ),
            _ => return None,
        };
        Some(Error::new(ErrorKind::Protected, cause).with_remedies(remedies))
    }
}

/// The ways out if `thing` is to be deleted, perhaps for a replacement, while it is in use.
fn remedies_for_use(thing: &Thing, is_replaced: bool) -> Vec<Remedy> {
    let is_sub_resource = thing.key.is_some();
    match is_replaced {
        true if thing.part == "users" => vec![Remedy::Revert, Remedy::OwnNothing],
        true => vec![Remedy::Revert],
        false if is_sub_resource => vec![Remedy::Keep, Remedy::StoreFlagsFirst],
        false => vec![Remedy::Keep, Remedy::StoreFlagsFirst, Remedy::Freeze],
    }
}

fn fate_of(stayer: &Claimant) -> &'static str {
    match stayer.intent {
        Intent::Suspends => "is only to be suspended",
        _ => "is to stay",
    }
}

/// What a resource needs of the parameters of another instance.
pub struct Need {
    /// The rule, as a sentence.
    pub says: String,
    /// Whether these parameters meet it.
    pub is_met: Box<dyn Fn(&Value) -> bool + Send>,
}

/// What a destroy makes of an instance's parameters.
#[derive(Debug, Clone)]
pub struct Undo {
    /// The values that it sets.
    pub values: Params,
    /// Whether it leaves out some that another resource now sets.
    pub is_partial: bool,
    /// Whether they are not in effect already.
    pub is_needed: bool,
    /// The parameters now.
    pub before: Value,
    /// The parameters afterwards.
    pub after: Value,
}

impl Need {
    /// Why `remover` may not carry out `undo` while `stayer` has this need, if so.
    pub(super) fn clash(
        &self,
        stayer: &Claimant,
        undo: &Undo,
        remover: &Claimant,
    ) -> Option<Error> {
        let breaks = (self.is_met)(&undo.before) && !(self.is_met)(&undo.after);
        let inner = &stayer.label;
        let fate = fate_of(stayer);
        let cause = format!(
            "{} would take what {inner} needs, which {fate}. {}",
            remover.label, self.says
        );
        breaks.then(|| {
            let remedies = [Remedy::Keep, Remedy::StoreFlagsFirst, Remedy::FreezeAll];
            Error::new(ErrorKind::Protected, cause).with_remedies(remedies)
        })
    }
}
