//! Checks of what a user wrote. Unknown parts pass, and are checked once they are known.

use super::size::check_size;
use super::{Field, Kind, Lookup, Object, OperationKind, Place, Rules, Value};
use crate::contract::ParamSpec;
use crate::contract::conventions::Convention;
use crate::{Error, InstanceUid};

impl Field {
    /// Checks an attribute offline: its shape, and the limits that hold in every operation.
    pub fn check(&self, attribute: &Value, place: &Place) -> Vec<Error> {
        if let Err(error) = check_size(attribute, place) {
            return vec![error];
        }
        if attribute.has_masked_url() {
            let cause = "has the mask in place of a URL's credentials, as a data source or \
                         `nubes show` gives it. Write the real ones";
            return vec![place.error(cause)];
        }
        let mut errors = Vec::new();
        self.check_shape(attribute, place, &mut errors);
        if !errors.is_empty() && !self.is_nested() {
            return errors;
        }
        let mut breaches =
            self.faults(&self.normalize(attribute), place, &|field, value, place| {
                let breaches: Option<Vec<Error>> = [&field.create, &field.modify]
                    .into_iter()
                    .flatten()
                    .map(|rules| field.breach(rules, value, place))
                    .collect();
                breaches?.into_iter().next()
            });
        // A misshapen member says nothing of the members beside it.
        breaches.retain(|breach| errors.iter().all(|it| it.attribute() != breach.attribute()));
        errors.extend(breaches);
        errors
    }

    /// Checks a value in normal form against the limits of one operation.
    pub fn check_limits(&self, value: &Value, stage: OperationKind, place: &Place) -> Vec<Error> {
        self.faults(value, place, &|field, value, place| {
            field.breach(field.rules(stage)?, value, place)
        })
    }

    /// Checks that a value in normal form has every part that the operation needs.
    pub fn check_complete(&self, value: &Value, stage: OperationKind, place: &Place) -> Vec<Error> {
        self.faults(value, place, &|field, value, place| {
            (value.is_null() && field.is_needed(stage)).then(|| {
                let needed = field.members().iter().filter(|it| it.is_needed(stage));
                let needed = Vec::from_iter(needed.map(|it| it.attribute.as_str()));
                place.error(match needed.join(" and ") {
                    members if field.is_nested() && !members.is_empty() => {
                        format!("is required, with {members} set")
                    }
                    _ if field.follows(Convention::Sample) => {
                        "is required: the platform's default is only a sample".to_owned()
                    }
                    _ => "is required".to_owned(),
                })
            })
        })
    }

    /// Whether the catalog says that the operation takes only certain values here.
    pub fn has_choices(&self, stage: OperationKind) -> bool {
        let listed = |rules: &Rules| !rules.allowed.is_empty() || rules.allowed_is_local;
        (!matches!(self.kind, Kind::Boolean) && self.rules(stage).is_some_and(listed))
            || self
                .members()
                .iter()
                .any(|member| member.has_choices(stage))
    }

    /// The values that the operation takes here; empty if we know of no list that holds.
    ///
    /// A list in `live`, this field's part of a live form, wins over the catalog's.
    pub fn choices(&self, stage: OperationKind, live: Option<&ParamSpec>) -> Vec<String> {
        let live = live
            .map(|spec| Rules::new(self, spec).allowed)
            .filter(|list| !list.is_empty());
        let bundled = self.rules(stage).filter(|rules| !rules.allowed_is_local);
        live.or_else(|| bundled.map(|rules| rules.allowed.clone()))
            .unwrap_or_default()
    }

    /// Checks a value in normal form against [`Field::choices`].
    pub fn check_choices(
        &self,
        value: &Value,
        stage: OperationKind,
        live: Option<&ParamSpec>,
        place: &Place,
    ) -> Vec<Error> {
        self.faults(value, place, &|field, value, place| {
            let spec = if std::ptr::eq(field, self) {
                live
            } else {
                live.and_then(|spec| ParamSpec::find(&spec.sub_params, &field.code))
            };
            let choices = field.choices(stage, spec);
            let items = match field.kind {
                _ if choices.is_empty() || value.is_blank() || !value.is_known() => return None,
                Kind::Text | Kind::Integer | Kind::Boolean => vec![value.clone()],
                Kind::Array => value.items(),
                _ => return None,
            };
            let offered = |item: &&Value| {
                let is_item = |choice: &String| {
                    field.matches(item, &field.normalize(&choice.as_str().into()))
                };
                choices.iter().any(is_item)
            };
            let stray = items.iter().find(|item| !offered(item))?;
            let list = choices.join(", ");
            Some(place.error(format!(
                "must be one of {list}; it is {}",
                place.show(stray)
            )))
        })
    }

