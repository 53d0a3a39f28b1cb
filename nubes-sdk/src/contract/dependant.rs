//! Which services depend on which, worked out from the references in the services overlay.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::conventions::{self, Convention};
use super::overlay_entry::{Dependant, Hop, Link, OverlayEntry};
use super::spec::{ParamSpec, ServiceSpec};

pub(super) type Services = BTreeMap<String, Arc<ServiceSpec>>;

/// For each service, how the instances of other services depend on its own.
///
/// An entry that does not fit the catalog is passed over.
pub(super) fn dependants(
    services: &Services,
    entries: &BTreeMap<String, OverlayEntry>,
) -> BTreeMap<String, Vec<Dependant>> {
    let mut all = BTreeMap::<String, Vec<Dependant>>::new();
    for (name, overlay) in entries {
        let Some(service) = services.get(name) else {
            continue;
        };
        for (chain, link) in chains(services, entries, service, overlay) {
            let Ok((hops, target)) = walk(services, service, &chain) else {
                continue;
            };
            let created_with = service.operation("create").into_iter();
            let params = created_with.flat_map(|it| &it.params);
            all.entry(target.name.clone()).or_default().push(Dependant {
                hops,
                params: params.map(|it| it.code.clone()).collect(),
                link,
            });
        }
    }
    all
}

/// Each chain of references by which an instance of `service` depends on another instance.
fn chains(
    services: &Services,
    entries: &BTreeMap<String, OverlayEntry>,
    service: &ServiceSpec,
    overlay: &OverlayEntry,
) -> Vec<(Vec<String>, Link)> {
    let mut chains = Vec::from_iter(overlay.links().map(|(it, link)| (vec![it.clone()], link)));

    // A machine lies in its vApp, and so also in whatever the vApp lies in.
    let mut next = 0;
    while let Some((chain, link)) = chains.get(next).cloned() {
        next += 1;
        let Ok((hops, target)) = walk(services, service, &chain) else {
            continue;
        };
        let is_circle = hops.iter().any(|hop| hop.service == target.service_id);
        if is_circle || matches!(link, Link::Uses) {
            continue;
        }
        for outer in entries.get(&target.name).iter().flat_map(|it| &it.inside) {
            let mut longer = chain.clone();
            longer.push(outer.clone());
            chains.push((longer, link.clone()));
        }
    }

    for condition in overlay.requires.iter().chain(&overlay.holds) {
        if !condition.of.is_empty() {
            let link = Link::Requires(Box::new(condition.clone()));
            chains.push((condition.of.clone(), link));
        }
    }
    chains
}

/// The hops of a chain of references, and the service that it leads to.
pub(super) fn walk<'a>(
    services: &'a Services,
    from: &'a ServiceSpec,
    chain: &[String],
) -> Result<(Vec<Hop>, &'a ServiceSpec), String> {
    let mut hops = Vec::new();
    let mut service = from;
    for path in chain {
        let Some(target) = target(services, param(service, path)?) else {
            let name = &service.name;
            return Err(format!("{path} of {name} refers to no known service"));
        };
        hops.push(Hop::new(service, path));
        service = target;
    }
    Ok((hops, service))
}

/// The service whose instances `spec` refers to.
pub(super) fn target<'a>(services: &'a Services, spec: &ParamSpec) -> Option<&'a ServiceSpec> {
    let by_convention = conventions::of(&spec.code).iter().find_map(|it| match it {
        Convention::RefersTo(id) => Some(*id),
        _ => None,
    });
    let id = spec.ref_svc_id.or(by_convention)?;
    Some(services.values().find(|it| it.service_id == id)?)
}

/// The parameter or the member at a path such as `code.member`.
pub(super) fn param<'a>(service: &'a ServiceSpec, path: &str) -> Result<&'a ParamSpec, String> {
    let found = param_of(service, "create", path).or_else(|| param_of(service, "modify", path));
    found.ok_or_else(|| format!("{} has no parameter {path:?}", service.name))
}

/// The same in one operation.
pub(super) fn param_of<'a>(
    service: &'a ServiceSpec,
    operation: &str,
    path: &str,
) -> Option<&'a ParamSpec> {
    let operation = service.operation(operation)?;
    match path.split_once('.') {
        Some((code, member)) => ParamSpec::find(&operation.param(code)?.sub_params, member),
        None => operation.param(path),
    }
}

impl Hop {
    /// The reference at `path` of an instance of `service`.
    pub fn new(service: &ServiceSpec, path: &str) -> Self {
        Self {
            service: service.service_id,
            service_name: service.name.clone(),
            path: path.to_owned(),
            is_fixed: param_of(service, "modify", path).is_none(),
        }
    }
}
