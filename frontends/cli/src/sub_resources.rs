//! `PARENT/NAME` in `nubes show`, `secret` and `delete`.

use std::process::ExitCode;

use anyhow::{Result, anyhow};
use nubes_sdk::unstable::resource::model::Step;
use nubes_sdk::unstable::tools::account::{self, SubResource};
use nubes_sdk::{Client, Destroy, Destroyed, Error, ErrorKind};
use serde_json::{Value, json};

use crate::bulk::DeleteArgs;
use crate::output::{self, BAD, BOLD, PLAIN, Page, count};
use crate::{INTERRUPTED, Online, create, errors};

#[derive(clap::Args)]
pub struct Type {
    /// The type of PARENT/NAME, such as postgres_user, where the name alone does not tell
    #[arg(long = "type", value_name = "TYPE")]
    type_name: Option<String>,
}

impl Type {
    /// The engine's name for it, if it is given.
    pub fn name(&self, client: &Client) -> Result<Option<String>> {
        let engine = client.engine()?;
        let given = self.type_name.as_ref();
        given.map(|it| create::type_name(engine, it)).transpose()
    }

    /// The sub-resources that `text` may mean, or `None` if it names an instance.
    pub async fn find(&self, client: &Client, text: &str) -> Result<Option<Vec<SubResource>>> {
        let engine = client.engine()?;
        let ty = self.name(client)?;
        let cx = client.context();
        Ok(account::sub_resources_called(&cx, engine, text, ty.as_deref()).await?)
    }
}

/// The only one of `found`, which is not empty.
pub fn the_one(mut found: Vec<SubResource>) -> Result<SubResource> {
    if found.len() == 1 {
        return Ok(found.remove(0));
    }
    let types = Vec::from_iter(found.iter().map(|it| it.ty.as_str())).join(" or ");
    let name = found[0].label();
    Err(anyhow!("{name} may be a {types}; say which with --type"))
}

/// One sub-resource, and what its delete would do or has done.
struct Item {
    part: SubResource,
    /// Whether there is something to delete, or why that is refused or has failed.
    outcome: Result<bool, Error>,
    /// Whether its parent is suspended, and is resumed for the job.
    wakes_parent: bool,
}

/// Deletes `all`, after showing them and asking.
pub async fn delete(
    client: Client,
    mut all: Vec<SubResource>,
    command: &Online<DeleteArgs>,
) -> Result<ExitCode> {
    // A database goes before its owner.
    all.sort_by_key(|it| (!it.needs_sibling, it.id(), it.ty.clone()));
    all.dedup_by_key(|it| (it.id(), it.ty.clone()));
    let mut items = plan(&client, all).await?;

    let args = &command.args.args;
    let is_due = |it: &Item| matches!(it.outcome, Ok(true));
    let due = items.iter().filter(|it| is_due(it)).count();
    let is_run = !args.dry_run && due > 0;
    if is_run {
        output::aside(|page| write(page, &items, false));
        if !args.yes {
            let number = count(due, "sub-resource");
            let notice = format!("This deletes {number} for good, with any data.");
            command.connection.confirm(&notice)?;
        }
        let client = args.waiting.apply(client);
        for item in items.iter_mut().filter(|it| is_due(it)) {
            let destroyed = client.destroy(item.part.spec(), Destroy::Delete).await;
            item.outcome = destroyed.map(|it| it == Destroyed::Deleted);
        }
    }

    let described = Value::from_iter(items.iter().map(describe));
    let result = json!({"dry_run": args.dry_run, "sub_resources": described});
    let format = &command.format;
    format.print(&result, |page| write(page, &items, is_run))?;
    let Err(failures) = Error::all(items.into_iter().filter_map(|it| it.outcome.err())) else {
        return Ok(ExitCode::SUCCESS);
    };
    output::error(failures.in_words(errors::remedy));
    let is_interrupted = failures.each().any(|it| it.kind() == ErrorKind::Cancelled);
    Ok(if is_interrupted { INTERRUPTED } else { 1 }.into())
}

async fn plan(client: &Client, all: Vec<SubResource>) -> Result<Vec<Item>> {
    let specs = Vec::from_iter(all.iter().map(SubResource::spec));
    let plans = client.plan_destroy_all(&specs, Destroy::Delete).await?;
    let items = all.into_iter().zip(plans).map(|(part, steps)| Item {
        part,
        wakes_parent: steps.as_ref().is_ok_and(|it| it.contains(&Step::Wake)),
        outcome: steps.map(|it| it.contains(&Step::Delete)),
    });
    Ok(items.collect())
}

fn describe(item: &Item) -> Value {
    json!({
        "id": item.part.id(),
        "name": item.part.label(),
        "type": item.part.ty,
        "effect": match item.outcome {
            Ok(true) => "delete",
            Ok(false) => "nothing",
            Err(_) => "error",
        },
        "wakes_parent": item.wakes_parent,
        "error": item.outcome.as_ref().err().map(errors::describe),
    })
}

fn write(page: &mut Page, items: &[Item], is_done: bool) {
    page.row(
        BOLD,
        ["NAME", "TYPE", if is_done { "RESULT" } else { "PLAN" }],
    );
    for item in items {
        let part = &item.part;
        let (style, verdict) = match item.outcome {
            Err(_) if is_done => (BAD, "not done"),
            Err(_) => (BAD, "refused"),
            Ok(true) if is_done => (PLAIN, "deleted"),
            Ok(true) if part.is_listed => (PLAIN, "delete"),
            Ok(true) => (PLAIN, "delete, if it exists"),
            Ok(false) => (PLAIN, "nothing to do"),
        };
        let mut text = verdict.to_owned();
        if item.wakes_parent && !is_done {
            let parent = &part.parent_name;
            text += &format!(": {parent} is resumed for that, and suspended again");
        }
        page.row(style, [&part.label(), &part.ty, &text]);
    }
}
