//! The provider's settings: the stack's `nubes:` configuration, or an explicit provider's inputs.

use nubes_sdk::unstable::cloud::plugin::settings::{self, SCHEMA};
use nubes_sdk::unstable::resource::{AttributeType, OnDestroy};
use nubes_sdk::unstable::value::Object;
use nubes_sdk::{Error, Result};
use prost_types::Struct;

use crate::wire::{Properties, encode};

/// What Pulumi adds for its own use.
const PULUMIS_OWN: [&str; 3] = ["version", "pluginDownloadURL", "pluginChecksums"];

/// `given` with the token marked secret, if it is valid.
pub fn check(given: Option<&Struct>) -> Result<Struct> {
    read(given)?;
    let ours = decode(given)?;
    let mut checked = given.cloned().unwrap_or_default();
    checked
        .fields
        .extend(encode(&SCHEMA, &ours.values, &ours.secrets).fields);
    Ok(checked)
}

/// The valid settings in `given`. A misspelt name is an error, as its default could be production.
pub fn read(given: Option<&Struct>) -> Result<Object> {
    let mut values = decode(given)?.values;
    // A stack's configuration is all text.
    for attribute in &SCHEMA.attributes {
        if let (AttributeType::Boolean | AttributeType::Integer, Some(value)) =
            (&attribute.ty, values.get_mut(&attribute.name))
            && let Some(Ok(json)) = value.as_str().map(str::parse::<serde_json::Value>)
        {
            *value = json.into();
        }
    }
    let faults = SCHEMA.check(&values).into_iter();
    Error::all(faults.chain(settings::validate(&values).err()))?;
    if settings::on_destroy(&values)? == OnDestroy::Delete {
        let cause = "onDestroy cannot be delete: a stack keeps its settings, so it would also erase \
                     each resource that is removed later. Set deleteOnDestroy on the resources instead.";
        return Err(Error::invalid(settings::ON_DESTROY, cause));
    }
    Ok(values)
}

fn decode(given: Option<&Struct>) -> Result<Properties> {
    let mut ours = given.cloned().unwrap_or_default();
    ours.fields
        .retain(|name, _| !PULUMIS_OWN.contains(&name.as_str()));
    Properties::inputs(&SCHEMA, Some(&ours))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given(name: &str, text: &str) -> Struct {
        let fields = [(name, text), ("version", "0.1.0")];
        Struct {
            fields: fields.map(|(key, it)| (key.to_owned(), it.into())).into(),
        }
    }

    #[test]
    fn a_flag_or_a_number_may_be_text_but_not_any_text() {
        let values = read(Some(&given("storeVaultSecrets", "false"))).unwrap();
        assert_eq!(values["store_vault_secrets"], false.into());
        let values = read(Some(&given("maxRequests", "20"))).unwrap();
        assert_eq!(values["max_requests"].to_text(), "20");
        let error = read(Some(&given("insecure", "perhaps"))).unwrap_err();
        assert_eq!(error.attribute().to_string(), "insecure");
    }

    #[test]
    fn a_misspelt_setting_is_refused_by_name() {
        let error = read(Some(&given("apiEndpont", "http://127.0.0.1:9"))).unwrap_err();
        assert!(error.message().contains("apiEndpont"));
    }

    #[test]
    fn a_plain_token_comes_back_secret_and_pulumis_own_settings_stay() {
        let checked = check(Some(&given("apiToken", "token"))).unwrap();
        assert_eq!(checked.fields["version"], "0.1.0".into());
        let secrets = decode(Some(&checked)).unwrap().secrets;
        assert!(secrets.covers(&"api_token".into()));
    }
}
