//! Reading and judging overlays. What needs a platform is in the acceptance tests.

use std::fs;
use std::path::Path;

use super::setting::Inverse;
use std::sync::Arc;

use super::*;
use crate::contract::Catalog;
use crate::resource::Engine;
use crate::resource::ResourceType;
use crate::{ErrorKind, Result};

const SERVICE: &str = "
name: gate
service_id: 7
operations:
- { name: create, id: 1 }
- { name: delete, id: 2 }
- name: modify
  id: 3
  params:
  - { code: mode, data_type: string }
  - { code: lit, data_type: boolean }
  - { code: size, data_type: integer > 0 }
  - { code: disk, data_type: integer > 0 }
  - { code: volumes, data_type: array-map-fixed, sub_params: [{ code: disk, data_type: integer > 0 }] }
  - code: pools
    data_type: array-map-fixed
    sub_params: [{ code: name }, { code: slots, data_type: integer > 0 }]
  - { code: labels, data_type: array-map-fixed, sub_params: [{ code: name }] }
";

const ENTRY: &str = "
modifiers:
  - name: gate_mode
    service: gate
    operation: modify
    target: gate_uid
    delete_strategy: inverse
    params:
      - { code: mode, delete_rule: { off_value: idle } }
";

const PARAM: &str = "code: mode, delete_rule: { off_value: idle }";

fn catalog() -> Result<Catalog> {
    Ok([serde_yaml::from_str(SERVICE).unwrap()]
        .into_iter()
        .collect())
}

fn install(text: &str) -> Result<Vec<Arc<Modifier>>> {
    Overlay::parse(Path::new("own.yaml"), text)?.install(&mut Engine::new(catalog()?)?)
}

fn inverse_of(param: &str) -> Inverse {
    let modifiers = install(&ENTRY.replace(PARAM, param)).unwrap();
    modifiers[0].settings[0].inverse.clone()
}

#[test]
fn a_wrong_entry_is_refused_with_its_file_its_name_and_the_cause() {
    let strategy = "delete_strategy: inverse";
    for (from, to, cause) in [
        ("service: gate", "service: gat", "no service \"gat\""),
        ("modify", "update", "no operation \"update\""),
        ("modify", "delete", "own resource"),
        ("code: mode", "code: mood", "no parameter \"mood\""),
        ("target:", "taget:", "unknown key \"taget\""),
        ("delete_rule", "rule", "unknown key \"rule\""),
        ("off_value", "off", "unknown key \"off\""),
        (strategy, "", "delete_strategy is missing"),
        (strategy, "delete_strategy:", "delete_strategy is missing"),
        ("inverse", "undo", "it is \"undo\""),
        ("inverse", "noop_warn", "off_value needs"),
        ("gate_uid", "gate-uid", "must start with a letter"),
        ("gate_uid", "count", "reserved"),
        ("gate_uid", "id", "two attributes called id"),
        ("idle", "", "delete_rule must be"),
        (PARAM, "code: mode", "no inverse"),
        (PARAM, "code: labels", "no inverse"),
        (
            PARAM,
            "code: disk, delete_rule: { off_value: 1 }",
            "only grow",
        ),
        (PARAM, "code: volumes", "only grow"),
        (PARAM, "code: lit, attribute: gate_uid", "called gate_uid"),
        (PARAM, "code: mode, delete_rule: keep", "use noop_warn"),
        (PARAM, "code: mode, delete_rule: drop", "it is \"drop\""),
        (PARAM, "code: lit }\n      - { code: LIT", "listed twice"),
        (PARAM, "code: lit, key: name", "array-map-fixed"),
        (PARAM, "code: pools, key: title", "not a member"),
        (PARAM, "code: pools, keys_output: names", "needs key"),
        ("code: mode", "code: size", "must be a whole number"),
        ("code: mode", "code: pools", "takes no off_value"),
    ] {
        let error = install(&ENTRY.replace(from, to)).map(drop).unwrap_err();
        let message = error.message();
        assert_eq!(error.kind(), ErrorKind::Configuration);
        let named = message.starts_with("own.yaml: modifier \"gate_mode\": ");
        assert!(named && message.contains(cause), "{to}: {message}");
    }
}

#[test]
fn a_misshapen_file_is_refused_with_its_line() {
    for (from, to) in [("modifiers", "modifier"), ("gate_uid", "[a, b]")] {
        let error = install(&ENTRY.replace(from, to)).map(drop).unwrap_err();
        assert!(error.message().contains(" at line "), "{error}");
    }
}

#[test]
fn a_base_resource_keeps_its_name() {
    let text = ENTRY.replace("gate_mode", "gate");
    let error = install(&text).map(drop).unwrap_err();
    assert!(error.message().contains("is taken"), "{error}");

    let bundled = Overlay::parse(Path::new("bundled"), &text).unwrap();
    let mut engine = Engine::new(catalog().unwrap()).unwrap();
    let installed = bundled.written_for(catalog).install(&mut engine);
    assert!(installed.unwrap().is_empty());
}

#[test]
fn the_inverse_follows_the_type_and_an_unquoted_text_keeps_its_spelling() {
    assert_eq!(inverse_of("code: lit"), Inverse::Value(false.into()));
    assert_eq!(inverse_of("code: pools, key: name"), Inverse::Zero);
    let sized = inverse_of("code: size, delete_rule: { off_value: '1' }");
    assert_eq!(sized, Inverse::Value(1.into()));
    for text in ["007", "1.10", "no", "Off", "false"] {
        let inverse = inverse_of(&PARAM.replace("idle", text));
        assert_eq!(inverse, Inverse::Value(text.into()));
    }
}

#[test]
fn names_and_words_are_read_in_any_letter_case() {
    let words = ["gate", "modify", "inverse", "code: mode"];
    let shout = |text: String, word: &&str| text.replace(word, &word.to_uppercase());
    let text = words.iter().fold(ENTRY.to_owned(), shout);
    let modifiers = install(&text.replace("CODE", "code")).unwrap();
    assert_eq!(modifiers[0].name(), "gate_mode");
    assert_eq!(modifiers[0].def().anchor.attribute.as_str(), "gate_uid");
    assert_eq!(modifiers[0].def().fields.all()[0].code, "mode");
}

#[test]
fn a_file_with_no_entries_adds_nothing() {
    for text in ["", "# later\n", "modifiers:\n", "modifiers: []\n"] {
        assert!(install(text).unwrap().is_empty(), "{text:?}");
    }
}

#[test]
fn an_added_entry_replaces_one_of_its_name_but_a_folder_may_hold_a_name_only_once() {
    let folder = tempfile::tempdir().unwrap();
    let added = ENTRY.replace("gate_uid", "on");
    fs::write(folder.path().join("a.yaml"), &added).unwrap();
    let mut overlay = Overlay::parse(Path::new("bundled"), ENTRY).unwrap();
    overlay.merge(Overlay::load(folder.path()).unwrap());
    let mut engine = Engine::new(catalog().unwrap()).unwrap();
    assert_eq!(
        overlay.install(&mut engine).unwrap()[0]
            .def()
            .anchor
            .attribute
            .as_str(),
        "on"
    );

    fs::write(folder.path().join("b.yaml"), added).unwrap();
    let error = Overlay::load(folder.path()).unwrap_err().to_string();
    assert!(
        error.contains("a.yaml") && error.contains("b.yaml"),
        "{error}"
    );
}
