//! Which account a client acts on, and logging in to one.

use std::fmt;
use std::path::PathBuf;
use std::time::SystemTime;

use super::api::Api;
use super::http::{HttpApi, Token};
use super::profile::{Profile, Profiles};
use super::row::InstanceQuery;
use super::settings::{DEFAULT_ENDPOINT, Settings, variable};
use crate::Result;

/// Where a client's calls go. `Display` names it for a user who is asked to agree to something.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Account {
    /// The profile that supplied the endpoint and the token, if one did.
    pub profile: Option<String>,
    /// The API's base URL.
    pub endpoint: String,
}

/// A login that still needs its token.
#[derive(Debug)]
pub struct Login {
    /// Where the token will go, and the profile that will keep it.
    pub account: Account,
    settings: Settings,
    profiles: Profiles,
}

impl Account {
    /// The account of settings that have been through [`Settings::or_env`].
    pub fn of(settings: &Settings) -> Self {
        let endpoint = settings.api_endpoint.as_deref();
        Self {
            profile: settings.profile.clone(),
            endpoint: endpoint.unwrap_or(DEFAULT_ENDPOINT).trim().to_owned(),
        }
    }
}

impl Login {
    /// The profile is that of `settings`, of `NUBES_PROFILE`, or the default one. Its endpoint is
    /// that of `settings`, the one that it has, `NUBES_API_ENDPOINT`, or production.
    ///
    /// # Errors
    /// `Configuration` if a setting makes no sense or the file of profiles cannot be read.
    pub fn new(mut settings: Settings) -> Result<Self> {
        settings.refuse_blanks()?;
        let profiles = Profiles::from_env();
        let name = Profiles::name_or_default(settings.profile.take());
        if settings.api_endpoint.is_none() {
            settings.api_endpoint = profiles.get(&name)?.map(|profile| profile.endpoint);
        }
        settings.fill_endpoint(&variable)?;
        settings.fill_options(&variable)?;
        settings.profile = Some(name);
        HttpApi::check_endpoint(&settings)?;
        Ok(Self {
            account: Account::of(&settings),
            settings,
            profiles,
        })
    }

    /// Has the platform check `token`, or else the settings' token file, and saves the profile.
    /// Gives the file of profiles, and when the token expires.
    ///
    /// # Errors
    /// `Unauthorized` if the platform refuses the token. Nothing is saved after any error.
    pub async fn finish(mut self, token: Option<String>) -> Result<(PathBuf, Option<SystemTime>)> {
        self.settings.api_token = token;
        self.settings.refuse_blanks()?;
        let token = Token::new(&self.settings)?.expose().to_owned();
        // A token file may be a pipe, which can be read only once.
        self.settings.api_token = Some(token.clone());
        let expires = HttpApi::new(&self.settings)?.check_token().await?;
        let name = self.account.profile.unwrap_or_default();
        let endpoint = self.account.endpoint;
        let file = self.profiles.save(&name, &Profile { endpoint, token })?;
        Ok((file, expires))
    }
}

impl HttpApi {
    /// Makes the plainest call that needs the token, and gives its expiry, if it states one.
    ///
    /// # Errors
    /// `Unauthorized` if the platform refuses the token.
    pub async fn check_token(&self) -> Result<Option<SystemTime>> {
        let unfiltered = InstanceQuery {
            include_deleted: true,
            ..InstanceQuery::default()
        };
        self.list_instances(&unfiltered, 1).await?;
        Ok(self.token_expiry())
    }
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.profile {
            Some(name) => write!(f, "profile {name:?} at {}", self.endpoint),
            None => write!(f, "the account at {}", self.endpoint),
        }
    }
}
