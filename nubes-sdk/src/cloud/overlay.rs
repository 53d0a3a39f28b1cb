//! The bundled overlay, plus what the environment adds to it.

use std::path::Path;
use std::sync::Arc;

use super::load::{bundled_catalog, folder_in};
use crate::Result;
#[cfg(feature = "bundled")]
use crate::generated::OVERLAY;
use crate::modifier::{Modifier, Overlay};
use crate::resource::Engine;

#[cfg(not(feature = "bundled"))]
const OVERLAY: &str = "";

/// The variable that names a folder of further overlay files.
pub const OVERLAY_DIR_VARIABLE: &str = "NUBES_OVERLAY_DIR";

/// The bundled overlay alone: empty without the feature `bundled`.
pub fn bundled_overlay() -> Result<Overlay> {
    let overlay = Overlay::parse(Path::new("the bundled overlay"), OVERLAY)?;
    Ok(overlay.written_for(bundled_catalog))
}

/// The bundled entries, and those in `NUBES_OVERLAY_DIR`, which win over ones of the same name.
///
/// # Errors
///
/// `Configuration`, naming the file, if the folder or a file in it cannot be read.
pub fn load_overlay() -> Result<Overlay> {
    let mut overlay = bundled_overlay()?;
    if let Some(folder) = folder_in(OVERLAY_DIR_VARIABLE) {
        let added = Overlay::load(&folder)
            .map_err(|error| error.map_message(|text| format!("{OVERLAY_DIR_VARIABLE}: {text}")))?;
        overlay.merge(added);
    }
    Ok(overlay)
}

/// [`load_engine`](super::load_engine), together with the modifiers among its types.
///
/// # Errors
///
/// `Configuration`, naming the file, if a folder or a file in it cannot be used.
pub fn load_engine_with_modifiers() -> Result<(Engine, Vec<Arc<Modifier>>)> {
    let mut engine = Engine::new(super::load_catalog()?)?;
    let modifiers = load_overlay()?.install(&mut engine)?;
    Ok((engine, modifiers))
}
