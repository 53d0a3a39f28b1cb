//! All that the resources of one run have said.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;

use super::claims::{Claim, Claimant, Intent, Scope, Signed, Thing};
use super::clash::clash;
use super::limits::Limits;
use super::ties::{Need, Tie, Undo};
use super::unique::UniqueValues;
use crate::{Error, InstanceUid, Result};

/// The claims of one run.
#[derive(Default)]
pub struct Ledger {
    pages: Mutex<Pages>,
    /// The values that only one resource may have.
    pub unique: UniqueValues,
    /// The limits that one resource sets for others.
    pub limits: Limits,
}

#[derive(Default)]
struct Pages {
    by_part: HashMap<(Scope, String), HashMap<Option<String>, Vec<Signed>>>,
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
        let keys = self.by_part.entry((thing.scope, thing.part));
        keys.or_default().entry(thing.key).or_default()
    }

    /// The claims on `thing`, on the whole that it is an entry of, and on its entries.
    fn overlapping(&self, thing: &Thing) -> Vec<&Signed> {
        let Some(keys) = self.by_part.get(&(thing.scope.clone(), thing.part.clone())) else {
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
        let mut pages = self.pages.lock();
        let mut errors = Vec::new();
        for claim in claims {
            let mut rivals = pages.overlapping(&claim.thing).into_iter();
            errors.extend(rivals.find_map(|rival| clash(by, &claim, rival)));
            if claim.is_itself {
                for (stayer, tie) in pages.ties.get(&claim.thing).into_iter().flatten() {
                    errors.extend(tie.clash(&claim.thing, stayer, by));
                }
            }

            pages.index(by, claim.thing.clone());
            let same = pages.claims_on(claim.thing.clone());
            // What an entry has applied is no longer only planned. Its destroy leaves its create planned.
            if !by.intent.gives_up() {
                same.retain(|(it, _)| it.entry != by.entry || !it.intent.is_planned());
            }
            same.reserve_exact(1);
            let stored = Claim {
                field: None,
                ..claim
            };
            same.push((by.clone(), stored));
        }
        // A resource claims its name and the thing that has it, and both may clash alike.
        let mut told = HashSet::new();
        errors.retain(|it: &Error| told.insert(it.message().to_owned()));
        Error::all(errors)
    }

    /// Writes down what `by` depends on. It is an error if one of those is to be deleted.
    pub fn tie(&self, by: &Arc<Claimant>, ties: Vec<(Thing, Tie)>) -> Result<()> {
        let mut pages = self.pages.lock();
        let mut errors = Vec::new();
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
        let mut pages = self.pages.lock();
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
        let mut pages = self.pages.lock();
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
        self.unique.withdraw(entry);
        self.limits.withdraw(entry);
        let mut pages = self.pages.lock();
        for thing in pages.by_entry.remove(entry).unwrap_or_default() {
            if let Some(ties) = pages.ties.get_mut(&thing) {
                ties.retain(|(by, _)| by.entry != entry);
            }
            if let Some(needs) = thing.uid().and_then(|uid| pages.needs.get_mut(&uid)) {
                needs.retain(|(by, _)| by.entry != entry);
            }
            pages
                .claims_on(thing)
                .retain(|(by, _)| by.entry != entry || by.intent.gives_up());
        }
    }

    /// How some entry holds `thing` itself, if one does. An adoption comes first.
    pub fn holder(&self, thing: &Thing) -> Option<Intent> {
        let pages = self.pages.lock();
        let claims = pages.overlapping(thing).into_iter();
        let others = claims.filter(|(_, claim)| claim.is_itself && claim.thing == *thing);
        let intents = Vec::from_iter(others.map(|(by, _)| by.intent));
        let holding = [Intent::Adopted, Intent::Applied, Intent::Holds];
        holding.into_iter().find(|it| intents.contains(it))
    }

    /// Whether some resource that stays wants another value than `claim`.
    pub fn is_disputed(&self, claim: &Claim<'_>) -> bool {
        let pages = self.pages.lock();
        let mut claims = pages.overlapping(&claim.thing).into_iter();
        claims.any(|(by, other)| !by.intent.gives_up() && claim.disputes(other))
    }
}

#[cfg(test)]
mod tests {
    use super::Intent::*;
    use super::*;

    /// Whether the last statement is refused. Each is by an entry, about one and the same name.
    fn is_refused(statements: &[(&str, Intent)], is_first_plan: bool) -> bool {
        let ledger = Ledger::default();
        let results = statements.iter().map(|&(entry, intent)| {
            let by = Claimant {
                entry: entry.into(),
                label: entry.into(),
                intent,
                is_replaced: false,
                is_first_plan,
            };
            let claim = Claim::itself(Thing::name("redis cache/".into()), "resource_name");
            ledger.record(&Arc::new(by), vec![claim])
        });
        Vec::from_iter(results).last().unwrap().is_err()
    }

    #[test]
    fn two_claims_on_one_name_clash_alike_in_either_order() {
        // Whether they clash in a first plan, and later.
        for (one, other, expected) in [
            (Creates, Deletes, [true, false]),
            (Creates, Suspends, [true, false]),
            (Creates, Leaves, [true, false]),
            (Adopts, Erases, [true, false]),
            (Adopts, Leaves, [false, false]),
            (Continues, Deletes, [false, false]),
            (Holds, Deletes, [false, false]),
            (Holds, Holds, [false, false]),
            (Sets, Applied, [false, false]),
            (Creates, Creates, [true, true]),
            (Creates, Holds, [true, true]),
            (Continues, Creates, [true, true]),
            (Adopts, Adopts, [true, true]),
            (Adopts, Applied, [true, true]),
        ] {
            for order in [[("a", one), ("b", other)], [("b", other), ("a", one)]] {
                let actual = [true, false].map(|is_first_plan| is_refused(&order, is_first_plan));
                assert_eq!(actual, expected, "{order:?}");
            }
        }
    }

    #[test]
    fn a_planned_create_or_adoption_stands_until_it_is_applied() {
        let cases: [(&[_], _); 5] = [
            (&[("a", Creates), ("a", Deletes)], false),
            (&[("a", Creates), ("a", Deletes), ("b", Deletes)], true),
            (&[("a", Adopts), ("a", Deletes), ("b", Holds)], true),
            (&[("a", Creates), ("a", Applied), ("b", Deletes)], false),
            (&[("a", Adopts), ("a", Adopted), ("b", Deletes)], false),
        ];
        for (statements, refused) in cases {
            assert_eq!(is_refused(statements, true), refused, "{statements:?}");
        }
    }
}
