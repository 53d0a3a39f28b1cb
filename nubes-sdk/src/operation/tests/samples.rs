//! Sample instances, jobs, requests and options.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;

pub use crate::client::{Instance, Operation, Phase};
use crate::contract::{OperationSpec, ParamSpec};
use crate::operation::{Posting, Request};
pub use crate::operation::{Runner, WaitOptions};
pub use crate::{Error, ErrorKind, Result};
use crate::{InstanceUid, OperationUid, ServiceId};

pub const SERVICE: ServiceId = ServiceId(90);
/// The id of `modify` in the installation, and in the catalog.
pub const LIVE_ID: u32 = 501;
pub const CATALOG_ID: u32 = 1;
/// The parameters' ids in the live form.
pub const CPU: u32 = 11;
pub const DISK: u32 = 12;

pub fn uid() -> InstanceUid {
    InstanceUid::parse("0f1e2d3c-4b5a-4968-8776-a5b4c3d2e1f0").unwrap()
}

pub fn op(number: u8) -> OperationUid {
    OperationUid::parse(&format!("7a6b5c4d-0000-4000-8000-{number:012}")).unwrap()
}

pub fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub fn http<T>(status: u16) -> Result<T> {
    let kind = match status {
        401 | 403 => ErrorKind::Unauthorized,
        404 => ErrorKind::NotFound,
        422 => ErrorKind::Busy,
        500.. => ErrorKind::Unavailable,
        _ => ErrorKind::Rejected,
    };
    Err(Error::new(kind, format!("HTTP {status}")).with_status(status))
}

pub fn idle() -> Instance {
    sized(2, 20)
}

pub fn sized(cpu: u32, disk: u32) -> Instance {
    Instance {
        uid: uid(),
        name: "db".into(),
        descr: String::new(),
        service: SERVICE,
        status: "running".into(),
        is_created: true,
        is_deleted: false,
        busy: false,
        in_progress: false,
        operations: [("modify".to_owned(), LIVE_ID)].into(),
        params: [
            ("cpu".to_owned(), json!(cpu)),
            ("disk".to_owned(), json!(disk)),
        ]
        .into_iter()
        .collect(),
        out: Default::default(),
        vault: Default::default(),
    }
}

pub fn busy() -> Instance {
    Instance {
        busy: true,
        in_progress: true,
        ..idle()
    }
}

pub fn pending() -> Instance {
    Instance {
        busy: true,
        ..idle()
    }
}

pub fn not_created() -> Instance {
    Instance {
        is_created: false,
        status: "not created".into(),
        operations: Default::default(),
        ..idle()
    }
}

pub fn job(phase: Phase) -> Operation {
    Operation {
        started_by: None,
        submitted: None,
        started: None,
        finished: None,
        uid: op(1),
        instance: Some(uid()),
        name: "modify".into(),
        phase,
        stages: Vec::new(),
        error_log: None,
        duration: None,
    }
}

pub fn form(name: &str, params: &[(u32, &str)]) -> OperationSpec {
    let param = |&(id, code): &(u32, &str)| ParamSpec {
        id,
        code: code.into(),
        ..ParamSpec::default()
    };
    OperationSpec {
        name: name.into(),
        id: CATALOG_ID,
        params: params.iter().map(param).collect(),
        ..OperationSpec::default()
    }
}

pub fn live_form() -> OperationSpec {
    form("modify", &[(CPU, "cpu"), (DISK, "disk")])
}

/// Sets `cpu`, and resends the live value of every other parameter.
pub struct Change {
    pub catalog: OperationSpec,
    pub cpu: String,
    pub alternative: Option<String>,
}

pub fn modify() -> Change {
    Change {
        catalog: form("modify", &[(1, "cpu"), (2, "disk")]),
        cpu: "4".into(),
        alternative: None,
    }
}

pub fn bare(name: &str) -> Change {
    Change {
        catalog: form(name, &[]),
        ..modify()
    }
}

impl Request for Change {
    fn operation(&self) -> &str {
        &self.catalog.name
    }

    fn catalog_form(&self) -> &OperationSpec {
        &self.catalog
    }

    fn needed(&self, live: &Instance) -> Result<bool> {
        Ok(live.param("cpu").map(ToString::to_string).as_ref() != Some(&self.cpu))
    }

    fn postings(&self, form: &OperationSpec, live: &Instance) -> Result<Vec<Posting>> {
        let posting = |param: &ParamSpec| {
            let (text, alternative) = match param.code.as_str() {
                "cpu" => (self.cpu.clone(), self.alternative.clone()),
                code => (live.param(code)?.to_string(), None),
            };
            Some(Posting {
                id: param.id,
                code: param.code.clone(),
                text,
                alternative,
            })
        };
        Ok(form.params.iter().filter_map(posting).collect())
    }
}

/// Options that keep their events as lines.
pub fn recording() -> (WaitOptions, Arc<Mutex<Vec<String>>>) {
    let lines = Arc::new(Mutex::new(Vec::new()));
    let sink = lines.clone();
    let options = WaitOptions {
        observer: Arc::new(move |event| sink.lock().unwrap().push(event.to_string())),
        ..WaitOptions::default()
    };
    (options, lines)
}

/// Options that are cancelled after `delay`.
pub fn cancelled_after(delay: Duration) -> WaitOptions {
    let options = WaitOptions::default();
    let cancel = options.cancel.clone();
    tokio::spawn(async move {
        tokio::time::sleep(delay).await;
        cancel.cancel();
    });
    options
}
