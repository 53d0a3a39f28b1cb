//! `nubes catalog sync`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use nubes_sdk::unstable::cloud::bundled_catalog;
use nubes_sdk::unstable::cloud::service_id;
use nubes_sdk::unstable::tools::dump::{self, Losses, Outcome, Report, Synced};

use crate::Online;
use crate::output::{self, BAD, GOOD, NOTABLE, PLAIN, Page};

/// `--json` has them all.
const LOSSES_SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// Only this service, by id or bundled name; may be repeated
    #[arg(long = "service", value_name = "ID", value_delimiter = ',')]
    services: Vec<String>,
    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = "resources_yaml")]
    out: PathBuf,
    /// Replace a file even if the API says less than the file does
    #[arg(long)]
    allow_loss: bool,
}

pub async fn run(command: Online<Args>) -> Result<ExitCode> {
    let (args, known) = (command.args, bundled_catalog()?);
    let only = args.services.iter().map(|text| service_id(&known, text));
    let only = only.collect::<Result<Vec<_>, _>>()?;
    let on_loss = match args.allow_loss {
        true => Losses::Accept,
        false => Losses::Refuse,
    };
    let api = command.connection.api()?;
    let report = dump::sync(&api, &args.out, &only, &known, on_loss).await?;
    command.format.print(&report, |page| write(page, &report))?;
    report.notes.iter().for_each(output::warning);

    let any = |test: fn(&Outcome) -> bool| report.services.iter().any(|it| test(&it.outcome));
    ensure!(
        !any(|outcome| *outcome == Outcome::Kept),
        "some files were kept, as the API says less than they do; --allow-loss replaces them"
    );
    ensure!(
        !any(|outcome| matches!(outcome, Outcome::Unusable(_))),
        "some services were not written"
    );
    Ok(ExitCode::SUCCESS)
}

fn write(page: &mut Page, report: &Report) {
    let mut unchanged = 0;
    for synced in &report.services {
        let file = synced.file.display();
        match &synced.outcome {
            Outcome::Unchanged => unchanged += 1,
            Outcome::Created => page.text(GOOD, 0, format_args!("created {file}")),
            Outcome::Updated => page.text(GOOD, 0, format_args!("updated {file}")),
            Outcome::Kept => page.text(NOTABLE, 0, format_args!("kept {file}")),
            Outcome::Unusable(cause) => {
                page.text(BAD, 0, format_args!("not written {file}: {cause}"));
            }
        }
        write_losses(page, synced);
    }
    for id in &report.absent {
        let note = format!("service {id} is not in this installation");
        page.text(NOTABLE, 0, note);
    }
    let read = output::count(report.services.len(), "service");
    page.text(PLAIN, 0, format_args!("{read} read, {unchanged} unchanged"));
}

fn write_losses(page: &mut Page, Synced { losses, .. }: &Synced) {
    for loss in losses.iter().take(LOSSES_SHOWN) {
        page.text(PLAIN, 2, format_args!("poorer: {loss}"));
    }
    if let Some(rest @ 1..) = losses.len().checked_sub(LOSSES_SHOWN) {
        page.text(PLAIN, 2, format_args!("and {rest} more"));
    }
}
