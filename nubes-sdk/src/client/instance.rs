//! An instance as the platform reports it.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Map, Value};

use crate::{InstanceUid, ServiceId};

/// An instance and its live state.
#[derive(Clone, PartialEq)]
pub struct Instance {
    /// Its id.
    pub uid: InstanceUid,
    /// Its display name.
    pub name: String,
    /// Its description.
    pub descr: String,
    /// The service that it is an instance of.
    pub service: ServiceId,
    /// Free text, such as `not created`, `running`, `suspended` or `deleted`.
    pub status: String,
    /// Whether its `create` has succeeded.
    pub is_created: bool,
    /// Whether it is gone. Nothing else proves that.
    pub is_deleted: bool,
    /// Whether an operation on it is queued or running.
    pub busy: bool,
    /// Whether an operation on it is running. Unlike `busy`, a mere draft cannot be the cause.
    pub in_progress: bool,
    /// The operations on offer now: lower-case name to service operation id.
    pub operations: BTreeMap<String, u32>,
    /// The live parameters by code. They may hold secrets.
    pub params: Map<String, Value>,
    /// What the service reports: addresses, users and so on.
    pub out: Map<String, Value>,
    /// Where its secrets are.
    pub vault: Vault,
}

/// Where an instance's secrets are kept.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Vault {
    /// The vault's address.
    pub url: Option<String>,
    /// The path inside the vault.
    pub user_path: Option<String>,
    /// The names of the secrets.
    pub fields: Vec<String>,
}

/// Whether `status`, live, listed or stored, is that of a suspended instance.
///
/// One that is on its way there, or failed to get there, is not suspended.
pub fn is_suspended(status: &str) -> bool {
    let status = status.to_lowercase();
    status.contains("suspended") && !status.contains("not suspended")
}

impl Instance {
    /// The live parameter with that code, in any letter case.
    pub fn param(&self, code: &str) -> Option<&Value> {
        self.params.get(code).or_else(|| {
            let mut params = self.params.iter();
            params.find_map(|(key, value)| key.eq_ignore_ascii_case(code).then_some(value))
        })
    }

    /// Whether it is suspended, by [`is_suspended`].
    pub fn is_suspended(&self) -> bool {
        is_suspended(&self.status)
    }

    /// Whether two reads of one instance show the same, apart from its being busy.
    pub fn has_same_state(&self, other: &Self) -> bool {
        self.status == other.status
            && self.is_created == other.is_created
            && self.is_deleted == other.is_deleted
            && self.params == other.params
            && self.out == other.out
    }

    /// Whether its status names an error, a failure or a stop.
    pub fn is_broken(&self) -> bool {
        Self::names_a_failure(&self.status)
    }

    /// [`Instance::is_broken`] for a status that was stored.
    pub fn names_a_failure(status: &str) -> bool {
        let status = status.to_lowercase();
        let fragments = ["error", "fail", "stop", "ошибк", "не удалось", "останов"];
        fragments.iter().any(|fragment| status.contains(fragment))
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance")
            .field("uid", &self.uid)
            .field("name", &self.name)
            .field("service", &self.service)
            .field("status", &self.status)
            .field("is_created", &self.is_created)
            .field("is_deleted", &self.is_deleted)
            .field("busy", &self.busy)
            .finish_non_exhaustive()
    }
}
