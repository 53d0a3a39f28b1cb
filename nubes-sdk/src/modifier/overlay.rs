//! A set of overlay entries, from YAML files or bundled.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry::{Document, Entry};
use super::kind::Modifier;
use crate::contract::{Catalog, yaml};
use crate::resource::Engine;
use crate::{Error, Result};

/// Descriptions of modifiers, by name.
#[derive(Debug, Clone, Default)]
pub struct Overlay {
    entries: BTreeMap<String, Source>,
}

/// An entry and where it came from.
#[derive(Debug, Clone)]
struct Source {
    entry: Entry,
    file: PathBuf,
    written_for: Option<fn() -> Result<Catalog>>,
}

impl Overlay {
    /// Reads every YAML file in `folder`.
    pub fn load(folder: &Path) -> Result<Self> {
        Self::read(&yaml::files_in(folder)?)
    }

    /// Reads these files.
    pub fn read(files: &[PathBuf]) -> Result<Self> {
        let mut overlay = Self::default();
        for file in files {
            overlay.add(file, yaml::read(file)?)?;
        }
        Ok(overlay)
    }

    /// Reads the text of one file. `file` is what errors call it.
    pub fn parse(file: &Path, text: &str) -> Result<Self> {
        let document = yaml::parse(file, text)?;
        let mut overlay = Self::default();
        overlay.add(file, document)?;
        Ok(overlay)
    }

    /// Marks the entries as right for what `catalog` gives, so that another one is not their fault.
    ///
    /// Such an entry gives way to a resource of its name. If it no longer fits its service, only
    /// a configuration that uses it is refused, and all other resources go on working.
    pub fn written_for(mut self, catalog: fn() -> Result<Catalog>) -> Self {
        for source in self.entries.values_mut() {
            source.written_for = Some(catalog);
        }
        self
    }

    /// Adds the entries of `other`; one of the same name replaces ours.
    pub fn merge(&mut self, other: Self) {
        self.entries.extend(other.entries);
    }

    /// Adds a resource type for each entry to `engine`, and gives those types by name.
    ///
    /// # Errors
    /// `Configuration`, with the file, the entry and the cause of each wrong entry.
    pub fn install(&self, engine: &mut Engine) -> Result<Vec<Arc<Modifier>>> {
        let mut installed = Vec::new();
        let mut errors = Vec::new();
        for (name, source) in &self.entries {
            if source.written_for.is_some() && engine.get(name).is_ok() {
                continue;
            }
            match source.install(name, engine) {
                Ok(modifier) => installed.push(modifier),
                Err(error) => errors.push(error),
            }
        }
        Error::all(errors).map(|()| installed)
    }

    fn add(&mut self, file: &Path, document: Option<Document>) -> Result<()> {
        for (entry, number) in document.unwrap_or_default().modifiers.into_iter().zip(1..) {
            let Some(name) = entry.name.as_deref().map(|name| name.trim().to_lowercase()) else {
                let cause = format!("modifier number {number} has no key \"name\"");
                return Err(yaml::file_error(file, cause));
            };
            let source = Source {
                entry,
                file: file.to_owned(),
                written_for: None,
            };
            if let Some(twin) = self.entries.get(&name) {
                let cause = format!("{} has an entry of the same name", twin.file.display());
                return Err(source.error(&name, cause));
            }
            self.entries.insert(name, source);
        }
        Ok(())
    }
}

impl Source {
    fn install(&self, name: &str, engine: &mut Engine) -> Result<Arc<Modifier>> {
        let build = |catalog: &Catalog| Modifier::new(name, &self.entry, catalog);
        let modifier = match (build(engine.catalog()), &self.written_for) {
            (Err(cause), Some(catalog)) => build(&catalog()?).map(|modifier| Modifier {
                unusable: Some(self.error(
                    name,
                    format!(
                        "it does not fit the catalog in use: {cause}. Add an overlay entry of \
                         the same name that does"
                    ),
                )),
                ..modifier
            }),
            (built, _) => built,
        };
        let modifier = Arc::new(modifier.map_err(|cause| self.error(name, cause))?);
        engine
            .add(modifier.clone())
            .map_err(|cause| self.error(name, cause))?;
        Ok(modifier)
    }

    fn error(&self, name: &str, cause: impl Display) -> Error {
        yaml::file_error(&self.file, format!("modifier {name:?}: {cause}"))
    }
}
