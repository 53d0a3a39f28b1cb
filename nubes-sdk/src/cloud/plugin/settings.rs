//! A provider's own configuration.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use crate::client::{DEFAULT_ENDPOINT, HttpApi, Settings};
use crate::operation::Runner;
use crate::resource::own::{ADOPT, log_level};
use crate::resource::{Attribute, AttributeType, OnDestroy, Presence, Run, RunOptions, Schema};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, Remedy, Result};

/// The setting that says what a destroy does.
pub const ON_DESTROY: &str = "on_destroy";

/// The settings, as attributes.
pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    let text =
        |name, about: &str| Attribute::new(name, AttributeType::String, Presence::Optional, about);
    let flag =
        |name, about| Attribute::new(name, AttributeType::Boolean, Presence::Optional, about);
    let attributes = vec![
        flag(
            ADOPT,
            "The default for each resource that does not set its own. Meant for the one apply that brings an environment back.",
        ),
        text(
            "api_endpoint",
            &format!("The API's URL. Default: NUBES_API_ENDPOINT, or else {DEFAULT_ENDPOINT}."),
        ),
        text("api_token", "The API token. Default: NUBES_API_TOKEN.").sensitive(),
        text(
            "api_token_file",
            "A file that holds the token. Default: NUBES_API_TOKEN_FILE.",
        ),
        text(
            "ca_file",
            "A PEM file of further authorities to trust. Default: NUBES_CA_FILE.",
        ),
        flag(
            "insecure",
            "Skips the certificate check and allows plain HTTP. Default: NUBES_INSECURE.",
        ),
        text(
            "log_level",
            "Progress to show: none, info or debug. Default: NUBES_LOG_LEVEL, or else info.",
        ),
        Attribute::new(
            "max_requests",
            AttributeType::Integer,
            Presence::Optional,
            "How many requests may be under way at once. Default: NUBES_MAX_REQUESTS, or else the \
             run's parallelism, from 10 to 64.",
        ),
        text(
            ON_DESTROY,
            "What a destroy does: freeze, rollback or delete. Meant for one command, since it also applies to a resource that is removed.",
        ),
        text(
            "profile",
            "A profile that `nubes login` saved, in place of an endpoint and a token. Default: \
             NUBES_PROFILE.",
        ),
        text(
            "request_timeout",
            "How long an answer is waited for. Default: NUBES_REQUEST_TIMEOUT, or else 60s.",
        ),
        flag(
            "store_vault_secrets",
            "Whether the state holds the secrets that are read from the platform. If not, those outputs are null. Default: true.",
        ),
        text(
            "user_agent",
            "Replaces the User-Agent header. Default: NUBES_USER_AGENT.",
        ),
    ];
    Schema {
        description: "Nubes Cloud.".to_owned(),
        attributes,
    }
});

/// Checks the settings offline.
pub fn validate(config: &Object) -> Result<()> {
    on_destroy(config)?;
    written(config).map(drop)
}

/// The mode of a destroy that `config` sets.
pub fn on_destroy(config: &Object) -> Result<OnDestroy> {
    let word = config
        .at(ON_DESTROY)
        .as_str()
        .map(|it| it.trim().to_lowercase());
    Ok(match word.as_deref() {
        None => OnDestroy::Default,
        Some("freeze") => OnDestroy::Freeze,
        Some("rollback") => OnDestroy::Rollback,
        Some("delete") => OnDestroy::Delete,
        Some(other) => {
            let cause = format!("{ON_DESTROY} must be freeze, rollback or delete; it is {other:?}");
            return Err(Error::invalid(ON_DESTROY, cause));
        }
    })
}

/// The settings of the connection that `config` has. An unknown one counts as not set.
fn written(config: &Object) -> Result<Settings> {
    let text = |name| config.at(name).as_str().map(str::to_owned);
    let timeout = |text: String| {
        humantime::parse_duration(&text.trim().to_lowercase()).map_err(|cause| {
            let message = format!("request_timeout must be a duration such as 90s; it is {text:?}");
            Error::invalid("request_timeout", message).with_source(cause)
        })
    };
    // The client refuses a zero, and states the range.
    let count = |value: &Value| value.to_text().trim().parse().unwrap_or(0);
    Ok(Settings {
        profile: text("profile"),
        api_endpoint: text("api_endpoint"),
        api_token: text("api_token"),
        api_token_file: text("api_token_file").map(PathBuf::from),
        insecure: set(config, "insecure").map(Value::is_true),
        ca_file: text("ca_file").map(PathBuf::from),
        user_agent: text("user_agent"),
        log_level: log_level(config)?,
        request_timeout: text("request_timeout").map(timeout).transpose()?,
        max_requests: set(config, "max_requests").map(count),
    })
}

fn set<'a>(config: &'a Object, name: &str) -> Option<&'a Value> {
    Some(config.at(name)).filter(|value| value.is_known() && !value.is_null())
}

/// The run that the settings describe.
///
/// An unknown value is not an absent one: its default could be another account or installation.
pub(super) fn run(config: &Object, words: fn(&Remedy) -> String) -> Result<Run> {
    if let Some(name) = config.iter().find_map(|(name, value)| awaited(name, value)) {
        let reason = Error::new(
            ErrorKind::Configuration,
            format!(
                "the provider's {name} is not known until apply, and this step needs the \
                 platform: first apply what it depends on, as a target"
            ),
        );
        return Ok(Run::new(
            Err(reason),
            RunOptions {
                words,
                ..RunOptions::default()
            },
        ));
    }
    let settings = written(config)?.or_env()?;
    let options = RunOptions {
        log_level: settings.log_level.unwrap_or_default(),
        store_vault_secrets: set(config, "store_vault_secrets").is_none_or(Value::is_true),
        on_destroy: on_destroy(config)?,
        adopts: config.at(ADOPT).is_true(),
        words,
    };
    let runner = Runner::new(Arc::new(HttpApi::new(&settings)?));
    Ok(Run::new(Ok(Arc::new(runner)), options))
}

/// The setting's name, if a run cannot start before its value is known.
fn awaited<'a>(name: &'a str, value: &Value) -> Option<&'a str> {
    (!value.is_known() && name != "log_level").then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(name: &str, value: Value) -> Object {
        let mut config = Object::from([
            (
                "api_endpoint".to_owned(),
                "http://127.0.0.1:9/api/v1/svc".into(),
            ),
            ("api_token".to_owned(), "token".into()),
        ]);
        config.insert(name.to_owned(), value);
        config
    }

    #[test]
    fn an_unknown_setting_leaves_the_run_unconnected_and_is_named() {
        for attribute in SCHEMA
            .attributes
            .iter()
            .filter(|each| each.name != "log_level")
        {
            let run = run(&block(&attribute.name, Value::Unknown), Remedy::to_string).unwrap();
            let error = run.api().err().unwrap();
            assert!(error.message().contains(&attribute.name), "{error}");
        }
        assert!(
            run(&block("log_level", Value::Unknown), Remedy::to_string)
                .unwrap()
                .api()
                .is_ok()
        );
    }

    #[test]
    fn a_wrong_log_level_is_refused_on_its_attribute() {
        let error = validate(&block("log_level", "loud".into())).unwrap_err();
        assert_eq!(error.attribute().to_string(), "log_level");
    }
}
