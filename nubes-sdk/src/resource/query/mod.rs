//! What has no state of its own: reads of the platform, and operations that are run on request.

mod action;
mod allowed;
mod instance;
mod interface;
mod listing;
mod secrets;

use std::sync::Arc;

pub use interface::{Action, Declared, Listing, Registry, Source};

use super::{Attribute, AttributeType, InstanceType, Presence, controls};
use crate::contract::Catalog;
use crate::value::{Lookup, Object, Value};
use crate::{Error, Result, ServiceId};

const SERVICE: &str = "service";
const INSTANCE_ID: &str = "instance_id";
const NAME: &str = "resource_name";

/// All that an [`Engine`](super::Engine) offers besides resource types.
#[derive(Clone)]
pub struct Queries {
    /// Reads whose results a frontend may store: one a service, `instances` and `allowed_values`.
    pub sources: Registry<dyn Source>,
    /// Reads whose results must never be stored: `vault_secrets`.
    pub secrets: Registry<dyn Source>,
    /// For each service, the search for its instances.
    pub listings: Registry<dyn Listing>,
    /// `restart`, `redeploy` and `reconcile`.
    pub actions: Registry<dyn Action>,
}

impl Queries {
    pub(super) fn new(catalog: &Catalog, types: Vec<Arc<InstanceType>>) -> Self {
        let services = Services(types.into());
        let each = || services.0.iter().cloned();
        let general: [Arc<dyn Source>; 2] = [
            Arc::new(listing::Instances::new(services.clone())),
            Arc::new(allowed::AllowedValues::new(services.clone())),
        ];
        let secrets: Arc<dyn Source> = Arc::new(secrets::VaultSecrets::new(services.clone()));
        Self {
            sources: each()
                .map(|ty| Arc::new(instance::OneInstance::new(ty)) as _)
                .chain(general)
                .collect(),
            secrets: [secrets].into_iter().collect(),
            listings: each()
                .map(|ty| Arc::new(listing::OfService::new(&ty)) as _)
                .collect(),
            actions: action::all(catalog).collect(),
        }
    }
}

/// The instance types, by their service's name or id.
#[derive(Clone)]
struct Services(Arc<[Arc<InstanceType>]>);

impl Services {
    fn by_id(&self, id: ServiceId) -> Option<&InstanceType> {
        self.0
            .iter()
            .map(Arc::as_ref)
            .find(|ty| ty.service().service_id == id)
    }

    /// The one that the argument `service` names, if that is set and known.
    fn chosen(&self, config: &Object) -> Result<Option<&InstanceType>> {
        let find = |name: &str| {
            self.0
                .iter()
                .map(Arc::as_ref)
                .find(|ty| ty.service().name == name)
                .ok_or_else(|| {
                    let names = Vec::from_iter(self.0.iter().map(|ty| ty.service().name.as_str()));
                    let names = names.join(", ");
                    Error::invalid(
                        SERVICE,
                        format!("{SERVICE} must be one of {names}; it is {name:?}"),
                    )
                })
        };
        config.at(SERVICE).as_str().map(find).transpose()
    }

    fn required(&self, config: &Object) -> Result<&InstanceType> {
        self.chosen(config)?
            .ok_or_else(|| Error::invalid(SERVICE, format!("{SERVICE} is required")))
    }
}

fn result(name: &str, ty: AttributeType, description: &str) -> Attribute {
    Attribute::new(name, ty, Presence::Computed, description)
}

/// `results` under the arguments that were given, which keep their spelling.
fn answer(config: &Object, results: impl IntoIterator<Item = (String, Value)>) -> Object {
    let given = config
        .clone()
        .into_iter()
        .filter(|(_, value)| !value.is_null());
    results.into_iter().chain(given).collect()
}

/// Checks that an instance is picked either by the UUID in `id` or by name.
fn check_selector(config: &Object, id: &str) -> Option<Error> {
    let [by_id, by_name] = [id, NAME].map(|name| config.at(name));
    if by_id.is_known() && by_name.is_known() && by_id.is_null() == by_name.is_null() {
        return Some(Error::invalid(
            id,
            format!("exactly one of {id} and {NAME} must be set"),
        ));
    }
    check_uid(config, id)
}

fn check_uid(config: &Object, name: &str) -> Option<Error> {
    config
        .at(name)
        .as_str()
        .and_then(|_| controls::uid_at(config, name).err())
}
