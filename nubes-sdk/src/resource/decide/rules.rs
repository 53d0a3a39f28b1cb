//! The rules of the services overlay: which of them a job must meet, and what follows if it does not.
//!
//! A rule about the resource's own values is judged here. One about another instance is a
//! [`Check`], which `observe` makes against that instance and the ledger against its plan.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::Case;
use super::conditions::{Absent, applies, compare_versions, demand, is_broken, is_given, rows};
use super::outlook::Outlook;
use crate::Error;
use crate::contract::{Condition, Level};
use crate::resource::links::{text_at, values_at};
use crate::resource::model::{BrokenRule, Decision, Notice, Question, Refusal};
use crate::resource::schema::{Definition, Fields, Params};
use crate::value::{Field, Place, Value};

/// A rule about another instance, with the own values that it is judged for.
#[derive(Clone)]
pub struct Check<'a> {
    /// The rule.
    pub rule: &'a Condition,
    /// The resource's values. Of a list that the rule reads, they hold one entry.
    pub own: Value,
    /// Where a message about it points.
    pub place: Place,
    /// For a shared rule, what the resource takes of the quota.
    pub share: Option<Share>,
}

/// What one resource takes of one quota.
#[derive(Clone)]
pub struct Share {
    /// The quota: a parameter, and perhaps the key of an entry.
    pub quota: String,
    /// How much it takes after its steps.
    pub amount: i64,
    /// Whether that is more than it takes now.
    pub grows: bool,
}

impl Check<'_> {
    /// Whether a job depends on it. A share that does not grow only counts against others.
    pub fn is_due(&self) -> bool {
        self.share.as_ref().is_none_or(|it| it.grows)
    }
}

/// The rules that a configuration breaks whether it is created or changed. It needs no read.
pub fn offline_faults(def: &Definition, values: &Params) -> Vec<Error> {
    let Some(operation) = def.create.as_ref().or(def.modify.as_ref()) else {
        return Vec::new();
    };
    let outlook = Outlook::of_job(&def.fields, operation, &Params::default(), values);
    let always_holds = |rule: &&Condition| {
        let is_modifiable = |path: &&str| {
            let (_, field) = locate(&def.fields, path, None);
            field.is_some_and(Field::is_modifiable)
        };
        def.modify.iter().all(|it| rule.on.contains(it))
            || !rule.own_paths().iter().any(is_modifiable)
    };
    let rules = def.conditions().filter(always_holds);
    refusals(&own_breaches(rules, &def.fields, &outlook))
}

/// The rules that the decision's steps break by their own values. Those that only warn become notices.
pub fn own_faults(case: Case<'_>, decision: &mut Decision) -> Vec<Error> {
    if case.def.conditions().next().is_none() {
        return Vec::new();
    }
    let outlook = Outlook::of(case, &decision.steps);
    let broken = own_breaches(case.def.conditions(), &case.def.fields, &outlook);
    let warned = broken.iter().filter(|it| it.level != Level::Refuse);
    decision.notices.extend(warned.cloned().map(Notice::Rule));
    refusals(&broken)
}

/// The rules about other instances. The same run may yet change those, so a broken one is an obstacle.
pub fn check_others(case: Case<'_>, decision: &mut Decision) {
    if case.def.conditions().all(Condition::is_about_itself) {
        return;
    }
    let outlook = Outlook::of(case, &decision.steps);
    let checks = checks(case.def.conditions(), &case.def.fields, &outlook);
    if !checks.iter().any(Check::is_due) {
        return;
    }
    let Some(broken) = decision.consult(Question::Rules, &case.facts.broken_rules) else {
        return;
    };
    let (unmet, warned): (Vec<_>, Vec<_>) =
        (broken.iter().cloned()).partition(|it| it.level == Level::Refuse);
    if !unmet.is_empty() {
        let is_new = outlook.is_new;
        decision.obstacles.push(Refusal::Unmet { unmet, is_new });
    }
    let notices = warned.into_iter().map(Notice::Rule);
    decision.notices.extend(notices);
}

/// An error for each attribute that breaks a rule which refuses.
pub fn refusals(broken: &[BrokenRule]) -> Vec<Error> {
    let mut told = HashSet::new();
    let refused = broken.iter().filter(|it| it.level == Level::Refuse);
    let first_of_each = refused.filter(|it| told.insert(it.finding.clone()));
    let error = |it: &BrokenRule| Error::invalid(&it.attribute, it.to_string());
    first_of_each.map(error).collect()
}

/// Those of `rules` that a job breaks by its own values.
pub fn own_breaches<'a>(
    rules: impl Iterator<Item = &'a Condition>,
    fields: &Fields,
    outlook: &Outlook,
) -> Vec<BrokenRule> {
    let mut broken = Vec::new();
    for rule in rules.filter(|it| it.is_about_itself() && outlook.is_held_to(it)) {
        let text_of = |row: &Value| text_at(row, &rule.param);
        // What the platform holds already is no reason to refuse the other entries of a list.
        let held = breaking_rows(rule, &outlook.before, Absent::IsUnknown, outlook).into_iter();
        let held = held.filter(|(number, _)| number.is_some());
        let held = HashSet::<_>::from_iter(held.map(|(_, row)| text_of(&row)));

        for (number, row) in breaking_rows(rule, &outlook.after, outlook.absent, outlook) {
            if held.contains(&text_of(&row)) {
                continue;
            }
            let (place, _) = locate(fields, &rule.param, number);
            let shown = |params| Some(place.show(values_at(params, &rule.param).first()?));
            let predicate = match (shown(&outlook.before), shown(&row)) {
                (Some(was), Some(is)) if rule.only_up => format!("goes from {was} to {is}."),
                (_, None) => "is not set.".to_owned(),
                // A warning is printed by a plan that passes, which shows no value that may be secret.
                _ if rule.level != Level::Refuse => "is in doubt.".to_owned(),
                (_, Some(is)) if is_given(&outlook.sent, &rule.param) => format!("is {is}."),
                (_, Some(is)) if outlook.is_new => format!("is {is} by default."),
                (_, Some(is)) => format!("is {is} on the platform."),
            };
            broken.push(BrokenRule::new(rule, &place, &predicate));
        }
    }
    broken
}

