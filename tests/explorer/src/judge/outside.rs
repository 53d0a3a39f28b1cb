//! Failures that hinge on what a plan has no way to see, or may not spend reads on.

use nubes_sandbox::Job;

use super::{Evidence, Step};
use crate::hosts::Message;
use crate::model::values::{self, is_on};
use crate::model::{Kind, Name, Resource, own};
use crate::reading::warnings::Says;

/// Whether the platform's `reason` names an unlisted sub-resource that the state was wrong about.
pub fn hinges_on_unlisted(
    evidence: &Evidence,
    job: &Job,
    reason: &str,
    is_believed: impl Fn(&Name) -> bool,
) -> bool {
    let mut names = Vec::new();
    for kind in Kind::all()
        .iter()
        .filter(|it| it.is_unlisted() && it.service() == job.service)
    {
        names.extend(reason.split('\'').skip(1).step_by(2).map(|quoted| Name {
            type_name: kind.type_name().to_owned(),
            instance: job.instance.clone(),
            own: quoted.to_owned(),
        }));
    }
    names
        .iter()
        .any(|it| evidence.before.has(it) != is_believed(it))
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
