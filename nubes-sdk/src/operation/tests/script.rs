//! A scripted platform.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use mockall::Sequence;

pub use super::samples::*;
use crate::client::{Api, InstanceQuery, InstanceRow, MockApi, Page, ServiceInfo, SubmittedParam};
use crate::contract::OperationSpec;
use crate::{InstanceUid, OperationUid, ServiceId};

/// The requests expected, in order, each with its reply. Any other request fails the test.
#[derive(Default)]
pub struct Script {
    pub api: MockApi,
    order: Sequence,
}

macro_rules! step {
    ($script:ident, $call:ident, |$($arg:pat_param),*| $check:expr, $reply:expr) => {{
        let reply = $reply;
        #[allow(unused_variables)]
        $script.api.$call().once().in_sequence(&mut $script.order)
            .withf(move |$($arg),*| $check)
            .return_once(move |$($arg),*| reply);
        $script
    }};
}

impl Script {
    /// Begins with the read that a lock makes.
    pub fn lock() -> Self {
        Self::default().read(Ok(idle()))
    }

    pub fn read(mut self, reply: Result<Instance>) -> Self {
        step!(self, expect_instance, |id| *id == uid(), reply)
    }

    pub fn create(mut self, reply: Result<InstanceUid>) -> Self {
        step!(
            self,
            expect_create_instance,
            |service, name, descr| (*service, name, descr) == (SERVICE, "db", "ours"),
            reply
        )
    }

    pub fn list(mut self, names: &[&str]) -> Self {
        let row = |name: &&str| InstanceRow {
            service_name: None,
            uid: if *name == "db" {
                uid()
            } else {
                InstanceUid::parse(&op(9).to_string()).unwrap()
            },
            name: (*name).into(),
            service: SERVICE,
            status: String::new(),
            is_deleted: false,
            created: None,
            last_operation: None,
            last_operation_uid: None,
            is_picked_by_status: false,
        };
        let page = Page {
            total: Some(names.len()),
            rows: names.iter().map(row).collect(),
        };
        step!(
            self,
            expect_list_instances,
            |query, number| query.search.as_deref() == Some("db"),
            Ok(page)
        )
    }

    pub fn draft_of(
        mut self,
        operation: &'static str,
        offered: Option<u32>,
        reply: Result<OperationUid>,
    ) -> Self {
        step!(
            self,
            expect_draft,
            |instance, name, id| (*instance, name, *id) == (uid(), operation, offered),
            reply
        )
    }

    pub fn draft(self, reply: Result<OperationUid>) -> Self {
        self.draft_of("modify", Some(LIVE_ID), reply)
    }

    pub fn form(mut self, number: u8, reply: Result<OperationSpec>) -> Self {
        step!(self, expect_form, |draft| *draft == op(number), reply)
    }

    pub fn default_form(mut self, expected: u32, reply: Result<OperationSpec>) -> Self {
        step!(self, expect_default_form, |id| *id == expected, reply)
    }

    pub fn service(mut self, reply: Result<ServiceInfo>) -> Self {
        step!(self, expect_service, |id| *id == SERVICE, reply)
    }

    pub fn set(mut self, number: u8, param: u32, text: &'static str, reply: Result<()>) -> Self {
        step!(
            self,
            expect_set_param,
            |draft, id, value| (*draft, *id, value) == (op(number), param, text),
            reply
        )
    }

    pub fn submitted(mut self, number: u8, values: &[(u32, &str)]) -> Self {
        let param = |&(id, value): &(u32, &str)| SubmittedParam {
            id,
            code: String::new(),
            value: value.into(),
        };
        step!(
            self,
            expect_submitted_params,
            |draft| *draft == op(number),
            Ok(values.iter().map(param).collect())
        )
    }

    pub fn validate(mut self, number: u8, reply: Result<()>) -> Self {
        step!(self, expect_validate, |draft| *draft == op(number), reply)
    }

