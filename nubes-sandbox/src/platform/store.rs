//! Instances and operations, with the indexes that keep look-ups quick in a large account.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Params;
use super::clock::Moment;
use super::uid::Uid;
use super::values::leaves;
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
        }
    }

    pub fn set_status(&mut self, status: Status, now: Moment) {
        self.status = status;
        self.status_since = now;
    }

    /// Whether it has been created and not deleted.
    pub fn exists(&self) -> bool {
        !matches!(self.status, Status::NotCreated | Status::Deleted)
    }

    /// The parameter or member with that code, at any depth; empty when there is none.
    pub fn text(&self, code: &str) -> &str {
        let found = leaves(&self.params)
            .into_iter()
            .find(|(key, _)| *key == code);
        found.map_or("", |(_, text)| text)
    }

    pub fn parts(&self, noun: &str) -> &[Params] {
        self.parts.get(noun).map_or(&[], Vec::as_slice)
    }

    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![
            Key::Name(self.name.to_lowercase()),
            Key::Service(self.service.clone()),
        ];
        let references = leaves(&self.params)
            .into_iter()
            .filter_map(|(_, text)| Uid::parse(text));
        keys.extend(references.map(Key::Reference));
        let texts = self.params.values().filter_map(Value::as_str);
        keys.extend(texts.map(|text| Key::Text(text.to_lowercase())));
        keys
    }
}

/// What instances are looked up by. Text is in lower case.
#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    Name(String),
    Service(String),
    /// A UUID anywhere in the parameters.
    Reference(Uid),
    /// The value of a top-level parameter.
    Text(String),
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

#[derive(Default)]
pub struct Store {
    records: Vec<Record>,
    operations: HashMap<Uid, Operation>,
    by_uid: HashMap<Uid, usize>,
    by_key: HashMap<Key, BTreeSet<usize>>,
    /// Every three bytes of every lower-cased name, for `search`.
    by_trigram: HashMap<[u8; 3], Vec<usize>>,
    /// Jobs under way, by their end.
    due: BTreeSet<(Moment, Uid)>,
    /// Whether the state file is out of date.
    pub changed: bool,
}

fn trigrams(text: &str) -> BTreeSet<[u8; 3]> {
    text.as_bytes()
        .windows(3)
        .map(|bytes| [bytes[0], bytes[1], bytes[2]])
        .collect()
}

impl Store {
    /// All instances, oldest first.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn record(&self, uid: Uid) -> Option<&Record> {
        self.by_uid.get(&uid).map(|&place| &self.records[place])
    }

    /// The instances with `key`, oldest first.
    pub fn find(&self, key: &Key) -> impl Iterator<Item = &Record> + use<'_> {
        self.by_key
            .get(key)
            .into_iter()
            .flatten()
            .map(|&place| &self.records[place])
    }

    /// The instances whose name holds `text` in any case, oldest first.
    pub fn search(&self, text: &str) -> Vec<&Record> {
        let text = text.to_lowercase();
        let holders = |trigram| self.by_trigram.get(&trigram).map_or(&[][..], Vec::as_slice);
        let rarest = trigrams(&text)
            .into_iter()
            .map(holders)
            .min_by_key(|places| places.len());
        let mut found: Vec<_> = match rarest {
            Some(places) => places.iter().map(|&place| &self.records[place]).collect(),
            None => self.records.iter().collect(),
        };
        found.retain(|record| record.name.to_lowercase().contains(&text));
        found
    }

    /// The instance that the parameter `code` of `record` refers to.
    pub fn follow(&self, record: &Record, code: &str) -> Option<&Record> {
        self.record(Uid::parse(record.text(code))?)
    }

    /// The existing instances that refer to `record`.
    pub fn dependants(&self, record: &Record) -> impl Iterator<Item = &Record> + use<'_> {
        self.find(&Key::Reference(record.uid))
            .filter(|other| other.exists())
    }

    /// Adds or replaces an instance. Its name never changes.
    pub fn put(&mut self, record: Record) {
        let place = *self.by_uid.entry(record.uid).or_insert(self.records.len());
        for key in self
            .records
            .get(place)
            .map(Record::keys)
            .unwrap_or_default()
        {
            self.by_key.entry(key).or_default().remove(&place);
        }
        for key in record.keys() {
            self.by_key.entry(key).or_default().insert(place);
        }
        if let Some(old) = self.records.get_mut(place) {
            *old = record;
        } else {
            for trigram in trigrams(&record.name.to_lowercase()) {
                self.by_trigram.entry(trigram).or_default().push(place);
            }
            self.records.push(record);
        }
        self.changed = true;
    }

    pub fn operations(&self) -> impl Iterator<Item = &Operation> {
        self.operations.values()
    }

    pub fn operation(&self, uid: Uid) -> Option<&Operation> {
        self.operations.get(&uid)
    }

    pub fn instance_of(&self, operation: &Operation) -> &Record {
        self.record(operation.instance)
            .expect("instances are never removed")
    }

    pub fn put_operation(&mut self, operation: Operation) {
        if let Some(Run {
            span: Some((_, end)),
            result: None,
            ..
        }) = operation.run
        {
            self.due.insert((end, operation.uid));
        }
        self.operations.insert(operation.uid, operation);
        self.changed = true;
    }

    /// The operation whose job keeps `record` busy.
    pub fn busy_with(&self, record: &Record) -> Option<&Operation> {
        let last = self.operation(record.last_job?)?;
        last.run
            .as_ref()
            .is_some_and(|run| run.result.is_none())
            .then_some(last)
    }

    /// Takes the earliest job whose end has come.
    pub fn next_due(&mut self, now: Moment) -> Option<(Moment, Operation)> {
        self.due.first().filter(|(end, _)| *end <= now)?;
        let (end, uid) = self.due.pop_first()?;
        Some((end, self.operation(uid)?.clone()))
    }
}
