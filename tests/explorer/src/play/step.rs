//! One plan and its apply, with its event, and the evidence for the judge.

use anyhow::Result;
use nubes_sandbox::{Job, Outcome};

use super::events::SHORT_TIMEOUT;
use super::{Player, tally};
use crate::hosts::Goal;
use crate::judge::{self, Actor, Evidence, Step, steady};
use crate::model::{Name, Platform, own};
use crate::script::Event;

/// The sandbox when a plan is made.
pub struct Start {
    platform: Platform,
    jobs: Vec<Job>,
    /// How many calls there had been when the apply began.
    calls: usize,
}

impl Player<'_> {
    /// If the plan is refused, its outcome is the step's.
    pub(super) fn step(&mut self, goal: &Goal) -> Result<Step> {
        let state = goal.run.state;
        let event = goal.run.event.as_ref();
        let goal = self.as_it_is_run(goal);
        // What the plan says with nothing in its way, to compare with.
        let unhindered = match event {
            Some(Event::ListForbidden) => Some(self.stack(state)?.plan(&goal)?),
            _ => None,
        };
        let mut start = self.begin(event);

        let mode = self.stack(state)?.mode(&goal);
        let plan = self.stack(state)?.plan(&goal)?;
        for _ in 0..goal.run.repeat_plan {
            // An empty plan, or one with a single entry, has no order to depend on.
            if plan.outcome.is_success && plan.changes.len() < 2 {
                break;
            }
            let again = self.stack(state)?.plan_again(&goal)?;
            steady::check(&plan, &again, &mut self.verdict);
        }
        let is_applied = plan.outcome.is_success;
        let outcome = if is_applied {
            self.begin_apply(&mut start, event);
            self.stack(state)?.apply(&goal)?
        } else {
            for error in &plan.outcome.errors {
                tally::count(&mut self.tally.refusals, error.gist());
            }
            plan.outcome.clone()
        };

        let step = Step {
            host: self.host,
            resources: if goal.is_destroy {
                Vec::new()
            } else {
                goal.configuration.resources(state)
            },
            evidence: self.end(start, event),
            goal,
            mode,
            plan,
            outcome,
        };
        if is_applied {
            judge::check(&step, &self.history, &mut self.verdict);
            if let Some(plan) = &unhindered {
                judge::check_guard_holds(&step, plan, &mut self.verdict);
            }
            self.history.note_step(&step);
            self.note_stored(&step)?;
        }
        self.history
            .note_jobs(self.sandbox.jobs(), Actor::State(state));
        Ok(step)
    }

    pub(super) fn as_it_is_run(&self, goal: &Goal) -> Goal {
        let mut goal = goal.clone();
        goal.is_stale |= self.history.has_others_than(Actor::State(goal.run.state));
        goal.is_stale |= self.history.may_be_outrun(goal.run.state);
        if goal.run.event.as_ref().is_some_and(Event::needs_timeout) {
            for block in &mut goal.configuration.blocks {
                if block.kind.name_attribute().is_some() {
                    block
                        .values
                        .insert(own::TIMEOUT.to_owned(), SHORT_TIMEOUT.into());
                }
            }
        }
        goal
    }

    pub(super) fn begin(&mut self, event: Option<&Event>) -> Start {
        self.tally.steps += 1;
        self.events.before_plan(&self.sandbox, event);
        Start {
            platform: Platform::of(&self.sandbox),
            jobs: self.sandbox.jobs(),
            calls: usize::MAX,
        }
    }

    pub(super) fn begin_apply(&self, start: &mut Start, event: Option<&Event>) {
        start.calls = self.sandbox.requests().len();
        self.events
            .before_apply(&self.sandbox, event, &self.all_blocks);
    }

    pub(super) fn end(&mut self, start: Start, event: Option<&Event>) -> Evidence {
        let has_happened = self.events.after_run(&self.sandbox);
        if has_happened {
            self.tally.events_met.push(self.verdict.line);
        }
        let mut evidence = Evidence {
            before: start.platform,
            after: Platform::of(&self.sandbox),
            calls: self
                .sandbox
                .requests()
                .into_iter()
                .skip(start.calls)
                .collect(),
            ..Evidence::default()
        };
        let mut all = Vec::new();
        for (index, job) in self.sandbox.jobs().into_iter().enumerate() {
            match start.jobs.get(index) {
                Some(earlier) if earlier.outcome != Outcome::Running => continue,
                None if !job.by_portal => evidence.jobs.push(job.clone()),
                _ => evidence.others.push(job.clone()),
            }
            all.push(job);
        }
        self.note_jobs(&all);
        let is_constant = event.is_some_and(|it| it.needs_timeout() || *it == Event::ListForbidden);
        evidence.is_disturbed = has_happened || is_constant || !evidence.others.is_empty();
        evidence
    }

    pub(super) fn note_jobs(&self, jobs: &[Job]) {
        for job in jobs {
            let whose = if job.by_portal {
                "colleague's job"
            } else {
                "job"
            };
            let mut line = format!(
                "  {whose}: {} of {}: {:?}",
                job.operation,
                Name::of_job(job),
                job.outcome
            );
            let trace = &job.trace;
            for (verb, things) in [
                ("made", &trace.made),
                ("erased", &trace.erased),
                ("cut off", &trace.lost_data),
            ] {
                line.extend(
                    things
                        .iter()
                        .map(|it| format!("; {verb} {}", Name::of_thing(it))),
                );
            }
            for (code, it) in &trace.changed {
                line += &format!("; {code}: {} -> {}", it.before, it.after);
            }
            self.shell.note(line);
        }
    }
}
