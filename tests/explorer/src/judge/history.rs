//! What the judge remembers from step to step.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use nubes_sandbox::Job;

use super::Step;
use super::evidence::makes;
use crate::hosts::Action;
use crate::model::{Name, Values, own, values};
use crate::script::{Event, Mode};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    State(usize),
    Command,
    Colleague,
}

#[derive(Default)]
pub struct History {
    /// Every job before this step.
    jobs: Vec<Job>,
    actors: HashMap<String, Actor>,
    /// For each state and thing, the values that its entry may have been given. There are several
    /// after a run that failed or had a target, since it may or may not have reached the entry.
    written: BTreeMap<(usize, Name), Vec<Values>>,
    /// The states that a failed run has left in doubt.
    unsettled: BTreeSet<usize>,
    /// The states whose run was stopped while a delete of it went on.
    outrun: BTreeSet<usize>,
    /// The operations, by state and address, that a freeze or a rollback has forgotten.
    frozen: BTreeSet<(usize, String)>,
    /// What a state has let go of since it last made it, or may have lost to a kill.
    released: BTreeSet<(usize, Name)>,
}

impl History {
    /// Takes the log of jobs as it is now. Those that are new and not the portal's are by `actor`.
    pub fn note_jobs(&mut self, jobs: Vec<Job>, actor: Actor) {
        for job in &jobs {
            let actor = if job.by_portal {
                Actor::Colleague
            } else {
                actor
            };
            self.actors.entry(job.uid.clone()).or_insert(actor);
        }
        self.jobs = jobs;
    }

    /// Takes note of a step that has been judged.
    pub fn note_step(&mut self, step: &Step) {
        let state = step.state();
        let has_erased = step
            .evidence
            .jobs
            .iter()
            .any(|it| !it.trace.erased.is_empty());
        if has_erased && step.evidence.is_disturbed && !step.outcome.is_success {
            self.outrun.insert(state);
        }
        if !step.outcome.is_success {
            self.unsettled.insert(state);
        } else if step.goal.run.target.is_none() {
            self.written.retain(|(of, _), _| *of != state);
            self.unsettled.remove(&state);
        }
        for resource in &step.resources {
            let mut values = resource.values.clone();
            values.insert(own::ADOPT.to_owned(), step.may_adopt(resource).into());
            let key = (state, resource.name.clone());
            if step.goal.run.event.as_ref().is_some_and(Event::kills) {
                self.released.insert(key.clone());
            } else if step.evidence.has_made(&resource.name) {
                self.released.remove(&key);
            }
            self.written.entry(key).or_default().push(values);
        }
        for change in step.changes().filter(|it| !step.keeps_name(it)) {
            self.released
                .extend(step.old_name(change).map(|name| (state, name)));
        }
        for change in step.changes().filter(|it| it.action.removes()) {
            let key = (state, change.address.clone());
            if change.action == Action::Delete && step.mode.is_some_and(Mode::deletes_nothing) {
                self.frozen.insert(key);
            } else {
                self.frozen.remove(&key);
            }
        }
    }

    /// Whether the user has set `flag` for `name`, in this run or in what the state may hold.
    pub fn has_asked(&self, step: &Step, name: &Name, flag: &str) -> bool {
        let earlier = self.written.get(&(step.state(), name.clone()));
        let now = step.resources.iter().filter(|it| it.name == *name);
        let mut all = earlier
            .into_iter()
            .flatten()
            .chain(now.map(|it| &it.values));
        all.any(|it| values::is_on(it, flag))
    }

    pub fn note_released(&mut self, state: usize, name: &Name) {
        self.released.insert((state, name.clone()));
    }

    pub fn was_released(&self, state: usize, name: &Name) -> bool {
        self.released.contains(&(state, name.clone()))
    }

    pub fn has_others_than(&self, actor: Actor) -> bool {
        self.actors.values().any(|it| *it != actor)
    }

    pub fn may_be_outrun(&self, state: usize) -> bool {
        self.outrun.contains(&state)
    }

    pub fn is_settled(&self, state: usize) -> bool {
        !self.unsettled.contains(&state)
    }

    pub fn was_frozen(&self, state: usize, address: &str) -> bool {
        self.frozen.contains(&(state, address.to_owned()))
    }

    /// Who started a job that is not this step's.
    pub fn actor(&self, job: &Job) -> Actor {
        self.actors
            .get(&job.uid)
            .copied()
            .unwrap_or(Actor::Colleague)
    }

    /// Who made the thing that had this name last.
    pub fn maker(&self, name: &Name) -> Option<Actor> {
        self.last(|job| makes(job, name))
    }

    /// Who last made, changed or erased `name`.
    pub fn writer(&self, name: &Name) -> Option<Actor> {
        self.last(|job| {
            let changes = !job.trace.changed.is_empty() && Name::of_job(job) == *name;
            let erases = job
                .trace
                .erased
                .iter()
                .any(|it| Name::of_thing(it) == *name);
            makes(job, name) || changes || erases
        })
    }

    /// Who last changed this parameter of an instance.
    pub fn setter(&self, instance_uid: &str, code: &str) -> Option<Actor> {
        self.last(|job| job.instance_uid == instance_uid && job.trace.changed.contains_key(code))
    }

    fn last(&self, is_it: impl Fn(&Job) -> bool) -> Option<Actor> {
        let job = self.jobs.iter().rfind(|job| is_it(job))?;
        Some(self.actor(job))
    }
}
