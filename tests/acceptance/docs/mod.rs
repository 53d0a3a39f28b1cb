//! Every example in the README and the docs. A new page is covered as soon as it exists.

mod gate;
mod guides;
mod hcl;
pub mod pages;
mod python;
mod reference;
mod shell;

use std::fs;
use std::path::Path;
use std::process::Command;

use nubes_sandbox::Quirk;
use nubes_sdk::unstable::contract::ServicesOverlay;
use nubes_sdk::unstable::modifier::Overlay;
use nubes_sdk::unstable::resource::Engine;
use nubes_tests::{Run, Value, binaries, root};

use pages::{Example, assert_all, written};

/// The languages that a test here checks. `text` is for output, which is no example.
const LANGUAGES: [&str; 10] = [
    "console",
    "hcl",
    "json",
    "python",
    "rust",
    "sh",
    "terraform",
    "text",
    "toml",
    "yaml",
];

#[test]
fn every_example_is_in_a_language_that_is_checked() {
    assert_all(&pages::all(), |example| {
        let is_known = example.is_in_guide() || LANGUAGES.contains(&example.language());
        is_known
            .then_some(())
            .ok_or(format!("mark it as one of {LANGUAGES:?}"))
    });
}

#[test]
fn data_examples_parse_and_overlays_install() {
    assert_all(&written(&["json", "toml", "yaml"]), |example| {
        let data: Value = match example.language() {
            "json" => serde_json::from_str(&example.code).map_err(|e| e.to_string())?,
            "toml" => {
                let parse = "import sys, tomllib; tomllib.loads(sys.argv[1])";
                return succeeds(Command::new("python3").args(["-c", parse, &example.code]));
            }
            _ => serde_yaml::from_str(&example.code).map_err(|e| e.to_string())?,
        };
        if data.get("modifiers").or(data.get("services")).is_some() {
            install(example).map_err(|error| error.to_string())?;
        }
        Ok(())
    });
}

fn install(example: &Example) -> nubes_sdk::Result<()> {
    let mut catalog = nubes_sdk::unstable::cloud::bundled_catalog()?;
    catalog.add_overlay(ServicesOverlay::parse(
        Path::new(&example.page),
        &example.code,
    )?)?;
    let mut engine = Engine::new(catalog)?;
    let overlay = Overlay::parse(Path::new(&example.page), &example.code)?;
    overlay.install(&mut engine).map(drop)
}

#[test]
fn every_rust_example_is_a_doctest_that_calls_no_platform() {
    let mut included = Vec::new();
    for file in pages::files(root(), "rs") {
        for line in fs::read_to_string(&file).unwrap().lines() {
            let path = line.split_once("doc = include_str!(\"");
            let path = path.and_then(|(_, rest)| rest.split('"').next());
            included.extend(path.and_then(|path| file.with_file_name(path).canonicalize().ok()));
        }
    }
    assert_all(
        &written(&["rust"]),
        |Example {
             page, tag, code, ..
         }| {
            if !included.contains(&root().join(page).canonicalize().unwrap())
                || tag.contains("ignore")
            {
                return Err("include the page in tests/src/lib.rs, and ignore no block".to_owned());
            }
            if code.contains("Client::") && !code.contains("Sandbox::") && !tag.contains("no_run") {
                return Err("mark it `rust,no_run`, or start a sandbox in it".to_owned());
            }
            Ok(())
        },
    );
}

#[test]
fn every_message_of_ours_on_the_troubleshooting_page_is_in_the_source() {
    let files = ["nubes-sdk/src", "frontends", "xtask/src"]
        .map(|folder| pages::files(&root().join(folder), "rs"));
    let texts = files
        .iter()
        .flatten()
        .map(|file| fs::read_to_string(file).unwrap());
    let source = String::from_iter(texts).replace("\\\n", "");
    let source = Vec::from_iter(source.split_whitespace()).join(" ");

    let page = fs::read_to_string(root().join("docs/troubleshooting.md")).unwrap();
    let ours = page.split("\n## ").filter(|it| !it.starts_with("From "));
    let rows = ours
        .flat_map(str::lines)
        .filter_map(|line| line.strip_prefix("| `")?.split_once('`'));
    let (found, gone): (Vec<_>, Vec<_>) = rows
        .map(|(message, _)| message)
        .partition(|message| source.contains(message));
    assert!(!found.is_empty() && gone.is_empty(), "{gone:#?}");
}

#[test]
fn the_help_describes_each_quirk() {
    let mut help = Run::of(Command::new(binaries().join("nubes")).args(["sandbox", "--help"]));
    for quirk in Quirk::ALL {
        help = help.says(&format!("{quirk}: {}", quirk.description()));
    }
}

fn succeeds(command: &mut Command) -> Result<(), String> {
    let run = Run::of(command);
    run.status.success().then_some(()).ok_or(run.to_string())
}
