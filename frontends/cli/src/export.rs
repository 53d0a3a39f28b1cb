//! `nubes export`.

use anyhow::Result;
use nubes_sdk::unstable::cloud::{load_catalog, load_overlay};
use nubes_sdk::unstable::resource::Engine;
use nubes_sdk::unstable::tools::export::export;
use serde_json::json;

use crate::selection::Scope;
use crate::{Online, output, terraform};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// Leave out the terraform block, for a folder that already requires the provider
    #[arg(long)]
    no_header: bool,
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let mut engine = Engine::new(load_catalog()?)?;
    let modifiers = load_overlay()?.install(&mut engine)?;
    let (args, cx) = (command.args, command.connection.client()?.context());
    let export = export(&cx, &engine, &modifiers, &args.scope.selection()).await?;
    let header = (!args.no_header).then(terraform::header);
    let text = terraform::to_text(header.into_iter().chain(terraform::blocks(&export)))?;
    let result =
        json!({"configuration": text, "resources": export.resources.len(), "notes": export.notes});
    command.format.print_text(&result, &text)?;
    export.notes.iter().for_each(output::warning);
    let exported = output::count(export.resources.len(), "resource");
    output::progress(format_args!("Exported {exported}."));
    Ok(())
}
