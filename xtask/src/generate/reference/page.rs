//! What the engine offers, as a list of pages.

use std::sync::Arc;

use anyhow::Result;
use nubes_sdk::unstable::contract::ServiceSpec;
use nubes_sdk::unstable::modifier::Modifier;
use nubes_sdk::unstable::resource::query::Registry;
use nubes_sdk::unstable::resource::{
    Attribute, Definition, Engine, OperationType, Presence, ResourceType, Schema, SubResourceType,
};
use nubes_sdk::unstable::value::OperationKind;

use super::language::Language;

/// A kind of Terraform block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Block {
    Resource,
    Data,
    Ephemeral,
    List,
    Action,
}

impl Block {
    pub const ALL: [Self; 5] = [
        Self::Resource,
        Self::Data,
        Self::Ephemeral,
        Self::List,
        Self::Action,
    ];

    /// Its keyword, and its title and folder in the Terraform Registry.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Resource => ["resource", "Resource", "resources"],
            Self::Data => ["data", "Data Source", "data-sources"],
            Self::Ephemeral => ["ephemeral", "Ephemeral Resource", "ephemeral-resources"],
            Self::List => ["list", "List Resource", "list-resources"],
            Self::Action => ["action", "Action", "actions"],
        }
    }

    pub fn keyword(self) -> &'static str {
        self.names()[0]
    }

    pub fn title(self) -> &'static str {
        self.names()[1]
    }

    pub fn folder(self) -> &'static str {
        self.names()[2]
    }
}

/// What a resource stands for.
pub enum Role<'a> {
    Instance,
    /// With the attribute of its parent, and those that make up its name.
    Child(String, Vec<&'a str>),
    Operation,
    Modifier(&'a Modifier),
    /// It belongs to no one service, or is no resource.
    Other,
}

pub struct Page<'a> {
    pub block: Block,
    /// The name without the provider's prefix.
    pub name: &'a str,
    pub schema: &'a Schema,
    /// A resource's definition.
    pub def: Option<&'a Definition>,
    pub service: Option<&'a ServiceSpec>,
    pub role: Role<'a>,
    pub language: Language<'a>,
}

impl Page<'_> {
    /// Its file, from the docs' folder.
    pub fn path(&self) -> String {
        format!("{}/{}.md", self.block.folder(), self.name)
    }

    /// The attribute that names the instance which it acts on.
    pub fn parent(&self) -> Option<&str> {
        match &self.role {
            Role::Child(parent, _) => Some(parent),
            Role::Modifier(modifier) => Some(modifier.def().anchor.attribute.as_str()),
            Role::Operation => self.schema.attributes.first().map(|first| &*first.name),
            Role::Instance | Role::Other => None,
        }
    }

    /// Whether a create needs `attribute`. Schemas demand less, so that imports can do without.
    pub fn needs(&self, attribute: &Attribute) -> bool {
        let creates = matches!(
            self.role,
            Role::Instance | Role::Child(..) | Role::Operation
        );
        let field = attribute.field.as_ref().filter(|_| !attribute.write_only);
        attribute.presence == Presence::Required
            || creates && field.is_some_and(|field| field.is_needed(OperationKind::Create))
    }

    /// Whether an example writes `attribute`. A name is written even if it has a default.
    pub fn shows(&self, attribute: &Attribute) -> bool {
        let is_name = |names: &[&str]| names.contains(&attribute.name.as_str());
        self.needs(attribute) || matches!(&self.role, Role::Child(_, names) if is_name(names))
    }
}

/// An English page for everything in `engine`, of which `modifiers` are a part.
pub fn all<'a>(engine: &'a Engine, modifiers: &'a [Arc<Modifier>]) -> Result<Vec<Page<'a>>> {
    let mut roles = Vec::new();
    for service in engine.catalog().services() {
        if service.operation("create").is_some() {
            roles.push((engine.get(&service.name)?, service, Role::Instance));
        }
        for child in SubResourceType::all_of(service) {
            let ty = engine.get(child.name())?;
            let parent = child.def().anchor.attribute.as_str();
            let name = ty
                .def()
                .identity
                .iter()
                .map(|it| it.attribute.as_str())
                .collect();
            roles.push((ty, service, Role::Child(parent.to_owned(), name)));
        }
        for action in OperationType::all_of(engine.catalog(), service) {
            roles.push((engine.get(action.name())?, service, Role::Operation));
        }
    }
    for modifier in modifiers {
        let ty = engine.get(modifier.name())?;
        roles.push((ty, modifier.service(), Role::Modifier(modifier)));
    }

    let mut pages = Vec::new();
    for ty in engine.types() {
        let known = roles.iter().position(|(other, ..)| Arc::ptr_eq(other, ty));
        let (service, role) = match known.map(|index| roles.swap_remove(index)) {
            Some((_, service, role)) => (Some(service.as_ref()), role),
            None => (None, Role::Other),
        };
        pages.push(Page {
            block: Block::Resource,
            name: ty.name(),
            schema: ty.schema(),
            def: Some(ty.def()),
            service,
            role,
            language: Language::English,
        });
    }
    let queries = engine.queries();
    pages.extend(declared(engine, Block::Data, &queries.sources));
    pages.extend(declared(engine, Block::Ephemeral, &queries.secrets));
    pages.extend(declared(engine, Block::List, &queries.listings));
    pages.extend(declared(engine, Block::Action, &queries.actions));
    Ok(pages)
}

fn declared<'a>(
    engine: &'a Engine,
    block: Block,
    registry: &'a Registry,
) -> impl Iterator<Item = Page<'a>> {
    registry.values().map(move |each| Page {
        block,
        name: each.name(),
        schema: each.schema(),
        def: None,
        service: engine.catalog().service(each.name()).map(Arc::as_ref),
        role: Role::Other,
        language: Language::English,
    })
}
