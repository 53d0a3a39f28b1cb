//! What a resource says about a thing, and when two such statements clash.

use std::fmt;
use std::sync::Arc;

use crate::value::{Field, Kind, Lookup, Value};
use crate::{Error, ErrorKind, InstanceUid, Path, Remedy};

/// Whose a thing on the platform is, as seen from one resource.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Owner {
    /// This resource's.
    Mine,
    /// Another resource's, in this state or anywhere else.
    Another,
    /// Nobody's: it does not exist, or is an empty instance.
    #[default]
    Free,
    /// It cannot be told. Such a thing is neither taken nor deleted.
    Unknown,
}

/// An instance, one of its parameters or lists, or one entry of that.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Thing {
    /// The instance.
    pub instance: InstanceUid,
    /// The parameter or the list, in lower case; empty for the instance itself.
    pub part: String,
    /// The entry.
    pub key: Option<String>,
}

impl Thing {
    /// A parameter or a list of an instance or, with `key`, one of its entries.
    pub fn part(instance: InstanceUid, part: &str, key: Option<String>) -> Self {
        let part = part.to_lowercase();
        Self {
            instance,
            part,
            key,
        }
    }

    /// An instance itself.
    pub fn instance(instance: InstanceUid) -> Self {
        Self::part(instance, "", None)
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = self.key.as_deref().unwrap_or_default();
        write!(f, "{} {} {key}", self.instance, self.part)
    }
}

/// What a resource means to do with a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    /// It is planned to be made or set.
    Wants,
    /// The same in a first plan, where nothing orders it after another entry's destroy.
    Creates,
    /// It exists, and is planned to be taken over.
    Adopts,
    /// It is in the state, and stays there.
    Holds,
    /// This run has made, adopted or set it.
    Applied,
    /// It is planned to be suspended.
    Suspends,
    /// It is planned to be forgotten, and so stays on the platform.
    Leaves,
    /// It is planned to be deleted or undone.
    Deletes,
    /// It is planned to be deleted with all that it contains.
    Erases,
}

impl Stance {
    /// Whether the thing is taken away.
    pub fn removes(self) -> bool {
        matches!(self, Self::Deletes | Self::Erases)
    }
}

/// One resource's statement about one thing.
#[derive(Debug, Clone)]
pub struct Claim<'a> {
    /// What it is about.
    pub thing: Thing,
    /// Whether the resource stands for the thing itself, and does not just set its value.
    pub is_itself: bool,
    /// Whether the resource's create has not finished. Another create of it is then a second try.
    pub is_unfinished: bool,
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
            is_unfinished: false,
            field: Some(field),
            value,
            attribute: field.attribute.as_str().into(),
            remedy: None,
        }
    }

    /// The same name under whichever parent, for a sub-resource of the type `of`.
    pub fn under_any_parent(self, of: &str) -> Self {
        Self {
            thing: Thing::part(InstanceUid::UNKNOWN, of, self.thing.key),
            field: None,
            ..self
        }
    }

    /// Whether no value can satisfy both claims, which are on overlapping things.
    pub(super) fn disputes(&self, other: &Claim<'_>) -> bool {
        let (Some(field), (mine, theirs)) = (self.field, (&self.value, &other.value)) else {
            return false;
        };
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
    pub stance: Stance,
}

/// A claim as the ledger keeps it.
pub(super) type Signed = (Arc<Claimant>, Claim<'static>);

/// Why two claims on overlapping things cannot both be carried out, if so.
pub(super) fn clash(by: &Claimant, claim: &Claim<'_>, (rival, earlier): &Signed) -> Option<Error> {
    use Stance::*;
    let stances = [by.stance, rival.stance].map(|it| if it.removes() { Deletes } else { it });
    let [ours, theirs] = [&by.label, &rival.label];
    let leaves = stances.contains(&Deletes) || stances.contains(&Suspends);
    let themselves = claim.is_itself && earlier.is_itself;
    let is_placed = claim.thing.instance != InstanceUid::UNKNOWN;
    let (cause, remedies) = match stances {
        _ if by.entry == rival.entry => return None,
        [Creates, _] | [_, Creates]
            if themselves && (claim.is_unfinished || earlier.is_unfinished) =>
        {
            return None;
        }
        [Creates, Deletes] | [Deletes, Creates] if !is_placed => (
            format!(
                "{ours} would be destroyed by one resource and created by another, whose parent \
                 is not known yet and may be the same. If it is not, apply the destroy first."
            ),
            vec![Remedy::RecordMove],
        ),
        [Creates, Leaves] | [Leaves, Creates] if themselves => (
            format!(
                "{ours} would be forgotten by one resource, so that another could not create it: \
                 it keeps its name."
            ),
            vec![Remedy::RecordMove],
        ),
        [Adopts, Deletes | Suspends] | [Deletes | Suspends, Adopts] if themselves => (
            format!("{ours} would be adopted by one resource and destroyed by another."),
            vec![Remedy::RecordMove],
        ),
        [Creates, Deletes | Suspends] | [Deletes | Suspends, Creates] if themselves => (
            format!(
                "{ours} would be destroyed by one resource and created by another, in no fixed \
                 order. The create could fail, and leave none."
            ),
            vec![Remedy::RecordMove],
        ),
        [Adopts, Adopts | Holds | Applied] | [Holds, Adopts] if themselves => (
            format!("{ours} would be adopted, although another resource here manages it."),
            vec![Remedy::Rename],
        ),
        // A destroy leaves alone what another resource holds or has just set.
        [Deletes, Applied | Deletes] | [Applied, Deletes] => return None,
        _ if (leaves && (claim.is_itself || earlier.is_itself)) || !claim.disputes(earlier) => {
            return None;
        }
        _ => {
            let key = claim.thing.key.as_ref().or(earlier.thing.key.as_ref());
            let entry = key.map(|key| format!(" (the entry {key:?})"));
            let remedy = claim.remedy.clone().or(earlier.remedy.clone());
            let cause = format!(
                "{} of {ours} and {} of {theirs} clash: both decide {}{} of instance {}, and \
                 would undo each other.",
                claim.attribute,
                earlier.attribute,
                claim.field?.code,
                entry.unwrap_or_default(),
                claim.thing.instance,
            );
            let remedies = match remedy {
                Some(own) => vec![own],
                None if leaves => vec![Remedy::RecordMove, Remedy::Keep, Remedy::StoreFlagsFirst],
                None => vec![Remedy::SetOnce],
            };
            (cause, remedies)
        }
    };
    let error = Error::new(ErrorKind::Conflict, cause).at(&claim.attribute);
    let error = error.with_remedies(remedies);
    Some(match is_placed {
        true => error.with_instance(claim.thing.instance),
        false => error,
    })
}
