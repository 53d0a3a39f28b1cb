//! `nubes create` and `nubes values`.

use anyhow::{Context, Result};
use nubes_sdk::Client;
use nubes_sdk::unstable::tools::account;
use serde_json::json;

use crate::Online;
use crate::output::{self, PLAIN};
use crate::params::{self, Params};
use crate::run::Waiting;

pub const HELP: &str = "\
`nubes catalog show TYPE` lists the parameters.

Examples:
  nubes create s3 files display_name=files
  nubes create postgres_user shop-db/app role=ddl_user";

pub const VALUES_HELP: &str = "\
Example:
  nubes values postgres startup_configuration.resource_realm";

#[derive(clap::Args)]
pub struct Args {
    /// A service or a sub-resource, such as postgres or postgres_user
    #[arg(value_name = "TYPE")]
    ty: String,
    /// Its name; for a sub-resource, PARENT/NAME
    name: String,
    #[command(flatten)]
    params: Params,
    #[command(flatten)]
    waiting: Waiting,
}

#[derive(clap::Args)]
pub struct ValuesArgs {
    /// A service or a sub-resource, such as postgres or postgres_user
    #[arg(value_name = "TYPE")]
    ty: String,
    /// A parameter by code or attribute name, or a member as parent.member
    parameter: String,
}

/// A type's name as it is, or as Terraform has it.
fn type_name(client: &Client, text: &str) -> Result<String> {
    let name = text.to_lowercase();
    let ty = client
        .engine()?
        .get(name.strip_prefix("nubes_").unwrap_or(&name));
    Ok(ty
        .context("`nubes catalog show` lists the types")?
        .name()
        .to_owned())
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let (args, client) = (command.args, command.connection.client()?);
    let (engine, ty) = (client.engine()?, type_name(&client, &args.ty)?);
    let spec = account::describe(engine, &ty, &args.name, &args.params.all()?)?;
    let fields = engine.get(&ty)?.def().fields.all();
    params::warn_of_secrets(account::secret_keys(fields, &args.params.visible()?)?);
    let made = args.waiting.apply(client).create(spec).await?;
    let result = json!({"id": made.id(), "type": ty, "attributes": made.masked()});
    command
        .format
        .print(&result, |page| page.row(PLAIN, [made.id()]))
}

pub async fn values(command: Online<ValuesArgs>) -> Result<()> {
    let (args, client) = (command.args, command.connection.client()?);
    let ty = type_name(&client, &args.ty)?;
    let (values, in_use) = client.values_and_source(&ty, &args.parameter).await?;
    if in_use {
        output::progress(match values.is_empty() {
            true => "The platform has no list for this parameter, and no value is in use.",
            false => "The platform has no list for this parameter. These are in use:",
        });
    }
    let result = json!({"values": values, "in_use": in_use});
    command.format.print(&result, |page| {
        values.iter().for_each(|value| page.row(PLAIN, [value]));
    })
}
