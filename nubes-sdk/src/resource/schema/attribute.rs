//! What attributes a resource has, in terms that every frontend can translate.

use crate::operation::Redactor;
use crate::value::{Field, Lookup, Object, Value};
use crate::{Error, Path};

/// The key in a state under which the engine keeps notes for itself. It is no attribute: a frontend
/// stores it in its host's private data.
pub const PRIVATE: &str = "_private";

/// The note that lists what the platform reports and `state_params` leaves out. It comes from a
/// read, and every other note from a plan. No attribute's path looks like it.
pub const REPORTED: &str = "_reported";

/// The engine's note `key` on `state`, or null.
pub fn note<'a>(state: &'a Object, key: &str) -> &'a Value {
    state.at(PRIVATE).at(key)
}

/// Sets the note `key` on `state`. Null drops it.
pub fn set_note(state: &mut Object, key: &str, note: Value) {
    let mut notes = state.at(PRIVATE).as_object().cloned().unwrap_or_default();
    notes.insert(key.to_owned(), note);
    notes.retain(|_, note| !note.is_null());
    state.remove(PRIVATE);
    state.extend((!notes.is_empty()).then(|| (PRIVATE.to_owned(), Value::Object(notes))));
}

/// The attributes of a resource type.
#[derive(Debug, Clone)]
pub struct Schema {
    /// What the resource is.
    pub description: String,
    /// Its attributes.
    pub attributes: Vec<Attribute>,
}

impl Schema {
    /// The attribute of that name.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes
            .iter()
            .find(|attribute| attribute.name == name)
    }

    /// The attributes for a frontend that has neither write-only values nor saved plans.
    pub fn stored(&self) -> impl Iterator<Item = &Attribute> {
        self.attributes.iter().filter(|attribute| {
            let versioned = attribute.name.strip_suffix("_version");
            let versioned = versioned.and_then(|name| self.attribute(name));
            let is_write_only = attribute.write_only || versioned.is_some_and(|it| it.write_only);
            !is_write_only && !attribute.is_for_saved_plans
        })
    }

    /// `state` with exactly this schema's attributes, and our defaults in place of nulls.
    pub fn complete(&self, state: &Object) -> Object {
        self.object(Some(state), |attribute| attribute.or_default(state))
    }

    /// The start of every plan: what users set follows `config`, and the rest stays as in `prior`.
    ///
    /// With no prior state the outputs are unknown. Platform parameters are left to their own plan.
    pub fn propose(&self, prior: Option<&Object>, config: &Object) -> Object {
        self.object(prior, |attribute| match prior {
            _ if attribute.write_only => Value::Null,
            _ if attribute.is_own_input() => attribute.or_default(config),
            Some(prior) => attribute.or_default(prior),
            None if attribute.default.is_null() => Value::Unknown,
            None => attribute.default.clone(),
        })
    }

    /// Checks the names in `config`, that what is required is there, and our own attributes' types.
    pub fn check(&self, config: &Object) -> Vec<Error> {
        let strays = config.keys().filter(|name| self.attribute(name).is_none());
        let strays = strays.map(|name| Error::invalid(name.as_str(), "there is no such attribute"));
        let faults = self.attributes.iter().filter_map(|attribute| {
            let name = attribute.name.as_str();
            let fault = attribute.fault(config.at(name))?;
            Some(Error::invalid(name, format!("{name} {fault}")))
        });
        strays.chain(faults).collect()
    }

    /// Makes null each value of `state` that would show a URL's credentials, unless `known` has it too.
    /// Gives their paths.
    ///
    /// A host prints what is not sensitive. So it gets no credentials but those that its user wrote.
    pub fn withhold_credentials(&self, known: &[&Object], state: &mut Object) -> Vec<Path> {
        withhold_credentials(&self.attributes, &Path::default(), known, state)
    }

    fn object(&self, prior: Option<&Object>, value: impl Fn(&Attribute) -> Value) -> Object {
        let notes = prior.and_then(|prior| prior.get_key_value(PRIVATE));
        let values = self
            .attributes
            .iter()
            .map(|it| (it.name.clone(), value(it)));
        let notes = notes.map(|(key, notes)| (key.clone(), notes.clone()));
        values.chain(notes).collect()
    }
}

fn withhold_credentials(
    attributes: &[Attribute],
    parent: &Path,
    known: &[&Object],
    state: &mut Object,
) -> Vec<Path> {
    let mut withheld = Vec::new();
    for attribute in attributes {
        let name = &attribute.name;
        let mut known = known.iter().map(|it| it.at(name));
        match (&attribute.ty, state.get_mut(name)) {
            (AttributeType::Object(members), Some(Value::Object(values))) => {
                let known = Vec::from_iter(known.filter_map(Value::as_object));
                withheld.extend(withhold_credentials(
                    members,
                    &parent.join(name),
                    &known,
                    values,
                ));
            }
            (_, Some(value)) => {
                if !known.any(|it| it == value) && attribute.exposes_credentials(value) {
                    *value = Value::Null;
                    withheld.push(parent.join(name));
                }
            }
            (_, None) => {}
        }
    }
    withheld
}

/// `planned` with each unknown value taken from `actual`, or null. Known values stay as planned.
pub fn settle(planned: &Object, actual: &Object) -> Object {
    let settled = |(name, value): (&String, &Value)| {
        let value = match value {
            Value::Unknown if actual.at(name).is_known() => actual.at(name).clone(),
            Value::Unknown => Value::Null,
            Value::Object(members) => Value::Object(settle(
                members,
                actual.at(name).as_object().unwrap_or(&Object::new()),
            )),
            known => known.clone(),
        };
        (name.clone(), value)
    };
    let mut state = planned.iter().map(settled).collect();
    if !note(actual, REPORTED).is_null() {
        set_note(&mut state, REPORTED, note(actual, REPORTED).clone());
    }
    state
}

