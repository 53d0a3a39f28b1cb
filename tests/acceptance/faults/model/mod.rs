//! Random sequences of apply, drift, fault and destroy in each mode, checked against what must always hold.
//!
//! `MODEL_SEQUENCES` sets how many are run and `MODEL_FIRST` the seed of the first.

use std::collections::BTreeMap;
use std::env;
use std::time::Duration;

use fastrand::Rng;
use nubes_sandbox::{Effect, Instance, JobFault, Outcome, Quirk};
use nubes_sdk::ErrorKind;
use nubes_sdk::unstable::resource::OnDestroy;
use nubes_sdk::unstable::value::Lookup;
use nubes_tests::json;
use tokio::runtime::Handle;

use self::containers::Containers;
use super::kinds::{Fault, calm_down};
use super::stack::{Stack, Stored};
use super::world::{Block, platform, simulate};

const USERS: [&str; 2] = ["alice", "bob"];

const QUIRKS: [Quirk; 14] = [
    Quirk::RunAnswers500,
    Quirk::LostCreateReply,
    Quirk::DraftsBlock,
    Quirk::LateSuccessFlag,
    Quirk::DeleteReportsFailure,
    Quirk::IdsDrift,
    Quirk::ReshapedValues,
    Quirk::SecondValueRefused,
    Quirk::DeletedKeepNames,
    Quirk::DuplicateNames,
    Quirk::CreateOnce,
    Quirk::DeleteClearsRecord,
    Quirk::TransitionalStatuses,
    Quirk::NoIsCreated,
];

/// Seeds that reach what few others do: a failed create whose result cannot be read, and a third try
/// under `create_before_destroy`.
const RARE: [u64; 4] = [1966, 2258, 4875, 5172];

macro_rules! ensure {
    ($holds:expr, $($why:tt)+) => {
        if !$holds {
            return Err(format!($($why)+));
        }
    };
}

// After the macro, which they use.
mod checks;
mod containers;

/// What the configuration asks for. With no `cpu` it is empty.
#[derive(Debug, Clone, Default)]
struct Wish {
    cpu: Option<u32>,
    users: Vec<&'static str>,
    /// How an empty one destroys.
    mode: OnDestroy,
}

struct Model {
    rng: Rng,
    stack: Stack,
    wish: Wish,
    containers: Option<Containers>,
    /// The memory that others gave each server. The configuration never names it.
    memory: BTreeMap<String, u32>,
    /// The instances that a destroy or someone else had the right to delete.
    doomed: Vec<String>,
    /// Those that a destroy had the right to suspend.
    frozen: Vec<String>,
    /// Whether things may be in no state, and need adopting: a process was killed, or a create that
    /// failed was not seen or was given up.
    lost_track: bool,
    adopts: bool,
    /// Whether the modifier may be in effect and in no state: after a freeze, or a failed create.
    may_stay_modified: bool,
    /// Whether a destroy was given up after it had suspended the server.
    resumes: bool,
    history: Vec<String>,
}

