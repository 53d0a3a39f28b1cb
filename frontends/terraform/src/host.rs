//! All that we guess about Terraform, which tells a provider neither the phase, nor a resource's
//! address, nor whether an entry of the state is tainted or deposed.
//!
//! A wrong guess must make us do less: refuse, forget, or suspend in place of a delete.
//!
//! | Terraform does this | So we |
//! |---|---|
//! | plans each create and update again during the apply | take a plan that follows an apply call for a repeat |
//! | plans a tainted entry as a plain create, just after refreshing it | match creates with refreshed entries |
//! | tells the create of a replacement nothing of its delete | remember what each delete was told |
//! | plans the delete of a deposed entry again, as a plain destroy | take it for a replacement if we have created one of its type |
//! | keeps a deposed entry that its successor has adopted | mark the duplicate, and forget it |

#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use nubes_sdk::unstable::resource::decide::fate;
use nubes_sdk::unstable::resource::model::{Cause, Fate};
use nubes_sdk::unstable::resource::own::ID;
use nubes_sdk::unstable::resource::{Before, Definition, OnDestroy, ResourceType, Thing};
use nubes_sdk::unstable::value::{Lookup, Object};
use nubes_sdk::{Error, ErrorKind, Remedy, Result};
use parking_lot::Mutex;

/// Whether one process serves all plans and applies, with no word of where each begins.
///
/// A recent `terraform test` does that. It does not validate the provider block, and neither do
/// Stacks, which alone allow deferred changes.
pub fn serves_many_phases(was_validated: bool, allows_deferral: bool) -> bool {
    !was_validated && !allows_deferral
}

/// What the calls of one plan, or of one apply, have shown of the host.
#[derive(Default)]
pub struct Host(Mutex<Heard>);

#[derive(Default)]
struct Heard {
    has_applied: bool,
    /// The refreshed entries that a replacement would delete, by name.
    deletable: HashMap<String, Object>,
    /// The unfinished creates that a create may continue, by type and instance.
    unfinished: HashMap<(String, String), Vec<Unfinished>>,
    /// The names of the resources whose predecessors this apply has destroyed.
    successors: HashSet<String>,
    /// The types of which this apply has created one.
    created_types: HashSet<String>,
    /// The entries that stand for each thing.
    entries: HashMap<Thing, Entries>,
}

struct Unfinished {
    state: Object,
    is_continued: bool,
}

/// What was in the place of a resource that is planned or applied as a create.
#[derive(Debug, PartialEq)]
pub enum Predecessor {
    /// Nothing, as far as we can tell.
    Nothing,
    /// A tainted entry whose create did not finish.
    Unfinished(Object),
    /// An entry that this apply has destroyed.
    Destroyed,
}

impl Predecessor {
    pub fn as_before(&self) -> Before<'_> {
        match self {
            Self::Nothing => Before::Nothing,
            Self::Unfinished(state) => Before::Unfinished(state),
            Self::Destroyed => Before::Replaced(None),
        }
    }
}

// The phase.

impl Host {
    /// Notes that a plan is being carried out.
    pub fn note_apply(&self) {
        self.0.lock().has_applied = true;
    }

    /// Whether this is known to be the apply, whose plans only repeat earlier ones.
    pub fn has_applied(&self) -> bool {
        self.0.lock().has_applied
    }
}

// Replacements that Terraform does not announce.

impl Host {
    /// Notes a refreshed state, which may be that of a tainted entry.
    pub fn note_refreshed(&self, ty: &dyn ResourceType, state: &Object) {
        let def = ty.def();
        if Definition::is_unfinished(state) {
            self.offer(ty, state);
        } else if matches!(fate(def, state, OnDestroy::Default), Ok(Fate::Delete))
            && let Some(name) = name_of(def, state)
        {
            self.0.lock().deletable.insert(name, def.summary(state));
        }
    }

