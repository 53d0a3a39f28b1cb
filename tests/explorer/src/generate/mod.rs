//! Making a script from a seed, with no look at any run. So a seed always gives the same script.

mod actions;
mod blocks;
mod commands;
mod events;
mod habits;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use fastrand::Rng;

use self::habits::Habits;
use crate::model::{Block, Configuration, Kind};
use crate::script::{Host, Line, Run, Script};

/// The host of each seed, by turns.
const HOSTS: [Host; 7] = [
    Host::Terraform,
    Host::Tofu,
    Host::Pulumi,
    Host::OldTerraform,
    Host::Nubes,
    Host::Terraform,
    Host::Tofu,
];

/// Recoveries add about half as many steps again.
const RUNS: usize = 7;

/// Commands are cheap, and few need a recovery.
const COMMANDS: usize = 11;

/// Numbers of strangers that fill several pages of the list.
const LARGE_ACCOUNTS: [usize; 3] = [300, 300, 2000];

pub struct Sequence {
    pub script: Script,
    /// The action that each line belongs to.
    pub actions: Vec<&'static str>,
}

pub fn host_of(seed: u64) -> Host {
    HOSTS[(seed % HOSTS.len() as u64) as usize]
}

pub fn sequence(seed: u64) -> Sequence {
    let mut rng = Rng::with_seed(seed);
    let themes = BTreeSet::from_iter(Kind::all().iter().flat_map(|it| &it.themes));
    let mut draft = Draft {
        host: host_of(seed),
        theme: rng.choice(themes).expect("kinds.yaml has themes"),
        habits: Habits::draw(&mut rng),
        rng,
        configuration: Configuration::default(),
        lines: Vec::new(),
        actions: Vec::new(),
        action: "create",
        jobs: Vec::new(),
        numbers: 0,
    };
    if let Some(count) = draft.maybe_pick(0.06, &LARGE_ACCOUNTS) {
        draft.write(Line::Strangers(count));
    } else if draft.chance(0.8) {
        draft.write(Line::Strangers(6));
    }
    if draft.host == Host::Nubes {
        commands::write(&mut draft, COMMANDS);
    } else {
        actions::write(&mut draft, RUNS);
    }
    Sequence {
        script: Script {
            host: draft.host,
            lines: draft.lines,
        },
        actions: draft.actions,
    }
}

/// A script that is being written.
struct Draft {
    rng: Rng,
    host: Host,
    theme: &'static str,
    habits: Habits,
    /// What the lines so far make of it. Following advice may make it differ in the run.
    configuration: Configuration,
    lines: Vec<Line>,
    actions: Vec<&'static str>,
    /// The action that is being written.
    action: &'static str,
    /// The jobs that the next run is likely to start, for an event to aim at: a block and a verb.
    jobs: Vec<(Block, &'static str)>,
    /// How many numbers have gone into names.
    numbers: usize,
}

impl Draft {
    fn write(&mut self, line: Line) {
        line.edit(&mut self.configuration);
        self.lines.push(line);
        self.actions.push(self.action);
    }

    fn runs(&self) -> usize {
        self.lines.iter().filter(|it| it.is_run()).count()
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.rng.f64() < probability
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        self.rng.choice(items).cloned()
    }

    fn maybe_pick<T: Clone>(&mut self, probability: f64, items: &[T]) -> Option<T> {
        if self.chance(probability) {
            self.pick(items)
        } else {
            None
        }
    }

    /// One of `table`, by its weight times the team's liking for it.
    fn pick_action<T: Copy>(&mut self, table: &[(&'static str, u32, T)]) -> T {
        let weight = |(name, weight, _): &(&str, u32, T)| weight * self.habits.liking(name);
        let weights = Vec::from_iter(table.iter().map(weight));
        let mut point = self.rng.u32(..weights.iter().sum::<u32>());
        for ((name, _, action), weight) in table.iter().zip(weights) {
            if point < weight {
                self.action = name;
                return *action;
            }
            point -= weight;
        }
        unreachable!("the point lies below the sum")
    }

    /// A block that `is_fit`, most often one of the theme's own kinds.
    fn block(&mut self, is_fit: impl Fn(&Block) -> bool) -> Option<Block> {
        let mut blocks = self.configuration.blocks.clone();
        blocks.retain(is_fit);
        let first = self.pick(&blocks)?;
        match first.kind.themes.iter().any(|it| it == self.theme) {
            true => Some(first),
            false => self.pick(&blocks),
        }
    }

    /// A block that `is_fit`, and most often one that `is_better` too.
    fn block_preferring(
        &mut self,
        is_fit: impl Fn(&Block) -> bool,
        is_better: impl Fn(&Block) -> bool,
    ) -> Option<Block> {
        let better = self.block(|it| is_fit(it) && is_better(it));
        self.maybe_pick(0.7, better.as_slice())
            .or_else(|| self.block(is_fit))
    }

    /// A run of `state`, with the team's usual checks and with an event now and then.
    fn run(&mut self, state: usize) -> Run {
        let event = events::draw(self);
        self.jobs.clear();
        Run {
            state,
            leave: event.is_some() && self.chance(self.habits.leaves),
            event,
            repeat_plan: usize::from(self.chance(0.15)),
            plan_after: self.chance(0.2),
            insist: self.chance(0.25),
            advice: self.rng.usize(..3),
            adopt: self.chance(self.habits.adopts_by_default),
            ..Run::default()
        }
    }

    fn apply(&mut self, state: usize) {
        let run = self.run(state);
        self.write(Line::Apply(run));
    }
}