    /// Checks that nothing that can only grow is lower in `wanted` than in `actual`.
    pub fn check_growth(&self, wanted: &Value, actual: &Value, place: &Place) -> Vec<Error> {
        if let (Some(wanted), Some(actual)) = (wanted.as_i64(), actual.as_i64())
            && wanted < actual
            && self.follows(Convention::OnlyGrows)
        {
            return vec![place.error(format!(
                "cannot shrink from {actual} to {wanted}. Set it to {actual} or more, or leave it \
                 out if the platform grows it by itself"
            ))];
        }
        let members = self.members().iter().flat_map(|member| {
            let place = place.member(self, member);
            member.check_growth(wanted.at(&member.code), actual.at(&member.code), &place)
        });
        members.collect()
    }

    fn faults(
        &self,
        value: &Value,
        place: &Place,
        fault: &dyn Fn(&Self, &Value, &Place) -> Option<Error>,
    ) -> Vec<Error> {
        let mut errors = Vec::new();
        self.walk(value, place, &mut |field, value, place| {
            errors.extend(fault(field, value, place));
        });
        errors
    }

    fn breach(&self, rules: &Rules, value: &Value, place: &Place) -> Option<Error> {
        // A reference may be a name, to which the limits of its UUID do not apply.
        let exempt = matches!(self.kind, Kind::Reference(_)) || !self.members().is_empty();
        if exempt || value.is_null() || !value.is_known() {
            return None;
        }
        let mut cause = format!("{}; it is {}", rules.breach(value)?, place.show(value));
        if let Some(accepted) = self.accepted_spelling(rules, value) {
            cause += &format!(". Write it as {}", place.show(&accepted.into()));
        }
        Some(place.error(cause))
    }

    fn check_shape(&self, value: &Value, place: &Place, errors: &mut Vec<Error>) {
        let parsed;
        let value = match (&self.kind, value) {
            (_, Value::Null | Value::Unknown) => return,
            (_, Value::String(text)) if self.json && text.trim().is_empty() => return,
            (Kind::Array, Value::String(text)) if !text.contains(['[', ']', '{', '"']) => {
                parsed = Value::List(value.items());
                &parsed
            }
            (_, Value::String(text)) if self.json => match Value::parse(text) {
                Ok(json) => {
                    parsed = json;
                    &parsed
                }
                Err(_) if !text.trim_start().starts_with(['[', '{']) => {
                    let cause = r#"is not JSON: write a list as ["a"], or a map as {"a": "b"}"#;
                    return errors.push(place.error(cause));
                }
                Err(cause) => return errors.push(place.error(format!("is not JSON: {cause}"))),
            },
            _ => value,
        };
        let expected = match (&self.kind, value) {
            (Kind::Object(_), _) => return self.check_members(value, place, errors),
            // The platform's own way to write no entries.
            (Kind::Entries(_), Value::List(items)) if *items == [Value::Object(Object::new())] => {
                return;
            }
            (Kind::Entries(_) | Kind::Array, Value::List(items)) => {
                for (index, item) in items.iter().enumerate() {
                    self.check_item(item, &place.item(index), errors);
                }
                return;
            }
            (Kind::Json, _) | (Kind::Map, Value::Object(_)) => {
                return errors.extend(check_no_null(value, place));
            }
            (Kind::Entries(_), _) => "a list of objects",
            (Kind::Array, _) => "a list",
            (Kind::Map, _) => "an object",
            (Kind::Integer, _) if self.normalize(value).as_i64().is_none() => {
                let is_digits = |text: String| text.trim().parse::<i128>().is_ok();
                if is_digits(value.to_text()) {
                    "a whole number of at most 18 digits"
                } else {
                    "a whole number"
                }
            }
            (Kind::Boolean, _) if !matches!(self.normalize(value), Value::Bool(_)) => {
                "true or false"
            }
            (Kind::Text, Value::List(_) | Value::Object(_)) => "text",
            (Kind::Text, Value::String(text)) if text.trim().is_empty() && self.needs_text() => {
                return errors.push(place.error("is empty. Give it a value"));
            }
            (Kind::Reference(service), _) => {
                let text = value.to_text();
                let by_name = service.is_some() || self.follows(Convention::MayRefer);
                let is_list = matches!(Value::parse(&text), Ok(Value::List(_) | Value::Object(_)))
                    || (text.contains(',')
                        && text
                            .split(',')
                            .all(|part| InstanceUid::parse(part).is_some()));
                match text.trim() {
                    _ if is_list => "one UUID or name, not a list",
                    "" if self.is_always_required() => "a UUID or a name",
                    "" => return,
                    _ if by_name || InstanceUid::parse(&text).is_some() => return,
                    _ => "a UUID",
                }
            }
            _ => return,
        };
        // A misshapen structure may hold a secret member anywhere, so it is not shown.
        let shown = if self.has_secret() {
            "something else".into()
        } else {
            place.show(value)
        };
        errors.push(place.error(format!("must be {expected}; it is {shown}")));
    }

