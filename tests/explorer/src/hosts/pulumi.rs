//! Pulumi. A plan is a preview, and an apply is an `up` or a `destroy` with no preview of its own.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use super::preview::{change, has_alias, message, ours};
use super::program::{self, PROJECT, SECOND_PROVIDER, STACK};
use super::shell::Output;
use super::{Action, Change, Entry, Goal, Outcome, Plan, Repair, Shell, Stack};
use crate::model::{option, values};
use crate::script::Mode;

const EXPORT: &str = "export.json";

pub struct Pulumi {
    shell: Shell,
    folder: TempDir,
    binaries: PathBuf,
    /// The stack's settings as `stack init` wrote them.
    first_settings: String,
    has_alias: bool,
}

impl Pulumi {
    pub fn new(binaries: &Path, shell: Shell) -> Result<Self> {
        let mut this = Self {
            shell,
            folder: TempDir::new()?,
            binaries: binaries.to_owned(),
            first_settings: String::new(),
            has_alias: false,
        };
        let project = format!("name: {PROJECT}\nruntime: python\n");
        fs::write(this.file("Pulumi.yaml"), project)?;
        // Each run has `python -m pip list` look for SDKs, at a third of its cost. We use none.
        fs::write(this.file("pip.py"), "print(\"[]\")\n")?;
        let made = this.run(&["stack", "init", STACK])?;
        ensure!(made.is_success, "no stack: {}", made.stderr);
        this.first_settings = fs::read_to_string(this.settings_file())?;
        Ok(this)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn settings_file(&self) -> PathBuf {
        self.file(&format!("Pulumi.{STACK}.yaml"))
    }

    fn run(&self, arguments: &[impl AsRef<str>]) -> Result<Output> {
        let mut command = xtask::pulumi::command(self.folder.path(), &self.binaries)?;
        // Python takes a program of the same length, written in the same second, for the cached one.
        fs::remove_dir_all(self.file("__pycache__")).ok();
        self.shell
            .run(command.args(arguments.iter().map(AsRef::as_ref)))
    }

    fn arguments(&self, command: &str, goal: &Goal) -> Vec<String> {
        let mut arguments = Vec::from_iter(command.split(' ').map(String::from));
        arguments.push("--json".to_owned());
        if goal.is_stale && goal.run.target.is_none() {
            arguments.push("--refresh".to_owned());
        }
        let configuration = &goal.configuration;
        let replaced = goal
            .run
            .replace
            .iter()
            .flat_map(|it| configuration.block(it));
        for one in replaced.flat_map(|it| it.expand()) {
            arguments.push(format!("--replace={}", program::urn(one.kind, &one.name)));
        }
        let mut targets = Vec::from_iter(
            goal.run
                .target
                .iter()
                .flat_map(|it| configuration.with_ancestors(it)),
        );
        targets.retain(|it| it.state == goal.run.state);
        for one in targets.iter().flat_map(|it| it.expand()) {
            arguments.push(format!("--target={}", program::urn(one.kind, &one.name)));
        }
        if self.has_alias && !targets.is_empty() {
            arguments.push(format!("--target={SECOND_PROVIDER}"));
        }
        arguments
    }

    fn stored(&self) -> Option<Vec<Value>> {
        let file = self.file(&format!(".pulumi/stacks/{PROJECT}/{STACK}.json"));
        let state: Value = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
        let resources = state["checkpoint"]["latest"]["resources"].as_array();
        Some(resources.cloned().unwrap_or_default())
    }

    /// The preview of a destroy asks no provider, and only lists the state. So we read that.
    fn plan_destroy(&self) -> Plan {
        let step = |state| serde_json::json!({"op": "delete", "oldState": state});
        let steps = Vec::from_iter(self.stored().into_iter().flatten().map(step));
        let outcome = Outcome {
            is_success: true,
            ..Outcome::default()
        };
        self.read_plan(&steps, outcome)
    }

    fn read_plan(&self, steps: &[Value], outcome: Outcome) -> Plan {
        let changes = Vec::from_iter(steps.iter().filter_map(|step| change(step, steps)));
        let active = changes.iter().filter(|it| it.action != Action::Nothing);
        let line = |it: &Change| format!("{}: {} {:?}", it.address, it.action.name(), it.changed);
        let mut actions = Vec::from_iter(active.map(line));
        actions.sort();
        actions
            .iter()
            .for_each(|it| self.shell.note(format!("  {it}")));
        Plan {
            outcome,
            actions,
            changes,
        }
    }

    fn outcome(&self, output: &Output, diagnostics: &[Value]) -> Outcome {
        let mut outcome = Outcome {
            is_success: output.is_success,
            ..Outcome::default()
        };
        for diagnostic in diagnostics {
            let message = message(diagnostic);
            match diagnostic["severity"].as_str() {
                Some("error") => outcome.errors.push(message),
                Some("warning") if !message.text.contains("$PATH") => {
                    outcome.warnings.push(message)
                }
                _ => {}
            }
        }
        // Beside the errors of resources, the others only say that the run has failed.
        if outcome.errors.iter().any(|it| it.address.is_some()) {
            outcome.errors.retain(|it| it.address.is_some());
        }
        if !output.is_success && outcome.errors.is_empty() {
            let text = serde_json::json!({"message": output.stderr});
            outcome.errors.push(message(&text));
        }
        self.shell.note_outcome(&outcome);
        outcome
    }
}

impl Stack for Pulumi {
    fn plan(&mut self, goal: &Goal) -> Result<Plan> {
        let mut blocks = goal.configuration.in_state(goal.run.state);
        self.has_alias |= blocks.any(|it| it.is_on(option::ALIAS));
        let text = program::main_py(goal, self.has_alias);
        self.shell.write(&self.file("__main__.py"), &text)?;
        let settings = program::settings(&goal.run).into_iter();
        let settings = Value::from_iter(settings.map(|(key, it)| (format!("nubes:{key}"), it)));
        let text = format!("{}config: {settings}\n", self.first_settings);
        self.shell.write(&self.settings_file(), &text)?;
        // With `--refresh`, a target must be in the state already.
        if goal.is_stale && goal.run.target.is_some() {
            self.run(&["refresh", "--yes", "--skip-preview"])?;
        }
        self.plan_again(goal)
    }

