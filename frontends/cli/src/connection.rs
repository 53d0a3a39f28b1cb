//! The flags that say where to connect.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use nubes_sdk::unstable::client::{Account, HttpApi, Settings};
use nubes_sdk::{Client, Result};

use crate::{errors, output};

// There is no flag for the token itself, since other users can read a command line.
#[derive(clap::Args)]
#[command(next_help_heading = "Connection")]
pub struct Connection {
    /// A profile that `nubes login` saved, in place of NUBES_PROFILE
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// The API's base URL, in place of NUBES_API_ENDPOINT
    #[arg(long, value_name = "URL")]
    endpoint: Option<String>,
    /// A file that holds the token, in place of NUBES_API_TOKEN
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// How long to wait for an answer [default: 60s]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    request_timeout: Option<Duration>,
    /// How many requests may be under way at once [default: 10]
    #[arg(long, value_name = "N")]
    max_requests: Option<usize>,
}

impl Connection {
    pub fn api(&self) -> Result<HttpApi> {
        HttpApi::new(&self.settings().or_env()?)
    }

    pub fn client(&self) -> Result<Client> {
        let client = Client::builder().settings(self.settings()).build()?;
        Ok(client
            .with_words(errors::remedy)
            .on_progress(|event| output::progress(event))
            .on_warning(|warning| {
                output::warning(format_args!("{}: {}", warning.title, warning.message));
            }))
    }

    pub fn account(&self) -> Result<Account> {
        Ok(Account::of(&self.settings().or_env()?))
    }

    /// Says what is about to happen and in which account, and fails unless the user agrees.
    pub fn confirm(&self, what: &str) -> anyhow::Result<()> {
        let notice = format!("{what}\nThis is {}.", self.account()?);
        ensure!(
            io::stdin().is_terminal() && io::stderr().is_terminal(),
            "{notice}\nThere is no terminal to ask on; add --yes to run it"
        );
        output::prompt(format_args!("{notice}\nRun it? [y/N]"));
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        let agreed = matches!(answer.trim().to_lowercase().as_str(), "y" | "yes");
        ensure!(agreed, "nothing was run");
        Ok(())
    }

    /// What the flags say, with nothing from the environment.
    pub fn settings(&self) -> Settings {
        Settings {
            profile: self.profile.clone(),
            api_endpoint: self.endpoint.clone(),
            api_token_file: self.token_file.clone(),
            request_timeout: self.request_timeout,
            max_requests: self.max_requests,
            ..Settings::default()
        }
    }
}
