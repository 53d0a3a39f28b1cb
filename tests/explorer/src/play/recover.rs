//! Recoverable: after any failure, running again or doing what the error says leads to an empty plan,
//! with nothing lost or doubled. Each run on the way is judged like any other.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Player, tally};
use crate::hosts::{Goal, Message};
use crate::judge::{self, Exemption, Invariant, Step};
use crate::model::Resource;
use crate::reading::advice::{self, Advice, Remedy};
use crate::reading::{find_name, gist};

/// A chain of resources may need a round for each link.
const MOST_ROUNDS: usize = 14;

/// An error, and the resources that it is about: the one that carries it, and then those that it names.
pub struct Trouble<'a> {
    pub error: &'a Message,
    pub about: Vec<Resource>,
}

/// The remedies that have been used on each error.
type Tried = BTreeMap<(String, Vec<String>), Vec<Remedy>>;

impl Player<'_> {
    /// Runs, and after a failure goes on until a run succeeds. The remedies change `goal`.
    ///
    /// Gives the first run's errors, if no fault caused them.
    pub(super) fn pursue(&mut self, goal: &mut Goal) -> Result<Vec<Message>> {
        let mut steps = vec![self.step(goal)?];
        goal.run.event = None;
        goal.run.repeat_plan = 0;
        let mut tried = Tried::new();
        loop {
            let last = &steps[steps.len() - 1];
            if self.stack(goal.run.state)?.entries().is_none() {
                self.verdict.exempt(Exemption::EmptyState);
                self.is_over = true;
            } else if last.outcome.is_success {
                judge::check_not_doubled(&steps, &mut self.verdict);
                self.check_plan_is_empty(goal, last, steps.len() > 1)?;
            } else if steps.len() > MOST_ROUNDS {
                self.give_up("the advice never ends", &last.outcome.errors[0]);
            } else if !(goal.run.leave && last.plan.outcome.is_success) {
                self.respond(goal, &steps, &mut tried)?;
                if !self.is_over {
                    steps.push(self.step(goal)?);
                    continue;
                }
            }
            let first = steps.swap_remove(0);
            return Ok(if first.evidence.is_disturbed {
                Vec::new()
            } else {
                first.outcome.errors
            });
        }
    }

    /// Does one thing about each error of the last step.
    fn respond(&mut self, goal: &mut Goal, steps: &[Step], tried: &mut Tried) -> Result<()> {
        let last = &steps[steps.len() - 1];
        let is_refusal = !last.plan.outcome.is_success;
        // The first thing to do after a fault is to run again.
        if last.evidence.is_disturbed && (!is_refusal || last.goal.run.event.is_some()) {
            return Ok(());
        }
        let follows_fault = matches!(steps, [first, _] if first.plan.outcome.is_success
            && first.evidence.is_disturbed
            && first.evidence.others.is_empty());
        let mut troubles = Vec::new();
        for error in &last.outcome.errors {
            troubles.push(self.trouble(goal, last, error)?);
        }
        let mut has_acted = false;
        let mut seen = Vec::new();
        for trouble in &troubles {
            let mut labels = Vec::from_iter(trouble.about.iter().map(|it| it.label.clone()));
            labels.sort();
            labels.dedup();
            // The resources of one block share their remedy.
            if seen.contains(&labels) || self.is_over {
                continue;
            }
            seen.push(labels.clone());
            let used = tried.entry((trouble.error.gist(), labels)).or_default();
            let advice = advice::read(trouble.error);
            if self.follow(goal, trouble, &advice, used)? {
                has_acted = true;
                continue;
            }
            if used.is_empty() && !has_acted {
                self.report_useless(trouble.error, &advice, follows_fault && is_refusal);
            }
            // With no advice, a user tries again, and then takes the edit back.
            let mut fallbacks = vec![Remedy::RunAgain, Remedy::Revert];
            fallbacks.retain(|it| *it == Remedy::Revert || !(is_refusal || used.contains(it)));
            has_acted |= self.use_first(goal, trouble, &fallbacks, used)?;
        }
        if !has_acted && !self.is_over {
            self.give_up("no way past", &last.outcome.errors[0]);
        }
        Ok(())
    }

    /// Follows a piece of `advice` that has not been tried on this error, if one fits.
    fn follow(
        &mut self,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
        advice: &Advice,
        used: &mut Vec<Remedy>,
    ) -> Result<bool> {
        if let Some(last) = used
            .last()
            .filter(|it| ![Remedy::RunAgain, Remedy::Revert].contains(it))
        {
            let cause = format!("{last:?} did not help: {}", trouble.error.gist());
            self.verdict
                .violate(Invariant::Recoverable, cause, trouble.error.whole());
        }
        let mut remedies = advice.remedies.clone();
        remedies.retain(|it| !used.contains(it));
        let first = goal.run.advice % remedies.len().max(1);
        remedies.rotate_left(first);
        let has_acted = self.use_first(goal, trouble, &remedies, used)?;
        for sentence in advice.unread.iter().filter(|_| has_acted) {
            tally::count(&mut self.tally.unread_advice, gist(sentence));
        }
        Ok(has_acted)
    }

    fn use_first(
        &mut self,
        goal: &mut Goal,
        trouble: &Trouble<'_>,
        remedies: &[Remedy],
        used: &mut Vec<Remedy>,
    ) -> Result<bool> {
        for remedy in remedies {
            if self.use_remedy(*remedy, goal, trouble)? {
                self.shell.note(format!("--- that was: {remedy:?}"));
                tally::count(&mut self.tally.remedies, format!("{remedy:?}"));
                used.push(*remedy);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For an error none of whose advice could be followed.
    fn report_useless(&mut self, error: &Message, advice: &Advice, is_refusal_after_fault: bool) {
        let cause = if let Some(sentence) = advice.unread.first() {
            format!("the table of advice cannot follow: {}", gist(sentence))
        } else if advice.is_unconditional {
            format!("the advice does not fit: {}", error.gist())
        } else if is_refusal_after_fault {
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

    fn give_up(&mut self, why: &str, error: &Message) {
        let cause = format!("{why}: {}", error.gist());
        self.verdict
            .violate(Invariant::Recoverable, cause, error.whole());
        self.is_over = true;
    }

    fn trouble<'a>(&mut self, goal: &Goal, step: &Step, error: &'a Message) -> Result<Trouble<'a>> {
        let carrier = error
            .address
            .as_ref()
            .or(step.subject(error).map(|it| &it.address));
        let state = goal.run.state;
        let mut about = goal.configuration.resources(state);
        about.extend(self.held_blocks(state)?.resources(state));
        let rank = |it: &Resource| match carrier {
            Some(address) if *address == it.address => Some(0),
            _ => find_name(error, &it.name).map(|at| at + 1),
        };
        about.retain(|it| rank(it).is_some());
        about.sort_by_key(rank);
        Ok(Trouble { error, about })
    }

    fn check_plan_is_empty(&mut self, goal: &Goal, last: &Step, is_recovery: bool) -> Result<()> {
        let is_asked = is_recovery || goal.run.plan_after;
        if !is_asked || last.evidence.is_disturbed {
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
        let mut changes = plan.changes.iter();
        if let Some(error) = plan.outcome.errors.first() {
            let cause = format!("the next plan is refused: {}", error.gist());
            self.verdict.violate(invariant, cause, error.whole());
        } else if let Some(it) = changes.find(|it| it.action != crate::hosts::Action::Nothing) {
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
