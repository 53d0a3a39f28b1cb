//! Blank is not a value: what is given by key must be sent, and not dropped or taken for unset.

use super::invocation::nest;
use crate::value::{Field, Kind, Object, OperationKind, Place, Value};
use crate::{Error, Result};

/// Refuses each blank or null in `params`, except the empty text that clears an optional one.
pub fn check_blanks(fields: &[Field], stage: OperationKind, params: &Object) -> Result<()> {
    let mut errors = Vec::new();
    for key in params.keys() {
        if key.split('.').any(|part| part.trim().is_empty()) {
            let cause =
                format!("the key {key:?} has an empty part, as from a variable that is not set");
            errors.push(Error::invalid("", cause));
        }
    }
    for (key, value) in nest(params)? {
        if let Some(field) = fields.iter().find(|it| it.is_called(&key)) {
            add_blanks(field, stage, &value, &Place::of(field), &mut errors);
        }
    }
    Error::all(errors)
}

fn add_blanks(
    field: &Field,
    stage: OperationKind,
    value: &Value,
    place: &Place,
    errors: &mut Vec<Error>,
) {
    let is_text = matches!(field.kind, Kind::Text | Kind::Reference(_));
    match value {
        Value::Null => errors.push(place.error("is null. Give it a value, or leave it out")),
        Value::String(text) if text.trim().is_empty() => {
            let rules = field.rules(stage).or(field.modify.as_ref());
            let advice = match &field.kind {
                _ if is_text && rules.is_none_or(|rules| !rules.required) => return,
                Kind::Array | Kind::Entries(_) => "For an empty list, write []",
                Kind::Map | Kind::Json => "For an empty value, write {} or []",
                _ => "Give it a value",
            };
            errors.push(place.error(format!("is empty. {advice}")));
        }
        Value::String(text) if field.json || field.is_nested() => match Value::parse(text) {
            Ok(Value::String(_)) | Err(_) => {}
            Ok(parsed) => add_blanks(field, stage, &parsed, place, errors),
        },
        Value::List(entries) if !field.members().is_empty() => {
            for (index, entry) in entries.iter().enumerate() {
                add_blanks(field, stage, entry, &place.item(index), errors);
            }
        }
        Value::Object(members) => {
            for (key, value) in members {
                if let Some(member) = field.members().iter().find(|it| it.is_called(key)) {
                    add_blanks(member, stage, value, &place.member(field, member), errors);
                }
            }
        }
        _ => {}
    }
}
