//! A resource of any type, whose configuration and live values change at random.

use std::sync::LazyLock;

use fastrand::Rng;
use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::contract::conventions::Convention;
use nubes_sdk::unstable::resource::{Definition, Engine, Role, Slot};
use nubes_sdk::unstable::value::{Field, Kind};
use nubes_tests::fixtures::{self, merge};
use nubes_tests::{Cloud, Value, hcl, json, parts, spec};

use super::{one_in, text};

static ENGINE: LazyLock<Engine> = LazyLock::new(|| load_engine().unwrap());

/// Parameters that are left alone: they make jobs fail, open an address, or are no setting.
const UNTOUCHED: [&str; 10] = [
    "allocationExternal",
    "durationMs",
    "failAtStart",
    "failInProgress",
    "needEnableAVI",
    "needExternalAddressAPI",
    "needExternalAddressIngress",
    "recordType",
    "refreshCert",
    "whereFail",
];

/// The attributes of ours that run a job.
const TRIGGERS: [&str; 3] = ["suspended", "git_revision", "reconcile_trigger"];

pub struct Subject {
    /// Its own type, also where its block is a `nubes_instance`.
    pub def: &'static Definition,
    /// The name of the instance on which its jobs run.
    pub anchor: String,
    /// Whether its block is a `nubes_instance`.
    pub is_generic: bool,
    /// The configured parameters, by code.
    pub params: Value,
    /// The other attributes.
    own: Value,
    pub ignored: Vec<String>,
    /// The paths that the state has as they were written, so that they can be ignored.
    applied: Vec<String>,
    /// The secret that is set through its write-only attribute.
    pub write_only: Option<&'static Field>,
    /// Whether JSON values are written as strings.
    writes_text: bool,
}

/// Every type of instance, sub-resource and modifier.
pub fn types() -> Vec<&'static Definition> {
    let all = ENGINE.types().filter(|ty| ty.kind().is_some());
    let all = all.map(|ty| ty.def());
    all.filter(|def| def.role != Role::Operation).collect()
}

impl Subject {
    /// Seeds what it needs.
    pub fn new(def: &'static Definition, cloud: &Cloud, rng: &mut Rng) -> Self {
        let fixture = fixtures::of(&def.anchor.service.as_ref().unwrap().name);
        let mut anchor = format!("own-{}", def.name.replace('_', "-"));
        let addresses = json!({"vIPConfigure": [{"name": "internet-ipv4-v1", "count": 20}]});
        cloud
            .drift(&fixtures::of("vc_org").seed(cloud), addresses)
            .unwrap();
        let mut params = match def.role {
            // A new organization has no Edge, without which it gets no addresses.
            Role::Instance if def.name == "vc_org" => fixture.inputs.clone(),
            Role::Instance => fixture.changed().params(&|target| target.seed(cloud)),
            Role::SubResource => {
                let part = parts::of(&def.name);
                anchor = fixture.name();
                part.seed_parent(cloud);
                for noun in &part.after {
                    let first = parts::of(&format!("{}_{noun}", part.service));
                    if first.live(cloud).is_empty() {
                        first.seed(cloud, json!({}));
                    }
                }
                if part.noun == "record" {
                    part.seed(cloud, json!({"recordName": "other"}));
                }
                part.params(cloud)
            }
            _ => {
                let uid = fixture.seed_as(cloud, &anchor, json!({}));
                if fixture.service == "vc_org" {
                    let vdc = json!({"organizationUid": uid});
                    let vdc = fixtures::of("vc_vdc").seed_as(cloud, "its-vdc", vdc);
                    fixtures::of("vc_nsxt").seed_as(cloud, "its-edge", json!({"vdcUid": vdc}));
                }
                let all = json!({
                    "vIPConfigure": [{"name": "space-1", "count": 3}, {"name": "space-2", "count": 3}],
                    "ipSpaceName": "internet-ipv4-v1",
                    "needEnableAVI": true,
                    "routedNetConfiguration": {"mainDns": "192.0.2.9"},
                });
                let codes = def.fields.all().iter().map(|it| it.code.as_str());
                Value::from_iter(codes.filter_map(|code| Some((code, all.get(code)?.clone()))))
            }
        };
        // What others have seeded has the fixture's zone or domain.
        for place in ["/domain", "/accessConfiguration/domain"] {
            if let Some(domain) = params.pointer_mut(place) {
                *domain = format!("own{}", text(domain)).into();
            }
        }
        if let Some(zone) = params.get_mut("zoneName") {
            *zone = "own.example.test".into();
        }
        if let Some(name) = params.get_mut("vappName") {
            *name = "own-tier".into();
        }
        let is_generic = def.role == Role::Instance && one_in(rng, 5);
        let mut secrets = def.fields.all().iter();
        let secret = secrets.find(|it| it.secret && !it.is_nested());
        Self {
            def,
            own: json!({&def.anchor.attribute: anchor}),
            anchor,
            is_generic,
            params,
            ignored: Vec::new(),
            applied: Vec::new(),
            write_only: secret.filter(|_| !is_generic && one_in(rng, 3)),
            writes_text: one_in(rng, 3),
        }
    }

