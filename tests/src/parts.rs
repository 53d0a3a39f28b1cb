//! Valid inputs for every kind of sub-resource, from `fixtures/sub_resources.yaml`.

use std::sync::LazyLock;

use heck::ToSnakeCase;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fixtures::{self, Fixture, merge};
use crate::{Cloud, hcl};

/// One sub-resource, whose parent is the seeded [`Fixture`] of its service.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// The parent's service.
    pub service: String,
    /// What it is, such as `user`.
    pub noun: String,
    /// What follows the parent in its import id.
    pub name: String,
    /// What it is created with, by API code.
    pub inputs: Value,
    /// A patch that it takes in place, if it has a modifying operation.
    pub change: Option<Value>,
    /// The nouns of the same parent that must exist first.
    #[serde(default)]
    pub after: Vec<String>,
    /// Whether the sandbox shows it in its parent's state.
    #[serde(default)]
    pub listed: bool,
    /// Whether the parent must be suspended.
    #[serde(default)]
    pub suspended: bool,
}

/// Every part, each after those that it needs.
pub fn all() -> &'static [Part] {
    static ALL: LazyLock<Vec<Part>> = LazyLock::new(|| {
        serde_yaml::from_str(include_str!("../fixtures/sub_resources.yaml")).unwrap()
    });
    &ALL
}

/// The part of a resource type, such as `postgres_user`.
#[track_caller]
pub fn of(kind: &str) -> &'static Part {
    let found = all().iter().find(|part| part.kind() == kind);
    found.expect("a kind of sub-resource")
}

impl Part {
    /// Its resource type, such as `postgres_user`.
    pub fn kind(&self) -> String {
        format!("{}_{}", self.service, self.noun)
    }

    /// Its Terraform address, `nubes_KIND.it`.
    pub fn address(&self) -> String {
        format!("nubes_{}.it", self.kind())
    }

    /// The parent's fixture.
    pub fn parent(&self) -> &'static Fixture {
        fixtures::of(&self.service)
    }

    /// Its operation that begins with one of `verbs`, if it has one.
    pub fn operation(&self, verbs: [&str; 2]) -> Option<String> {
        let mut names = verbs.iter().map(|verb| format!("{verb}_{}", self.noun));
        names.find(|name| self.parent().spec().operation(name).is_some())
    }

    /// The same with `change` applied to its inputs.
    pub fn changed(&self) -> Self {
        let mut changed = self.clone();
        merge(
            &mut changed.inputs,
            self.change.as_ref().unwrap_or(&json!({})),
        );
        changed
    }

    /// Seeds the parent, unless it is there, and gives its UUID.
    pub fn seed_parent(&self, cloud: &Cloud) -> String {
        let uid = self.parent().seed(cloud);
        if self.suspended {
            cloud.set_status(&uid, "suspended").unwrap();
        }
        uid
    }

    /// The inputs by API code. What they refer to is seeded.
    pub fn params(&self, cloud: &Cloud) -> Value {
        let inputs = self.inputs.clone();
        let fixture = Fixture {
            inputs,
            ..self.parent().clone()
        };
        fixture.params(&|target| target.seed(cloud))
    }

    /// [`Part::params`] by attribute name, with the parent, which is seeded.
    pub fn attributes(&self, cloud: &Cloud) -> Value {
        let mut attributes = json!({format!("{}_id", self.service): self.seed_parent(cloud)});
        for (code, value) in self.params(cloud).as_object().unwrap() {
            attributes[code.to_snake_case()] = value.clone();
        }
        attributes
    }

    /// Its resource block, which depends on the blocks of `after`. `patch` is by attribute name.
    pub fn hcl(&self, cloud: &Cloud, patch: Value) -> String {
        let first = |noun| format!("nubes_{}_{noun}.it", self.service);
        let first = Vec::from_iter(self.after.iter().map(first)).join(", ");
        let order = format!("\ndepends_on = [{first}]\n");
        self.block(cloud, "it", patch).replacen('\n', &order, 1)
    }

    /// A resource block that stands alone under the label `label`. `patch` is by attribute name.
    pub fn block(&self, cloud: &Cloud, label: &str, patch: Value) -> String {
        let mut attributes = self.attributes(cloud);
        merge(&mut attributes, &patch);
        hcl::resource(&format!("nubes_{}.{label}", self.kind()), &attributes)
    }

    /// Creates it as a portal user would. `patch` is by API code.
    #[track_caller]
    pub fn seed(&self, cloud: &Cloud, patch: Value) {
        let (parent, mut params) = (self.seed_parent(cloud), self.params(cloud));
        merge(&mut params, &patch);
        let operation = self.operation(["create", "add"]).unwrap();
        cloud.run(&parent, &operation, params).unwrap();
    }

    /// All of its kind that the parent has in the sandbox, each by API code.
    pub fn live(&self, cloud: &Cloud) -> Vec<Value> {
        let mut parent = cloud.instance(&self.parent().name()).unwrap();
        let parts = parent.sub_resources.remove(&self.noun).unwrap();
        parts.into_iter().map(Value::from).collect()
    }
}
