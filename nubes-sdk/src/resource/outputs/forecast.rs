//! Planning an instance's outputs. Each stays known unless a planned job may change it.

use std::collections::HashMap;

use super::maps::{flatten, masked_param, parsed, text};
use super::params::{is_left_out, public_params, public_part, was_reported};
use super::report::{COMMON, FLAT_PARAMS, SECRETS};
use super::typed::declared;
use crate::contract::ServiceSpec;
use crate::resource::model::Step;
use crate::resource::schema::own::{STATE_PARAMS, STATUS};
use crate::resource::schema::{Fields, Params};
use crate::value::{Field, Kind, Lookup, Object, Value};

/// Plans the outputs after `steps`. `planned` comes with the prior ones.
pub fn forecast(
    service: &ServiceSpec,
    fields: &Fields,
    steps: &[Step],
    stores_secrets: bool,
    planned: &mut Object,
) {
    let mut causes = Vec::new();
    let mut changes = None;
    for step in steps {
        match step {
            Step::Modify(values) => {
                for slot in fields.slots().filter(|it| !values.at(*it).is_null()) {
                    let top = &slot.top().code;
                    causes.extend([top.clone(), format!("{top}.{}", slot.field.code)]);
                }
                changes = Some(values);
            }
            Step::Run(operation) => causes.push((*operation).to_owned()),
            _ => {}
        }
    }
    // A suspend starts nothing, so it gives no output a new value.
    let only_suspends = steps == [Step::Suspend];
    let only_modifies = matches!(steps, [Step::Modify(_)]);
    let is_narrow = |step: &Step| {
        matches!(
            step,
            Step::Modify(_) | Step::Run("redeploy") | Step::Suspend
        )
    };
    let is_cause = |it: &String| causes.iter().any(|cause| cause.eq_ignore_ascii_case(it));
    let affects = |list: Option<&Vec<String>>| {
        !steps.iter().all(is_narrow) || list.is_none_or(|it| it.iter().any(is_cause))
    };

    // With no typed output, nothing tells what a change does to `state.out` and the vault.
    let overlay = &service.overlay;
    let mut is_quiet = matches!(steps, [Step::Modify(_)] | [Step::Modify(_), Step::Suspend])
        && !overlay.outputs.is_empty()
        && !affects(Some(&overlay.reports_change_with));
    for (name, output) in declared(service) {
        let is_affected = !output.is_constant()
            && (affects(output.changes_with.as_ref()) || output.needs.iter().any(is_cause));
        let is_withheld = !stores_secrets
            && (output.is_secret() || output.vault.is_some() && output.from.is_empty());
        let is_unknown = match planned.at(name).is_null() {
            true => !is_withheld && !only_suspends,
            false => is_withheld || (is_affected && !only_suspends),
        };
        is_quiet &= !is_affected;
        planned.extend(is_unknown.then(|| (name.clone(), Value::Unknown)));
    }
    is_quiet |= only_suspends;

    // Only a modify changes parameters, and a reconcile may find that they have changed.
    let params = match steps.contains(&Step::Run("reconcile")) {
        true => None,
        false => params_after(fields, changes.unwrap_or(&Params::default()), planned),
    };
    for (name, ..) in COMMON {
        let stays = match name {
            STATUS => only_modifies && planned.at(name).as_str() == Some("running"),
            STATE_PARAMS | FLAT_PARAMS => false,
            SECRETS if !stores_secrets => planned.at(name).is_null(),
            SECRETS => is_quiet && !planned.at(name).is_null(),
            _ => is_quiet,
        };
        planned.extend((!stays).then(|| (name.to_owned(), Value::Unknown)));
    }
    if let Some([nested, flat]) = params {
        planned.insert(STATE_PARAMS.to_owned(), Value::Object(nested));
        planned.insert(FLAT_PARAMS.to_owned(), Value::Object(flat));
    }
}

/// Both maps of parameters with `changes` made, unless only the platform can tell how they will read.
fn params_after(fields: &Fields, changes: &Params, prior: &Object) -> Option<[Object; 2]> {
    let mut nested = prior.at(STATE_PARAMS).as_object()?.clone();
    // An earlier release left nothing out.
    if public_params(&nested, fields.all()) != nested {
        return None;
    }
    let mut flat = prior.at(FLAT_PARAMS).as_object()?.clone();
    for slot in fields.slots().filter(|it| !changes.at(*it).is_null()) {
        let (field, value) = (slot.field, changes.at(slot));
        if !value.is_known() || field.asks_once(value) || matches!(field.kind, Kind::Reference(_)) {
            return None;
        }
        if is_left_out(field) {
            match was_reported(prior, slot) && !value.is_blank() {
                true => continue,
                false => return None,
            }
        }
        // A key that the platform never reported must stay out, or a refresh would take it for reset.
        let (code, whole) = member(&mut nested, &slot.top().code)?;
        let came_as_text = flat.contains_key(&code);
        let mut after = parsed(whole);
        let value = public_part(field, &masked_param(field, value.clone()));
        match (slot.parent, &mut after) {
            // What is there already keeps the platform's spelling.
            (None, was) if field.matches(&value, &field.normalize(was)) => continue,
            (None, after) => *after = with_other_members(field, value, after),
            (Some(_), Value::Object(members)) => {
                let (_, was) = member(members, &field.code)?;
                *was = if was.as_str().is_some() {
                    value.to_text().into()
                } else {
                    value
                };
            }
            _ => return None,
        }
        if slot.top().secret {
            after = after.masked();
        }
        *whole = text(&after).into();
        flat.retain(|key, _| key.split(['.', '[']).next() != Some(&code));
        let after = if came_as_text { whole.clone() } else { after };
        flat.extend(flatten(&Value::Object([(code, after)].into()), text));
    }
    Some([nested, flat])
}

/// A list's entries keep the members that a change leaves out.
fn with_other_members(field: &Field, mut value: Value, before: &Value) -> Value {
    let before = before.as_list().into_iter().flatten();
    let before = HashMap::<_, _>::from_iter(before.filter_map(|it| Some((field.key_of(it)?, it))));
    if let Value::List(entries) = &mut value {
        for entry in entries {
            let was = field
                .key_of(entry)
                .and_then(|key| before.get(&key)?.as_object());
            if let (Some(was), Value::Object(members)) = (was, entry) {
                *members = Object::from_iter(was.clone().into_iter().chain(members.clone()));
            }
        }
    }
    value
}

/// The key that spells `code` in any letter case, and its value.
fn member<'a>(members: &'a mut Object, code: &str) -> Option<(String, &'a mut Value)> {
    let found = members
        .iter_mut()
        .find(|it| it.0.eq_ignore_ascii_case(code));
    found.map(|(key, value)| (key.clone(), value))
}
