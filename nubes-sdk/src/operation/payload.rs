//! What an operation is sent: the given values, and for the rest live values or the form's defaults.

use super::{Posting, Redactor, Request};
use crate::client::{Instance, mentions};
use crate::contract::conventions::{Convention, RECORD_TYPE};
use crate::contract::{DataType, OperationSpec, ParamSpec};
use crate::value::{Field, Kind, Lookup, Object, Place, Rules, Value};
use crate::{Error, ErrorKind, Path, Result};

/// Where the parameters come from that have no given value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    /// The draft's defaults: for what does not exist yet.
    Defaults,
    /// The instance's live parameters, since the platform resets whatever is left out.
    Live,
}

/// When the operation is needed, judged by live state under the lock.
#[derive(Clone, Copy)]
pub enum When<'a> {
    /// Whatever the state.
    Always,
    /// Unless every given value is live already.
    Differs,
    /// If this says so.
    If(&'a (dyn Fn(&Instance) -> Result<bool> + Sync)),
}

/// An operation with its values.
#[derive(Clone)]
pub struct Payload<'a> {
    /// The operation as the catalog has it.
    pub operation: &'a OperationSpec,
    /// The types of its parameters. One that is not here takes its type from the form.
    pub fields: &'a [Field],
    /// The values to set, in normal form, by code. A structure may be partial.
    pub values: Object,
    /// The configured values, which stand in where a live one is masked.
    pub configured: Object,
    /// Where the other values come from.
    pub rest: Rest,
    /// When to run.
    pub when: When<'a>,
    /// Learns each secret that is sent.
    pub secrets: Redactor,
}

impl<'a> Payload<'a> {
    /// An operation that always runs, with no values but the draft's defaults.
    pub fn new(operation: &'a OperationSpec, fields: &'a [Field], secrets: &Redactor) -> Self {
        Self {
            operation,
            fields,
            values: Object::new(),
            configured: Object::new(),
            rest: Rest::Defaults,
            when: When::Always,
            secrets: secrets.clone(),
        }
    }

    /// Whether the operation would run, or why it must not. Makes no call.
    pub fn check(&self, live: &Instance) -> Result<bool> {
        let needed = match self.when {
            When::Always => true,
            When::If(needed) => needed(live)?,
            When::Differs => {
                let mut siblings = self.values.clone();
                if let Some(shown) = live.param(RECORD_TYPE) {
                    siblings.entry(RECORD_TYPE.into()).or_insert(shown.into());
                }
                let mut differs = false;
                for field in self.fields {
                    let (wanted, actual) = (self.values.at(&field.code), live_value(field, live));
                    Error::all(field.check_growth(wanted, &actual, &Place::of(field)))?;
                    differs |= !field.matches_beside(wanted, &actual, &siblings)
                        || field.asks_once(wanted);
                }
                differs
            }
        };
        if needed {
            self.postings(self.operation, live)?;
        }
        Ok(needed)
    }

    fn posting(&self, spec: &ParamSpec, live: &Instance) -> Result<Option<Posting>> {
        let field = field_for(self.fields, spec);
        let wanted = self.values.at(&field.code);
        let current = match self.rest {
            Rest::Defaults => Value::Null,
            Rest::Live => field.fill(&live_value(&field, live), self.configured.at(&field.code)),
        };
        let listed = self.operation.param(&spec.code);
        // What was created with parameters has some, so an empty report hides its later ones too.
        let is_hidden = |it: &Field| it.create.is_some();
        if self.rest == Rest::Live
            && live.params.is_empty()
            && (is_hidden(&field)
                || (self.operation.name == "modify" && self.fields.iter().any(is_hidden)))
            && (wanted.is_null() || matches!(field.kind, Kind::Object(_)))
        {
            let cause = format!(
                "the platform reports no parameters of {}, so {} would reset them; nothing was sent",
                live.name, self.operation.name
            );
            return Err(Error::new(ErrorKind::Protocol, cause).with_instance(live.uid));
        }
        let place = Place::of(&field);
        let Some(value) = (Part {
            field: &field,
            spec,
            listed,
            has_stars: self.configured.at(&field.code).any(&Value::is_mask),
            resends: self.rest == Rest::Live,
            place,
        })
        .top(wanted, &current)?
        else {
            return Ok(None);
        };
        self.secrets.add_from(&field, &value);
        Ok(Some(Posting {
            id: spec.id,
            code: spec.code.clone(),
            text: field.to_wire(&value),
            alternative: field.to_other_wire(&value),
        }))
    }
}