    pub fn run(mut self, number: u8, reply: Result<()>) -> Self {
        step!(self, expect_run, |draft| *draft == op(number), reply)
    }

    pub fn poll(mut self, number: u8, reply: Result<Operation>) -> Self {
        step!(self, expect_operation, |id| *id == op(number), reply)
    }

    pub fn phase(self, number: u8, phase: Phase) -> Self {
        self.poll(number, Ok(job(phase)))
    }

    /// Drafts [`modify`] and reads its form.
    pub fn opened(self, number: u8) -> Self {
        self.draft(Ok(op(number))).form(number, Ok(live_form()))
    }

    /// Drafts, fills and validates [`modify`].
    pub fn filled(self, number: u8, disk: &'static str) -> Self {
        self.opened(number)
            .set(number, CPU, "4", Ok(()))
            .set(number, DISK, disk, Ok(()))
            .validate(number, Ok(()))
    }

    /// Everything from the lock to just before `run`, with nothing in the way.
    pub fn ready() -> Self {
        Self::lock().filled(1, "20").read(Ok(idle()))
    }

    /// The job is seen to have succeeded, and the instance is read.
    pub fn succeeds(self, number: u8) -> Self {
        self.phase(number, Phase::Succeeded).read(Ok(sized(4, 20)))
    }

    /// Everything from the last look at the instance to the end.
    pub fn runs(self, number: u8, live: Instance) -> Self {
        self.read(Ok(live)).run(number, Ok(())).succeeds(number)
    }

    /// Everything after `cpu` is posted.
    pub fn after_cpu(self) -> Self {
        self.set(1, DISK, "20", Ok(()))
            .validate(1, Ok(()))
            .runs(1, idle())
    }

    pub fn runner(self) -> Runner {
        Runner::new(Arc::new(self.api))
    }

    /// A runner whose every reply takes `latency` to come back.
    pub fn slow_runner(self, latency: Duration) -> Runner {
        Runner::new(Arc::new(Slow(self.api, latency)))
    }

    pub async fn play(self, request: &Change) -> Result<Option<OperationUid>> {
        self.play_with(request, &WaitOptions::default()).await
    }

    pub async fn play_with(
        self,
        request: &Change,
        options: &WaitOptions,
    ) -> Result<Option<OperationUid>> {
        self.runner().lock(uid(), options).await?.run(request).await
    }
}

struct Slow(MockApi, Duration);

macro_rules! slow {
    ($($call:ident($($arg:ident: $type:ty),*) -> $reply:ty;)*) => {
        #[async_trait]
        impl Api for Slow {
            $(async fn $call(&self, $($arg: $type),*) -> Result<$reply> {
                let reply = self.0.$call($($arg),*).await;
                tokio::time::sleep(self.1).await;
                reply
            })*
        }
    };
}

slow! {
    list_instances(query: &InstanceQuery, page: u32) -> Page;
    search_instances(service: ServiceId, text: &str, page: u32) -> Page;
    creation_times(service: ServiceId, search: &str, page: u32) -> Page;
    instance(uid: InstanceUid) -> Instance;
    secret(uid: InstanceUid, name: &str) -> String;
    create_instance(service: ServiceId, name: &str, descr: &str) -> InstanceUid;
    discard_instance(uid: InstanceUid) -> ();
    draft(uid: InstanceUid, operation: &str, id: Option<u32>) -> OperationUid;
    form(draft: OperationUid) -> OperationSpec;
    default_form(id: u32) -> OperationSpec;
    set_param(draft: OperationUid, param: u32, value: &str) -> ();
    submitted_params(uid: OperationUid) -> Vec<SubmittedParam>;
    validate(draft: OperationUid) -> ();
    run(draft: OperationUid) -> ();
    operation(uid: OperationUid) -> Operation;
    service(id: ServiceId) -> ServiceInfo;
    service_operation(id: u32) -> OperationSpec;
    services() -> Vec<ServiceInfo>;
    realms(service: ServiceId) -> Vec<String>;
    value_list(id: u32) -> Vec<String>;
}
