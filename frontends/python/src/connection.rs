//! A client with its runtime, and the calls under way on it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use nubes_sdk::unstable::client::Settings;
use nubes_sdk::{Client, Error, ErrorKind};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use tokio::runtime::{self, Runtime};
use tokio::task::AbortHandle;

use crate::message::Outcome;
use crate::process::PerProcess;
use crate::request::Request;
use crate::wakeups::{self, Ticket, Wakeups};
use crate::{message, refusal, words};

#[derive(Deserialize)]
struct Options {
    profile: Option<String>,
    api_endpoint: Option<String>,
    api_token: Option<String>,
    api_token_file: Option<PathBuf>,
    insecure: Option<bool>,
    ca_file: Option<PathBuf>,
    user_agent: Option<String>,
    log_level: Option<String>,
    request_timeout: Option<f64>,
    max_requests: Option<f64>,
    timeout: Option<f64>,
    vault_secrets: Option<bool>,
}

impl Options {
    fn client(self) -> PyResult<Client> {
        let log_level = self.log_level.map(|level| level.parse()).transpose();
        let settings = Settings {
            profile: self.profile,
            api_endpoint: self.api_endpoint,
            api_token: self.api_token,
            api_token_file: self.api_token_file,
            insecure: self.insecure,
            ca_file: self.ca_file,
            user_agent: self.user_agent,
            log_level: log_level.map_err(|cause| refusal(format!("log_level: {cause}")))?,
            // The client refuses a zero, and states the range.
            request_timeout: (self.request_timeout)
                .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default()),
            max_requests: self.max_requests.map(|count| count as usize),
        };
        let builder = Client::builder()
            .settings(settings)
            .vault_secrets(self.vault_secrets.unwrap_or(true));
        let client = builder.build().map_err(refusal)?.with_words(words::remedy);
        match self.timeout.map(Duration::try_from_secs_f64) {
            None => Ok(client),
            Some(Ok(timeout)) if !timeout.is_zero() => Ok(client.with_timeout(timeout)),
            Some(_) => Err(refusal("timeout must be above zero")),
        }
    }
}

/// Each connection has a runtime of its own, so one that is made after a fork shares nothing.
#[pyclass(frozen, module = "nubes._native")]
pub struct Connection {
    open: PerProcess<(Client, Runtime, Sender<Ticket>)>,
    #[pyo3(get)]
    wakeups: Py<Wakeups>,
}

#[pymethods]
impl Connection {
    #[new]
    fn new(py: Python<'_>, options: &str) -> PyResult<Self> {
        let client = serde_json::from_str::<Options>(options)
            .map_err(refusal)?
            .client()?;
        let runtime = runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .thread_name("nubes")
            .enable_all()
            .build()?;
        let (queue, wakeups) = wakeups::channel();
        Ok(Self {
            open: PerProcess::new((client, runtime, queue)),
            wakeups: Py::new(py, wakeups)?,
        })
    }

    /// Starts a call. `ticket` is put in `wakeups` after each message that it leaves.
    fn submit(&self, request: &str, ticket: Option<Ticket>) -> PyResult<Task> {
        let (sender, messages) = mpsc::channel();
        let request = serde_json::from_str::<Request>(request);
        self.open.with(|(client, runtime, queue)| {
            let wake = ticket.map(|ticket| (queue.clone(), ticket));
            let outbox = Arc::new(Outbox { sender, wake });
            let (events, warnings) = (outbox.clone(), outbox.clone());
            let client = client
                .clone()
                .on_progress(move |event| events.send(message::event(event)))
                .on_warning(move |warning| warnings.send(message::warning(warning)));
            let ending = Ending(Some(outbox.clone()));
            let call = runtime.spawn(async move {
                let outcome = match request {
                    Ok(request) => {
                        request
                            .answer(&client, &|rows| outbox.send(message::rows(rows)))
                            .await
                    }
                    Err(cause) => Err(Error::new(ErrorKind::InvalidInput, cause.to_string())),
                };
                ending.with(message::outcome(outcome));
            });
            Ok(Task(PerProcess::new((messages, call.abort_handle()))))
        })
    }

    /// Ends every call under way. Their jobs go on.
    fn close(&self) {
        // A name lookup cannot be cancelled, and must not hold up the caller.
        if let Some((_, runtime, _)) = self.open.take() {
            runtime.shutdown_background();
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close();
    }
}

struct Outbox {
    sender: Sender<String>,
    wake: Option<(Sender<Ticket>, Ticket)>,
}

impl Outbox {
    fn send(&self, message: impl Serialize) {
        let text = serde_json::to_string(&message).expect("every key is text");
        // Nobody listens once the task is dropped.
        if let (Ok(()), Some((queue, ticket))) = (self.sender.send(text), &self.wake) {
            let _ = queue.send(*ticket);
        }
    }
}

/// Sends a call's last message, also if the call is dropped, so that nobody waits for ever.
struct Ending(Option<Arc<Outbox>>);

impl Ending {
    fn with(mut self, message: Outcome) {
        if let Some(outbox) = self.0.take() {
            outbox.send(message);
        }
    }
}

impl Drop for Ending {
    fn drop(&mut self) {
        if let Some(outbox) = self.0.take() {
            let cause = "the call was stopped; a job that it started may still finish";
            outbox.send(message::outcome(Err(Error::new(
                ErrorKind::Cancelled,
                cause,
            ))));
        }
    }
}

/// One call.
#[pyclass(frozen, module = "nubes._native")]
pub struct Task(PerProcess<(Receiver<String>, AbortHandle)>);

#[pymethods]
impl Task {
    /// The next message, if one comes within `seconds`. Other Python threads run meanwhile.
    fn receive(&self, py: Python<'_>, seconds: f64) -> PyResult<Option<String>> {
        let patience = Duration::try_from_secs_f64(seconds).map_err(refusal)?;
        py.detach(|| {
            self.0
                .with(|(messages, _)| Ok(messages.recv_timeout(patience).ok()))
        })
    }

    /// Drops the call, which is safe at any point.
    fn cancel(&self) {
        if let Some((_, call)) = self.0.take() {
            call.abort();
        }
    }
}
