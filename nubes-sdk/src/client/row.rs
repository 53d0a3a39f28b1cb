//! Which instances to list, and what a list shows of each.

use std::time::{Duration, SystemTime};

use crate::{InstanceUid, OperationUid, ServiceId};

/// The most pages that one listing reads.
pub const MAX_PAGES: u32 = 1000;

/// The only page size that the platform is known to take.
pub const PAGE_SIZE: usize = 100;

/// Which instances to list.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct InstanceQuery {
    /// Only those of this service.
    pub service: Option<ServiceId>,
    /// Text to look for in the name. The match is loose, so compare the names that come back.
    pub search: Option<String>,
    /// Whether deleted instances are wanted too.
    pub include_deleted: bool,
    /// Leaves out the helpers that the platform makes for other instances, such as their addresses.
    pub skip_auxiliary: bool,
    /// Whether [`InstanceRow::created`] is worth another listing of each service.
    pub with_created: bool,
}

/// One page of a list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Page {
    /// The number of rows on all pages, if the platform gave it.
    pub total: Option<usize>,
    /// This page's rows.
    pub rows: Vec<InstanceRow>,
}

/// An instance as a list shows it. It can be passed to any verb.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InstanceRow {
    /// Its id.
    pub uid: InstanceUid,
    /// Its display name.
    pub name: String,
    /// The service that it is an instance of.
    pub service: ServiceId,
    /// That service's name, if the catalog has it.
    pub service_name: Option<String>,
    /// Free text; empty if the platform sent none.
    pub status: String,
    /// Whether it is gone.
    pub is_deleted: bool,
    /// When it was made, if the platform said.
    pub created: Option<SystemTime>,
    /// The name of its latest operation.
    pub last_operation: Option<String>,
    /// The id of its latest operation. One that is under way or has failed may not show here.
    pub last_operation_uid: Option<OperationUid>,
    /// Whether a selection has picked it by its status, so that a bulk delete holds it to that.
    #[doc(hidden)]
    pub is_picked_by_status: bool,
}

impl InstanceRow {
    /// How long ago it was made, if the platform said.
    pub fn age(&self) -> Option<Duration> {
        Some(self.created?.elapsed().unwrap_or_default())
    }
}
