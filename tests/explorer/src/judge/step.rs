//! One plan and its apply, and the ways in which the checks look at them.

use nubes_sandbox::Job;

use super::Evidence;
use crate::hosts::{Action, Change, Goal, Message, Outcome, Plan};
use crate::model::{Name, Resource, Role, own, values};
use crate::reading::find_name;
use crate::script::{Host, Mode};

pub struct Step {
    pub host: Host,
    pub goal: Goal,
    /// The mode that the run went by.
    pub mode: Option<Mode>,
    /// What the state should hold afterwards: nothing, after a destroy.
    pub resources: Vec<Resource>,
    pub plan: Plan,
    pub outcome: Outcome,
    pub evidence: Evidence,
}

impl Step {
    pub fn state(&self) -> usize {
        self.goal.run.state
    }

    /// The entries that the plan does something with.
    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        let all = self.plan.changes.iter();
        all.filter(|it| it.action != Action::Nothing)
    }

    /// What the entry stood for before the run.
    pub fn old_name(&self, change: &Change) -> Option<Name> {
        if change.action == Action::Create {
            return None;
        }
        let mut name = Name::of(change.kind, &change.before);
        if let Some(instance) = self.evidence.before.by_uid(&name.instance) {
            name.instance.clone_from(&instance.name);
        }
        Some(name)
    }

    /// What the configuration says of the entry, unless that is to leave.
    pub fn resource(&self, change: &Change) -> Option<&Resource> {
        if matches!(change.action, Action::Delete | Action::Forget) {
            return None;
        }
        self.resources
            .iter()
            .find(|it| it.address == change.address)
    }

    /// The old name and the new one, as far as it has them.
    pub fn names(&self, change: &Change) -> Vec<Name> {
        let new = self.resource(change).map(|it| it.name.clone());
        self.old_name(change).into_iter().chain(new).collect()
    }

    pub fn keeps_name(&self, change: &Change) -> bool {
        matches!(&self.names(change)[..], [old, new] if old == new)
    }

    pub fn may_adopt(&self, resource: &Resource) -> bool {
        let own = values::get(&resource.values, own::ADOPT).as_bool();
        own.unwrap_or(self.goal.run.adopt)
    }

    /// Whether the entry was left by a create that did not finish.
    pub fn is_unfinished(&self, change: &Change) -> bool {
        change.is_tainted
            || values::is_on(&change.before, "create_unfinished")
            || !values::get(&change.before, "pending_operation").is_null()
    }

    /// Whether the plan makes the entry, goes on making it, or runs its operation again.
    pub fn is_create(&self, change: &Change) -> bool {
        let is_input = |path: &String| {
            ["runid", "params"].iter().any(|it| path.starts_with(it))
                || *path == values::squash(&change.kind.anchor)
        };
        let runs_again = change.kind.role == Role::Operation && change.changed.iter().any(is_input);
        change.action.creates() || self.is_unfinished(change) || runs_again
    }

    /// Whether the provider was asked about this entry's delete when the plan was made.
    pub fn has_destroy_plan(&self, change: &Change) -> bool {
        self.host != Host::Pulumi && change.action == Action::Delete
    }

    /// The warnings that stand at this entry, or that name it.
    pub fn warnings_about<'a>(&'a self, change: &'a Change) -> impl Iterator<Item = &'a Message> {
        let names = self.names(change);
        self.plan.outcome.warnings.iter().filter(move |warning| {
            warning.address.as_ref() == Some(&change.address)
                || names.iter().any(|it| find_name(warning, it).is_some())
        })
    }

    /// The entry that an apply's `error` is about. Terraform gives the error of a delete no address.
    pub fn subject(&self, error: &Message) -> Option<&Change> {
        let suspects = match &error.address {
            Some(address) => std::slice::from_ref(address),
            None => &self.outcome.failed,
        };
        let job = self
            .evidence
            .jobs
            .iter()
            .find(|it| error.text.contains(&it.uid));
        let rank = |change: &&Change| {
            let names = self.names(change);
            let has_job = job.is_some_and(|it| names.contains(&Name::of_job(it)));
            let place = names.iter().filter_map(|it| find_name(error, it)).min();
            let is_removal = error.address.is_some() || change.action.removes();
            (
                !has_job,
                !is_removal,
                place.unwrap_or(usize::MAX),
                change.is_deposed,
            )
        };
        // The failure of a deposed entry is not even announced, also if this very apply has deposed it.
        let creates_first = Action::Replace {
            creates_first: true,
        };
        let is_suspect = |it: &&Change| {
            let is_deposed = it.is_deposed || it.action == creates_first;
            suspects.contains(&it.address) || (error.address.is_none() && is_deposed)
        };
        self.changes().filter(is_suspect).min_by_key(rank)
    }

    /// The operation resource that `job` is the run of.
    pub fn operation_of(&self, job: &Job) -> Option<&Resource> {
        self.changes()
            .filter_map(|it| self.resource(it))
            .find(|it| {
                it.kind.role == Role::Operation
                    && it.name.instance == job.instance
                    && it.kind.operation("create", &it.values) == job.operation
                    && (it.kind.erases.is_none()
                        || it.values["params"]
                            .to_string()
                            .contains(&Name::of_job(job).own))
            })
    }

    /// The entry whose removal accounts for a job on `name`.
    pub fn removal_of(&self, name: &Name) -> Option<&Change> {
        let mut removals = self.changes().filter(|it| it.action.removes());
        removals.find(|it| self.old_name(it).as_ref() == Some(name))
    }
}

impl Change {
    /// Its action, as a violation's cause names it.
    pub fn sort(&self) -> &'static str {
        match self.action {
            _ if self.is_deposed => "delete of a deposed entry",
            Action::Replace { .. } if self.is_tainted => "replacement of a tainted entry",
            action => action.name(),
        }
    }
}
