//! The package schema, from which `pulumi package gen-sdk` makes a typed SDK.

use std::collections::BTreeSet;
use std::env;

use nubes_sdk::unstable::cloud::plugin::settings;
use nubes_sdk::unstable::resource::{Attribute, AttributeType, Engine, Presence, Schema};
use nubes_sdk::unstable::value::{Field, Kind};
use serde_json::{Map, Value as Json, json};

use crate::functions::{results, sources};
use crate::names::{PACKAGE, function_token, property, type_token};
use crate::wire::ID;

/// The schema of everything that `engine` offers.
pub fn describe(engine: &Engine) -> Json {
    let mut types = Types {
        declared: Map::new(),
        resources: engine.types().map(|ty| type_token(ty.name())).collect(),
    };
    let mut resources = Map::new();
    for ty in engine.types() {
        let (name, schema) = (ty.name(), ty.schema());
        let inputs = types.inputs(name, schema);
        let outputs = schema.stored().filter(|attribute| attribute.name != ID);
        let mut resource = types.object(name, outputs, is_always_present);
        resource["description"] = schema.description.as_str().into();
        resource["inputProperties"] = inputs["properties"].clone();
        resource["requiredInputs"] = inputs["required"].clone();
        resources.insert(type_token(name), resource);
    }
    let mut functions = Map::new();
    for source in sources(engine) {
        let (name, schema) = (source.name(), source.schema());
        let function = json!({
            "description": schema.description,
            "inputs": types.inputs(name, schema),
            "outputs": types.object(name, results(schema).stored(), is_always_present),
        });
        functions.insert(function_token(name), function);
    }
    let settings = types.inputs(PACKAGE, &settings::SCHEMA)["properties"].take();
    let mut package = json!({
        "name": PACKAGE,
        "displayName": "Nubes Cloud",
        "description": env!("CARGO_PKG_DESCRIPTION"),
        "version": env!("CARGO_PKG_VERSION"),
        "license": env!("CARGO_PKG_LICENSE"),
        "config": {"variables": settings},
        "provider": {"description": settings::SCHEMA.description, "inputProperties": settings},
        "resources": resources,
        "functions": functions,
        "types": types.declared,
        "language": {
            "nodejs": {"respectSchemaVersion": true},
            "python": {"respectSchemaVersion": true, "pyproject": {"enabled": true}},
        },
    });
    if let Some(url) = download_url() {
        package["pluginDownloadURL"] = url.into();
    }
    package
}

/// Where Pulumi gets this plugin on a machine that lacks it. A release knows the registry that it
/// was built for, and the same variable names another when an SDK is generated.
fn download_url() -> Option<String> {
    let named = env::var("NUBES_REGISTRY_HOST").ok();
    let hosts = [named.as_deref(), option_env!("NUBES_REGISTRY_HOST")];
    let host = hosts.into_iter().flatten().find(|host| !host.is_empty())?;
    Some(format!(
        "https://{host}/releases/{}",
        env!("CARGO_PKG_VERSION")
    ))
}

/// The object types that properties refer to.
struct Types {
    declared: Map<String, Json>,
    resources: BTreeSet<String>,
}

impl Types {
    fn inputs(&mut self, owner: &str, schema: &Schema) -> Json {
        let inputs = schema.stored();
        self.object(
            owner,
            inputs.filter(|attribute| attribute.presence != Presence::Computed),
            |attribute| attribute.presence == Presence::Required,
        )
    }

