//! The [`Api`] over HTTP.

mod call;
mod carrier;
mod connector;
mod endpoint;
mod failure;
mod health;
mod limiter;
mod limits;
mod probe;
mod retry;
mod sender;
#[cfg(test)]
mod tests;
mod token;
mod transport;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use async_trait::async_trait;
use reqwest::Method;
use serde_json::{Value, json};

use self::call::{Call, Reply};
pub use self::carrier::Carrier;
pub use self::limiter::Caller;
use self::limits::Limits;
pub use self::probe::{Exchange, Manner, Probe};
use self::sender::Sender;
pub(super) use self::token::Token;
use self::transport::Transport;
use super::wire::{self, catalog};
use super::{
    Api, Instance, InstanceQuery, MAX_PAGES, Operation, PAGE_SIZE, Page, ServiceInfo, Settings,
    SubmittedParam,
};
use crate::contract::OperationSpec;
use crate::{Error, InstanceUid, OperationUid, Result, ServiceId};

/// The platform's API over HTTP. Clones share connections and limits.
#[derive(Clone)]
pub struct HttpApi {
    transport: Arc<Transport>,
    refuses_fields: Arc<AtomicBool>,
}

impl HttpApi {
    /// Checks the settings and reads the files that they name. It makes no call, needs no runtime,
    /// and takes `NUBES_*` variables only through [`Settings::or_env`].
    ///
    /// # Errors
    /// `Configuration`, naming the setting and its variable.
    pub fn new(settings: &Settings) -> Result<Self> {
        Self::build(settings, Limits::new(settings)?, None)
    }

    /// A client whose requests go to `carrier` and not to the network.
    ///
    /// # Errors
    /// Those of [`HttpApi::new`].
    pub fn through(carrier: Arc<dyn Carrier>, settings: &Settings) -> Result<Self> {
        Self::build(settings, Limits::new(settings)?, Some(carrier))
    }

    fn build(
        settings: &Settings,
        limits: Limits,
        carrier: Option<Arc<dyn Carrier>>,
    ) -> Result<Self> {
        let sender = Sender::new(settings, limits, carrier)?;
        Ok(Self {
            transport: Arc::new(Transport::new(sender, limits)),
            refuses_fields: Arc::default(),
        })
    }

    /// Refuses an endpoint that no client could be made for.
    pub(super) fn check_endpoint(settings: &Settings) -> Result<()> {
        endpoint::Endpoint::new(settings).map(drop)
    }

    /// When the token expires, if it says.
    pub fn token_expiry(&self) -> Option<SystemTime> {
        self.transport.sender.token.expiry()
    }

    /// Whether the platform has refused the fields with which we ask for an operation.
    pub fn refuses_operation_fields(&self) -> bool {
        self.refuses_fields.load(Ordering::Relaxed)
    }

    /// Shows every later request to `tap`. A client takes one tap, and ignores any further one.
    pub fn tap(&self, tap: impl Fn(&Exchange) + Send + Sync + 'static) {
        self.transport.sender.tap.get_or_init(|| Box::new(tap));
    }

