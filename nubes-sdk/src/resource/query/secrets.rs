//! An instance's vault secrets, for use without storing them.

use async_trait::async_trait;
use futures_util::future::try_join_all;

use super::{
    Declared, INSTANCE_ID, NAME, SERVICE, Services, Source, answer, check_selector, result,
};
use crate::client::Instance;
use crate::resource::{Attribute, AttributeType, Context, Presence, Schema, check_alive, controls};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, Result};

const FIELDS: &str = "fields";
const SECRETS: &str = "secrets";

pub(super) struct VaultSecrets {
    services: Services,
    schema: Schema,
}

impl VaultSecrets {
    pub fn new(services: Services) -> Self {
        let fields = "The names of the secrets to read. The default is all of them.";
        let attributes = vec![
            Attribute::text(INSTANCE_ID, Presence::Optional, "The instance's UUID."),
            Attribute::text(
                NAME,
                Presence::Optional,
                "Its name, in place of `instance_id`.",
            ),
            Attribute::text(
                SERVICE,
                Presence::Optional,
                "Its service, which a name needs.",
            ),
            Attribute::new(
                FIELDS,
                AttributeType::StringList,
                Presence::Optional,
                fields,
            ),
            result(SECRETS, AttributeType::StringMap, "The secrets by name.").sensitive(),
        ];
        let description = "The vault secrets of an instance, read anew on every use.".to_owned();
        Self {
            services,
            schema: Schema {
                description,
                attributes,
            },
        }
    }
}

/// The secrets `names` of an instance: all of them, or an error.
pub(super) async fn read(cx: &Context, live: &Instance, names: &[String]) -> Result<Object> {
    let values = try_join_all(names.iter().map(|name| cx.secret(live.uid, name))).await?;
    Ok(names
        .iter()
        .cloned()
        .zip(values.into_iter().map(Value::from))
        .collect())
}

impl Declared for VaultSecrets {
    fn name(&self) -> &str {
        "vault_secrets"
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn validate(&self, config: &Object) -> Result<()> {
        let unplaced = (config.at(NAME).as_str().is_some() && config.at(SERVICE).is_null())
            .then(|| Error::invalid(NAME, format!("{NAME} needs {SERVICE}")));
        let errors = [
            check_selector(config, INSTANCE_ID),
            self.services.chosen(config).err(),
            unplaced,
        ];
        Error::all(
            self.schema
                .check(config)
                .into_iter()
                .chain(errors.into_iter().flatten()),
        )
    }
}

#[async_trait]
impl Source for VaultSecrets {
    async fn read(&self, cx: &Context, config: &Object) -> Result<Object> {
        self.validate(config)?;
        let selector = if config.at(INSTANCE_ID).is_null() {
            NAME
        } else {
            INSTANCE_ID
        };
        let found = match self.services.chosen(config)? {
            Some(ty) => {
                cx.find(ty.service().service_id, &config.at(selector).to_text())
                    .await
            }
            None => cx.instance(controls::uid_at(config, INSTANCE_ID)?).await,
        };
        let live = found.map_err(|error| error.at(selector))?;
        check_alive(&live)?;
        let held = &live.vault.fields;
        let names = match config.at(FIELDS).as_list() {
            Some(wanted) => wanted.iter().map(Value::to_text).collect(),
            None => held.clone(),
        };
        if let Some(missing) = names.iter().find(|name| !held.contains(name)) {
            let cause = format!("{} has no secret {missing:?}; it has {held:?}", live.name);
            return Err(Error::new(ErrorKind::NotFound, cause).at(FIELDS));
        }
        let secrets = Value::Object(read(cx, &live, &names).await?);
        Ok(answer(config, [(SECRETS.to_owned(), secrets)]))
    }
}
