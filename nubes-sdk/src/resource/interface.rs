//! What every resource type offers to a frontend.
//!
//! In an [`Object`] a missing attribute is null, both ways.

use std::collections::BTreeMap;
use std::fmt;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{Context, Schema};
use crate::value::{Lookup, Object};
use crate::{Error, Path, Result, ServiceId};

/// A kind of thing that can be planned, applied, read and imported.
#[async_trait]
pub trait ResourceType: Send + Sync {
    /// The name without a frontend's prefix, such as `dnsrecord`.
    fn name(&self) -> &str;

    /// The attributes. Every type has a computed `id`.
    fn schema(&self) -> &Schema;

    /// Checks a configuration offline. Unknown values pass.
    fn validate(&self, config: &Object) -> Result<()>;

    /// Plans a create, if there is no `prior` state, or an update. Writes nothing.
    async fn plan(&self, cx: &Context, prior: Option<&Object>, config: &Object) -> Result<Plan>;

    /// Refuses early what [`ResourceType::delete`] would refuse.
    async fn plan_destroy(&self, cx: &Context, prior: &Object) -> Result<()>;

    /// Carries out the plan of a create, and gives the new state.
    async fn create(&self, cx: &Context, config: &Object, planned: &Object) -> Applied;

    /// Carries out the plan of an update, and gives the new state.
    async fn update(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &Object,
    ) -> Applied;

    /// Whether [`ResourceType::update`] can itself carry out a plan that asks for a replacement.
    ///
    /// A frontend needs that when it has promised an update for a value that was then unknown.
    fn replaces_in_update(&self, _plan: &Plan) -> bool {
        false
    }

    /// Destroys as the flags in `prior` say. After an error the state stays as it was.
    async fn delete(&self, cx: &Context, prior: &Object, intent: &Intent) -> Result<()>;

    /// What a delete of `state` would take away, for [`Run::keep`](super::Run::keep).
    fn holding(&self, _cx: &Context, _state: &Object) -> Option<String> {
        None
    }

    /// Refreshes a state. `None` means that the platform says the thing is gone.
    async fn read(&self, cx: &Context, state: &Object) -> Result<Option<Object>>;

    /// The whole state of something that exists.
    async fn import(&self, cx: &Context, id: &str) -> Result<Object>;

    /// The id by which to import what `config` describes, for a frontend that keeps no state.
    async fn address(&self, _cx: &Context, _config: &Object) -> Result<String> {
        let cause = format!(
            "id is needed, as nothing else tells one {} from another",
            self.name()
        );
        Err(Error::invalid("id", cause))
    }

    /// The part of an `imported` state that `config` lays claim to, where others own the rest.
    async fn narrow(&self, _cx: &Context, imported: Object, _config: &Object) -> Result<Object> {
        Ok(imported)
    }

    /// Completes a stored state, such as the Go provider's, offline.
    fn upgrade(&self, state: Object) -> Object;

    /// The attributes that together are its name. With none, every successor takes its very place.
    fn name_attributes(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Whether it stands for a run of an operation: each run has a new id, and a delete does nothing.
    fn is_run(&self) -> bool {
        false
    }
}

/// What an apply would do.
#[derive(Clone, Default)]
pub struct Plan {
    /// The state after the apply. It equals the prior state if nothing changes.
    pub state: Object,
    /// The attributes whose change needs the thing destroyed, then created.
    pub replace: Vec<Path>,
    /// What the delete half is to be told if this plan turns out to be part of a replacement.
    pub intent: Intent,
    /// The attributes for want of which the changes would only be stored, and not sent.
    pub lacks: Vec<Path>,
}

impl Plan {
    /// Whether this is a replacement whose successor may need the name, so that the delete goes first.
    pub fn reuses_name(&self, ty: &dyn ResourceType) -> bool {
        let renamed =
            |name: &str| self.replace.contains(&name.into()) && self.state.at(name).is_known();
        !self.replace.is_empty() && !ty.name_attributes().into_iter().any(renamed)
    }
}

/// Why a delete is asked for.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intent {
    /// The thing is not wanted any more, or the frontend cannot tell.
    #[default]
    Destroy,
    /// A create takes its place.
    Replace {
        /// The successor's name, if it has one and that is known.
        name: Option<String>,
        /// Whether the successor may adopt what exists.
        adopts: bool,
        /// What the successor needs and forbids, so that nothing is deleted for a create that
        /// cannot succeed, or by a flag that the same plan turns off.
        terms: Terms,
    },
}

/// The part of a successor's configuration that bears on deleting its predecessor.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// Its flags that are known, by attribute name.
    pub flags: BTreeMap<String, bool>,
    /// The instances that it refers to by name.
    pub references: Vec<(ServiceId, String)>,
}

impl Intent {
    /// As a frontend's opaque data.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// From a frontend's opaque data. Data that is not ours means a plain destroy.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        serde_json::from_slice(bytes).unwrap_or_default()
    }
}

/// The outcome of a create or an update.
pub type Applied = Result<Object, Failure>;

/// An apply that failed, perhaps after changing something.
pub struct Failure {
    /// Why it failed.
    pub error: Error,
    /// The state to store, wholly known. `None` leaves what was stored before, if anything.
    pub state: Option<Object>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, state: None }
    }
}

// A state holds secrets, so `Debug` leaves it out.
impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("replace", &self.replace)
            .field("intent", &self.intent)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Failure")
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}
