//! Faults that the sandbox's owner injects into calls and jobs.

mod job;
mod request;

pub use job::JobFault;
pub(crate) use job::Mishap;
pub use request::{Body, Effect, RequestFault};

fn once() -> u32 {
    1
}

fn passes(filter: Option<&str>, actual: &str) -> bool {
    filter.is_none_or(|wanted| wanted.eq_ignore_ascii_case(actual))
}
