//! `nubes export`.

use anyhow::Result;
use nubes_sdk::unstable::cloud::{load_catalog, load_overlay};
use nubes_sdk::unstable::resource::Engine;

use crate::connection::Connection;
use crate::ls::Selection;
use crate::{output, terraform};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Leave out the terraform block, for a folder that already requires the provider
    #[arg(long)]
    no_header: bool,
    #[command(flatten)]
    connection: Connection,
}

pub async fn run(args: Args) -> Result<()> {
    let mut engine = Engine::new(load_catalog()?)?;
    let modifiers = load_overlay()?.install(&mut engine)?;
    let filter = args.selection.filter(engine.catalog())?;
    let cx = args.connection.client()?.context();
    let export =
        nubes_sdk::unstable::tools::export::export(&cx, &engine, &modifiers, &filter).await?;
    let header = (!args.no_header).then(terraform::header);
    output::print(&terraform::to_text(
        header.into_iter().chain(terraform::blocks(&export)),
    )?)?;
    export.notes.iter().for_each(output::warning);
    let exported = output::count(export.resources.len(), "resource");
    output::progress(format_args!("Exported {exported}."));
    Ok(())
}
