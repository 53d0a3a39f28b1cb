//! `nubes secret`.

use anyhow::Result;
use nubes_sdk::unstable::resource::check_alive;
use nubes_sdk::unstable::tools::account;
use serde_json::json;

use crate::Online;
use crate::output::{self, PLAIN};

pub const HELP: &str = "\
Examples:
  nubes secret shop-db
  nubes secret shop-db users.app.password";

#[derive(clap::Args)]
pub struct Args {
    /// The instance's name or UUID
    name: String,
    /// The secret to print; without it, the names of all
    key: Option<String>,
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let (args, cx) = (command.args, command.connection.client()?.context());
    let live = cx.instance(account::locate(&cx, &args.name).await?).await?;
    check_alive(&live)?;
    let Some(key) = args.key else {
        let names = account::secret_names(&cx, &live).await?;
        return command.format.print(&names, |page| {
            names.iter().for_each(|name| page.row(PLAIN, [name]));
        });
    };
    let value = account::secret(&cx, &live, &key).await?;
    match command.format.json {
        true => output::json(&json!({"key": key, "value": value})),
        false => output::exact(&format!("{value}\n")),
    }
}
