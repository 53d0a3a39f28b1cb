//! `notes.yaml`: what the manuals say, and only the reference needs.

use std::sync::LazyLock;

use nubes_sdk::unstable::value::Field;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notes {
    parameters: Vec<Note>,
    pub prerequisites: Vec<Note>,
    pub unpublished: Vec<Note>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Note {
    of: Vec<String>,
    pub says: String,
    pub adds: String,
    pub seen: Vec<String>,
}

pub static NOTES: LazyLock<Notes> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("notes.yaml")).expect("notes.yaml is valid")
});

/// Those of `notes` that are about `name`.
pub fn about<'a>(notes: &'a [Note], name: &str) -> impl Iterator<Item = &'a Note> {
    notes
        .iter()
        .filter(move |it| it.of.iter().any(|of| of == name))
}

/// The note on a parameter of `service`, which may be a member of `parent`.
pub fn on(service: &str, parent: Option<&Field>, field: &Field) -> Option<&'static Note> {
    let owners = [service, parent.map_or("", |it| &it.code)];
    let keys = owners.map(|owner| format!("{owner}.{}", field.code));
    let mut keys = keys.iter().chain([&field.code]);
    keys.find_map(|key| about(&NOTES.parameters, key).next())
}