    /// Notes that an entry is planned with its `prior` state, and so is not tainted.
    ///
    /// # Errors
    /// A create has been taken for its continuation, so the resource was renamed.
    pub fn note_untainted(&self, ty: &dyn ResourceType, prior: &Object) -> Result<()> {
        if !Definition::is_unfinished(prior) {
            return Ok(());
        }
        let mut heard = self.0.lock();
        let Some(offers) = heard.unfinished.get_mut(&place_of(ty, prior)) else {
            return Ok(());
        };
        let is_same = |it: &Unfinished| it.state.at(ID) == prior.at(ID);
        if let Some(index) = offers.iter().position(|it| is_same(it) && !it.is_continued) {
            offers.remove(index);
            return Ok(());
        }
        if !offers.iter().any(is_same) {
            return Ok(());
        }
        let what = ty.def().label(prior, &ty.def().fields.values(prior));
        let cause =
            format!("{what} would be created, although another resource here has that name.");
        Err(Error::new(ErrorKind::Conflict, cause).with_remedies([Remedy::RecordMove]))
    }

    /// The refreshed entry that would be deleted for a create with `config`, if it is tainted.
    pub fn deleted_if_tainted(&self, ty: &dyn ResourceType, config: &Object) -> Option<Object> {
        let name = name_of(ty.def(), config)?;
        self.0.lock().deletable.remove(&name)
    }

    /// Notes that the delete half of a replacement has ended with `fate`.
    pub fn note_replaced(
        &self,
        ty: &dyn ResourceType,
        old: &Object,
        successor: &Object,
        fate: Option<Fate>,
    ) {
        if fate == Some(Fate::HandOver) {
            self.offer(ty, old);
        } else if let Some(name) = name_of(ty.def(), successor) {
            self.0.lock().successors.insert(name);
        }
    }

    /// What a create with `config` takes the place of, for its plan.
    ///
    /// In an apply the answer is needed once more, so it is only used up by [`Host::begin_create`].
    pub fn predecessor(&self, ty: &dyn ResourceType, config: &Object) -> Predecessor {
        let mut heard = self.0.lock();
        let is_last_call = !heard.has_applied;
        heard.predecessor(ty, config, is_last_call)
    }

    /// The same, for the create itself.
    pub fn begin_create(&self, ty: &dyn ResourceType, config: &Object) -> Predecessor {
        let mut heard = self.0.lock();
        heard.created_types.insert(ty.name().to_owned());
        heard.predecessor(ty, config, true)
    }

    /// Why a resource goes whose destroy is being planned.
    pub fn cause_of_destroy(&self, ty: &dyn ResourceType) -> Cause<'static> {
        match self.0.lock().created_types.contains(ty.name()) {
            true => Cause::PerhapsReplaced,
            false => Cause::Removed,
        }
    }

    fn offer(&self, ty: &dyn ResourceType, state: &Object) {
        let offer = Unfinished {
            state: state.clone(),
            is_continued: false,
        };
        let mut heard = self.0.lock();
        let offers = heard.unfinished.entry(place_of(ty, state)).or_default();
        offers.push(offer);
    }
}

impl Heard {
    fn predecessor(
        &mut self,
        ty: &dyn ResourceType,
        config: &Object,
        uses_up: bool,
    ) -> Predecessor {
        let offers = self.unfinished.get_mut(&place_of(ty, config));
        let mut offers = offers.into_iter().flatten().rev();
        if let Some(offer) = offers.find(|it| !it.is_continued && ty.continues(&it.state, config)) {
            offer.is_continued = uses_up;
            return Predecessor::Unfinished(offer.state.clone());
        }
        match name_of(ty.def(), config) {
            Some(name) if self.successors.contains(&name) => Predecessor::Destroyed,
            _ => Predecessor::Nothing,
        }
    }
}

fn name_of(def: &Definition, attributes: &Object) -> Option<String> {
    def.written_name(attributes, &def.fields.values(attributes))
}

