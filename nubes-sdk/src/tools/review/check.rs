//! Finding every fault in a set of files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::IgnoredAny;

use super::{marks, misfit};
use crate::Error;
use crate::contract::{Catalog, ServiceSpec, ServicesOverlay, yaml};
use crate::modifier::Overlay;
use crate::resource::Engine;

/// What a check found.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Checked {
    /// The names of the services that were read.
    pub services: Vec<String>,
    /// The number of overlay files that were read.
    pub overlays: usize,
    /// Each fault. One that lies in a single file names that file.
    pub problems: Vec<String>,
}

/// Checks YAML files, and folders of them, as additions to `catalog` and `overlay`.
///
/// A file with the key `modifiers` or `services` and no `service_id` is an overlay, and any other a service.
pub fn check(paths: &[PathBuf], mut catalog: Catalog, mut overlay: Overlay) -> Checked {
    let mut checked = Checked::default();
    let mut services: Vec<(PathBuf, ServiceSpec)> = Vec::new();
    let mut overlays = Vec::new();
    for file in checked.files(paths) {
        // A file that cannot be read is left to the loader, which says why.
        let keys = yaml::read::<Option<BTreeMap<String, IgnoredAny>>>(&file);
        let has = |key| matches!(&keys, Ok(Some(keys)) if keys.contains_key(key));
        if matches!(keys, Ok(None)) {
            checked.add(&yaml::file_error(&file, "the file is empty"));
            continue;
        }
        if (has("modifiers") || has("services")) && !has("service_id") {
            match Overlay::read(std::slice::from_ref(&file)) {
                Ok(_) => overlays.push(file),
                Err(error) => checked.add(&error),
            }
            continue;
        }
        let read = ServiceSpec::read(&file).and_then(|service| {
            Catalog::check_twin(&services, &file, &service)?;
            let mut larger = catalog.clone();
            larger.merge(Catalog::from_iter([service.clone()]));
            Engine::new(larger.clone()).map_err(|cause| yaml::file_error(&file, cause))?;
            Ok((service, larger))
        });
        match read {
            Ok((service, larger)) => {
                for advice in marks::advice(&service) {
                    checked.add(&yaml::file_error(&file, advice));
                }
                checked.services.push(service.name.clone());
                services.push((file, service));
                catalog = larger;
            }
            Err(error) => checked.add(&error),
        }
    }
    checked.overlays = overlays.len();
    let installed = Overlay::read(&overlays).and_then(|added| {
        overlay.merge(added);
        catalog.add_overlay(ServicesOverlay::read(&overlays)?)?;
        overlay.install(&mut Engine::new(catalog)?)
    });
    match installed {
        Ok(modifiers) => {
            for error in modifiers.iter().filter_map(|it| misfit(it.as_ref())) {
                checked.add(&error);
            }
        }
        Err(error) => checked.add(&error),
    }
    checked
}

impl Checked {
    fn add(&mut self, error: &Error) {
        let messages = error.each().map(|one| one.message().to_owned());
        self.problems.extend(messages);
    }

    fn files(&mut self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for path in paths {
            match path.is_dir().then(|| yaml::files_in(path)) {
                None => files.push(path.clone()),
                Some(Ok(found)) if found.is_empty() => {
                    self.add(&yaml::file_error(path, "the folder holds no YAML file"));
                }
                Some(Ok(found)) => files.extend(found),
                Some(Err(error)) => self.add(&error),
            }
        }
        files.sort();
        files.dedup();
        files
    }
}
