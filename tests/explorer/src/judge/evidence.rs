//! What the sandbox recorded of one run.

use nubes_sandbox::{Job, Outcome, Request};

use crate::hosts::Message;
use crate::model::{Name, Platform};

/// How the name of an instance starts that has nothing to do with the team.
pub const STRANGER: &str = "stranger-";

#[derive(Default)]
pub struct Evidence {
    /// When the plan was made.
    pub before: Platform,
    pub after: Platform,
    /// Those that the run started.
    pub jobs: Vec<Job>,
    /// All others that were under way at some time since the plan.
    pub others: Vec<Job>,
    pub calls: Vec<Request>,
    /// Whether a fault hit the run, or anybody else was at work.
    pub is_disturbed: bool,
}

impl Evidence {
    pub fn jobs_on<'a>(&'a self, name: &'a Name) -> impl Iterator<Item = &'a Job> {
        let is_on = move |job: &&Job| match name.kind().and_then(|it| it.name_attribute()) {
            Some(_) => Name::of_job(job) == *name,
            None => job.instance == name.instance,
        };
        self.jobs.iter().filter(is_on)
    }

    pub fn has_made(&self, name: &Name) -> bool {
        self.jobs.iter().any(|job| makes(job, name))
    }

    /// The failed job that `error` names, or else one about `name`, with the platform's reason.
    pub fn failed_job<'a>(&'a self, error: &Message, name: &Name) -> Option<(&'a Job, &'a str)> {
        let with_reason = |job: &'a Job| match &job.outcome {
            Outcome::Failed(reason) => Some((job, reason.as_str())),
            _ => None,
        };
        let mut failed = self.jobs.iter().rev().filter_map(with_reason);
        let named = failed
            .clone()
            .find(|(job, _)| error.text.contains(&job.uid));
        named.or_else(|| failed.find(|(job, _)| Name::of_job(job) == *name))
    }

    /// Whether somebody else's job has touched this instance since the plan.
    pub fn is_touched(&self, instance: &str) -> bool {
        let erases = |job: &Job| job.trace.erased.iter().any(|it| it.instance == instance);
        self.others
            .iter()
            .any(|job| job.instance == instance || erases(job))
    }

    /// The job by which somebody else has made `name` since the plan.
    pub fn other_maker(&self, name: &Name) -> Option<&Job> {
        self.others.iter().find(|job| makes(job, name))
    }

    /// Whether `theirs` began during the run, and so late that no call could show it before `ours`.
    ///
    /// A read of a stranger counts as such a call: a scan was under way, and has to end with a new list.
    /// So does the check of our draft: a look has to follow it, and leaving that out excuses nothing.
    pub fn could_not_see(&self, theirs: &Job, ours: &Job) -> bool {
        let is_elsewhere = theirs.instance_uid != ours.instance_uid;
        let shows = |call: &&Request| {
            let read = call.path.strip_prefix("/instances/");
            let read = read.and_then(|uid| self.after.by_uid(uid));
            let is_list = call.path == "/instances" && !call.query.contains_key("search");
            let is_scan = read.is_some_and(|it| it.name.starts_with(STRANGER));
            let is_check = call.path.ends_with("/validate-cfs");
            read.is_some_and(|it| it.uid == theirs.instance_uid)
                || (is_elsewhere && call.method == "GET" && (is_list || is_scan))
                || (call.path.contains(&ours.uid) && (call.status == 422 || is_check))
        };
        // An instance shows where it lies only once it is created.
        let visible = match theirs.ended {
            Some(ended) if is_elsewhere => ended,
            _ => theirs.started,
        };
        let began_in_run = self.calls.first().is_some_and(|it| it.at < visible);
        let mut between = self
            .calls
            .iter()
            .filter(|it| (visible..ours.started).contains(&it.at));
        began_in_run && between.find(shows).is_none()
    }
}

pub fn makes(job: &Job, name: &Name) -> bool {
    job.trace.made.iter().any(|it| Name::of_thing(it) == *name)
}

/// The data and the instances that `job` took along with what it deleted.
pub fn contents(job: &Job) -> Vec<Name> {
    let target = Name::of_job(job);
    let erased = job.trace.erased.iter().map(Name::of_thing);
    let inside = erased.filter(|it| *it != target && (it.own.is_empty() || it.is_data()));
    inside
        .chain(job.trace.lost_data.iter().map(Name::of_thing))
        .collect()
}
