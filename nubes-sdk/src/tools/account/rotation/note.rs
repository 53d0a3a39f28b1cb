//! The file that holds a user's values while a rotation is under way.
//!
//! Between the delete and the create the platform has none of them. They hold no secret.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tempfile::NamedTempFile;

use crate::value::{Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Result};

/// One sub-resource's file, under `nubes/rotations` in the user's state folder.
pub struct Note(PathBuf);

impl Note {
    pub fn of(parent: InstanceUid, type_name: &str, name: &str) -> Result<Self> {
        let folders = etcetera::choose_base_strategy().map_err(|_| {
            let cause = "a rotation keeps a note in the home folder, and there is none; set HOME";
            Error::new(ErrorKind::Configuration, cause)
        })?;
        let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir());
        let name = utf8_percent_encode(name, NON_ALPHANUMERIC);
        let file = format!("{parent}-{type_name}-{name}.json");
        Ok(Self(folder.join("nubes").join("rotations").join(file)))
    }

    /// The attributes that an unfinished rotation has left, if there is one.
    pub fn read(&self) -> Result<Option<Object>> {
        let bytes = match fs::read(&self.0) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(|cause| self.error("read", cause))?,
        };
        let members: serde_json::Map<_, _> =
            serde_json::from_slice(&bytes).map_err(|cause| self.error("read", cause.into()))?;
        let members = members.into_iter().map(|(key, it)| (key, Value::from(it)));
        Ok(Some(members.collect()))
    }

    /// Replaces the file whole, so that a kill leaves the old one or the new one.
    pub fn write(&self, attributes: &Object) -> Result<()> {
        let text = Value::Object(attributes.clone()).to_json().to_string();
        let folder = self.0.parent().unwrap_or(Path::new("."));
        let write = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            let mut file = NamedTempFile::new_in(folder)?;
            file.write_all(text.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(&self.0)?;
            Ok(())
        };
        write().map_err(|cause| self.error("write", cause))
    }

    pub fn remove(&self) -> Result<()> {
        match fs::remove_file(&self.0) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(self.error("remove", cause))
            }
            _ => Ok(()),
        }
    }

    fn error(&self, verb: &str, cause: io::Error) -> Error {
        let path = self.0.display();
        let message =
            format!("cannot {verb} the rotation's note {path} (XDG_STATE_HOME moves it): {cause}");
        Error::new(ErrorKind::Configuration, message).with_source(cause)
    }
}
