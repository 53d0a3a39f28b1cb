//! What a plan says will become of an entry that leaves.

use super::Step;
use crate::hosts::{Action, Change};
use crate::model::values::{self, is_on};
use crate::model::{Kind, Role, Values, own};
use crate::reading::find_name;
use crate::reading::warnings::Says;
use crate::script::{Host, Mode};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Refuse,
    Forget,
    Undo,
    Suspend,
    Delete,
}

impl Fate {
    /// The table of `docs/destroy.md`.
    fn by_flags(kind: &Kind, flags: &Values, mode: Option<Mode>) -> Self {
        let deletes_nothing = mode.is_some_and(Mode::deletes_nothing);
        match kind.role {
            _ if is_on(flags, own::KEEP) => Self::Forget,
            Role::Operation => Self::Forget,
            Role::Modifier { .. } if mode == Some(Mode::Freeze) => Self::Forget,
            Role::Modifier { .. } => Self::Undo,
            _ if is_on(flags, own::DELETE) && !deletes_nothing => Self::Delete,
            _ if *values::get(flags, own::SUSPEND) == false => Self::Forget,
            _ if mode == Some(Mode::Delete) => Self::Delete,
            _ if kind.suspends => Self::Suspend,
            _ if deletes_nothing => Self::Forget,
            _ if kind.is_data() => Self::Refuse,
            _ => Self::Delete,
        }
    }
}

impl Step {
    /// The most that the plan allows. Where it tells no fate, the flags are the limit.
    pub fn fate(&self, change: &Change) -> Fate {
        let told = match self.saved_fate(change) {
            Some(_) if self.has_stale_fate(change) => None,
            Some(fate) => Some(fate),
            None => self.warned_fate(change),
        };
        told.unwrap_or_else(|| self.fate_by_flags(change))
    }

    pub fn fate_by_flags(&self, change: &Change) -> Fate {
        // A replacement's delete goes by the flags alone. Kept refuses it under a freeze.
        let mode = if change.action == Action::Delete {
            self.mode
        } else {
            None
        };
        Fate::by_flags(change.kind, &change.before, mode)
    }

    /// The `destroy_action` in a saved Terraform plan.
    pub fn saved_fate(&self, change: &Change) -> Option<Fate> {
        if self.host == Host::Pulumi {
            return None;
        }
        Some(match change.before.get("destroy_action")?.as_str()? {
            "delete" | "erase" => Fate::Delete,
            "suspend" => Fate::Suspend,
            "undo" => Fate::Undo,
            "forget" => Fate::Forget,
            _ => Fate::Refuse,
        })
    }

    pub fn has_stale_fate(&self, change: &Change) -> bool {
        let is_removed = change.is_orphan && self.host == Host::OldTerraform;
        is_removed
            && self
                .warnings_about(change)
                .any(|it| it.says(Says::StaleFate))
    }

    fn warned_fate(&self, change: &Change) -> Option<Fate> {
        if !self.has_destroy_plan(change) {
            return None;
        }
        let name = self.old_name(change)?;
        let warnings = self.plan.outcome.warnings.iter();
        // A warning starts with its subject, and may go on to name what is inside that.
        let is_first = |at: usize, text: &str| !text[..at.saturating_sub(1)].contains('"');
        let own =
            warnings.filter(|it| find_name(it, &name).is_some_and(|at| is_first(at, &it.whole())));
        own.filter_map(|it| it.fate()).max()
    }
}
