//! The defaults that a form shows, some of which are made up for each draft.

use fastrand::Rng;
use nubes_sdk::unstable::contract::ParamSpec;

/// Names for which the platform makes up a default. The catalog holds one draw of each.
const GENERATED: [&str; 9] = [
    "clusterName",
    "dbName",
    "domain",
    "groupName",
    "kvName",
    "policyName",
    "suffixName",
    "username",
    "vappName",
];
const RANDOM_LENGTH: usize = 8;

/// The part of a made-up default that precedes its random letters.
fn fixed_part(spec: &ParamSpec) -> Option<&str> {
    let default = spec
        .default
        .as_deref()
        .filter(|_| GENERATED.contains(&spec.code.as_str()))?;
    let (stem, tail) = default.split_at_checked(default.len().checked_sub(RANDOM_LENGTH)?)?;
    let made_up = (stem.is_empty() || stem.ends_with('-') || stem == "user")
        && tail.chars().all(|letter| letter.is_ascii_alphanumeric());
    made_up.then_some(stem)
}

/// The default that a form shows, with fresh letters from `rng` if it is a random one.
pub fn shown(spec: &ParamSpec, rng: &mut Rng) -> Option<String> {
    let letters = (0..RANDOM_LENGTH).map(|_| rng.lowercase());
    match fixed_part(spec) {
        Some(stem) => Some(stem.chars().chain(letters).collect()),
        None => spec.default.clone(),
    }
}