impl Request for Payload<'_> {
    fn operation(&self) -> &str {
        &self.operation.name
    }

    fn catalog_form(&self) -> &OperationSpec {
        self.operation
    }

    fn needed(&self, live: &Instance) -> Result<bool> {
        let needed = self.check(live)?;
        let name = &self.operation.name;
        if needed && name == "modify" && live.is_suspended() && !live.operations.contains_key(name)
        {
            let cause = format!(
                "{} is suspended and cannot be modified. Resume it first",
                live.name
            );
            return Err(Error::new(ErrorKind::Conflict, cause).with_instance(live.uid));
        }
        Ok(needed)
    }

    fn depends_on_instance(&self) -> bool {
        self.rest == Rest::Live || !matches!(self.when, When::Always)
    }

    fn postings(&self, form: &OperationSpec, live: &Instance) -> Result<Vec<Posting>> {
        for (code, _) in self.values.iter().filter(|(_, value)| !value.is_null()) {
            if form.param(code).is_none() {
                let place = Field::find(self.fields, code)
                    .map(Place::of)
                    .unwrap_or_default();
                return Err(not_taken(&place, code));
            }
        }
        form.params
            .iter()
            .filter_map(|spec| self.posting(spec, live).transpose())
            .collect()
    }

    fn attribute(&self, code: &str, reason: &str) -> Path {
        let Some(field) = Field::find(self.fields, code) else {
            return Path::default();
        };
        let place = Place::of(field);
        match field.members().iter().find(|it| mentions(reason, &it.code)) {
            Some(member) => place.member(field, member).path,
            None => place.path,
        }
    }
}

/// The live value of a parameter, in normal form.
pub fn live_value(field: &Field, live: &Instance) -> Value {
    live.param(&field.code).map_or(Value::Null, |json| {
        field.mask_withheld(field.normalize(&json.into()))
    })
}

/// The catalog's field for a parameter of a form, or a new one for what the catalog lacks.
fn field_for(fields: &[Field], spec: &ParamSpec) -> Field {
    Field::find(fields, &spec.code)
        .cloned()
        .unwrap_or_else(|| Field {
            create: None,
            ..Field::of(spec)
        })
}

fn not_taken(place: &Place, code: &str) -> Error {
    place.error(format!(
        "cannot be set: this installation's form has no parameter {code}"
    ))
}

/// A parameter or a member, with what the live form and the catalog say of it.
struct Part<'a> {
    field: &'a Field,
    spec: &'a ParamSpec,
    listed: Option<&'a ParamSpec>,
    /// Whether the configuration itself has a value that looks like the mask.
    has_stars: bool,
    /// Whether what is not given comes from the live state.
    resends: bool,
    place: Place,
}

