//! A plan as people read it.

use std::fmt;

use super::Spec;
use crate::resource::{Attribute, AttributeType, Presence, Schema};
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
    pub(super) fn new(
        spec: &Spec,
        schema: &Schema,
        prior: Option<&Object>,
        planned: &Object,
    ) -> Self {
        let before = prior.cloned().unwrap_or_default();
        let mut diff = Diff {
            exists: prior.is_some(),
            changes: Vec::new(),
        };
        diff.add(
            "",
            false,
            &schema.attributes,
            &schema.complete(&before),
            planned,
        );
        let action = match prior {
            None => Action::Create,
            Some(_) if diff.changes.is_empty() => Action::Nothing,
            Some(_) => Action::Update,
        };
        Self {
            subject: spec.to_string(),
            action,
            changes: diff.changes,
        }
    }

    /// Whether there is nothing to do.
    pub fn is_empty(&self) -> bool {
        self.action == Action::Nothing
    }
}

struct Diff {
    exists: bool,
    changes: Vec<Change>,
}

impl Diff {
    fn add(&mut self, prefix: &str, secret: bool, of: &[Attribute], from: &Object, to: &Object) {
        for attribute in of.iter().filter(|one| one.presence != Presence::Computed) {
            let (from, to) = (from.at(&attribute.name), to.at(&attribute.name));
            let (path, secret) = (
                format!("{prefix}{}", attribute.name),
                secret || attribute.sensitive,
            );
            // What is fixed at create and never reported can be neither compared nor sent.
            let unseen = self.exists
                && from.is_null()
                && attribute
                    .field
                    .as_ref()
                    .is_some_and(|field| !field.is_modifiable());
            if let (AttributeType::Object(members), Value::Object(to)) = (&attribute.ty, to) {
                let from = from.as_object().cloned().unwrap_or_default();
                self.add(&format!("{path}."), secret, members, &from, to);
            } else if from != to && to.is_known() && !to.is_null() && !unseen {
                let [from, to] = [from, to].map(|value| match value {
                    value if secret && !value.is_null() => MASK.into(),
                    value => value.mask_url_credentials(),
                });
                self.changes.push(Change {
                    attribute: path,
                    from,
                    to,
                });
            }
        }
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
        Ok(())
    }
}
