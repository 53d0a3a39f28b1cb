//! What comes out of a decision.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::facts::{Question, Seen};
use super::notice::Notice;
use super::refusal::Refusal;
use crate::resource::ledger::Intent;
use crate::resource::schema::Params;

/// What is to be done with one resource, and what the user is to know of that.
#[derive(Debug, Clone, Default)]
pub struct Decision {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// What a plan tells.
    pub notices: Vec<Notice>,
    /// What stands in the way. The same run may yet remove it, so a plan warns and an apply refuses.
    pub obstacles: Vec<Refusal>,
    /// What it claims in the ledger.
    pub intent: Option<Intent>,
    /// The most that an apply of this plan may do.
    pub limit: Limit,
    /// The facts that it still needs. No step runs while there is one.
    pub questions: Vec<Question>,
    /// Whether its job is safe only on facts that are read again just before it runs.
    pub needs_last_look: bool,
}

impl Decision {
    /// A fact, if it is seen. One that nobody has looked for is asked for, and one that could not
    /// be read is an obstacle.
    pub fn consult<'a, T>(&mut self, question: Question, fact: &'a Seen<T>) -> Option<&'a T> {
        match fact {
            Seen::Yes(fact) => return Some(fact),
            Seen::NotAsked if self.questions.contains(&question) => {}
            Seen::NotAsked => self.questions.push(question),
            Seen::Failed(error) => {
                let obstacle = Refusal::Unreadable(question, error.clone());
                self.obstacles.push(obstacle);
            }
        }
        None
    }

    /// Whether it takes over something that exists.
    pub fn adopts(&self) -> bool {
        self.intent == Some(Intent::Adopts) && self.steps.first() == Some(&Step::Adopt)
    }
}

/// One thing that an apply does.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    /// Make it, with these values.
    Create(Params),
    /// Take over what exists.
    Adopt,
    /// Start it again.
    Resume,
    /// Set these values. All others stay as they are.
    Modify(Params),
    /// Run a further operation.
    Run(&'static str),
    /// Stop it, and keep its data.
    Suspend,
    /// Take it away for good.
    Delete,
    /// Set its parameters back to these values.
    Undo(Params),
    /// Remove an empty instance.
    Discard,
    /// Resume its parent, for the sake of the next steps.
    Wake,
    /// Suspend its parent again, unless another job still needs that running.
    PutBack,
}

impl Step {
    /// Whether it writes to the platform.
    pub fn writes(&self) -> bool {
        *self != Self::Adopt
    }

    /// Whether it stops or starts an instance.
    pub fn is_power(&self) -> bool {
        matches!(
            self,
            Self::Resume | Self::Suspend | Self::Wake | Self::PutBack
        )
    }
}

/// What a destroy does with a resource.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// It is only taken out of the state.
    Forget(Left),
    /// Its unfinished create is left to the resource that replaces it.
    HandOver,
    /// It is an empty instance, and is removed.
    Discard,
    /// It is stopped.
    Suspend,
    /// What it has set is set back.
    Undo,
    /// It is taken away for good.
    Delete,
}

impl Fate {
    /// Whether it takes more away than `other`.
    pub fn is_worse_than(self, other: Self) -> bool {
        self.rank() > other.rank()
    }

    fn rank(self) -> u8 {
        match self {
            Self::Forget(_) | Self::HandOver => 0,
            Self::Discard => 1,
            Self::Suspend | Self::Undo => 2,
            Self::Delete => 3,
        }
    }
}

/// Why a destroy leaves something on the platform.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Left {
    /// A flag or the mode says so.
    AsAsked,
    /// Nothing can take it away.
    NoDelete,
    /// Another resource holds it.
    HeldByAnother,
    /// Its create did not finish, so it may not exist or not be ours.
    InDoubt,
}

/// The most that a destroy may do. The default sets no limit beyond the resource's flags.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Limit {
    /// The worst fate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fate: Option<Fate>,
    /// The contents that may go with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contents: Option<BTreeSet<String>>,
    /// The status that a bulk command has picked it by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
}