    /// One GET. `path` must hold no text of the user's or the platform's.
    pub async fn probe(
        &self,
        path: &str,
        query: &[(&'static str, &str)],
        manner: Manner,
    ) -> Result<Probe> {
        let with = |call: Call, (key, value): &(&'static str, &str)| call.with(key, value);
        let call = query.iter().fold(Call::get(path), with);
        self.transport.sender.probe(&call, manner).await
    }

    /// One GET of a secret.
    pub async fn probe_secret(&self, uid: InstanceUid, name: &str) -> Result<Probe> {
        let path = format!("/instances/{uid}/vault/{}", endpoint::segment(name)?);
        self.probe(&path, &[], Manner::Usual).await
    }

    async fn call<T>(&self, call: Call, read: impl FnOnce(&Reply) -> Result<T>) -> Result<T> {
        let reply = self.transport.send(&call).await;
        reply
            .and_then(|reply| read(&reply).map_err(|error| error.with_status(reply.status)))
            .map_err(|error| error.map_message(|cause| format!("{call}: {cause}")))
    }

    /// A call whose successful answer has no known body.
    async fn command(&self, call: Call) -> Result<()> {
        self.call(call, |reply| wire::not_a_page(&reply.body)).await
    }

    async fn create<T>(&self, call: Call, key: &str, parse: fn(&str) -> Option<T>) -> Result<T> {
        let read =
            |reply: &Reply| wire::created(reply.location.as_deref(), &reply.body, key, parse);
        self.call(call, read).await
    }

    async fn page(&self, call: Call, service: Option<ServiceId>, page: u32) -> Result<Page> {
        let mut call = call.with("page", page).with("pageSize", PAGE_SIZE);
        if let Some(service) = service {
            call = call.with("serviceId", service);
        }
        self.call(call, |reply| wire::instance::page(&reply.body, service))
            .await
    }

    /// Asks for the fields that we need. Failing that it asks as the DNS webhooks do, for all of
    /// them, and where the server cannot compute all, as the Go provider does.
    async fn read_operation(&self, uid: OperationUid) -> Result<Operation> {
        let all = || Call::get(format!("/instanceOperations/{uid}"));
        let only = |fields| all().with("fields", fields);
        let read = |call| self.call(call, |reply| wire::operation::operation(&reply.body, uid));
        let is_refused =
            |outcome: &Result<_>| matches!(outcome, Err(it) if Error::may_refuse_request(it));
        if !self.refuses_operation_fields() {
            let outcome = read(only(wire::operation::FIELDS).expecting_500()).await;
            if !is_refused(&outcome) {
                return outcome;
            }
        }
        let mut outcome = read(all().expecting_500()).await;
        if is_refused(&outcome) {
            outcome = read(only(wire::operation::GO_FIELDS)).await;
        }
        outcome.inspect(|_| self.refuses_fields.store(true, Ordering::Relaxed))
    }

    /// A bare `{}` is a secret only where the instance agrees that the table of that name is empty.
    async fn confirm_empty_table(&self, uid: InstanceUid, name: &str) -> Result<String> {
        match self.instance(uid).await?.out.get(name) {
            Some(Value::Object(table)) if table.is_empty() => Ok("{}".to_owned()),
            Some(Value::Array(table)) if table.is_empty() => Ok("{}".to_owned()),
            _ => Err(wire::unexpected(format!(
                "the secret {name:?} came back empty"
            ))),
        }
    }
}

#[async_trait]
impl Api for HttpApi {
    fn caller(&self) -> Caller {
        self.transport.limiter.caller()
    }

    fn width(&self) -> usize {
        self.transport.limiter.width()
    }

    async fn list_instances(&self, query: &InstanceQuery, page: u32) -> Result<Page> {
        let mut call = Call::get("/instances");
        if let Some(search) = &query.search {
            call = call.with("search", search);
        }
        if query.skip_auxiliary {
            call = call.with("isAuxiliary", false);
        }
        if !query.include_deleted {
            call = call.with("isDeleted", false);
        }
        // A filter may be what the server throws at, and the caller has a request without any.
        call.expects_500 = !call.query.is_empty();
        self.page(call, query.service, page).await
    }

    async fn search_instances(&self, service: ServiceId, text: &str, page: u32) -> Result<Page> {
        let call = Call::get("/instances")
            .with("fields", wire::instance::SEARCH_FIELDS)
            .with("search", text)
            .with("isAuxiliary", false)
            .with("isDeleted", false);
        self.page(call, Some(service), page).await
    }

    async fn creation_times(&self, service: ServiceId, search: &str, page: u32) -> Result<Page> {
        let mut call = Call::get("/instances").with("fields", wire::instance::CREATION_FIELDS);
        if !search.is_empty() {
            call = call.with("search", search).expecting_500();
        }
        self.page(call, Some(service), page).await
    }

    async fn instance(&self, uid: InstanceUid) -> Result<Instance> {
        let call = Call::get(format!("/instances/{uid}"));
        let instance = self.call(call, |reply| wire::instance::instance(&reply.body, uid));
        instance.await.map_err(|error| error.with_instance(uid))
    }

    async fn secret(&self, uid: InstanceUid, name: &str) -> Result<String> {
        let call = Call::get(format!(
            "/instances/{uid}/vault/{}",
            endpoint::segment(name)?
        ))
        .for_vault();
        let secret = match self
            .call(call, |reply| wire::secret::secret(&reply.body, name))
            .await
        {
            Ok(Some(secret)) => Ok(secret),
            Ok(None) => self.confirm_empty_table(uid, name).await,
            Err(error) => Err(error),
        };
        secret.map_err(|error| error.with_instance(uid))
    }

    async fn create_instance(
        &self,
        service: ServiceId,
        name: &str,
        descr: &str,
    ) -> Result<InstanceUid> {
        let body = json!({"serviceId": service, "displayName": name, "descr": descr});
        let call = Call::post("/instances", body).claiming_name();
        self.create(call, "instanceUid", InstanceUid::parse).await
    }

    async fn discard_instance(&self, uid: InstanceUid) -> Result<()> {
        let call = Call::new(Method::DELETE, format!("/instances/{uid}"));
        self.command(call)
            .await
            .map_err(|error| error.with_instance(uid))
    }

    async fn draft(
        &self,
        uid: InstanceUid,
        operation: &str,
        id: Option<u32>,
    ) -> Result<OperationUid> {
        let mut body = json!({"instanceUid": uid, "operation": operation});
        if let Some(id) = id {
            body["svcOperationId"] = id.into();
        }
        let call = Call::post("/instanceOperations", body);
        let draft = self.create(call, "instanceOperationUid", OperationUid::parse);
        draft.await.map_err(|error| error.with_instance(uid))
    }

    async fn form(&self, draft: OperationUid) -> Result<OperationSpec> {
        let call = Call::get(format!("/instanceOperations/{draft}"))
            .with("fields", catalog::DRAFT_FIELDS)
            .expecting_500();
        let form = self.call(call, |reply| catalog::draft_form(&reply.body, draft));
        form.await.map_err(|error| error.with_operation(draft))
    }

    async fn default_form(&self, id: u32) -> Result<OperationSpec> {
        let call = Call::get(format!("/instanceOperations/default/{id}"))
            .with("fields", catalog::DEFAULT_FIELDS);
        self.call(call, |reply| catalog::service_operation(&reply.body, id))
            .await
    }

    async fn set_param(&self, draft: OperationUid, param: u32, value: &str) -> Result<()> {
        let body = json!({
            "instanceOperationUid": draft,
            "svcOperationCfsParamId": param,
            "paramValue": value,
        });
        let call = Call::post("/instanceOperationCfsParams", body);
        self.command(call)
            .await
            .map_err(|error| error.with_operation(draft))
    }

    async fn submitted_params(&self, uid: OperationUid) -> Result<Vec<SubmittedParam>> {
        let call = Call::get("/instanceOperationCfsParams").with("instanceOperationUid", uid);
        let params = self.call(call, |reply| wire::operation::submitted(&reply.body));
        params.await.map_err(|error| error.with_operation(uid))
    }

    async fn validate(&self, draft: OperationUid) -> Result<()> {
        let call = Call::get(format!("/instanceOperations/{draft}/validate-cfs")).expecting_500();
        self.command(call)
            .await
            .map_err(|error| error.with_operation(draft))
    }

    async fn run(&self, draft: OperationUid) -> Result<()> {
        let call = Call::post(format!("/instanceOperations/{draft}/run"), json!({}));
        self.command(call)
            .await
            .map_err(|error| error.with_operation(draft))
    }

    async fn operation(&self, uid: OperationUid) -> Result<Operation> {
        let read = self.read_operation(uid);
        let mut operation = read.await.map_err(|error| error.with_operation(uid))?;
        // A job acts with the caller's token and may print it.
        let stages = operation.stages.iter_mut().flat_map(|stage| {
            let messages = stage.messages.iter_mut();
            let texts = messages.flat_map(|message| [&mut message.name, &mut message.text]);
            texts.chain([&mut stage.name])
        });
        for text in stages.chain(&mut operation.error_log) {
            *text = self.transport.sender.token.strike(text);
        }
        Ok(operation)
    }

    async fn service(&self, id: ServiceId) -> Result<ServiceInfo> {
        let call = Call::get(format!("/services/{id}"));
        self.call(call, |reply| catalog::service(&reply.body, id))
            .await
    }

    async fn service_operation(&self, id: u32) -> Result<OperationSpec> {
        let call = Call::get(format!("/serviceOperation/{id}"));
        self.call(call, |reply| catalog::service_operation(&reply.body, id))
            .await
    }

    async fn services(&self) -> Result<Vec<ServiceInfo>> {
        let mut all = BTreeMap::new();
        for page in 1..=MAX_PAGES {
            let call = Call::get("/services")
                .with("page", page)
                .with("pageSize", PAGE_SIZE)
                .expecting_500();
            let listed = self.call(call, |reply| catalog::services(&reply.body));
            let before = all.len();
            all.extend(listed.await?.into_iter().map(|info| (info.id, info)));
            // This also ends a list that ignores `page`.
            if all.len() == before {
                break;
            }
        }
        Ok(all.into_values().collect())
    }

    async fn realms(&self, service: ServiceId) -> Result<Vec<String>> {
        let call = Call::get("/resourceRealms/available")
            .with("svcId", service)
            .expecting_500();
        self.call(call, |reply| catalog::realms(&reply.body)).await
    }

    async fn value_list(&self, id: u32) -> Result<Vec<String>> {
        let call = Call::get("/param-value-list")
            .with("svcOperationCfsParamId", id)
            .expecting_500();
        self.call(call, |reply| catalog::realms(&reply.body)).await
    }
}

impl fmt::Debug for HttpApi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HttpApi")
            .field("origin", &self.transport.sender.endpoint.origin())
            .finish_non_exhaustive()
    }
}