/// The rows of the values `own` that break `rule`.
fn breaking_rows(
    rule: &Condition,
    own: &Value,
    absent: Absent,
    outlook: &Outlook,
) -> Vec<(Option<usize>, Value)> {
    let mut seen = HashSet::new();
    let mut rows = rows(rule, own);
    rows.retain(|(number, row)| {
        let text = text_at(row, &rule.param);
        if !applies(rule, row) {
            false
        } else if rule.only_up {
            let was = text_at(&outlook.before, &rule.param);
            compare_versions(&text, &was) == Some(Ordering::Less)
        } else if rule.unique.is_some() {
            // A default that the entries share may be random.
            let entry = |number: usize| member_of_entry(&outlook.sent, &rule.param, number);
            number.and_then(entry).is_some() && !seen.insert(text)
        } else {
            is_broken(rule, row, row, absent)
        }
    });
    rows
}

/// The member at `path`, which is `list.member`, of the list's entry with this number.
fn member_of_entry<'a>(params: &'a Value, path: &str, number: usize) -> Option<&'a Value> {
    let (list, member) = path.split_once('.')?;
    let entry = values_at(params, list).first()?.as_list()?.get(number)?;
    values_at(entry, member).first().copied()
}

/// Those of `rules` that are about other instances and bear on a resource with this outlook.
pub fn checks<'a>(
    rules: impl Iterator<Item = &'a Condition> + Clone,
    fields: &Fields,
    outlook: &Outlook,
) -> Vec<Check<'a>> {
    let mut checks = Vec::new();
    for rule in rules.clone() {
        if rule.is_about_itself() || rule.shared || !outlook.is_held_to(rule) {
            continue;
        }
        for (number, own) in rows(rule, &outlook.after) {
            if applies(rule, &own) || inherits(rule, fields, outlook) {
                checks.push(check(rule, fields, number, own));
            }
        }
    }

    let shared = rules.filter(|it| it.shared);
    let before = shares(shared.clone(), fields, &outlook.before, outlook.runs_before);
    for mut check in shares(shared, fields, &outlook.after, outlook.runs_after) {
        if let Some(share) = &mut check.share {
            let mut earlier = before.iter().filter_map(|it| it.share.as_ref());
            share.grows = !earlier.any(|it| it.quota == share.quota && it.amount >= share.amount);
        }
        checks.push(check);
    }
    checks
}

/// Whether `rule` may read an own parameter that the resource has from its parent.
fn inherits(rule: &Condition, fields: &Fields, outlook: &Outlook) -> bool {
    let is_own = |path: &&str| locate(fields, path, None).1.is_some();
    outlook.absent == Absent::IsUnknown || !rule.own_paths().iter().all(is_own)
}

fn check<'a>(rule: &'a Condition, fields: &Fields, number: Option<usize>, own: Value) -> Check<'a> {
    let paths = rule.own_paths().into_iter();
    let mut places = paths.map(|path| locate(fields, path, number));
    let place = places.find(|(_, field)| field.is_some());
    Check {
        rule,
        own,
        place: place.unwrap_or_default().0,
        share: None,
    }
}

/// What a resource with the values `own` takes of each quota, by all of `rules` together.
fn shares<'a>(
    rules: impl Iterator<Item = &'a Condition>,
    fields: &Fields,
    own: &Value,
    runs: bool,
) -> Vec<Check<'a>> {
    let mut all: Vec<Check<'a>> = Vec::new();
    for rule in rules.filter(|it| runs || !it.while_running) {
        for (number, row) in rows(rule, own) {
            let (true, Some(amount)) = (applies(rule, &row), demand(rule, &row)) else {
                continue;
            };
            let key = rule.entry.as_ref().map(|path| text_at(&row, path));
            let quota = format!("{} {}", rule.param, key.unwrap_or_default());
            let mut earlier = all.iter_mut().filter_map(|it| it.share.as_mut());
            match earlier.find(|it| it.quota == quota) {
                Some(share) => share.amount = share.amount.saturating_add(amount),
                None => all.push(Check {
                    share: Some(Share {
                        quota,
                        amount,
                        grows: true,
                    }),
                    ..check(rule, fields, number, row)
                }),
            }
        }
    }
    all
}

/// The place and the field of the parameter at `path`. `number` picks the entry of a list.
pub fn locate<'a>(
    fields: &'a Fields,
    path: &str,
    number: Option<usize>,
) -> (Place, Option<&'a Field>) {
    let (code, member) = path.split_once('.').unwrap_or((path, ""));
    let Some(field) = Field::find(fields.all(), code) else {
        return Default::default();
    };
    let mut place = Place::of(field);
    let Some(member) = Field::find(field.members(), member) else {
        return (place, member.is_empty().then_some(field));
    };
    if let Some(number) = number.filter(|_| !field.is_nested()) {
        place = place.item(number);
    }
    (place.member(field, member), Some(member))
}
