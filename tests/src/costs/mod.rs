//! The requests of each verb, in an empty account and among 2,000 instances that have nothing to
//! do with it. The tests assert these counts, and the benchmark prints them.

mod account;
pub mod command;
pub mod hosts;
pub mod python;

use std::collections::HashSet;

pub use account::add_unrelated;

use crate::Cloud;

/// The requests of one step. Each job ends at once, and so takes one poll.
#[derive(Debug, Clone, Copy)]
pub struct Requests {
    /// All of them.
    pub total: usize,
    /// The pages of lists and searches among them.
    pub lists: usize,
    /// The reads of unrelated instances among them.
    pub unrelated: usize,
}

/// A sandbox, and the steps that have been counted in it.
pub struct Account {
    /// The sandbox.
    pub cloud: Cloud,
    unrelated: HashSet<String>,
    steps: Vec<(String, Requests)>,
}

impl Account {
    /// Runs `work`, and notes its requests under the name `step`.
    pub fn count<T>(&mut self, step: &str, work: impl FnOnce() -> T) {
        self.cloud.clear_logs();
        work();
        let requests = self.cloud.requests();
        let gets = requests.iter().filter(|it| it.method == "GET");
        let paths = Vec::from_iter(gets.map(|it| it.path.as_str()));
        let read = paths.iter().filter_map(|it| it.strip_prefix("/instances/"));
        let requests = Requests {
            total: requests.len(),
            lists: paths.iter().filter(|it| **it == "/instances").count(),
            unrelated: read.filter(|uid| self.unrelated.contains(*uid)).count(),
        };
        self.steps.push((step.to_owned(), requests));
    }
}

/// One step in both accounts.
#[derive(Debug, Clone)]
pub struct Cost {
    /// What was done.
    pub step: String,
    /// Its requests in an account with nothing else.
    pub empty: Requests,
    /// Its requests among the instances of [`add_unrelated`].
    pub large: Requests,
}

/// Runs `steps` in an empty account, and in a large one.
pub fn compare(steps: impl Fn(&mut Account)) -> Vec<Cost> {
    let run = |cloud: Cloud, unrelated| {
        let mut account = Account {
            cloud,
            unrelated,
            steps: Vec::new(),
        };
        steps(&mut account);
        account.steps
    };
    let empty = run(Cloud::default(), HashSet::new());
    let cloud = Cloud::default();
    let unrelated = add_unrelated(&cloud);
    let large = run(cloud, unrelated);

    let both = empty.into_iter().zip(large);
    both.map(|((step, empty), (_, large))| Cost { step, empty, large })
        .collect()
}