    fn kind(&self) -> &str {
        if self.is_generic {
            "instance"
        } else {
            &self.def.name
        }
    }

    pub fn address(&self) -> String {
        format!("nubes_{}.{}", self.kind(), self.def.name)
    }

    pub fn block(&self) -> String {
        let ignored = match self.ignored.join(", ") {
            all if all == "all" => all,
            paths => format!("[{paths}]"),
        };
        let block = hcl::resource(&self.address(), &self.config());
        hcl::with_lifecycle(&block, &format!("ignore_changes = {ignored}"))
    }

    fn config(&self) -> Value {
        let mut config = self.own.clone();
        let spelled = |value: &Value, is_json: bool| match is_json && self.writes_text {
            true if value.is_object() || value.is_array() => value.to_string().into(),
            _ => value.clone(),
        };
        for slot in self.def.fields.slots().filter(|_| !self.is_generic) {
            let value = spelled(by_code(&self.params, slot), slot.field.json);
            let name = &slot.field.attribute;
            match slot.parent {
                _ if value.is_null() => {}
                Some(parent) => config[&parent.attribute][name] = value,
                None if self.write_only.is_some_and(|it| it.attribute == *name) => {
                    config[format!("{name}_wo")] = value;
                    config[format!("{name}_wo_version")] =
                        self.own["version"].as_u64().unwrap_or(0).into();
                }
                None => config[name] = value,
            }
        }
        merge(&mut config, &json!({"version": null}));
        if self.is_generic {
            config["service_id"] = self.def.anchor.service_id().unwrap().0.into();
            config["params"] = spelled(&self.params, true);
        }
        config
    }

    /// Makes one change to the configuration, which stays valid.
    pub fn edit(&mut self, cloud: &Cloud, rng: &mut Rng) {
        let (before, slot) = (self.params.clone(), self.any_slot(rng));
        let has = |name: &&str| self.def.schema.attribute(name).is_some();
        let trigger = rng.choice(Vec::from_iter(TRIGGERS.into_iter().filter(has)));
        match (rng.u8(..10), slot, trigger) {
            (0, _, Some("suspended")) => self.own["suspended"] = one_in(rng, 3).into(),
            (0 | 1, _, Some(name)) if name != "suspended" => {
                self.own[name] = rng.u8(..3).to_string().into()
            }
            (2 | 3, ..) => self.ignore(trigger, rng),
            (4, Some(slot), _) if !slot.field.has_secret() && slot.field.modify.is_some() => {
                let is_needed = slot
                    .field
                    .create
                    .as_ref()
                    .is_none_or(|it| it.default.is_none());
                if !is_needed && !by_code(&self.params, slot).is_null() {
                    merge(&mut self.params, &patch(slot, Value::Null));
                }
            }
            (_, Some(slot), _) => {
                let (live, written) = (self.live(cloud), by_code(&self.params, slot));
                let is_collection = written.is_array() || written.is_object();
                let mut old = if is_collection {
                    written
                } else {
                    by_code(&live, slot)
                }
                .clone();
                // A size that is written for the first time may not be below the live one.
                if slot.field.follows(Convention::OnlyGrows) && written.is_null() {
                    old = (text(&old).parse().unwrap_or(0) + 20).into();
                }
                if let Some(value) = other_value(slot.field, &old, rng) {
                    merge(&mut self.params, &patch(slot, value));
                    let version = self.own["version"].as_u64().unwrap_or(0);
                    let is_secret = self.write_only.is_some_and(|it| it.code == slot.field.code);
                    self.own["version"] = (version + u64::from(is_secret && rng.bool())).into();
                }
            }
            _ => {}
        }
        let ty = ENGINE.get(self.kind()).unwrap();
        if ty
            .validate(spec(self.kind(), &self.config()).attributes())
            .is_err()
        {
            self.params = before;
        }
    }

