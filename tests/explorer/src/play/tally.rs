//! Counts of what was tried, which show what a run without a violation is worth.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Tally {
    /// Plans with their applies, and commands. Those of a recovery count too.
    pub steps: usize,
    /// The index of each line whose event took place.
    pub events_met: Vec<usize>,
    /// By the gist of the error.
    pub refusals: BTreeMap<String, usize>,
    pub remedies: BTreeMap<String, usize>,
    /// Sentences of advice that the table cannot follow, beside advice that it can.
    pub unread_advice: BTreeMap<String, usize>,
    /// The errors at which a sequence ended, through no sure fault of the product.
    pub dead_ends: BTreeMap<String, usize>,
}

impl Tally {
    pub fn add(&mut self, other: &Self) {
        self.steps += other.steps;
        for (ours, theirs) in [
            (&mut self.refusals, &other.refusals),
            (&mut self.remedies, &other.remedies),
            (&mut self.dead_ends, &other.dead_ends),
            (&mut self.unread_advice, &other.unread_advice),
        ] {
            for (key, count) in theirs {
                *ours.entry(key.clone()).or_default() += count;
            }
        }
    }
}

pub fn count(counts: &mut BTreeMap<String, usize>, key: String) {
    *counts.entry(key).or_default() += 1;
}
