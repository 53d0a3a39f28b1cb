//! The inputs that a read reports. They are the program's, so a read adds none of its own.

use nubes_sdk::unstable::resource::Schema;
use nubes_sdk::unstable::value::Object;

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

/// The inputs that describe an imported `state`: all that is set, but no flag at its default.
pub fn imported(schema: &Schema, state: &Object) -> Object {
    let (state, mut inputs) = (native(schema, state), Object::new());
    for leaf in Leaf::all(schema) {
        let value = leaf.get(&state);
        if !value.is_null() && *value != leaf.attribute.default {
            leaf.set(&mut inputs, value.clone());
        }
    }
    inputs
}