fn place_of(ty: &dyn ResourceType, attributes: &Object) -> (String, String) {
    let instance = attributes.at(&ty.def().anchor.attribute).to_text();
    (ty.name().to_owned(), instance.to_lowercase())
}

// Two entries of one state that stand for the same thing.
//
// A replacement that creates first may adopt what the old entry holds. If the apply then fails,
// both stay in the state, and the next apply destroys the old one. Terraform plans the two in no
// fixed order, and tells an apply nothing of an entry that does not change.
//
// So the refresh marks whichever it reads second as a duplicate. A duplicate that leaves is only
// forgotten. One that stays plans an update with no job, which Terraform applies before it
// destroys the old entry. Where neither helps, the plan is refused.

#[derive(Default)]
struct Entries {
    is_read: bool,
    /// Those that stay, by their name in the ledger.
    staying: HashMap<String, Staying>,
    /// The unmarked ones that are to be suspended or deleted.
    leaving: Vec<Leaving>,
}

/// How an entry stays.
#[derive(Clone, Copy, Debug)]
pub struct Staying {
    /// Whether it changes, so that an apply hears of it.
    pub changes: bool,
    /// Whether it may be the other entry's successor, which alone gives the two an order.
    pub adopts: bool,
}

/// How an entry leaves.
#[derive(Clone, Copy, Debug)]
pub enum Leaving {
    /// Its create did not finish.
    Unfinished,
    /// It is destroyed.
    Destroyed,
    /// It is itself replaced, so nothing makes it wait for the other entry.
    Replaced,
}

/// The thing that `state` stands for, unless it only sets values.
pub fn thing_of(ty: &dyn ResourceType, state: &Object) -> Option<Thing> {
    let first = ty.holdings(state).into_iter().next()?;
    first.is_itself.then_some(first.thing)
}

impl Host {
    /// Notes the refresh of an entry, and tells whether another entry for `thing` came before it.
    pub fn is_duplicate(&self, thing: Thing) -> bool {
        let mut heard = self.0.lock();
        let entries = heard.entries.entry(thing).or_default();
        std::mem::replace(&mut entries.is_read, true)
    }

    /// Notes an entry that stays.
    pub fn note_staying(&self, thing: Thing, entry: &str, how: Staying) -> Result<()> {
        self.check_entries(thing, |entries| {
            entries.staying.insert(entry.to_owned(), how);
        })
    }

    /// Notes an entry that leaves, although its first plan may have said that it stays. `how` is
    /// `None` if it leaves the thing alone.
    pub fn note_leaving(&self, thing: Thing, entry: &str, how: Option<Leaving>) -> Result<()> {
        self.check_entries(thing, |entries| {
            entries.staying.remove(entry);
            entries.leaving.extend(how);
        })
    }

    /// Fails unless, after `change`, an apply will hear of each entry that stays before another leaves.
    fn check_entries(&self, thing: Thing, change: impl FnOnce(&mut Entries)) -> Result<()> {
        let is_safe = |staying: &Staying, leaving: &Leaving| match leaving {
            Leaving::Unfinished => staying.changes,
            Leaving::Destroyed => staying.changes && staying.adopts,
            Leaving::Replaced => false,
        };
        let mut heard = self.0.lock();
        let entries = heard.entries.entry(thing.clone()).or_default();
        change(entries);
        let mut staying = entries.staying.values();
        if staying.all(|one| entries.leaving.iter().all(|other| is_safe(one, other))) {
            return Ok(());
        }
        let cause = format!(
            "two entries of the state stand for {}, and only one of them is to be destroyed. Nothing \
             was changed. Plan without -refresh=false. If that does not help, take the one that leaves \
             out of the state with `terraform state rm`.",
            thing.to_string().trim()
        );
        Err(Error::new(ErrorKind::Conflict, cause))
    }
}
