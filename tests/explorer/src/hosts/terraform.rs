//! Terraform and OpenTofu. Every apply is of a saved plan.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use tempfile::TempDir;
use xtask::terraform::Cli;

use super::shell::Output;
use super::{Action, Change, Entry, Goal, Message, Outcome, Plan, Repair, Shell, Stack, hcl};
use crate::model::values::{self, squash};
use crate::model::{Block, Kind, Resource, option};

const SAVED_PLAN: &str = "saved.tfplan";

/// Terraform's warnings about the way in which we run it.
const OWN_WARNINGS: [&str; 2] = ["development overrides", "routine use"];

pub struct Terraform {
    shell: Shell,
    folder: TempDir,
    program: PathBuf,
    binaries: PathBuf,
    /// Once it has had an entry, the second provider must stay.
    has_alias: bool,
}

impl Terraform {
    pub fn new(cli: Cli, binaries: &Path, shell: Shell) -> Result<Self> {
        let missing = || format!("{cli} is not installed");
        Ok(Self {
            shell,
            folder: TempDir::new()?,
            program: cli.program().with_context(missing)?,
            binaries: binaries.to_owned(),
            has_alias: false,
        })
    }

    fn state_file(&self) -> PathBuf {
        self.folder.path().join("terraform.tfstate")
    }

    fn run(&self, arguments: &[impl AsRef<str>]) -> Result<Output> {
        let folder = self.folder.path();
        let mut command = xtask::terraform::command(&self.program, folder, &self.binaries)?;
        self.shell
            .run(command.args(arguments.iter().map(AsRef::as_ref)))
    }

    /// Plans, and reads what it prints.
    fn print_plan(&self, goal: &Goal, option: &str) -> Result<Plan> {
        let mut arguments = Vec::from(["plan", "-json", option].map(String::from));
        if goal.is_destroy {
            arguments.push("-destroy".to_owned());
        }
        let block = |label: &Option<String>| goal.configuration.block(label.as_ref()?);
        for one in block(&goal.run.replace).iter().flat_map(|it| it.expand()) {
            arguments.push(format!("-replace={}", hcl::address(one.kind, &one.name)));
        }
        if let Some(Block { kind, name, .. }) = block(&goal.run.target) {
            arguments.push(format!("-target={}", hcl::address(kind, name)));
        }
        let output = self.run(&arguments)?;
        let planned = events(&output).filter(|it| it["type"] == "planned_change");
        let mut actions = Vec::from_iter(planned.map(|it| values::text(&it["@message"])));
        actions.sort();
        actions
            .iter()
            .for_each(|it| self.shell.note(format!("  {it}")));
        Ok(Plan {
            outcome: self.outcome(&output),
            actions,
            changes: Vec::new(),
        })
    }

    fn outcome(&self, output: &Output) -> Outcome {
        let mut outcome = Outcome {
            is_success: output.is_success,
            ..Outcome::default()
        };
        for event in events(output).filter(|it| it["type"] == "diagnostic") {
            let diagnostic = &event["diagnostic"];
            let text = values::text(&diagnostic["detail"]);
            // Terraform's own errors have the address in their text.
            let quoted = text
                .split(' ')
                .find(|it| it.starts_with("nubes_") && it.contains('.'));
            let address = diagnostic["address"].as_str().or(quoted);
            let message = Message {
                address: address.map(|it| without_type(it.trim_end_matches([',', '.']))),
                title: values::text(&diagnostic["summary"]),
                text,
            };
            if diagnostic["severity"] == "error" {
                outcome.errors.push(message);
            } else if !OWN_WARNINGS.iter().any(|it| message.text.contains(it)) {
                outcome.warnings.push(message);
            }
        }
        for event in events(output).filter(|it| it["type"] == "apply_errored") {
            let address = event["hook"]["resource"]["addr"].as_str();
            outcome.failed.extend(address.map(without_type));
        }
        if !output.is_success && outcome.errors.is_empty() {
            let text = output.stderr.trim().to_owned();
            outcome.errors.push(Message {
                text,
                ..Message::default()
            });
        }
        self.shell.note_outcome(&outcome);
        outcome
    }
}

