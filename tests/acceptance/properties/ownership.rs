//! Nothing is taken, suspended or deleted while another entry holds it.
//!
//! Two workspaces share an account. Each may adopt under names that only it uses, and neither
//! adopts under the names that both use.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fastrand::Rng;
use nubes_sandbox::{Job, JobFault, Outcome, Quirk};
use nubes_sdk::unstable::value::Lookup;
use nubes_tests::{Cloud, Settings, Value, fixtures, json};

use super::host::{Entry, Host, Manner, Shown, json_of, platform, text};
use super::{History, one_in, play_seeds};
use crate::faults::world::Block;

/// A type, the attribute and the parameter that name one, and what else it is made with.
type Sort = (&'static str, &'static str, &'static str, fn() -> Value);

/// An instance that can suspend and one that cannot; data and a user, each listed and not.
const SORTS: [Sort; 7] = [
    (
        "s3",
        "resource_name",
        "",
        || json!({"resource_realm": "s3.msk-1.ngcloud.ru", "display_name": "files"}),
    ),
    (
        "llm_ai",
        "resource_name",
        "",
        || json!({"resource_realm": "llmAi.aillm.ru"}),
    ),
    ("instance", "resource_name", "", || {
        let params = json!({"resourceRealm": "s3.msk-1.ngcloud.ru", "displayName": "files"});
        json!({"service_id": 12, "params": params})
    }),
    (
        "postgres_user",
        "username",
        "username",
        || json!({"postgres_id": "postgres", "role": "app_user"}),
    ),
    (
        "clickhouse_database",
        "db_name",
        "dbName",
        || json!({"clickhouse_id": "clickhouse"}),
    ),
    (
        "mariadb_database",
        "db_name",
        "dbName",
        || json!({"mariadb_id": "mariadb"}),
    ),
    (
        "s3_sub_user",
        "sub_user_name",
        "subUserName",
        || json!({"s3_id": "s3", "sub_user_access": "write"}),
    ),
];

const QUIRKS: [Quirk; 5] = [
    Quirk::DeletedKeepNames,
    Quirk::CreateOnce,
    Quirk::DeleteClearsRecord,
    Quirk::TransitionalStatuses,
    Quirk::NoIsCreated,
];

const TIMEOUT: &str = "1s";
/// Longer than the timeout.
const SLOW: Duration = Duration::from_millis(1500);
/// The reason of a job that does its work and then reports failure.
const LOST: &str = "the report was lost";

struct Workspace {
    host: Host,
    blocks: Vec<Block>,
    manner: Manner,
}

struct World {
    rng: Rng,
    cloud: Cloud,
    sort: Sort,
    workspaces: [Workspace; 2],
    /// The workspace that queued each job of the log.
    authors: Vec<usize>,
    labels: usize,
}

impl World {
    fn new(seed: u64, is_simulated: bool, history: &mut History) -> Self {
        let mut rng = Rng::with_seed(seed);
        let sort = SORTS[seed as usize % SORTS.len()];
        let quirks = QUIRKS.into_iter().filter(|_| one_in(&mut rng, 5)).collect();
        history.note(format!("{} with {quirks:?}", sort.0));
        let settings = Settings {
            quirks,
            ..Settings::default()
        };
        let cloud = platform(settings, is_simulated);
        for parent in ["postgres", "clickhouse", "mariadb"] {
            fixtures::of(parent).seed(&cloud);
        }
        let workspaces = [(); 2].map(|()| Workspace {
            host: Host::on(&cloud, is_simulated),
            blocks: Vec::new(),
            manner: Manner::default(),
        });
        Self {
            rng,
            cloud,
            sort,
            workspaces,
            authors: Vec::new(),
            labels: 0,
        }
    }

    /// `block` with a name, and with adoption only where no other workspace uses that.
    fn named(&mut self, block: Block, who: usize) -> Block {
        let name = match self.rng.u8(..5) {
            0 | 1 => "common".to_owned(),
            2 => format!("second{who}"),
            _ => format!("first{who}"),
        };
        let adopts = name != "common" && !one_in(&mut self.rng, 3);
        (block.with(self.sort.1, name)).with("adopt_existing_on_create", adopts)
    }

    fn flagged(&mut self, block: Block) -> Block {
        let choice = self.rng.u8(..6);
        (block.with("delete_on_destroy", choice < 4)).with("keep_on_destroy", choice == 4)
    }

    /// Makes one change to a workspace's configuration or state.
    fn edit(&mut self, who: usize) -> String {
        self.labels += 1;
        let (label, entries) = (
            format!("r{}", self.labels),
            self.workspaces[who].host.entries(),
        );
        let mut blocks = std::mem::take(&mut self.workspaces[who].blocks);
        let place = self.rng.usize(..blocks.len().max(1));
        let current =
            |it: &&Entry| !it.deposed && blocks.get(place).is_some_and(|b| b.label == it.label);
        let entry = entries.iter().find(current);
        let deed = match (self.rng.u8(..12), entry) {
            (choice, _) if blocks.is_empty() || (choice == 0 && blocks.len() < 3) => {
                let block = Block::new(self.sort.0, &label, self.sort.3());
                let block = self.named(block.with("operation_timeout", TIMEOUT), who);
                blocks.push(self.flagged(block));
                "add"
            }
            (0 | 1, _) => {
                blocks.remove(place);
                "remove"
            }
            (2 | 3, _) => {
                blocks[place].label = label;
                "relabel"
            }
            (4, Some(_)) => {
                let from = std::mem::replace(&mut blocks[place].label, label.clone());
                (self.workspaces[who].manner.moves).push((self.sort.0, from, label));
                "move"
            }
            (5 | 6, _) => {
                blocks[place] = self.named(blocks[place].clone(), who);
                "rename"
            }
            (7 | 8, _) => {
                blocks[place].is_forced = true;
                "replace"
            }
            (9, Some(entry)) => {
                self.workspaces[who].host.taint(entry, !entry.tainted);
                "taint or untaint"
            }
            _ => {
                blocks[place] = self.flagged(blocks[place].clone());
                "flags"
            }
        };
        self.workspaces[who].blocks = blocks;
        deed.to_owned()
    }

    /// A sub-resource has no id, so one whose delete is in doubt cannot be told from its successor.
    fn arm(&mut self) -> Option<JobFault> {
        let fault = match self.rng.u8(..8) {
            0 => return Some(JobFault::fail("Deploy", "no capacity")),
            1 => JobFault::fail_after_effect("Report", LOST),
            2 => JobFault::slow(SLOW),
            _ => return None,
        };
        Some(match self.sort.0.split_once('_') {
            Some((_, noun)) if !self.sort.2.is_empty() => fault.operation(format!("create_{noun}")),
            _ => fault,
        })
    }

    /// What a job is about, as an entry's `id` names it.
    fn thing_of(&self, job: &Job) -> String {
        match job.params.get(self.sort.2) {
            Some(name) => format!("{}/{name}", job.instance_uid),
            None => job.instance_uid.clone(),
        }
    }

    /// Goes through the job log, checks that no workspace has run a job on what the other one
    /// made, and gives the makers of what exists.
    fn makers(&self) -> BTreeMap<String, usize> {
        let mut makers = BTreeMap::new();
        for (job, who) in self.cloud.jobs().iter().zip(&self.authors) {
            let (thing, verb) = (self.thing_of(job), verb_of(job));
            let worked = [Outcome::Succeeded, Outcome::Failed(LOST.into())].contains(&job.outcome);
            let is_own = makers.get(&thing).is_none_or(|maker| maker == who);
            // Only a create job can find out whether an unlisted name is taken.
            assert!(
                is_own || (verb == "create" && !worked),
                "workspace {who} ran {job:?}"
            );
            match verb {
                "create" if worked => makers.insert(thing, *who),
                "delete" if worked => makers.remove(&thing),
                _ => None,
            };
        }
        makers
    }

    /// Whether a workspace's own create has failed on an unlisted thing, which it may then adopt.
    fn may_retry(&self, who: usize, thing: &str) -> bool {
        let jobs = self.cloud.jobs();
        let mut jobs = jobs.iter().zip(&self.authors);
        ["mariadb_database", "s3_sub_user"].contains(&self.sort.0)
            && jobs.any(|(job, by)| {
                let is_vague =
                    matches!(&job.outcome, Outcome::Failed(why) if !why.contains("существует"));
                *by == who && verb_of(job) == "create" && is_vague && self.thing_of(job) == thing
            })
    }

    /// Checks one apply of `who`, which began with the entries `before` and ran `jobs`.
    fn check_own(&self, who: usize, plan: &[Shown], before: &[Entry], jobs: &[Job]) {
        let workspace = &self.workspaces[who];
        let after = workspace.host.entries();
        for (place, job) in jobs.iter().enumerate() {
            let (thing, verb) = (self.thing_of(job), verb_of(job));
            if !matches!(verb, "delete" | "suspend") {
                continue;
            }
            let is_on = |state: &Value| state["id"] == thing;
            let leaves = |it: &&Shown| it.destroys && is_on(&it.before);
            let leaving = Vec::from_iter(plan.iter().filter(leaves).map(|it| &it.label));
            assert!(
                !leaving.is_empty(),
                "the plan destroyed no entry for {job:?}"
            );
            let comes_back = jobs[place..].iter().any(|later| {
                self.thing_of(later) == thing && matches!(verb_of(later), "create" | "resume")
            });
            for entry in after.iter().filter(|it| holds(it) && is_on(&it.state)) {
                let is_old = before.iter().any(|it| it.label == entry.label);
                let is_replaced = leaving.contains(&&entry.label);
                let is_created = plan.iter().any(|it| it.label == entry.label && it.creates);
                let adopts = entry.state["adopt_existing_on_create"] == true;
                let is_fine = match (is_replaced, is_created) {
                    (true, _) => comes_back || job.outcome != Outcome::Succeeded,
                    // What a new entry is to adopt must not be erased on the way.
                    (false, true) => comes_back && (verb == "suspend" || !adopts || is_old),
                    (false, false) => false,
                };
                assert!(is_fine, "{} holds what {job:?} took away", entry.label);
            }
        }
    }

    async fn step(&mut self, history: &mut History) -> bool {
        let who = usize::from(one_in(&mut self.rng, 3));
        let deeds = Vec::from_iter((0..self.rng.u8(1..3)).map(|_| self.edit(who)));
        let (fault, workspace) = (self.arm(), &mut self.workspaces[who]);
        workspace.manner.creates_first ^= one_in(&mut self.rng, 4);
        workspace.manner.destroys_first = self.rng.bool();
        let Manner {
            creates_first,
            destroys_first,
            ..
        } = workspace.manner;
        history.note(format!(
            "workspace {who}: {deeds:?}, creates first: {creates_first}, destroys first: {destroys_first}, {fault:?}"
        ));
        for block in &workspace.blocks {
            let mut config = json_of(&block.config);
            config.as_object_mut().unwrap().retain(|_, it| *it == true);
            let name = block.config.at(self.sort.1).to_text();
            history.note(format!(
                "  {} {name} {config}, forced: {}",
                block.label, block.is_forced
            ));
        }
        let plan = workspace
            .host
            .plan(&workspace.blocks, &workspace.manner)
            .await;
        workspace
            .blocks
            .iter_mut()
            .for_each(|it| it.is_forced = false);
        let (before, plan) = match plan {
            Ok(plan) => (workspace.host.entries(), plan),
            Err(error) => {
                history.note(format!("  refused: {error}"));
                history.count("refused plans");
                return true;
            }
        };
        fault.into_iter().for_each(|it| self.cloud.fail_job(it));
        let outcome = workspace.host.apply().await;
        self.cloud.clear_faults();
        let (first, jobs) = (self.authors.len(), self.cloud.jobs());
        self.authors.resize(jobs.len(), who);
        let entries = workspace.host.entries();
        let ran = jobs[first..]
            .iter()
            .map(|it| format!("{} {}", it.operation, it.instance));
        let left = entries
            .iter()
            .map(|it| (&it.label, text(&it.state["id"]), it.tainted, it.deposed));
        history.note(format!(
            "  {outcome:?}\n    ran {:?}\n    left {:?}",
            Vec::from_iter(ran),
            Vec::from_iter(left)
        ));
        history.count(if outcome.is_ok() {
            "applies"
        } else {
            "failed applies"
        });
        (jobs[first..].iter()).for_each(|it| history.count(&format!("{} jobs", verb_of(it))));
        let things = BTreeSet::from_iter(entries.iter().map(|it| text(&it.state["id"])));
        if things.len() < entries.len() {
            history.count("things with two entries");
        }

        self.check_own(who, &plan, &before, &jobs[first..]);
        let makers = self.makers();
        for entry in entries.iter().filter(|it| holds(it)) {
            let thing = text(&entry.state["id"]);
            if makers.get(&thing).is_some_and(|maker| *maker != who) {
                assert!(
                    self.may_retry(who, &thing),
                    "{} took another's",
                    entry.label
                );
                history.count("adoptions after a failed create");
                return false;
            }
        }
        if self.rng.bool() && jobs.iter().any(|it| it.outcome == Outcome::Running) {
            history.note("time passes".to_owned());
            tokio::time::sleep(SLOW).await;
        }
        true
    }
}

fn verb_of(job: &Job) -> &str {
    job.operation.split('_').next().unwrap()
}

/// Whether an entry stands for its thing, and does not just wait to be finished or destroyed.
fn holds(entry: &Entry) -> bool {
    !entry.tainted && !entry.deposed && entry.state["create_unfinished"] != true
}

async fn play(seed: u64, history: &mut History, steps: usize, is_simulated: bool) {
    let mut world = World::new(seed, is_simulated, history);
    for _ in 0..steps {
        if !world.step(history).await {
            return;
        }
    }
}

#[test]
fn nothing_is_taken_or_destroyed_while_another_entry_holds_it() {
    let play = async |seed, history: &mut History| play(seed, history, 12, true).await;
    let history = play_seeds(70, play, true);
    history.assert_seen(&[
        "delete jobs",
        "suspend jobs",
        "resume jobs",
        "things with two entries",
    ]);
    history.assert_seen(&["applies", "failed applies", "refused plans"]);
}

#[test]
fn terraform_takes_and_destroys_nothing_while_another_entry_holds_it() {
    let play = async |seed, history: &mut History| play(seed, history, 10, false).await;
    play_seeds(1, play, false).assert_seen(&["applies", "create jobs"]);
}
