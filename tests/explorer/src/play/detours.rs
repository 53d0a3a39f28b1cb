//! The remedies that take an apply of their own, before the run that failed is tried again.

use anyhow::Result;
use serde_json::json;

use super::Player;
use super::recover::Trouble;
use crate::hosts::{Entry, Goal};
use crate::judge::Invariant;
use crate::model::values::{self, Values, object};
use crate::model::{Configuration, Resource, Role, option, own};
use crate::reading::advice::Remedy;
use crate::reading::find_name;
use crate::reading::warnings::Says;
use crate::script::{Command, Host, Mode, Run, Selection};

impl Player<'_> {
    /// Runs the apply that `remedy` asks for, before `goal` is tried again.
    pub(super) fn apply_first(
        &mut self,
        remedy: Remedy,
        goal: &Goal,
        configuration: Configuration,
        run: Run,
    ) -> Result<bool> {
        self.shell.note(format!("--- first, for {remedy:?}:"));
        let mut first = Goal {
            configuration,
            run: Run {
                state: goal.run.state,
                ..run
            },
            is_destroy: false,
            is_stale: goal.is_stale,
        };
        self.depth += 1;
        let errors = if self.depth > 2 {
            None
        } else {
            Some(self.pursue(&mut first)?)
        };
        self.depth -= 1;
        if let Some(error) = errors.iter().flatten().next() {
            let cause = format!("the apply for {remedy:?} fails: {}", error.gist());
            self.verdict
                .violate(Invariant::Recoverable, cause, error.whole());
        }
        Ok(errors.is_some())
    }

    /// Applies `flag` alone to a resource that is in the state. With none, the flags that its block has now.
    pub(super) fn store_flag(
        &mut self,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
        flag: Option<&'static str>,
        entries: &[Entry],
    ) -> Result<bool> {
        if left_behind(trouble, entries).is_some() {
            return Ok(false);
        }
        let Some((resource, entry)) = flag_bearer(goal, trouble, flag, entries) else {
            return Ok(false);
        };
        let label = &resource.label;
        let patch = match (flag, goal.configuration.block(label)) {
            (Some(own::KEEP), _) => object(json!({own::KEEP: true, own::DELETE: null})),
            (Some(own::DELETE), _) => {
                object(json!({own::DELETE: true, own::KEEP: null, own::SUSPEND: null}))
            }
            (Some(flag), _) => object(json!({flag: true})),
            (None, Some(block)) => Values::from_iter(
                own::FLAGS.map(|it| (it.to_owned(), values::get(&block.values, it).clone())),
            ),
            (None, None) => return Ok(false),
        };
        let is_stored = |name: &String| {
            // This flag alone is on by default.
            let meaning = |it: &Values| {
                values::get(it, name)
                    .as_bool()
                    .unwrap_or(name == own::SUSPEND)
            };
            meaning(&patch) == meaning(&entry.values)
        };
        let before = goal.configuration.clone();
        goal.configuration.set(label, &patch);
        if patch.keys().all(is_stored) {
            return Ok(goal.configuration != before);
        }
        let mut held = self.held_blocks_as_they_are(goal.run.state)?;
        held.set(label, &patch);
        let run = Run {
            target: Some(label.clone()),
            // Pulumi's destroy takes the mode of this `up`.
            mode: if self.host == Host::Pulumi {
                goal.run.mode
            } else {
                None
            },
            ..Run::default()
        };
        self.apply_first(
            flag.map_or(Remedy::StoreFlags, Remedy::StoreFlag),
            goal,
            held,
            run,
        )
    }

    pub(super) fn delete_left_behind(
        &mut self,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
        entries: &[Entry],
    ) -> Result<bool> {
        let Some(name) = left_behind(trouble, entries) else {
            return Ok(false);
        };
        let command = Command::Delete {
            selection: Selection::of_names(name),
            with_contents: true,
        };
        self.command(&command, None)?;
        goal.is_stale = true;
        Ok(true)
    }

    pub(super) fn delete_inner(
        &mut self,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
        entries: &[Entry],
    ) -> Result<bool> {
        let mut inner = trouble.clone();
        inner.about.retain(|it| !it.name.own.is_empty());
        let is_flagged = self.store_flag(goal, &inner, Some(own::DELETE), entries)?;
        let before = goal.configuration.clone();
        if let Some(resource) = inner
            .about
            .first()
            .filter(|it| !goal.is_destroy && it.kind.is_data())
        {
            goal.configuration.remove(&resource.label);
        }
        Ok(is_flagged || goal.configuration != before)
    }

    pub(super) fn turn_off(&mut self, goal: &Goal, trouble: &Trouble<'_>) -> Result<bool> {
        let mut held = self.held_blocks_as_they_are(goal.run.state)?;
        for resource in &trouble.about {
            if let Role::Modifier { off } = &resource.kind.role
                && held.block(&resource.label).is_some()
            {
                held.set(&resource.label, off);
                held.set(&resource.label, &object(json!({option::FLAGS_ONLY: null})));
                let run = Run {
                    target: Some(resource.label.clone()),
                    ..Run::default()
                };
                return self.apply_first(Remedy::TurnOff, goal, held, run);
            }
        }
        Ok(false)
    }

    pub(super) fn change_mode(&mut self, goal: &mut Goal, trouble: &Trouble<'_>) -> Result<bool> {
        if !goal.is_destroy {
            return Ok(goal.run.mode.take_if(|it| it.deletes_nothing()).is_some());
        }
        if goal.run.mode.replace(Mode::Freeze) == Some(Mode::Freeze) {
            return Ok(false);
        }
        if self.host != Host::Pulumi {
            return Ok(true);
        }
        let run = Run {
            mode: goal.run.mode,
            adopt: trouble.error.says(Says::AdoptByDefault),
            ..Run::default()
        };
        self.apply_first(Remedy::ChangeMode, goal, goal.configuration.clone(), run)
    }

    pub(super) fn remove_operation(
        &mut self,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
    ) -> Result<bool> {
        let Some(operation) = trouble
            .about
            .iter()
            .find(|it| it.kind.role == Role::Operation)
        else {
            return Ok(false);
        };
        goal.configuration.remove(&operation.label);
        let mut held = self.held_blocks_as_they_are(goal.run.state)?;
        held.remove(&operation.label);
        self.apply_first(Remedy::RemoveFirst, goal, held, Run::default())
    }
}

