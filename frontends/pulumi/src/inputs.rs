//! The inputs that a read reports. They are the program's, so a read adds none of its own.

use nubes_sdk::Path;
use nubes_sdk::unstable::resource::{Presence, Schema};
use nubes_sdk::unstable::value::{Lookup, Object, Value};

use crate::names;
use crate::wire::{Leaf, native};

/// `inputs`, with the live value for each one that has drifted from the state `before`.
pub fn refreshed(schema: &Schema, inputs: &Object, before: &Object, after: &Object) -> Object {
    let [before, after] = [before, after].map(|state| native(schema, state));
    let mut inputs = inputs.clone();
    for leaf in Leaf::all(schema) {
        let now = leaf.get(&after);
        if !leaf.get(&inputs).is_null() && now != leaf.get(&before) {
            leaf.set(&mut inputs, now.clone());
        }
    }
    inputs
}

/// Gives each input that `ignoreChanges` names the value in `state`.
///
/// Pulumi itself gives it the old input, which is out of date once a failed update has read the platform.
pub fn ignore(schema: &Schema, inputs: &mut Object, state: &Object, paths: &[String]) {
    fn keep(inputs: &mut Object, state: &Object, path: &[&str]) {
        let Some((first, rest)) = path.split_first() else {
            return;
        };
        let is_meant = |name: &str| ["*", name, &names::property(name)].contains(first);
        for (name, input) in inputs.iter_mut().filter(|(name, _)| is_meant(name)) {
            match (input, state.at(name)) {
                (Value::Object(inner), Value::Object(stored)) if !rest.is_empty() => {
                    keep(inner, stored, rest)
                }
                (input, stored) if rest.is_empty() && !stored.is_null() => input.clone_from(stored),
                _ => {}
            }
        }
    }
    for path in paths {
        let steps = path.split(['.', '[', ']', '"']).filter(|it| !it.is_empty());
        keep(inputs, &native(schema, state), &Vec::from_iter(steps));
    }
}

/// The inputs that describe an imported `state`: all that is set, but no flag at its default.
///
/// Pulumi prints them as code, so secrets are left out. What is left out is unmanaged.
pub fn imported(schema: &Schema, state: &Object, unmanaged: &[Path]) -> Object {
    let (state, mut inputs) = (native(schema, state), Object::new());
    for leaf in Leaf::all(schema) {
        if unmanaged.contains(&leaf.path) && leaf.attribute.presence != Presence::Required {
            continue;
        }
        let value = leaf.get(&state);
        let is_secret = leaf.is_sensitive || leaf.attribute.exposes_credentials(value);
        let is_printable = !is_secret && !value.any(&has_template_key);
        if !value.is_null() && *value != leaf.attribute.default && is_printable {
            leaf.set(&mut inputs, value.clone());
        }
    }
    inputs
}

/// Whether it is a map with a key that Pulumi would take for a template, and so print no program at all.
fn has_template_key(value: &Value) -> bool {
    let mut keys = value.as_object().into_iter().flat_map(Object::keys);
    keys.any(|key| key.contains("${") || key.contains("%{"))
}
