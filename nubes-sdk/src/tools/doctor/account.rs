//! The instance list, instances and their secrets.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value as Json;

use super::assumptions::Assumption::*;
use super::{Exam, items};
use crate::InstanceUid;
use crate::client::{Api, Instance, InstanceQuery, InstanceRow, list_all};
use crate::resource::{InstanceType, ResourceType, real_name};
use crate::value::{Field, Kind, Value};

/// The most instances that are read.
const SAMPLE: usize = 60;
const STATUSES: [&str; 4] = ["running", "suspended", "not created", "deleted"];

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

        let sample = sample(rows);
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
            // One secret is enough, and a vault may log each read.
            if let Some(name) = live.vault.fields.first()
                && !(vault_tried || live.is_deleted)
            {
                vault_tried = true;
                self.vault(live.uid, name).await;
            }
        }
        sample
    }

    async fn filters(&mut self, row: &InstanceRow) {
        let service = row.service.to_string();
        let query = [("page", "1"), ("pageSize", "100"), ("serviceId", &service)];
        for listed in items(&self.raw("/instances", &query).await["results"]) {
            let id = Value::from(&listed["serviceId"]).to_text();
            self.see(ServiceFilter, id == service);
            self.timestamp(&listed["instanceConfigDtCreated"]);
        }
        let part: String = row.name.chars().skip(1).collect();
        for (assumption, text) in [(Search, row.name.clone()), (SubstringSearch, part)] {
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

    fn state(&mut self, live: &Instance) {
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
            _ if Value::from(value).is_blank() => {}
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
