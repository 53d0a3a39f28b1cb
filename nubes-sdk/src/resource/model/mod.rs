//! What goes into the pipeline, what it learns, and what it decides. These are plain data.

mod change;
mod decision;
mod facts;
mod notice;
mod refusal;
mod request;

pub use change::Change;
pub use decision::{Decision, Fate, Left, Limit, Step};
pub use facts::{
    Attempt, BrokenRule, Contents, Evidence, Existence, Facts, Forms, History, Missing, Neighbour,
    Question, Record, Rival, Seen, Sight,
};
pub use notice::{Notice, Warning};
pub use refusal::{Refusal, Subject};
pub use request::{Cause, Goal, Phase, Prior, Removal, Request, Successor, Want, Wanted};
