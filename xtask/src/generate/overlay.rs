//! The bundled overlays: copies inside the SDK, which must package with no file from outside.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use nubes_sdk::unstable::contract::ServicesOverlay;
use nubes_sdk::unstable::modifier::Overlay;
use nubes_sdk::unstable::resource::Engine;

use super::{Inputs, NOTICE, Output, SDK_FOLDER};

pub(super) const FILE: &str = "overlays/modifiers.yaml";
const SERVICES: &str = "overlays/services.yaml";

fn text_of(root: &Path, file: &str) -> Result<String> {
    let text = fs::read_to_string(root.join(file)).context(file.to_owned())?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// The services overlay. A project may have none.
pub(super) fn services(root: &Path) -> Result<(String, ServicesOverlay)> {
    let text = match root.join(SERVICES).exists() {
        true => text_of(root, SERVICES)?,
        false => String::new(),
    };
    let overlay = ServicesOverlay::parse(Path::new(SERVICES), &text)?;
    Ok((text, overlay))
}

pub(super) fn render(root: &Path, inputs: &Inputs, output: &mut Output) -> Result<()> {
    output.add(
        format!("{SDK_FOLDER}/services.yaml"),
        format!("# {NOTICE}\n{}", services(root)?.0),
    );
    let text = text_of(root, FILE)?;
    // A wrong entry must fail here, and not when a user's provider starts.
    Overlay::parse(Path::new(FILE), &text)?.install(&mut Engine::new(inputs.catalog.clone())?)?;
    output.add(
        format!("{SDK_FOLDER}/overlay.yaml"),
        format!("# {NOTICE}\n{text}"),
    );
    Ok(())
}
