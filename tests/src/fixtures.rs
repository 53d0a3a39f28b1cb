//! Valid inputs for every bundled service, from `fixtures/services.yaml`, for any frontend's tests.

use std::sync::LazyLock;

use heck::ToSnakeCase;
use nubes_sdk::unstable::contract::{DataType, ParamSpec, ServiceSpec};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::cloud::CATALOG;
use crate::{Cloud, hcl};

/// One instance of a service. Parameters are keyed by API code, and `"@SERVICE"` refers to the
/// instance of another fixture.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixture {
    /// The service's name.
    pub service: String,
    /// What it is created with.
    pub inputs: Value,
    /// A patch that `modify` can make; none if the service has no `modify`.
    pub change: Option<Value>,
    /// A patch that differs from the inputs as changed.
    pub drift: Value,
    /// Whether this is the second instance of its service, which has no block and must be seeded.
    #[serde(skip)]
    pub spare: bool,
    /// Whether it is a spare that refers to the same instances as the first of its service.
    #[serde(skip)]
    pub sibling: bool,
}

/// Every fixture, each after those that it refers to.
pub fn all() -> &'static [Fixture] {
    static ALL: LazyLock<Vec<Fixture>> =
        LazyLock::new(|| serde_yaml::from_str(include_str!("../fixtures/services.yaml")).unwrap());
    &ALL
}

/// The fixture of a service.
#[track_caller]
pub fn of(service: &str) -> &'static Fixture {
    let found = all().iter().find(|fixture| fixture.service == service);
    found.expect("a bundled service")
}

/// Seeds the spares, which the blocks of [`Fixture::hcl`] refer to by name.
pub fn seed_spares(cloud: &Cloud) {
    for fixture in all() {
        fixture.changed().params(&|target| {
            if target.spare {
                target.seed(cloud)
            } else {
                String::new()
            }
        });
    }
}

/// Applies a JSON merge patch: objects merge, and null removes.
pub fn merge(target: &mut Value, patch: &Value) {
    let (Some(members), Some(changes)) = (target.as_object_mut(), patch.as_object()) else {
        *target = patch.clone();
        return;
    };
    for (key, change) in changes {
        if change.is_null() {
            members.remove(key);
        } else {
            merge(members.entry(key).or_insert(Value::Null), change);
        }
    }
}

impl Fixture {
    /// The service's entry in the catalog.
    pub fn spec(&self) -> &'static ServiceSpec {
        CATALOG.service(&self.service).unwrap()
    }

    /// Whether it holds data that the platform does not list, so that a delete needs `delete_contents`.
    pub fn hides_its_data(&self) -> bool {
        ["mariadb", "kafka", "k8s_openbao", "llm_ai"].contains(&self.service.as_str())
    }

    /// The instance's name: the service's, with `-` for `_`.
    pub fn name(&self) -> String {
        let suffix = match (self.spare, self.sibling) {
            (false, _) => "",
            (true, false) => "-spare",
            (true, true) => "-sibling",
        };
        self.service.replace('_', "-") + suffix
    }

    /// Its Terraform address, `nubes_SERVICE.it`.
    pub fn address(&self) -> String {
        format!("nubes_{}.it", self.service)
    }

    /// The same with `change` applied to its inputs.
    pub fn changed(&self) -> Self {
        let mut changed = self.clone();
        if let Some(change) = &self.change {
            merge(&mut changed.inputs, change);
        }
        changed
    }

    fn target(&self, reference: &str) -> Self {
        let (service, which) = reference.split_once('/').unwrap_or((reference, ""));
        if (self.spare && !self.sibling) || !which.is_empty() {
            Self {
                spare: true,
                sibling: which == "sibling",
                ..of(service).changed()
            }
        } else {
            of(service).clone()
        }
    }

    /// The inputs by API code, with each reference replaced by `resolve(target)`.
    pub fn params(&self, resolve: &dyn Fn(&Fixture) -> String) -> Value {
        fn walk(value: &Value, resolve: &dyn Fn(&str) -> String) -> Value {
            match value {
                Value::String(text) if text.starts_with('@') => resolve(&text[1..]).into(),
                Value::Object(members) => members
                    .iter()
                    .map(|(code, member)| (code.clone(), walk(member, resolve)))
                    .collect(),
                other => other.clone(),
            }
        }
        walk(&self.inputs, &|reference| resolve(&self.target(reference)))
    }

    /// [`Fixture::params`] by attribute name, with `resource_name`.
    pub fn attributes(&self, resolve: &dyn Fn(&Fixture) -> String) -> Value {
        let mut attributes = self.to_attributes(&self.params(resolve));
        attributes["resource_name"] = self.name().into();
        attributes
    }

    /// Renames parameters to attributes. JSON values keep the API's keys.
    pub fn to_attributes(&self, params: &Value) -> Value {
        let is_object = |code: &str| {
            let mut specs = self
                .spec()
                .operations
                .iter()
                .filter_map(|op| op.param(code));
            specs.next().and_then(ParamSpec::parsed_type) == Some(DataType::MapFixed)
        };
        let snake_case = |object: &Value| {
            let members = object.as_object().unwrap().iter();
            Value::from_iter(members.map(|(code, value)| (code.to_snake_case(), value.clone())))
        };
        let mut params = params.clone();
        for (code, value) in params.as_object_mut().unwrap() {
            if is_object(code) {
                *value = snake_case(value);
            }
        }
        snake_case(&params)
    }

    /// Its resource block, referring to the other fixtures' blocks. `patch` is by attribute name.
    pub fn hcl(&self, patch: Value) -> String {
        let mut attributes = self.attributes(&|target| {
            if target.spare {
                target.name()
            } else {
                format!("${{{}.id}}", target.address())
            }
        });
        merge(&mut attributes, &patch);
        hcl::resource(&self.address(), &attributes)
    }

    /// A resource block that stands alone, since what it refers to is seeded in `cloud`.
    /// Its Terraform label and its instance's name are both `name`. `patch` is by attribute name.
    pub fn block(&self, cloud: &Cloud, name: &str, patch: Value) -> String {
        let mut attributes = self.attributes(&|target| target.seed(cloud));
        attributes["resource_name"] = name.into();
        merge(&mut attributes, &patch);
        hcl::resource(&format!("nubes_{}.{name}", self.service), &attributes)
    }

    /// Puts its instance in `cloud` with no job, unless it is there, and gives its UUID.
    pub fn seed(&self, cloud: &Cloud) -> String {
        match cloud.instance(&self.name()) {
            Ok(instance) => instance.uid,
            Err(_) => self.seed_as(cloud, &self.name(), json!({})),
        }
    }

    /// Seeds a further instance, and what it refers to. `patch` is by API code.
    pub fn seed_as(&self, cloud: &Cloud, name: &str, patch: Value) -> String {
        let mut params = self.params(&|target| target.seed(cloud));
        merge(&mut params, &patch);
        cloud.seed(&self.service, name, params).unwrap()
    }
}
