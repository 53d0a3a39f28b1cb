//! What a plan's warnings say, and what a few errors mean.

use std::sync::LazyLock;

use fancy_regex::Regex;

use super::{has, pattern};
use crate::hosts::Message;
use crate::judge::Fate;

/// Something that a message may say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Says {
    MayFail,
    Adoption,
    AdoptByDefault,
    MayErase,
    MayReplace,
    /// A suspended instance is resumed for a job, and put back.
    Waking,
    StaleFate,
    NameTaken,
    TimedOut,
    CreatesFirst,
    /// The first that matches counts. They are read only where a plan has no `destroy_action`.
    Fate(Fate),
}

const PATTERNS: &[(Says, &str)] = &[
    (Says::TimedOut, r"timed out"),
    (
        Says::MayFail,
        r"(may|will|would|could|can) (fail|be refused)|(create|apply) fails|must exist|must be gone|prerequisite|waiting period",
    ),
    (Says::Adoption, r"exists and will be adopted"),
    (Says::AdoptByDefault, r"adoptExistingOnCreate"),
    (Says::MayErase, r"may (erase|be erased)"),
    (
        Says::MayReplace,
        r"destroys this resource and creates it anew",
    ),
    (Says::Waking, r"\b(wak(e|es|ing)|woken?|resume[sd])\b"),
    (Says::StaleFate, r"destroy_action"),
    (
        Says::NameTaken,
        r"name is taken|exists already|уже существует",
    ),
    (
        Says::CreatesFirst,
        r"create_before_destroy|delete_before_replace",
    ),
    (Says::Fate(Fate::Suspend), r"^Suspended"),
    (
        Says::Fate(Fate::Forget),
        r"^(Left on the platform|Left in effect|Taken over)",
    ),
    (Says::Fate(Fate::Undo), r"^Undone"),
    (Says::Fate(Fate::Delete), r"^Deleted"),
];

static COMPILED: LazyLock<Vec<(Says, Regex)>> = LazyLock::new(|| {
    let compile = |(says, text): &(Says, &str)| (*says, pattern(&format!("(?i){text}")));
    PATTERNS.iter().map(compile).collect()
});

impl Message {
    pub fn says(&self, what: Says) -> bool {
        self.all_it_says().any(|it| it == what)
    }

    pub fn fate(&self) -> Option<Fate> {
        self.all_it_says().find_map(|it| match it {
            Says::Fate(fate) => Some(fate),
            _ => None,
        })
    }

    fn all_it_says(&self) -> impl Iterator<Item = Says> {
        let text = self.whole();
        let found = COMPILED
            .iter()
            .filter(move |(_, pattern)| has(pattern, &text));
        found.map(|(says, _)| *says)
    }
}