/// One attribute, or one member of an object attribute.
#[derive(Debug, Clone)]
pub struct Attribute {
    /// The name in snake case.
    pub name: String,
    /// What it means.
    pub description: String,
    /// What values it takes.
    pub ty: AttributeType,
    /// Who sets it.
    pub presence: Presence,
    /// Whether its value must not be shown.
    pub sensitive: bool,
    /// Whether its value is taken from the configuration and never stored.
    pub write_only: bool,
    /// Whether it is an address, a credential or the like, picked out of what the platform reports.
    pub is_typed_output: bool,
    /// Whether it only informs the reader of a saved plan, so that only Terraform offers it.
    pub is_for_saved_plans: bool,
    /// Our own default, planned when the attribute is left out. Null for platform parameters.
    pub default: Value,
    /// The platform parameter behind it, with its limits and the shape of a JSON value.
    pub field: Option<Field>,
}

/// The type of an attribute.
#[derive(Debug, Clone)]
pub enum AttributeType {
    /// Text.
    String,
    /// A whole number.
    Integer,
    /// A boolean.
    Boolean,
    /// A list of text.
    StringList,
    /// Text by name.
    StringMap,
    /// A JSON string or a native collection, with the API's keys in both.
    Json,
    /// A fixed set of members.
    Object(Vec<Attribute>),
}

/// Who sets an attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// The user, always.
    Required,
    /// The user, or nobody.
    Optional,
    /// The user, or else a default or the platform.
    OptionalComputed,
    /// Never the user.
    Computed,
}

impl Attribute {
    /// An attribute that is neither secret nor a platform parameter.
    pub fn new(name: &str, ty: AttributeType, presence: Presence, description: &str) -> Self {
        Self {
            name: name.to_owned(),
            description: description.to_owned(),
            ty,
            presence,
            sensitive: false,
            write_only: false,
            is_typed_output: false,
            is_for_saved_plans: false,
            default: Value::Null,
            field: None,
        }
    }

    /// The same attribute, marked sensitive.
    pub fn sensitive(self) -> Self {
        Self {
            sensitive: true,
            ..self
        }
    }

    /// A boolean of our own, which plans its default when it is left out.
    pub fn flag(name: &str, default: bool, description: &str) -> Self {
        let flag = Self::new(
            name,
            AttributeType::Boolean,
            Presence::OptionalComputed,
            description,
        );
        Self {
            default: default.into(),
            ..flag
        }
    }

    /// A text attribute.
    pub fn text(name: &str, presence: Presence, description: &str) -> Self {
        Self::new(name, AttributeType::String, presence, description)
    }

    /// An attribute that only the engine sets.
    pub fn output(name: &str, ty: AttributeType, description: &str) -> Self {
        Self::new(name, ty, Presence::Computed, description)
    }

    /// An output that is picked out of what the platform reports.
    pub fn typed_output(name: &str, ty: AttributeType, description: &str) -> Self {
        Self {
            is_typed_output: true,
            ..Self::output(name, ty, description)
        }
    }

    /// Whether users set it, and it is no platform parameter.
    pub fn is_own_input(&self) -> bool {
        self.field.is_none() && self.presence != Presence::Computed
    }

    /// Whether `value` holds a URL with credentials, although this parameter is no secret.
    /// The members of an object answer for themselves.
    pub fn exposes_credentials(&self, value: &Value) -> bool {
        let is_leaf = !self.sensitive && !matches!(self.ty, AttributeType::Object(_));
        let mut field = self.field.iter().filter(|_| is_leaf);
        field.any(|it| !it.secrets_in(&it.normalize(value)).is_empty())
    }

    /// Whether it is secret, or has a member that is.
    pub fn holds_secret(&self) -> bool {
        self.sensitive || self.field.as_ref().is_some_and(Field::has_secret)
    }

    /// Keeps the secrets in `value`, which is this attribute's, out of errors and progress.
    pub fn conceal(&self, value: &Value, secrets: &Redactor) {
        match (&self.field, value) {
            (Some(field), _) => secrets.add_from(field, &field.normalize(value)),
            _ if !self.sensitive => {}
            // These are parameters of any kind, in one attribute.
            _ if self.is_own_input() => secrets.add_setting(&self.name, value),
            (None, Value::Object(vault)) => {
                for (name, secret) in vault {
                    secrets.add_stored(name, &secret.to_text());
                }
            }
            (None, _) => secrets.add_stored(&self.name, &value.to_text()),
        }
    }

    fn or_default(&self, values: &Object) -> Value {
        match values.at(&self.name) {
            Value::Null => self.default.clone(),
            value => value.clone(),
        }
    }

    fn fault(&self, value: &Value) -> Option<&'static str> {
        let required = self.presence == Presence::Required;
        match (&self.ty, value) {
            (_, Value::Null) => required.then_some("is required"),
            _ if self.presence == Presence::Computed => Some("is an output and cannot be set"),
            _ if self.field.is_some() || *value == Value::Unknown => None,
            (AttributeType::String, Value::String(text)) => {
                (required && text.trim().is_empty()).then_some("must not be empty")
            }
            (AttributeType::String, _) => Some("must be text"),
            (AttributeType::Boolean, Value::Bool(_)) => None,
            (AttributeType::Boolean, _) => Some("must be true or false"),
            (AttributeType::Integer, _) => value.as_i64().is_none().then_some("must be a number"),
            (AttributeType::StringMap, _) => value.as_object().is_none().then_some("must be a map"),
            _ => None,
        }
    }
}
