//! Whose a resource is. This table is the only place that says so.

use crate::resource::model::{Evidence, Existence, Record};

/// Whose a thing on the platform is, as seen from one resource.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// This resource's.
    Mine,
    /// Another resource's, in this state or anywhere else.
    Another,
    /// Nobody's: it does not exist, is an empty instance, or is a value that is not in effect.
    Free,
    /// It cannot be told. Such a thing is neither taken nor deleted.
    Unknown,
}

/// The owner that the evidence shows. No lack of evidence makes anything ours.
pub fn owner(existence: Existence, evidence: Evidence) -> Owner {
    match (existence, evidence.record) {
        (Existence::Absent, _) => Owner::Free,
        _ if evidence.rival.is_some() => Owner::Another,

        // Somebody's create is under way on it, and we have started none.
        (Existence::Empty, Record::None) if evidence.is_busy => Owner::Another,
        (Existence::Empty, _) => Owner::Free,

        (_, Record::Stored | Record::Made) => Owner::Mine,
        _ if evidence.is_vacant => Owner::Free,
        (Existence::Unlisted, _) | (_, Record::Pending | Record::InDoubt) => Owner::Unknown,
        (Existence::Present | Existence::Suspended, Record::None) => Owner::Another,
    }
}
