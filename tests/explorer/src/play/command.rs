//! A run of `nubes`, and the recovery from its failure.

use anyhow::Result;

use super::Player;
use super::events::SHORT_TIMEOUT;
use crate::hosts::nubes::{self, Printed};
use crate::judge::commands::{self, CommandRun};
use crate::judge::{Actor, Invariant};
use crate::model::{Name, Platform, Values, own, values};
use crate::reading::advice::{self, Remedy};
use crate::reading::gist;
use crate::script::{Command, Event, Selection};

impl Player<'_> {
    pub(super) fn command(&mut self, command: &Command, event: Option<&Event>) -> Result<()> {
        let Some((mut printed, is_disturbed)) = self.command_step(command, event)? else {
            return Ok(());
        };
        if is_disturbed && !printed.outcome.is_success {
            printed = self.command_step(command, None)?.unwrap_or_default().0;
        }
        let Some(error) = printed.outcome.errors.first() else {
            return Ok(());
        };
        // A command that is refused leaves nothing to repair, so only its advice is put to the test.
        let advice = advice::read(error);
        let advised = match (command, self.subject(command)) {
            (Command::RunDelete { .. }, Some((name, _)))
                if advice.remedies.contains(&Remedy::OtherCommand) =>
            {
                Command::Delete {
                    selection: Selection::of_names(name.instance),
                    with_contents: false,
                }
            }
            _ => command.clone(),
        };
        let with_flag = |remedy: &Remedy| match remedy {
            Remedy::AddFlag(flag) => advised.with_flag(flag),
            _ => None,
        };
        let cause = if let Some(next) = advice.remedies.iter().find_map(with_flag) {
            let errors = self
                .command_step(&next, if is_disturbed { None } else { event })?
                .unwrap_or_default()
                .0
                .outcome
                .errors;
            if errors.iter().all(|it| it.text != error.text) {
                return Ok(());
            }
            format!("the flag did not help: {}", error.gist())
        } else if advice
            .remedies
            .iter()
            .any(|it| matches!(it, Remedy::AddFlag(_)))
        {
            format!(
                "the command does not take the advised flag: {}",
                error.gist()
            )
        } else if let (Some(sentence), []) = (advice.unread.first(), &advice.remedies[..]) {
            format!("the table of advice cannot follow: {}", gist(sentence))
        } else {
            return Ok(());
        };
        self.verdict
            .violate(Invariant::Recoverable, cause, error.whole());
        Ok(())
    }

    /// Gives what it printed and whether it was disturbed, or `None` if its block is not there.
    fn command_step(
        &mut self,
        command: &Command,
        event: Option<&Event>,
    ) -> Result<Option<(Printed, bool)>> {
        let platform = Platform::of(&self.sandbox);
        let Some(mut arguments) = nubes::arguments(command, &self.all_blocks, &platform) else {
            return Ok(None);
        };
        let mut managed = Vec::new();
        if let Some(state) = command.selection().and_then(|it| it.from_state) {
            managed = self.managed_instances(state, &platform)?;
            if managed.is_empty() {
                return Ok(None);
            }
            let file = self.stack(state)?.export()?;
            arguments.push(format!("--from-state={}", file.display()));
        }
        if event.is_some_and(Event::needs_timeout) {
            arguments.push(format!("--timeout={SHORT_TIMEOUT}"));
        }
        let mut start = self.begin(event);
        self.begin_apply(&mut start, event);
        let printed = nubes::run(&self.shell, self.binaries, self.home.path(), &arguments)?;
        let evidence = self.end(start, event);
        let run = CommandRun {
            command,
            subject: self.subject(command),
            managed,
            printed: &printed,
            evidence: &evidence,
        };
        commands::check(&run, &mut self.verdict);
        self.history.note_jobs(self.sandbox.jobs(), Actor::Command);
        Ok(Some((printed, evidence.is_disturbed)))
    }

    /// The names of the instances that have an entry of their own in `state`.
    fn managed_instances(&mut self, state: usize, platform: &Platform) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in self.stack(state)?.entries().unwrap_or_default() {
            let is_instance = !values::get(&entry.values, own::NAME).is_null();
            let id = values::text(values::get(&entry.values, "id"));
            if is_instance && let Some(instance) = platform.by_uid(&id) {
                names.push(instance.name.clone());
            }
        }
        Ok(names)
    }

    fn subject(&self, command: &Command) -> Option<(Name, Values)> {
        let (label, given) = match command {
            Command::Create { label, .. } | Command::RunDelete { label, .. } => (label, None),
            Command::Rotate(label) => (label, None),
            Command::Modify { label, values } => (label, Some(values.clone())),
            _ => return None,
        };
        let block = self.all_blocks.block(label)?;
        let values = self.all_blocks.resolve(&block.attributes(), |_| true);
        Some((Name::of(block.kind, &values), given.unwrap_or(values)))
    }
}
