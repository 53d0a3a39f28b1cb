//! A sequence, written down. Any subset of its lines is a sequence too: a line about a block that is
//! not there does nothing.

mod command;
mod event;
mod text;

use clap::ValueEnum;
use nubes_sandbox::Quirk;
use serde::{Deserialize, Serialize};
use xtask::terraform::Cli;

pub use self::command::{Command, Errand, Selection};
pub use self::event::{At, Call, Event, JobFilter, Stop};
pub use self::text::one_line;
use crate::model::{Block, Configuration, Kind, Renaming, Values};

#[derive(Debug, Clone, PartialEq)]
pub struct Script {
    pub host: Host,
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Host {
    Terraform,
    /// Terraform 1.11.
    OldTerraform,
    Tofu,
    Pulumi,
    /// The `nubes` command alone, with no state.
    Nubes,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Line {
    Add {
        label: String,
        kind: String,
        #[serde(default)]
        state: usize,
        values: Values,
    },
    /// Changes a block by a merge patch.
    Set {
        label: String,
        values: Values,
    },
    Remove(String),
    Rename {
        label: String,
        #[serde(default)]
        how: Renaming,
    },
    Apply(Run),
    Destroy(Run),
    Nubes {
        command: Command,
        #[serde(default)]
        event: Option<Event>,
    },
    /// A colleague does this in the portal, between two runs.
    Colleague(Errand),
    /// Adds so many instances that have nothing to do with the team.
    Strangers(usize),
    Quirk(Quirk),
}

/// How a plan is made and applied, and what the team does if it fails.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    pub state: usize,
    /// The provider's `on_destroy`.
    pub mode: Option<Mode>,
    /// The provider's `adopt_existing_on_create`.
    pub adopt: bool,
    pub replace: Option<String>,
    pub target: Option<String>,
    pub event: Option<Event>,
    /// How many more times to plan before the apply, to compare the plans.
    pub repeat_plan: usize,
    /// Whether to plan again after a success. That is always done after a recovery.
    pub plan_after: bool,
    /// Whether to leave a failed apply as it is, and go on with the script.
    pub leave: bool,
    /// Whether to run a failed apply again before reading its errors.
    pub insist: bool,
    /// Which piece of an error's advice to try first.
    pub advice: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Freeze,
    Rollback,
    Delete,
}

impl Mode {
    pub fn deletes_nothing(self) -> bool {
        self != Self::Delete
    }
}

impl Host {
    pub fn cli(self) -> Option<Cli> {
        match self {
            Self::Terraform => Some(Cli::Terraform1_15),
            Self::OldTerraform => Some(Cli::Terraform1_11),
            Self::Tofu => Some(Cli::OpenTofu1_11),
            Self::Pulumi | Self::Nubes => None,
        }
    }

    /// The frontend that it drives.
    pub fn frontend(self) -> &'static str {
        match self {
            Self::Terraform | Self::OldTerraform | Self::Tofu => "terraform",
            Self::Pulumi => "pulumi",
            Self::Nubes => "nubes",
        }
    }
}

impl Line {
    /// Makes this line's change, if it is an edit of the configuration.
    pub fn edit(&self, configuration: &mut Configuration) {
        match self {
            Self::Add {
                label,
                kind,
                state,
                values,
            } => configuration.put(Block {
                label: label.clone(),
                name: label.clone(),
                kind: Kind::named(kind).expect("a script names known kinds"),
                state: *state,
                values: values.clone(),
            }),
            Self::Set { label, values } => configuration.set(label, values),
            Self::Remove(label) => configuration.remove(label),
            Self::Rename { label, how } => configuration.rename(label, *how),
            _ => {}
        }
    }

    /// Whether it runs a host.
    pub fn is_run(&self) -> bool {
        matches!(self, Self::Apply(_) | Self::Destroy(_) | Self::Nubes { .. })
    }
}
