//! The sandbox's account at one moment, looked up by name.

use std::sync::LazyLock;

use nubes_sandbox::{Catalog, Instance, Sandbox};
use serde_json::{Value, json};

use super::values::{self, Values, squash};
use super::{Name, Role};

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    Catalog::load(&xtask::root().join("resources_yaml")).expect("the catalog loads")
});

#[derive(Clone, Default)]
pub struct Platform {
    pub instances: Vec<Instance>,
}

impl Platform {
    pub fn of(sandbox: &Sandbox) -> Self {
        let instances = sandbox.instances();
        Self { instances }
    }

    /// The instance that holds this name now, even if it was never created.
    pub fn instance(&self, name: &str) -> Option<&Instance> {
        let mut all = self.instances.iter();
        all.rfind(|it| it.name == name && !it.deleted)
    }

    pub fn by_uid(&self, uid: &str) -> Option<&Instance> {
        self.instances.iter().find(|it| it.uid == uid)
    }

    pub fn has_status(&self, instance: &str, status: &str) -> bool {
        self.instance(instance)
            .is_some_and(|it| it.status == status)
    }

    pub fn has(&self, name: &Name) -> bool {
        self.values(name).is_some()
    }

    /// The parameters of the sub-resource `name`, or else of its instance. `None` if it does not exist.
    pub fn values(&self, name: &Name) -> Option<Values> {
        let instance = self.instance(&name.instance)?;
        if instance.erased || instance.status == "not created" {
            return None;
        }
        let Role::SubResource {
            noun, name: key, ..
        } = &name.kind()?.role
        else {
            return Some(instance.params.clone());
        };
        let all = instance.sub_resources.get(noun)?.iter();
        let rows = Vec::from_iter(all.filter(|row| *values::get(row, key) == *name.own));
        let mut values = (*rows.first()?).clone();
        // A zone has a row for each value of a record.
        if noun == "record" {
            let inputs = rows.iter().map(|row| json!({"record": row["recordInput"]}));
            values.insert("recordInput".to_owned(), inputs.collect());
        }
        Some(values)
    }

    /// `values` as the platform would hold them: with a UUID for each reference, and real passwords.
    pub fn spell(&self, values: &Values) -> Values {
        let spell = |(key, value): (&String, &Value)| {
            let is_reference = squash(key).ends_with("uid");
            let spelled = match value {
                Value::Object(members) => Some(self.spell(members).into()),
                Value::String(name) if is_reference => {
                    self.instance(name).map(|it| it.uid.as_str().into())
                }
                Value::String(text) => self.password(text),
                _ => None,
            };
            (key.clone(), spelled.unwrap_or_else(|| value.clone()))
        };
        values.iter().map(spell).collect()
    }

    fn password(&self, text: &str) -> Option<Value> {
        let (parent, user) = text.strip_prefix("password of ")?.split_once('/')?;
        let users = self.instance(parent)?.vault.get("users")?;
        let users: Value = serde_json::from_str(users).ok()?;
        users.get(user)?.get("password").cloned()
    }
}

/// Those of `attributes` that `operation` takes, under the API's codes.
pub fn api_values(service: &str, operation: &str, attributes: &Values) -> Values {
    let service = CATALOG.service(service);
    let operation = service.and_then(|it| it.operation(operation));
    let mut coded = Values::new();
    for param in operation.iter().flat_map(|it| &it.params) {
        let code_of = |key: &String| {
            let mut codes = param.sub_params.iter().map(|it| &it.code);
            let code = codes.find(|code| squash(code) == squash(key));
            code.unwrap_or(key).clone()
        };
        let value = match values::get(attributes, &param.code) {
            Value::Null => continue,
            Value::Object(members) => {
                let members = members.iter();
                Value::from_iter(members.map(|(key, it)| (code_of(key), it.clone())))
            }
            other => other.clone(),
        };
        coded.insert(param.code.clone(), value);
    }
    coded
}
