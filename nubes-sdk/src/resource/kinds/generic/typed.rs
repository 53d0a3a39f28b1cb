//! Between the generic attributes and those of a service's own type.

use std::sync::Arc;

use crate::contract::ServiceSpec;
use crate::resource::kinds::instance::InstanceType;
use crate::resource::lifecycle::ResourceType;
use crate::resource::observe::refresh;
use crate::resource::schema::own::{STATE_PARAMS, SUSPEND};
use crate::resource::schema::{Definition, PRIVATE, Params, Schema};
use crate::value::{Field, Kind, Lookup, Object, Place, Value};
use crate::{Error, Result};

pub const SERVICE: &str = "service_id";
pub const PARAMS: &str = "params";

/// A service's own type, and the way between its attributes and the generic ones.
pub struct Typed<'a> {
    pub inner: InstanceType,
    outer: &'a Schema,
    /// `params` as one JSON field, whose members are the service's parameters.
    whole: Field,
}

impl<'a> Typed<'a> {
    pub fn new(outer: &'a Schema, service: Arc<ServiceSpec>) -> Self {
        let inner = InstanceType::new(service);
        let as_json = |field: &Field| Field {
            json: field.json || field.is_nested(),
            ..field.clone()
        };
        let kind = Kind::Object(inner.def().fields.all().iter().map(as_json).collect());
        let whole = Field {
            kind,
            json: true,
            ..Field::unlisted(PARAMS)
        };
        Self {
            inner,
            outer,
            whole,
        }
    }

    /// A generic configuration in the service's attributes.
    pub fn config(&self, config: &Object) -> Result<Object> {
        Error::all(self.whole.check(config.at(PARAMS), &Place::of(&self.whole)))?;
        let mut own = config.clone();
        own.retain(|name, value| !value.is_null() && ![SERVICE, PARAMS].contains(&name.as_str()));
        // A generated configuration spells out the default. `false` would be a promise to keep it.
        if !self.inner.def().can_suspend() && own.at(SUSPEND).is_true() {
            own.remove(SUSPEND);
        }
        let lacking = own
            .keys()
            .filter(|name| self.inner.schema().attribute(name).is_none());
        Error::all(lacking.map(|name| {
            let cause = format!("{name} cannot be set: the service has no operation for it");
            Error::invalid(name.as_str(), cause)
        }))?;
        self.spread(config, &mut own);
        Ok(own)
    }

    /// A generic state in the service's attributes.
    pub fn state(&self, state: &Object) -> Object {
        let fields = &self.inner.def().fields;
        let mut own = self.inner.schema().complete(state);
        refresh(
            fields,
            &mut own,
            &fields.by_code(state.at(STATE_PARAMS)),
            &Params::default(),
        );
        self.spread(state, &mut own);
        own
    }

    /// A generic plan in the service's attributes, given the service's `prior` state.
    pub fn planned(&self, prior: Option<&Object>, planned: &Object) -> Object {
        let mut own = self.inner.schema().complete(planned);
        if let Some(prior) = prior.filter(|it| !Definition::needs_create(it)) {
            self.inner.def().fields.copy(prior, &mut own);
        }
        self.spread(planned, &mut own);
        own
    }

    /// `outer` with the attributes that both types have taken from `inner`.
    pub fn merged(&self, outer: &Object, inner: &Object) -> Object {
        let mut state = self.outer.complete(outer);
        let is_common = |name: &String| {
            name == PRIVATE
                || self
                    .inner
                    .schema()
                    .attribute(name)
                    .is_some_and(|it| it.field.is_none())
        };
        state.remove(PRIVATE);
        let common = inner.iter().filter(|(name, _)| {
            is_common(name) && (*name == PRIVATE || self.outer.attribute(name).is_some())
        });
        state.extend(common.map(|(name, value)| (name.clone(), value.clone())));
        state
    }

    /// [`Typed::merged`], with `params` rewritten only if a value in it has drifted.
    pub fn drifted(&self, outer: &Object, inner: &Object) -> Object {
        let fields = &self.inner.def().fields;
        let mut state = self.merged(outer, inner);
        let written = self.whole.normalize(outer.at(PARAMS));
        let managed = fields.by_code(&written);
        let live = fields.only(&fields.values(inner), |slot| !managed.at(slot).is_null());
        let live = Value::Object(live.into_payload());
        if written.as_object().is_some() && !self.whole.matches(&written, &live) {
            let shown = self.whole.to_attribute_like(&live, outer.at(PARAMS));
            state.insert(PARAMS.to_owned(), shown);
        }
        state
    }

    /// Whether both set `params`, and `config` names nothing that `prior` does not.
    pub fn has_same_params(&self, prior: &Object, config: &Object) -> bool {
        let fields = &self.inner.def().fields;
        let [before, after] =
            [prior, config].map(|it| fields.by_code(&self.whole.normalize(it.at(PARAMS))));
        ![prior, config].iter().any(|side| side.at(PARAMS).is_null())
            && fields
                .slots()
                .all(|it| after.at(it).is_null() || !before.at(it).is_null())
    }

    /// Moves errors on the service's parameters to `params`.
    pub fn place(&self, error: Error) -> Error {
        let first = error.attribute().names().first();
        match first.and_then(|name| self.inner.schema().attribute(name)) {
            Some(attribute) if attribute.field.is_some() => error.all_at(PARAMS),
            _ => error,
        }
    }

    fn spread(&self, outer: &Object, own: &mut Object) {
        let fields = &self.inner.def().fields;
        let values = match outer.at(PARAMS) {
            Value::Unknown => fields.params(|_| Value::Unknown),
            written => fields.by_code(&self.whole.normalize(written)),
        };
        for slot in fields.slots() {
            match values.at(slot) {
                Value::Null => {}
                text @ Value::String(_) if slot.field.json => {
                    slot.set(own, slot.field.to_attribute(text))
                }
                value => slot.set(own, value.clone()),
            }
        }
    }
}