    fn check_item(&self, item: &Value, place: &Place, errors: &mut Vec<Error>) {
        let empty = match item {
            Value::String(text) => text.trim().is_empty(),
            Value::Object(members) => members.values().all(Value::is_null),
            other => other.is_blank(),
        };
        match (&self.kind, item) {
            (_, Value::Unknown) => {}
            _ if empty => errors.push(place.error("is an empty entry")),
            (Kind::Entries(_), _) => self.check_members(item, place, errors),
            (_, Value::List(_) | Value::Object(_)) => errors.push(place.error("must be text")),
            _ => {}
        }
    }

    fn check_members(&self, value: &Value, place: &Place, errors: &mut Vec<Error>) {
        let Some(given) = value.as_object() else {
            return errors.push(place.error("must be an object"));
        };
        let mut seen = Vec::new();
        for (key, value) in given {
            let Some(member) = self.member(key) else {
                let name = |member: &Self| {
                    if self.is_nested() {
                        member.attribute.clone()
                    } else {
                        member.code.clone()
                    }
                };
                let keys: Vec<String> = self.members().iter().map(name).collect();
                let keys = keys.join(", ");
                errors.push(place.error(format!("has the unknown key {key:?}; it takes {keys}")));
                continue;
            };
            if seen.contains(&&member.code) {
                errors.push(place.error(format!("has the key {} twice", member.code)));
            }
            seen.push(&member.code);
            let place = place.member(self, member);
            let blank = value.as_str().is_some_and(|text| text.trim().is_empty());
            if blank && matches!(self.kind, Kind::Entries(_)) && member.is_always_required() {
                errors.push(place.error("is empty"));
            } else {
                member.check_shape(value, &place, errors);
            }
        }
    }

    /// Whether every operation requires it, and none has a default that a blank could stand for.
    fn needs_text(&self) -> bool {
        self.is_always_required() && self.is_needed(OperationKind::Create)
    }

    fn is_always_required(&self) -> bool {
        [&self.create, &self.modify]
            .into_iter()
            .flatten()
            .all(|rules| rules.required)
    }
}

/// An error for each null in a map of free keys, at any depth.
///
/// Such a null is mostly an output that has no value, and the platform would take it as it is.
pub fn check_no_null(value: &Value, place: &Place) -> Vec<Error> {
    let mut errors = Vec::new();
    match value {
        Value::Object(members) => {
            for (key, member) in members {
                if member.is_null() {
                    errors.push(place.error(format!(
                        "has a null at the key {key:?}. Give it a value, or leave the key out"
                    )));
                }
                errors.extend(check_no_null(member, &place.key(key)));
            }
        }
        Value::List(items) => {
            for (index, item) in items.iter().enumerate() {
                errors.extend(check_no_null(item, &place.item(index)));
            }
        }
        _ => {}
    }
    errors
}
