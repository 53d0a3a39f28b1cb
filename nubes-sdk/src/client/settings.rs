//! The settings that every frontend shares, and their environment variables.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use std::{env, fmt};

use super::profile::{DEFAULT_PROFILE, Profiles};
use crate::{Error, ErrorKind, Result};

/// The production API.
pub const DEFAULT_ENDPOINT: &str = "https://lk-api-gateway.ngcloud.ru/api/v1/svc";

/// While any of these is set, the default profile is not used.
pub const ACCOUNT_VARIABLES: [&str; 4] = [
    "NUBES_PROFILE",
    "NUBES_API_ENDPOINT",
    "NUBES_API_TOKEN",
    "NUBES_API_TOKEN_FILE",
];

/// How to reach the platform. `None` means not set.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Settings {
    /// A profile that `nubes login` saved (`NUBES_PROFILE`). It supplies the endpoint and the token.
    pub profile: Option<String>,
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
    /// one for each call that you have going at once, up to 64.
    pub max_requests: Option<usize>,
}

impl Settings {
    /// Fills what is not set from a profile and from the `NUBES_*` variables.
    ///
    /// # Errors
    /// `Configuration`, naming the setting or the variable, if one makes no sense.
    #[doc(hidden)]
    pub fn or_env(self) -> Result<Self> {
        self.resolve(&variable, &Profiles::from_env())
    }

    fn resolve(mut self, lookup: Lookup, profiles: &Profiles) -> Result<Self> {
        self.refuse_blanks()?;
        self.fill_options(lookup)?;
        let has_token = self.api_token.is_some() || self.api_token_file.is_some();
        let is_written = has_token || self.api_endpoint.is_some();
        let named = self
            .profile
            .take()
            .or_else(|| filled(lookup("NUBES_PROFILE")));
        if let Some(name) = named.as_ref().filter(|_| is_written) {
            return Err(bad(format!(
                "the profile {name:?} (NUBES_PROFILE) supplies both the endpoint and the token, so \
                 leave out api_endpoint, api_token and api_token_file, or name no profile"
            )));
        }
        // Even a blank variable shows that some other account was meant.
        let is_given = is_written || ACCOUNT_VARIABLES.iter().any(|name| lookup(name).is_some());
        let profile = match &named {
            Some(name) => Some(profiles.get(name)?.ok_or_else(|| profiles.missing(name))?),
            None if is_given => None,
            None => profiles.get(DEFAULT_PROFILE)?,
        };
        if let Some(profile) = profile {
            self.profile = Some(named.unwrap_or_else(|| DEFAULT_PROFILE.to_owned()));
            (self.api_endpoint, self.api_token) = (Some(profile.endpoint), Some(profile.token));
            return Ok(self);
        }
        self.fill_endpoint(lookup)?;
        // The token selects the account, so a variable must not outrank a written file.
        if !has_token {
            self.api_token = filled(lookup("NUBES_API_TOKEN"));
            self.api_token_file = filled(lookup("NUBES_API_TOKEN_FILE")).map(Into::into);
        }
        Ok(self)
    }

    /// A blank often comes from a secret that is not set, and the default would be another account.
    pub(super) fn refuse_blanks(&self) -> Result<()> {
        let file = self.api_token_file.as_ref().and_then(|path| path.to_str());
        let written = [
            ("profile", self.profile.as_deref()),
            ("api_endpoint", self.api_endpoint.as_deref()),
            ("api_token", self.api_token.as_deref()),
            ("api_token_file", file),
        ];
        let is_blank = |text: &Option<&str>| text.is_some_and(|text| text.trim().is_empty());
        match written.iter().find(|(_, text)| is_blank(text)) {
            Some((name, _)) => Err(blank(name).at(*name)),
            None => Ok(()),
        }
    }

    pub(super) fn fill_endpoint(&mut self, lookup: Lookup) -> Result<()> {
        const NAME: &str = "NUBES_API_ENDPOINT";
        if let (None, Some(text)) = (&self.api_endpoint, lookup(NAME)) {
            self.api_endpoint = Some(filled(Some(text)).ok_or_else(|| blank(NAME))?);
        }
        Ok(())
    }

    /// Fills the settings that select no account. Blank text counts as not set.
    pub(super) fn fill_options(&mut self, lookup: Lookup) -> Result<()> {
        let variable = |name: &str| filled(lookup(name));
        self.user_agent = filled(self.user_agent.take()).or_else(|| variable("NUBES_USER_AGENT"));
        let ca_file = self
            .ca_file
            .take()
            .filter(|path| !path.as_os_str().is_empty());
        self.ca_file = ca_file.or_else(|| variable("NUBES_CA_FILE").map(Into::into));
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
        )
    }
}

type Lookup<'a> = &'a dyn Fn(&str) -> Option<String>;

pub(super) fn variable(name: &str) -> Option<String> {
    Some(env::var_os(name)?.to_string_lossy().into_owned())
}

fn blank(name: &str) -> Error {
    bad(format!("{name} is blank; give it a value, or leave it out"))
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
            .field("profile", &self.profile)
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
        let lookup = |name: &str| {
            let found = variables.iter().find(|(key, _)| *key == name);
            found.map(|(_, value)| (*value).to_owned())
        };
        settings.resolve(&lookup, &Profiles::at(None))
    }

    #[test]
    fn variables_fill_only_what_is_unset_or_blank() {
        let given = Settings {
            user_agent: Some(" ".into()),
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
            profile: None,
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
    fn a_blank_account_is_refused_and_never_taken_from_the_variables() {
        let blanks: [fn(&mut Settings); 4] = [
            |it| it.profile = Some(String::new()),
            |it| it.api_endpoint = Some(" ".into()),
            |it| it.api_token = Some("\n".into()),
            |it| it.api_token_file = Some(PathBuf::new()),
        ];
        let token = ("NUBES_API_TOKEN", "other");
        for write in blanks {
            let mut given = Settings::default();
            write(&mut given);
            assert!(
                with(given, &[token])
                    .unwrap_err()
                    .message()
                    .contains("is blank")
            );
        }
        assert!(with(Settings::default(), &[token, ("NUBES_API_ENDPOINT", "")]).is_err());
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
