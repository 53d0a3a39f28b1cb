//! An instance's vault secrets, for use without storing them.

use futures_util::future::try_join_all;

use super::arguments::{INSTANCE_ID, SERVICE, Services, check_selector};
use crate::client::Instance;
use crate::resource::context::Context;
use crate::resource::observe::check_alive;
use crate::resource::outputs::{credentials, password_in};
use crate::resource::schema::own::{self, NAME, PASSWORD};
use crate::resource::schema::{Attribute, AttributeType, Presence, Schema};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Result};

const FIELDS: &str = "fields";
const USER: &str = "user_id";
const SECRETS: &str = "secrets";

pub fn schema() -> Schema {
    let fields = "The names of the secrets to read. The default is all of them.";
    let user = "A user's `id`, in place of `instance_id`. Only that user's own secrets are read.";
    let password = "With `user_id`, that user's password. Null for a user that has only keys.";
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
        Attribute::text(USER, Presence::Optional, user),
        Attribute::new(
            FIELDS,
            AttributeType::StringList,
            Presence::Optional,
            fields,
        ),
        Attribute::output(SECRETS, AttributeType::StringMap, "The secrets by name.").sensitive(),
        Attribute::output(PASSWORD, AttributeType::String, password).sensitive(),
    ];
    let description =
        "The vault secrets of an instance or of one user, read anew on every use.".to_owned();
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
    let is_set = |name| !matches!(config.at(name), Value::Null | Value::Unknown);
    let selector = match config.at(USER) {
        Value::Null => check_selector(config, INSTANCE_ID),
        Value::Unknown => None,
        _ if is_set(INSTANCE_ID) || is_set(NAME) => {
            let cause =
                format!("{USER} names the instance too: leave out {INSTANCE_ID} and {NAME}");
            Some(Error::invalid(USER, cause))
        }
        _ => user_in(config).err(),
    };
    let errors = [selector, services.chosen(config).err(), unplaced];
    Error::all(errors.into_iter().flatten())
}

/// The parent and the name of the user that is asked for, if one is.
fn user_in(config: &Object) -> Result<Option<(InstanceUid, &str)>> {
    let parse = |id| {
        let (parent, name) = str::split_once(id, '/').unwrap_or_default();
        let cause = || format!("{USER} must be a user's id, <parent's UUID>/<name>; it is {id:?}");
        let parent = InstanceUid::parse(parent).filter(|_| !name.is_empty());
        Ok((parent.ok_or_else(|| Error::invalid(USER, cause()))?, name))
    };
    config.at(USER).as_str().map(parse).transpose()
}

pub async fn read(services: &Services, cx: &Context, config: &Object) -> Result<Object> {
    let user = user_in(config)?;
    let mut selectors = [USER, INSTANCE_ID].into_iter();
    let selector = selectors
        .find(|it| !config.at(it).is_null())
        .unwrap_or(NAME);
    let found = match (user, services.chosen(config)?) {
        (Some((parent, _)), _) => cx.instance(parent).await,
        (None, Some(ty)) => {
            cx.find(ty.service().service_id, &config.at(selector).to_text())
                .await
        }
        (None, None) => cx.instance(own::uid_at(config, INSTANCE_ID)?).await,
    };
    let live = found.map_err(|error| error.at(selector))?;
    check_alive(&live)?;
    let (password, secrets) = match user {
        Some((_, user)) => {
            let mut own = credentials(cx, &live, user).await?.unwrap_or_default();
            let whose = format!("the user {user:?} of {}", live.name);
            let names = chosen(config, &whose, own.keys().cloned().collect(), selector)?;
            let password = password_in(&own);
            own.retain(|name, _| names.contains(name));
            (password, own)
        }
        None => {
            let names = chosen(config, &live.name, live.vault.fields.clone(), selector)?;
            (Value::Null, read_all(cx, &live, &names).await?)
        }
    };
    let results = [(PASSWORD, password), (SECRETS, Value::Object(secrets))];
    Ok(results.map(|(name, it)| (name.to_owned(), it)).into())
}

/// The names that are asked for among those `held`. Nothing at all is an error too, since an
/// application would start with no secret and no later plan would notice.
fn chosen(config: &Object, whose: &str, held: Vec<String>, selector: &str) -> Result<Vec<String>> {
    let not_found = |cause: String, at: &str| Err(Error::new(ErrorKind::NotFound, cause).at(at));
    let Some(wanted) = config.at(FIELDS).as_list() else {
        let cause = format!(
            "{whose} has no secret. For a user that this apply makes, set {USER} to its `id`"
        );
        return if held.is_empty() {
            not_found(cause, selector)
        } else {
            Ok(held)
        };
    };
    let names = Vec::from_iter(wanted.iter().map(Value::to_text));
    match names.iter().find(|name| !held.contains(name)) {
        Some(name) => not_found(
            format!("{whose} has no secret {name:?}; it has {held:?}"),
            FIELDS,
        ),
        None => Ok(names),
    }
}
