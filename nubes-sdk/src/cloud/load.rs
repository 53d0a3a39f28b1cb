//! What is bundled, plus what the environment adds to it.

use std::env;
use std::path::{Path, PathBuf};

use crate::contract::{Catalog, ServicesOverlay, yaml};
#[cfg(feature = "bundled")]
use crate::generated::{MANUALS, catalog::SERVICES};
#[cfg(feature = "modifiers")]
use crate::modifier::Overlay;
use crate::resource::Engine;
use crate::{Error, ErrorKind, Result};

#[cfg(not(feature = "bundled"))]
const SERVICES: &[&str] = &[];
#[cfg(not(feature = "bundled"))]
const MANUALS: &str = "";

/// The variable that names a folder of further service files.
pub const CATALOG_DIR_VARIABLE: &str = "NUBES_CATALOG_DIR";
/// The variable that names a folder of further overlay files.
pub const OVERLAY_DIR_VARIABLE: &str = "NUBES_OVERLAY_DIR";

/// The bundled services, and those in `NUBES_CATALOG_DIR`, which win over ones of the same name.
/// Each has its entry of the services overlay, to which `NUBES_OVERLAY_DIR` adds.
///
/// # Errors
/// [`ErrorKind::Configuration`], naming the file, if the folder or a file in it cannot be used.
pub fn load_catalog() -> Result<Catalog> {
    let mut catalog = catalog_with(folder_in(CATALOG_DIR_VARIABLE).as_deref())?;
    if let Some(folder) = folder_in(OVERLAY_DIR_VARIABLE) {
        let overlay = yaml::files_in(&folder).and_then(|files| ServicesOverlay::read(&files));
        overlay
            .and_then(|it| catalog.add_overlay(it))
            .map_err(from(OVERLAY_DIR_VARIABLE))?;
    }
    Ok(catalog)
}

/// Every resource type: the bundled ones, and those that the environment's folders add.
pub fn load_engine() -> Result<Engine> {
    #[cfg_attr(not(feature = "modifiers"), expect(unused_mut))]
    let mut engine = Engine::new(load_catalog()?)?;
    #[cfg(feature = "modifiers")]
    load_overlay()?.install(&mut engine)?;
    Ok(engine)
}

/// The bundled services alone: none without the feature `bundled`.
pub fn bundled_catalog() -> Result<Catalog> {
    let parse = |json: &&str| {
        serde_json::from_str(json).map_err(|cause| {
            let message = format!("the bundled catalog is damaged: {cause}");
            Error::new(ErrorKind::Configuration, message)
        })
    };
    let mut catalog: Catalog = SERVICES.iter().map(parse).collect::<Result<_>>()?;
    catalog.add_overlay(ServicesOverlay::parse(
        Path::new("the bundled overlay"),
        MANUALS,
    )?)?;
    Ok(catalog)
}

/// The bundled overlay alone: empty without the feature `bundled`.
#[cfg(feature = "modifiers")]
pub fn bundled_overlay() -> Result<Overlay> {
    #[cfg(feature = "bundled")]
    let text = crate::generated::OVERLAY;
    #[cfg(not(feature = "bundled"))]
    let text = "";
    Ok(Overlay::parse(Path::new("the bundled overlay"), text)?.written_for(bundled_catalog))
}

/// The bundled modifiers, and those in `NUBES_OVERLAY_DIR`, which win over ones of the same name.
#[cfg(feature = "modifiers")]
pub fn load_overlay() -> Result<Overlay> {
    let mut overlay = bundled_overlay()?;
    if let Some(folder) = folder_in(OVERLAY_DIR_VARIABLE) {
        overlay.merge(Overlay::load(&folder).map_err(from(OVERLAY_DIR_VARIABLE))?);
    }
    Ok(overlay)
}

/// An empty variable counts as unset, which is how shells and CI systems clear one.
fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable)
        .filter(|it| !it.is_empty())
        .map(PathBuf::from)
}

fn from(variable: &str) -> impl Fn(Error) -> Error {
    move |error| error.map_message(|text| format!("{variable}: {text}"))
}

fn catalog_with(folder: Option<&Path>) -> Result<Catalog> {
    let mut catalog = bundled_catalog()?;
    if let Some(folder) = folder {
        catalog.merge(Catalog::load(folder).map_err(from(CATALOG_DIR_VARIABLE))?);
    }
    Ok(catalog)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_folder_adds_services_and_replaces_those_of_the_same_name() {
        let folder = tempfile::tempdir().unwrap();
        for (id, name) in [(1, "dummy"), (9000, "novel")] {
            let text = format!("name: {name}\nservice_id: {id}\noperations: []\n");
            fs::write(folder.path().join(format!("{id}_{name}.yaml")), text).unwrap();
        }
        let catalog = catalog_with(Some(folder.path())).unwrap();

        assert!(catalog.service("novel").is_some());
        for bundled in bundled_catalog().unwrap().services() {
            let unchanged = catalog.service(&bundled.name).unwrap() == bundled;
            assert_eq!(unchanged, bundled.name != "dummy", "{}", bundled.name);
        }
    }

    #[test]
    #[cfg(feature = "bundled")]
    fn a_file_does_not_take_away_bundled_secrecy() {
        let folder = tempfile::tempdir().unwrap();
        let bundled = bundled_catalog().unwrap();
        let mut stripped = 0;
        for service in bundled.services() {
            let text = service.to_yaml().unwrap();
            stripped += text.matches("is_sensitive: true").count();
            let text = text.replace("is_sensitive: true", "is_sensitive: false");
            fs::write(folder.path().join(format!("{}.yaml", service.name)), text).unwrap();
        }
        assert!(stripped > 0);
        assert!(catalog_with(Some(folder.path())).unwrap() == bundled);
    }

    #[test]
    fn a_missing_folder_is_an_error_that_names_the_variable() {
        let folder = tempfile::tempdir().unwrap();
        let error = catalog_with(Some(&folder.path().join("absent"))).unwrap_err();

        assert_eq!(error.kind(), ErrorKind::Configuration);
        assert!(error.message().contains(CATALOG_DIR_VARIABLE), "{error}");
    }
}
