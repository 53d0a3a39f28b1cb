//! What the platform keeps of an instance and of an operation.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::clock::Moment;
use super::params::Params;
use super::uid::Uid;
use crate::Thing;
use crate::fault::Mishap;

/// An instance's `explainedStatus`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Status {
    NotCreated,
    Running,
    Suspended,
    Deleted,
    Other(String),
}

impl From<String> for Status {
    fn from(text: String) -> Self {
        match text.as_str() {
            "not created" => Self::NotCreated,
            "running" => Self::Running,
            "suspended" => Self::Suspended,
            "deleted" => Self::Deleted,
            _ => Self::Other(text),
        }
    }
}

impl From<Status> for String {
    fn from(status: Status) -> Self {
        match status {
            Status::NotCreated => "not created".into(),
            Status::Running => "running".into(),
            Status::Suspended => "suspended".into(),
            Status::Deleted => "deleted".into(),
            Status::Other(text) => text,
        }
    }
}

/// An instance.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub uid: Uid,
    pub name: String,
    pub descr: String,
    pub service: String,
    pub created: Moment,
    pub status: Status,
    pub status_since: Moment,
    pub params: Params,
    pub vault: BTreeMap<String, String>,
    /// Sub-resources by noun.
    pub parts: BTreeMap<String, Vec<Params>>,
    pub reconciled: bool,
    pub modified: bool,
    pub last_draft: Option<Uid>,
    pub last_job: Option<Uid>,
    /// Whether the platform made it, to serve another instance.
    #[serde(default)]
    pub auxiliary: bool,
    /// Whether it went with the instance that it lay in, though its record may still be listed.
    #[serde(default)]
    pub erased: bool,
    /// Whether data that it kept in another instance went with that.
    #[serde(default)]
    pub lost_data: bool,
}

impl Record {
    pub fn new(service: &str, name: &str, now: Moment) -> Self {
        Self {
            uid: Uid::random(),
            name: name.to_owned(),
            descr: String::new(),
            service: service.to_owned(),
            created: now,
            status: Status::NotCreated,
            status_since: now,
            params: Params::new(),
            vault: BTreeMap::new(),
            parts: BTreeMap::new(),
            reconciled: false,
            modified: false,
            last_draft: None,
            last_job: None,
            auxiliary: false,
            erased: false,
            lost_data: false,
        }
    }

    pub fn set_status(&mut self, status: Status, now: Moment) {
        self.status = status;
        self.status_since = now;
    }

    /// Whether it has been created, and neither deleted nor erased.
    pub fn exists(&self) -> bool {
        !self.erased && !matches!(self.status, Status::NotCreated | Status::Deleted)
    }

    /// The text of the parameter, or else of an object's member, with that code. Empty if there is none.
    pub fn text(&self, code: &str) -> &str {
        let member = || (self.params.values()).find_map(|it| it.get(code)?.as_str());
        let own = self.params.get(code).and_then(Value::as_str);
        own.or_else(member).unwrap_or_default()
    }

    /// A member of the parameter `code`, or null.
    pub fn member(&self, code: &str, member: &str) -> &Value {
        self.params.get(code).map_or(&Value::Null, |it| &it[member])
    }

    pub fn parts(&self, noun: &str) -> &[Params] {
        self.parts.get(noun).map_or(&[], Vec::as_slice)
    }
}

impl Thing {
    pub(crate) fn instance(record: &Record) -> Self {
        Self {
            instance_uid: record.uid.to_string(),
            instance: record.name.clone(),
            service: record.service.clone(),
            sub_resource: None,
        }
    }

    pub(crate) fn part(record: &Record, noun: &str, name: &str) -> Self {
        Self {
            sub_resource: Some((noun.to_owned(), name.to_owned())),
            ..Self::instance(record)
        }
    }
}

/// An operation: a draft until it has a `run`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Operation {
    pub uid: Uid,
    pub instance: Uid,
    pub name: String,
    pub created: Moment,
    pub id_shift: u32,
    pub values: BTreeMap<String, Submitted>,
    pub run: Option<Run>,
}

/// A posted value. A blank one means null.
#[derive(Clone, Serialize, Deserialize)]
pub struct Submitted {
    pub text: String,
    pub meaning: Value,
}

/// The job of an operation.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub queued: Moment,
    /// When it starts and ends. A job that hangs has neither.
    pub span: Option<(Moment, Moment)>,
    pub stages: Vec<String>,
    pub mishap: Option<Mishap>,
    pub result: Option<Result<(), String>>,
    #[serde(skip)]
    pub log_entry: Option<usize>,
}
