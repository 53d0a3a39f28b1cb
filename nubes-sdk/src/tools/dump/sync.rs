//! Writing an installation's catalog to a folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::diff::of_service;
use super::{Difference, Edit, fetch};
use crate::client::Api;
use crate::contract::{Catalog, ServiceSpec, yaml};
use crate::resource::Engine;
use crate::{Result, ServiceId};

/// What to do when the API says less of a service than its file does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Losses {
    /// Leave the file as it is.
    Refuse,
    /// Replace it.
    Accept,
}

/// What a sync did.
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    /// Each service that the installation described, by id.
    pub services: Vec<Synced>,
    /// Known services that it does not have. Their files stay.
    pub absent: Vec<ServiceId>,
    /// What it would not tell.
    pub notes: Vec<String>,
}

/// What became of one service.
#[derive(Debug, Clone, Serialize)]
pub struct Synced {
    /// Its file.
    pub file: PathBuf,
    /// What was done.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// What the API does not say, and its file did or, for a new file, the known service does.
    pub losses: Vec<Difference>,
}

/// What was done with a service's file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome", content = "cause", rename_all = "lowercase")]
pub enum Outcome {
    /// It is new.
    Created,
    /// It was replaced.
    Updated,
    /// It was up to date.
    Unchanged,
    /// It stays, since the new one would be poorer.
    Kept,
    /// It was not written, since it would not load, for this reason.
    Unusable(String),
}

/// Writes `<id>_<name>.yaml` in `folder` for the services that [`fetch`] gives. A service that has
/// a file there keeps that file and its name; otherwise one in `known` keeps its name.
///
/// # Errors
/// Those of [`fetch`], and `Configuration` if `folder` cannot be read or written. No file is
/// replaced until all are read and written, and each is replaced whole.
pub async fn sync(
    api: &dyn Api,
    folder: &Path,
    only: &[ServiceId],
    known: &Catalog,
    on_loss: Losses,
) -> Result<Report> {
    let existing = existing_files(folder)?;
    let given = known;
    let known = given
        .services()
        .filter(|service| !existing.contains_key(&service.service_id))
        .map(AsRef::as_ref)
        .chain(existing.values().map(|(_, service)| service));
    let known = Catalog::from_iter(known.cloned());
    let mut fetched = fetch(api, only, &known).await?;
    for service in &mut fetched.services {
        let formers = [given, &known].map(|it| it.service_by_id(service.service_id));
        for former in formers.into_iter().flatten() {
            service.keep_secrets_of(former);
        }
    }

    let (mut services, mut writes) = (Vec::new(), Vec::new());
    let mut accepted = known.clone();
    for service in &fetched.services {
        let id = service.service_id;
        let old = existing.get(&id).map(|(file, _)| file);
        let new = || folder.join(format!("{id}_{}.yaml", service.name));
        let file = old.cloned().unwrap_or_else(new);
        let before = known.service_by_id(id);
        let mut losses = before.map_or_else(Vec::new, |before| of_service(before, service));
        losses.retain(|difference| difference.edit == Edit::Removed);
        let outcome = match service.to_yaml() {
            Err(cause) => Outcome::Unusable(cause),
            Ok(text) if fs::read(&file).is_ok_and(|bytes| bytes == text.as_bytes()) => {
                Outcome::Unchanged
            }
            Ok(_) if old.is_none() && file.exists() => {
                Outcome::Unusable("that file holds another service".into())
            }
            Ok(_) if old.is_some() && !losses.is_empty() && on_loss == Losses::Refuse => {
                Outcome::Kept
            }
            Ok(text) => match admit(&mut accepted, service) {
                Err(error) => Outcome::Unusable(error.to_string()),
                Ok(()) => {
                    writes.push((file.clone(), text));
                    old.map_or(Outcome::Created, |_| Outcome::Updated)
                }
            },
        };
        services.push(Synced {
            file,
            outcome,
            losses,
        });
    }
    write_all(folder, &writes).map_err(|cause| yaml::file_error(folder, cause))?;
    Ok(Report {
        services,
        absent: fetched.absent,
        notes: fetched.notes,
    })
}

/// Adds `service` unless a name of its own would clash, which would stop every frontend.
fn admit(catalog: &mut Catalog, service: &ServiceSpec) -> Result<()> {
    if catalog.service(&service.name).map(AsRef::as_ref) != Some(service) {
        let mut larger = catalog.clone();
        larger.merge(Catalog::from_iter([service.clone()]));
        *catalog = Engine::new(larger)?.catalog().clone();
    }
    Ok(())
}

fn existing_files(folder: &Path) -> Result<BTreeMap<ServiceId, (PathBuf, ServiceSpec)>> {
    if !folder.exists() {
        return Ok(BTreeMap::new());
    }
    let files = Catalog::files(folder)?.into_iter();
    Ok(files
        .map(|(file, service)| (service.service_id, (file, service)))
        .collect())
}

fn write_all(folder: &Path, writes: &[(PathBuf, String)]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut staged = Vec::new();
    for (file, text) in writes {
        // Hidden, so that a loader skips it. It is removed if it is dropped.
        let mut draft = tempfile::Builder::new()
            .prefix(".sync")
            .make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        staged.push((draft.into_temp_path(), file));
    }
    for (draft, file) in staged {
        draft.persist(file)?;
    }
    Ok(())
}
