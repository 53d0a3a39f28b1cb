//! Failures that hinge on what a plan has no way to see, or may not spend reads on.

use std::collections::BTreeSet;

use nubes_sandbox::Job;

use super::{Evidence, Step};
use crate::hosts::Message;
use crate::model::values::{self, is_on};
use crate::model::{Kind, Name, Resource, Role, option, own};
use crate::reading::warnings::Says;
use crate::script::Host;

/// Whether the platform's `reason` names an unlisted sub-resource of which the run knew nothing, or
/// was wrong about. `belief` tells whether it took that to exist.
pub fn hinges_on_unlisted(
    evidence: &Evidence,
    job: &Job,
    reason: &str,
    belief: impl Fn(&Name) -> Option<bool>,
) -> bool {
    let mut names = Vec::new();
    for kind in Kind::all().iter().filter(|it| it.service() == job.service) {
        if let Role::SubResource {
            noun,
            listed: false,
            ..
        } = &kind.role
            && let Some((_, rest)) = reason.split_once(&format!("{noun} '"))
        {
            names.push(Name {
                type_name: kind.type_name().to_owned(),
                instance: job.instance.clone(),
                own: rest.split('\'').next().unwrap_or_default().to_owned(),
            });
        }
    }
    names
        .iter()
        .any(|it| belief(it) != Some(evidence.before.has(it)))
}

/// Whether the plan has entries for `name` under both providers.
pub fn spans_providers(step: &Step, name: &Name) -> bool {
    is_under_both(step, |it| it == name)
}

/// Whether `job` has met an instance that the other provider had just suspended again.
pub fn races_other_providers_waking(step: &Step, job: &Job, reason: &str) -> bool {
    let is_inside = |it: &Name| it.instance == job.instance;
    let mut jobs = step.evidence.jobs.iter();
    let was_suspended = jobs.any(|it| it.instance == job.instance && it.operation == "suspend");
    reason.contains("suspended") && was_suspended && is_under_both(step, is_inside)
}

fn is_under_both(step: &Step, is_meant: impl Fn(&Name) -> bool) -> bool {
    let entries = step.plan.changes.iter();
    let entries = entries.filter(|it| step.names(it).iter().any(&is_meant));
    let has_alias = |change| match step.resource(change) {
        Some(resource) => is_on(&resource.values, option::ALIAS),
        None => change.had_alias,
    };
    BTreeSet::from_iter(entries.map(has_alias)).len() == 2
}

/// Whether one Terraform provider may have deleted, suspended or undone what the other was to hold.
pub fn is_cut_across_providers(step: &Step) -> bool {
    step.resources.iter().any(|it| is_cut(step, &it.name))
}

/// Whether that has happened to something that `resource` refers to.
pub fn needs_what_is_cut(step: &Step, resource: &Resource) -> bool {
    let needed = step.goal.configuration.with_ancestors(&resource.label);
    let is_needed = |it: &&Resource| needed.iter().any(|block| block.label == it.label);
    let mut resources = step.resources.iter().filter(is_needed);
    resources.any(|it| is_cut(step, &it.name))
}

fn is_cut(step: &Step, name: &Name) -> bool {
    let takes_away = |job: &Job| {
        job.operation.starts_with("delete")
            || ["suspend", "modify"].contains(&job.operation.as_str())
    };
    step.host != Host::Pulumi
        && spans_providers(step, name)
        && step.evidence.jobs_on(name).any(takes_away)
}

/// Whether the platform has turned a machine down for want of cores.
pub fn lacks_cores(reason: &str) -> bool {
    reason.contains("[400:VALIDATION]")
}

/// Whether the resources of the plan keep the rule that `error` is about, taken by themselves.
pub fn hinges_on_strangers(step: &Step, resource: &Resource, error: &Message) -> bool {
    if lacks_cores(&error.text) {
        return plan_has_enough_cores(step);
    }
    let has_same_value = |other: &values::Values| {
        let mut unique = resource.kind.unique.iter();
        unique.any(|it| *values::get(other, it) == resource.values[it])
    };
    let is_planned = |name: &str| {
        let mut old = step.plan.changes.iter().filter_map(|it| step.old_name(it));
        step.resources.iter().any(|it| it.name.instance == name)
            || old.any(|it| it.instance == name)
    };
    let mut instances = step
        .evidence
        .after
        .instances
        .iter()
        .filter(|it| !it.deleted);
    error.says(Says::NameTaken)
        && instances.any(|it| has_same_value(&it.params) && !is_planned(&it.name))
}

/// True as well if a machine's vDC is not in the plan.
fn plan_has_enough_cores(step: &Step) -> bool {
    let follow = |from: &Resource, attribute| {
        let mut all = step.resources.iter();
        all.find(|it| {
            it.kind.is_instance() && *values::get(&from.values, attribute) == *it.name.instance
        })
    };
    let number =
        |it: &Resource, attribute| values::get(&it.values, attribute).as_u64().unwrap_or(0);
    let mut vdcs = step.resources.iter().filter(|it| it.kind.kind == "vc_vdc");
    vdcs.all(|vdc| {
        let is_inside = |it: &&Resource| {
            let home = follow(it, "vapp_uid").and_then(|vapp| follow(vapp, "vdc_uid"));
            home.is_some_and(|home| home.name == vdc.name) && !is_on(&it.values, own::SUSPENDED)
        };
        let machines = step.resources.iter().filter(is_inside);
        machines.map(|it| number(it, "vm_cpu")).sum::<u64>() <= number(vdc, "cpu_allocated")
    })
}
