//! What a caller wants run.

use std::fmt;
use std::sync::Arc;

use async_trait::async_trait;

use crate::client::Instance;
use crate::contract::OperationSpec;
use crate::{Path, Result};

/// An operation to run, stated so that it can be rebuilt whenever the instance has changed.
///
/// Both questions may be asked several times, and must give the same answer to the same arguments.
pub trait Request: Send + Sync {
    /// `create`, `modify` and so on.
    fn operation(&self) -> &str;

    /// The operation as the catalog has it. Its parameter ids are never sent.
    fn catalog_form(&self) -> &OperationSpec;

    /// Whether there is anything to do. It is asked before drafting, so it is the place to refuse.
    fn needed(&self, live: &Instance) -> Result<bool>;

    /// The values to post, in order, with ids from the live `form`.
    fn postings(&self, form: &OperationSpec, live: &Instance) -> Result<Vec<Posting>>;

    /// Whether the live instance decides if this is needed, or what its values are. If it does, the
    /// instance is read once more just before `run`, in case another job has changed it.
    fn depends_on_instance(&self) -> bool {
        true
    }

    /// The attribute at fault when the platform refuses the parameter `code` for `reason`.
    fn attribute(&self, _code: &str, _reason: &str) -> Path {
        Path::default()
    }
}

/// Asks again whether a job should run, since the facts that it was decided on may have changed.
#[async_trait]
pub trait LastLook: Send + Sync {
    /// Whether it is taken just before `run` even if nothing was waited for and the instance is
    /// unchanged, because it also looks at other instances.
    fn is_always_taken(&self) -> bool;

    /// Fails unless the job is still the right one for `live`.
    async fn check(&self, live: &Arc<Instance>, has_waited: bool) -> Result<()>;
}

/// One parameter's value, ready for the wire. `Debug` leaves the value out.
#[derive(Clone, PartialEq, Eq)]
pub struct Posting {
    /// The parameter's id in the live form.
    pub id: u32,
    /// The parameter's code.
    pub code: String,
    /// The value.
    pub text: String,
    /// Another encoding of the value, tried only if the platform answers `text` with 400.
    pub alternative: Option<String>,
}

impl fmt::Debug for Posting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Posting")
            .field("id", &self.id)
            .field("code", &self.code)
            .finish_non_exhaustive()
    }
}
