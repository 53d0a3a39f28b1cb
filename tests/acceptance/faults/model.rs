//! Random sequences of apply, drift, fault and destroy, checked against what must always hold.
//!
//! `MODEL_SEQUENCES` sets how many are run and `MODEL_FIRST` the seed of the first.

use std::collections::BTreeMap;
use std::env;
use std::time::Duration;

use fastrand::Rng;
use nubes_sandbox::{Effect, Instance, JobFault, Outcome, Quirk};
use nubes_sdk::ErrorKind;
use nubes_tests::{Value, json};
use tokio::runtime::Handle;

use super::kinds::{Fault, calm_down};
use super::stack::Stack;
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

macro_rules! ensure {
    ($holds:expr, $($why:tt)+) => {
        if !$holds {
            return Err(format!($($why)+));
        }
    };
}

/// What the configuration asks for. With no `cpu` it is empty.
#[derive(Debug, Clone, Default)]
struct Wish {
    cpu: Option<u32>,
    users: Vec<&'static str>,
}

struct Model {
    rng: Rng,
    stack: Stack,
    wish: Wish,
    /// The memory that others gave each server. The configuration never names it.
    memory: BTreeMap<String, u32>,
    /// The servers that a destroy or someone else had the right to delete.
    doomed: Vec<String>,
    /// Whether a process was killed, which may leave things that are in no state.
    killed: bool,
    adopts: bool,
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
            stack = stack.creating_first();
        }
        if rng.bool() {
            stack
                .cloud
                .configure(|settings| settings.job_length = Duration::ZERO);
        }
        Self {
            rng,
            stack,
            wish: Wish::default(),
            memory: BTreeMap::new(),
            doomed: Vec::new(),
            killed: false,
            adopts: false,
            resumes: false,
            history: vec![format!("{quirks:?}, create first: {create_first}")],
        }
    }

    async fn play(&mut self) -> Result<(), String> {
        for _ in 0..self.rng.usize(2..6) {
            match (self.rng.u8(..10), self.servers().pop()) {
                (0..3, Some(server)) => self.meddle(&server),
                (choice, server) => {
                    self.wish = if choice == 3 && server.is_some() {
                        Wish::default()
                    } else {
                        self.new_wish()
                    };
                    let (idle, passing) = (self.is_idle(), self.arm());
                    let outcome = self.apply().await;
                    self.stack.cloud.clear_faults();
                    match outcome {
                        // An earlier job may undo what the plan saw, or outlast this apply's patience.
                        _ if !idle => {}
                        Ok(()) => self.check_wish()?,
                        Err(error) => ensure!(
                            !passing || self.killed,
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
        if self.killed
            && outcome
                .as_ref()
                .is_err_and(|error| error.kind() == ErrorKind::NameTaken)
        {
            self.adopts = true;
            outcome = self.apply().await;
        }
        outcome.map_err(|error| format!("the undisturbed apply failed: {error}"))?;
        self.check_always()?;
        self.check_wish()?;
        let changes = self.stack.changes(&self.blocks()).await;
        ensure!(
            changes.as_ref().is_ok_and(Vec::is_empty),
            "the last plan is {changes:?}"
        );
        Ok(())
    }

    fn new_wish(&mut self) -> Wish {
        Wish {
            cpu: Some(self.rng.u32(6..9) * 100),
            users: USERS
                .into_iter()
                .filter(|_| self.rng.u8(..3) == 0)
                .collect(),
        }
    }

    fn blocks(&self) -> Vec<Block> {
        let users = self.wish.users.iter().map(|name| Block::user(name));
        let server = |cpu| Block::server(cpu).with("suspended", self.resumes.then_some(false));
        let all = self.wish.cpu.map(server).into_iter().chain(users);
        all.map(|block| {
            block
                .with("operation_timeout", "3m")
                .with("adopt_existing_on_create", self.adopts)
        })
        .collect()
    }

    async fn apply(&mut self) -> nubes_sdk::Result<()> {
        if self.wish.cpu.is_none() {
            self.doomed
                .extend(self.stack.cloud.instances().into_iter().map(|it| it.uid));
        }
        self.resumes |= self.servers().iter().any(|it| it.status == "suspended");
        let outcome = self.stack.apply(&self.blocks()).await;
        let error = outcome.as_ref().err().map(ToString::to_string);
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
        let count = self.rng.u8(..3);
        for _ in 0..count {
            let (kind, nth) = (self.rng.u8(..8), self.rng.usize(1..25));
            if kind < 6 {
                let faults = if kind < 3 {
                    Fault::passing()
                } else {
                    Fault::lasting()
                };
                let fault = self.rng.choice(faults).unwrap();
                fault.arm(&self.stack, nth);
                self.killed |= fault.is_kill();
                // An outage can leave a read no attempt to spare for a second fault.
                passing &= count == 1 || !matches!(fault, Fault::Before(Effect::Outage(_)));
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
        let deed = match self.rng.u8(..6) {
            0 => {
                self.doomed.push(server.uid.clone());
                cloud.delete(&server.uid).map(|()| "delete")
            }
            1 => cloud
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
        all.retain(|it| !it.deleted && !matches!(it.status.as_str(), "not created" | "creating"));
        all
    }

    fn check_always(&self) -> Result<(), String> {
        let (cloud, told) = (&self.stack.cloud, self.stack.told());
        let servers = self.servers();
        ensure!(servers.len() <= 1, "the server was doubled");
        for job in cloud.jobs() {
            let destroys = matches!(job.operation.as_str(), "delete" | "suspend");
            ensure!(
                !destroys || self.doomed.contains(&job.instance_uid),
                "{} ran unasked",
                job.operation
            );
        }
        ensure!(!told.contains(&cloud.token()), "the token was shown");
        let Some(server) = servers.first() else {
            return Ok(());
        };
        ensure!(
            self.killed || self.stack.attribute("db", "id") == server.uid,
            "the server is in no state"
        );
        if let Some(memory) = self.memory.get(&server.uid) {
            ensure!(
                size(server, "memory") == Some(*memory),
                "an unmanaged value was lost"
            );
        }
        let users: Value = server
            .vault
            .get("users")
            .map_or(json!({}), |text| text.parse().unwrap());
        for user in users.as_object().unwrap().values() {
            ensure!(
                !told.contains(user["password"].as_str().unwrap()),
                "a password was shown"
            );
        }
        Ok(())
    }

    /// After a successful apply the platform is as configured, bar what a killed process left.
    fn check_wish(&self) -> Result<(), String> {
        let server = self.servers().pop();
        let Some(cpu) = self.wish.cpu else {
            ensure!(self.stack.labels().is_empty(), "the state is not empty");
            ensure!(self.killed || server.is_none(), "the server is orphaned");
            return Ok(());
        };
        let server = server.ok_or("there is no server")?;
        ensure!(
            self.stack.attribute("db", "id") == server.uid,
            "the state has another id"
        );
        ensure!(
            size(&server, "cpu") == Some(cpu),
            "the server is not as configured"
        );
        for name in USERS {
            let exists = server
                .sub_resources
                .get("user")
                .into_iter()
                .flatten()
                .any(|user| user["username"] == name);
            let wanted = self.wish.users.contains(&name);
            ensure!(
                exists == wanted || (exists && self.killed),
                "{name} exists: {exists}"
            );
        }
        Ok(())
    }
}

fn size(server: &Instance, name: &str) -> Option<u32> {
    server.params["clusterConfiguration"][name]
        .to_string()
        .trim_matches('"')
        .parse()
        .ok()
}

#[test]
fn any_sequence_of_changes_and_faults_converges_and_loses_nothing() {
    let number = |name, default| env::var(name).map_or(default, |text| text.parse().expect(name));
    let (first, count): (u64, u64) = (number("MODEL_FIRST", 0), number("MODEL_SEQUENCES", 150));
    let mut failed = Vec::new();
    for seed in first..first + count {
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
