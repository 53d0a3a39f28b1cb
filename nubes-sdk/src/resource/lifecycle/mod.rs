//! The calls that a frontend with a state makes. In an [`Object`] a missing attribute is null.

mod apply;
mod checks;
mod delete;
mod outcome;
mod plan;
mod read;
mod saved_plan;

use async_trait::async_trait;

pub use checks::{guard, validate_given};
pub use outcome::{Applied, Before, Failure, InPlace, Plan};
pub use plan::creation;

use super::context::Context;
use super::kind::Kind;
use super::ledger::Claim;
use super::model::{Fate, Limit, Removal};
use super::schema::{Definition, Schema};
use crate::value::Object;
use crate::{Error, ErrorKind, Result};

/// A kind of thing that can be planned, applied, read and imported.
///
/// A run calls `read`, then `plan` or `plan_delete`. Once the user agrees, it calls `apply` or
/// `delete`. A replacement is a `delete` and an `apply`, in either order.
#[async_trait]
pub trait ResourceType: Send + Sync {
    /// The type as data.
    fn def(&self) -> &Definition;

    /// Its kind, unless that depends on a resource's attributes.
    fn kind(&self) -> Option<&dyn Kind>;

    /// The name without a frontend's prefix, such as `dnsrecord`.
    fn name(&self) -> &str {
        &self.def().name
    }

    /// The attributes. Every type has a computed `id`.
    fn schema(&self) -> &Schema {
        &self.def().schema
    }

    /// Checks a configuration offline. Unknown values pass.
    fn validate(&self, config: &Object) -> Result<()>;

    /// What a stored resource holds. The claim on the thing itself, if it has one, comes first.
    fn holdings(&self, state: &Object) -> Vec<Claim<'_>>;

    /// Whether a create with the attributes `next` is another try at the unfinished one in `earlier`.
    fn continues(&self, earlier: &Object, next: &Object) -> bool;

    /// Plans a create, an update or a replacement. Writes nothing.
    async fn plan(&self, cx: &Context, before: Before<'_>, config: &Object) -> Result<Plan>;

    /// Tells what [`ResourceType::delete`] would do, and refuses early what that would refuse.
    /// It gives the limit to pass to that.
    async fn plan_delete(
        &self,
        cx: &Context,
        prior: &Object,
        removal: Removal<'_>,
    ) -> Result<Limit>;

    /// Makes `planned` true, by sending what differs from the stored state. Only write-only values
    /// are taken from `config`.
    async fn apply(
        &self,
        cx: &Context,
        before: Before<'_>,
        planned: &Object,
        config: &Object,
    ) -> Applied;

    /// Destroys it, and tells how, unless it was gone. After an error the state stays as it was.
    async fn delete(
        &self,
        cx: &Context,
        prior: &Object,
        removal: Removal<'_>,
    ) -> Result<Option<Fate>>;

    /// The outputs that tell the reader of a saved plan what `state` may lose, in this run's mode.
    async fn fates(&self, cx: &Context, state: &Object) -> Result<Object>;

    /// Refreshes a state. `None` means that the platform says the thing is gone.
    async fn read(&self, cx: &Context, state: &Object) -> Result<Option<Object>>;

    /// The whole state of something that exists.
    async fn import(&self, cx: &Context, id: &str) -> Result<Object>;

    /// Completes a stored state, such as the Go provider's, offline.
    fn upgrade(&self, state: Object) -> Object;

    /// A stored state as one of the type `target`, offline.
    fn move_to(&self, _state: &Object, target: &dyn ResourceType) -> Result<Object> {
        let cause = format!(
            "a {} cannot become a {}. Only an `instance` can move, to the type of its service",
            self.name(),
            target.name()
        );
        Err(Error::new(ErrorKind::InvalidInput, cause))
    }
}

#[async_trait]
impl<K: Kind> ResourceType for K {
    fn def(&self) -> &Definition {
        self.definition()
    }

    fn kind(&self) -> Option<&dyn Kind> {
        Some(self)
    }

    fn validate(&self, config: &Object) -> Result<()> {
        checks::validate(self, config)
    }

    fn holdings(&self, state: &Object) -> Vec<Claim<'_>> {
        let anchor = self.definition().anchor.stored(state);
        anchor.map_or_else(|_| Vec::new(), |uid| self.claims(uid, &self.values(state)))
    }

    fn continues(&self, earlier: &Object, next: &Object) -> bool {
        self.is_same_create(earlier, next)
    }

    async fn plan(&self, cx: &Context, before: Before<'_>, config: &Object) -> Result<Plan> {
        guard(self, cx, &[config], plan::plan(self, cx, before, config)).await
    }

    async fn plan_delete(
        &self,
        cx: &Context,
        prior: &Object,
        removal: Removal<'_>,
    ) -> Result<Limit> {
        guard(self, cx, &[prior], delete::plan(self, cx, prior, removal)).await
    }

    async fn apply(
        &self,
        cx: &Context,
        before: Before<'_>,
        planned: &Object,
        config: &Object,
    ) -> Applied {
        let sources = [before.state().unwrap_or(planned), planned, config];
        let mut left = None;
        let applied = apply::apply(self, cx, before, planned, config, &mut left);
        let applied = guard(self, cx, &sources, applied).await;
        applied.map_err(|error| Failure { error, state: left })
    }

    async fn delete(
        &self,
        cx: &Context,
        prior: &Object,
        removal: Removal<'_>,
    ) -> Result<Option<Fate>> {
        guard(self, cx, &[prior], delete::delete(self, cx, prior, removal)).await
    }

    async fn fates(&self, cx: &Context, state: &Object) -> Result<Object> {
        Ok(saved_plan::fates(self.definition(), cx, state))
    }

    // A read sends no value and runs no job, so nothing can echo a secret of the state.
    async fn read(&self, cx: &Context, state: &Object) -> Result<Option<Object>> {
        guard(self, cx, &[], read::read(self, cx, state)).await
    }

    async fn import(&self, cx: &Context, id: &str) -> Result<Object> {
        guard(self, cx, &[], read::import(self, cx, id)).await
    }

    fn upgrade(&self, state: Object) -> Object {
        read::upgrade(self, state)
    }
}
