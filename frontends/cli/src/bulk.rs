//! `nubes suspend`, `resume` and `delete`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use nubes_sdk::{Batch, BatchItem, Bulk, Client, Effect, ErrorKind};
use serde_json::{Value, json};

use crate::output::{self, BAD, BOLD, NOTABLE, PLAIN, Page, count, timestamp};
use crate::run::Waiting;
use crate::selection::Filters;
use crate::sub_resources::{self, the_one};
use crate::{INTERRUPTED, Online, errors, input};

pub const SUSPEND_HELP: &str = "\
Examples:
  nubes suspend 'dev-*' --dry-run
  nubes suspend 'dev-*' demo-db --exclude dev-vpn --yes
  terraform state pull | nubes suspend --from-state - --yes";

pub const RESUME_HELP: &str = "\
Examples:
  nubes resume 'dev-*' --yes
  pulumi stack export | nubes resume --from-state - --yes";

pub const DELETE_HELP: &str = "\
What the platform deletes only after a waiting period is suspended instead.
Run the same command again when that is over.

Examples:
  nubes delete 'dev-*' --dry-run
  nubes delete old-db --with-contents
  nubes delete shop-db/app";

#[derive(clap::Args)]
pub struct PowerArgs {
    /// Names, UUIDs or globs, such as 'dev-*'
    #[arg(value_name = "NAME", required_unless_present = "from_state")]
    patterns: Vec<String>,
    /// Take the instances that this state of Terraform or Pulumi manages; - is standard input; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with = "patterns")]
    from_state: Vec<String>,
    #[command(flatten)]
    args: Args,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    filters: Filters,
    /// Show what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Do not ask
    #[arg(long, short)]
    pub yes: bool,
    #[command(flatten)]
    pub waiting: Waiting,
}

#[derive(clap::Args)]
pub struct DeleteArgs {
    /// Names, UUIDs or globs, such as 'dev-*'; or sub-resources, each as PARENT/NAME
    #[arg(value_name = "NAME", required = true)]
    patterns: Vec<String>,
    #[command(flatten)]
    pub args: Args,
    #[command(flatten)]
    ty: sub_resources::Type,
    /// Also erase the databases, buckets and other instances that are inside
    #[arg(long)]
    pub with_contents: bool,
}

pub async fn delete(command: Online<DeleteArgs>) -> Result<ExitCode> {
    let verb = match command.args.with_contents {
        true => Bulk::DeleteWithContents,
        false => Bulk::Delete,
    };
    let client = command.connection.client()?;
    let DeleteArgs {
        patterns, args, ty, ..
    } = &command.args;
    let mut parts = Vec::new();
    for pattern in patterns {
        if let Some(found) = ty.find(&client, pattern).await? {
            parts.push(the_one(found)?);
        }
    }
    if parts.is_empty() {
        return run(verb, client, patterns, args, &command).await;
    }
    ensure!(
        parts.len() == patterns.len(),
        "give sub-resources and instances in separate commands; --with-contents deletes an \
         instance with all that it holds"
    );
    ensure!(
        args.filters == Filters::default(),
        "--exclude and the other filters apply only to instances"
    );
    sub_resources::delete(client, parts, &command).await
}

pub async fn set_power(verb: Bulk, command: Online<PowerArgs>) -> Result<ExitCode> {
    let client = command.connection.client()?;
    let mut patterns = command.args.patterns.clone();
    for state in input::states(&command.args.from_state)? {
        let uids = state.in_this_account(&client.context()).await?;
        patterns.extend(uids.iter().map(ToString::to_string));
    }
    run(verb, client, &patterns, &command.args.args, &command).await
}

