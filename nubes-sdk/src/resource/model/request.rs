//! What a caller asks of the pipeline. It holds no fact about the platform.

use std::collections::HashSet;

use super::decision::Limit;
use crate::resource::ledger::Thing;
use crate::resource::schema::{OnDestroy, Params};
use crate::value::Object;
use crate::{InstanceUid, Path};

/// One resource, and what is to become of it.
#[derive(Clone)]
pub struct Request<'a> {
    /// Its attributes: as configured or, if it is to go, as stored.
    pub attributes: &'a Object,
    /// What the caller has on record.
    pub prior: Prior<'a>,
    /// What is to become of it.
    pub want: Want<'a>,
}

impl Request<'_> {
    /// What is asked for, if the resource is to be present.
    pub fn wanted(&self) -> Option<&Wanted> {
        match &self.want {
            Want::Present(wanted) => Some(wanted),
            Want::Absent(_) => None,
        }
    }

    /// Whether the resource may have to be made.
    pub fn may_create(&self) -> bool {
        self.wanted().is_some_and(|it| it.goal != Goal::Change)
    }
}

/// What the caller has on record of a resource.
#[derive(Clone)]
pub enum Prior<'a> {
    /// Nothing. It is looked for under the name in its attributes.
    Nothing,
    /// Its entry in a state. The create may be unfinished.
    Stored(&'a Object),
    /// The entry that it takes the place of. A host does not always tell which that is.
    Replaced(Option<&'a Object>),
    /// A library's caller has pointed at it.
    Named {
        /// Its anchor, if an id gave that.
        anchor: Option<InstanceUid>,
        /// The values by which it is looked for.
        name: Params,
    },
}

/// What is to become of a resource. A replacement is one request of each kind.
#[derive(Clone)]
pub enum Want<'a> {
    /// It is to exist, like this.
    Present(Box<Wanted>),
    /// It is to go.
    Absent(Removal<'a>),
}

impl From<Wanted> for Want<'_> {
    fn from(wanted: Wanted) -> Self {
        Self::Present(Box::new(wanted))
    }
}

/// Whether the decision is only shown, or carried out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// A plan that the user sees.
    Plan,
    /// A plan that a host repeats during its apply. Nobody sees it, so it reads only what it must.
    Replan,
    /// The decision is carried out.
    Apply,
}

/// What a resource is to be like.
#[derive(Debug, Clone, Default)]
pub struct Wanted {
    /// How far it may go.
    pub goal: Goal,
    /// The values that are to be in effect.
    pub values: Params,
    /// Further values that it is known to have. They stand in where the platform shows none.
    pub known: Params,
    /// The values that a change was planned from. What it leaves of those stays as it is live.
    pub base: Params,
    /// Whether each value that differs from `base` asks for a change. If not, it may only describe.
    pub is_patch: bool,
    /// All values that the user has set, changed or not.
    pub written: Params,
    /// The power state, if one is asked for.
    pub suspended: Option<bool>,
    /// Further operations to run, such as `redeploy`.
    pub runs: Vec<&'static str>,
    /// Whether it is to be deleted and created again, for new credentials.
    pub rotates: bool,
    /// The run's destroy mode, which may forbid that, and an operation that may erase.
    pub mode: OnDestroy,
    /// The attributes that get their first value, which is stored and cannot be sent.
    pub stored: Vec<Path>,
    /// The create-only attributes whose value is not known yet.
    pub undecided: Vec<Path>,
    /// Whether the instance that it lies in or modifies is not known yet.
    pub may_move: bool,
    /// The instance on which a plan found what it promised to adopt.
    pub promised: Option<InstanceUid>,
}

/// What may be done to reach what is wanted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Goal {
    /// Make it. What has its name already is an error.
    Create,
    /// Make it, or take over what has its name.
    Adopt,
    /// The same, where a secret that reads back masked is taken to be the wanted one.
    Ensure,
    /// Change what exists.
    #[default]
    Change,
}

/// A request to take a resource away.
#[derive(Clone, Default)]
pub struct Removal<'a> {
    /// What a destroy does where the resource's flags do not say.
    pub mode: OnDestroy,
    /// Why it goes.
    pub cause: Cause<'a>,
    /// The most that a plan has shown.
    pub limit: Limit,
    /// What the host knows to be held by a newer entry of its state.
    pub taken_over: &'a [Thing],
    /// For the plan of a bulk command, all that the same command deletes.
    pub going: Option<&'a HashSet<Thing>>,
}

/// Why a resource goes.
#[derive(Clone, Copy, Default)]
pub enum Cause<'a> {
    /// It is not wanted any more.
    #[default]
    Removed,
    /// Another takes its place.
    Replaced(Successor<'a>),
    /// The host has just created another of its type, and does not say whether that replaces it.
    PerhapsReplaced,
}

/// The resource that takes the place of another.
#[derive(Clone, Copy)]
pub struct Successor<'a> {
    /// Its attributes. A secret is unknown.
    pub attributes: &'a Object,
    /// The create-only attributes whose change asks for the replacement; none if the user asked.
    pub changed: &'a [Path],
    /// Whether the host has created it first.
    pub is_created: bool,
}

impl<'a> Removal<'a> {
    /// The resource that takes its place, if one is known to.
    pub fn successor(&self) -> Option<Successor<'a>> {
        match self.cause {
            Cause::Replaced(successor) => Some(successor),
            Cause::Removed | Cause::PerhapsReplaced => None,
        }
    }
}
