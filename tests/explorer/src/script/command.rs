//! What people do with no state: through the `nubes` command, and in the portal.

use serde::{Deserialize, Serialize};

use crate::model::Values;

/// A label names a block of the configuration, which here only describes a resource.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// `nubes create`. No command has a terminal.
    Create {
        label: String,
        #[serde(default)]
        yes: bool,
    },
    /// `nubes run ... modify`.
    Modify {
        label: String,
        values: Values,
    },
    /// `nubes run ... delete`, or the delete of a sub-resource.
    RunDelete {
        label: String,
        #[serde(default)]
        yes: bool,
    },
    /// `nubes rotate`.
    Rotate(String),
    Suspend(Selection),
    Resume(Selection),
    Delete {
        selection: Selection,
        #[serde(default)]
        with_contents: bool,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    /// A name, or the start of one followed by `*`.
    pub names: String,
    pub status: Option<String>,
    /// In place of names: the number of the state whose instances are meant.
    pub from_state: Option<usize>,
}

/// A colleague's job. One that the platform refuses does nothing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Errand {
    /// Creates what no block describes.
    Add {
        kind: String,
        values: Values,
    },
    /// Creates what this block describes.
    Create(String),
    Modify {
        label: String,
        values: Values,
    },
    Delete(String),
    Suspend(String),
    Resume(String),
}

impl Command {
    pub fn selection(&self) -> Option<&Selection> {
        match self {
            Self::Suspend(selection) | Self::Resume(selection) | Self::Delete { selection, .. } => {
                Some(selection)
            }
            _ => None,
        }
    }

    /// The same with `flag`, if it takes that and lacks it.
    pub fn with_flag(&self, flag: &str) -> Option<Self> {
        let mut command = self.clone();
        match (&mut command, flag) {
            (Self::Delete { with_contents, .. }, "--with-contents") => *with_contents = true,
            (Self::RunDelete { yes, .. } | Self::Create { yes, .. }, "--yes") => *yes = true,
            _ => {}
        }
        (command != *self).then_some(command)
    }
}

impl Selection {
    pub fn of_names(names: impl Into<String>) -> Self {
        Self {
            names: names.into(),
            ..Self::default()
        }
    }

    pub fn of_state(state: usize) -> Self {
        Self {
            from_state: Some(state),
            ..Self::default()
        }
    }

    pub fn matches_name(&self, name: &str) -> bool {
        match self.names.strip_suffix('*') {
            Some(start) => name.starts_with(start),
            None => name == self.names,
        }
    }
}
