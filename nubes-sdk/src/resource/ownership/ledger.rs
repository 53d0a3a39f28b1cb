//! All that the resources of one run have said.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::claims::{Claim, Claimant, Signed, Stance, Thing, clash};
use super::ties::{Need, Tie, Undo};
use crate::value::Value;
use crate::{Error, InstanceUid, Result};

/// The claims of one run.
#[derive(Default)]
pub struct Ledger(Mutex<Pages>);

#[derive(Default)]
struct Pages {
    by_part: HashMap<(InstanceUid, String), HashMap<Option<String>, Vec<Signed>>>,
    /// The things on which each entry has a claim, a tie or a need.
    by_entry: HashMap<String, Vec<Thing>>,
    ties: HashMap<Thing, Vec<(Arc<Claimant>, Tie)>>,
    needs: HashMap<InstanceUid, Vec<(Arc<Claimant>, Need)>>,
    undos: HashMap<InstanceUid, Vec<(Arc<Claimant>, Undo)>>,
}

impl Pages {
    fn index(&mut self, by: &Claimant, thing: Thing) {
        let things = self.by_entry.entry(by.entry.clone()).or_default();
        things.reserve_exact(1);
        things.push(thing);
    }

    fn claims_on(&mut self, thing: Thing) -> &mut Vec<Signed> {
        let keys = self.by_part.entry((thing.instance, thing.part));
        keys.or_default().entry(thing.key).or_default()
    }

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
    pub fn record(&self, by: &Arc<Claimant>, claims: Vec<Claim<'_>>) -> Result<()> {
        let (mut pages, mut errors) = (self.pages(), Vec::new());
        for claim in claims {
            let mut rivals = pages.overlapping(&claim.thing).into_iter();
            errors.extend(rivals.find_map(|rival| clash(by, &claim, rival)));
            let ties = pages.ties.get(&claim.thing).filter(|_| claim.is_itself);
            errors.extend(
                ties.into_iter()
                    .flatten()
                    .filter_map(|(stayer, tie)| tie.clash(&claim.thing, stayer, by)),
            );
            let thing = claim.thing.clone();
            pages.index(by, thing.clone());
            let stored = Claim {
                field: None,
                ..claim
            };
            let same = pages.claims_on(thing);
            // What an entry has applied is no longer only planned. Its delete leaves its create planned.
            let is_plan = |it: &Claimant| {
                matches!(it.stance, Stance::Wants | Stance::Creates | Stance::Adopts)
            };
            same.retain(|(it, _)| it.entry != by.entry || !is_plan(it) || by.stance.removes());
            same.reserve_exact(1);
            same.push((by.clone(), stored));
        }
        Error::all(errors)
    }

    /// Writes down what `by` depends on. It is an error if one of those is to be deleted.
    pub fn tie(&self, by: &Arc<Claimant>, ties: Vec<(Thing, Tie)>) -> Result<()> {
        let (mut pages, mut errors) = (self.pages(), Vec::new());
        for (thing, tie) in ties {
            let mut claims = pages
                .overlapping(&thing)
                .into_iter()
                .filter(|(_, it)| it.is_itself);
            errors.extend(claims.find_map(|(remover, _)| tie.clash(&thing, by, remover)));
            pages.index(by, thing.clone());
            pages.ties.entry(thing).or_default().push((by.clone(), tie));
        }
        Error::all(errors)
    }

    /// Writes down what `by` needs of `instance`. It is an error if that is to be undone.
    pub fn need(&self, by: &Arc<Claimant>, instance: InstanceUid, need: Need) -> Result<()> {
        let mut pages = self.pages();
        let mut undos = pages.undos.get(&instance).into_iter().flatten();
        let error = undos.find_map(|(remover, undo)| need.clash(by, undo, remover));
        pages.index(by, Thing::instance(instance));
        pages
            .needs
            .entry(instance)
            .or_default()
            .push((by.clone(), need));
        Error::all(error)
    }

    /// Writes down what `by` undoes on `instance`. It is an error if another resource needs that.
    pub fn undo(&self, by: &Arc<Claimant>, instance: InstanceUid, undo: Undo) -> Result<()> {
        let mut pages = self.pages();
        let mut needs = pages.needs.get(&instance).into_iter().flatten();
        let error = needs.find_map(|(stayer, need)| need.clash(stayer, &undo, by));
        pages
            .undos
            .entry(instance)
            .or_default()
            .push((by.clone(), undo));
        Error::all(error)
    }

    /// Takes back what `entry` has claimed to hold or to want, because it turns out to be replaced.
    pub fn withdraw(&self, entry: &str) {
        let mut pages = self.pages();
        for thing in pages.by_entry.remove(entry).unwrap_or_default() {
            if let Some(ties) = pages.ties.get_mut(&thing) {
                ties.retain(|(by, _)| by.entry != entry);
            }
            if let Some(needs) = pages.needs.get_mut(&thing.instance) {
                needs.retain(|(by, _)| by.entry != entry);
            }
            pages
                .claims_on(thing)
                .retain(|(by, _)| by.entry != entry || by.stance.removes());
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
        claims.any(|(by, other)| !by.stance.removes() && claim.disputes(other))
    }

    /// Whether any resource has said anything about `thing`.
    pub fn is_mentioned(&self, thing: &Thing) -> bool {
        !self.pages().overlapping(thing).is_empty()
    }

    /// The values that resources which stay give to the parameter `code` of `instance`.
    pub fn values_of(&self, instance: InstanceUid, code: &str) -> Vec<Value> {
        let thing = Thing::part(instance, code, None);
        let pages = self.pages();
        let staying = pages
            .overlapping(&thing)
            .into_iter()
            .filter(|(by, _)| !by.stance.removes());
        staying.map(|(_, claim)| claim.value.clone()).collect()
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::Stance::*;
    use super::*;

    /// Whether the last statement is refused. Each is by an entry, about one and the same instance.
    fn is_refused(statements: &[(&str, Stance)]) -> bool {
        let ledger = Ledger::default();
        let instance = InstanceUid::parse("00000000-0000-4000-8000-000000000001").unwrap();
        let results = statements.iter().map(|&(entry, stance)| {
            let by = Claimant {
                entry: entry.into(),
                label: entry.into(),
                stance,
            };
            let claim = Claim {
                thing: Thing::instance(instance),
                is_itself: true,
                is_unfinished: false,
                field: None,
                value: Value::Null,
                attribute: "resource_name".into(),
                remedy: None,
            };
            ledger.record(&Arc::new(by), vec![claim])
        });
        Vec::from_iter(results).last().unwrap().is_err()
    }

    #[test]
    fn a_planned_create_or_adoption_stands_until_it_is_applied() {
        let cases: [(&[_], _); 6] = [
            (&[("a", Creates), ("a", Deletes)], false),
            (&[("a", Creates), ("b", Deletes)], true),
            (&[("a", Creates), ("a", Deletes), ("b", Deletes)], true),
            (&[("a", Adopts), ("a", Deletes), ("b", Holds)], true),
            (&[("a", Creates), ("a", Applied), ("b", Deletes)], false),
            (&[("a", Adopts), ("a", Applied), ("b", Deletes)], false),
        ];
        for (statements, refused) in cases {
            assert_eq!(is_refused(statements), refused, "{statements:?}");
        }
    }
}
