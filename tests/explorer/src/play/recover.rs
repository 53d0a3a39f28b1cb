//! Recoverable: after any failure, running again or doing what the error says leads to an empty plan,
//! with nothing lost or doubled. Each run on the way is judged like any other.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Player, tally};
use crate::hosts::{Action, Goal, Message};
use crate::judge::{self, Exemption, Invariant, Step};
use crate::model::Resource;
use crate::reading::advice::{self, Advice, Remedy};
use crate::reading::{find_name, gist};
use crate::script::Event;

/// A chain of resources may need a round for each link.
const MOST_ROUNDS: usize = 14;

const MOST_REVERTS: usize = 4;

#[derive(Clone)]
pub struct Trouble<'a> {
    pub error: &'a Message,
    /// The resource that carries the error, and then those that it names.
    pub about: Vec<Resource>,
    /// Whether it stopped the plan.
    pub is_refusal: bool,
}

/// An error's gist, and the labels of the blocks that it is about.
type Key = (String, Vec<String>);

/// The way from a failure to a success, so far.
#[derive(Default)]
struct Recovery {
    steps: Vec<Step>,
    /// Whether the last step failed over something of others that no plan can see.
    is_exempt: bool,
    /// Each remedy that was used on an error, and after how many steps.
    tried: BTreeMap<Key, Vec<(Remedy, usize)>>,
}

impl Recovery {
    fn last(&self) -> &Step {
        self.steps.last().expect("it starts with a step")
    }

    /// An edit that is taken back is our own guess, so a dead end after it proves nothing.
    fn has_reverted(&self) -> bool {
        self.reverts() > 0
    }

    fn reverts(&self) -> usize {
        let remedies = self.tried.values().flatten();
        remedies.filter(|(it, _)| *it == Remedy::Revert).count()
    }

    /// Whether the last step is the rerun of a plan that passed and then met a fault.
    fn follows_fault(&self) -> bool {
        let [.., first, _] = &self.steps[..] else {
            return false;
        };
        first.plan.outcome.is_success
            && first.evidence.is_disturbed
            && first.evidence.others.is_empty()
    }
}

impl Trouble<'_> {
    fn key(&self) -> Key {
        let mut labels = Vec::from_iter(self.about.iter().map(|it| it.label.clone()));
        labels.sort();
        labels.dedup();
        (self.error.gist(), labels)
    }
}

