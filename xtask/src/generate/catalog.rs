//! The bundled catalog. JSON costs nothing to compile, and loads much faster than YAML.

use std::fmt::Write;

use anyhow::Result;

use super::{Inputs, NOTICE, Output, SDK_FOLDER};

pub(super) fn render(inputs: &Inputs, output: &mut Output) -> Result<()> {
    let mut includes = String::new();
    for service in inputs.catalog.services() {
        let file = format!("{}.json", service.name);
        writeln!(includes, "    include_str!({file:?}),")?;
        output.add(
            format!("{SDK_FOLDER}/catalog/{file}"),
            serde_json::to_string(service)? + "\n",
        );
    }
    output.add(
        format!("{SDK_FOLDER}/catalog/mod.rs"),
        format!(
            "//! {NOTICE}\n\n\
             /// Every bundled service, as the JSON of a `ServiceSpec`.\n\
             pub(crate) const SERVICES: &[&str] = &[\n{includes}];\n"
        ),
    );
    Ok(())
}
