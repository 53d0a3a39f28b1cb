//! `PARENT/NAME` in `nubes show`, `secret` and `delete`.

use std::process::ExitCode;

use anyhow::{Result, anyhow};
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
    /// The sub-resources that `text` may mean, or `None` if it names an instance.
    pub async fn find(&self, client: &Client, text: &str) -> Result<Option<Vec<SubResource>>> {
        let engine = client.engine()?;
        let ty = self
            .type_name
            .as_ref()
            .map(|it| create::type_name(engine, it));
        let ty = ty.transpose()?;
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

/// Deletes `all`, after showing them and asking.
pub async fn delete(
    client: Client,
    mut all: Vec<SubResource>,
    command: &Online<DeleteArgs>,
) -> Result<ExitCode> {
    // A database goes before its owner.
    all.sort_by_key(|it| (!it.needs_sibling, it.id(), it.ty.clone()));
    all.dedup_by_key(|it| (it.id(), it.ty.clone()));
    let args = &command.args.args;
    let mut outcomes: Vec<Result<Destroyed, Error>> = vec![Ok(Destroyed::Deleted); all.len()];
    if !args.dry_run {
        output::aside(|page| write(page, &all, &outcomes, false));
        if !args.yes {
            let number = count(all.len(), "sub-resource");
            let notice = format!("This deletes {number} for good, with any data.");
            command.connection.confirm(&notice)?;
        }
        let client = args.waiting.apply(client);
        let how = match command.args.with_contents {
            true => Destroy::DeleteWithContents,
            false => Destroy::Delete,
        };
        for (part, outcome) in all.iter().zip(&mut outcomes) {
            *outcome = match client.destroy(part.spec(), how).await {
                Ok(Destroyed::Kept) => {
                    let cause = format!("the platform cannot delete a {}", part.ty);
                    Err(Error::new(ErrorKind::InvalidInput, cause))
                }
                outcome => outcome,
            };
        }
    }

    let described = all.iter().zip(&outcomes).map(describe);
    let result = json!({"dry_run": args.dry_run, "sub_resources": Value::from_iter(described)});
    let is_done = !args.dry_run;
    let format = &command.format;
    format.print(&result, |page| write(page, &all, &outcomes, is_done))?;
    let Err(failures) = Error::all(outcomes.into_iter().filter_map(Result::err)) else {
        return Ok(ExitCode::SUCCESS);
    };
    output::error(failures.in_words(errors::remedy));
    let is_interrupted = failures.each().any(|it| it.kind() == ErrorKind::Cancelled);
    Ok(if is_interrupted { INTERRUPTED } else { 1 }.into())
}

fn describe((part, outcome): (&SubResource, &Result<Destroyed, Error>)) -> Value {
    json!({
        "id": part.id(),
        "name": part.label(),
        "type": part.ty,
        "effect": match outcome {
            Ok(Destroyed::Deleted) => "delete",
            Ok(_) => "nothing",
            Err(_) => "error",
        },
        "error": outcome.as_ref().err().map(errors::describe),
    })
}

fn write(
    page: &mut Page,
    all: &[SubResource],
    outcomes: &[Result<Destroyed, Error>],
    is_done: bool,
) {
    page.row(
        BOLD,
        ["NAME", "TYPE", if is_done { "RESULT" } else { "PLAN" }],
    );
    for (part, outcome) in all.iter().zip(outcomes) {
        let (style, text) = match outcome {
            Err(_) => (BAD, "not done"),
            Ok(Destroyed::Deleted) if is_done => (PLAIN, "deleted"),
            Ok(Destroyed::Deleted) if part.is_listed => (PLAIN, "delete"),
            Ok(Destroyed::Deleted) => (PLAIN, "delete, if it exists"),
            Ok(_) => (PLAIN, "nothing to do"),
        };
        page.row(style, [&part.label(), &part.ty, text]);
    }
}
