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
    /// The entries that stay.
    stays: HashMap<String, Stay>,
    /// The unmarked entries that are to be suspended or deleted.
    leaves: Vec<Leave>,
}

/// How an entry stays.
pub struct Stay {
    /// Whether it changes, so that an apply hears of it.
    pub is_heard: bool,
    /// Whether it may be the replacement of its twin, which alone gives the two an order.
    pub adopts: bool,
}

/// How an entry leaves.
#[derive(Clone, Copy)]
pub enum Leave {
    /// Its create did not finish.
    Unfinished,
    /// It is destroyed.
    Destroyed,
    /// It is itself replaced, so nothing makes it wait for its twin.
    Replaced,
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

    /// Notes an entry that stays.
    pub fn stay(&self, thing: Thing, entry: &str, how: Stay) -> Result<()> {
        self.check(thing, |heard| {
            heard.stays.insert(entry.to_owned(), how);
        })
    }

    /// Notes an entry that leaves, although its first plan may have said that it stays. `how` is
    /// `None` if it leaves the thing alone.
    pub fn leave(&self, thing: Thing, entry: &str, how: Option<Leave>) -> Result<()> {
        self.check(thing, |heard| {
            heard.stays.remove(entry);
            heard.leaves.extend(how);
        })
    }

    /// Fails unless, after `change`, an apply will hear of each entry that stays before another leaves.
    fn check(&self, thing: Thing, change: impl FnOnce(&mut Heard)) -> Result<()> {
        let is_safe = |stay: &Stay, leave: &Leave| match leave {
            Leave::Unfinished => stay.is_heard,
            Leave::Destroyed => stay.is_heard && stay.adopts,
            Leave::Replaced => false,
        };
        self.with(thing.clone(), |heard| {
            change(heard);
            let mut stays = heard.stays.values();
            match stays.all(|stay| heard.leaves.iter().all(|leave| is_safe(stay, leave))) {
                true => Ok(()),
                false => Err(clash(&thing)),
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
