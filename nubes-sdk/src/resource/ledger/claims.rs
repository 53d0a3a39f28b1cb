//! What a resource says about a thing.

use std::fmt;
use std::sync::Arc;

use crate::value::{Field, Kind, Lookup, Value};
use crate::{InstanceUid, Path, Remedy};

/// An instance, one of its parameters or lists, one entry of that, or a name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Thing {
    /// What it belongs to.
    pub scope: Scope,
    /// The parameter or the list, in lower case; empty for the scope itself.
    pub part: String,
    /// The entry.
    pub key: Option<String>,
}

/// What a [`Thing`] belongs to.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Scope {
    /// An instance.
    Instance(InstanceUid),
    /// A resource's type and name as they are written, which takes no lookup.
    Name(String),
}

impl Thing {
    /// A parameter or a list of an instance or, with `key`, one of its entries.
    pub fn part(instance: InstanceUid, part: &str, key: Option<String>) -> Self {
        Self {
            scope: Scope::Instance(instance),
            part: part.to_lowercase(),
            key,
        }
    }

    /// An instance itself.
    pub fn instance(instance: InstanceUid) -> Self {
        Self::part(instance, "", None)
    }

    /// Whatever has this name, as [`Definition::written_name`](crate::resource::Definition::written_name) gives it.
    pub fn name(name: String) -> Self {
        Self {
            scope: Scope::Name(name),
            part: String::new(),
            key: None,
        }
    }

    /// The instance that it is, or is a part of.
    pub fn uid(&self) -> Option<InstanceUid> {
        match self.scope {
            Scope::Instance(uid) => Some(uid),
            Scope::Name(_) => None,
        }
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = self.key.as_deref().unwrap_or_default();
        match &self.scope {
            Scope::Instance(uid) => write!(f, "{uid} {} {key}", self.part),
            Scope::Name(name) => f.write_str(name),
        }
    }
}

/// What a resource means to do with a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// It is to be made.
    Creates,
    /// Its unfinished create is to be finished.
    Continues,
    /// It exists or may exist, and is to be taken over.
    Adopts,
    /// It is to have these values, whether it exists or not.
    Sets,
    /// It is in the state, and stays there.
    Holds,
    /// This run has made or set it.
    Applied,
    /// This run has adopted it.
    Adopted,
    /// It is to be suspended.
    Suspends,
    /// It is to be forgotten, and so stays on the platform.
    Leaves,
    /// It is to be deleted or undone.
    Deletes,
    /// It is to be deleted with all that it contains.
    Erases,
}

impl Intent {
    /// Whether the thing is taken away.
    pub fn removes(self) -> bool {
        matches!(self, Self::Deletes | Self::Erases)
    }

    /// Whether the thing leaves the state.
    pub fn gives_up(self) -> bool {
        self.removes() || matches!(self, Self::Suspends | Self::Leaves)
    }

    /// Whether the thing is yet to enter the state.
    pub fn is_planned(self) -> bool {
        matches!(
            self,
            Self::Creates | Self::Continues | Self::Adopts | Self::Sets
        )
    }
}

/// One resource's statement about one thing.
#[derive(Debug, Clone)]
pub struct Claim<'a> {
    /// What it is about.
    pub thing: Thing,
    /// Whether the resource stands for the thing itself, and does not just set its value.
    pub is_itself: bool,
    /// The parameter, by which values are compared.
    pub field: Option<&'a Field>,
    /// The value in normal form. For an entry it is a list of that one entry.
    pub value: Value,
    /// The attribute behind the claim.
    pub attribute: Path,
    /// What to do about a clash, if more can be said than to set it once.
    pub remedy: Option<Remedy>,
}

impl<'a> Claim<'a> {
    /// A claim on the value of a parameter or, with `key`, of one of its entries.
    pub fn on(instance: InstanceUid, field: &'a Field, key: Option<String>, value: Value) -> Self {
        Self {
            thing: Thing::part(instance, &field.code, key),
            is_itself: false,
            field: Some(field),
            value,
            attribute: field.attribute.as_str().into(),
            remedy: None,
        }
    }

    /// The claim of a resource that stands for `thing`, which `attribute` names.
    pub fn itself(thing: Thing, attribute: &str) -> Self {
        Self {
            thing,
            is_itself: true,
            field: None,
            value: Value::Null,
            attribute: attribute.into(),
            remedy: None,
        }
    }

    /// Whether no value can satisfy both claims, which are on overlapping things.
    pub(super) fn disputes(&self, other: &Claim<'_>) -> bool {
        let Some(field) = self.field else {
            return false;
        };
        let mine = &self.value;
        let theirs = &other.value;
        let known = mine.is_known() && theirs.is_known();
        let lacks = |whole: &Value, entry: &Value| {
            let is_it = |item: &Value| agree(field, entry, &Value::List(vec![item.clone()]));
            known && !whole.items().iter().any(is_it)
        };
        match (&self.thing.key, &other.thing.key) {
            (Some(_), None) => self.is_itself || lacks(theirs, mine),
            (None, Some(_)) => other.is_itself || lacks(mine, theirs),
            _ => known && !agree(field, mine, theirs),
        }
    }
}

/// Whether one value can satisfy both. Members that only one side sets are no dispute.
fn agree(field: &Field, one: &Value, other: &Value) -> bool {
    match &field.kind {
        Kind::Object(members) => members
            .iter()
            .all(|member| agree(member, one.at(&member.code), other.at(&member.code))),
        _ => field.matches(one, other) || field.matches(other, one),
    }
}

/// Who makes a claim.
#[derive(Debug)]
pub struct Claimant {
    /// The frontend's name for the entry in its state. An entry never clashes with itself.
    pub entry: String,
    /// The resource as a message names it.
    pub label: String,
    /// What it means to do.
    pub intent: Intent,
    /// Whether it goes because another takes its place.
    pub is_replaced: bool,
    /// Whether it says so in a first plan. Later the host has put its calls in order.
    pub is_first_plan: bool,
}

impl Claimant {
    /// An instance called `name`, for which no entry of the run speaks.
    pub fn unmanaged(name: &str) -> Self {
        Self {
            entry: String::new(),
            label: name.to_owned(),
            intent: Intent::Holds,
            is_replaced: false,
            is_first_plan: false,
        }
    }
}

/// A claim as the ledger keeps it.
pub(super) type Signed = (Arc<Claimant>, Claim<'static>);
