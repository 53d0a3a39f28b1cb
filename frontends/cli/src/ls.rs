//! `nubes ls`.

use std::io::{self, IsTerminal};

use anstyle::Style;
use anyhow::Result;
use nubes_sdk::unstable::client::Instance;
use nubes_sdk::unstable::tools::account::{self, Entry, Leftover, Problem};

use crate::output::{self, BAD, BOLD, NOTABLE, PLAIN, Page};
use crate::selection::Scope;
use crate::{Online, input, status};

pub const HELP: &str = "\
An instance that is named in full is listed with its sub-resources, and with
its last job if that hangs or has failed. `nubes status` shows those of all.

Examples:
  nubes ls 'dev-*' --older-than 30d
  nubes ls shop-db --long
  terraform state pull | nubes ls --not-in-state -";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// List deleted instances and the platform's helpers too
    #[arg(long, short)]
    all: bool,
    /// List only what is suspended or was never created
    #[arg(long)]
    leftovers: bool,
    /// List only what this state of Terraform or Pulumi does not manage; - is standard input; may be repeated
    #[arg(long, value_name = "FILE")]
    not_in_state: Vec<String>,
    /// Add parameters, outputs and sub-resources
    #[arg(long, short)]
    long: bool,
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let (args, client) = (command.args, command.connection.client()?);
    let mut selection = args.scope.selection();
    if args.all {
        selection = selection.with_hidden();
    }
    let states = input::states(&args.not_in_state)?;
    let mut entries = account::list(&client, &selection, &states, args.long).await?;
    entries.retain(|entry| !args.leftovers || entry.leftover.is_some());
    command.format.print(&entries, |page| match args.long {
        true => entries.iter().for_each(|entry| section(page, entry)),
        false => table(page, &entries),
    })?;
    // A list row says `running` whatever has become of the last job.
    let has_unread = entries.iter().any(|entry| entry.sub_resources.is_none());
    if has_unread && !command.format.json && io::stdout().is_terminal() {
        output::progress("\n`nubes status` shows the jobs that hang or have failed.");
    }
    Ok(())
}

fn table(page: &mut Page, entries: &[Entry]) {
    let headings = ["NAME", "SERVICE", "STATUS", "ID", "AGE", "NOTE"];
    let mut rows = vec![(BOLD, headings.map(str::to_owned).to_vec())];
    for entry in entries {
        let (style, note) = note(entry);
        let cells = vec![
            entry.name.clone(),
            service(entry),
            entry.status.clone(),
            entry.id.to_string(),
            age(entry),
            note,
        ];
        rows.push((style, cells));
        for part in entry.sub_resources.iter().flatten() {
            let mut cells = vec![format!("{}/{}", entry.name, part.name), part.ty.clone()];
            cells.resize(headings.len(), String::new());
            rows.push((PLAIN, cells));
        }
    }
    // A narrow terminal is better used for the rest than for the ids.
    if !output::fits(rows.iter().map(|(_, cells)| &cells[..])) {
        rows.iter_mut().for_each(|(_, cells)| drop(cells.remove(3)));
    }
    rows.into_iter()
        .for_each(|(style, cells)| page.row(style, cells));
}

fn section(page: &mut Page, entry: &Entry) {
    let Entry {
        name, status, id, ..
    } = entry;
    page.heading(format_args!(
        "{name}: {}, {status}, {} old",
        service(entry),
        age(entry)
    ));
    page.row(PLAIN, ["  id", &id.to_string()]);
    let (style, note) = note(entry);
    if !note.is_empty() {
        page.row(style, ["  note", &note]);
    }
    for (group, values) in [("params", &entry.params), ("outputs", &entry.outputs)] {
        for (key, value) in values.iter().flatten() {
            page.leaves(&format!("  {group}.{key}"), &value.to_json());
        }
    }
    for part in entry.sub_resources.iter().flatten() {
        page.row(PLAIN, [&format!("  {}", part.ty), &part.name]);
    }
}

fn service(entry: &Entry) -> String {
    let name = entry.service.clone();
    name.unwrap_or_else(|| entry.service_id.to_string())
}

fn age(entry: &Entry) -> String {
    entry.age_seconds.map_or("?".to_owned(), output::span)
}

/// What the status does not tell.
fn note(entry: &Entry) -> (Style, String) {
    match (entry.problem, entry.leftover) {
        (Some(problem @ (Problem::JobFailed | Problem::JobUnderWay)), _) => {
            let style = if problem.is_failure() { BAD } else { NOTABLE };
            let job = entry.job.as_ref();
            (style, status::headline(problem, job, &entry.status))
        }
        (_, Some(Leftover::NotCreated)) => (NOTABLE, "leftover".to_owned()),
        _ if Instance::names_a_failure(&entry.status) => (BAD, String::new()),
        _ => (PLAIN, String::new()),
    }
}
