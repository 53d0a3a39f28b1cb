//! `nubes login` and `nubes whoami`.

use std::io::{self, IsTerminal, Read};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use nubes_sdk::unstable::client::{Account, Login};
use serde_json::{Value, json};

use crate::Online;
use crate::output::{PLAIN, Page, timestamp};

/// Far longer than any token.
const MAX_INPUT: u64 = 1 << 20;

pub const LOGIN_HELP: &str = "\
The token comes from a prompt, standard input or --token-file.

Examples:
  nubes login
  nubes login --profile test --endpoint https://example.com/svc < token.txt";

pub const WHOAMI_HELP: &str = "\
Example:
  nubes whoami --profile test";

#[derive(clap::Args)]
pub struct Args {}

pub async fn login(command: Online<Args>) -> Result<()> {
    let settings = command.connection.settings();
    let has_file = settings.api_token_file.is_some();
    let login = Login::new(settings)?;
    let account = login.account.clone();
    let token = (!has_file).then(|| read_token(&account)).transpose()?;
    let (file, expires) = login.finish(token).await.context("nothing was saved")?;
    let mut result = describe(&account, expires);
    result["file"] = file.to_string_lossy().into();
    command.format.print(&result, |page| {
        write(page, &account, expires);
        page.row(PLAIN, ["Saved in", &file.to_string_lossy()]);
    })
}

fn read_token(account: &Account) -> Result<String> {
    let mut token = String::new();
    if io::stdin().is_terminal() {
        crate::output::prompt(format_args!("Logging in to {account}\nToken (not shown):"));
        token = rpassword::read_password().context("cannot read the token")?;
    } else {
        let read = io::stdin().take(MAX_INPUT).read_to_string(&mut token);
        read.context("cannot read the token from standard input")?;
    }
    ensure!(
        !token.trim().is_empty(),
        "no token was given, so nothing was saved"
    );
    Ok(token)
}

pub async fn whoami(command: Online<Args>) -> Result<()> {
    let (api, account) = (command.connection.api()?, command.connection.account()?);
    let expires = api
        .check_token()
        .await
        .with_context(|| match api.token_expiry() {
            Some(time) if time < SystemTime::now() => {
                format!("the token of {account} expired at {}", timestamp(time))
            }
            _ => account.to_string(),
        })?;
    let result = describe(&account, expires);
    command
        .format
        .print(&result, |page| write(page, &account, expires))
}

fn describe(account: &Account, expires: Option<SystemTime>) -> Value {
    json!({
        "profile": account.profile,
        "endpoint": account.endpoint,
        "token_expires": expires.map(timestamp),
    })
}

fn write(page: &mut Page, account: &Account, expires: Option<SystemTime>) {
    let expires = expires.map(|time| match time.duration_since(SystemTime::now()) {
        Ok(left) if left.as_secs() >= 86_400 => {
            let days = crate::output::count(left.as_secs() as usize / 86_400, "day");
            format!("{}, in {days}", timestamp(time))
        }
        Ok(_) => format!("{}, within a day", timestamp(time)),
        Err(_) => timestamp(time),
    });
    page.row(
        PLAIN,
        ["Profile", account.profile.as_deref().unwrap_or("none")],
    );
    page.row(PLAIN, ["Endpoint", &account.endpoint]);
    let expires = expires.as_deref().unwrap_or("the token does not say");
    page.row(PLAIN, ["Token expires", expires]);
}