    /// Stops setting each parameter that `error` names.
    pub fn give_up(&mut self, error: &str) {
        for slot in self.def.fields.slots() {
            if error.contains(&format!("{} ", slot.place().path)) {
                merge(&mut self.params, &patch(slot, Value::Null));
            }
        }
    }

    /// Notes that its configuration has been applied.
    pub fn note_applied(&mut self) {
        self.applied.clear();
        for (name, value) in self.config().as_object().unwrap().clone() {
            let attribute = self.def.schema.attribute(&name);
            let is_parameter = attribute.is_some_and(|it| it.field.is_some() && !it.write_only);
            let is_ignored = self.ignored.iter().any(|it| it == "all" || *it == name);
            if (is_parameter || name == "params") && !is_ignored {
                let members = value.as_object().into_iter().flatten();
                (self.applied).extend(members.map(|(member, _)| format!("{name}.{member}")));
                self.applied.push(name);
            }
        }
    }

    /// Adds to `ignore_changes`, or empties it.
    fn ignore(&mut self, trigger: Option<&str>, rng: &mut Rng) {
        let mut paths = self.applied.clone();
        paths.extend(trigger.map(str::to_owned));
        match rng.u8(..8) {
            _ if self.ignored == ["all"] => self.ignored.clear(),
            0 => self.ignored = vec!["all".to_owned()],
            _ => self.ignored.extend(rng.choice(paths)),
        }
    }

    /// Changes one thing on the platform, mostly one that is configured, and tells what.
    pub fn drift(&self, cloud: &Cloud, rng: &mut Rng) -> Option<Value> {
        let is_instance = self.def.role == Role::Instance;
        if is_instance && self.def.can_suspend() && one_in(rng, 12) {
            let status = rng.choice(["running", "running", "suspended"])?;
            return cloud
                .set_status(&self.anchor, status)
                .ok()
                .map(|()| status.into());
        }
        // What a parent does not list is sent whole, as it was last known.
        let is_record = self.def.name == "zones_v2_record";
        let is_own = is_instance || is_record || (self.def.role == Role::Modifier && rng.bool());
        let (def, live) = match is_own {
            true => (self.def, self.live(cloud)),
            false => {
                let service = &self.def.anchor.service.as_ref()?.name;
                (ENGINE.get(service).ok()?.def(), cloud.params(&self.anchor))
            }
        };
        let is_set = |slot: &Slot<'_>| !by_code(&self.params, *slot).is_null();
        let mut slots = changeable(def);
        if rng.bool() && slots.iter().any(is_set) {
            slots.retain(is_set);
        }
        let slot = rng.choice(slots)?;
        let change = patch(slot, other_value(slot.field, by_code(&live, slot), rng)?);
        if def.role == Role::SubResource {
            let mut all = live;
            merge(&mut all, &change);
            cloud.run(&self.anchor, "modify_record", all).ok()?;
        } else {
            cloud.drift(&self.anchor, change.clone()).ok()?;
        }
        Some(change)
    }

