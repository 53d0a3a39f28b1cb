//! The `nubes` command.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::{Message, Outcome, Shell};
use crate::model::values::{self, Values};
use crate::model::{Configuration, Kind, Name, Platform, api_values};
use crate::script::{Command, Selection};

/// What one run of the command printed.
#[derive(Default, Clone)]
pub struct Printed {
    pub outcome: Outcome,
    /// The plan of a verb for many instances.
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub instance: String,
    /// Such as `delete, with database "shop"`.
    pub plan: String,
}

/// The arguments for `command`. `None` if its block is not there.
pub fn arguments(
    command: &Command,
    configuration: &Configuration,
    platform: &Platform,
) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut say = |more: &[&str]| words.extend(more.iter().map(|it| it.to_string()));
    let pairs = match command {
        Command::Create { label, yes } => {
            let block = configuration.block(label)?;
            let mut values = configuration.resolve(&block.attributes(), |_| true);
            let name = Name::of(block.kind, &values);
            let path = match block.kind.name_attribute() {
                Some(_) => name.path(),
                None => platform.instance(&name.instance)?.uid.clone(),
            };
            say(&["create", block.kind.type_name(), &path]);
            if *yes {
                say(&["--yes"]);
            }
            keep_only_parameters(block.kind, &mut values);
            platform.spell(&values)
        }
        Command::Modify { label, values } => {
            let block = configuration.block(label)?;
            let name = configuration.name_of(block.kind, &block.values);
            say(&["run", &name.instance, "modify", "--yes"]);
            api_values(block.kind.service(), "modify", values)
        }
        Command::RunDelete { label, yes } => {
            let block = configuration.block(label)?;
            let values = configuration.resolve(&block.attributes(), |_| true);
            let operation = block.kind.operation("delete", &values);
            say(&["run", &Name::of(block.kind, &values).instance, &operation]);
            if *yes {
                say(&["--yes"]);
            }
            api_values(block.kind.service(), &operation, &values)
        }
        Command::Rotate(label) => {
            let block = configuration.block(label)?;
            let mut values = configuration.resolve(&block.attributes(), |_| true);
            say(&["rotate", &Name::of(block.kind, &values).path(), "--yes"]);
            keep_only_parameters(block.kind, &mut values);
            values
        }
        Command::Suspend(selection) => return Some(for_many("suspend", selection, false)),
        Command::Resume(selection) => return Some(for_many("resume", selection, false)),
        Command::Delete {
            selection,
            with_contents,
        } => return Some(for_many("delete", selection, *with_contents)),
    };
    words.extend(key_value_pairs(&pairs));
    Some(words)
}

/// Drops what the command takes in the name.
fn keep_only_parameters(kind: &Kind, values: &mut Values) {
    values.remove(&kind.anchor);
    values.retain(|key, _| Some(key.as_str()) != kind.name_attribute());
}

/// The caller adds the file of a selection by state.
fn for_many(verb: &str, selection: &Selection, with_contents: bool) -> Vec<String> {
    let mut words = vec![verb, "--yes"];
    if selection.from_state.is_none() {
        words.push(&selection.names);
    }
    words.extend(selection.status.iter().flat_map(|it| ["--status", it]));
    if with_contents {
        words.push("--with-contents");
    }
    words.into_iter().map(String::from).collect()
}

fn key_value_pairs(values: &Values) -> Vec<String> {
    let pairs = |(key, value): (&String, &Value)| match value {
        Value::Object(members) => {
            let inner = key_value_pairs(members).into_iter();
            inner.map(|pair| format!("{key}.{pair}")).collect()
        }
        _ => vec![format!("{key}={}", values::text(value))],
    };
    values.iter().flat_map(pairs).collect()
}

/// `home` is the same for a whole sequence, since a rotation keeps a note there.
pub fn run(shell: &Shell, binaries: &Path, home: &Path, arguments: &[String]) -> Result<Printed> {
    let mut command = xtask::terraform::isolated(&binaries.join("nubes"), home);
    command.env("NUBES_LOG_LEVEL", "none");
    let output = shell.run(command.args(arguments))?;
    let printed = output.stderr + &output.stdout;
    printed.lines().for_each(|it| shell.note(format!("  {it}")));

    let mut outcome = Outcome {
        is_success: output.is_success,
        ..Outcome::default()
    };
    if !output.is_success {
        let start = printed.find("error:").unwrap_or(0);
        let text = printed[start..].split("\nNAME ").next().unwrap_or_default();
        outcome.errors.push(Message {
            text: text.trim_start_matches("error:").trim().to_owned(),
            ..Message::default()
        });
    }
    let rows = plan_rows(&printed);
    Ok(Printed { outcome, rows })
}

/// The table `NAME SERVICE PLAN`, whose columns are two or more spaces apart.
fn plan_rows(printed: &str) -> Vec<Row> {
    let is_header = |line: &str| line.starts_with("NAME ") && line.ends_with("PLAN");
    let row = |line: &str| {
        let (instance, rest) = line.split_once("  ")?;
        let (_service, plan) = rest.trim_start().split_once("  ")?;
        Some(Row {
            instance: instance.to_owned(),
            plan: plan.trim().to_owned(),
        })
    };
    let body = printed.lines().skip_while(|it| !is_header(it)).skip(1);
    body.take_while(|it| !it.starts_with("NAME "))
        .map_while(row)
        .collect()
}
