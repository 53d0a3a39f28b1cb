//! Keeping a modifier's state true to the platform.

use super::setting::{Inverse, entries};
use super::{IMPORTED, Modifier, SEEN};
use crate::client::Instance;
use crate::operation::live_value;
use crate::resource::controls::{self, ID};
use crate::value::{Lookup, Object, Value};

impl Modifier {
    /// Whether a destroy would have something to undo on `live`.
    ///
    /// It is false for another service's instance, and for a modifier that has no inverse.
    pub fn is_active(&self, live: &Instance) -> bool {
        live.service == self.service.service_id
            && !live.is_deleted
            && self.settings.iter().any(|setting| {
                let actual = live_value(&setting.field, live);
                !setting.holds(&setting.undo(&actual), &actual)
            })
    }

    /// The whole state for a live instance, as an import gives it. Entries at 0 are left out.
    pub fn describe(&self, live: &Instance) -> Object {
        let uid = Value::from(live.uid.to_string());
        let mut state = Object::from([(ID.to_owned(), uid.clone()), (self.target.clone(), uid)]);
        for setting in &self.settings {
            let field = &setting.field;
            let mut actual = field.unmask_or_drop(&live_value(field, live), &Value::Null);
            if setting.key.is_some() {
                actual = setting.in_use(&actual);
                if !entries(&actual).is_empty() {
                    state.insert(IMPORTED.to_owned(), true.into());
                }
            }
            state.insert(field.attribute.clone(), field.to_attribute(&actual));
        }
        self.observe(&state, live)
    }

    /// `state`, brought up to date with `live`. Entries that it does not name stay out of it.
    pub(super) fn observe(&self, state: &Object, live: &Instance) -> Object {
        let mut state = self.schema.complete(state);
        if live.params.is_empty() {
            return state;
        }
        let (seen, mut actual) = (self.seen(&state), self.params.live(live));
        state.insert(SEEN.to_owned(), self.report(&actual));
        for setting in &self.settings {
            let (code, held) = (&setting.field.code, setting.of(&state));
            let value = actual.at(code);
            // A parameter that was never reported proves nothing. One that vanished was reset.
            let unreported = value.is_null() && seen.at(code).is_blank();
            let meant = match &setting.inverse {
                _ if unreported && (!held.is_null() || setting.field.has_secret()) => continue,
                _ if setting.key.is_some() && setting.holds(&held, value) => held,
                _ if setting.key.is_some() => setting.as_live(&held, value),
                Inverse::Value(off) if value.is_blank() => off.clone(),
                _ => continue,
            };
            actual.insert(code.clone(), meant);
        }
        self.refresh(&mut state, &actual, &seen);
        self.list_keys(&mut state);
        state
    }

    fn refresh(&self, state: &mut Object, actual: &Object, seen: &Object) {
        let before = state.clone();
        self.params.refresh(state, actual, seen);
        // A count that was left out means 0 here, and "whatever is live" to the general rule.
        for setting in self.settings.iter().filter(|one| one.key.is_some()) {
            let (name, value) = (&setting.field.attribute, actual.at(&setting.field.code));
            let stored = if value.is_null() || *value == setting.of(&before) {
                before.at(name).clone()
            } else {
                setting.field.to_attribute(value)
            };
            state.insert(name.clone(), stored);
        }
    }

    /// `planned` with its unknown values taken from `live`.
    pub(super) fn settle(&self, planned: &Object, live: &Instance) -> Object {
        let mut known = controls::settle(planned, &Object::new());
        known.insert(ID.to_owned(), live.uid.to_string().into());
        controls::settle(planned, &self.observe(&known, live))
    }

    /// Fills each `keys_output` from the entries in `state`.
    pub(super) fn list_keys(&self, state: &mut Object) {
        for setting in &self.settings {
            if let Some(output) = &setting.keys_output {
                state.insert(output.clone(), setting.keys(&setting.of(state)));
            }
        }
    }

    /// The live parameters as `state` last saw them.
    pub(super) fn seen(&self, state: &Object) -> Object {
        self.params.normalize(state.at(SEEN))
    }

    fn report(&self, actual: &Object) -> Value {
        let reported = self.params.fields().iter().filter_map(|field| {
            let value = Some(actual.at(&field.code)).filter(|value| !value.is_null())?;
            Some((field.code.clone(), field.mask(value).to_text().into()))
        });
        Value::Object(reported.collect())
    }
}
