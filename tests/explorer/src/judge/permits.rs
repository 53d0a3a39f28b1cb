//! The jobs that a plan allows.

use nubes_sandbox::Job;

use super::{Fate, Step};
use crate::hosts::{Action, Change};
use crate::model::values::{self, squash};
use crate::model::{Name, Resource, Role, own};
use crate::reading::warnings::Says;

/// Attributes whose change runs an operation.
const TRIGGERS: [(&str, &str); 2] = [
    ("git_revision", "redeploy"),
    ("reconcile_trigger", "reconcile"),
];

pub struct Permit {
    /// The instance or the sub-resource.
    target: Name,
    operation: String,
    /// The squashed paths that the job may change. An empty path stands for all.
    paths: Vec<String>,
}

impl Permit {
    pub fn covers(&self, job: &Job) -> bool {
        let target = Name::of_job(job);
        // An operation's permit names no sub-resource.
        self.operation == job.operation
            && self.target.instance == target.instance
            && (self.target.own == target.own || self.target.own.is_empty())
    }

    pub fn may_change(&self, path: &str) -> bool {
        let is_inside =
            |outer: &str, inner: &str| format!("{inner}.").starts_with(&format!("{outer}."));
        (self.paths.iter()).any(|it| it.is_empty() || is_inside(it, path) || is_inside(path, it))
    }
}

pub fn of(step: &Step) -> Vec<Permit> {
    let mut permits = Permits(Vec::new());
    for change in step.changes() {
        let may_replace = step
            .warnings_about(change)
            .any(|it| it.says(Says::MayReplace));
        if (change.action.removes() || may_replace)
            && let Some(old) = step.old_name(change)
        {
            permits.removal(step, change, &old);
        }
        if let Some(resource) = step.resource(change) {
            if step.is_create(change) || may_replace {
                permits.creation(step, change, resource);
            }
            if change.action == Action::Update {
                permits.update(change, resource);
                permits.retargeting(step, change, resource);
            }
        }
        permits.waking(step, change);
    }
    permits.0
}

/// Whether the plan shows that this create will take over what exists.
pub fn shows_adoption(step: &Step, change: &Change) -> bool {
    let mut warnings = step.plan.outcome.warnings.iter();
    let is_warned =
        warnings.any(|it| it.address.as_ref() == Some(&change.address) && it.says(Says::Adoption));
    let has_id = change.kind.is_instance() && values::get(&change.after, "id").is_string();
    change.action == Action::Create && !change.kind.is_unlisted() && (is_warned || has_id)
}

struct Permits(Vec<Permit>);

impl Permits {
    fn allow(&mut self, target: &Name, operation: &str, paths: Vec<String>) {
        self.0.push(Permit {
            target: target.clone(),
            operation: operation.to_owned(),
            paths,
        });
    }

    fn allow_whole(&mut self, target: &Name, operation: &str) {
        self.allow(target, operation, vec![String::new()]);
    }

    fn removal(&mut self, step: &Step, change: &Change, old: &Name) {
        let kind = change.kind;
        match (step.fate(change), &kind.role) {
            (Fate::Undo, Role::Modifier { off }) => self.allow(old, "modify", values::paths(off)),
            (Fate::Suspend, Role::Instance) => self.allow_whole(old, "suspend"),
            (Fate::Delete, Role::Instance) => {
                self.allow_whole(old, "suspend");
                self.allow_whole(old, "delete");
            }
            (Fate::Delete, Role::SubResource { .. }) => {
                self.allow_whole(old, &kind.operation("delete", &change.before));
            }
            _ => {}
        }
    }

    fn creation(&mut self, step: &Step, change: &Change, resource: &Resource) {
        let Resource {
            kind, name, values, ..
        } = resource;
        let create = kind.operation("create", values);
        if kind.name_attribute().is_some() && !shows_adoption(step, change) {
            self.allow_whole(name, &create);
        }
        match kind.role {
            Role::Instance => {
                self.allow(name, "modify", values::paths(values));
                self.allow_whole(name, "resume");
                if values::is_on(values, own::SUSPENDED) {
                    self.allow_whole(name, "suspend");
                }
            }
            Role::SubResource { .. } => self.allow_whole(name, &kind.operation("modify", values)),
            Role::Modifier { .. } => self.allow(name, "modify", values::paths(values)),
            Role::Operation => {
                let params = values::object(values::get(values, "params").clone());
                self.allow(name, &create, values::paths(&params));
            }
        }
    }

    fn update(&mut self, change: &Change, resource: &Resource) {
        let Resource {
            kind, name, values, ..
        } = resource;
        let is_changed = |attribute: &str| change.changed.contains(&squash(attribute));
        if kind.role == Role::Operation {
            return;
        }
        self.allow(
            name,
            &kind.operation("modify", values),
            change.changed.clone(),
        );
        for (attribute, operation) in TRIGGERS {
            if is_changed(attribute) {
                self.allow(name, operation, change.changed.clone());
            }
        }
        if is_changed(own::ROTATION) {
            self.allow_whole(name, &kind.operation("delete", values));
            self.allow_whole(name, &kind.operation("create", values));
        }
        match values::get(values, own::SUSPENDED).as_bool() {
            Some(true) if is_changed(own::SUSPENDED) => self.allow_whole(name, "suspend"),
            Some(false) if is_changed(own::SUSPENDED) => self.allow_whole(name, "resume"),
            _ => {}
        }
    }

    /// What is pointed at another instance is made there. Only a modifier is undone on the old one.
    fn retargeting(&mut self, step: &Step, change: &Change, resource: &Resource) {
        if change.kind.is_instance() || !change.changed.contains(&squash(&change.kind.anchor)) {
            return;
        }
        if change.kind.role != Role::Operation {
            self.creation(step, change, resource);
        }
        if let (Role::Modifier { off }, Some(old)) = (&change.kind.role, step.old_name(change)) {
            self.allow(&old, "modify", values::paths(off));
        }
    }

    /// A sub-resource's job may wake its instance and put it back, if the plan says so or cannot.
    fn waking(&mut self, step: &Step, change: &Change) {
        let is_told = step.warnings_about(change).any(|it| it.says(Says::Waking));
        let cannot_tell = change.action.removes() && !step.has_destroy_plan(change);
        if !matches!(change.kind.role, Role::SubResource { .. }) || !(is_told || cannot_tell) {
            return;
        }
        for name in step.names(change) {
            let parent = Name::of_instance(change.kind.service(), &name.instance);
            self.allow_whole(&parent, "resume");
            self.allow_whole(&parent, "suspend");
        }
    }
}
