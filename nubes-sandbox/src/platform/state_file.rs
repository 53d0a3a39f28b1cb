//! The state file: JSON with a format version, replaced whole so that a crash never tears it.

use std::fmt::Display;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use nubes_sdk::unstable::contract::Catalog;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::store::{Operation, Record, Store};
use crate::{Error, Result};

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Contents<R, O> {
    version: u32,
    instances: Vec<R>,
    operations: Vec<O>,
}

fn error(file: &Path, cause: impl Display) -> Error {
    Error::StateFile {
        file: file.to_owned(),
        cause: cause.to_string(),
    }
}

pub fn read(file: &Path, catalog: &Catalog) -> Result<Store> {
    match fs::read(file) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Store::default()),
        Err(cause) => Err(error(file, cause)),
        Ok(bytes) if bytes.is_empty() => Ok(Store::default()),
        Ok(bytes) => parse(&bytes, catalog).map_err(|cause| error(file, cause)),
    }
}

fn parse(bytes: &[u8], catalog: &Catalog) -> Result<Store, String> {
    let foreign = |cause| format!("not a sandbox's state: {cause}");
    let Header { version } = serde_json::from_slice(bytes).map_err(foreign)?;
    if version != VERSION {
        return Err(format!(
            "its format is version {version}, and this sandbox reads version {VERSION}"
        ));
    }
    let contents: Contents<Record, Operation> = serde_json::from_slice(bytes).map_err(foreign)?;
    let mut store = Store::default();
    for record in contents.instances {
        if catalog.service(&record.service).is_none() {
            return Err(format!(
                "the catalog lacks {}, the service of {:?}",
                record.service, record.name
            ));
        }
        store.put(record);
    }
    for operation in contents.operations {
        if store.record(operation.instance).is_none() {
            return Err(format!("the operation {} has no instance", operation.uid));
        }
        store.put_operation(operation);
    }
    Ok(store)
}

pub fn write(file: &Path, store: &Store) -> Result<()> {
    let contents = Contents {
        version: VERSION,
        instances: store.records().iter().collect(),
        operations: store.operations().collect(),
    };
    let folder = file
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let replace = || -> std::io::Result<()> {
        let mut next = NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?;
        next.write_all(&serde_json::to_vec(&contents)?)?;
        next.as_file().sync_data()?;
        next.persist(file)?;
        Ok(())
    };
    replace().map_err(|cause| error(file, cause))
}