/// The name of the instance that the error would not delete, if a deposed entry stands for it.
fn left_behind(trouble: &Trouble<'_>, entries: &[Entry]) -> Option<String> {
    let deposed = entries.iter().filter(|it| it.is_deposed);
    let mut names = deposed.map(|it| values::text(values::get(&it.values, "resource_name")));
    names.find(|name| {
        trouble
            .error
            .text
            .contains(&format!("{name:?} was not deleted"))
    })
}

/// The resource that advice to set `flag` is meant for, and its entry.
fn flag_bearer<'a>(
    goal: &Goal,
    trouble: &'a Trouble<'_>,
    flag: Option<&str>,
    entries: &'a [Entry],
) -> Option<(&'a Resource, &'a Entry)> {
    let takes_flag = |it: &&Resource| match it.kind.role {
        Role::Instance => true,
        Role::SubResource { .. } => flag != Some(own::DELETE_CONTENTS),
        Role::Modifier { .. } => flag.is_none_or(|it| it == own::KEEP),
        Role::Operation => false,
    };
    let with_entry = |it: &'a Resource| {
        Some((
            it,
            entries.iter().find(|entry| entry.address == it.address)?,
        ))
    };
    let mut candidates = trouble
        .about
        .iter()
        .filter(takes_flag)
        .filter_map(with_entry);
    if !trouble.is_refusal {
        return candidates.next();
    }
    // A plan's clash may be carried by what is at stake, and names first what needs the flag.
    let wanted = goal.configuration.resources(goal.run.state);
    let stays =
        |it: &Resource| !goal.is_destroy && wanted.iter().any(|other| other.address == it.address);
    candidates.min_by_key(|(it, _)| {
        (
            find_name(trouble.error, &it.name).unwrap_or(usize::MAX),
            stays(it),
        )
    })
}
