//! A plan as people read it.

use std::fmt;

use crate::model::Spec;
use crate::resource::model::{Change, Step};
use crate::resource::own::SUSPENDED;
use crate::resource::pipeline::Planned;
use crate::resource::{Definition, Slot};
use crate::value::{Lookup, Object, Value};

/// What [`Client::ensure`](super::Client::ensure) would do. `Display` gives a diff, with no secret.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The resource: its type and its name.
    pub subject: String,
    /// What would happen to it.
    pub action: Action,
    /// The values that would be set.
    pub changes: Vec<Change>,
    /// Its parent and its references that do not exist. `ensure` fails until they do.
    pub missing: Vec<String>,
}

/// What would happen to a resource.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// It does not exist, or its create never ended.
    Create,
    /// It differs.
    Update,
    /// It is as described.
    Nothing,
}

impl Plan {
    /// The decision for the description `config`, as people read it.
    pub(super) fn new(
        spec: &Spec,
        def: &Definition,
        config: &Object,
        planned: &Planned<'_>,
    ) -> Self {
        let steps = &planned.decision.steps;
        let action = match steps.iter().find(|it| !it.is_power()) {
            Some(Step::Create(_)) => Action::Create,
            _ if steps.iter().any(Step::writes) => Action::Update,
            _ => Action::Nothing,
        };
        let live = planned.facts.sight.get().map(|it| &it.values);
        let is_sent = |slot: Slot<'_>| {
            let mut steps = steps.iter();
            steps.any(|it| matches!(it, Step::Modify(values) if !values.at(slot).is_null()))
        };
        let resumes = steps.contains(&Step::Resume);
        let suspends = steps.contains(&Step::Suspend);

        let mut changes = Vec::new();
        for attribute in &def.schema.attributes {
            let name = &attribute.name;
            let given = config.at(name);
            let is_own_and_set =
                attribute.is_own_input() && !given.is_null() && *given != attribute.default;
            if is_own_and_set && action == Action::Create {
                let from = attribute.default.clone();
                changes.push(Change::new(name, attribute.sensitive, from, given.clone()));
            } else if name == SUSPENDED && resumes != suspends {
                changes.push(Change::new(name, false, resumes.into(), suspends.into()));
            }

            for slot in def.fields.slots().filter(|it| it.top().attribute == *name) {
                let from = match live {
                    _ if slot.get(config).is_null() => continue,
                    _ if action == Action::Create => Value::Null,
                    Some(live) if is_sent(slot) => slot.field.to_attribute(live.at(slot)),
                    _ => continue,
                };
                let is_secret = slot.field.has_secret() || slot.top().secret;
                let path = slot.place().path.to_string();
                changes.push(Change::new(
                    &path,
                    is_secret,
                    from,
                    slot.get(config).clone(),
                ));
            }
        }

        let missing = planned.facts.missing.iter();
        let missing = missing.map(|it| format!("{}: {:?} does not exist", it.attribute, it.text));
        Self {
            subject: spec.to_string(),
            action,
            changes,
            missing: missing.collect(),
        }
    }

    /// Whether there is nothing to do.
    pub fn is_empty(&self) -> bool {
        self.action == Action::Nothing
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.action {
            Action::Create => write!(f, "+ {} will be created", self.subject)?,
            Action::Update => write!(f, "~ {} will be updated", self.subject)?,
            Action::Nothing => write!(f, "{} is up to date", self.subject)?,
        }
        for change in &self.changes {
            write!(f, "\n  {change}")?;
        }
        let mut missing = self.missing.iter();
        missing.try_for_each(|what| write!(f, "\n  ! {what}"))
    }
}
