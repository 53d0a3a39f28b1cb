//! Random changes and drift of every type of resource, through Terraform, with `ignore_changes`.
//!
//! `CHANGE_SEEDS` sets how many seeds are played, and `CHANGE_FIRST` the first.

mod allowed;
mod subject;

use std::collections::BTreeSet;
use std::env;

use fastrand::Rng;
use nubes_sandbox::Quirk;
use nubes_tests::{Cloud, Diagnostic, Plan, Settings, Terraform, Value};

use self::allowed::{Allowed, Leaves, Shown, account, ignored, is_under};
use self::subject::{Subject, types};

/// So many seeds in a row take each type once.
const SEEDS: usize = 3;
const ROUNDS: usize = 4;

const QUIRKS: [Quirk; 4] = [
    Quirk::ReshapedValues,
    Quirk::IdsDrift,
    Quirk::ModifyKeepsOmitted,
    Quirk::SecretMembersOmitted,
];

fn one_in(rng: &mut Rng, count: u8) -> bool {
    rng.u8(..count) == 0
}

/// A scalar as the platform would spell it.
fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Changes up to two things of each subject behind Terraform's back.
fn drift(cloud: &Cloud, subjects: &[Subject], rng: &mut Rng) {
    for subject in subjects {
        for _ in 0..rng.u8(..3) {
            if let Some(change) = subject.drift(cloud, rng) {
                println!("{} drifts: {change}", subject.anchor);
            }
        }
    }
}

/// Saves a plan. A value that a rule of the manuals refuses, such as a lower version, is given up.
fn plan_within_the_rules(tf: &Terraform, subjects: &mut [Subject]) -> Plan {
    let write = |subjects: &[Subject]| {
        let configuration = String::from_iter(subjects.iter().map(Subject::block));
        println!("{configuration}");
        tf.write(configuration);
    };
    write(subjects);
    let run = tf.run(&["plan", "-json", "-out=saved.tfplan"]);
    if run.status.success() {
        let json = tf.run(&["show", "-json", "saved.tfplan"]).ok().json();
        return Plan { json, run };
    }
    for error in Diagnostic::all_in(&run).iter().filter(|it| it.is_error) {
        assert!(error.text.contains("[rule "), "{error:?}");
        let subject = subjects.iter_mut().find(|it| it.address() == error.address);
        subject.unwrap().give_up(&error.text);
    }
    write(subjects);
    tf.plan()
}

/// Saves a plan, checks that it leaves alone what is ignored, and gives what it allows.
fn plan(tf: &Terraform, subjects: &mut [Subject], seen: &mut BTreeSet<&str>) -> Allowed {
    let plan = plan_within_the_rules(tf, subjects);
    let mut allowed = Allowed::default();
    for subject in &*subjects {
        let Some(shown) = Shown::of(plan.change(&subject.address())) else {
            continue;
        };
        allowed.add(subject, &shown);
        if shown.creates {
            continue;
        }
        for root in ignored(subject) {
            let is_ignored = |path: &&String| {
                is_under(path, &root) && (**path == root || !path.ends_with(".status"))
            };
            let found = allowed.values.keys().find(is_ignored);
            assert_eq!(found, None, "the plan changes what is ignored");
            seen.insert("ignored paths");
        }
    }
    allowed
}

/// Applies the saved plan, and gives the instances on which it failed.
///
/// It may fail only if someone has suspended the instance or, since the plan, has changed it so
/// that a rule of the manuals refuses the job.
fn apply(tf: &Terraform, subjects: &[Subject], before: &Leaves) -> Vec<String> {
    let mut failed = Vec::new();
    let run = tf.run(&["apply", "-json", "saved.tfplan"]);
    for error in Diagnostic::all_in(&run).iter().filter(|it| it.is_error) {
        let subject = subjects.iter().find(|it| it.address() == error.address);
        let subject = subject.unwrap_or_else(|| panic!("{error:?}"));
        let status = before.get(&format!("{}.status", subject.anchor));
        assert!(
            status.is_some_and(|it| it.contains("suspended")) || error.text.contains("[rule "),
            "{error:?}"
        );
        failed.push(subject.anchor.clone());
    }
    failed
}

/// Takes a share of the catalog's types through a create and some rounds of changes.
fn play(seed: usize, seen: &mut BTreeSet<&str>) {
    let mut rng = Rng::with_seed(seed as u64);
    let quirks = QUIRKS.into_iter().filter(|_| one_in(&mut rng, 4)).collect();
    println!("seed {seed}: {quirks:?}");
    let tf = Terraform::with(Settings {
        quirks,
        ..Settings::default()
    });
    let cloud = &tf.cloud;
    let share = types().into_iter().skip(seed % SEEDS).step_by(SEEDS);
    let mut subjects = Vec::from_iter(share.map(|def| Subject::new(def, cloud, &mut rng)));

    for round in 0..=ROUNDS {
        if round > 0 {
            for subject in &mut subjects {
                for _ in 0..rng.u8(1..5) {
                    subject.edit(cloud, &mut rng);
                }
            }
            drift(cloud, &subjects, &mut rng);
        }
        let allowed = plan(&tf, &mut subjects, seen);
        let at_plan = account(cloud);
        if round > 0 {
            drift(cloud, &subjects, &mut rng);
        }

        let before = account(cloud);
        cloud.clear_logs();
        let failed = apply(&tf, &subjects, &before);
        let after = account(cloud);
        allowed.check(&cloud.jobs(), &before, &after);
        if round > 0 && !cloud.jobs().is_empty() {
            seen.insert("jobs");
        }
        for subject in subjects
            .iter_mut()
            .filter(|it| !failed.contains(&it.anchor))
        {
            subject.note_applied();
        }
        for (path, value) in &allowed.values {
            let Some(value) = value else { continue };
            if failed.iter().any(|anchor| is_under(path, anchor)) {
                continue;
            }
            let has_grown =
                path.to_lowercase().ends_with("disk") && before.get(path) == after.get(path);
            let holds = |leaves: &Leaves| leaves.get(path).is_some_and(|is| value.is_subset(is));
            assert!(
                has_grown || holds(&at_plan) || holds(&after),
                "{path} was not set"
            );
        }
    }
}

#[test]
fn an_apply_changes_only_what_its_plan_showed() {
    let number = |name, default| env::var(name).map_or(default, |text| text.parse().expect(name));
    let first = number("CHANGE_FIRST", 0);
    let mut seen = BTreeSet::new();
    for seed in first..first + number("CHANGE_SEEDS", SEEDS) {
        play(seed, &mut seen);
    }
    assert_eq!(seen, BTreeSet::from(["ignored paths", "jobs"]));
}
