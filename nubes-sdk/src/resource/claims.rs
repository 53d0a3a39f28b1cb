//! One owner a parameter: resources say what they set, and a clash is a plan error.

use std::collections::HashMap;
use std::sync::Mutex;

use super::Context;
use super::run::lock;
use crate::value::{Field, Kind, Lookup, Value};
use crate::{Error, ErrorKind, InstanceUid, Path, Result};

/// A resource's statement that a parameter of an instance is to have a value.
#[derive(Debug, Clone)]
pub struct Claim {
    /// Who claims, as a message names it.
    pub owner: String,
    /// The owner's attribute.
    pub attribute: Path,
    /// The entry that is claimed, by its key, compared exactly; `None` claims the whole parameter.
    pub key: Option<String>,
    /// The value in normal form. For an entry it is a list of that one entry.
    pub value: Value,
    /// Whether a claim on the whole parameter clashes with this one even if the values agree.
    pub exclusive: bool,
    /// What to do about a clash with this claim, if more can be said than to set it once.
    pub advice: Option<&'static str>,
}

/// The claims of one run, by instance and lower-case code.
#[derive(Default)]
pub(crate) struct Claims(Mutex<HashMap<(InstanceUid, String), Vec<Claim>>>);

impl Claim {
    /// A claim on a whole parameter.
    pub fn whole(owner: &str, field: &Field, value: Value) -> Self {
        Self {
            owner: owner.to_owned(),
            attribute: field.attribute.as_str().into(),
            key: None,
            value,
            exclusive: false,
            advice: None,
        }
    }

    fn clashes(&self, other: &Self, field: &Field) -> bool {
        let known = self.value.is_known() && other.value.is_known();
        match (&self.key, &other.key) {
            (Some(one), Some(two)) if one != two => false,
            (Some(_), None) => {
                let held = |entry: &Value| {
                    let alone = Value::List(vec![entry.clone()]);
                    agree(field, &self.value, &alone)
                };
                self.exclusive || (known && !other.value.items().iter().any(held))
            }
            (None, Some(_)) => other.clashes(self, field),
            _ => known && !agree(field, &self.value, &other.value),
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

/// What a claim is on, as other processes are told.
fn place(instance: InstanceUid, field: &Field, key: Option<&str>) -> String {
    let code = field.code.to_lowercase();
    format!("{instance} {code} {}", key.unwrap_or_default())
}

impl Context {
    /// Whether `claim` would clash with an earlier one of this run. Records nothing.
    ///
    /// Values may be secret and stay in their process, so another's claim clashes by its place alone.
    pub fn is_disputed(&self, instance: InstanceUid, field: &Field, claim: &Claim) -> bool {
        let (whole, own) = (
            place(instance, field, None),
            place(instance, field, claim.key.as_deref()),
        );
        let overlaps = |other: &str, _: &str| {
            other == whole || other == own || (own == whole && other.starts_with(&whole))
        };
        if self.run().options.peers.iter().any(|it| it.any(overlaps)) {
            return true;
        }
        let all = lock(&self.run().claims.0);
        all.get(&(instance, field.code.to_lowercase()))
            .is_some_and(|earlier| earlier.iter().any(|other| claim.clashes(other, field)))
    }

    /// Records a claim on `field` of `instance`, unless it clashes with an earlier one of this run.
    pub fn claim(&self, instance: InstanceUid, field: &Field, claim: Claim) -> Result<()> {
        if !self.makes_claims {
            return Ok(());
        }
        let mut all = lock(&self.run().claims.0);
        let earlier = all
            .entry((instance, field.code.to_lowercase()))
            .or_default();
        let Some(rival) = earlier.iter().find(|other| claim.clashes(other, field)) else {
            if let Some(peers) = &self.run().options.peers {
                peers.say(
                    &place(instance, field, claim.key.as_deref()),
                    Some("claimed"),
                );
            }
            earlier.reserve_exact(1);
            earlier.push(claim);
            return Ok(());
        };
        let entry = claim.key.as_ref().or(rival.key.as_ref());
        let entry = entry
            .map(|key| format!(" (the entry {key:?})"))
            .unwrap_or_default();
        let advice = claim.advice.or(rival.advice);
        let message = format!(
            "{} of {} and {} of {} clash: both decide {}{entry} of instance {instance}, and would \
             undo each other. {}",
            claim.attribute,
            claim.owner,
            rival.attribute,
            rival.owner,
            field.code,
            advice.unwrap_or("Set it in one place only."),
        );
        Err(Error::new(ErrorKind::Conflict, message)
            .at(claim.attribute)
            .with_instance(instance))
    }
}
