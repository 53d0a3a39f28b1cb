//! An instance's vault secrets, for use without storing them.

use futures_util::future::try_join_all;

use super::arguments::{INSTANCE_ID, SERVICE, Services, check_selector};
use crate::client::Instance;
use crate::resource::context::Context;
use crate::resource::observe::check_alive;
use crate::resource::schema::own::{self, NAME};
use crate::resource::schema::{Attribute, AttributeType, Presence, Schema};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, Result};

const FIELDS: &str = "fields";
const SECRETS: &str = "secrets";

pub fn schema() -> Schema {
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
        Attribute::output(SECRETS, AttributeType::StringMap, "The secrets by name.").sensitive(),
    ];
    let description = "The vault secrets of an instance, read anew on every use.".to_owned();
    Schema {
        description,
        attributes,
    }
}

/// The secrets `names` of an instance: all of them, or an error.
pub(super) async fn read_all(cx: &Context, live: &Instance, names: &[String]) -> Result<Object> {
    let values = try_join_all(names.iter().map(|name| cx.secret(live.uid, name))).await?;
    Ok(names
        .iter()
        .cloned()
        .zip(values.into_iter().map(Value::from))
        .collect())
}

pub fn check(services: &Services, config: &Object) -> Result<()> {
    let unplaced = (config.at(NAME).as_str().is_some() && config.at(SERVICE).is_null())
        .then(|| Error::invalid(NAME, format!("{NAME} needs {SERVICE}")));
    let errors = [
        check_selector(config, INSTANCE_ID),
        services.chosen(config).err(),
        unplaced,
    ];
    Error::all(errors.into_iter().flatten())
}

pub async fn read(services: &Services, cx: &Context, config: &Object) -> Result<Object> {
    let selector = if config.at(INSTANCE_ID).is_null() {
        NAME
    } else {
        INSTANCE_ID
    };
    let found = match services.chosen(config)? {
        Some(ty) => {
            cx.find(ty.service().service_id, &config.at(selector).to_text())
                .await
        }
        None => cx.instance(own::uid_at(config, INSTANCE_ID)?).await,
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
    let secrets = Value::Object(read_all(cx, &live, &names).await?);
    Ok([(SECRETS.to_owned(), secrets)].into())
}
