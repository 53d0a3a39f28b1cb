//! Who holds what. The resources of one run write their claims in a ledger.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::value::{Field, Kind, Lookup, Value};
use crate::{Error, ErrorKind, InstanceUid, Path, Remedy, Result};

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
    /// It exists, and is planned to be taken over.
    Adopts,
    /// It is in the state, and stays there.
    Holds,
    /// This run has made, adopted or set it.
    Applied,
    /// It is planned to be suspended.
    Suspends,
    /// It is planned to be deleted or undone.
    Deletes,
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
        let part = field.code.to_lowercase();
        Self {
            thing: Thing {
                instance,
                part,
                key,
            },
            is_itself: false,
            field: Some(field),
            value,
            attribute: field.attribute.as_str().into(),
            remedy: None,
        }
    }

    /// Whether no value can satisfy both claims, which are on overlapping things.
    fn disputes(&self, other: &Claim<'_>) -> bool {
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

/// The claims of one run.
#[derive(Default)]
pub struct Ledger(Mutex<Pages>);

type Signed = (Arc<Claimant>, Claim<'static>);

#[derive(Default)]
struct Pages {
    by_part: HashMap<(InstanceUid, String), HashMap<Option<String>, Vec<Signed>>>,
    by_entry: HashMap<String, Vec<Thing>>,
}

impl Pages {
    /// The claims on `thing`, on the whole that it is an entry of, and on its entries.
    fn overlapping(&self, thing: &Thing) -> Vec<&Signed> {
        let Some(keys) = self.by_part.get(&(thing.instance, thing.part.clone())) else {
            return Vec::new();
        };
        match &thing.key {
            None => keys.values().flatten().collect(),
            key => [key, &None]
                .into_iter()
                .flat_map(|it| keys.get(it))
                .flatten()
                .collect(),
        }
    }
}

impl Ledger {
    /// Writes `claims` down. Each one that clashes with an earlier claim is an error.
    pub fn record(&self, by: Claimant, claims: Vec<Claim<'_>>) -> Result<()> {
        let (by, mut pages, mut errors) = (Arc::new(by), self.pages(), Vec::new());
        for claim in claims {
            let mut rivals = pages.overlapping(&claim.thing).into_iter();
            errors.extend(rivals.find_map(|rival| clash(&by, &claim, rival)));
            let Thing {
                instance,
                part,
                key,
            } = claim.thing.clone();
            let things = pages.by_entry.entry(by.entry.clone()).or_default();
            things.reserve_exact(1);
            things.push(claim.thing.clone());
            let stored = Claim {
                field: None,
                ..claim
            };
            let same = pages
                .by_part
                .entry((instance, part))
                .or_default()
                .entry(key)
                .or_default();
            // What an entry has applied is no longer only planned.
            let is_plan = |it: &Claimant| matches!(it.stance, Stance::Wants | Stance::Adopts);
            same.retain(|(it, _)| it.entry != by.entry || !is_plan(it));
            same.reserve_exact(1);
            same.push((by.clone(), stored));
        }
        Error::all(errors)
    }

    /// Takes back what `entry` has claimed to hold or to want, because it turns out to be replaced.
    pub fn withdraw(&self, entry: &str) {
        let mut pages = self.pages();
        for Thing {
            instance,
            part,
            key,
        } in pages.by_entry.remove(entry).unwrap_or_default()
        {
            let keys = pages.by_part.get_mut(&(instance, part));
            if let Some(claims) = keys.and_then(|keys| keys.get_mut(&key)) {
                claims.retain(|(by, _)| by.entry != entry || by.stance == Stance::Deletes);
            }
        }
    }

    /// Whether some resource takes one of `stances` on `thing` itself.
    pub fn has(&self, thing: &Thing, stances: &[Stance]) -> bool {
        let pages = self.pages();
        let mut claims = pages.overlapping(thing).into_iter();
        claims.any(|(by, it)| it.is_itself && it.thing == *thing && stances.contains(&by.stance))
    }

    /// Whether some resource that stays wants another value than `claim`.
    pub fn is_disputed(&self, claim: &Claim<'_>) -> bool {
        let pages = self.pages();
        let mut claims = pages.overlapping(&claim.thing).into_iter();
        claims.any(|(by, other)| by.stance != Stance::Deletes && claim.disputes(other))
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Why two claims on overlapping things cannot both be carried out, if so.
fn clash(by: &Claimant, claim: &Claim<'_>, (rival, earlier): &Signed) -> Option<Error> {
    use Stance::*;
    let stances = [by.stance, rival.stance];
    let [ours, theirs] = [&by.label, &rival.label];
    let leaves = stances.contains(&Deletes) || stances.contains(&Suspends);
    let themselves = claim.is_itself && earlier.is_itself;
    let (cause, remedy) = match stances {
        _ if by.entry == rival.entry => return None,
        [Adopts, Deletes | Suspends] | [Deletes | Suspends, Adopts] if themselves => (
            format!("{ours} would be adopted by one resource and destroyed by another."),
            Some(Remedy::RecordMove),
        ),
        [Adopts, Adopts | Holds] | [Holds, Adopts] if themselves => (
            format!("{ours} would be adopted, although another resource here manages it."),
            Some(Remedy::Rename),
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
            let once = if leaves {
                Remedy::RecordMove
            } else {
                Remedy::SetOnce
            };
            (cause, remedy.or(Some(once)))
        }
    };
    let error = Error::new(ErrorKind::Conflict, cause).at(&claim.attribute);
    Some(
        error
            .with_instance(claim.thing.instance)
            .with_remedies(remedy),
    )
}
