//! Every example in the README and the docs. A new page is covered as soon as it exists.

mod hcl;
mod pages;
mod reference;
mod shell;

use std::fs;
use std::path::Path;

use nubes_sdk::modifier::Overlay;
use nubes_sdk::resource::Engine;
use nubes_tests::{Value, root};

use pages::{Example, assert_all, written};

/// The languages that a test here checks. `text` is for output, which is no example.
const LANGUAGES: [&str; 9] = [
    "console",
    "hcl",
    "json",
    "python",
    "rust",
    "sh",
    "terraform",
    "text",
    "yaml",
];

#[test]
fn every_example_is_in_a_language_that_is_checked() {
    assert_all(&pages::all(), |example| {
        let is_known = LANGUAGES.contains(&example.language());
        is_known
            .then_some(())
            .ok_or(format!("mark it as one of {LANGUAGES:?}"))
    });
}

#[test]
fn data_examples_parse_and_overlays_install() {
    assert_all(&written(&["json", "yaml"]), |example| {
        let data: Value = match example.language() {
            "json" => serde_json::from_str(&example.code).map_err(|e| e.to_string())?,
            _ => serde_yaml::from_str(&example.code).map_err(|e| e.to_string())?,
        };
        if data.get("modifiers").is_some() {
            install(example).map_err(|error| error.to_string())?;
        }
        Ok(())
    });
}

fn install(example: &Example) -> nubes_sdk::Result<()> {
    let mut engine = Engine::new(nubes_sdk::cloud::bundled_catalog()?)?;
    let overlay = Overlay::parse(Path::new(&example.page), &example.code)?;
    overlay.install(&mut engine).map(drop)
}

#[test]
fn every_message_of_ours_on_the_troubleshooting_page_is_in_the_source() {
    let files =
        ["nubes-sdk/src", "xtask/src"].map(|folder| pages::files(&root().join(folder), "rs"));
    let texts = files
        .iter()
        .flatten()
        .map(|file| fs::read_to_string(file).unwrap());
    let source = String::from_iter(texts).replace("\\\n", "");
    let source = Vec::from_iter(source.split_whitespace()).join(" ");

    let page = fs::read_to_string(root().join("docs/troubleshooting.md")).unwrap();
    let (ours, _) = page.split_once("## From Terraform itself").unwrap();
    let rows = ours
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once('`'));
    let (found, gone): (Vec<_>, Vec<_>) = rows
        .map(|(message, _)| message)
        .partition(|message| source.contains(message));
    assert!(!found.is_empty() && gone.is_empty(), "{gone:#?}");
}
