//! A set of services, from YAML files or bundled.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::overlay::ServicesOverlay;
use super::spec::{ParamSpec, ServiceSpec};
use super::yaml;
use crate::{Result, ServiceId};

/// Services by name. A clone shares them, and the overlay.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Catalog {
    services: BTreeMap<String, Arc<ServiceSpec>>,
    overlay: Arc<ServicesOverlay>,
}

impl Catalog {
    /// Reads every YAML file in `folder`, one service a file.
    pub fn load(folder: &Path) -> Result<Self> {
        let read = Self::files(folder)?.into_iter();
        Ok(read.map(|(_, service)| service).collect())
    }

    /// The services that [`Catalog::load`] reads, each with its file.
    pub fn files(folder: &Path) -> Result<Vec<(PathBuf, ServiceSpec)>> {
        let mut read: Vec<(PathBuf, ServiceSpec)> = Vec::new();
        for file in yaml::files_in(folder)? {
            let service = ServiceSpec::read(&file)?;
            Self::check_twin(&read, &file, &service)?;
            read.push((file, service));
        }
        Ok(read)
    }

    /// Fails if one of `read` has the name or the id of `service`, which came from `file`.
    pub fn check_twin(
        read: &[(PathBuf, ServiceSpec)],
        file: &Path,
        service: &ServiceSpec,
    ) -> Result<()> {
        let twin = read.iter().find(|(_, other)| {
            other.name == service.name || other.service_id == service.service_id
        });
        twin.map_or(Ok(()), |(other, _)| {
            let cause = format!("{} has the same name or service_id", other.display());
            Err(yaml::file_error(file, cause))
        })
    }

    /// Adds the services of `other`; one of the same name replaces ours. What is secret stays so.
    pub fn merge(&mut self, mut other: Self) {
        for service in other.services.values_mut() {
            let by_id = self.service_by_id(service.service_id);
            for former in by_id.into_iter().chain(self.service(&service.name)) {
                Arc::make_mut(service).keep_secrets_of(former);
            }
        }
        self.services.extend(other.services);
        self.overlay.annotate(&mut self.services);
    }

    /// Adds the entries of a services overlay.
    ///
    /// # Errors
    /// `Configuration`, with the file, the entry and the cause of each one that does not fit.
    pub fn add_overlay(&mut self, overlay: ServicesOverlay) -> Result<()> {
        overlay.check(&self.services)?;
        let mut merged = ServicesOverlay::clone(&self.overlay);
        merged.merge(overlay.clone());
        overlay.check_off(&merged, &self.services)?;
        self.overlay = Arc::new(merged);
        self.overlay.annotate(&mut self.services);
        Ok(())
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

impl ServiceSpec {
    /// Reads and checks one service's file.
    pub fn read(file: &Path) -> Result<Self> {
        let mut service: Self = yaml::read(file)?;
        service.name.make_ascii_lowercase();
        for operation in &mut service.operations {
            operation.name.make_ascii_lowercase();
        }
        check(&service).map_err(|cause| yaml::file_error(file, cause))?;
        Ok(service)
    }

    /// Flags as sensitive what `former` flags, since a form may leave the flag out.
    pub(crate) fn keep_secrets_of(&mut self, former: &Self) {
        for operation in &mut self.operations {
            if let Some(former) = former.operation(&operation.name) {
                keep_secrets(&mut operation.params, &former.params);
            }
        }
    }

    /// The text of its file, or why [`ServiceSpec::read`] would not give the service back from it.
    pub fn to_yaml(&self) -> Result<String, String> {
        check(self)?;
        let text = yaml::to_text(self)?;
        if text.len() as u64 > yaml::MAX_BYTES {
            return Err("its file would be larger than the limit of 1 MiB".into());
        }
        match serde_yaml::from_str::<Self>(&text) {
            Ok(read) if read == *self => Ok(text),
            Ok(_) => Err("its file would not read back the same".into()),
            Err(cause) => Err(format!("its file would not read back: {cause}")),
        }
    }
}

impl FromIterator<ServiceSpec> for Catalog {
    fn from_iter<I: IntoIterator<Item = ServiceSpec>>(services: I) -> Self {
        let by_name = |service: ServiceSpec| (service.name.clone(), Arc::new(service));
        Self {
            services: services.into_iter().map(by_name).collect(),
            overlay: Arc::default(),
        }
    }
}

fn keep_secrets(params: &mut [ParamSpec], former: &[ParamSpec]) {
    for param in params {
        if let Some(former) = ParamSpec::find(former, &param.code) {
            // With no members left to flag, only the whole can be secret.
            let lost_member =
                param.sub_params.is_empty() && former.sub_params.iter().any(|it| it.is_sensitive);
            param.is_sensitive |= former.is_sensitive || lost_member;
            keep_secrets(&mut param.sub_params, &former.sub_params);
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
