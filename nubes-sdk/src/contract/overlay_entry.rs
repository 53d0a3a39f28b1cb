//! What a service's manual says and the API does not: one entry of the services overlay.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::condition::Condition;
use super::output::Output;
use crate::ServiceId;

/// The facts about one service. A parameter is named by its code, and a member as `code.member`.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a service, as keys and values"
)]
pub struct OverlayEntry {
    /// The service's name.
    pub name: String,
    /// Whether an instance holds nothing, and may be deleted or replaced with no flag.
    pub disposable: bool,
    /// The references to what it lies inside. It is lost with that.
    pub inside: Vec<String>,
    /// The references to where it keeps data, such as backups. That data alone is lost with it.
    pub stores_in: Vec<String>,
    /// The references to what cannot be deleted while it exists.
    pub uses: Vec<String>,
    /// The operations that may erase data.
    pub erasing: Vec<String>,
    /// The operations that are known to erase nothing, although their names do not tell.
    pub harmless: Vec<String>,
    /// Whether it must be suspended before it can be deleted. Waiting days imply that.
    pub suspend_first: bool,
    /// How many days it must be suspended before it can be deleted.
    pub waiting_days: u32,
    /// What must be true for a create, and must stay true.
    pub requires: Vec<Condition>,
    /// What must stay true while it exists.
    pub holds: Vec<Condition>,
    /// What a create had better meet.
    pub advises: Vec<Condition>,
    /// What its operations, and those of its sub-resources, must meet, by name.
    pub rules: BTreeMap<String, Condition>,
    /// The names of the rules and conditions that are not checked.
    pub off: Vec<String>,
    /// Its typed outputs, by name.
    pub outputs: BTreeMap<String, Output>,
    /// The parameters that change other parts of `state.out`, or the vault.
    pub reports_change_with: Vec<String>,
    /// The services whose entries refer to this one.
    #[serde(skip)]
    pub dependants: Vec<Dependant>,
    /// The codes of its parameters and lists that the rules of other resources go by.
    #[serde(skip)]
    pub limits: BTreeSet<String>,
    /// The ids of the services that its rules name in `account_has`.
    #[serde(skip)]
    pub counted: BTreeMap<String, ServiceId>,
}

impl OverlayEntry {
    /// All that is checked before a job.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> + Clone {
        let of_create = self.requires.iter().chain(&self.advises);
        of_create.chain(self.rules.values())
    }

    /// Each reference that binds an instance to another, and how.
    pub fn links(&self) -> impl Iterator<Item = (&String, Link)> {
        let inside = self.inside.iter().map(|path| (path, Link::Inside));
        let stores_in = self.stores_in.iter().map(|path| (path, Link::StoresIn));
        let uses = self.uses.iter().map(|path| (path, Link::Uses));
        inside.chain(stores_in).chain(uses)
    }
}

/// An entry is no part of what a catalog says, so it never makes two services differ.
impl PartialEq for OverlayEntry {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// How the instances of another service depend on those of this one.
#[derive(Debug, Clone)]
pub struct Dependant {
    /// The references that lead from them to this service. The first is their own.
    pub hops: Vec<Hop>,
    /// The codes of the parameters that they are created with.
    pub params: Vec<String>,
    /// The kind of dependence.
    pub link: Link,
}

/// One reference from the instances of a service to another instance.
#[derive(Debug, Clone)]
pub struct Hop {
    /// The service that has the reference.
    pub service: ServiceId,
    /// That service's name.
    pub service_name: String,
    /// The reference, as `code` or `code.member`.
    pub path: String,
    /// Whether no job can change it after the create.
    pub is_fixed: bool,
}

/// A kind of dependence.
#[derive(Debug, Clone)]
pub enum Link {
    /// They lie inside the instance.
    Inside,
    /// They keep data in it.
    StoresIn,
    /// They use it.
    Uses,
    /// They need this of it for as long as they exist.
    Requires(Box<Condition>),
}
