//! Instances and operations, with the indexes that keep look-ups quick in a large account.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::clock::Moment;
use super::params::Params;
use super::record::{Operation, Record, Run, Status};
use super::uid::Uid;
use super::zone;

/// What instances are looked up by. Text is in lower case.
#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    Name(String),
    Service(String),
    /// A UUID in a parameter or in an object's member.
    Reference(Uid),
    /// The value of a top-level parameter.
    Text(String),
}

impl Record {
    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![
            Key::Name(self.name.to_lowercase()),
            Key::Service(self.service.clone()),
        ];
        let members = self
            .params
            .values()
            .filter_map(Value::as_object)
            .flat_map(Params::values);
        let references =
            (self.params.values().chain(members)).filter_map(|it| Uid::parse(it.as_str()?));
        keys.extend(references.map(Key::Reference));
        let texts = self.params.values().filter_map(Value::as_str);
        keys.extend(texts.map(|text| Key::Text(text.to_lowercase())));
        keys
    }
}

/// One write to the store, as the state file keeps it. Those that a large zone gets often are
/// small, so that they cost the same at any size.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Instance(Record),
    Operation(Operation),
    LastDraft { instance: Uid, operation: Uid },
    LastJob { instance: Uid, operation: Uid },
    Records(zone::Edit),
}

impl Change {
    /// The instance that it is about.
    pub fn instance(&self) -> Uid {
        match self {
            Self::Instance(record) => record.uid,
            Self::Operation(operation) => operation.instance,
            Self::LastDraft { instance, .. } | Self::LastJob { instance, .. } => *instance,
            Self::Records(edit) => edit.zone,
        }
    }
}

#[derive(Default)]
pub struct Store {
    records: Vec<Record>,
    operations: HashMap<Uid, Operation>,
    by_uid: HashMap<Uid, usize>,
    by_key: HashMap<Key, BTreeSet<usize>>,
    /// Every three bytes of every lower-cased name, for `search`.
    by_trigram: HashMap<[u8; 3], Vec<usize>>,
    /// The lower-cased names in each zone, by its place.
    record_names: HashMap<usize, HashSet<String>>,
    /// Jobs under way, by their end.
    due: BTreeSet<(Moment, Uid)>,
    /// The suspended instances, by the time since when.
    suspended: BTreeSet<(Moment, usize)>,
    /// The changes that the state file lacks, as JSON. `None` if there is no file.
    pub unsaved: Option<Vec<String>>,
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

    /// How many instances are older than `record`.
    pub fn place(&self, record: &Record) -> usize {
        self.by_uid[&record.uid]
    }

    /// Whether `zone` has a record of that name, in any letter case.
    pub fn has_record(&self, zone: &Record, name: &str) -> bool {
        self.record_names[&self.place(zone)].contains(&name.to_ascii_lowercase())
    }

    /// The instance that has been suspended the longest.
    pub fn longest_suspended(&self) -> Option<&Record> {
        self.suspended
            .first()
            .map(|(_, place)| &self.records[*place])
    }

    /// Adds or replaces an instance. Its name never changes.
    pub fn put(&mut self, record: Record) {
        self.commit(Change::Instance(record));
    }

    pub fn put_operation(&mut self, operation: Operation) {
        self.commit(Change::Operation(operation));
    }

    /// The one way to write, in a call and when the state file is read.
    pub fn commit(&mut self, change: Change) {
        if let Some(unsaved) = &mut self.unsaved {
            unsaved.push(serde_json::to_string(&change).expect("every key is text"));
        }
        let place = *(self.by_uid.entry(change.instance())).or_insert(self.records.len());
        match change {
            Change::Instance(record) => self.index(place, record),
            Change::Operation(operation) => self.index_operation(operation),
            Change::LastDraft { operation, .. } => self.records[place].last_draft = Some(operation),
            Change::LastJob { operation, .. } => self.records[place].last_job = Some(operation),
            Change::Records(edit) => {
                let names = self.record_names.entry(place).or_default();
                edit.apply(&mut self.records[place], names);
            }
        }
    }

    fn index(&mut self, place: usize, record: Record) {
        if let Some(old) = self.records.get(place) {
            self.suspended.remove(&(old.status_since, place));
            for key in old.keys() {
                self.by_key.entry(key).or_default().remove(&place);
            }
        }
        self.record_names.insert(place, zone::names(&record));
        if record.status == Status::Suspended {
            self.suspended.insert((record.status_since, place));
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

    fn index_operation(&mut self, operation: Operation) {
        if let Some(Run {
            span: Some((_, end)),
            result,
            ..
        }) = &operation.run
        {
            match result {
                None => self.due.insert((*end, operation.uid)),
                Some(_) => self.due.remove(&(*end, operation.uid)),
            };
        }
        self.operations.insert(operation.uid, operation);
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
