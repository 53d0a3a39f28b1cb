//! `nubes secret`.

use anyhow::Result;
use nubes_sdk::Client;
use nubes_sdk::unstable::resource::check_alive;
use nubes_sdk::unstable::tools::account::{self, SubResource};
use serde_json::json;

use crate::Online;
use crate::output::{self, Format, PLAIN};
use crate::sub_resources::{self, the_one};

pub const HELP: &str = "\
Examples:
  nubes secret shop-db
  nubes secret shop-db users.app.password
  nubes secret shop-db/app password";

#[derive(clap::Args)]
pub struct Args {
    /// An instance's name or UUID, or a sub-resource as PARENT/NAME
    name: String,
    /// The secret to print; without it, the names of all
    key: Option<String>,
    #[command(flatten)]
    ty: sub_resources::Type,
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let Args { name, key, ty } = &command.args;
    let format = &command.format;
    let client = command.connection.client()?;
    if let Some(found) = ty.find(&client, name).await? {
        return of_sub_resource(&client, found, key.as_deref(), format).await;
    }
    let cx = client.context();
    let live = cx.instance(account::locate(&cx, name).await?).await?;
    check_alive(&live)?;
    match key {
        Some(key) => print_secret(key, &account::secret(&cx, &live, key).await?, format),
        None => print_names(&account::secret_names(&cx, &live).await?, format),
    }
}

async fn of_sub_resource(
    client: &Client,
    mut found: Vec<SubResource>,
    key: Option<&str>,
    format: &Format,
) -> Result<()> {
    // Of a user and a database of one name, only the user can be meant.
    if found.iter().any(|it| it.has_secrets) {
        found.retain(|it| it.has_secrets);
    }
    let part = the_one(found)?;
    let secrets = account::secrets_of(&client.get_dynamic(&part.ty, &part.id()).await?);
    let names = Vec::from_iter(secrets.keys().cloned());
    let Some(key) = key else {
        return print_names(&names, format);
    };
    match secrets.get(key) {
        Some(value) => print_secret(key, value, format),
        None => Err(account::no_such_secret(&part.label(), key, &names).into()),
    }
}

fn print_names(names: &[String], format: &Format) -> Result<()> {
    format.print(&names, |page| {
        names.iter().for_each(|name| page.row(PLAIN, [name]));
    })
}

fn print_secret(key: &str, value: &str, format: &Format) -> Result<()> {
    match format.json {
        true => output::json(&json!({"key": key, "value": value})),
        false => output::exact(&format!("{value}\n")),
    }
}
