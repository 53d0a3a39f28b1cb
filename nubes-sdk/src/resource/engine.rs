//! The resource types of a catalog, by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::kinds::{GenericInstance, InstanceType, OperationType, SubResourceType};
use super::lifecycle::ResourceType;
use super::query::Queries;
use crate::contract::Catalog;
use crate::value::{Field, Object};
use crate::{Error, ErrorKind, Path, Result};

/// Every resource type that a frontend offers.
#[derive(Clone)]
pub struct Engine {
    catalog: Catalog,
    types: BTreeMap<String, Arc<dyn ResourceType>>,
    queries: Queries,
}

impl Engine {
    /// The types that the rules derive from `catalog`.
    pub fn new(catalog: Catalog) -> Result<Self> {
        let instances: Vec<_> = catalog
            .services()
            .filter(|service| service.operation("create").is_some())
            .map(|service| Arc::new(InstanceType::new(service.clone())))
            .collect();
        let mut engine = Self {
            catalog: catalog.clone(),
            types: BTreeMap::new(),
            queries: Queries::new(&catalog, instances.clone()),
        };
        for instance in instances {
            engine.add(instance)?;
        }
        for service in catalog.services() {
            for sub_resource in SubResourceType::all_of(service) {
                engine.add(Arc::new(sub_resource))?;
            }
            for operation in OperationType::all_of(&catalog, service) {
                engine.add(Arc::new(operation))?;
            }
        }
        engine.add(Arc::new(GenericInstance::new(catalog.clone())))?;
        engine.add(Arc::new(OperationType::any(&catalog)))?;
        Ok(engine)
    }

    /// Adds a type, unless its name is taken or two of its attributes share a name.
    pub fn add(&mut self, resource: Arc<dyn ResourceType>) -> Result<()> {
        let name = resource.name();
        let refuse = |cause: String| Err(Error::new(ErrorKind::Configuration, cause));
        if self.types.contains_key(name) {
            return refuse(format!("the name {name} is taken by another resource"));
        }
        let mut names: Vec<&str> = resource
            .schema()
            .attributes
            .iter()
            .map(|attribute| attribute.name.as_str())
            .collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return refuse(format!(
                "{name} would have two attributes called {}",
                pair[0]
            ));
        }
        self.types.insert(name.to_owned(), resource);
        Ok(())
    }

    /// The catalog behind the types.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The reads and actions, which have no state.
    pub fn queries(&self) -> &Queries {
        &self.queries
    }

    /// All types, by name.
    pub fn types(&self) -> impl Iterator<Item = &Arc<dyn ResourceType>> {
        self.types.values()
    }

    /// The parameters of an imported `state` that its configuration should leave out, if it can.
    ///
    /// These are the ones that another type exists to set, and those whose value the catalog refuses.
    pub fn unmanaged_after_import(&self, ty: &dyn ResourceType, state: &Object) -> Vec<Path> {
        let def = ty.def();
        let setters = self.types().map(|other| other.def()).filter(|other| {
            other.only_sets_values()
                && def.parent().is_none()
                && other.anchor.service_id() == def.anchor.service_id()
        });
        let theirs = Vec::from_iter(setters.map(|other| other.fields.all()));
        let unmanaged = def.fields.slots().filter(|slot| {
            let code = &slot.top().code;
            let is_theirs = theirs.iter().any(|it| Field::find(it, code).is_some());
            let is_refused = !slot.field.check(slot.get(state), &slot.place()).is_empty();
            is_theirs || is_refused
        });
        unmanaged.map(|slot| slot.place().path).collect()
    }

    /// The type of that name.
    pub fn get(&self, name: &str) -> Result<&Arc<dyn ResourceType>> {
        self.types.get(name).ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidInput,
                format!("there is no resource type {name:?}"),
            )
        })
    }
}