    fn object<'a>(
        &mut self,
        owner: &str,
        attributes: impl Iterator<Item = &'a Attribute>,
        is_required: fn(&Attribute) -> bool,
    ) -> Json {
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for attribute in attributes {
            let mut spec = self.of_attribute(&format!("{owner}_{}", attribute.name), attribute);
            // Our flags' defaults are only told: an SDK would write a declared one into the inputs.
            spec["description"] = match attribute.default.to_text().as_str() {
                "" => attribute.description.as_str().into(),
                default => format!("{} Default: {default}.", attribute.description).into(),
            };
            if attribute.sensitive {
                spec["secret"] = true.into();
            }
            properties.insert(property(&attribute.name), spec);
            required.extend(is_required(attribute).then(|| property(&attribute.name)));
        }
        json!({"type": "object", "properties": properties, "required": required})
    }

    fn of_attribute(&mut self, name: &str, attribute: &Attribute) -> Json {
        match &attribute.ty {
            AttributeType::String => named("string"),
            AttributeType::Integer => named("integer"),
            AttributeType::Boolean => named("boolean"),
            AttributeType::StringList => list_of(named("string")),
            AttributeType::StringMap => map_of(named("string")),
            AttributeType::Json => match &attribute.field {
                Some(field) => self.of_field(name, field),
                None if attribute.presence == Presence::Computed => list_of(map_of(any())),
                None => map_of(any()),
            },
            AttributeType::Object(members) => {
                // The type serves outputs too, in which any member may be missing.
                let object = self.object(name, members.iter(), |_| false);
                self.declare(name, object)
            }
        }
    }

    /// The type of a value that has the API's keys.
    fn of_field(&mut self, name: &str, field: &Field) -> Json {
        match &field.kind {
            Kind::Text | Kind::Reference(_) => named("string"),
            Kind::Integer => named("integer"),
            Kind::Boolean => named("boolean"),
            Kind::Json => any(),
            Kind::Map => map_of(any()),
            Kind::Array => list_of(named("string")),
            Kind::Object(members) => self.of_members(name, members),
            Kind::Entries(members) => list_of(self.of_members(name, members)),
        }
    }

    fn of_members(&mut self, name: &str, members: &[Field]) -> Json {
        let fits = |member: &Field| {
            let code = member.code.as_str();
            property(&member.attribute).eq_ignore_ascii_case(code) || member.attribute == code
        };
        if !members.iter().all(fits) {
            return map_of(any());
        }
        let mut properties = Map::new();
        for member in members {
            let mut spec = self.of_field(&format!("{name}_{}", member.attribute), member);
            spec["description"] = member.description.as_str().into();
            properties.insert(member.code.clone(), spec);
        }
        self.declare(name, json!({"type": "object", "properties": properties}))
    }

    /// A reference to `object`, under a name that nothing else has: an SDK makes a class of each.
    fn declare(&mut self, name: &str, object: Json) -> Json {
        let mut token = type_token(name);
        let differs = |token: &String| self.declared.get(token).is_some_and(|it| *it != object);
        while self.resources.contains(&token) || differs(&token) {
            token.push_str("Value");
        }
        let reference = json!({"$ref": format!("#/types/{token}")});
        self.declared.insert(token, object);
        reference
    }
}

fn is_always_present(attribute: &Attribute) -> bool {
    let is_collection = matches!(
        attribute.ty,
        AttributeType::StringList | AttributeType::StringMap
    );
    attribute.name == ID
        || attribute.presence == Presence::Required
        || !attribute.default.is_null()
        || (attribute.presence == Presence::Computed && is_collection && !attribute.sensitive)
}

fn named(name: &str) -> Json {
    json!({"type": name})
}

fn any() -> Json {
    json!({"$ref": "pulumi.json#/Any"})
}

fn list_of(items: Json) -> Json {
    json!({"type": "array", "items": items})
}

fn map_of(values: Json) -> Json {
    json!({"type": "object", "additionalProperties": values})
}

#[cfg(test)]
mod tests {
    use nubes_sdk::unstable::cloud::load_engine;

    use super::*;

    #[test]
    fn every_type_is_a_resource_with_no_id_no_default_and_no_write_only_input() {
        let engine = load_engine().unwrap();
        let package = describe(&engine);
        let resources = package["resources"].as_object().unwrap();
        assert_eq!(resources.len(), engine.types().count());
        for (token, resource) in resources {
            assert!(resource["properties"].get("id").is_none(), "{token}");
            for (name, input) in resource["inputProperties"].as_object().unwrap() {
                assert!(!name.ends_with("Wo") && !name.ends_with("WoVersion"));
                assert!(input.get("default").is_none(), "{token} {name}");
            }
        }
    }

    #[test]
    fn structures_are_native_types_and_secrets_are_marked() {
        let package = describe(&load_engine().unwrap());
        let inputs = |name| &package["resources"][type_token(name)]["inputProperties"];
        let entry = &inputs("vc_vdc")["storageConfig"]["items"]["$ref"];
        assert_eq!(entry, "#/types/nubes:index:VcVdcStorageConfig");
        let entry = &package["types"]["nubes:index:VcVdcStorageConfig"]["properties"];
        assert_eq!(entry["size"]["type"], "integer");
        assert_eq!(inputs("nodejs")["jsonEnv"]["secret"], true);
        assert_eq!(package["config"]["variables"]["apiToken"]["secret"], true);
    }
}
