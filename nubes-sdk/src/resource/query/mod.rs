//! What has no state of its own: reads of the platform, and operations that are run on request.

mod action;
mod allowed;
mod arguments;
mod instance;
mod listing;
mod secrets;
mod selection;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub(crate) use self::allowed::values_of;
pub use self::allowed::{Choices, example_of, takes_no_address};
use self::arguments::Services;
pub use self::selection::{
    Selection, USUAL_STATUSES, is_about_one_instance, locate, service_id, with_service_name,
};
use super::context::Context;
use super::kinds::InstanceType;
use super::schema::Schema;
use crate::client::InstanceRow;
use crate::contract::Catalog;
use crate::value::Object;
use crate::{Error, ErrorKind, Result};

/// Queries of one kind, by name.
pub type Registry = BTreeMap<String, Arc<Query>>;

/// All that an engine offers besides resource types.
#[derive(Clone)]
pub struct Queries {
    /// Reads whose results a frontend may store: one a service, `instances` and `allowed_values`.
    pub sources: Registry,
    /// Reads whose results must never be stored: `vault_secrets`.
    pub secrets: Registry,
    /// For each service, the search for its instances.
    pub listings: Registry,
    /// `restart`, `redeploy` and `reconcile`.
    pub actions: Registry,
}

/// A read, a search or an action.
pub struct Query {
    name: String,
    task: Task,
    services: Services,
    /// Built on demand: most runs of a frontend use few queries.
    schema: OnceLock<Schema>,
}

enum Task {
    Instance(Arc<InstanceType>),
    Instances(Catalog),
    AllowedValues,
    Secrets,
    Listing(Arc<InstanceType>, Catalog),
    Action(&'static str, Catalog),
}

impl Queries {
    pub(super) fn new(catalog: &Catalog, types: Vec<Arc<InstanceType>>) -> Self {
        let services = Services(types.into());
        let query = |name: &str, task| {
            let (name, services, schema) = (name.to_owned(), services.clone(), OnceLock::new());
            (
                name.clone(),
                Arc::new(Query {
                    name,
                    task,
                    services,
                    schema,
                }),
            )
        };
        let each = |task: &dyn Fn(_) -> Task| -> Registry {
            services
                .0
                .iter()
                .map(|ty| query(&ty.service().name, task(ty.clone())))
                .collect()
        };
        let general = [
            query("instances", Task::Instances(catalog.clone())),
            query("allowed_values", Task::AllowedValues),
        ];
        Self {
            sources: each(&Task::Instance).into_iter().chain(general).collect(),
            secrets: [query("vault_secrets", Task::Secrets)].into(),
            listings: each(&|ty| Task::Listing(ty, catalog.clone())),
            actions: action::ALL
                .map(|(name, about)| query(name, Task::Action(about, catalog.clone())))
                .into(),
        }
    }
}

impl Query {
    /// The name without a frontend's prefix.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The arguments and, as computed attributes, the results.
    pub fn schema(&self) -> &Schema {
        self.schema.get_or_init(|| match &self.task {
            Task::Instance(ty) => instance::schema(ty),
            Task::Instances(_) => listing::schema(),
            Task::AllowedValues => allowed::schema(),
            Task::Secrets => secrets::schema(),
            Task::Listing(..) => listing::schema_for(&self.name),
            Task::Action(about, _) => action::schema(about),
        })
    }

    /// Checks the arguments offline. Unknown values pass.
    pub fn validate(&self, config: &Object) -> Result<()> {
        let own = match &self.task {
            Task::Instance(_) => instance::check(config),
            Task::Instances(_) | Task::Listing(..) => self.services.chosen(config).map(drop),
            Task::AllowedValues => allowed::check(&self.services, config),
            Task::Secrets => secrets::check(&self.services, config),
            Task::Action(..) => action::check(config),
        };
        Error::all(self.schema().check(config).into_iter().chain(own.err()))
    }

    /// Carries out a read or an action, and gives the results under the arguments as they were given.
    pub async fn run(&self, cx: &Context, config: &Object) -> Result<Object> {
        self.validate(config)?;
        let mut results = match &self.task {
            Task::Instance(ty) => instance::read(ty, cx, config).await?,
            Task::Instances(catalog) | Task::Listing(_, catalog) => {
                listing::read(catalog, cx, config).await?
            }
            Task::AllowedValues => allowed::read(&self.services, cx, config).await?,
            Task::Secrets => secrets::read(&self.services, cx, config).await?,
            Task::Action(_, catalog) => action::run(catalog, &self.name, cx, config).await?,
        };
        results.extend(config.clone().into_iter().filter(|(_, it)| !it.is_null()));
        results.retain(|name, _| self.schema().attribute(name).is_some());
        Ok(results)
    }

    /// For a search, the instances that the resource type of the same name could import.
    pub async fn list(&self, cx: &Context, config: &Object) -> Result<Vec<InstanceRow>> {
        self.validate(config)?;
        match &self.task {
            Task::Listing(ty, catalog) => {
                listing::importable(catalog, cx, &ty.service().name, config).await
            }
            _ => Err(Error::new(
                ErrorKind::InvalidInput,
                format!("{} is no search", self.name),
            )),
        }
    }
}