impl Player<'_> {
    /// Runs, and after a failure goes on until a run succeeds. The remedies change `goal`.
    ///
    /// Gives the first run's errors, unless a fault or an exemption accounts for them.
    pub(super) fn pursue(&mut self, goal: &mut Goal) -> Result<Vec<Message>> {
        let mut recovery = Recovery::default();
        let mut is_first_exempt = false;
        while !self.is_over {
            let exemptions = self.verdict.exemptions.clone();
            recovery.steps.push(self.step(goal)?);
            let is_new = |it| self.verdict.exemptions.get(it) != exemptions.get(it);
            recovery.is_exempt = [Exemption::Unlisted, Exemption::OutsidePlan]
                .iter()
                .any(is_new);
            if recovery.steps.len() == 1 {
                is_first_exempt = recovery.is_exempt || is_new(&Exemption::CreatesFirst);
            }
            let last = recovery.last();
            // An event waits for the first plan that passes.
            if last.plan.outcome.is_success || last.evidence.is_disturbed {
                goal.run.event = None;
            }
            goal.run.repeat_plan = 0;
            if self.is_beyond_repair(goal.run.state)? {
                break;
            }
            if last.outcome.is_success {
                judge::check_not_doubled(&recovery.steps, &mut self.verdict);
                self.check_plan_is_empty(goal, last, recovery.steps.len() > 1)?;
                break;
            }
            if goal.run.leave && last.plan.outcome.is_success && last.evidence.is_disturbed {
                break;
            }
            if recovery.steps.len() > MOST_ROUNDS || recovery.reverts() >= MOST_REVERTS {
                self.give_up("the advice never ends", &recovery);
            } else if !self.respond(goal, &mut recovery)? && !self.is_over {
                self.give_up("no way past", &recovery);
            }
        }
        let first = recovery
            .steps
            .into_iter()
            .next()
            .filter(|it| !it.evidence.is_disturbed && !is_first_exempt);
        Ok(first.map_or_else(Vec::new, |it| it.outcome.errors))
    }

    /// Ends the sequence if a limit of the host or the platform leaves no way on.
    pub(super) fn is_beyond_repair(&mut self, state: usize) -> Result<bool> {
        let exemption = if self.stack(state)?.entries().is_none() {
            Exemption::EmptyState
        } else if self.has_erased_instance(state)? {
            Exemption::ErasedButListed
        } else {
            return Ok(false);
        };
        self.verdict.exempt(exemption);
        self.is_over = true;
        Ok(true)
    }

    /// Does something about the last step's errors. Gives false if there is nothing to do.
    fn respond(&mut self, goal: &mut Goal, recovery: &mut Recovery) -> Result<bool> {
        let last = recovery.last();
        let is_refusal = !last.plan.outcome.is_success;
        // After a fault, the first thing to do is to run again.
        if last.evidence.is_disturbed
            && (!is_refusal || last.goal.run.event == Some(Event::ListForbidden))
        {
            return Ok(true);
        }
        if !is_refusal && std::mem::take(&mut goal.run.insist) {
            return Ok(true);
        }
        let errors = last.outcome.errors.clone();
        let mut troubles = Vec::new();
        for error in &errors {
            troubles.push(self.trouble(goal, last, error)?);
        }
        let mut has_acted = false;
        let steps = self.tally.steps;
        for trouble in &troubles {
            has_acted |= self.follow_advice(goal, trouble, recovery, has_acted)?;
            // An apply in between, or an edit taken back, may well have settled the other errors.
            if self.tally.steps > steps || (has_acted && recovery.has_reverted()) {
                return Ok(has_acted);
            }
        }
        // With no advice, a user tries again, and then takes the edit back.
        for trouble in &troubles {
            let mut used = recovery.tried.get(&trouble.key()).into_iter().flatten();
            let is_fresh = !is_refusal && used.all(|(it, _)| *it != Remedy::RunAgain);
            let remedy = if is_fresh {
                Remedy::RunAgain
            } else {
                Remedy::Revert
            };
            has_acted = has_acted || self.use_first(goal, trouble, &[remedy], recovery)?;
        }
        Ok(has_acted)
    }

    /// Follows a piece of the error's advice that has not been tried on it, if one fits.
    fn follow_advice(
        &mut self,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
        recovery: &mut Recovery,
        has_acted: bool,
    ) -> Result<bool> {
        let advice = advice::read(trouble.error);
        let used = recovery
            .tried
            .get(&trouble.key())
            .cloned()
            .unwrap_or_default();
        let round = recovery.steps.len();
        match used.last() {
            // The resources of one block share their remedy, unless that is a command for each.
            Some((remedy @ (Remedy::Import | Remedy::Untaint), at)) if *at == round => {
                return self.use_first(goal, trouble, &[*remedy], recovery);
            }
            Some((_, at)) if *at == round => return Ok(false),
            Some((remedy, at))
                if at + 1 == round
                    && is_promise(*remedy, &advice, goal)
                    && !recovery.has_reverted() =>
            {
                let cause = format!("{remedy:?} did not help: {}", trouble.error.gist());
                self.verdict
                    .violate(Invariant::Recoverable, cause, trouble.error.whole());
            }
            _ => {}
        }
        let mut remedies = advice.remedies.clone();
        remedies.retain(|it| *it == Remedy::Revert || used.iter().all(|(other, _)| other != it));
        let first = goal.run.advice % remedies.len().max(1);
        remedies.rotate_left(first);
        if self.use_first(goal, trouble, &remedies, recovery)? {
            for sentence in &advice.unread {
                tally::count(&mut self.tally.unread_advice, gist(sentence));
            }
            return Ok(true);
        }
        if used.is_empty() && !has_acted {
            self.report_useless(trouble, &advice, recovery);
        }
        Ok(false)
    }

    fn use_first(
        &mut self,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
        remedies: &[Remedy],
        recovery: &mut Recovery,
    ) -> Result<bool> {
        for remedy in remedies {
            if self.use_remedy(*remedy, goal, trouble)? {
                self.shell.note(format!("--- that was: {remedy:?}"));
                tally::count(&mut self.tally.remedies, format!("{remedy:?}"));
                let round = recovery.steps.len();
                recovery
                    .tried
                    .entry(trouble.key())
                    .or_default()
                    .push((*remedy, round));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For an error none of whose advice could be followed.
    fn report_useless(&mut self, trouble: &Trouble<'_>, advice: &Advice, recovery: &Recovery) {
        let error = trouble.error;
        let cause = if let Some(sentence) = advice.unread.first() {
            format!("the table of advice cannot follow: {}", gist(sentence))
        } else if advice.is_unconditional && !recovery.has_reverted() {
            format!("the advice does not fit: {}", error.gist())
        } else if trouble.is_refusal && recovery.follows_fault() {
            format!(
                "after a fault the plan is refused, with no advice: {}",
                error.gist()
            )
        } else {
            return;
        };
        self.verdict
            .violate(Invariant::Recoverable, cause, error.whole());
    }

    fn give_up(&mut self, why: &str, recovery: &Recovery) {
        let error = &recovery.last().outcome.errors[0];
        if recovery.has_reverted() || recovery.is_exempt {
            tally::count(&mut self.tally.dead_ends, error.gist());
        } else {
            let cause = format!("{why}: {}", error.gist());
            self.verdict
                .violate(Invariant::Recoverable, cause, error.whole());
        }
        self.is_over = true;
    }

    fn trouble<'a>(&mut self, goal: &Goal, step: &Step, error: &'a Message) -> Result<Trouble<'a>> {
        let state = goal.run.state;
        let carrier = error
            .address
            .as_ref()
            .or(step.subject(error).map(|it| &it.address));
        let mut about = goal.configuration.resources(state);
        about.extend(self.held_blocks(state)?.resources(state));
        let rank = |it: &Resource| match carrier {
            Some(address) if *address == it.address => Some(0),
            _ => find_name(error, &it.name).map(|at| at + 1),
        };
        about.retain(|it| rank(it).is_some());
        about.sort_by_key(rank);
        Ok(Trouble {
            error,
            about,
            is_refusal: !step.plan.outcome.is_success,
        })
    }

    fn check_plan_is_empty(&mut self, goal: &Goal, last: &Step, is_recovery: bool) -> Result<()> {
        let is_asked = is_recovery || goal.run.plan_after;
        let event = last.goal.run.event.as_ref();
        let may_differ = !last.evidence.others.is_empty()
            || event.is_some_and(Event::needs_timeout)
            || judge::is_cut_across_providers(last);
        if !is_asked || may_differ {
            return Ok(());
        }
        let invariant = if is_recovery {
            Invariant::Recoverable
        } else {
            Invariant::True
        };
        let mut goal = self.as_it_is_run(goal);
        goal.run.replace = None;
        let stack = self.stack(goal.run.state)?;
        if goal.is_destroy {
            if let Some(entry) = stack.entries().unwrap_or_default().first() {
                self.verdict
                    .violate(invariant, "a destroy left an entry", &entry.address);
            }
            return Ok(());
        }
        let plan = stack.plan(&goal)?;
        if let Some(error) = plan.outcome.errors.first() {
            let cause = format!("the next plan is refused: {}", error.gist());
            self.verdict.violate(invariant, cause, error.whole());
        } else if let Some(it) = plan.changes.iter().find(|it| it.action != Action::Nothing) {
            let cause = format!(
                "the next plan is not empty: {} of {}",
                it.sort(),
                it.kind.class()
            );
            self.verdict
                .violate(invariant, cause, format!("{} {:?}", it.address, it.changed));
        }
        Ok(())
    }
}

/// Whether the same error after `remedy` is the advice's fault. With these it may be the value's.
fn is_promise(remedy: Remedy, advice: &Advice, goal: &Goal) -> bool {
    match remedy {
        // It only clears the way for running again.
        Remedy::Untaint => !advice.remedies.contains(&Remedy::RunAgain),
        Remedy::RunAgain | Remedy::Revert => false,
        Remedy::ChangeMode => goal.is_destroy,
        _ => true,
    }
}
