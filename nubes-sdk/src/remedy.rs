//! What a user can do about an error or a warning.

use std::fmt;

/// A way out. `Display` words it for the libraries; each other frontend has words of its own.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Take over what has the name.
    Adopt,
    /// Bring what exists into the state, by this id.
    Import(String),
    /// Have the host go on with its own unfinished create, and not replace that.
    GoOnWithOwn,
    /// Choose another name.
    Rename,
    /// Say that a resource was renamed, so that it is not destroyed and created.
    RecordMove,
    /// Decide the value in one place only.
    SetOnce,
    /// Use one resource for each name, or the parent's list for all.
    OneResourceForEachName,
    /// Keep only one of two resources that have the same name, or rename one.
    KeepOneOfTwo,
    /// Choose another value than one that something else has, or destroy that first.
    FreeTheValue,
    /// Stop managing something without undoing it.
    Release,
    /// Go back to the value that it has.
    Revert,
    /// Allow it to be deleted and created anew.
    AllowReplacement,
    /// Call off a replacement that the host asks for by itself.
    CancelReplacement,
    /// Store the changed flags before the step that goes by them.
    StoreFlagsFirst,
    /// Leave it on the platform.
    Keep,
    /// Allow it to be deleted.
    Delete,
    /// Allow it to be deleted with all that it contains.
    DeleteContents,
    /// Delete by the command what a replacement has left in the state, where no flag reaches it.
    DeleteLeftBehind,
    /// Delete nothing: suspend what can be suspended, and undo the modifiers.
    Freeze,
    /// The same, with the modifiers left in effect too.
    FreezeAll,
    /// Delete it once its waiting period is over.
    DeleteLater,
    /// Resume it.
    Resume,
    /// Run the same again, which goes on where this stopped.
    Retry,
    /// Look at a new plan, which knows more than the last one.
    PlanAgain,
    /// Run the same again, which then goes by what is there now.
    Rerun,
    /// Select the instances again, since one has changed.
    PickAgain,
    /// Run the same again once what is in the way has passed.
    TryLater,
    /// Resume the instance, and then run the same again.
    ResumeFirst,
    /// Suspend an instance that was woken for a job.
    SuspendAgain,
    /// Make what a replacement needs in a run of its own.
    CreateNeedsFirst,
    /// Switch a setting off by writing its off value, which no guard stops.
    WriteOffValue,
    /// Run it with no destroy mode.
    DropMode,
    /// Take an operation out of the configuration, so that it does not run.
    DropOperation,
    /// Have a replacement destroy the old one first, or rotate its credentials instead.
    DestroyFirst,
    /// Destroy the old resource in one run, and create the new one in the next.
    DestroyInOwnRun,
    /// Ask the host for a replacement in a way that the plan can see.
    AskForReplacement,
    /// Have the host plan a replacement whenever a value that it does not know yet changes.
    ReplaceAhead,
    /// Run the platform's own operation, which no guard stops.
    RunUnguarded,
    /// Delete the data that is inside by its own resource, or stop managing that.
    DeletePartFirst,
    /// Give applications a user that owns no database, and so can be replaced.
    OwnNothing,
    /// Give the vDC more vCPU.
    RaiseCpuQuota,
    /// Name an Edge that lies in the same vDC.
    MatchEdgeAndVdc,
    /// Delete what holds external addresses.
    FreeAddresses,
    /// Have the platform's support look at the realm.
    AskAboutRealm,
    /// Use the one LLM organization that an account may have.
    UseLlmOrganization,
    /// Have the platform renew an LLM organization's access to models.
    RenewGrants,
    /// Keep an API key's limits within those of its team.
    LowerKeyLimits,
}

