//! One instance of a service, by id or name.

use super::arguments::check_selector;
use super::secrets;
use crate::resource::context::Context;
use crate::resource::kind::Kind;
use crate::resource::kinds::InstanceType;
use crate::resource::schema::own::{ID, NAME, PENDING};
use crate::resource::schema::{Attribute, AttributeType, Presence, Schema};
use crate::value::{Lookup, Object, Value};
use crate::{Error, Result};

/// The resource's parameters and outputs, without the flags that only steer its lifecycle.
pub fn schema(ty: &InstanceType) -> Schema {
    let resource = &ty.definition().schema;
    let selectors = [
        Attribute::text(ID, Presence::OptionalComputed, "The instance's UUID."),
        Attribute::text(
            NAME,
            Presence::OptionalComputed,
            "Its name, in place of `id`.",
        ),
    ];
    let reported = resource.attributes.iter().filter(|attribute| {
        let is_output = attribute.presence == Presence::Computed
            && attribute.default.is_null()
            && !attribute.is_for_saved_plans;
        (is_output || attribute.field.is_some())
            && !attribute.write_only
            && ![ID, PENDING].contains(&attribute.name.as_str())
    });
    Schema {
        description: format!("An existing instance: {}", resource.description),
        attributes: selectors
            .into_iter()
            .chain(reported.map(as_result))
            .collect(),
    }
}

fn as_result(attribute: &Attribute) -> Attribute {
    let ty = match &attribute.ty {
        AttributeType::Object(members) => {
            AttributeType::Object(members.iter().map(as_result).collect())
        }
        ty => ty.clone(),
    };
    Attribute {
        ty,
        presence: Presence::Computed,
        ..attribute.clone()
    }
}

pub fn check(config: &Object) -> Result<()> {
    Error::all(check_selector(config, ID))
}

pub async fn read(ty: &InstanceType, cx: &Context, config: &Object) -> Result<Object> {
    let selector = if config.at(ID).is_null() { NAME } else { ID };
    let text = config.at(selector).to_text();
    let found = cx.find(ty.service().service_id, &text).await;
    let live = found.map_err(|error| error.at(selector))?;
    // A resource falls back on its last known secrets. Here a failed read would leave a gap.
    if cx.run().options.store_vault_secrets {
        secrets::read_all(cx, &live, &live.vault.fields).await?;
    }
    let mut results = ty.describe(cx, &Object::new(), &live).await;
    mask_credentials(&ty.definition().schema.attributes, &mut results);
    Ok(results)
}

/// No host hides a result that is not sensitive.
fn mask_credentials(attributes: &[Attribute], results: &mut Object) {
    for attribute in attributes {
        match (&attribute.ty, results.get_mut(&attribute.name)) {
            (AttributeType::Object(members), Some(Value::Object(values))) => {
                mask_credentials(members, values);
            }
            (_, Some(value)) if attribute.exposes_credentials(value) => {
                *value = value.mask_url_credentials();
            }
            _ => {}
        }
    }
}
