//! What one team tends to do. Faults lie where rare things meet, and they meet only if a sequence
//! has much of a few and none of the rest.

use fastrand::Rng;

/// Actions that go together. A team favours one group.
const GROUPS: [&[&str]; 7] = [
    &[],
    &["change fixed", "-replace", "half replaced"],
    &["rename", "count", "twin", "remove"],
    &["destroy", "change", "nubes delete"],
    &[
        "second state",
        "destroy",
        "remove",
        "colleague first",
        "colleague helps",
    ],
    &["suspend", "remove", "create", "nubes"],
    &["break a rule", "twin", "unknown", "change fixed"],
];

/// Each number is a probability: for a new block, or for a run.
pub struct Habits {
    pub deletes: f64,
    pub deletes_contents: f64,
    pub keeps: f64,
    pub adopts: f64,
    pub adopts_by_default: f64,
    pub creates_first: f64,
    pub meets_events: f64,
    /// That a run with an event is left as it is, if it fails.
    pub leaves: f64,
    favourites: &'static [&'static str],
}

impl Habits {
    pub fn draw(rng: &mut Rng) -> Self {
        let favourites = GROUPS[rng.usize(..GROUPS.len())];
        let mut one_of = |choices: &[f64]| choices[rng.usize(..choices.len())];
        Self {
            deletes: one_of(&[0.0, 0.6, 1.0, 1.0]),
            deletes_contents: one_of(&[0.0, 0.0, 0.6]),
            keeps: one_of(&[0.0, 0.0, 0.3]),
            adopts: one_of(&[0.0, 0.0, 0.0, 0.7]),
            adopts_by_default: one_of(&[0.0, 0.0, 0.0, 0.6]),
            creates_first: one_of(&[0.0, 0.0, 0.7]),
            meets_events: one_of(&[0.15, 0.5, 0.8]),
            leaves: one_of(&[0.0, 0.4, 0.8]),
            favourites,
        }
    }

    /// The factor on the weight of `action`.
    pub fn liking(&self, action: &str) -> u32 {
        if self.favourites.contains(&action) {
            5
        } else {
            1
        }
    }
}
