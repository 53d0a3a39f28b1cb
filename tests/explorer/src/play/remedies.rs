//! Doing what an error advises, as a user would.

use anyhow::Result;
use serde_json::{Value, json};

use super::Player;
use super::recover::Trouble;
use crate::hosts::{Entry, Goal, Repair};
use crate::judge::{Actor, Invariant};
use crate::model::values::{self, Values, object};
use crate::model::{Configuration, Platform, Renaming, Resource, Role, own};
use crate::reading::advice::Remedy;
use crate::reading::find_name;
use crate::script::{Host, Mode, Run};

impl Player<'_> {
    /// Gives false, with nothing done, if the remedy does not fit the situation.
    pub(super) fn use_remedy(
        &mut self,
        remedy: Remedy,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
    ) -> Result<bool> {
        let entries = self.stack(goal.run.state)?.entries().unwrap_or_default();
        let entry = |it: &Resource| entries.iter().find(|entry| entry.address == it.address);
        let is_wanted = |it: &&Resource| {
            let block = goal.configuration.block(&it.label);
            !goal.is_destroy && block.is_some_and(|block| block.has(&it.address))
        };
        let wanted = trouble.about.iter().find(is_wanted);
        let leaving = trouble
            .about
            .iter()
            .find(|it| !is_wanted(it) && entry(it).is_some());
        let is_tainted = wanted.and_then(entry).is_some_and(|it| it.is_tainted);
        match (remedy, wanted, leaving) {
            (Remedy::RunAgain, ..) => Ok(true),
            (Remedy::Refresh, ..) => Ok(!std::mem::replace(&mut goal.is_stale, true)),
            (Remedy::Unlock, ..) => self.repair(goal, remedy, Repair::Unlock),
            (Remedy::Import, Some(it), _) if entry(it).is_none() && !is_written_twice(goal, it) => {
                self.repair(goal, remedy, Repair::Import(it))
            }
            (Remedy::Untaint, Some(it), _) if is_tainted => {
                self.repair(goal, remedy, Repair::Untaint(it))
            }
            (Remedy::DropFromState, _, Some(it)) => self.repair(goal, remedy, Repair::Drop(it)),
            (Remedy::Adopt, Some(it), _) => Ok(set(goal, &it.label, own::ADOPT, true.into())),
            (Remedy::SetOption(name, is_on), ..) => {
                let mut about = trouble.about.iter();
                Ok(about.any(|it| set(goal, &it.label, name, is_on.into())))
            }
            (Remedy::RecordMove, ..) => Ok(record_move(goal, trouble, &entries)),
            (Remedy::StoreFlag(flag), ..) => self.store_flag(goal, trouble, Some(flag), &entries),
            (Remedy::StoreFlags, ..) => self.store_flag(goal, trouble, None, &entries),
            (Remedy::ChangeMode, ..) => self.change_mode(goal),
            (Remedy::RemoveFirst, ..) => self.remove_operation(goal, trouble),
            (Remedy::DestroyFirst, Some(it), _) => {
                let mut without = goal.configuration.clone();
                without.remove(&it.label);
                self.apply_first(remedy, goal, without, Run::default())
            }
            (Remedy::Rotate, Some(it), _) if it.kind.type_name().ends_with("user") => {
                goal.run.replace = None;
                let next = values::text(values::get(&it.values, own::ROTATION)) + "1";
                Ok(set(goal, &it.label, own::ROTATION, next.into()))
            }
            (Remedy::Replace, Some(it), _) => {
                Ok(goal.run.replace.replace(it.label.clone()).is_none())
            }
            (Remedy::RaiseCores, ..) => {
                let resources = goal.configuration.resources(goal.run.state);
                let mut vdcs = resources.iter().filter(|it| it.kind.kind == "vc_vdc");
                Ok(vdcs.any(|it| set(goal, &it.label, "cpu_allocated", 200.into())))
            }
            (Remedy::Resume, ..) => Ok(self.resume(goal, trouble)),
            (Remedy::Revert, ..) => self.revert(goal, trouble),
            _ => Ok(false),
        }
    }

    fn repair(&mut self, goal: &Goal, remedy: Remedy, repair: Repair<'_>) -> Result<bool> {
        if let Repair::Drop(it) = repair {
            self.history.note_released(goal.run.state, &it.name);
        }
        let outcome = self.stack(goal.run.state)?.repair(repair)?;
        if let Some(error) = outcome.errors.first() {
            let cause = format!("{remedy:?} fails: {}", error.gist());
            self.verdict
                .violate(Invariant::Recoverable, cause, error.whole());
        }
        Ok(outcome.is_success)
    }

    /// Runs the apply that `remedy` asks for, before `goal` is tried again.
    fn apply_first(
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
    fn store_flag(
        &mut self,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
        flag: Option<&'static str>,
        entries: &[Entry],
    ) -> Result<bool> {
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

    /// Resumes an instance in its block, or else by hand.
    fn resume(&mut self, goal: &mut Goal, trouble: &Trouble<'_>) -> bool {
        let platform = Platform::of(&self.sandbox);
        let mut instances = trouble.about.iter().map(|it| &it.name.instance);
        let Some(instance) = instances.find(|it| platform.has_status(it, "suspended")) else {
            return false;
        };
        let resources = goal.configuration.resources(goal.run.state);
        let own = resources
            .iter()
            .find(|it| it.kind.is_instance() && it.name.instance == *instance);
        if let Some(own) = own
            && !goal.is_destroy
        {
            goal.configuration
                .set(&own.label, &object(json!({own::SUSPENDED: false})));
            return true;
        }
        let is_resumed = self.sandbox.run(instance, "resume", json!({})).is_ok();
        self.history
            .note_jobs(self.sandbox.jobs(), Actor::Colleague);
        is_resumed
    }

    fn change_mode(&mut self, goal: &mut Goal) -> Result<bool> {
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
            ..Run::default()
        };
        self.apply_first(Remedy::ChangeMode, goal, goal.configuration.clone(), run)
    }

    fn remove_operation(&mut self, goal: &mut Goal, trouble: &Trouble<'_>) -> Result<bool> {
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

/// Gives false if the block is not there, or has that value already.
fn set(goal: &mut Goal, label: &str, attribute: &str, value: Value) -> bool {
    let Some(block) = goal.configuration.block_mut(label) else {
        return false;
    };
    let old = block.values.insert(attribute.to_owned(), value.clone());
    old.unwrap_or(false.into()) != value
}

/// A user who has written one thing twice knows better than to import it again.
fn is_written_twice(goal: &Goal, resource: &Resource) -> bool {
    let resources = goal.configuration.resources(goal.run.state);
    resources
        .iter()
        .filter(|it| it.name == resource.name)
        .count()
        > 1
}

fn record_move(goal: &mut Goal, trouble: &Trouble<'_>, entries: &[Entry]) -> bool {
    let mut has_acted = false;
    for rename in &mut goal.configuration.renames {
        let is_meant = trouble.about.iter().any(|it| it.label == rename.label);
        let is_pending = entries
            .iter()
            .any(|it| it.address.split('[').next() == Some(&rename.from));
        if is_meant && is_pending && rename.how != Renaming::Moved {
            rename.how = Renaming::Moved;
            has_acted = true;
        }
    }
    has_acted
}
