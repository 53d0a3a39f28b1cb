//! What an error tells the user to do.

use std::sync::LazyLock;

use fancy_regex::Regex;

use super::{has, pattern, sentences};
use crate::hosts::Message;
use crate::model::{option, own};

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
    /// Apply with no mode, which is no advice for a destroy.
    DropMode,
    /// Delete by the command what a deposed entry stands for.
    DeleteLeftBehind,
    /// Remove an operation's block, in an apply of its own.
    RemoveFirst,
    /// Apply what leaves before what comes.
    DestroyFirst,
    /// Delete the sub-resource that stands in the way.
    DeleteInner,
    /// Apply a modifier's off value.
    TurnOff,
    Rotate,
    Replace,
    /// Turn this option of the block on or off.
    SetOption(&'static str, bool),
    RaiseCores,
    Resume,
    /// Take back the edit: the way to follow all advice to write another value.
    Revert,
    /// Take back an edit that was never applied, and then destroy.
    RevertBeforeDestroy,
    /// Run the command with this flag.
    AddFlag(&'static str),
    /// The thing is there, and another command works on it.
    OtherCommand,
    /// It explains other advice, or names a way that is none of this run's.
    Nothing,
}

/// Each row that matches a sentence of an error is one piece of advice.
#[rustfmt::skip]
const TABLE: &[(&str, Remedy)] = &[
    (r"\badopt_existing_on_create\b", Remedy::Adopt),
    (r"(?i)\bimport\b", Remedy::Import),
    (r"\buntaint\b", Remedy::Untaint),
    (r"state (rm|delete)\b", Remedy::DropFromState),
    (r"`moved`|`aliases`", Remedy::RecordMove),
    (r"\bkeep_on_destroy\b", Remedy::StoreFlag(own::KEEP)),
    (r"\bdelete_on_destroy\b(?!.* on that )", Remedy::StoreFlag(own::DELETE)),
    (r"\bdelete_on_destroy\b.* on that ", Remedy::DeleteInner),
    (r"\bdelete_contents\b", Remedy::StoreFlag(own::DELETE_CONTENTS)),
    (r"flag alone first", Remedy::StoreFlags),
    (r"(?<!without the provider's )\bon_destroy\b|\bonDestroy\b", Remedy::ChangeMode),
    (r"without the provider's on_destroy", Remedy::DropMode),
    (r"has left it behind", Remedy::DeleteLeftBehind),
    (r"If this is a destroy", Remedy::RevertBeforeDestroy),
    (r"Remove it first|Remove its block|that need not run", Remedy::RemoveFirst),
    (r"apply the destroy first", Remedy::DestroyFirst),
    (r"off value", Remedy::TurnOff),
    (r"\brotation_trigger\b", Remedy::Rotate),
    (r"\breplace_triggered_by\b", Remedy::Replace),
    (r"lifecycle\.prevent_destroy", Remedy::SetOption(option::PREVENT_DESTROY, false)),
    (r"\bdelete_before_replace\b", Remedy::SetOption(option::DELETE_FIRST, true)),
    (r"(vDC's|fit its) cpu_allocated\b", Remedy::RaiseCores),
    (r"^Resume |suspended (= |set to )false", Remedy::Resume),
    (r"Revert|value that it has|another (resource_)?name", Remedy::Revert),
    (r"leave out -replace|do not ask for a replacement|a second user", Remedy::Revert),
    (r"one place only|one resource for each name|Remove them", Remedy::Revert),
    (r"List who may|keep the count|Check that nsxt_uid", Remedy::Revert),
    (r"(?i)(apply|plan|`pulumi up`|run it) again|pulumi preview|goes on with", Remedy::RunAgain),
    (r"--refresh\b", Remedy::Refresh),
    (r"pulumi cancel", Remedy::Unlock),
    (r"(?<!`nubes delete )--with-contents\b", Remedy::AddFlag("--with-contents")),
    (r"--yes\b", Remedy::AddFlag("--yes")),
    (r"`nubes (run|suspend|resume|delete)`", Remedy::OtherCommand),
    (r"Delete that too|-refresh=false|adoptExistingOnCreate", Remedy::Nothing),
];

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
