//! What sets one kind of resource apart from the others.

use std::sync::Arc;

use async_trait::async_trait;

use super::context::Context;
use super::decide::{Diff, Facts, Step};
use super::ownership::{Claim, Owner, Thing, Undo};
use super::schema::{Definition, Params};
use crate::client::Instance;
use crate::operation::Lock;
use crate::value::Object;
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result};

/// How a kind of resource is found, what is seen of it, and which jobs change it.
///
/// It decides nothing. A plan calls `check`, `compare`, `predict` and `claims`. An apply calls
/// `compare` and `see`, then a job for each step, and at last `note_made` and `describe`.
#[async_trait]
pub trait Kind: Send + Sync {
    /// The type as data.
    fn definition(&self) -> &Definition;

    /// Further offline checks of a configuration. Unknown values pass.
    fn check(&self, _config: &Object) -> Result<()> {
        Ok(())
    }

    /// Checks that a description with no state behind it says which part of the anchor is meant.
    fn check_named(&self, _config: &Object) -> Result<()> {
        Ok(())
    }

    /// The parameters that `attributes` set.
    fn values(&self, attributes: &Object) -> Params {
        self.definition().fields.values(attributes)
    }

    /// What the id of an import says: the anchor's UUID or name, and the resource's identity.
    fn parse_id<'a>(&self, id: &'a str) -> Result<(&'a str, Params)> {
        Ok((id, Params::default()))
    }

    /// What its anchor shows of the resource that `name` picks. The owner is left to the caller.
    fn see(&self, cx: &Context, anchor: &Arc<Instance>, name: &Params, wanted: &Params) -> Facts;

    /// `state`, brought up to date with what its anchor shows.
    async fn describe(&self, cx: &Context, state: &Object, anchor: &Arc<Instance>) -> Object;

    /// Writes into `state` what was made or found, beginning with the id.
    fn note_made(&self, work: &Work<'_>, state: &mut Object);

    /// Marks a `state` that is being imported.
    fn note_imported(&self, _anchor: &Instance, _state: &mut Object) {}

    /// Fills in the outputs that follow from the rest of `state` alone.
    fn derive(&self, _state: &mut Object) {}

    /// What a resource with `values` lays claim to.
    fn claims(&self, anchor: InstanceUid, values: &Params) -> Vec<Claim<'_>>;

    /// The values that a delete of `state` is about.
    fn undone(&self, state: &Object) -> Params {
        self.definition().name_parts(&self.values(state))
    }

    /// What a delete of `state` makes of its anchor's parameters, if it changes those.
    fn undo(&self, _state: &Object, _anchor: &Instance) -> Option<Undo> {
        None
    }

    /// The data sub-resources that a delete would take along, each with its label.
    fn parts_in(&self, _anchor: &Instance) -> Vec<(Thing, String)> {
        Vec::new()
    }

    /// Warns of what a delete of `state` leaves in place.
    fn tell_delete(&self, _cx: &Context, _state: &Object) {}

    /// Adds to `diff` what the kind's own attributes change.
    fn compare(&self, _prior: &Object, _next: &Object, _diff: &mut Diff) {}

    /// Plans the outputs that follow from `steps`, and warns of what only this kind knows.
    fn predict(
        &self,
        _cx: &Context,
        _prior: Option<&Object>,
        _steps: &[Step],
        _planned: &mut Object,
    ) {
    }

    /// Fails if the job that sets `values` on `anchor` would lack a value that it needs.
    fn check_modify(
        &self,
        _cx: &Context,
        _anchor: &Instance,
        _values: &Params,
        _known: &Params,
    ) -> Result<()> {
        Ok(())
    }

    /// Carries out [`Step::Create`].
    async fn create_job(&self, _work: &mut Work<'_>, _values: &Params) -> Result<Outcome> {
        Ok(Outcome::Done)
    }

    /// Carries out [`Step::Modify`].
    async fn modify_job(&self, _work: &mut Work<'_>, _values: &Params) -> Result<()> {
        Ok(())
    }

    /// Carries out [`Step::Delete`].
    async fn delete_job(&self, _work: &mut Work<'_>) -> Result<()> {
        Ok(())
    }
}

/// What came of a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// It did its work.
    Done,
    /// The facts were not what they seemed, so they must be observed and decided on again.
    LookAgain,
}

/// One resource on its way through the steps.
pub struct Work<'a> {
    /// The call, with the resource's own timeout and log level.
    pub cx: Context,
    /// Its attributes: as planned, or as stored if it is being destroyed.
    pub attributes: &'a Object,
    /// The values by which it is looked for.
    pub name: Params,
    /// All values that it is known to have.
    pub known: Params,
    /// Its anchor, once that is known.
    pub anchor: Option<InstanceUid>,
    /// The anchor as it was read before the lock was taken.
    pub seen: Option<Arc<Instance>>,
    /// The lock on the anchor.
    pub lock: Option<Lock>,
    /// Whose it is if it exists, as far as the state can tell.
    pub owner: Option<Owner>,
    /// Whether a job has shown that it exists, although the anchor may not.
    pub is_attested: bool,
    /// Whether an earlier job to create it has failed. Such a job may still have made it.
    pub retries: bool,
    /// Whether a create has left something behind that the state must hold, even after a failure.
    pub is_begun: bool,
    /// The job that made it, or may have.
    pub job: Option<OperationUid>,
    /// What an earlier try has made it with.
    pub sent: Params,
    /// The empty instances of its name on which the platform runs no create.
    pub passed_over: Vec<InstanceUid>,
    /// The steps that have been carried out.
    pub done: Vec<Step>,
}

impl<'a> Work<'a> {
    /// Work on a resource that is looked for by `values`.
    pub fn new(cx: &Context, attributes: &'a Object, values: Params) -> Self {
        Self {
            cx: cx.for_resource(attributes),
            attributes,
            name: values.clone(),
            known: values,
            anchor: None,
            seen: None,
            lock: None,
            owner: None,
            is_attested: false,
            retries: false,
            is_begun: false,
            job: None,
            sent: Params::default(),
            passed_over: Vec::new(),
            done: Vec::new(),
        }
    }

    /// The anchor as it was last read.
    pub fn live(&self) -> Option<&Arc<Instance>> {
        self.lock.as_ref().map(Lock::shared).or(self.seen.as_ref())
    }

    /// The lock, which is held before any step writes.
    pub fn locked(&mut self) -> Result<&mut Lock> {
        let unlocked = || Error::new(ErrorKind::NotFound, "there is no instance to work on");
        self.lock.as_mut().ok_or_else(unlocked)
    }
}
