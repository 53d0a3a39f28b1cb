//! The settings that every frontend shares, and their environment variables.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use std::{env, fmt};

use crate::{Error, ErrorKind, Result};

/// The production API.
pub const DEFAULT_ENDPOINT: &str = "https://lk-api-gateway.ngcloud.ru/api/v1/svc";

/// How to reach the platform. `None` means not set.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Settings {
    /// The API's base URL (`NUBES_API_ENDPOINT`); [`DEFAULT_ENDPOINT`] if not set.
    pub api_endpoint: Option<String>,
    /// The token (`NUBES_API_TOKEN`). It wins over `api_token_file`.
    pub api_token: Option<String>,
    /// A file that holds the token (`NUBES_API_TOKEN_FILE`).
    pub api_token_file: Option<PathBuf>,
    /// Skips the certificate check and allows plain HTTP to any host (`NUBES_INSECURE`).
    pub insecure: Option<bool>,
    /// A PEM file of further certificate authorities to trust (`NUBES_CA_FILE`).
    pub ca_file: Option<PathBuf>,
    /// Replaces the `User-Agent` header (`NUBES_USER_AGENT`).
    pub user_agent: Option<String>,
    /// How much progress to show (`NUBES_LOG_LEVEL`).
    pub log_level: Option<LogLevel>,
    /// How long an answer is waited for (`NUBES_REQUEST_TIMEOUT`); a minute if not set.
    pub request_timeout: Option<Duration>,
    /// How many requests may be under way at once (`NUBES_MAX_REQUESTS`). If not set that is 10, or
    /// one for each task that is making calls, up to 64.
    pub max_requests: Option<usize>,
}

impl Settings {
    /// Fills what is not set from the `NUBES_*` variables. Blank text counts as not set.
    ///
    /// # Errors
    /// `Configuration`, naming the variable, if one holds a value that makes no sense.
    pub fn or_env(self) -> Result<Self> {
        self.or_variables(|name| Some(env::var_os(name)?.to_string_lossy().into_owned()))
    }

    fn or_variables(mut self, lookup: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let variable = |name: &str| filled(lookup(name));
        let file = |path: Option<PathBuf>| path.filter(|path| !path.as_os_str().is_empty());

        self.api_endpoint = filled(self.api_endpoint).or_else(|| variable("NUBES_API_ENDPOINT"));
        self.user_agent = filled(self.user_agent).or_else(|| variable("NUBES_USER_AGENT"));
        self.ca_file = file(self.ca_file).or_else(|| variable("NUBES_CA_FILE").map(Into::into));
        self.api_token = filled(self.api_token);
        self.api_token_file = file(self.api_token_file);
        // The token selects the account, so a variable must not outrank a configured file.
        if self.api_token.is_none() && self.api_token_file.is_none() {
            self.api_token = variable("NUBES_API_TOKEN");
            self.api_token_file = variable("NUBES_API_TOKEN_FILE").map(Into::into);
        }
        let named = |name| (name, variable(name));
        let flag = |text: &str| match text {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        };
        fill(
            &mut self.insecure,
            named("NUBES_INSECURE"),
            "true or false",
            flag,
        )?;
        fill(
            &mut self.log_level,
            named("NUBES_LOG_LEVEL"),
            "none, info or debug",
            |text| text.parse().ok(),
        )?;
        fill(
            &mut self.request_timeout,
            named("NUBES_REQUEST_TIMEOUT"),
            "a duration such as 90s",
            |text| humantime::parse_duration(text).ok(),
        )?;
        fill(
            &mut self.max_requests,
            named("NUBES_MAX_REQUESTS"),
            "a whole number",
            |text| text.parse().ok(),
        )?;
        Ok(self)
    }
}

/// Gives an unset `setting` the value of the variable `name`, which should be as `expected`.
fn fill<T>(
    setting: &mut Option<T>,
    (name, text): (&str, Option<String>),
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<()> {
    if let (None, Some(text)) = (&setting, text) {
        let value = parse(&text.trim().to_ascii_lowercase());
        *setting = Some(value.ok_or_else(|| bad(format!("{name}: {text:?} is not {expected}")))?);
    }
    Ok(())
}

fn filled(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

fn bad(message: String) -> Error {
    Error::new(ErrorKind::Configuration, message)
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("api_endpoint", &self.api_endpoint)
            .field("api_token", &self.api_token.as_ref().map(|_| "<hidden>"))
            .field("api_token_file", &self.api_token_file)
            .field("insecure", &self.insecure)
            .field("ca_file", &self.ca_file)
            .field("user_agent", &self.user_agent)
            .field("log_level", &self.log_level)
            .field("request_timeout", &self.request_timeout)
            .field("max_requests", &self.max_requests)
            .finish()
    }
}

/// How much of a job's progress is shown. Each level includes the one before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LogLevel {
    /// Nothing.
    None,
    /// Each stage.
    #[default]
    Info,
    /// Each stage and its messages.
    Debug,
}

impl FromStr for LogLevel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "none" => Ok(Self::None),
            "info" | "" => Ok(Self::Info),
            "debug" => Ok(Self::Debug),
            _ => Err(bad(format!("{text:?} is not none, info or debug"))),
        }
    }
}

impl fmt::Display for LogLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::None => "none",
            Self::Info => "info",
            Self::Debug => "debug",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(settings: Settings, variables: &[(&str, &str)]) -> Result<Settings> {
        settings.or_variables(|name| {
            let found = variables.iter().find(|(key, _)| *key == name);
            found.map(|(_, value)| (*value).to_owned())
        })
    }

    #[test]
    fn variables_fill_only_what_is_unset_or_blank() {
        let given = Settings {
            api_endpoint: Some(" ".into()),
            insecure: Some(false),
            ..Settings::default()
        };
        let variables = [
            ("NUBES_API_ENDPOINT", "http://localhost"),
            ("NUBES_API_TOKEN", ""),
            ("NUBES_API_TOKEN_FILE", "token"),
            ("NUBES_INSECURE", "true"),
            ("NUBES_CA_FILE", "ca.pem"),
            ("NUBES_USER_AGENT", "agent"),
            ("NUBES_LOG_LEVEL", "DEBUG"),
            ("NUBES_REQUEST_TIMEOUT", "2m"),
            ("NUBES_MAX_REQUESTS", "20"),
        ];
        let expected = Settings {
            api_endpoint: Some("http://localhost".into()),
            api_token: None,
            api_token_file: Some("token".into()),
            insecure: Some(false),
            ca_file: Some("ca.pem".into()),
            user_agent: Some("agent".into()),
            log_level: Some(LogLevel::Debug),
            request_timeout: Some(Duration::from_secs(120)),
            max_requests: Some(20),
        };
        assert_eq!(with(given, &variables).unwrap(), expected);
    }

    #[test]
    fn a_configured_token_file_outranks_the_token_variable() {
        let given = Settings {
            api_token_file: Some("token".into()),
            ..Settings::default()
        };
        assert_eq!(
            with(given.clone(), &[("NUBES_API_TOKEN", "other")]).unwrap(),
            given
        );
    }

    #[test]
    fn a_senseless_variable_is_named() {
        for name in [
            "NUBES_INSECURE",
            "NUBES_LOG_LEVEL",
            "NUBES_REQUEST_TIMEOUT",
            "NUBES_MAX_REQUESTS",
        ] {
            let error = with(Settings::default(), &[(name, "loud")]).unwrap_err();
            assert!(error.message().starts_with(name));
        }
    }
}
