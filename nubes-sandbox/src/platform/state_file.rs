//! The state file: a JSON snapshot, and then a line of JSON for each call that changed something.
//!
//! A line counts once its line feed is written, so a crash loses at most the call under way. When
//! the lines outweigh the snapshot, a new snapshot replaces the file atomically.

use std::fmt::Display;
use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use nubes_sdk::unstable::contract::Catalog;
use serde::{Deserialize, Serialize};
use serde_json::Deserializer;
use tempfile::NamedTempFile;

use crate::model::record::{Operation, Record};
use crate::model::store::{Change, Store};
use crate::{Error, Result};

/// Format 1 is a snapshot alone.
const VERSION: u32 = 2;

/// Lines may take this much even beside a smaller snapshot, since each snapshot waits for the disk.
const LEAST_ROOM: usize = 1 << 20;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Snapshot<R, O> {
    version: u32,
    instances: Vec<R>,
    operations: Vec<O>,
}

pub struct StateFile {
    path: PathBuf,
    /// How many bytes of lines may follow before the next snapshot.
    room: usize,
}

impl StateFile {
    /// Reads the file and writes it anew, so that one that cannot be written stops the start.
    pub fn open(path: &Path, catalog: &Catalog) -> Result<(Self, Store)> {
        let mut store = match fs::read(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Store::default(),
            Err(cause) => return Err(error(path, cause)),
            Ok(bytes) if bytes.is_empty() => Store::default(),
            Ok(bytes) => parse(&bytes, catalog).map_err(|cause| error(path, cause))?,
        };
        let path = path.to_owned();
        let mut file = Self { path, room: 0 };
        file.replace(&store)?;
        store.unsaved = Some(Vec::new());
        Ok((file, store))
    }

    /// Writes what has changed since the last time.
    pub fn save(&mut self, store: &mut Store) -> Result<()> {
        let Some(changes) = store.unsaved.as_deref().filter(|it| !it.is_empty()) else {
            return Ok(());
        };
        let line = format!("[{}]\n", changes.join(","));
        // A failed append may leave half a line, which nothing may follow. So its room is gone.
        match std::mem::take(&mut self.room).checked_sub(line.len()) {
            Some(room) if self.append(&line).is_ok() => self.room = room,
            _ => self.replace(store)?,
        }
        store.unsaved = Some(Vec::new());
        Ok(())
    }

    fn append(&self, line: &str) -> io::Result<()> {
        let mut file = OpenOptions::new().append(true).open(&self.path)?;
        file.write_all(line.as_bytes())
    }

    fn replace(&mut self, store: &Store) -> Result<()> {
        let snapshot = Snapshot {
            version: VERSION,
            instances: store.records().iter().collect(),
            operations: store.operations().collect(),
        };
        let folder = self.path.parent().filter(|it| !it.as_os_str().is_empty());
        let write = || -> io::Result<usize> {
            let mut bytes = serde_json::to_vec(&snapshot)?;
            bytes.push(b'\n');
            let mut next = NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?;
            next.write_all(&bytes)?;
            next.as_file().sync_data()?;
            next.persist(&self.path)?;
            Ok(bytes.len())
        };
        let size = write().map_err(|cause| error(&self.path, cause))?;
        self.room = size.max(LEAST_ROOM);
        Ok(())
    }
}

fn error(file: &Path, cause: impl Display) -> Error {
    Error::StateFile {
        file: file.to_owned(),
        cause: cause.to_string(),
    }
}

fn parse(bytes: &[u8], catalog: &Catalog) -> Result<Store, String> {
    let foreign = |cause: &dyn Display| format!("not a sandbox's state: {cause}");
    let mut documents = Deserializer::from_slice(bytes).into_iter();
    let header = documents.next().ok_or_else(|| foreign(&"it is blank"))?;
    let Header { version } = header.map_err(|cause| foreign(&cause))?;
    if !(1..=VERSION).contains(&version) {
        return Err(format!(
            "its format is version {version}, and this sandbox reads versions 1 to {VERSION}"
        ));
    }
    let (head, tail) = bytes.split_at(documents.byte_offset());
    let snapshot: Snapshot<Record, Operation> =
        serde_json::from_slice(head).map_err(|cause| foreign(&cause))?;

    let mut store = Store::default();
    let instances = snapshot.instances.into_iter().map(Change::Instance);
    for change in instances.chain(snapshot.operations.into_iter().map(Change::Operation)) {
        replay(&mut store, change, catalog)?;
    }
    let first = 1 + head.iter().filter(|byte| **byte == b'\n').count();
    for (number, line) in (first..).zip(tail.split_inclusive(|byte| *byte == b'\n')) {
        if line.ends_with(b"\n") && !line.trim_ascii().is_empty() {
            let changes: Vec<Change> = serde_json::from_slice(line)
                .map_err(|_| format!("line {number} is not a list of changes"))?;
            for change in changes {
                replay(&mut store, change, catalog)?;
            }
        }
    }
    Ok(store)
}

fn replay(store: &mut Store, change: Change, catalog: &Catalog) -> Result<(), String> {
    let instance = change.instance();
    match &change {
        Change::Instance(Record { service, name, .. }) if catalog.service(service).is_none() => {
            return Err(format!(
                "the catalog lacks {service}, the service of {name:?}"
            ));
        }
        Change::Instance(_) => {}
        _ if store.record(instance).is_none() => {
            return Err(format!(
                "it lacks the instance {instance}, which it refers to"
            ));
        }
        _ => {}
    }
    store.commit(change);
    Ok(())
}