async fn run(
    verb: Bulk,
    client: Client,
    patterns: &[String],
    args: &Args,
    command: &Online<impl clap::Args>,
) -> Result<ExitCode> {
    let rows = client.select(&args.filters.on(patterns)).await?;
    if rows.is_empty() {
        output::warning("no instance matches");
    }
    let mut batch = client.plan_all(verb, &rows).await?;
    let is_idle =
        |it: &&BatchItem| matches!(it.effect, Ok(Effect::Nothing | Effect::Skip) | Err(_));
    let changes = batch.items().iter().filter(|it| !is_idle(it)).count();
    let is_run = !args.dry_run && changes > 0;
    if is_run {
        output::aside(|page| write(page, &batch, false));
        let instances = count(changes, "instance");
        if !args.yes {
            command.connection.confirm(&match verb {
                Bulk::Suspend => format!("This suspends {instances}."),
                Bulk::Resume => format!("This resumes {instances}."),
                _ => format!("This deletes {instances} for good."),
            })?;
        }
        batch = args.waiting.apply(client).apply_all(&batch).await;
    }
    let result = json!({
        "dry_run": args.dry_run,
        "instances": Value::from_iter(batch.items().iter().map(describe)),
        "come_back": batch.come_back().map(timestamp),
    });
    command
        .format
        .print(&result, |page| write(page, &batch, is_run))?;
    let Err(failures) = batch.check() else {
        return Ok(ExitCode::SUCCESS);
    };
    if failures.each().any(|it| it.kind() == ErrorKind::Cancelled) {
        let jobs = failures.each().filter(|it| it.operation().is_some());
        jobs.for_each(|it| output::error(it.message()));
        return Ok(INTERRUPTED.into());
    }
    output::error(failures.in_words(errors::remedy));
    Ok(ExitCode::FAILURE)
}

fn describe(item: &BatchItem) -> Value {
    let end = match item.effect {
        Ok(Effect::DeleteLater(end)) => Some(timestamp(end)),
        _ => None,
    };
    json!({
        "id": item.instance.uid,
        "name": item.instance.name,
        "service": item.instance.service_name,
        "effect": item.effect.as_ref().map_or("error", |it| it.name()),
        "come_back": end,
        "contents": item.contents,
        "note": item.note,
        "error": item.effect.as_ref().err().map(errors::describe),
    })
}

fn write(page: &mut Page, batch: &Batch, is_done: bool) {
    if batch.items().is_empty() {
        return;
    }
    page.row(
        BOLD,
        ["NAME", "SERVICE", if is_done { "RESULT" } else { "PLAN" }],
    );
    for item in batch.items() {
        let (style, planned, done) = match &item.effect {
            Ok(Effect::Suspend) => (PLAIN, "suspend", "suspended"),
            Ok(Effect::Resume) => (PLAIN, "resume", "resumed"),
            Ok(Effect::Delete) => (PLAIN, "delete", "deleted"),
            Ok(Effect::DeleteLater(_)) => (NOTABLE, "delete now or later", "not deleted yet"),
            Ok(Effect::Skip) => (PLAIN, "skip", "skipped"),
            Ok(_) => (PLAIN, "nothing to do", "nothing to do"),
            Err(_) => (BAD, "refused", "not done"),
        };
        let mut text = (if is_done { done } else { planned }).to_owned();
        if !item.contents.is_empty() && (!is_done || matches!(item.effect, Ok(Effect::Delete))) {
            text += &format!(", with {}", item.contents.join(", "));
        }
        text.extend(item.note.iter().map(|note| format!(": {note}")));
        let row = &item.instance;
        let service = row.service_name.clone().unwrap_or(row.service.to_string());
        page.row(style, [&row.name, &service, &text]);
    }
    if let Some(end) = batch.come_back().map(timestamp) {
        page.gap();
        let advice = match is_done {
            true => format!(
                "What waits is suspended, if it can be. Come back by {end}, and run this again."
            ),
            false => format!(
                "A waiting period applies, until {end} at the latest. What the platform will not \
                 delete yet is suspended."
            ),
        };
        page.text(NOTABLE, 0, advice);
    }
}
