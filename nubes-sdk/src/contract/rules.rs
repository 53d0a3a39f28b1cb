//! Fitting the rules of an overlay entry to the catalog.

use std::collections::BTreeMap;

use super::condition::{Condition, Level, PARENT, STATUS};
use super::dependant::{Services, param, param_of, target, walk};
use super::overlay_entry::OverlayEntry;
use super::spec::{ParamSpec, ServiceSpec};

/// Fills in what the rules of `entry` leave to a default, and adds those of the catalog itself.
pub(super) fn complete(entry: &mut OverlayEntry, service: &ServiceSpec) {
    for (name, rule) in unique_scopes(entry, service) {
        entry.rules.entry(name).or_insert(rule);
    }
    for (name, rule) in &mut entry.rules {
        rule.name.clone_from(name);
        if rule.on.is_empty() {
            rule.on = vec!["create".to_owned(), "modify".to_owned()];
            rule.on.retain(|it| service.operation(it).is_some());
        }
    }
    for advice in &mut entry.advises {
        advice.level = Level::Advice;
    }
    for condition in entry.requires.iter_mut().chain(&mut entry.advises) {
        if condition.on.is_empty() {
            condition.on.push("create".to_owned());
        }
    }
}

/// Drops the rules that are switched off or that a changed catalog no longer fits, and finds the
/// services that the others name.
pub(super) fn settle(entry: &mut OverlayEntry, services: &Services, service: &ServiceSpec) {
    let off = &entry.off;
    let stays = |it: &Condition| !off.contains(&it.name) && check(services, service, it).is_ok();
    entry.rules.retain(|_, it| stays(it));
    entry.requires.retain(stays);
    entry.holds.retain(stays);
    entry.advises.retain(stays);

    let counted = entry.conditions().filter_map(|it| it.account_has.clone());
    let with_id = |name: String| (name.clone(), services[&name].service_id);
    entry.counted = counted.map(with_id).collect();
}

/// A rule for each parameter to which the catalog gives a `unique_scope`.
fn unique_scopes(entry: &OverlayEntry, service: &ServiceSpec) -> Vec<(String, Condition)> {
    let mut rules = Vec::new();
    let creates = service.operations.iter();
    for operation in creates.filter(|it| it.name.starts_with("create")) {
        let parent = match operation.name.as_str() {
            "create" => entry.inside.first().cloned(),
            _ => Some(PARENT.to_owned()),
        };
        for spec in &operation.params {
            let (scope, place) = match (spec.unique_scope.as_deref(), &parent) {
                (Some("provider"), _) => (Vec::new(), "on the whole platform"),
                (Some("parent"), Some(parent)) => (vec![parent.clone()], "in its parent"),
                _ => continue,
            };
            let rule = Condition {
                says: format!("Its {} must be unique {place}.", spec.code),
                on: vec![operation.name.clone()],
                param: spec.code.clone(),
                unique: Some(scope),
                ..Condition::default()
            };
            rules.push((format!("unique-{}", spec.code), rule));
        }
    }
    rules
}

/// The service whose instance a rule of `service` is about.
fn subject<'a>(
    services: &'a Services,
    service: &'a ServiceSpec,
    rule: &Condition,
) -> Result<&'a ServiceSpec, String> {
    match rule.of.split_first() {
        None => Ok(service),
        Some((first, rest)) if first == PARENT => Ok(walk(services, service, rest)?.1),
        Some((first, rest)) => {
            let target = target(services, own_param(service, rule, first)?);
            let target = target
                .ok_or_else(|| format!("{first} of {} refers to no known service", service.name))?;
            Ok(walk(services, target, rest)?.1)
        }
    }
}

/// A parameter of one of the rule's operations, or else of the instance.
fn own_param<'a>(
    service: &'a ServiceSpec,
    rule: &Condition,
    path: &str,
) -> Result<&'a ParamSpec, String> {
    let found = rule.on.iter().find_map(|it| param_of(service, it, path));
    found.map_or_else(|| param(service, path), Ok)
}

/// Why `rule` does not fit the catalog, if so.
pub(super) fn check(
    services: &Services,
    service: &ServiceSpec,
    rule: &Condition,
) -> Result<(), String> {
    let fault = |cause: &str| Err(format!("the condition on {:?} {cause}", rule.param));
    if rule.says.trim().is_empty() {
        return fault("has no key \"says\"");
    }
    if rule.tests() > 1 {
        return fault("has more than one test");
    }
    if rule.shared && (rule.at_least.is_none() || rule.of.is_empty()) {
        return fault("is shared, which takes \"of\" and \"at_least\"");
    }
    if !rule.of.is_empty() && (rule.only_up || rule.unique.is_some()) {
        return fault("has a test that takes no \"of\"");
    }
    if let Some(stray) = rule.on.iter().find(|it| service.operation(it).is_none()) {
        return Err(format!("on: it has no operation {stray:?}"));
    }
    if let Some(stray) = &rule.account_has
        && !services.contains_key(stray)
    {
        return Err(format!("account_has: the catalog has no service {stray:?}"));
    }

    let subject = subject(services, service, rule)?;
    let is_list = rule.lacks.is_some() || rule.has.is_some();
    if !rule.of.is_empty() && !is_list && rule.param != STATUS {
        member_of_part(subject, &rule.param).map_or_else(|| param(subject, &rule.param), Ok)?;
    }
    for path in rule.where_other.keys() {
        param(subject, path)?;
    }
    let scope = rule.unique.iter().flatten();
    let scope = scope.filter_map(|path| path.split('/').next());
    for path in rule.own_paths().into_iter().chain(scope) {
        if path != PARENT && !(is_list && path == rule.param) {
            own_param(service, rule, path)?;
        }
    }
    Ok(())
}

/// The parameter of a sub-resource that a path such as `teams.rpmLimit` means.
fn member_of_part<'a>(service: &'a ServiceSpec, path: &str) -> Option<&'a ParamSpec> {
    let (list, code) = path.split_once('.')?;
    param_of(
        service,
        &format!("create_{}", list.strip_suffix('s')?),
        code,
    )
}

/// For each service, the parameters and lists of its instances that other resources must go by.
pub(super) fn limits(
    services: &Services,
    entries: &BTreeMap<String, OverlayEntry>,
) -> Vec<(String, String)> {
    let mut limits = Vec::new();
    for (name, entry) in entries {
        let Some(service) = services.get(name) else {
            continue;
        };
        for rule in entry.conditions() {
            if rule.of.is_empty() || rule.level != Level::Refuse || rule.has.is_some() {
                continue;
            }
            let Ok(subject) = subject(services, service, rule) else {
                continue;
            };
            for path in rule.where_other.keys().chain([&rule.param]) {
                let code = path.split('.').next().unwrap_or_default();
                limits.push((subject.name.clone(), code.to_owned()));
            }
        }
    }
    limits
}
