//! A configuration that is applied already, and an edit of it.

use std::fmt;

use fastrand::Rng;
use nubes_sdk::unstable::contract::ParamSpec;
use nubes_tests::fixtures::{self, merge};
use nubes_tests::{Cloud, Value, hcl, json, parts};

/// One resource.
#[derive(Clone)]
pub struct Block {
    /// Its label, and an instance's name.
    pub label: String,
    pub service: &'static str,
    /// For a sub-resource or an operation: its parent's label, and its noun or its operation.
    pub inside: Option<(String, &'static str)>,
    /// By API code. `"@LABEL"` refers to another block.
    pub params: Value,
    pub is_suspended: bool,
}

pub struct Case {
    pub rng: Rng,
    /// Whether the edit is meant to break a rule.
    pub is_broken: bool,
    /// What all of its names begin with.
    prefix: String,
    pub existing: Vec<Block>,
    /// The new blocks, and the changed ones as a whole.
    pub edits: Vec<Block>,
}

impl Case {
    pub fn new(number: usize, is_broken: bool) -> Self {
        Self {
            rng: Rng::with_seed(number as u64),
            is_broken,
            prefix: format!("case{number}"),
            existing: Vec::new(),
            edits: Vec::new(),
        }
    }

    pub fn any<T: Clone>(&mut self, all: &[T]) -> T {
        self.rng.choice(all).unwrap().clone()
    }

    /// One of the `valid` values, or of the `broken` ones.
    pub fn pick<T: Clone>(&mut self, valid: &[T], broken: &[T]) -> T {
        self.any(if self.is_broken { broken } else { valid })
    }

    /// A number from 1 that is at most `limit`, or just past it. The limit itself is likely.
    pub fn up_to(&mut self, limit: i64) -> i64 {
        let below = self.rng.i64(1..=limit);
        self.pick(&[limit, below], &[limit + 1, limit + 2])
    }

    /// A name that no other case has.
    pub fn name(&self, text: &str) -> String {
        format!("{}-{text}", self.prefix)
    }

    /// An instance that exists. `patch` changes the fixture's inputs.
    pub fn have(&mut self, service: &'static str, patch: Value) -> String {
        let block = self.instance(service, &patch);
        self.existing.push(block.clone());
        format!("@{}", block.label)
    }

    pub fn add(&mut self, service: &'static str, patch: Value) {
        let block = self.instance(service, &patch);
        self.edits.push(block);
    }

    /// The first instance of `service` that exists, which is made if there is none.
    pub fn the(&mut self, service: &'static str) -> String {
        match self.existing.iter().find(|it| it.service == service) {
            Some(block) => format!("@{}", block.label),
            None => self.have(service, json!({})),
        }
    }

    /// A sub-resource that exists in [`Case::the`] instance of `service`.
    pub fn have_part(&mut self, service: &'static str, noun: &'static str, patch: Value) -> String {
        let block = self.part(service, noun, &patch);
        self.existing.push(block.clone());
        format!("@{}", block.label)
    }

    /// A new sub-resource, or a run of an operation.
    pub fn add_part(&mut self, service: &'static str, noun: &'static str, patch: Value) {
        let block = self.part(service, noun, &patch);
        self.edits.push(block);
    }

    pub fn change(&mut self, reference: &str, patch: Value) {
        let mut block = self.block(reference).clone();
        merge(&mut block.params, &patch);
        self.edits.push(block);
    }

    pub fn suspend(&mut self, reference: &str) {
        self.block(reference).is_suspended = true;
    }

    fn block(&mut self, reference: &str) -> &mut Block {
        let mut all = self.existing.iter_mut();
        all.find(|it| it.label == reference[1..]).unwrap()
    }

    fn label(&self) -> String {
        self.name(&(self.existing.len() + self.edits.len()).to_string())
    }

    fn instance(&mut self, service: &'static str, patch: &Value) -> Block {
        let mut params = fixtures::of(service).inputs.clone();
        merge(&mut params, patch);
        self.follow(&mut params);
        let label = self.label();
        for (code, suffix) in [("domain", ""), ("vappName", ""), ("zoneName", ".test")] {
            if params.get(code).is_some() && patch.get(code).is_none() {
                params[code] = format!("{label}{suffix}").into();
            }
        }
        Block {
            label,
            service,
            inside: None,
            params,
            is_suspended: false,
        }
    }

    fn part(&mut self, service: &'static str, noun: &'static str, patch: &Value) -> Block {
        let parent = self.the(service)[1..].to_owned();
        let mut fixtures = parts::all().iter();
        let fixture = fixtures.find(|it| it.service == service && it.noun == noun);
        let mut params = fixture.map_or(json!({}), |it| it.inputs.clone());
        merge(&mut params, patch);
        self.follow(&mut params);
        Block {
            label: self.label(),
            service,
            inside: Some((parent, noun)),
            params,
            is_suspended: false,
        }
    }

    /// Turns a fixture's references to services into references to blocks.
    fn follow(&mut self, value: &mut Value) {
        match value {
            Value::Object(members) => members.values_mut().for_each(|it| self.follow(it)),
            Value::String(text) => {
                let named = text.split('/').next().and_then(|it| it.strip_prefix('@'));
                let mut fixtures = fixtures::all().iter();
                if let Some(fixture) = fixtures.find(|it| Some(it.service.as_str()) == named) {
                    *text = self.the(&fixture.service);
                }
            }
            _ => {}
        }
    }

