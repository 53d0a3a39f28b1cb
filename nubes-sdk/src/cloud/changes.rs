//! Cutting a description down to what its author changed, so that the changes of others stay.

use crate::InstanceUid;
use crate::client::Instance;
use crate::operation::live_value;
use crate::resource::controls::ID;
use crate::resource::{Attribute, AttributeType, Schema};
use crate::value::{Field, Lookup, Object, Value};

/// Removes from `config` the parameters that are as in `earlier`.
///
/// What cannot be read back stays, since no job could keep it otherwise: a masked secret, and a
/// sub-resource's value that its parent does not show. `prior` and the instance `live` tell which.
pub(super) fn keep_changes(
    schema: &Schema,
    config: &mut Object,
    earlier: &Object,
    prior: &Object,
    live: &Instance,
) {
    let reported = |field: &Field| live_value(field, live);
    let mut earlier = earlier.clone();
    if InstanceUid::parse(&prior.at(ID).to_text()).is_none() {
        earlier.retain(|name, _| !prior.at(name).is_null());
    }
    retain(&schema.attributes, config, &earlier, prior, &reported);
}

fn retain(
    attributes: &[Attribute],
    config: &mut Object,
    earlier: &Object,
    prior: &Object,
    reported: &dyn Fn(&Field) -> Value,
) {
    let none = Object::new();
    for attribute in attributes {
        let name = &attribute.name;
        let (Some(field), Some(given)) = (&attribute.field, config.get_mut(name)) else {
            continue;
        };
        let (was, stored, live) = (earlier.at(name), prior.at(name), reported(field));
        let goes = if let (AttributeType::Object(members), Value::Object(given)) =
            (&attribute.ty, &mut *given)
        {
            let [was, stored] = [was, stored].map(|it| it.as_object().unwrap_or(&none));
            retain(members, given, was, stored, &|it| live.at(&it.code).clone());
            given.values().all(Value::is_null)
        } else {
            let [given, was] = [&*given, was].map(|it| field.normalize(it));
            let is_unreadable = field.has_secret()
                && !field.secrets_in(&given).is_empty()
                && (stored.is_null() || live.any(&Value::is_mask));
            !is_unreadable
                && !was.is_null()
                && field.matches(&given, &was)
                && field.matches(&was, &given)
        };
        if goes {
            config.remove(name);
        }
    }
}
