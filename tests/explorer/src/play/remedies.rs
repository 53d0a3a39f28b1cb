//! Doing what an error advises, as a user would.

use anyhow::Result;
use serde_json::{Value, json};

use super::Player;
use super::recover::Trouble;
use crate::hosts::{Entry, Goal, Repair};
use crate::judge::{Actor, Invariant};
use crate::model::values::{self, object};
use crate::model::{Platform, Renaming, Resource, option, own};
use crate::reading::advice::Remedy;
use crate::script::{Host, Run};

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
            (Remedy::Import, Some(it), _)
                if entry(it).is_none() && self.may_import(goal, it)? =>
            {
                self.repair(goal, remedy, Repair::Import(it))
            }
            (Remedy::Untaint, Some(it), _) if is_tainted && !self.is_anothers(goal, it) => {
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
            (Remedy::DropMode, ..) => Ok(!goal.is_destroy && self.change_mode(goal, trouble)?),
            (Remedy::DeleteLeftBehind, ..) => self.delete_left_behind(goal, trouble, &entries),
            (Remedy::ChangeMode, ..) => self.change_mode(goal, trouble),
            (Remedy::DeleteInner, ..) => self.delete_inner(goal, trouble, &entries),
            (Remedy::TurnOff, ..) => self.turn_off(goal, trouble),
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
            (Remedy::Resume, ..) => self.resume(goal, trouble),
            (Remedy::RevertBeforeDestroy, ..) => self.revert_before_destroy(goal, trouble),
            (Remedy::Revert, ..) => self.revert(goal, trouble),
            _ => Ok(false),
        }
    }

    /// Whether somebody else has made the thing. The advice to untaint is only for one's own.
    fn is_anothers(&self, goal: &Goal, resource: &Resource) -> bool {
        let exists = Platform::of(&self.sandbox).has(&resource.name);
        let maker = self.history.maker(&resource.name);
        exists && maker.is_some_and(|it| it != Actor::State(goal.run.state))
    }

    /// A user knows better than to import what the state has, or is to get, under another address.
    fn may_import(&mut self, goal: &Goal, resource: &Resource) -> Result<bool> {
        let state = goal.run.state;
        let mut all = goal.configuration.resources(state);
        all.extend(self.held_blocks(state)?.resources(state));
        let has_twin = all
            .iter()
            .any(|it| it.name == resource.name && it.address != resource.address);
        // Our `pulumi import` names no provider.
        let needs_provider =
            self.host == Host::Pulumi && values::is_on(&resource.values, option::ALIAS);
        Ok(!has_twin && !needs_provider)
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

    /// Resumes an instance in its block, or else by hand.
    fn resume(&mut self, goal: &mut Goal, trouble: &Trouble<'_>) -> Result<bool> {
        let platform = Platform::of(&self.sandbox);
        let mut instances = trouble.about.iter().map(|it| &it.name.instance);
        let Some(instance) = instances.find(|it| platform.has_status(it, "suspended")) else {
            return Ok(false);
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
            let run = Run {
                target: Some(own.label.clone()),
                ..Run::default()
            };
            return self.apply_first(Remedy::Resume, goal, goal.configuration.clone(), run);
        }
        let is_resumed = self.sandbox.run(instance, "resume", json!({})).is_ok();
        self.history
            .note_jobs(self.sandbox.jobs(), Actor::Colleague);
        Ok(is_resumed)
    }
}

/// Gives false if the block is not there, or has that value already.
fn set(goal: &mut Goal, label: &str, attribute: &str, value: Value) -> bool {
    let Some(block) = goal.configuration.block_mut(label) else {
        return false;
    };
    let old = block.values.insert(attribute.to_owned(), value.clone());
    old.unwrap_or(false.into()) != value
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
