//! What an error tells the user to do.

use std::sync::LazyLock;

use fancy_regex::Regex;

use super::{has, pattern, sentences};
use crate::hosts::Message;
use crate::model::own;

/// One thing to do about an error. `play/remedies.rs` does it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remedy {
    RunAgain,
    Refresh,
    Unlock,
    Adopt,
    Import,
    Untaint,
    DropFromState,
    RecordMove,
    /// Apply this flag alone, and then go on.
    StoreFlag(&'static str),
    /// The same with the flags that the block has now.
    StoreFlags,
    /// Destroy under `freeze`, or apply with no mode.
    ChangeMode,
    /// Remove an operation's block, in an apply of its own.
    RemoveFirst,
    /// Apply what leaves before what comes.
    DestroyFirst,
    Rotate,
    Replace,
    /// Turn this option of the block on or off.
    SetOption(&'static str, bool),
    RaiseCores,
    Resume,
    /// Take back the edit: the way to follow all advice to write another value.
    Revert,
    /// Run the command with this flag.
    AddFlag(&'static str),
    /// The thing is there, and another command works on it.
    OtherCommand,
    /// It explains other advice, or names a way that is none of this run's.
    Nothing,
}

/// Each row that matches a sentence of an error is one piece of advice.
const TABLE: &[(&str, Remedy)] = {
    use Remedy::*;
    &[
        (r"\badopt_existing_on_create\b", Adopt),
        (r"(?i)\bimport\b", Import),
        (r"\buntaint\b", Untaint),
        (r"state (rm|delete)\b", DropFromState),
        (r"`moved`|`aliases`", RecordMove),
        (r"\bkeep_on_destroy\b", StoreFlag(own::KEEP)),
        (r"\bdelete_on_destroy\b", StoreFlag(own::DELETE)),
        (r"\bdelete_contents\b", StoreFlag(own::DELETE_CONTENTS)),
        (r"\bon_destroy\b|\bonDestroy\b", ChangeMode),
        (r"Remove it first|[Rr]emove its block", RemoveFirst),
        (r"apply the destroy first", DestroyFirst),
        (r"\brotation_trigger\b", Rotate),
        (r"\breplace_triggered_by\b", Replace),
        (r"\bprevent_destroy\b", SetOption("prevent_destroy", false)),
        (
            r"\bdelete_before_replace\b",
            SetOption("delete_before_replace", true),
        ),
        (r"\bcpu_allocated\b", RaiseCores),
        (
            r"Revert|another (resource_)?name|one place only|one resource for each name",
            Revert,
        ),
        (
            r"do not ask for a replacement|List who may|keep the count|Remove them|value that it has",
            Revert,
        ),
        (
            r"next (apply|`pulumi up`)|[Pp]lan again|pulumi preview|goes on with",
            RunAgain,
        ),
        (r"^Resume |suspended = false", Resume),
        (r"--refresh\b", Refresh),
        (r"pulumi cancel", Unlock),
        (r"--with-contents\b", AddFlag("--with-contents")),
        (r"--yes\b", AddFlag("--yes")),
        (r"`nubes (run|resume|delete)`", OtherCommand),
        (r"flag alone first", StoreFlags),
        (r"Delete that too|-refresh=false", Nothing),
    ]
};

/// How a sentence of advice starts. One that no row matches is reported.
const ADVICE: &str = "^(To|Or|If|Set|Use|Run|Remove|Add|Raise|Lower|Delete|Apply|Check|Choose|Name|\
                      Take|Write|Pass|Give|Try|Destroy|Resume|Change|Keep|Move|Wait|Fix|Drop) ";

static ROWS: LazyLock<Vec<(Regex, Remedy)>> =
    LazyLock::new(|| Vec::from_iter(TABLE.iter().map(|(text, it)| (pattern(text), *it))));

#[derive(Default)]
pub struct Advice {
    /// In the order of the error's sentences.
    pub remedies: Vec<Remedy>,
    /// Whether any of it is given with no "if".
    pub is_unconditional: bool,
    /// The sentences that the table cannot follow.
    pub unread: Vec<String>,
}

pub fn read(error: &Message) -> Advice {
    static IS_ADVICE: LazyLock<Regex> = LazyLock::new(|| pattern(ADVICE));
    let mut advice = Advice::default();
    for sentence in sentences(&error.text) {
        let rows = ROWS.iter().filter(|(pattern, _)| has(pattern, sentence));
        let remedies = Vec::from_iter(rows.map(|(_, remedy)| *remedy));
        if remedies.is_empty() && has(&IS_ADVICE, sentence) {
            advice.unread.push(sentence.to_owned());
        }
        for remedy in remedies {
            if remedy != Remedy::Nothing && !advice.remedies.contains(&remedy) {
                advice.remedies.push(remedy);
                advice.is_unconditional |=
                    has(&IS_ADVICE, sentence) && !sentence.starts_with("If ");
            }
        }
    }
    if advice
        .remedies
        .iter()
        .any(|it| matches!(it, Remedy::StoreFlag(_)))
    {
        advice.remedies.retain(|it| *it != Remedy::StoreFlags);
    }
    advice
}
