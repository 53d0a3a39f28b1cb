//! `cargo xtask generate`: the committed files that are derived from the catalog.
//!
//! A generator is a function from [`Inputs`] to files in an [`Output`]. To add one, list it in
//! [`render`]. Only `output` touches the disk, so `--check` sees exactly what would be written.

mod catalog;
mod output;
mod overlay;
mod reference;
mod typed;

use std::path::Path;

use anyhow::{Result, ensure};
use nubes_sdk::unstable::contract::Catalog;

use output::Output;
pub use reference::{check_russian, russian};

/// The SDK's `generated` module.
const SDK_FOLDER: &str = "nubes-sdk/src/generated";

/// The first line of every generated file that can hold a comment.
const NOTICE: &str = "Written by `cargo xtask generate`. Do not edit.";

/// The catalog chooses the names of the typed structs and of their methods.
const TYPED_LINTS: &str = "#[allow(non_camel_case_types, clippy::all, rustdoc::bare_urls)]";

/// What the generators read.
struct Inputs {
    catalog: Catalog,
}

impl Inputs {
    fn load(root: &Path) -> Result<Self> {
        let mut catalog = Catalog::load(&root.join("resources_yaml"))?;
        catalog.add_overlay(overlay::services(root)?.1)?;
        Ok(Self { catalog })
    }
}

/// The generated part of the Ansible collection, by path in it. It is built, and never committed.
pub fn ansible(root: &Path, handwritten: &[String]) -> Result<Vec<(String, String)>> {
    reference::ansible::files(root, &Inputs::load(root)?, handwritten)
}

fn render(root: &Path) -> Result<Output> {
    let inputs = Inputs::load(root)?;
    let mut output = Output::default();
    output.own(SDK_FOLDER);
    output.add(
        format!("{SDK_FOLDER}/mod.rs"),
        format!(
            "//! {NOTICE}\n\npub(crate) mod catalog;\n\n\
             pub(crate) const MANUALS: &str = include_str!(\"services.yaml\");\n\n\
             #[cfg(feature = \"modifiers\")]\n\
             pub(crate) const OVERLAY: &str = include_str!(\"overlay.yaml\");\n\n\
             #[allow(non_camel_case_types)]\npub mod missing;\n\n\
             #[cfg(feature = \"modifiers\")]\n{TYPED_LINTS}\npub mod modifiers;\n\n\
             {TYPED_LINTS}\npub mod services;\n"
        ),
    );
    catalog::render(&inputs, &mut output)?;
    overlay::render(root, &inputs, &mut output)?;
    reference::render(root, &inputs, &mut output)?;
    typed::render(root, &inputs, &mut output)?;
    Ok(output)
}

/// Brings the generated files up to date.
pub fn write(root: &Path) -> Result<()> {
    let output = render(root)?;
    let changes = output.changes(root)?;
    for change in &changes {
        change.apply(root)?;
    }
    println!("Generated files changed: {}", changes.len());
    Ok(())
}

/// Fails, naming the files, if [`write`] would change anything.
pub fn check(root: &Path) -> Result<()> {
    let output = render(root)?;
    let changes = output.changes(root)?;
    let list: Vec<String> = changes.iter().map(ToString::to_string).collect();
    ensure!(
        list.is_empty(),
        "the generated files are stale; `cargo xtask generate` would\n  {}",
        list.join("\n  ")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn project(services: &[(u32, &str)]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("resources_yaml")).unwrap();
        fs::create_dir(root.path().join("overlays")).unwrap();
        fs::write(root.path().join(overlay::FILE), "modifiers: []\n").unwrap();
        for (id, name) in services {
            let file = root.path().join(format!("resources_yaml/{id}_{name}.yaml"));
            let text = format!("name: {name}\nservice_id: {id}\noperations: []\n");
            fs::write(file, text).unwrap();
        }
        write(root.path()).unwrap();
        check(root.path()).unwrap();
        root
    }

    #[test]
    fn check_names_an_edited_file_and_leaves_it_for_generate_to_mend() {
        let root = project(&[(1, "alpha")]);
        let file = root.path().join(SDK_FOLDER).join("catalog/alpha.json");
        fs::write(&file, b"\xff broken").unwrap();

        let error = check(root.path()).unwrap_err().to_string();
        assert!(error.contains("alpha.json"), "{error}");
        assert_eq!(fs::read(&file).unwrap(), b"\xff broken");

        write(root.path()).unwrap();
        check(root.path()).unwrap();
    }

    #[test]
    fn the_file_of_a_dropped_service_is_removed() {
        let root = project(&[(1, "alpha"), (2, "beta")]);
        fs::remove_file(root.path().join("resources_yaml/2_beta.yaml")).unwrap();
        assert!(check(root.path()).is_err());

        write(root.path()).unwrap();
        let folder = root.path().join(SDK_FOLDER).join("catalog");
        assert!(folder.join("alpha.json").exists());
        assert!(!folder.join("beta.json").exists());
    }

    #[test]
    fn a_broken_catalog_file_is_named_and_changes_nothing() {
        let root = project(&[(1, "alpha")]);
        fs::write(root.path().join("resources_yaml/1_alpha.yaml"), "name: [").unwrap();

        let error = write(root.path()).unwrap_err().to_string();
        assert!(error.contains("1_alpha.yaml"), "{error}");
        let kept = root.path().join(SDK_FOLDER).join("catalog/alpha.json");
        assert!(kept.exists());
    }
}
