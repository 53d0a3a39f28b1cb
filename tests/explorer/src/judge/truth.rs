//! True: after a success the platform is as configured, and what was shown as replaced is new.

use nubes_sandbox::Outcome;

use super::outside::is_cut_across_providers;
use super::{Actor, Exemption, Fate, History, Invariant, Step, Verdict};
use crate::hosts::{Action, Change};
use crate::model::values::{self, Values, squash};
use crate::model::{Name, Platform, Resource, Role, api_values, option, own};
use crate::reading::find_word;
use crate::script::Host;

pub fn check(step: &Step, history: &History, verdict: &mut Verdict) {
    if is_cut_across_providers(step) {
        return verdict.exempt(Exemption::TwoProviders);
    }
    let is_left_alone = |name: &Name| !step.evidence.is_touched(&name.instance);
    for resource in step.resources.iter().filter(|it| is_left_alone(&it.name)) {
        let is_ignored = values::is_on(&resource.values, option::FLAGS_ONLY);
        if resource.kind.role != Role::Operation && !is_ignored && is_in_scope(step, resource) {
            check_resource(step, history, resource, verdict);
        }
    }
    for change in step
        .changes()
        .filter(|it| step.names(it).iter().all(is_left_alone))
    {
        match change.action {
            _ if change.kind.role == Role::Operation => check_has_run(step, change, verdict),
            Action::Replace { .. } => check_replacement(step, change, verdict),
            Action::Update => check_rotation(step, change, verdict),
            Action::Delete if history.is_settled(step.state()) => {
                check_removal(step, change, verdict)
            }
            _ => {}
        }
    }
}

fn is_in_scope(step: &Step, resource: &Resource) -> bool {
    let configuration = &step.goal.configuration;
    step.goal.run.target.as_ref().is_none_or(|target| {
        let mut reached = configuration.with_ancestors(target).into_iter();
        reached.any(|it| it.label == resource.label)
    })
}

/// The codes of the configured values that the platform does not have. `None` if the thing is missing.
pub fn mismatches(platform: &Platform, name: &Name, attributes: &Values) -> Option<Vec<String>> {
    let live = platform.values(name)?;
    let kind = name.kind()?;
    let spelled = platform.spell(attributes);
    let of = |verb| api_values(kind.service(), &kind.operation(verb, attributes), &spelled);
    let mut wanted = of("modify");
    wanted.extend(of("create"));
    wanted.retain(|code, value| !values::fits(value, values::get(&live, code)));
    Some(wanted.keys().cloned().collect())
}

fn check_resource(step: &Step, history: &History, resource: &Resource, verdict: &mut Verdict) {
    let Resource {
        kind, name, values, ..
    } = resource;
    let after = &step.evidence.after;
    let change = step.changes().find(|it| {
        step.resource(it)
            .is_some_and(|it| it.address == resource.address)
    });
    let sort = change.map_or("no change", Change::sort);
    let is_created = change.is_some_and(|it| it.action.creates() || step.is_unfinished(it));
    let is_drifted = history.writer(name) != Some(Actor::State(step.state()));
    // The sequence ends here, and its exemption is counted then.
    if after.instance(&name.instance).is_some_and(|it| it.erased) {
        return;
    }
    let Some(codes) = mismatches(after, name, values) else {
        if kind.is_unlisted() && is_drifted && !is_created {
            return verdict.exempt(Exemption::Unlisted);
        }
        let place = if after.has_status(&name.instance, "suspended") {
            " in a suspended instance"
        } else {
            ""
        };
        let cause = format!("{} is missing{place} after: {sort}", kind.class());
        return verdict.violate(Invariant::True, cause, name);
    };

    let changeable = api_values(kind.service(), &kind.operation("modify", values), values);
    for code in codes {
        let is_unseen = kind.is_unlisted() && !step.evidence.has_made(name);
        let is_fixed = !changeable.contains_key(&code);
        let is_planned = change.is_some_and(|it| it.changed.contains(&squash(&code)));
        if is_unseen && is_fixed && is_created && !names_attribute(step, resource, &code) {
            let cause = "an adoption left a value that it cannot see or change, and the plan did not name it";
            verdict.violate(Invariant::True, cause, format!("{code} of {name}"));
        } else if is_unseen && (is_fixed || (is_drifted && !is_created && !is_planned)) {
            verdict.exempt(Exemption::Unlisted);
        } else {
            let cause = format!(
                "{code} of {} is not as configured after: {sort}",
                kind.type_name()
            );
            verdict.violate(Invariant::True, cause, name);
        }
    }

    let wanted = match values::get(values, own::SUSPENDED).as_bool() {
        Some(true) => "suspended",
        Some(false) => "running",
        None if kind.is_instance() && change.is_some_and(|it| it.action == Action::Create) => {
            "running"
        }
        None => return,
    };
    if !after.has_status(&name.instance, wanted) {
        verdict.violate(
            Invariant::True,
            format!("an instance is not {wanted} after: {sort}"),
            name,
        );
    }
}