impl Remedy {
    /// `message`, followed by a sentence for each remedy in a frontend's `words`.
    #[doc(hidden)]
    pub fn append(message: &str, remedies: &[Self], words: impl Fn(&Self) -> String) -> String {
        let sentences = remedies.iter().map(words).filter(|text| !text.is_empty());
        match Vec::from_iter(sentences).join(" ") {
            advice if advice.is_empty() => message.to_owned(),
            advice => format!("{message}\n{advice}"),
        }
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Adopt => "To manage it, use `ensure`, or set adopt_existing_on_create.",
            Self::Rename => "For a new one, choose another name.",
            Self::SetOnce => "Set it in one place only.",
            Self::OneResourceForEachName => {
                "The platform knows these by name alone: use one resource for each name, or the \
                 parent's list for all of them, and not both."
            }
            Self::KeepOneOfTwo => "Remove one of the two, or give it another name.",
            Self::FreeTheValue => {
                "Something else has a value that must be unique. Choose another name, or destroy \
                 the other first."
            }
            Self::Revert => "Revert the change.",
            Self::AllowReplacement => "Or destroy it and create it anew.",
            Self::Keep => "To leave it as it is, set keep_on_destroy.",
            Self::Delete => "To erase it, destroy it with `Destroy::Delete`.",
            Self::DeleteContents => "To erase that too, use `Destroy::DeleteWithContents`.",
            Self::Freeze => "`Destroy::Freeze` and `Destroy::Rollback` delete nothing.",
            Self::FreezeAll => "`Destroy::Freeze` leaves it in effect.",
            Self::DeleteLater => {
                "`Bulk::Delete` starts the waiting periods of a whole environment at once."
            }
            Self::Resume => "To bring it back, use `resume` or `ensure`.",
            Self::Retry => "`ensure` goes on where this stopped.",
            Self::Rerun | Self::PickAgain => "Run it again, and read the new plan.",
            Self::TryLater => "If that is a passing state, run it again later.",
            Self::ResumeFirst => "Resume it first.",
            Self::ReplaceAhead => {
                "If it turns out to differ, the run stops before it changes this resource."
            }
            Self::SuspendAgain => "Another run leaves it running, and `nubes suspend` stops it.",
            Self::WriteOffValue => {
                "To switch it off all the same, change it to its off value first, such as no-needed or 0."
            }
            Self::RunUnguarded => {
                "Or, if you are sure of the name, run the operation yourself with `nubes run`."
            }
            Self::DeletePartFirst => "Destroy that first.",
            Self::DestroyInOwnRun => "Destroy the old one first, and then create the new one.",
            Self::OwnNothing => {
                "A database's owner cannot be made anew. Give applications a second user that owns \
                 nothing, and replace or rotate that one."
            }
            Self::RaiseCpuQuota => {
                "If a machine or a cluster failed to start, its vDC may have no vCPU left: raise \
                 the vDC's cpu_allocated. The smallest cluster takes 8."
            }
            Self::MatchEdgeAndVdc => "Check that nsxt_uid names an Edge of the vDC in vdc_uid.",
            Self::FreeAddresses => {
                "More external addresses are in use than the new count allows. An Edge's SNAT takes \
                 one, until its ip_space_name is no-needed. Machines and clusters keep theirs, even \
                 while they are suspended. Free enough of them first, or keep the count."
            }
            Self::AskAboutRealm => {
                "The platform could not read the realm's settings. If that happens again, ask its \
                 support."
            }
            Self::UseLlmOrganization => {
                "An account has only one LLM organization. Find it with `nubes ls --service \
                 llm_ai`, and use that one."
            }
            Self::RenewGrants => {
                "The LLM organization has no grant for one of the models. Run `reconcile` on it, \
                 and try again."
            }
            Self::LowerKeyLimits => "Lower the key's rpm_limit and tpm_limit, or raise its team's.",
            // These are about a state, which a library does not have.
            Self::Import(_)
            | Self::GoOnWithOwn
            | Self::DeleteLeftBehind
            | Self::RecordMove
            | Self::Release
            | Self::CancelReplacement
            | Self::StoreFlagsFirst
            | Self::DropMode
            | Self::DropOperation
            | Self::DestroyFirst
            | Self::AskForReplacement
            | Self::CreateNeedsFirst
            | Self::PlanAgain => "",
        })
    }
}
