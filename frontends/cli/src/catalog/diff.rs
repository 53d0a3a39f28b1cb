//! `nubes catalog diff`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use nubes_sdk::unstable::cloud::service_id;
use nubes_sdk::unstable::cloud::{bundled_catalog, load_catalog, load_overlay};
use nubes_sdk::unstable::contract::Catalog;
use nubes_sdk::unstable::tools::dump;
use nubes_sdk::unstable::tools::review::{self, Impact};

use crate::Online;
use crate::output::{self, BAD, PLAIN, Page};

/// Apart from 1, so that CI can tell a finding from a failure to look.
const FOUND: u8 = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of service files; without it, the installation
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Only this service, by id or bundled name; may be repeated
    #[arg(long = "service", value_name = "ID", value_delimiter = ',')]
    services: Vec<String>,
    /// Do not count a service that the other side lacks as removed
    #[arg(long)]
    partial: bool,
    /// Exit 3 on any difference
    #[arg(long)]
    strict: bool,
}

pub async fn run(command: Online<Args>) -> Result<ExitCode> {
    let (args, bundled) = (command.args, bundled_catalog()?);
    let only = args.services.iter().map(|text| service_id(&bundled, text));
    let only = only.collect::<Result<Vec<_>, _>>()?;
    let other = match &args.folder {
        Some(folder) => Catalog::load(folder)?,
        None => {
            let fetched = dump::fetch(&command.connection.api()?, &only, &bundled).await?;
            fetched.notes.iter().for_each(output::warning);
            Catalog::from_iter(fetched.services)
        }
    };
    for id in &only {
        let is_known = bundled.service_by_id(*id).or(other.service_by_id(*id));
        ensure!(is_known.is_some(), "neither side has the service {id}");
    }

    // What is out of scope is taken from the bundled side, so that it makes no difference.
    let in_scope = |id| {
        (only.is_empty() || only.contains(&id))
            && !(args.partial && other.service_by_id(id).is_none())
    };
    let ours = bundled.services().filter(|it| !in_scope(it.service_id));
    let theirs = other.services().filter(|it| in_scope(it.service_id));
    let other = Catalog::from_iter(ours.chain(theirs).map(|it| it.as_ref().clone()));

    let impacts = review::compare(&bundled, &other, &load_overlay()?, load_catalog()?)?;
    command
        .format
        .print(&impacts, |page| write(page, &impacts))?;
    let fails = |impact: &Impact| args.strict || impact.is_breaking();
    Ok(match impacts.iter().any(fails) {
        true => FOUND.into(),
        false => ExitCode::SUCCESS,
    })
}

fn write(page: &mut Page, impacts: &[Impact]) {
    for impact in impacts {
        let mut line = impact.difference.to_string();
        if !impact.breaks_modifiers.is_empty() {
            line += &format!(
                " [breaks the overlay: {}]",
                impact.breaks_modifiers.join(", ")
            );
        }
        match impact.is_breaking() {
            true => page.row(BAD, ["breaking", &line]),
            false => page.row(PLAIN, ["compatible", &line]),
        }
    }
    let breaking = impacts.iter().filter(|it| it.is_breaking()).count();
    let all = output::count(impacts.len(), "difference");
    page.text(PLAIN, 0, format_args!("{all}, {breaking} breaking"));
}