    /// The configuration after the edit.
    pub fn edited(&self) -> Vec<&Block> {
        let is_changed = |block: &Block| self.edits.iter().any(|it| it.label == block.label);
        let unchanged = self.existing.iter().filter(|it| !is_changed(it));
        unchanged.chain(&self.edits).collect()
    }

    /// Whether the platform takes the edit from a user of its portal. No client has a part in that.
    pub fn try_in_the_portal(&self, cloud: &Cloud) -> nubes_sandbox::Result<()> {
        for block in &self.existing {
            match block.inside {
                None => block.seed(cloud),
                Some(_) => block.run(cloud, true).unwrap(),
            }
        }
        for block in &self.edits {
            let is_new = self.existing.iter().all(|it| it.label != block.label);
            block.run(cloud, is_new)?;
        }
        Ok(())
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (mark, blocks) in [(' ', &self.existing), ('~', &self.edits)] {
            for block in blocks {
                writeln!(f, "{mark} {} {}", block.address(), block.params)?;
            }
        }
        Ok(())
    }
}

impl Block {
    pub fn kind(&self) -> String {
        match self.inside {
            None => self.service.to_owned(),
            Some((_, noun)) => format!("{}_{noun}", self.service),
        }
    }

    pub fn address(&self) -> String {
        format!("nubes_{}.{}", self.kind(), self.label)
    }

    fn is_operation(&self) -> bool {
        let service = fixtures::of(self.service).spec();
        (self.inside.iter()).any(|(_, name)| service.operation(name).is_some())
    }

    /// Its parameters, with the UUIDs that its references have in `cloud`.
    fn resolved(&self, cloud: &Cloud) -> Value {
        fn walk(value: &Value, cloud: &Cloud) -> Value {
            match value {
                Value::String(text) if text.starts_with("@case") => cloud.uid(&text[1..]).into(),
                Value::Object(members) => {
                    let members = members.iter();
                    members.map(|(code, it)| (code, walk(it, cloud))).collect()
                }
                other => other.clone(),
            }
        }
        walk(&self.params, cloud)
    }

    pub fn attributes(&self, cloud: &Cloud) -> Value {
        let params = self.resolved(cloud);
        let Some((parent, _)) = &self.inside else {
            let mut attributes = fixtures::of(self.service).to_attributes(&params);
            attributes["resource_name"] = self.label.as_str().into();
            if self.is_suspended {
                attributes["suspended"] = true.into();
            }
            return attributes;
        };
        // A sub-resource takes a structure as JSON, with the API's keys.
        let mut attributes = match self.kind().as_str() {
            "nextcloud_backup" => json!({"startup_configuration": params["startupConfiguration"]}),
            _ => fixtures::of(self.service).to_attributes(&params),
        };
        attributes[format!("{}_id", self.service)] = cloud.uid(parent).into();
        if self.is_operation() {
            attributes["run_id"] = "1".into();
        }
        attributes
    }

    /// Its resource block, which comes `after` another.
    pub fn hcl(&self, cloud: &Cloud, after: Option<&Block>) -> String {
        let block = hcl::resource(&self.address(), &self.attributes(cloud));
        let after = after.map(Block::address).unwrap_or_default();
        block.replacen('\n', &format!("\ndepends_on = [{after}]\n"), 1)
    }

    /// Puts an instance in `cloud` with no job.
    pub fn seed(&self, cloud: &Cloud) {
        let params = self.resolved(cloud);
        cloud.seed(self.service, &self.label, params).unwrap();
        if self.is_suspended {
            cloud.set_status(&self.label, "suspended").unwrap();
        }
    }

    fn run(&self, cloud: &Cloud, is_new: bool) -> nubes_sandbox::Result<()> {
        let service = fixtures::of(self.service).spec();
        let params = self.resolved(cloud);
        let run = |instance: &str, names: &[String]| {
            let operation = names.iter().find_map(|it| service.operation(it)).unwrap();
            let given = taken_by(&operation.params, &params);
            cloud.run(instance, &operation.name, given).map(drop)
        };
        let Some((parent, noun)) = &self.inside else {
            if is_new {
                cloud.register(self.service, &self.label)?;
                run(&self.label, &["create".to_owned()])?;
            }
            // Some parameters are taken only by a modify.
            let created = taken_by(&service.operation("create").unwrap().params, &params);
            if !is_new || created != params {
                run(&self.label, &["modify".to_owned()])?;
            }
            return Ok(());
        };
        let verbs = match is_new {
            true => ["create_", "add_", ""],
            false => ["modify_", "update_", ""],
        };
        run(parent, &verbs.map(|verb| format!("{verb}{noun}")))
    }
}

/// The part of `params` that a form with the parameters `specs` has fields for.
fn taken_by(specs: &[ParamSpec], params: &Value) -> Value {
    let taken = specs.iter().filter_map(|spec| {
        let value = match params.get(&spec.code)? {
            members @ Value::Object(_) if !spec.sub_params.is_empty() => {
                taken_by(&spec.sub_params, members)
            }
            value => value.clone(),
        };
        Some((spec.code.clone(), value))
    });
    taken.collect()
}
