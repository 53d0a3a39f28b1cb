//! A plan as people read it.

use std::fmt;

use crate::model::Spec;
use crate::resource::decide::{Facts, Step};
use crate::resource::own::SUSPENDED;
use crate::resource::{Definition, Presence};
use crate::value::{Lookup, MASK, Object, Value};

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

/// One value that would be set.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Change {
    /// The attribute, with a dot before the member of a nested one.
    pub attribute: String,
    /// The value now; null if there is none. A secret is masked.
    pub from: Value,
    /// The value afterwards. A secret is masked.
    pub to: Value,
}

impl Plan {
    /// What `steps` make of `facts`, for the description `config`.
    pub(super) fn new(
        spec: &Spec,
        def: &Definition,
        config: &Object,
        facts: &Facts,
        steps: &[Step],
    ) -> Self {
        let is_create = matches!(steps.first(), Some(Step::Create(_)));
        let mut changes = Vec::new();
        let mut add = |attribute: String, is_secret: bool, values: [Value; 2]| {
            let [from, to] = values.map(|value| match value {
                value if is_secret && !value.is_null() => MASK.into(),
                value => value.mask_url_credentials(),
            });
            changes.push(Change {
                attribute,
                from,
                to,
            });
        };
        let is_sent = |slot| {
            steps
                .iter()
                .any(|it| matches!(it, Step::Modify { values, .. } if !values.at(slot).is_null()))
        };
        let powers = [Step::Resume, Step::Suspend].map(|step| steps.contains(&step));
        for attribute in def
            .schema
            .attributes
            .iter()
            .filter(|it| it.presence != Presence::Computed)
        {
            let (name, given) = (attribute.name.clone(), config.at(&attribute.name));
            if attribute.field.is_none()
                && is_create
                && !given.is_null()
                && *given != attribute.default
            {
                add(
                    name.clone(),
                    attribute.sensitive,
                    [attribute.default.clone(), given.clone()],
                );
            } else if name == SUSPENDED && powers[0] != powers[1] {
                add(name.clone(), false, powers.map(Value::from));
            }
            for slot in def.fields.slots().filter(|it| it.top().attribute == name) {
                if !slot.get(config).is_null() && (is_create || is_sent(slot)) {
                    let from = if is_create {
                        Value::Null
                    } else {
                        slot.field.to_attribute(facts.values.at(slot))
                    };
                    let is_secret = slot.field.has_secret() || slot.top().secret;
                    add(
                        slot.place().path.to_string(),
                        is_secret,
                        [from, slot.get(config).clone()],
                    );
                }
            }
        }
        let action = match steps.iter().any(Step::writes) {
            _ if is_create => Action::Create,
            true => Action::Update,
            false => Action::Nothing,
        };
        Self {
            subject: spec.to_string(),
            action,
            changes,
            missing: Vec::new(),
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
        for Change {
            attribute,
            from,
            to,
        } in &self.changes
        {
            match from {
                Value::Null => write!(f, "\n  + {attribute} = {}", to.to_json())?,
                _ => write!(
                    f,
                    "\n  ~ {attribute}: {} -> {}",
                    from.to_json(),
                    to.to_json()
                )?,
            }
        }
        let mut missing = self.missing.iter();
        missing.try_for_each(|what| write!(f, "\n  ! {what}"))
    }
}
