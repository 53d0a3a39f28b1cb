//! Observing: the only maker of facts. Everything here only reads.
//!
//! | File | Finds |
//! |---|---|
//! | `facts` | all that a decision starts with, and the answer to each of its questions |
//! | `sight` | the resource itself, and the evidence of whose it is |
//! | `names`, `references` | the instance that a name means |
//! | `dependants`, `candidates` | what lies in an instance or needs it |
//! | `rules` | the rules of the services overlay that other instances break |
//! | `reads` | the reads that a run shares |

mod candidates;
mod dependants;
mod facts;
mod names;
mod reads;
mod references;
mod refresh;
mod rules;
mod sight;

pub(super) use candidates::Scan;
pub(super) use facts::{answer, begin, first_facts, is_asked, look_again};
pub(super) use names::{answering_to, holder, search_generations, stem};
pub use names::{check_alive, check_service, real_name, same_name};
pub(super) use names::{generation_name, search};
pub(crate) use names::{is_bare, last_job, rows_called, scan};
pub(super) use reads::{SECRET_NAMES, with_secrets_ahead};
pub(super) use references::targets;
pub use references::{find_anchor, resolve, resolve_existing};
pub use refresh::refresh;
pub use rules::visible;
pub(super) use rules::{Checked, broken_rules, subject_of, with_parent};
pub(super) use sight::{EarlierJob, of_import, of_refresh, see_stored, stored_values};
