//! The engine's schemas and type names, as Terraform wants them.

use std::collections::HashMap;

use nubes_sdk::unstable::resource::query::Registry;
use nubes_sdk::unstable::resource::{Attribute, AttributeType, Engine, Presence, Schema};

use crate::identity;
use crate::proto::{self, nested_type::Nesting};
use crate::wire::Type;

/// The version of every resource's schema. The Go provider's state has version 0.
pub const RESOURCE_VERSION: i64 = 1;

const PREFIX: &str = "nubes_";

/// The engine's name for one of Terraform's types.
pub fn engine_name(type_name: &str) -> &str {
    type_name.strip_prefix(PREFIX).unwrap_or(type_name)
}

fn type_name(name: &str) -> String {
    format!("{PREFIX}{name}")
}

/// Fills in the schemas of all that `engine` offers.
pub fn describe(engine: &Engine, all: &mut proto::ProviderSchema) {
    let versioned = |schema| proto::Schema {
        version: RESOURCE_VERSION,
        ..plain(schema)
    };
    all.resource_schemas = engine
        .types()
        .map(|ty| (type_name(ty.name()), versioned(ty.schema())))
        .collect();
    let queries = engine.queries();
    all.data_source_schemas = by_name(&queries.sources, plain);
    all.ephemeral_resource_schemas = by_name(&queries.secrets, plain);
    all.list_resource_schemas = by_name(&queries.listings, plain);
    all.action_schemas = by_name(&queries.actions, |schema| proto::ActionSchema {
        schema: Some(plain(schema)),
    });
}

/// The identity schemas. A type has an identity if it can be listed.
pub fn identities(engine: &Engine) -> HashMap<String, proto::IdentitySchema> {
    by_name(&engine.queries().listings, |_| identity::schema())
}

fn by_name<S>(registry: &Registry, translate: impl Fn(&Schema) -> S) -> HashMap<String, S> {
    registry
        .values()
        .map(|ty| (type_name(ty.name()), translate(ty.schema())))
        .collect()
}

/// The schema of a block, with no version.
pub fn plain(schema: &Schema) -> proto::Schema {
    let block = proto::Block {
        attributes: schema.attributes.iter().map(attribute).collect(),
        description: schema.description.clone(),
    };
    proto::Schema {
        version: 0,
        block: Some(block),
    }
}

fn attribute(source: &Attribute) -> proto::Attribute {
    let (r#type, nested_type) = match &source.ty {
        AttributeType::Object(members) => {
            let attributes = members.iter().map(attribute).collect();
            (
                Vec::new(),
                Some(proto::NestedType {
                    attributes,
                    nesting: Nesting::Single.into(),
                }),
            )
        }
        ty => (Type::from(ty).to_bytes(), None),
    };
    proto::Attribute {
        name: source.name.clone(),
        description: source.description.clone(),
        r#type,
        nested_type,
        required: source.presence == Presence::Required,
        optional: matches!(
            source.presence,
            Presence::Optional | Presence::OptionalComputed
        ),
        computed: matches!(
            source.presence,
            Presence::Computed | Presence::OptionalComputed
        ),
        sensitive: source.sensitive,
        write_only: source.write_only,
    }
}