fn names_attribute(step: &Step, resource: &Resource, code: &str) -> bool {
    let attribute = resource.values.keys().find(|it| squash(it) == squash(code));
    let mut warnings = step.plan.outcome.warnings.iter();
    attribute.is_some_and(|name| warnings.any(|it| find_word(&it.text, name).is_some()))
}

fn check_has_run(step: &Step, change: &Change, verdict: &mut Verdict) {
    let Some(resource) = step.resource(change) else {
        return;
    };
    let operation = change.kind.operation("create", &resource.values);
    let mut jobs = step.evidence.jobs_on(&resource.name);
    let has_run = jobs.any(|it| it.operation == operation && it.outcome == Outcome::Succeeded);
    // An update that waited for a value may turn out to change nothing.
    let is_sure = change.action.creates()
        || values::get(&change.after, "run_id")
            .as_str()
            .is_some_and(|it| *values::get(&change.before, "run_id") != it);
    if is_sure && !step.is_unfinished(change) && !has_run {
        verdict.violate(Invariant::True, "an operation did not run", &resource.name);
    }
}

fn check_replacement(step: &Step, change: &Change, verdict: &mut Verdict) {
    let Some(resource) = step.resource(change) else {
        return;
    };
    if !step.keeps_name(change) || change.kind.name_attribute().is_none() {
        return;
    }
    // Pulumi also shows a replacement where nobody has asked for a new thing: for a change of
    // provider, and for the rest of a replacement that has been taken back.
    let is_forced = step.goal.run.replace.as_ref() == Some(&resource.label);
    if step.host == Host::Pulumi && change.changed.is_empty() && !is_forced {
        return;
    }
    let evidence = &step.evidence;
    let name = &resource.name;
    if !step.is_unfinished(change) {
        if !evidence.has_made(name) {
            let how = if change.action
                == (Action::Replace {
                    creates_first: true,
                }) {
                "creates"
            } else {
                "destroys"
            };
            let cause = format!(
                "a replacement that {how} first kept the same {}",
                name.class()
            );
            verdict.violate(Invariant::True, cause, name);
        }
        return;
    }
    let was_right =
        mismatches(&evidence.before, name, &resource.values).is_some_and(|it| it.is_empty());
    let mut erased = evidence.jobs_on(name).flat_map(|it| &it.trace.erased);
    if was_right && !is_forced && erased.next().is_some() {
        let cause = format!(
            "an unfinished create of {} was replaced, not continued",
            name.class()
        );
        verdict.violate(Invariant::True, cause, name);
    }
}

/// To set the trigger at first, or to clear it, does nothing.
fn check_rotation(step: &Step, change: &Change, verdict: &mut Verdict) {
    let [old, new] = [&change.before, &change.after].map(|it| values::get(it, own::ROTATION));
    let is_rotation = !old.is_null() && !new.is_null() && old != new;
    if let Some(name) = step
        .old_name(change)
        .filter(|it| is_rotation && !step.evidence.has_made(it))
    {
        verdict.violate(Invariant::True, "a rotation kept the credentials", name);
    }
}

/// Where no other entry has a claim, a destroy does what the flags and the mode ask for.
fn check_removal(step: &Step, change: &Change, verdict: &mut Verdict) {
    let Some(name) = step.old_name(change) else {
        return;
    };
    let others = step
        .plan
        .changes
        .iter()
        .filter(|it| step.names(it).contains(&name));
    let mut wanted = step.resources.iter();
    // Pulumi's two providers may each have a mode of their own.
    let is_mode_unsure = step.mode != step.goal.run.mode && step.changes().any(|it| it.had_alias);
    if is_mode_unsure || others.count() > 1 || wanted.any(|it| it.name == name) {
        return;
    }
    let after = &step.evidence.after;
    let fate = step.fate_by_flags(change);
    let is_done = match fate {
        Fate::Delete => !after.has(&name),
        Fate::Suspend => !after.has(&name) || after.has_status(&name.instance, "suspended"),
        _ => true,
    };
    if !is_done {
        let cause = format!("a destroy left {} whose fate was {fate:?}", name.class());
        verdict.violate(Invariant::True, cause, name);
    }
}
