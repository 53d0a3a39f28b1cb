//! Step one: observing. Everything here only reads.

mod allowed;
mod census;
mod facts;
mod in_use;
mod names;
mod reads;
mod references;
mod refresh;
mod surroundings;

pub use allowed::{check_change, check_create, check_steps, check_values};
pub use census::AsOf;
pub(super) use census::Censuses;
pub use facts::{assume, is_held, job_owner, look, observe, see_stored};
pub(super) use in_use::NamesInUse;
pub(super) use names::{answering_to, holder, search_generations, stem};
pub use names::{check_alive, check_service, real_name, same_name};
pub(super) use names::{generation_name, search};
pub(crate) use names::{is_bare, last_job, rows_called, scan};
pub(super) use reads::{SECRET_NAMES, with_secrets_ahead};
pub(super) use references::{check_anchor, has_moved, targets};
pub use references::{find_anchor, resolve, resolve_existing};
pub use refresh::refresh;
pub use surroundings::{add_dependants, add_unmet, reported, visible};
pub(super) use surroundings::{namesakes_inside, parsed, subject_of, unmet, without_deleted};