impl Model {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let quirks = Vec::from_iter(QUIRKS.into_iter().filter(|_| rng.u8(..5) == 0));
        let (mut stack, create_first) = (Stack::on(&platform(&quirks)), rng.u8(..3) == 0);
        if create_first {
            stack.creates_first = true;
        }
        if rng.bool() {
            stack
                .cloud
                .configure(|settings| settings.job_length = Duration::ZERO);
        }
        let containers = rng.bool().then(|| Containers::new(&stack.cloud, &mut rng));
        Self {
            history: vec![format!(
                "{quirks:?}, create first: {create_first}, {containers:?}"
            )],
            rng,
            stack,
            wish: Wish::default(),
            containers,
            memory: BTreeMap::new(),
            doomed: Vec::new(),
            frozen: Vec::new(),
            lost_track: false,
            adopts: false,
            may_stay_modified: false,
            resumes: false,
        }
    }

    async fn play(&mut self) -> Result<(), String> {
        for _ in 0..self.rng.usize(2..6) {
            match (self.rng.u8(..10), self.servers().pop()) {
                (0..3, Some(server)) => self.meddle(&server),
                (choice, server) => {
                    self.wish = if choice <= 5 && server.is_some() {
                        let modes = [
                            OnDestroy::Default,
                            OnDestroy::Freeze,
                            OnDestroy::Rollback,
                            OnDestroy::Delete,
                        ];
                        Wish {
                            mode: self.rng.choice(modes).unwrap(),
                            ..Wish::default()
                        }
                    } else {
                        self.new_wish()
                    };
                    let (idle, passing) = (self.is_idle(), self.arm());
                    let jobs = self.stack.cloud.jobs().len();
                    let outcome = self.apply().await;
                    self.stack.cloud.clear_faults();
                    if idle {
                        self.check_mode(&self.stack.cloud.jobs()[jobs..])?;
                    }
                    match outcome {
                        // An earlier job may undo what the plan saw, or outlast this apply's patience.
                        _ if !idle => {}
                        Ok(()) => self.check_wish()?,
                        Err(error) if self.may_refuse(&error) => {}
                        Err(error) => ensure!(
                            !passing || self.lost_track,
                            "a passing fault failed the apply: {error}"
                        ),
                    }
                }
            }
            self.check_always()?;
        }
        calm_down(&self.stack).await;
        self.check_always()?;
        let mut outcome = self.apply().await;
        if self.lost_track
            && outcome
                .as_ref()
                .is_err_and(|error| error.kind() == ErrorKind::NameTaken)
        {
            self.adopts = true;
            outcome = self.apply().await;
        }
        self.check_always()?;
        match outcome {
            Err(error) if self.may_refuse(&error) => return Ok(()),
            other => other.map_err(|error| format!("the undisturbed apply failed: {error}"))?,
        }
        self.check_wish()?;
        let changes = self.stack.changes(&self.blocks()).await;
        ensure!(
            changes.as_ref().is_ok_and(Vec::is_empty),
            "the last plan is {changes:?}"
        );
        Ok(())
    }

    /// Whether things may be on the platform that are in no state.
    fn has_strays(&self) -> bool {
        self.lost_track || !self.frozen.is_empty()
    }

    /// Whether `error` may rightly stop a destroy, for the sake of what lies inside.
    fn may_refuse(&self, error: &nubes_sdk::Error) -> bool {
        let is_destroy = self.wish.cpu.is_none() && !self.wish.mode.deletes_nothing();
        let is_for_contents =
            error.kind() == ErrorKind::Protected || error.to_string().contains("owns the database");
        let containers = self.containers.as_ref();
        is_destroy
            && is_for_contents
            && containers.is_some_and(|it| it.keeps_any() || self.has_strays())
    }

    fn new_wish(&mut self) -> Wish {
        Wish {
            cpu: Some(self.rng.u32(6..9) * 100),
            users: USERS
                .into_iter()
                .filter(|_| self.rng.u8(..3) == 0)
                .collect(),
            ..Wish::default()
        }
    }

    fn blocks(&self) -> Vec<Block> {
        let users = self.wish.users.iter().map(|name| Block::user(name));
        let server = |cpu| Block::server(cpu).with("suspended", self.resumes.then_some(false));
        let all = self.wish.cpu.map(server).into_iter().chain(users);
        let containers = self.containers.iter().filter(|_| self.wish.cpu.is_some());
        let all = all.chain(containers.flat_map(|it| it.blocks(self.resumes)));
        all.map(|block| block.with("operation_timeout", "3m"))
            .collect()
    }

    async fn apply(&mut self) -> nubes_sdk::Result<()> {
        if self.wish.cpu.is_none() {
            let all = self.stack.cloud.instances().into_iter().map(|it| it.uid);
            match self.wish.mode.deletes_nothing() {
                true => self.frozen.extend(all),
                false => self.doomed.extend(all),
            }
        }
        self.resumes |= (self.stack.cloud.instances().iter()).any(|it| it.status == "suspended");
        self.may_stay_modified |= self.wish.mode == OnDestroy::Freeze;
        self.stack.on_destroy = self.wish.mode;
        self.stack.adopts = self.adopts || !self.frozen.is_empty();
        let is_kept = |it: &Stored| it.tainted && it.state.at("keep_on_destroy").is_true();
        self.lost_track |= self.wish.cpu.is_none() && self.stack.stored.iter().any(is_kept);
        // Each apply is a new process, which remembers no outage.
        self.stack.reconnect();
        let outcome = self.stack.apply(&self.blocks()).await;
        let error = outcome.as_ref().err().map(ToString::to_string);
        self.may_stay_modified |= !self.stack.labels().contains(&"balancer")
            && error
                .as_ref()
                .is_some_and(|it| it.contains("of instance \"edge\""));
        // An instance names its last job, but nothing tells whose a user or a database is.
        self.lost_track |= error.as_ref().is_some_and(|it| {
            it.starts_with("create_") && it.contains("what it left was not read")
        });
        self.history.push(format!(
            "apply {:?}: {error:?}, leaving {:?}",
            self.wish,
            self.stack.labels()
        ));
        outcome
    }

    /// Arms up to two faults, and tells whether the apply must get through them.
    fn arm(&mut self) -> bool {
        let mut passing = true;
        let (count, mut stalls) = (self.rng.u8(..3), 0);
        let requests = if self.containers.is_some() { 90 } else { 25 };
        for _ in 0..count {
            let (kind, nth) = (self.rng.u8(..8), self.rng.usize(1..requests));
            if kind < 6 {
                let faults = if kind < 3 {
                    Fault::passing()
                } else {
                    Fault::lasting()
                };
                let fault = self.rng.choice(faults).unwrap();
                fault.arm(&self.stack, nth);
                self.lost_track |= fault.is_kill();
                // An outage can leave a read no attempt to spare for a second fault.
                passing &= count == 1 || !matches!(fault, Fault::Before(Effect::Outage(_)));
                // Two stalls outlast the blocks' `operation_timeout`.
                stalls += usize::from(fault.is_stall());
                passing &= stalls < 2;
                self.history.push(format!("{fault:?} at request {nth}"));
            } else {
                let faults = [
                    JobFault::fail("Deploy", "no capacity"),
                    JobFault::fail_after_effect("Report", "lost"),
                    JobFault::refused_by_queue("the queue is full"),
                    JobFault::echo_secrets(),
                    JobFault::slow(Duration::from_secs(200)),
                ];
                let mut fault = self.rng.choice(faults).unwrap();
                if self.rng.u8(..3) == 0 {
                    fault = fault.operation("create_user");
                }
                self.history.push(format!("{fault:?}"));
                self.stack.cloud.fail_job(fault);
            }
            passing &= kind < 3;
        }
        passing
    }

    /// Whether no job runs and no request is still on its way. Each such request is a task.
    fn is_idle(&self) -> bool {
        let jobs = self.stack.cloud.jobs();
        Handle::current().metrics().num_alive_tasks() == 0
            && jobs.iter().all(|job| job.outcome != Outcome::Running)
    }

    /// Changes the server behind the state's back.
    fn meddle(&mut self, server: &Instance) {
        let cloud = &self.stack.cloud;
        // A job's payload is fixed once its `run` is sent, and nothing can call that back.
        if !self.is_idle() {
            return;
        }
        let memory = self.rng.u32(1..9) * 1024;
        let sizes = json!({"clusterConfiguration": {"cpu": 1000, "memory": memory}});
        let deed = match (self.rng.u8(..6), &mut self.containers) {
            (2, Some(containers)) => {
                containers.share(cloud);
                Ok("add a bucket")
            }
            (0, containers) => {
                containers.iter_mut().for_each(|it| it.give_up(&server.uid));
                self.doomed.push(server.uid.clone());
                cloud.delete(&server.uid).map(|()| "delete")
            }
            (1, _) => cloud
                .run(&server.uid, "delete_user", json!({"username": USERS[0]}))
                .map(|_| "delete a user"),
            _ => {
                self.memory.insert(server.uid.clone(), memory);
                cloud.drift(&server.uid, sizes).map(|()| "resize")
            }
        };
        self.history.push(format!("someone else: {deed:?}"));
    }

    fn servers(&self) -> Vec<Instance> {
        let mut all = self.stack.cloud.instances();
        all.retain(|it| it.service == "postgres");
        all.retain(|it| !it.deleted && !matches!(it.status.as_str(), "not created" | "creating"));
        all
    }
}

#[test]
fn any_sequence_of_changes_and_faults_converges_and_loses_nothing() {
    let number = |name, default| env::var(name).map_or(default, |text| text.parse().expect(name));
    let (first, count): (u64, u64) = (number("MODEL_FIRST", 0), number("MODEL_SEQUENCES", 150));
    let mut failed = Vec::new();
    for seed in (first..first + count).chain(RARE) {
        simulate(async {
            let mut model = Model::new(seed);
            if let Err(why) = model.play().await {
                let jobs = model.stack.cloud.take_jobs();
                println!(
                    "seed {seed}: {why}\n  {}\n  {jobs:?}",
                    model.history.join("\n  ")
                );
                failed.push(seed);
            }
        });
    }
    assert_eq!(failed, [0; 0], "these seeds failed");
}