impl Part<'_> {
    /// The value of a whole parameter, or `None` to leave it out.
    fn top(&self, wanted: &Value, live: &Value) -> Result<Option<Value>> {
        // Left out, a parameter falls to its default, which is as good as a blank only if blank.
        let idle = wanted.is_null() && live.is_blank() && !self.spec.required;
        if idle && self.default().is_none() {
            return Ok(None);
        }
        let value = self.value(wanted, live)?;
        if value.is_null() {
            return self.check_optional().map(|()| None);
        }
        Ok(Some(value))
    }

    /// Refuses to leave out what the operation requires. The platform would, but after the draft.
    fn check_optional(&self) -> Result<()> {
        // Only what the catalog lists has an attribute to set.
        if self.resends && self.spec.required && self.listed.is_some() {
            return Err(self.place.error(
                "must be set: the platform requires it for this operation, and has neither a \
                 value nor a default for it",
            ));
        }
        Ok(())
    }

    fn unreadable(&self) -> Error {
        self.place.error(
            "reads back masked, and the operation must send it again. Give its value \
             again: sending the mask or nothing would wipe the secret",
        )
    }

    fn default(&self) -> Option<Value> {
        Rules::new(self.field, self.spec).default
    }

    fn value(&self, wanted: &Value, live: &Value) -> Result<Value> {
        let value = match (&self.field.kind, wanted) {
            (Kind::Object(_), _) if !live.is_mask() => {
                let optional = |rules: &Rules| !rules.required || rules.declares_default;
                let is_new = live.is_blank() && self.field.create.as_ref().is_some_and(optional);
                let default = self.default().filter(|_| live.is_blank());
                return self.members(wanted, default.as_ref().unwrap_or(live), is_new);
            }
            (Kind::Entries(_), Value::List(entries)) => {
                let mut counterpart = self.field.pairing(live);
                let entries = entries.iter().enumerate().map(|(index, entry)| {
                    let counterpart = counterpart(entry, index);
                    self.members(entry, counterpart, counterpart.is_null())
                });
                return entries.collect::<Result<_>>().map(Value::List);
            }
            // A request that was carried out once is not made again by the next job.
            (_, Value::Null) if self.field.follows(Convention::OneTime) && live.is_true() => {
                return Ok(false.into());
            }
            (_, Value::Null) => live,
            _ if live.is_mask() && matches!(self.field.kind, Kind::Object(_)) => {
                return self.members(wanted, &Value::Null, false);
            }
            _ => return Ok(wanted.clone()),
        };
        if value.any(&Value::is_mask) && !self.has_stars {
            return Err(self.unreadable());
        }
        Ok(match value {
            Value::Null if matches!(self.field.kind, Kind::Map) => {
                self.default().unwrap_or(Value::Object(Object::new()))
            }
            Value::Null => self.default().unwrap_or_default(),
            value => value.clone(),
        })
    }

    /// An object or an entry with every member that the form has.
    fn members(&self, wanted: &Value, live: &Value, is_new: bool) -> Result<Value> {
        let listed = self.listed.map_or(&[][..], |spec| &spec.sub_params);
        let specs = if self.spec.sub_params.is_empty() {
            listed
        } else {
            &self.spec.sub_params
        };
        // A `map` may hold more than the form names, and is replaced whole.
        let open = specs.is_empty() || self.spec.parsed_type() == Some(DataType::Map);
        let mut object = live
            .as_object()
            .filter(|_| open)
            .cloned()
            .unwrap_or_default();
        for member in self.field.members() {
            let given = wanted.at(&member.code);
            if !given.is_null() && ParamSpec::find(specs, &member.code).is_none() {
                if !open {
                    return Err(not_taken(
                        &self.place.member(self.field, member),
                        &member.code,
                    ));
                }
                object.insert(member.code.clone(), given.clone());
            }
        }
        for spec in specs {
            let field = field_for(self.field.members(), spec);
            let place = self.place.member(self.field, &field);
            let part = Part {
                field: &field,
                spec,
                listed: ParamSpec::find(listed, &spec.code),
                has_stars: self.has_stars,
                resends: self.resends,
                place,
            };
            let unknown = wanted.at(&field.code).is_null() && live.at(&field.code).is_null();
            if field.secret && unknown && !live.is_blank() && part.default().is_some() {
                return Err(part.unreadable());
            }
            let mut value = part.value(wanted.at(&field.code), live.at(&field.code))?;
            if value.is_null() && is_new {
                value = field
                    .create
                    .as_ref()
                    .and_then(|r| r.default.clone())
                    .unwrap_or_default();
            }
            // One operation may declare as text what another declares as JSON.
            if field.json && !value.is_null() && spec.parsed_type() == Some(DataType::String) {
                value = field.to_wire(&value).into();
            }
            match (value, &field.kind) {
                (Value::Null, Kind::Text | Kind::Reference(_)) => {
                    object.insert(field.code, "".into())
                }
                // No number or boolean is invented for a member that has no value anywhere.
                (Value::Null, _) => part.check_optional().map(|()| None)?,
                (value, _) => object.insert(field.code, value),
            };
        }
        Ok(Value::Object(object))
    }
}
