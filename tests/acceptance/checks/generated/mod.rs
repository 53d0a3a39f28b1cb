//! Generated configurations, half of them with one rule broken.
//!
//! The sandbox's portal tells which are broken. Each of those must be stopped before the write
//! that would fail, and no other may be refused.

mod case;
mod edits;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::LazyLock;

use nubes_sandbox::Sandbox;
use nubes_sdk::Client;
use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::resource::{Before, Engine};
use nubes_sdk::unstable::value::Object;
use nubes_tests::{Cloud, Settings, Terraform, hcl, spec};

use self::case::{Block, Case};
use self::edits::{ACCOUNT_WIDE, LOCAL};
use crate::faults::simulation::{client_of, simulate};

const CASES: usize = 1000;

static ENGINE: LazyLock<Engine> = LazyLock::new(|| load_engine().unwrap());

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Applied,
    AppliedAfterAWarning,
    RefusedAtPlan,
    /// The plan said that it may fail, and the apply stopped before it wrote.
    WarnedAndRefused,
}

fn platform() -> Cloud {
    let sandbox = Sandbox::in_process(ENGINE.catalog().clone(), Settings::default());
    sandbox.unwrap().into()
}

fn generate(number: usize, edit: fn(&mut Case), is_broken: bool) -> Case {
    let mut case = Case::new(number, is_broken);
    edit(&mut case);
    let verdict = case.try_in_the_portal(&platform());
    assert_eq!(verdict.is_err(), is_broken, "{verdict:?} for\n{case}");
    case
}

/// The calls that a host with a state makes.
struct Host {
    cloud: Cloud,
    client: Client,
    state: HashMap<String, Object>,
}

impl Host {
    async fn with(existing: &[Block]) -> Self {
        let cloud = platform();
        let mut host = Self {
            client: client_of(&cloud, &ENGINE),
            cloud,
            state: HashMap::new(),
        };
        for block in existing {
            if block.inside.is_some() {
                host.apply(&[block]).await.unwrap();
                continue;
            }
            block.seed(&host.cloud);
            let ty = ENGINE.get(block.service).unwrap();
            let uid = host.cloud.uid(&block.label);
            let state = ty.import(&host.client.context(), &uid).await.unwrap();
            host.state.insert(block.label.clone(), state);
        }
        host
    }

    fn config(&self, block: &Block) -> Object {
        let spec = spec(&block.kind(), &block.attributes(&self.cloud));
        spec.attributes().clone()
    }

    fn before(&self, block: &Block) -> Before<'_> {
        let stored = self.state.get(&block.label);
        stored.map_or(Before::Nothing, Before::Stored)
    }

    /// Whether the plan warns that the apply may fail.
    async fn plan(&self, blocks: &[&Block]) -> nubes_sdk::Result<bool> {
        let run = self.client.context();
        for block in blocks {
            let ty = ENGINE.get(&block.kind())?;
            let cx = run.for_entry(&block.label);
            ty.plan(&cx, self.before(block), &self.config(block))
                .await?;
        }
        let mut warnings = run.take_warnings().into_iter();
        Ok(warnings.any(|it| format!("{it:?}").contains(" fail")))
    }

    /// After a failure, the sandbox's logs hold only what the resource that failed has sent.
    async fn apply(&mut self, blocks: &[&Block]) -> nubes_sdk::Result<()> {
        let run = self.client.context();
        for block in blocks {
            self.cloud.clear_logs();
            let ty = ENGINE.get(&block.kind())?;
            let cx = run.for_entry(&block.label);
            let before = self.before(block);
            let config = self.config(block);
            let planned = ty.plan(&cx.replanning(), before, &config).await?.state;
            let applied = ty.apply(&cx, before, &planned, &config).await;
            let state = applied.map_err(|failure| failure.error)?;
            self.state.insert(block.label.clone(), state);
        }
        Ok(())
    }
}

async fn play(case: &mut Case) -> (Outcome, Option<nubes_sdk::Error>) {
    let mut host = Host::with(&case.existing).await;
    // A host plans in no fixed order.
    let mut rng = case.rng.fork();
    let mut blocks = case.edited();
    rng.shuffle(&mut blocks);
    let has_warned = match host.plan(&blocks).await {
        Ok(has_warned) => has_warned,
        Err(error) => return (Outcome::RefusedAtPlan, Some(error)),
    };
    match host.apply(&Vec::from_iter(&case.edits)).await {
        Ok(()) if has_warned => (Outcome::AppliedAfterAWarning, None),
        Ok(()) => (Outcome::Applied, None),
        Err(error) => {
            let mut writes = host.cloud.calls();
            writes.retain(|it| !it.starts_with("GET "));
            assert!(has_warned && writes.is_empty(), "{error}\n{case}");
            (Outcome::WarnedAndRefused, Some(error))
        }
    }
}