    fn plan_again(&mut self, goal: &Goal) -> Result<Plan> {
        if goal.is_destroy {
            return Ok(self.plan_destroy());
        }
        let command = "preview --show-replacement-steps --show-sames";
        let output = self.run(&self.arguments(command, goal))?;
        let preview: Value = serde_json::from_str(&output.stdout).unwrap_or_default();
        let list = |name| preview[name].as_array().map_or(&[][..], Vec::as_slice);
        let outcome = self.outcome(&output, list("diagnostics"));
        Ok(self.read_plan(list("steps"), outcome))
    }

    fn apply(&mut self, goal: &Goal) -> Result<Outcome> {
        let verb = if goal.is_destroy { "destroy" } else { "up" };
        let mut output =
            self.run(&self.arguments(&format!("{verb} --yes --skip-preview"), goal))?;
        // After Ctrl-C Pulumi may exit with 0, although it has not come to every entry.
        if goal.is_destroy && goal.run.event.is_some() {
            output.is_success &= self.entries().is_some_and(|it| it.is_empty());
        }
        let events = output
            .stdout
            .lines()
            .flat_map(serde_json::from_str::<Value>);
        let diagnostics = Vec::from_iter(events.map(|mut it| it["diagnosticEvent"].take()));
        Ok(self.outcome(&output, &diagnostics))
    }

    fn entries(&self) -> Option<Vec<Entry>> {
        let entry = |state: &Value| {
            let (_, address) = ours(&state["urn"])?;
            Some(Entry {
                address,
                is_tainted: false,
                is_deposed: state["delete"] == true,
                has_alias: has_alias(state),
                values: values::object(state["outputs"].clone()),
            })
        };
        Some(self.stored()?.iter().filter_map(entry).collect())
    }

    fn export(&self) -> Result<PathBuf> {
        let exported = self.run(&["stack", "export", "--file", EXPORT])?;
        ensure!(exported.is_success, "no export: {}", exported.stderr);
        Ok(self.file(EXPORT))
    }

    fn repair(&mut self, repair: Repair<'_>) -> Result<Outcome> {
        let output = match repair {
            Repair::Unlock => self.run(&["cancel", "--yes"])?,
            Repair::Drop(it) => self.run(&[
                "state",
                "delete",
                "--yes",
                &program::urn(it.kind, &it.address),
            ])?,
            Repair::Import(it) => {
                let what = [&program::token(it.kind), &it.address, &it.name.path()];
                let command = "import --yes --skip-preview --protect=false --generate-code=false";
                let words = command.split(' ').chain(what.map(String::as_str));
                self.run(&Vec::from_iter(words))?
            }
            Repair::Untaint(_) => return Ok(Outcome::default()),
        };
        Ok(self.outcome(&output, &[]))
    }

    /// A destroy takes the provider's settings from the last `up`. So does an `up` that leaves the
    /// provider no resource.
    fn mode(&self, goal: &Goal) -> Option<Mode> {
        let mut blocks = goal.configuration.in_state(goal.run.state);
        if !goal.is_destroy && blocks.any(|it| !it.is_on(option::ALIAS)) {
            return goal.run.mode;
        }
        let stored = self.stored()?;
        let providers = stored
            .iter()
            .filter(|it| it["type"] == "pulumi:providers:nubes");
        let mut modes = providers.map(|it| &it["inputs"]["onDestroy"]);
        let first = modes.next()?;
        // An `up` that failed may have reached only one of two providers.
        if modes.any(|other| other != first) {
            return None;
        }
        serde_json::from_value(first.clone()).ok()
    }
}
