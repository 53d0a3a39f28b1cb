//! The [`Api`] over HTTP.

mod call;
mod carrier;
mod connector;
mod endpoint;
mod failure;
mod file;
mod probe;
mod retry;
#[cfg(test)]
mod tests;
mod token;
mod transport;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use async_trait::async_trait;
use reqwest::Method;
use serde_json::{Value, json};

use self::call::{Call, Reply};
pub use self::carrier::Carrier;
pub use self::probe::{Manner, Probe};
use self::retry::Limits;
use self::transport::Transport;
use super::wire::{self, catalog};
use super::{
    Api, Instance, InstanceQuery, MAX_PAGES, Operation, Page, ServiceInfo, Settings, SubmittedParam,
};
use crate::contract::OperationSpec;
use crate::{InstanceUid, OperationUid, Result, ServiceId};

/// The only page size that the platform is known to take.
const PAGE_SIZE: u32 = 100;

/// The platform's API over HTTP. Clones share connections and limits.
#[derive(Clone)]
pub struct HttpApi {
    transport: Arc<Transport>,
}

impl HttpApi {
    /// Checks the settings and reads the files that they name. It makes no call, needs no runtime,
    /// and takes `NUBES_*` variables only through [`Settings::or_env`].
    ///
    /// # Errors
    /// `Configuration`, naming the setting and its variable.
    pub fn new(settings: &Settings) -> Result<Self> {
        Self::with_limits(settings, Limits::READS, Limits::WRITES)
    }

    /// A client whose requests go to `carrier` and not to the network.
    ///
    /// # Errors
    /// Those of [`HttpApi::new`].
    pub fn through(carrier: Arc<dyn Carrier>, settings: &Settings) -> Result<Self> {
        let mut transport = Transport::new(settings, Limits::READS, Limits::WRITES)?;
        transport.carrier = Some(carrier);
        Ok(Self {
            transport: Arc::new(transport),
        })
    }

    fn with_limits(settings: &Settings, reads: Limits, writes: Limits) -> Result<Self> {
        let transport = Arc::new(Transport::new(settings, reads, writes)?);
        Ok(Self { transport })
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
    async fn list_instances(&self, query: &InstanceQuery, page: u32) -> Result<Page> {
        let mut call = Call::get("/instances")
            .with("page", page)
            .with("pageSize", PAGE_SIZE)
            .with("fields", wire::instance::ROW_FIELDS);
        if let Some(service) = query.service {
            call = call.with("serviceId", service);
        }
        if let Some(search) = &query.search {
            call = call.with("search", search);
        }
        if !query.include_deleted {
            call = call.with("isDeleted", false);
        }
        self.call(call, |reply| {
            wire::instance::page(&reply.body, query.service)
        })
        .await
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
        ));
        let _turn = self.transport.vault.acquire().await;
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
        let call =
            Call::get(format!("/instanceOperations/{uid}")).with("fields", wire::operation::FIELDS);
        let read = self.call(call, |reply| wire::operation::operation(&reply.body, uid));
        let mut operation = read.await.map_err(|error| error.with_operation(uid))?;
        // A job acts with the caller's token and may print it.
        let stages = operation.stages.iter_mut().flat_map(|stage| {
            let messages = stage.messages.iter_mut();
            let texts = messages.flat_map(|message| [&mut message.name, &mut message.text]);
            texts.chain([&mut stage.name])
        });
        for text in stages.chain(&mut operation.error_log) {
            *text = self.transport.token.strike(text);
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
            .field("origin", &self.transport.endpoint.origin())
            .finish_non_exhaustive()
    }
}