#[test]
fn every_broken_configuration_is_stopped_and_no_valid_one_is() {
    let edits = [LOCAL, ACCOUNT_WIDE].concat();
    let mut outcomes = BTreeMap::<Outcome, Vec<&str>>::new();
    for number in 0..CASES {
        let (name, edit) = edits[number / 2 % edits.len()];
        let mut case = generate(number, edit, number % 2 == 1);
        let (outcome, error) = simulate(play(&mut case));
        assert_eq!(error.is_some(), case.is_broken, "{name}: {error:?}\n{case}");
        outcomes.entry(outcome).or_default().push(name);
    }

    let count = |outcome| outcomes.get(&outcome).map_or(0, Vec::len);
    for (outcome, names) in &outcomes {
        let kinds = BTreeSet::from_iter(names);
        println!(
            "{outcome:?}: {} of {} kinds {kinds:?}",
            names.len(),
            kinds.len()
        );
    }
    assert!(count(Outcome::RefusedAtPlan) * 10 >= CASES / 2 * 9);
    assert!(count(Outcome::AppliedAfterAWarning) * 20 < CASES / 2);
}

/// The blocks of one case in a row, each after the one before.
fn in_a_row(cloud: &Cloud, blocks: &[&Block]) -> String {
    let before = std::iter::once(None).chain(blocks.iter().copied().map(Some));
    let hcl = blocks.iter().zip(before);
    hcl.map(|(block, before)| block.hcl(cloud, before))
        .collect()
}

/// Applies what exists in each of `cases`, all in one configuration.
fn terraform_with(cases: &[Case]) -> Terraform {
    let tf = Terraform::new();
    let mut configuration = String::new();
    for case in cases {
        for block in case.existing.iter().filter(|it| it.inside.is_none()) {
            block.seed(&tf.cloud);
            configuration += &hcl::import(&block.address(), &block.label);
        }
        configuration += &in_a_row(&tf.cloud, &Vec::from_iter(&case.existing));
    }
    tf.write(configuration).apply();
    tf.cloud.clear_logs();
    tf
}

fn write_edits(tf: &Terraform, cases: &[Case]) {
    let edited = cases.iter().map(|it| in_a_row(&tf.cloud, &it.edited()));
    tf.write(String::from_iter(edited));
}

fn sample(is_broken: bool) -> Vec<Case> {
    let edits = LOCAL.iter().enumerate();
    let cases = edits.map(|(index, (_, edit))| generate(CASES + index, *edit, is_broken));
    cases.collect()
}

#[test]
fn terraform_applies_a_valid_case_of_each_kind() {
    let cases = sample(false);
    let tf = terraform_with(&cases);
    write_edits(&tf, &cases);
    tf.apply().omits(" fail");
}

#[test]
fn terraform_stops_a_broken_case_of_each_kind_with_no_write() {
    let mut cases = sample(true);
    let tf = terraform_with(&cases);
    let mut stopped = Vec::new();
    // The first plan ends at its offline checks. Each run gets the cases that are left.
    for stage in [&["plan"][..], &["plan"], &["apply", "-auto-approve"]] {
        write_edits(&tf, &cases);
        let errors = tf.errors(stage);
        let mut count = 0;
        for case in &mut cases {
            let is_its = |address: &str| case.edited().iter().any(|it| it.address() == address);
            if errors.iter().any(|it| is_its(&it.address)) {
                assert!(!case.edits.is_empty(), "{errors:#?}");
                case.edits.clear();
                count += 1;
            }
        }
        stopped.push(count);
    }
    println!("stopped by validate, plan and apply: {stopped:?}");
    cases.retain(|it| !it.edits.is_empty());
    assert_eq!(String::from_iter(cases.iter().map(Case::to_string)), "");
    assert!(stopped[2] * 10 <= LOCAL.len(), "{stopped:?}");
    tf.cloud.assert_no_writes();
}
