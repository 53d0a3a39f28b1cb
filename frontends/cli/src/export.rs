//! `nubes export`.

use anyhow::Result;
use nubes_sdk::unstable::cloud::{load_catalog, load_overlay};
use nubes_sdk::unstable::resource::Engine;
use nubes_sdk::unstable::tools::export::export;
use serde_json::json;

use crate::selection::Scope;
use crate::{Online, output, pulumi, terraform};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// Leave out the terraform block, for a folder that already requires the provider
    #[arg(long)]
    no_header: bool,
    /// Print the file for `pulumi import --file`, and not Terraform configuration
    #[arg(long, conflicts_with = "no_header")]
    pulumi: bool,
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let mut engine = Engine::new(load_catalog()?)?;
    let modifiers = load_overlay()?.install(&mut engine)?;
    let (args, cx) = (command.args, command.connection.client()?.context());
    let export = export(&cx, &engine, &modifiers, &args.scope.selection()).await?;
    let (text, tasks) = if args.pulumi {
        let file = pulumi::ImportFile::new(&export);
        (file.to_text(), file.notes())
    } else {
        let header = (!args.no_header).then(terraform::header);
        let blocks = header.into_iter().chain(terraform::blocks(&export));
        (terraform::to_text(blocks)?, terraform::notes(&export))
    };
    let notes = [export.notes.clone(), tasks].concat();
    let result =
        json!({"configuration": text, "resources": export.resources.len(), "notes": notes});
    command.format.print_text(&result, &text)?;
    notes.iter().for_each(output::warning);
    let exported = output::count(export.resources.len(), "resource");
    output::progress(format_args!("Exported {exported}."));
    Ok(())
}
