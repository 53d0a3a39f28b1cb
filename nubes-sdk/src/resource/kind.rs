//! What sets one kind of resource apart from the others.

use std::sync::Arc;

use async_trait::async_trait;

use super::context::Context;
use super::decide::Diff;
use super::ledger::{Claim, Thing, Tie, Undo};
use super::model::{Contents, Neighbour, Phase, Sight, Step};
use super::observe::find_anchor;
use super::schema::{Definition, Params};
pub use super::work::Work;
use crate::client::Instance;
use crate::value::{Lookup, Object};
use crate::{InstanceUid, Result};

/// How a kind of resource is found, what is seen of it, and which jobs change it.
///
/// It decides nothing. Its [`Definition`] has the properties that the decision goes by, and most
/// methods have a default that suits something inside an instance.
#[async_trait]
pub trait Kind: Send + Sync {
    /// The type as data.
    fn definition(&self) -> &Definition;

    // Reading a configuration or a state. These do no I/O.

    /// Further offline checks of a configuration. Unknown values pass.
    fn check(&self, _config: &Object) -> Result<()> {
        Ok(())
    }

    /// Checks that a description with no state and no id says which thing is meant.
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

    /// Adds to `diff` what the kind's own attributes change.
    fn compare(&self, _prior: &Object, _next: &Object, _diff: &mut Diff) {}

    /// Whether a create with the attributes `next` is another try at the `earlier` one.
    fn is_same_create(&self, earlier: &Object, next: &Object) -> bool {
        self.definition().has_same_name(earlier, next) == Some(true)
    }

    /// What a resource with `values` lays claim to.
    fn claims(&self, anchor: InstanceUid, values: &Params) -> Vec<Claim<'_>>;

    /// What the resource in `state` cannot do without, beyond what the services overlay says.
    fn ties(&self, _anchor: InstanceUid, _state: &Object) -> Vec<(Thing, Tie)> {
        Vec::new()
    }

    /// The values that a destroy of `state` is about.
    fn undone(&self, state: &Object) -> Params {
        self.definition().name_parts(&self.values(state))
    }

    // Finding it, and seeing it on its anchor.

    /// Its anchor. `None` if that is yet to be created.
    async fn find_anchor(&self, work: &mut Work<'_>) -> Result<Option<InstanceUid>> {
        let def = self.definition();
        let attributes = work.request.attributes;
        if work.phase == Phase::Apply && work.request.wanted().is_some() {
            return work.cx.resolve_anchor(def, attributes).await.map(Some);
        }
        find_anchor(def, &work.cx, attributes).await
    }

    /// Whether `next`, whose anchor is written in another way, means another one than `prior`.
    /// `None` if that cannot be told yet.
    async fn has_moved(&self, cx: &Context, prior: &Object, next: &Object) -> Result<Option<bool>> {
        let def = self.definition();
        match find_anchor(def, cx, next).await? {
            Some(uid) => Ok(Some(uid != def.anchor.stored(prior)?)),
            None => Ok(Some(true)),
        }
    }

    /// What its anchor shows of the resource that `name` picks. For a stored resource, `name` holds
    /// all its stored values.
    fn see(&self, cx: &Context, anchor: &Arc<Instance>, name: &Params, wanted: &Params) -> Sight;

    /// The sub-resources that a delete would take along.
    fn parts_in(&self, _anchor: &Instance) -> Contents {
        Contents::default()
    }

    /// The sub-resources that its anchor shows to need the one called `name`.
    fn users_in(&self, _anchor: &Instance, _name: &Params) -> Vec<Neighbour> {
        Vec::new()
    }

    /// What a destroy of `state` sets back on its anchor, if it sets parameters back.
    fn undo(
        &self,
        _state: &Object,
        _anchor: &Instance,
        _is_taken_over: &dyn Fn(&Claim<'_>) -> bool,
    ) -> Option<Undo> {
        None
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

    // Writing its state.

    /// Plans the outputs that follow from `steps`.
    fn predict(
        &self,
        _cx: &Context,
        _prior: Option<&Object>,
        _steps: &[Step],
        _planned: &mut Object,
    ) {
    }

    /// Warns of what only this kind knows that an undo of `state` leaves in place.
    fn tell_destroy(&self, _cx: &Context, _state: &Object) {}

    /// Writes into `state` what was made or found, beginning with the id.
    fn note_made(&self, work: &Work<'_>, state: &mut Object);

    /// Begins the `state` of an import. `written` is how its id names `anchor`.
    fn note_imported(&self, _written: &str, anchor: &Instance, state: &mut Object) {
        let attribute = self.definition().anchor.attribute.clone();
        if state.at(&attribute).is_null() {
            state.insert(attribute, anchor.uid.to_string().into());
        }
    }

    /// `state`, brought up to date with what its anchor shows.
    async fn describe(&self, cx: &Context, state: &Object, anchor: &Arc<Instance>) -> Object;

    /// Fills in the outputs that follow from the rest of `state` alone.
    fn derive(&self, _state: &mut Object) {}

    // Its jobs.

    /// Carries out [`Step::Create`].
    async fn create_job(&self, _work: &mut Work<'_>, _values: &Params) -> Result<Next> {
        Ok(Next::GoOn)
    }

    /// Carries out [`Step::Modify`].
    async fn modify_job(&self, _work: &mut Work<'_>, _values: &Params) -> Result<()> {
        Ok(())
    }

    /// Carries out [`Step::Delete`].
    async fn delete_job(&self, _work: &mut Work<'_>) -> Result<()> {
        Ok(())
    }

    /// Carries out [`Step::Undo`].
    async fn undo_job(&self, _work: &mut Work<'_>, _values: &Params) -> Result<()> {
        Ok(())
    }

    /// Fails if the steps are done and have left it broken.
    fn check_result(&self, _work: &Work<'_>) -> Result<()> {
        Ok(())
    }
}

/// What follows a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// It did its work, and the next step may run.
    GoOn,
    /// The facts are not what they were, so they must be observed and decided on again.
    LookAgain,
}
