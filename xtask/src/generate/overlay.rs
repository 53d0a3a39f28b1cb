//! The bundled overlay: a copy inside the SDK, which must package with no file from outside.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use nubes_sdk::unstable::modifier::Overlay;
use nubes_sdk::unstable::resource::Engine;

use super::{Inputs, NOTICE, Output, SDK_FOLDER};

pub(super) const FILE: &str = "overlays/modifiers.yaml";

pub(super) fn render(root: &Path, inputs: &Inputs, output: &mut Output) -> Result<()> {
    let text = fs::read_to_string(root.join(FILE)).context(FILE)?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    // A wrong entry must fail here, and not when a user's provider starts.
    Overlay::parse(Path::new(FILE), &text)?.install(&mut Engine::new(inputs.catalog.clone())?)?;
    output.add(
        format!("{SDK_FOLDER}/overlay.yaml"),
        format!("# {NOTICE}\n{text}"),
    );
    Ok(())
}