impl Stack for Terraform {
    fn plan(&mut self, goal: &Goal) -> Result<Plan> {
        let mut blocks = goal.configuration.in_state(goal.run.state);
        self.has_alias |= blocks.any(|it| it.is_on(option::ALIAS));
        let text = hcl::main_tf(goal, self.has_alias);
        self.shell
            .write(&self.folder.path().join("main.tf"), &text)?;

        let mut plan = self.print_plan(goal, &format!("-out={SAVED_PLAN}"))?;
        if plan.outcome.is_success && !plan.actions.is_empty() {
            let shown = self.run(&["show", "-json", SAVED_PLAN])?;
            let saved: Value = serde_json::from_str(&shown.stdout).context(shown.stderr)?;
            let changes = saved["resource_changes"].as_array().into_iter().flatten();
            let entries = self.entries().unwrap_or_default();
            plan.changes = changes
                .filter_map(|it| change(it, goal, &entries))
                .collect();
        }
        Ok(plan)
    }

    fn plan_again(&mut self, goal: &Goal) -> Result<Plan> {
        self.print_plan(goal, "-lock=false")
    }

    fn apply(&mut self, _: &Goal) -> Result<Outcome> {
        let output = self.run(&["apply", "-json", SAVED_PLAN])?;
        Ok(self.outcome(&output))
    }

    fn entries(&self) -> Option<Vec<Entry>> {
        let Ok(bytes) = fs::read(self.state_file()) else {
            return Some(Vec::new());
        };
        let state: Value = serde_json::from_slice(&bytes).ok()?;
        let mut entries = Vec::new();
        for resource in state["resources"].as_array()? {
            if resource["type"] == "terraform_data" {
                continue;
            }
            for instance in resource["instances"].as_array()? {
                let index = instance.get("index_key").map(|key| format!("[{key}]"));
                entries.push(Entry {
                    address: values::text(&resource["name"]) + &index.unwrap_or_default(),
                    is_tainted: instance["status"] == "tainted",
                    is_deposed: instance.get("deposed").is_some(),
                    has_alias: values::text(&resource["provider"]).ends_with(".second"),
                    values: values::object(instance["attributes"].clone()),
                });
            }
        }
        Some(entries)
    }

    fn export(&self) -> Result<PathBuf> {
        Ok(self.state_file())
    }

    fn repair(&mut self, repair: Repair<'_>) -> Result<Outcome> {
        let address = |it: &Resource| hcl::address(it.kind, &it.address);
        let output = match repair {
            Repair::Untaint(it) => self.run(&["untaint", "-no-color", &address(it)]),
            Repair::Import(it) => self.run(&["import", "-no-color", &address(it), &it.name.path()]),
            Repair::Drop(it) => self.run(&["state", "rm", &address(it)]),
            // The lock of a local state goes with its process.
            Repair::Unlock => return Ok(Outcome::default()),
        };
        Ok(self.outcome(&output?))
    }
}

fn events(output: &Output) -> impl Iterator<Item = Value> {
    let lines = output.stdout.lines();
    lines.filter_map(|line| serde_json::from_str(line).ok())
}

fn without_type(address: &str) -> String {
    let name = address.split_once('.').map_or(address, |(_, name)| name);
    name.to_owned()
}

/// One of a saved plan's `resource_changes`, if it is ours.
fn change(entry: &Value, goal: &Goal, stored: &[Entry]) -> Option<Change> {
    let kind = Kind::of_type(entry["type"].as_str()?.strip_prefix("nubes_")?)?;
    let address = without_type(entry["address"].as_str()?);
    let change = &entry["change"];
    let verbs = Vec::from_iter(
        change["actions"]
            .as_array()?
            .iter()
            .filter_map(Value::as_str),
    );
    let action = match verbs[..] {
        ["create"] => Action::Create,
        ["update"] => Action::Update,
        ["delete"] => Action::Delete,
        ["forget"] => Action::Forget,
        [first, _] => Action::Replace {
            creates_first: first == "create",
        },
        _ => Action::Nothing,
    };
    let before = values::object(change["before"].clone());
    let after = values::object(change["after"].clone());
    let marks = change["after_unknown"].as_object().into_iter().flatten();
    let marked = marks.filter(|(_, mark)| mark.to_string().contains("true"));
    let mut blocks = goal.configuration.resources(goal.run.state).into_iter();
    Some(Change {
        kind,
        action,
        changed: values::differences(&before, &after),
        unknown: marked.map(|(name, _)| squash(name)).collect(),
        before,
        after,
        is_deposed: entry.get("deposed").is_some(),
        is_tainted: entry["action_reason"] == "replace_because_tainted",
        had_alias: stored
            .iter()
            .any(|it| it.address == address && it.has_alias),
        is_orphan: blocks.all(|it| it.address != address),
        address,
    })
}
