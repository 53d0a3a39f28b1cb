//! The instance list, instances and their secrets.

use std::collections::{BTreeSet, HashSet};

use futures_util::future::join_all;
use serde_json::{Map, Value as Json};

use super::assumptions::Assumption::*;
use super::exam::{Exam, items};
use super::shape::Keys;
use crate::InstanceUid;
use crate::client::{Api, Instance, InstanceQuery, InstanceRow, list_all};
use crate::resource::{InstanceType, ResourceType, real_name};
use crate::value::{Field, Kind, Value};

/// The most instances that are read.
const SAMPLE: usize = 60;
/// The most secrets that are read of one instance.
const SECRETS: usize = 20;
pub const STATUSES: [&str; 4] = ["running", "suspended", "not created", "deleted"];

impl Exam<'_> {
    /// Checks the list and a sample of it, and gives the sample.
    pub(super) async fn account(&mut self) -> Vec<InstanceRow> {
        let query = InstanceQuery {
            include_deleted: true,
            ..InstanceQuery::default()
        };
        let listed = list_all(self.api, &query).await;
        let rows = self.see_call(InstanceList, listed).unwrap_or_default();
        let (mut dead, mut alive) = (HashSet::new(), HashSet::new());
        for row in &rows {
            self.see(Statuses, STATUSES.contains(&&*row.status.to_lowercase()));
            if row.is_deleted {
                dead.insert(row.name.to_lowercase());
            } else {
                self.see(UniqueNames, alive.insert(row.name.to_lowercase()));
            }
        }
        if !dead.is_disjoint(&alive) {
            self.see(NamesAreFreed, true);
        }
        if let Some(row) = rows.iter().find(|row| !row.is_deleted) {
            self.filters(row).await;
        }

        let mut keys = Keys::new(self.catalog);
        keys.learn_names("", &rows.iter().map(|row| &*row.name).collect());
        let sample = sample(rows);
        let mut described = Vec::<(Instance, Map<String, Json>)>::new();
        let mut vault_tried = false;
        for row in &sample {
            let read = self.api.instance(row.uid).await;
            let Some(live) = self.see_call(InstanceRead, read) else {
                continue;
            };
            let name = real_name(&live);
            if name != live.name && dead.contains(&name.to_lowercase()) {
                self.see(NamesAreFreed, false);
            }
            let raw = self.raw(&format!("/instances/{}", live.uid), &[]).await;
            if raw["instance"].is_object() {
                self.see(IsCreated, !raw["instance"]["isCreated"].is_null());
            }
            if live.is_created && !live.is_deleted {
                self.state(&live);
            }
            // One secret shows the envelope.
            if let Some(name) = live.vault.fields.first()
                && !(vault_tried || live.is_deleted)
            {
                vault_tried = true;
                self.vault(live.uid, name).await;
            }
            if live.is_created && !live.is_deleted {
                // A vault may log each read, so one instance stands for its service.
                let is_known = described
                    .iter()
                    .any(|(it, read)| it.service == live.service && !read.is_empty());
                let most = if is_known || self.is_refuted(VaultRead) {
                    0
                } else {
                    SECRETS
                };
                let secrets = self.secrets(&live, most).await;
                described.push((live, secrets));
            }
        }
        self.describe(keys, described);
        sample
    }

    /// The first `most` secrets by name, as JSON. One that cannot be read is null.
    async fn secrets(&self, live: &Instance, most: usize) -> Map<String, Json> {
        let names = live.vault.fields.iter().take(most);
        let secrets = names.map(async |name| {
            let secret = self.api.secret(live.uid, name).await.ok();
            let parse = |text: String| match text.parse::<Json>() {
                Ok(json @ (Json::Object(_) | Json::Array(_))) => json,
                _ => text.into(),
            };
            (name.clone(), secret.map(parse).unwrap_or_default())
        });
        Map::from_iter(join_all(secrets).await)
    }

    fn describe(&mut self, mut keys: Keys, instances: Vec<(Instance, Map<String, Json>)>) {
        for (live, secrets) in &instances {
            let members = live.params.iter().chain(&live.out).chain(secrets);
            members.for_each(|(key, value)| keys.learn_names(key, value));
        }
        for (live, secrets) in &instances {
            let known = self.catalog.service_by_id(live.service);
            let name = known.map_or(format!("service {}", live.service), |it| it.name.clone());
            let shape = self.shapes.entry(name).or_default();
            keys.add(&mut shape.out, &live.out);
            keys.add(&mut shape.vault, secrets);
        }
    }

    async fn filters(&mut self, row: &InstanceRow) {
        let service = row.service.to_string();
        let query = [("page", "1"), ("pageSize", "100"), ("serviceId", &service)];
        for listed in items(&self.raw("/instances", &query).await["results"]) {
            let id = Value::from(&listed["serviceId"]).to_text();
            self.see(ServiceFilter, id == service);
            self.see(RowCreated, !listed["instanceConfigDtCreated"].is_null());
            self.timestamp(&listed["instanceConfigDtCreated"]);
        }
        let filtered = InstanceQuery {
            service: Some(row.service),
            search: Some(row.name.clone()),
            skip_auxiliary: true,
            ..InstanceQuery::default()
        };
        self.see_call(ListFilters, self.api.list_instances(&filtered, 1).await);
        let other_case = Some(row.name.to_uppercase()).filter(|text| *text != row.name);
        let part: String = row.name.chars().skip(1).collect();
        for (assumption, text) in [
            (Search, row.name.clone()),
            (SubstringSearch, part),
            (CaseFreeSearch, other_case.unwrap_or_default()),
        ] {
            if text.trim().is_empty() {
                continue;
            }
            let query = InstanceQuery {
                service: Some(row.service),
                search: Some(text),
                include_deleted: false,
                ..InstanceQuery::default()
            };
            let found = list_all(self.api, &query).await;
            if let Some(found) = self.see_call(assumption, found) {
                self.see(assumption, found.iter().any(|hit| hit.uid == row.uid));
            }
        }
    }

    pub(super) fn state(&mut self, live: &Instance) {
        for key in ["users", "databases"] {
            if let Some(list) = live.out.get(key).filter(|list| !list.is_null()) {
                self.see(ListsByName, list.is_object());
            }
        }
        let Some(service) = self.catalog.service_by_id(live.service) else {
            return;
        };
        let running = live.status.eq_ignore_ascii_case("running");
        if service.operation("delete").is_some() && !live.busy {
            let offered = live.operations.contains_key("delete");
            if live.is_suspended() {
                self.see(DeleteWhenSuspended, offered);
            } else if running {
                self.see(DeleteWhenRunning, offered);
            }
        }
        let ty = InstanceType::new(service.clone());
        let fields = ty.def().fields.all();
        if running && !fields.is_empty() {
            let shown = fields.iter().any(|field| live.param(&field.code).is_some());
            self.see(StateParams, shown);
        }
        for field in fields {
            self.value(field, live.param(&field.code).unwrap_or(&Json::Null));
        }
        let params = service.operation("create").map(|create| &create.params);
        for spec in params.into_iter().flatten().filter(|it| it.is_sensitive) {
            let value = live.param(&spec.code).map(Value::from).unwrap_or_default();
            if !value.is_blank() {
                self.see(MaskedSecrets, value.is_mask());
            }
        }
    }

    fn value(&mut self, field: &Field, value: &Json) {
        match (&field.kind, value) {
            _ if Value::from(value).is_blank() || Value::from(value).is_mask() => {}
            (Kind::Integer | Kind::Boolean, _) => self.see(TypedScalars, !value.is_string()),
            (Kind::Reference(_), Json::String(text)) if InstanceUid::parse(text).is_some() => {
                self.see(LowerCaseReferences, *text == text.to_lowercase());
            }
            (Kind::Object(members), _) => {
                for member in members {
                    self.value(member, &value[&member.code]);
                }
            }
            _ => {}
        }
    }

    async fn vault(&mut self, uid: InstanceUid, name: &str) {
        // The probe alone would take a passing 401 for a failure, and the client retries a 500 long.
        for _ in 0..2 {
            match self.api.probe_secret(uid, name).await {
                Ok(probe) if probe.status == 401 => {}
                Ok(probe) => {
                    if self.see_status(VaultRead, &probe) {
                        self.see(VaultJson, probe.json.is_some_and(|json| is_envelope(&json)));
                        let read = self.api.secret(uid, name).await;
                        self.see_call(VaultRead, read);
                    }
                    return;
                }
                Err(_) => return,
            }
        }
    }
}

/// A bare secret may be JSON too, such as a table of users.
fn is_envelope(json: &Json) -> bool {
    let keys = ["value", "secret", "password", "token", "data", "record"];
    json.is_string() || keys.iter().any(|key| json.get(key).is_some())
}

/// One of each service and status first, so that a large account's variety is not crowded out.
fn sample(rows: Vec<InstanceRow>) -> Vec<InstanceRow> {
    let mut kinds = BTreeSet::new();
    let (mut first, rest): (Vec<_>, Vec<_>) = rows
        .into_iter()
        .partition(|row| kinds.insert((row.service, row.status.clone())));
    first.extend(rest);
    first.truncate(SAMPLE);
    first
}
