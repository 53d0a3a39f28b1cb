//! Making an event happen at the call of ours that it names.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use nubes_sandbox::{Effect, Job, JobFault, Outcome, Request, RequestFault, Sandbox};

use super::portal;
use crate::hosts::{Signal, Signaller};
use crate::judge::STRANGER;
use crate::model::Configuration;
use crate::script::{At, Call, Event, JobFilter, Stop};

/// The time limit under which a host gives up on a job that hangs.
pub const SHORT_TIMEOUT: &str = "1s";

/// A held job ends by then in any case, since a client may wait for it in a way that we do not count.
const LONGEST_HOLD: Duration = Duration::from_secs(3);

/// How many reads of its instance a job from the last run goes on for.
const LAST_READS: usize = 3;

pub struct Events(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    signaller: Signaller,
    blocks: Configuration,
    /// The event of the apply under way, until it has happened.
    coming: Option<Event>,
    calls_passed: usize,
    has_happened: bool,
    held: Vec<Held>,
}

struct Held {
    job: Job,
    reads_left: usize,
    /// `None` while no apply is under way.
    since: Option<Instant>,
    outlasts: bool,
}

impl Events {
    pub fn watch(sandbox: &Sandbox, signaller: Signaller) -> Self {
        let state = Arc::new(Mutex::new(State {
            signaller,
            ..State::default()
        }));
        let shared = Arc::clone(&state);
        sandbox.watch(move |sandbox, call| shared.lock().unwrap().meet(sandbox, call));
        Self(state)
    }

    pub fn before_plan(&self, sandbox: &Sandbox, event: Option<&Event>) {
        if event == Some(&Event::ListForbidden) {
            let fault = RequestFault::new(Effect::status(403));
            sandbox.inject(fault.method("GET").path("/instances").always());
        }
    }

    pub fn before_apply(&self, sandbox: &Sandbox, event: Option<&Event>, blocks: &Configuration) {
        let mut state = self.0.lock().unwrap();
        state.blocks = blocks.clone();
        state.coming = event.cloned();
        state.calls_passed = 0;
        for held in &mut state.held {
            held.since = Some(Instant::now());
        }
        let arm = |fault: JobFault, job: &JobFilter| {
            sandbox.fail_job(fault.service(&job.service).operation(&job.operation));
        };
        match event {
            Some(Event::JobFails(job)) => arm(JobFault::fail("Apply", "no capacity"), job),
            Some(Event::JobReportsFailure(job)) => {
                arm(JobFault::fail_after_effect("Apply", "no report"), job)
            }
            Some(Event::JobHangs { job, .. }) => arm(JobFault::hang(), job),
            Some(Event::Colleague { at, .. }) if at.call == Call::Start => state.happen(sandbox),
            _ => {}
        }
    }

    /// Ends what is held and disarms all. Tells whether the event took place.
    pub fn after_run(&self, sandbox: &Sandbox) -> bool {
        let mut state = self.0.lock().unwrap();
        state.release(sandbox, |it| it.since.is_some() && !it.outlasts);
        for held in &mut state.held {
            held.since = None;
            held.reads_left = LAST_READS;
            held.outlasts = false;
        }
        sandbox.clear_faults();
        state.coming = None;
        std::mem::take(&mut state.has_happened)
    }
}

impl State {
    fn meet(&mut self, sandbox: &Sandbox, call: &Request) {
        for held in self.held.iter_mut().filter(|it| it.since.is_some()) {
            if call.path.ends_with(&held.job.instance_uid) {
                held.reads_left = held.reads_left.saturating_sub(1);
            }
        }
        self.release(sandbox, |it| {
            it.reads_left == 0 || it.since.is_some_and(|at| at.elapsed() > LONGEST_HOLD)
        });

        let is_due = match &self.coming {
            Some(
                Event::LostReply(at)
                | Event::CtrlC(at)
                | Event::Kill(at)
                | Event::Colleague { at, .. },
            ) => {
                self.calls_passed += usize::from(is_call(*at, sandbox, call));
                self.calls_passed > at.skip
            }
            Some(Event::JobFails(_) | Event::JobReportsFailure(_) | Event::JobHangs { .. }) => {
                sandbox.pending_faults() == 0
            }
            Some(Event::ListForbidden) => true,
            None => false,
        };
        if is_due {
            self.happen(sandbox);
        }
    }

    fn happen(&mut self, sandbox: &Sandbox) {
        self.has_happened = true;
        match self.coming.take() {
            Some(Event::LostReply(_)) => {
                sandbox.inject(RequestFault::new(Effect::Drop).after_effect())
            }
            Some(Event::CtrlC(_)) => self.signaller.send(Signal::CtrlC),
            Some(Event::Kill(_)) => self.signaller.send(Signal::Kill),
            Some(Event::JobHangs {
                until, outlasts, ..
            }) => {
                self.hold_newest(sandbox, usize::MAX, outlasts);
                match until {
                    Stop::CtrlC => self.signaller.send(Signal::CtrlC),
                    Stop::Kill => self.signaller.send(Signal::Kill),
                    Stop::Timeout => {}
                }
            }
            Some(Event::Colleague { does, lasts, .. }) => {
                self.has_happened =
                    portal::perform(sandbox, &self.blocks, &does, lasts > 0).is_some();
                if self.has_happened && lasts > 0 {
                    self.hold_newest(sandbox, lasts, false);
                }
            }
            _ => {}
        }
    }

    fn hold_newest(&mut self, sandbox: &Sandbox, reads_left: usize, outlasts: bool) {
        let mut jobs = sandbox.jobs().into_iter();
        let Some(job) = jobs.rfind(|it| it.outcome == Outcome::Running) else {
            return;
        };
        self.held.push(Held {
            // A delete ends with its run, so that what it erases is judged by its own plan.
            outlasts: outlasts && !job.operation.starts_with("delete"),
            job,
            reads_left,
            since: Some(Instant::now()),
        });
    }

    fn release(&mut self, sandbox: &Sandbox, is_over: impl Fn(&Held) -> bool) {
        for held in self.held.extract_if(.., |it| is_over(it)) {
            sandbox
                .release(&held.job.instance_uid)
                .expect("the instance is there");
        }
    }
}

fn is_call(at: At, sandbox: &Sandbox, call: &Request) -> bool {
    let posts = |path: &str| call.method == "POST" && call.path == path;
    match at.call {
        Call::Start => false,
        Call::Any => true,
        Call::Register => posts("/instances"),
        Call::Draft => posts("/instanceOperations"),
        Call::DraftOfDelete => posts("/instanceOperations") && call.body.contains("\"delete\""),
        Call::Value => posts("/instanceOperationCfsParams"),
        Call::Run => call.path.ends_with("/run"),
        Call::Scan => {
            let read = call
                .path
                .strip_prefix("/instances/")
                .and_then(|it| sandbox.instance(it).ok());
            read.is_some_and(|it| it.name.starts_with(STRANGER))
        }
    }
}