    fn any_slot(&self, rng: &mut Rng) -> Option<Slot<'static>> {
        let mut slots = changeable(self.def);
        let is_collection = |slot: &Slot<'_>| slot.field.json && slot.parent.is_none();
        if one_in(rng, 3) && slots.iter().any(is_collection) {
            slots.retain(is_collection);
        }
        rng.choice(slots)
    }

    /// Its values on the platform, by code. A sub-resource is taken to be as configured.
    fn live(&self, cloud: &Cloud) -> Value {
        match cloud.instance(&self.anchor) {
            Ok(anchor) if self.def.role != Role::SubResource => anchor.params.into(),
            _ => self.params.clone(),
        }
    }
}

fn changeable(def: &'static Definition) -> Vec<Slot<'static>> {
    let slots = def.fields.slots().filter(|slot| {
        let field = slot.field;
        let is_masked = field.secret && slot.parent.is_some();
        field.is_modifiable() && !is_masked && !UNTOUCHED.contains(&field.code.as_str())
    });
    slots.collect()
}

fn by_code<'a>(params: &'a Value, slot: Slot<'_>) -> &'a Value {
    let holder = slot.parent.map_or(params, |it| &params[&it.code]);
    &holder[&slot.field.code]
}

fn patch(slot: Slot<'_>, value: Value) -> Value {
    let member = json!({&slot.field.code: value});
    match slot.parent {
        Some(parent) => json!({&parent.code: member}),
        None => member,
    }
}

/// A value that the platform takes in place of `old`, if one is known.
fn other_value(field: &Field, old: &Value, rng: &mut Rng) -> Option<Value> {
    let (rules, number) = (field.modify.as_ref()?, rng.u8(1..200));
    let allowed = rng.choice(&rules.allowed);
    Some(match (&field.kind, field.code.as_str()) {
        (Kind::Boolean, _) => (*old != true).into(),
        (Kind::Integer, _) if allowed.is_some() => allowed?.parse::<i64>().ok()?.into(),
        (Kind::Integer, _) => {
            let old = text(old).parse().ok().or(rules.least).unwrap_or(1);
            let new = old + i64::from(number % 3 + 1);
            Some(new)
                .filter(|it| rules.most.is_none_or(|most| *it <= most))?
                .into()
        }
        (Kind::Text, _) if allowed.is_some() => allowed?.as_str().into(),
        (Kind::Text, "mainDns" | "secondDns" | "recordInput" | "record") => {
            format!("192.0.2.{number}").into()
        }
        (Kind::Text, "bodymessage" | "group" | "healthPath" | "registryPath") => {
            format!("text-{number}").into()
        }
        (Kind::Json, _) if field.follows(Convention::AllowList) => {
            json!([format!("198.51.{number}.0/24")])
        }
        (Kind::Map, _) => {
            let mut map = Some(old.clone()).filter(|it| it.get("TAG").is_some());
            let map = map.get_or_insert(json!({"TAG": "first", "MODE": "first"}));
            map[rng.choice(["TAG", "MODE", "MORE"])?] = format!("text-{number}").into();
            map.clone()
        }
        (Kind::Entries(members), _) if !field.has_secret() && field.code != "accessPortList" => {
            let mut entries = old.as_array()?.clone();
            // The platform's placeholder for no entries.
            entries.retain(|it| *it != json!({}));
            if entries.is_empty() {
                return None;
            }
            let (place, key) = (rng.usize(..entries.len()), field.key_member());
            if let Some(key) = key.filter(|_| one_in(rng, 4)) {
                let mut entry = entries[place].clone();
                entry[&key.code] = format!("more{number}").into();
                entries.retain(|it| it[&key.code] != entry[&key.code]);
                entries.push(entry);
            } else {
                let is_free = |it: &&Field| !UNTOUCHED.contains(&it.code.as_str());
                let member = rng.choice(Vec::from_iter(members.iter().filter(is_free)))?;
                let value = entries[place].get_mut(&member.code)?;
                *value = other_value(member, value, rng)?;
            }
            entries.into()
        }
        _ => return None,
    })
}
