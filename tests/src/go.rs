//! The Go provider's schema, from `fixtures/go_schema.yaml`, and states in its form.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Value, json};

/// The Go provider's address.
pub const ADDRESS: &str = "registry.terraform.io/repinoid/nubes";

/// A resource's attributes and their types. `a.b` is a member of the object `a`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resource {
    /// Those that a configuration must set.
    pub required: BTreeMap<String, String>,
    /// Those that it may set.
    pub optional: BTreeMap<String, String>,
    /// Those that it can only read.
    pub computed: BTreeMap<String, String>,
    /// The names of the sensitive ones.
    pub sensitive: Vec<String>,
}

/// Every resource, by type name.
pub fn schema() -> &'static BTreeMap<String, Resource> {
    static ALL: LazyLock<BTreeMap<String, Resource>> =
        LazyLock::new(|| serde_yaml::from_str(include_str!("../fixtures/go_schema.yaml")).unwrap());
    &ALL
}

/// The resource at an address such as `nubes_s3.it`.
#[track_caller]
pub fn resource(address: &str) -> &'static Resource {
    &schema()[address.split('.').next().unwrap()]
}

/// A state file of the Go provider with these objects: address, attributes, and whether tainted.
pub fn state(objects: &[(String, Value, bool)]) -> String {
    let entry = |(address, attributes, tainted): &(String, Value, bool)| {
        let (kind, name) = address.split_once('.').unwrap();
        let attributes = resource(address).stored("", attributes);
        let mut object = json!({"schema_version": 0, "attributes": attributes});
        if *tainted {
            object["status"] = "tainted".into();
        }
        let provider = format!("provider[\"{ADDRESS}\"]");
        json!({"mode": "managed", "type": kind, "name": name, "provider": provider, "instances": [object]})
    };
    let resources = Value::from_iter(objects.iter().map(entry));
    json!({"version": 4, "terraform_version": "1.5.7", "serial": 1, "lineage": "go", "resources": resources})
        .to_string()
}

impl Resource {
    /// Every attribute and member, with its type.
    pub fn attributes(&self) -> impl Iterator<Item = (&String, &String)> {
        self.required
            .iter()
            .chain(&self.optional)
            .chain(&self.computed)
    }

    /// `attributes` as its users must write them: JSON as strings, and `{}` for a required object.
    pub fn written(&self, attributes: &Value) -> Value {
        let mut written = attributes.clone();
        for (path, ty) in self.attributes() {
            let pointer = format!("/{}", path.replace('.', "/"));
            match (ty.as_str(), written.pointer_mut(&pointer)) {
                ("string", Some(value)) if !value.is_string() => *value = value.to_string().into(),
                ("object", None) if self.required.contains_key(path) => written[path] = json!({}),
                _ => {}
            }
        }
        written
    }

    /// `given` with exactly the attributes under `prefix`, those that it lacks as null.
    fn stored(&self, prefix: &str, given: &Value) -> Value {
        let attribute = |(path, ty): (&String, &String)| {
            let name = path
                .strip_prefix(prefix)
                .filter(|name| !name.contains('.'))?;
            let value = match &given[name] {
                members if ty == "object" && !members.is_null() => {
                    self.stored(&format!("{path}."), members)
                }
                value => value.clone(),
            };
            Some((name.to_owned(), value))
        };
        self.attributes().filter_map(attribute).collect()
    }
}
