//! The flags that say where to connect.

use std::path::PathBuf;

use nubes_sdk::unstable::client::{HttpApi, Settings};
use nubes_sdk::{Client, Result};

use crate::output;

// There is no flag for the token itself, since other users can read a command line.
#[derive(clap::Args)]
#[command(next_help_heading = "Connection")]
pub struct Connection {
    /// The API's base URL, in place of NUBES_API_ENDPOINT
    #[arg(long, value_name = "URL")]
    endpoint: Option<String>,
    /// A file that holds the token, in place of NUBES_API_TOKEN
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
}

impl Connection {
    pub fn api(&self) -> Result<HttpApi> {
        HttpApi::new(&self.settings().or_env()?)
    }

    pub fn client(&self) -> Result<Client> {
        let client = Client::builder().settings(self.settings()).build()?;
        Ok(client
            .on_progress(|event| output::progress(event))
            .on_warning(|warning| {
                output::warning(format_args!("{}: {}", warning.title, warning.message));
            }))
    }

    fn settings(&self) -> Settings {
        Settings {
            api_endpoint: self.endpoint.clone(),
            api_token_file: self.token_file.clone(),
            ..Settings::default()
        }
    }
}
