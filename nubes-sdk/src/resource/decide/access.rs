//! Closed by default: with no entry in its allow-list, an external address admits everyone.

use crate::contract::conventions::{Convention, NO_ADDRESS};
use crate::resource::model::Refusal;
use crate::resource::schema::{Fields, Params, Slot};
use crate::value::Value;

/// Whether `value` gives an external address: an IP space's name, or a switch that is on.
pub(super) fn is_open(value: &Value) -> bool {
    match value {
        Value::String(space) => !matches!(&*space.trim().to_lowercase(), "" | NO_ADDRESS),
        other => other.is_true(),
    }
}

/// Whether an allow-list has no entry. A blank one, as from an unset variable, is none.
fn admits_all(list: &Value) -> bool {
    let is_blank = |entry: &Value| entry.is_known() && entry.to_text().trim().is_empty();
    list.items().iter().all(is_blank)
}

/// Refuses to send `values` that open an address with no allow-list, or that empty an open one's.
///
/// `written` holds all that the user has set, and `actual` the live values, if it exists.
pub fn check_closed(
    fields: &Fields,
    values: &Params,
    written: &Params,
    actual: Option<&Params>,
) -> Result<(), Refusal> {
    let mut open = Vec::new();
    for (address, list) in fields
        .slots()
        .filter_map(|it| Some((it, allow_list(fields, it)?)))
    {
        let was_open = actual.is_some_and(|it| is_open(it.at(address)));
        let will_be_open = match (values.at(address), actual, &address.field.create) {
            (Value::Null, None, Some(rules)) => rules.default.as_ref().is_some_and(is_open),
            (Value::Null, ..) => was_open,
            (sent, ..) => is_open(sent),
        };
        let is_empty = match (values.at(list), actual) {
            (Value::Null, _) if was_open => continue,
            // A list that is not sent stays as it is live, which may not be as it is written.
            (Value::Null, actual) => {
                (actual.into_iter().chain([written])).any(|it| admits_all(it.at(list)))
            }
            (sent, _) => admits_all(sent),
        };
        if will_be_open && is_empty {
            open.push((list.place().path, address.place().path));
        }
    }
    if open.is_empty() {
        Ok(())
    } else {
        Err(Refusal::Open(open))
    }
}

/// The allow-list beside `address`, if that is an external address and has one.
fn allow_list<'a>(fields: &'a Fields, address: Slot<'a>) -> Option<Slot<'a>> {
    let code = address.field.conventions.iter().find_map(|it| match it {
        Convention::GuardedBy(code) => Some(code),
        _ => None,
    })?;
    let holder = |slot: &Slot<'a>| slot.parent.map(|it| &it.code);
    let mut beside = fields.slots().filter(|it| holder(it) == holder(&address));
    beside.find(|it| it.field.code.eq_ignore_ascii_case(code))
}
