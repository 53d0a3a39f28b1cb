//! What must hold after any run, tried on random ones. The sandbox's state and job log are the judge.
//!
//! Most seeds drive the engine in this process, in simulated time, and a few go through Terraform.
//! `PROPERTY_FACTOR` multiplies the number of both, and `PROPERTY_FIRST` is the first seed.

mod host;
mod ownership;
mod plans;
mod subject;

use std::collections::BTreeMap;
use std::env;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

/// What a seed has done, and counts that show that the test is not idle.
#[derive(Default)]
pub struct History {
    lines: Vec<String>,
    counts: BTreeMap<String, usize>,
}

impl History {
    fn note(&mut self, line: String) {
        self.lines.push(line);
    }

    fn count(&mut self, what: &str) {
        *self.counts.entry(what.to_owned()).or_default() += 1;
    }

    #[track_caller]
    fn assert_seen(&self, all: &[&str]) {
        for what in all {
            assert!(self.counts.contains_key(*what), "no seed led to {what:?}");
        }
    }
}

/// Plays `count` seeds, and tells the history of each one that fails.
fn play_seeds(count: u64, play: impl AsyncFn(u64, &mut History), is_simulated: bool) -> History {
    let number = |name, default| env::var(name).map_or(default, |text| text.parse().expect(name));
    let (first, factor): (u64, u64) = (number("PROPERTY_FIRST", 0), number("PROPERTY_FACTOR", 1));
    let (mut history, mut failed) = (History::default(), Vec::new());
    for seed in first..first + count * factor {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_time().start_paused(is_simulated).build();
        history.lines.clear();
        let run = || runtime.unwrap().block_on(play(seed, &mut history));
        if catch_unwind(AssertUnwindSafe(run)).is_err() {
            println!("seed {seed}:\n  {}\n", history.lines.join("\n  "));
            failed.push(seed);
        }
    }
    println!("{} seeds: {:#?}", count * factor, history.counts);
    assert_eq!(failed, [0; 0], "these seeds failed");
    history
}

fn one_in(rng: &mut Rng, count: u8) -> bool {
    rng.u8(..count) == 0
}
