//! What all sequences have shown, with the violations grouped by kind.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::judge::{Exemption, Invariant, Violation};
use crate::play::{Played, Tally};
use crate::script::{Host, Line, Script};

/// A kind of violation.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Signature {
    pub invariant: Invariant,
    pub frontend: String,
    pub cause: String,
}

/// A script that ends with a violation.
#[derive(Clone)]
pub struct Example {
    /// `None` for a script that was given.
    pub seed: Option<u64>,
    pub script: Script,
    pub detail: String,
    pub transcript: String,
}

pub struct Finding {
    /// The sequences that had it.
    pub count: usize,
    pub seeds: BTreeSet<u64>,
    /// The one with the fewest runs.
    pub example: Example,
}

#[derive(Default)]
pub struct Findings {
    pub by_kind: BTreeMap<Signature, Finding>,
    pub sequences: usize,
    pub steps_by_host: BTreeMap<Host, usize>,
    pub tally: Tally,
    pub exemptions: BTreeMap<Exemption, usize>,
    pub applied: usize,
    pub warned_in_vain: usize,
    /// How often each action ran with each event, or with `none`.
    pub pairs: BTreeMap<(&'static str, &'static str), usize>,
}

impl Signature {
    pub fn of(host: Host, violation: &Violation) -> Self {
        Self {
            invariant: violation.invariant,
            frontend: host.frontend().to_owned(),
            cause: violation.cause.clone(),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}, {}: {}", self.invariant, self.frontend, self.cause)
    }
}

impl Example {
    /// `script` up to the line at which it had the violation `wanted`, if it had.
    pub fn find(
        wanted: &Signature,
        seed: Option<u64>,
        script: &Script,
        played: &Played,
    ) -> Option<Self> {
        let mut violations = played.verdict.violations.iter();
        let violation = violations.find(|it| Signature::of(script.host, it) == *wanted)?;
        let mut script = script.clone();
        script.lines.truncate(violation.line + 1);
        Some(Self {
            seed,
            script,
            detail: violation.detail.clone(),
            transcript: played.transcript.clone(),
        })
    }

    fn size(&self) -> (usize, usize, Option<u64>) {
        let lines = &self.script.lines;
        (
            lines.iter().filter(|it| it.is_run()).count(),
            lines.len(),
            self.seed,
        )
    }
}

impl Findings {
    /// `actions` has the action of each line, or is empty.
    pub fn add(
        &mut self,
        seed: Option<u64>,
        script: &Script,
        actions: &[&'static str],
        played: &Played,
    ) {
        self.sequences += 1;
        *self.steps_by_host.entry(script.host).or_default() += played.tally.steps;
        self.tally.add(&played.tally);
        self.applied += played.verdict.applied;
        self.warned_in_vain += played.verdict.warned_in_vain;
        for (exemption, count) in &played.verdict.exemptions {
            *self.exemptions.entry(*exemption).or_default() += count;
        }
        let lines = script
            .lines
            .iter()
            .zip(actions)
            .take(played.verdict.line + 1);
        for (index, (line, action)) in lines.enumerate() {
            let event = match line {
                Line::Apply(run) | Line::Destroy(run) => &run.event,
                Line::Nubes { event, .. } => event,
                _ => continue,
            };
            let name = match event {
                Some(event) if played.tally.events_met.contains(&index) => event.name(),
                _ => "none",
            };
            *self.pairs.entry((action, name)).or_default() += 1;
        }
        for violation in &played.verdict.violations {
            let signature = Signature::of(script.host, violation);
            let example = Example::find(&signature, seed, script, played).expect("it had it");
            let finding = self.by_kind.entry(signature).or_insert_with(|| Finding {
                count: 0,
                seeds: BTreeSet::new(),
                example: example.clone(),
            });
            finding.count += 1;
            finding.seeds.extend(seed);
            if example.size() < finding.example.size() {
                finding.example = example;
            }
        }
    }
}
