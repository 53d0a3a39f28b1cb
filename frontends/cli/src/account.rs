//! `nubes login`, `whoami`, `profiles` and `logout`.

use std::env;
use std::io::{self, IsTerminal, Read};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use nubes_sdk::unstable::client::{
    ACCOUNT_VARIABLES, Account, DEFAULT_PROFILE, Login, Profiles, Settings,
};
use serde_json::{Value, json};

use crate::Online;
use crate::output::{self, BOLD, Format, PLAIN, Page, timestamp};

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

#[derive(clap::Args)]
pub struct LogoutArgs {
    /// The profile to remove [default: NUBES_PROFILE, or else default]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    #[command(flatten)]
    format: Format,
}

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
    })?;
    advise_on_use(account.profile.as_deref().unwrap_or(DEFAULT_PROFILE));
    Ok(())
}

/// Says how to use the profile `name`, unless the next command will do that by itself.
fn advise_on_use(name: &str) {
    if profile_in_use().as_deref() == Some(name) {
        return;
    }
    let ways = format!("pass --profile {name} or set NUBES_PROFILE={name}");
    let is_set = |variable: &&str| env::var_os(variable).is_some();
    let set = Vec::from_iter(ACCOUNT_VARIABLES.into_iter().filter(is_set)).join(" and ");
    if name == DEFAULT_PROFILE {
        output::warning(format_args!(
            "with {set} set, commands do not use this profile. Unset that, or {ways}"
        ));
    } else {
        output::progress(format_args!("To use it, {ways}."));
    }
}

/// The profile that a command with no flag would use.
fn profile_in_use() -> Option<String> {
    Settings::default().or_env().ok()?.profile
}

pub fn profiles(format: &Format) -> Result<()> {
    let all = Profiles::from_env().list()?;
    let in_use = profile_in_use();
    let is_in_use = |name: &String| Some(name) == in_use.as_ref();
    let described = all.iter().map(
        |(name, endpoint)| json!({"name": name, "endpoint": endpoint, "in_use": is_in_use(name)}),
    );
    if all.is_empty() {
        output::progress("There is no profile. `nubes login` saves one.");
    }
    format.print(&Value::from_iter(described), |page| {
        if !all.is_empty() {
            page.row(BOLD, ["PROFILE", "IN USE", "ENDPOINT"]);
        }
        for (name, endpoint) in &all {
            let mark = if is_in_use(name) { "yes" } else { "" };
            page.row(PLAIN, [name, mark, endpoint.as_deref().unwrap_or("none")]);
        }
    })
}

pub fn logout(LogoutArgs { profile, format }: LogoutArgs) -> Result<()> {
    let name = Profiles::name_or_default(profile);
    let file = Profiles::from_env().remove(&name)?;
    let file = file.to_string_lossy();
    format.print(&json!({"profile": name, "file": file}), |page| {
        page.row(
            PLAIN,
            [format!("Removed the profile {name:?} from {file}.")],
        );
        page.row(PLAIN, ["Its token works until it expires."]);
    })
}

fn read_token(account: &Account) -> Result<String> {
    let mut token = String::new();
    if io::stdin().is_terminal() {
        output::prompt(format_args!("Logging in to {account}\nToken (not shown):"));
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
            let days = output::count(left.as_secs() as usize / 86_400, "day");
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
