//! `nubes rotate`.

use anyhow::Result;
use nubes_sdk::unstable::tools::account::{self, Rotation};
use nubes_sdk::unstable::value::Value;
use serde_json::json;

use crate::Online;
use crate::output::{self, BOLD, PLAIN, Page};
use crate::params::Params;
use crate::run::Waiting;
use crate::sub_resources::Type;

pub const HELP: &str = "\
It is deleted and created again with the values that it has. Give those that
its parent does not show. If that stops halfway, the same command finishes it.

Examples:
  nubes rotate shop-db/app && nubes secret shop-db/app password
  nubes rotate shop-files/web sub_user_access=write";

#[derive(clap::Args)]
pub struct Args {
    /// A user or a key
    #[arg(value_name = "PARENT/NAME")]
    name: String,
    #[command(flatten)]
    params: Params,
    #[command(flatten)]
    ty: Type,
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
    /// Show the plan, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    waiting: Waiting,
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let args = command.args;
    let client = command.connection.client()?;
    let ty = args.ty.name(&client)?;
    let params = args.params.all()?;
    let rotation = account::plan_rotation(&client, &args.name, ty.as_deref(), &params).await?;
    let target = &rotation.target;
    let result = json!({
        "dry_run": args.dry_run,
        "id": target.id(),
        "name": target.label(),
        "type": target.ty,
        "values": Value::Object(rotation.values.clone()).to_json(),
        "jobs": rotation.jobs,
    });
    if args.dry_run {
        return command.format.print(&result, |page| plan(page, &rotation));
    }

    output::aside(|page| plan(page, &rotation));
    if !args.yes {
        let notice = match rotation.is_halfway {
            true => format!("This finishes the rotation of {}.", target.label()),
            false => format!(
                "What signs in as {} will need the new credentials.",
                target.label()
            ),
        };
        command.connection.confirm(&notice)?;
    }
    rotation.run(&args.waiting.apply(client)).await?;
    command.format.print(&result, |page| {
        page.row(PLAIN, [format!("{} has new credentials.", target.label())]);
    })
}

fn plan(page: &mut Page, rotation: &Rotation) {
    let target = &rotation.target;
    page.row(BOLD, ["NAME", "TYPE", "PLAN"]);
    page.row(
        PLAIN,
        [&target.label(), &target.ty, &rotation.jobs.join(", ")],
    );
    page.heading("It is created with:");
    for (name, value) in &rotation.values {
        page.row(PLAIN, [format!("  {name}"), value.to_text()]);
    }
}
