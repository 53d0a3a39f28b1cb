//! A method per endpoint.

use async_trait::async_trait;

use super::http::Caller;
use super::instance::Instance;
use super::operation::{Operation, SubmittedParam};
use super::row::{InstanceQuery, Page};
use crate::contract::{Extra, OperationSpec};
use crate::{InstanceUid, OperationUid, Result, ServiceId};

/// The platform's service API.
///
/// A read is repeated through passing faults before it fails. A write is repeated only when it
/// surely had no effect. So a write that fails as [`Unavailable`] or [`Protocol`] **may have taken
/// effect**: look before sending it again.
///
/// [`Unavailable`]: crate::ErrorKind::Unavailable
/// [`Protocol`]: crate::ErrorKind::Protocol
#[cfg_attr(test, mockall::automock)]
#[async_trait]
pub trait Api: Send + Sync {
    /// Counts one more thing that the user has going at once, until the result is dropped.
    fn caller(&self) -> Caller {
        Caller::default()
    }

    /// How many requests may be under way at once.
    ///
    /// Further ones wait their turn in order, so a long scan should keep only this many going.
    /// It then holds up nobody else's request.
    fn width(&self) -> usize {
        1
    }

    /// One page of the account's instances, counted from 1. See [`list_all`](super::list_all).
    async fn list_instances(&self, query: &InstanceQuery, page: u32) -> Result<Page>;

    /// One page of the Go provider's search, which finds no deleted and no auxiliary instance. A row
    /// has only its id, name and service.
    async fn search_instances(&self, service: ServiceId, text: &str, page: u32) -> Result<Page>;

    /// One page of a service's instances. A row has only its id, name and time of creation.
    /// An empty `search` is not sent.
    async fn creation_times(&self, service: ServiceId, search: &str, page: u32) -> Result<Page>;

    /// One instance. A deleted one is still returned, with [`Instance::is_deleted`] set.
    async fn instance(&self, uid: InstanceUid) -> Result<Instance>;

    /// The secret `name`, one of [`Vault::fields`](super::Vault::fields). A structure comes as JSON.
    async fn secret(&self, uid: InstanceUid, name: &str) -> Result<String>;

    /// Makes an empty instance, with status `not created`. Fails as `NameTaken` if the name is held.
    async fn create_instance(
        &self,
        service: ServiceId,
        name: &str,
        descr: &str,
    ) -> Result<InstanceUid>;

    /// Asks to remove an empty instance. The platform may decline.
    async fn discard_instance(&self, uid: InstanceUid) -> Result<()>;

    /// Drafts an operation; nothing runs yet. `id` is the service operation's id, where known.
    async fn draft(
        &self,
        uid: InstanceUid,
        operation: &str,
        id: Option<u32>,
    ) -> Result<OperationUid>;

    /// A draft's parameters, with their ids and this draft's defaults.
    ///
    /// It can fail with status 500 for a valid draft; [`Api::default_form`] then still works.
    async fn form(&self, draft: OperationUid) -> Result<OperationSpec>;

    /// The parameters of the service operation `id`, for no instance in particular.
    async fn default_form(&self, id: u32) -> Result<OperationSpec>;

    /// Gives a draft's parameter its value. `param` is the id from the form.
    async fn set_param(&self, draft: OperationUid, param: u32, value: &str) -> Result<()>;

    /// The values that an operation has been given.
    async fn submitted_params(&self, uid: OperationUid) -> Result<Vec<SubmittedParam>>;

    /// Has the platform check a draft as a whole.
    async fn validate(&self, draft: OperationUid) -> Result<()>;

    /// Submits a draft. Fails as `Busy` while another operation holds the instance.
    async fn run(&self, draft: OperationUid) -> Result<()>;

    /// An operation's progress. A failed job is a successful read.
    async fn operation(&self, uid: OperationUid) -> Result<Operation>;

    /// A service and the names of its operations.
    async fn service(&self, id: ServiceId) -> Result<ServiceInfo>;

    /// The catalog's definition of the service operation `id`.
    async fn service_operation(&self, id: u32) -> Result<OperationSpec>;

    /// Every service, perhaps without its operations. An installation may not offer this call.
    async fn services(&self) -> Result<Vec<ServiceInfo>>;

    /// The realms in which the account may place a service.
    async fn realms(&self, service: ServiceId) -> Result<Vec<String>>;

    /// The values that the server computes for the parameter `id`. The call is a guess, so an
    /// installation may not offer it.
    async fn value_list(&self, id: u32) -> Result<Vec<String>>;
}

/// A service as the live catalog describes it. Text is left HTML-escaped.
#[derive(Debug, Clone, PartialEq)]
pub struct ServiceInfo {
    /// The API's id.
    pub id: ServiceId,
    /// The API's short name, such as `postgres`; empty if it sent none.
    pub short_name: String,
    /// The title in the portal; empty if it sent none.
    pub title: String,
    /// Its operations in the order sent. [`Api::service_operation`] gives their parameters.
    pub operations: Vec<OperationSpec>,
    /// Further fields.
    pub extra: Extra,
}
