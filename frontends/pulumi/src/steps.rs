//! What Pulumi has asked about each resource so far. Its requests do not say why they are made.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use nubes_sdk::unstable::value::Object;

/// The resources that the program has declared in this process, by URN.
#[derive(Default)]
pub struct Steps(Mutex<HashMap<String, Step>>);

#[derive(Default)]
struct Step {
    planned: bool,
    was_stored: bool,
    successor: Option<Object>,
}

impl Steps {
    /// Notes a check. `successor` holds the inputs if they are those of a thing yet to be created.
    pub fn declare(&self, urn: &str, successor: Option<Object>) {
        self.with(urn, |step| {
            step.was_stored |= successor.is_none();
            step.successor = successor;
        });
    }

    /// Whether it was in the stack, and is to be created anew.
    pub fn is_replaced(&self, urn: &str) -> bool {
        let steps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        steps
            .get(urn)
            .is_some_and(|it| it.was_stored && it.successor.is_some())
    }

    /// Whether the program has declared it. A diff that comes earlier is about stored inputs.
    pub fn is_declared(&self, urn: &str) -> bool {
        let steps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        steps.contains_key(urn)
    }

    /// Notes a plan, and tells whether it is the first.
    pub fn plan(&self, urn: &str) -> bool {
        self.with(urn, |step| !std::mem::replace(&mut step.planned, true))
    }

    /// The inputs of its create in this run. A delete, before or after that, is half of a replacement.
    pub fn take_successor(&self, urn: &str) -> Option<Object> {
        let mut steps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        steps.get_mut(urn)?.successor.take()
    }

    fn with<T>(&self, urn: &str, change: impl FnOnce(&mut Step) -> T) -> T {
        let mut steps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        change(steps.entry(urn.to_owned()).or_default())
    }
}
