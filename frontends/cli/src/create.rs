//! `nubes create` and `nubes values`.

use anyhow::{Context, Result, bail};
use nubes_sdk::unstable::resource::Engine;
use nubes_sdk::unstable::tools::account;
use serde_json::json;

use crate::Online;
use crate::output::{self, PLAIN};
use crate::params::{self, Params};
use crate::run::Waiting;

pub const HELP: &str = r#"A create that lacks values names them all, with what they can be.
`nubes catalog show TYPE` lists all that it takes.

Example: PostgreSQL with a user and a database. `no-needed` stands for no
external address.

  nubes create postgres shop-db \
    access_configuration.master_ip_space=no-needed \
    access_configuration.slave_ip_space=no-needed
  nubes create postgres_user shop-db/app role=ddl_user
  nubes create postgres_database shop-db/shop db_owner=app

Example: a machine. It lies in a vApp, which needs an Edge gateway, a vDC and
an organization. Names such as msk1 differ between installations: see
`nubes values`.

  nubes create vc_org acme
  nubes create vc_vdc main organization_uid=acme network_provider=msk1 \
    provider_vdc='Intel Cascade Lake 3.1' \
    storage_config='[{"name":"SSD SDS","size":200}]'
  nubes create vc_nsxt edge vdc_uid=main
  nubes create vapp apps vdc_uid=main nsxt_uid=edge
  nubes create vc_vm_v3 web vapp_uid=apps image_vm=Ubuntu_22-20G \
    ip_space_name=no-needed access_port_list='[{"port":"22","type":"tcp"}]' \
    --from-file user_public_key=id_ed25519.pub

Example: a way out to the internet. Once there is an Edge, the organization can
get an external address, and the Edge can use it.

  nubes create vc_org_ip_allocation acme \
    vip_configure='[{"name":"internet-ipv4-v1","count":1}]'
  nubes create vc_nsxt_snat edge ip_space_name=internet-ipv4-v1"#;

pub const VALUES_HELP: &str = "\
Example:
  nubes values postgres startup_configuration.resource_realm";

#[derive(clap::Args)]
pub struct Args {
    /// A service or a sub-resource, such as postgres or postgres_user
    #[arg(value_name = "TYPE")]
    ty: String,
    /// Its name; for a sub-resource, PARENT/NAME; for a modifier, its instance
    name: String,
    #[command(flatten)]
    params: Params,
    /// Do not ask before an operation that may erase data
    #[arg(long, short)]
    yes: bool,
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
pub fn type_name(engine: &Engine, text: &str) -> Result<String> {
    let name = text.to_lowercase();
    let ty = engine.get(name.strip_prefix("nubes_").unwrap_or(&name));
    let ty = ty.context("`nubes catalog show` lists the types")?;
    Ok(ty.name().to_owned())
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let args = command.args;
    let client = command.connection.client()?;
    let engine = client.engine()?;
    let ty = type_name(engine, &args.ty)?;
    let spec = account::describe(engine, &ty, &args.name, &args.params.all()?)?;
    let def = engine.get(&ty)?.def();
    let visible = args.params.visible()?;
    params::warn_of_secrets(account::secret_keys(def.fields.all(), &visible)?);
    account::check_create(&client, &spec).await?;
    if !args.yes
        && let Some(operation) = def.erasing_run(spec.attributes())
    {
        let what = format!("{operation} on {:?} may erase data.", args.name);
        command.connection.confirm(&what)?;
    }
    let client = args.waiting.apply(client);
    let made = match client.create(&spec).await {
        Ok(made) => made,
        Err(error) => bail!(account::explain_reference(&client, &spec, error).await),
    };
    let result = json!({"id": made.id(), "type": ty, "attributes": made.masked()});
    command
        .format
        .print(&result, |page| page.row(PLAIN, [made.id()]))
}

pub async fn values(command: Online<ValuesArgs>) -> Result<()> {
    let (args, client) = (command.args, command.connection.client()?);
    let ty = type_name(client.engine()?, &args.ty)?;
    let choices = client.choices(&ty, &args.parameter).await?;
    if choices.in_use {
        output::progress(match choices.values.is_empty() {
            true => "The platform has no list for this parameter, and no value is in use.",
            false => "The platform has no list for this parameter, so others may work too.",
        });
        let is_new = |example: &&str| !choices.values.iter().any(|it| it == example);
        if let Some(example) = choices.example.filter(is_new) {
            output::progress(format_args!("Some installations have: {example}"));
        }
    }
    let result = json!({"values": choices.values, "in_use": choices.in_use});
    command.format.print(&result, |page| {
        for value in &choices.values {
            page.row(PLAIN, [value]);
        }
    })
}
