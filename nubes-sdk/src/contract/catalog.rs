//! A set of services, from YAML files or bundled.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{ParamSpec, ServiceSpec, yaml};
use crate::{Result, ServiceId};

/// Services by name.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Catalog {
    services: BTreeMap<String, Arc<ServiceSpec>>,
}

impl Catalog {
    /// Reads every YAML file in `folder`, one service a file.
    pub fn load(folder: &Path) -> Result<Self> {
        let mut read: Vec<(PathBuf, ServiceSpec)> = Vec::new();
        for file in yaml::files_in(folder)? {
            let mut service: ServiceSpec = yaml::read(&file)?;
            service.name.make_ascii_lowercase();
            for operation in &mut service.operations {
                operation.name.make_ascii_lowercase();
            }
            check(&service).map_err(|cause| yaml::file_error(&file, cause))?;
            let twin = read.iter().find(|(_, other)| {
                other.name == service.name || other.service_id == service.service_id
            });
            if let Some((other, _)) = twin {
                let cause = format!("{} has the same name or service_id", other.display());
                return Err(yaml::file_error(&file, cause));
            }
            read.push((file, service));
        }
        Ok(read.into_iter().map(|(_, service)| service).collect())
    }

    /// Adds the services of `other`; one of the same name replaces ours.
    pub fn merge(&mut self, other: Self) {
        self.services.extend(other.services);
    }

    /// All services, by name.
    pub fn services(&self) -> impl Iterator<Item = &Arc<ServiceSpec>> {
        self.services.values()
    }

    /// The service of that name.
    pub fn service(&self, name: &str) -> Option<&Arc<ServiceSpec>> {
        self.services.get(name)
    }

    /// The service with that id.
    pub fn service_by_id(&self, id: ServiceId) -> Option<&Arc<ServiceSpec>> {
        self.services().find(|service| service.service_id == id)
    }
}

impl FromIterator<ServiceSpec> for Catalog {
    fn from_iter<I: IntoIterator<Item = ServiceSpec>>(services: I) -> Self {
        let by_name = |service: ServiceSpec| (service.name.clone(), Arc::new(service));
        Self {
            services: services.into_iter().map(by_name).collect(),
        }
    }
}

/// Names become resource types and identifiers in generated code, so they must be plain.
fn check(service: &ServiceSpec) -> Result<(), String> {
    check_name("the service's name", &service.name)?;
    let mut names = BTreeSet::new();
    for operation in &service.operations {
        check_name("the operation's name", &operation.name)?;
        if !names.insert(&operation.name) {
            return Err(format!("the operation {} is listed twice", operation.name));
        }
        check_params(&operation.params)
            .map_err(|cause| format!("operation {}: {cause}", operation.name))?;
    }
    Ok(())
}

/// Checks that a name is a plain identifier. The error is the cause, which begins with `what`.
pub fn check_name(what: &str, name: &str) -> Result<(), String> {
    let plain = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name
            .chars()
            .all(|next| next.is_ascii_alphanumeric() || next == '_');
    if plain {
        Ok(())
    } else {
        Err(format!(
            "{what} {name:?} must start with a letter and hold only a-z, 0-9 and _"
        ))
    }
}

fn check_params(params: &[ParamSpec]) -> Result<(), String> {
    let mut codes = BTreeSet::new();
    for param in params {
        if !codes.insert(param.code.to_lowercase()) {
            return Err(format!("the parameter {:?} is listed twice", param.code));
        }
        check_params(&param.sub_params)?;
    }
    Ok(())
}
