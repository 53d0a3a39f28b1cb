//! Two entries of one state that stand for the same thing.
//!
//! A replacement that creates first may adopt what the old entry holds. If the apply then fails,
//! both stay in the state, and the next apply destroys the old one. Terraform plans the two in no
//! fixed order, and tells an apply nothing of an entry that does not change.
//!
//! So the refresh marks whichever it reads second. A marked entry that leaves is only forgotten. A
//! marked entry that stays plans an update with no job, which Terraform applies before it destroys
//! the old one. Where neither helps, the plan is refused.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use nubes_sdk::unstable::resource::{ResourceType, Thing};
use nubes_sdk::unstable::value::Object;
use nubes_sdk::{Error, ErrorKind, Result};

/// What this process has heard of each thing.
#[derive(Default)]
pub struct Twins(Mutex<HashMap<Thing, Heard>>);

#[derive(Default)]
struct Heard {
    is_read: bool,
    /// Whether an entry stays that an apply would not hear of.
    stays_unheard: bool,
    /// Whether an entry is to be destroyed, and if so whether its create is unfinished.
    leaves: Option<bool>,
}

/// The thing that `state` stands for, unless it only sets values.
pub fn thing_of(ty: &dyn ResourceType, state: &Object) -> Option<Thing> {
    let first = ty.holdings(state).into_iter().next();
    first
        .filter(|claim| claim.is_itself)
        .map(|claim| claim.thing)
}

impl Twins {
    /// Notes a refresh, and tells whether it is not the first of this thing.
    pub fn read(&self, thing: Thing) -> bool {
        self.with(thing, |heard| std::mem::replace(&mut heard.is_read, true))
    }

    /// Notes an entry that stays. `is_heard` says that it changes, and `adopts` that it may be the
    /// replacement of its twin, which alone gives the two an order.
    pub fn stay(&self, thing: Thing, is_heard: bool, adopts: bool) -> Result<()> {
        self.with(thing.clone(), |heard| {
            heard.stays_unheard |= !is_heard;
            match heard.leaves {
                Some(is_unfinished) if !(is_heard && (adopts || is_unfinished)) => {
                    Err(clash(&thing))
                }
                _ => Ok(()),
            }
        })
    }

    /// Takes that back, for an entry that Terraform replaces after all.
    pub fn replace(&self, thing: Thing) {
        self.with(thing, |heard| heard.stays_unheard = false);
    }

    /// Notes an entry that is destroyed and not marked.
    pub fn leave(&self, thing: Thing, is_unfinished: bool) -> Result<()> {
        self.with(thing.clone(), |heard| {
            heard.leaves = Some(is_unfinished);
            if heard.stays_unheard {
                Err(clash(&thing))
            } else {
                Ok(())
            }
        })
    }

    fn with<T>(&self, thing: Thing, change: impl FnOnce(&mut Heard) -> T) -> T {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        change(all.entry(thing).or_default())
    }
}

fn clash(thing: &Thing) -> Error {
    let cause = format!(
        "two entries of the state stand for {}, and only one of them is to be destroyed. Nothing \
         was changed. Plan without -refresh=false. If that does not help, take the one that leaves \
         out of the state with `terraform state rm`.",
        thing.to_string().trim()
    );
    Error::new(ErrorKind::Conflict, cause).with_instance(thing.instance)
}
