//! Each thing that a plan tells beyond its diff, and its words.
//!
//! Warnings of one kind share a title, so that Terraform folds them. Each erasure has its own.

use super::decision::Left;
use super::facts::{BrokenRule, Contents, Missing, Neighbour};
use super::refusal::{Refusal, Subject};
use crate::contract::Level;
use crate::resource::schema::own::{ADOPT, ROTATION, SUSPENDED};
use crate::{Error, Path, Remedy};

/// Something that the user should know, although the call succeeded.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    /// A heading.
    pub title: String,
    /// The explanation.
    pub message: String,
    /// The attribute concerned; empty if there is none.
    pub attribute: Path,
}

/// A warning that a decision asks for.
#[derive(Debug, Clone)]
pub enum Notice {
    /// It exists and is adopted, and these attributes are then changed.
    Adopts(Vec<Path>),
    /// The platform does not list it. If it exists it is adopted, and sent these attributes.
    MayAdopt(Vec<Path>),
    /// The job that sends an adopted resource its values sets these attributes to their defaults.
    Resets(Vec<Path>),
    /// These values of an adopted resource can be neither compared nor sent.
    Unchecked(Vec<Path>),
    /// An update leaves out these values, which the platform neither shows nor changes.
    NotSent(Vec<Path>),
    /// This size has grown past the wanted one, and stays so.
    Grown(Path),
    /// This attribute gets its first value, which is stored and cannot be sent.
    Stored(Path),
    /// These create-only attributes are not known yet.
    Undecided(Vec<Path>),
    /// This attribute of a replacement is not known yet, so its form cannot be checked before the delete.
    UncheckedSuccessor(Path),
    /// This list is set as a whole, and loses the entries with these keys.
    Drops(Path, Vec<String>),
    /// The same list may also lose these instances, which it does not show.
    MayDrop(Path, Vec<Neighbour>),
    /// This operation may erase data.
    MayErase(String),
    /// Its suspended parent is resumed for its job, and suspended again.
    Wakes,
    /// It is deleted and created again, for new credentials.
    Rotates,
    /// Its rotation trigger gets its first value, which rotates nothing.
    FirstTrigger,
    /// Its job goes against a rule that only warns.
    Rule(BrokenRule),
    /// Its job sends a live value again that the catalog does not take, for this reason.
    MayBeRefused(Error),
    /// It has this status, which names a failure.
    NotRunning(String),
    /// It is suspended, and the configuration does not say so.
    SuspendedUnasked,
    /// A destroy finds its name only with these other variants, such as a record's other types.
    OnlyOtherVariants(Vec<String>),
    /// A destroy suspends it.
    Suspends,
    /// A destroy leaves it on the platform.
    Forgets(Left),
    /// The unfinished create with this id is handed over to a successor whose name is not known.
    MayBeLeft(String),
    /// A destroy leaves these attributes in effect.
    LeavesInEffect(Vec<String>),
    /// A destroy sets back what it has set.
    Undoes,
    /// A destroy leaves alone those of its values that another resource now sets.
    PartlyTakenOver,
    /// A destroy deletes it. It holds no data.
    Deletes,
    /// A destroy deletes it for good.
    Erases {
        /// Whether all that is inside may go too.
        takes_contents: bool,
        /// What is inside, if that could be read.
        contents: Option<Contents>,
    },
    /// It can be deleted only so many days after it was suspended.
    WaitingPeriod(u32),
    /// The apply fails for this reason, unless the same run removes it first.
    Obstacle(Refusal),
}

impl Notice {
    /// Whether an apply that no plan has announced still tells it, as something that it left or did
    /// beyond what was asked.
    pub fn outlives_the_plan(&self) -> bool {
        if let Self::Rule(rule) = self {
            return rule.level == Level::Advice && rule.is_about_another;
        }
        matches!(
            self,
            Self::Resets(_)
                | Self::Unchecked(_)
                | Self::NotSent(_)
                | Self::Grown(_)
                | Self::OnlyOtherVariants(_)
                | Self::Suspends
                | Self::Forgets(_)
                | Self::MayBeLeft(_)
                | Self::LeavesInEffect(_)
                | Self::PartlyTakenOver
        )
    }

    /// As a warning, with a frontend's `words` for the remedies.
    pub fn explain(self, subject: Subject<'_>, words: fn(&Remedy) -> String) -> Warning {
        let what = subject.label;
        let whole = subject.in_parent();
        let advised = |message: String, remedies| Remedy::append(&message, remedies, words);
        match self {
            Self::Adopts(changed) => {
                let found = match (subject.name, subject.anchor) {
                    (None, Some(it)) => format!("{what} ({}, {})", it.uid, it.status),
                    _ => whole,
                };
                let mut message = format!("{found} exists and will be adopted.");
                if !changed.is_empty() {
                    message += &format!(" These will be changed: {}.", join(&changed));
                }
                warning("Will be adopted", message).at(ADOPT)
            }
            Self::MayAdopt(sent) => warning(
                "May be adopted",
                format!(
                    "The platform does not show whether {whole} exists. If it does, it will be \
                     adopted and sent {}.",
                    join(&sent)
                ),
            )
            .at(ADOPT),
            Self::Resets(paths) => warning(
                "An adoption resets what is not set",
                format!(
                    "The platform does not show {} of {whole}. Adopting it sets each of these to \
                     its default. To keep a value, write it down.",
                    join(&paths)
                ),
            ),
            Self::Unchecked(paths) => warning(
                "Adopted unseen",
                format!(
                    "The platform neither shows nor changes {} of {whole}. When it is adopted, \
                     what is configured is stored unchecked.",
                    join(&paths)
                ),
            ),
            Self::NotSent(paths) => warning(
                "A value is not sent",
                format!(
                    "The platform neither shows nor changes {} of {whole}, so it stays as it is.",
                    join(&paths)
                ),
            ),
            Self::Grown(path) => warning(
                "Left at its size",
                format!(
                    "{path} of {what} has grown past the size that is asked for, and cannot shrink."
                ),
            )
            .at(path),
            Self::Stored(path) => warning(
                "Stored without a job",
                format!(
                    "The platform does not show {path} of {what}, and it cannot be sent. The \
                     configured value is stored unchecked."
                ),
            )
            .at(path),
            Self::Undecided(paths) => warning(
                "The change may fail",
                advised(
                    format!(
                        "{} of {what} is fixed at create, and is not known yet.",
                        join(&paths)
                    ),
                    &[Remedy::ReplaceAhead],
                ),
            ),
            Self::UncheckedSuccessor(path) => warning(
                "The replacement may fail",
                format!(
                    "{path} is not known yet, so {what} may be deleted before that can be checked. \
                     To be sure of the new one, apply the source of that value first."
                ),
            )
            .at(path),
            Self::Drops(path, keys) => warning(
                "Entries are removed",
                format!(
                    "{path} of {what} is set as a whole, and loses: {}.",
                    keys.join(", ")
                ),
            )
            .at(path),
            Self::MayDrop(path, instances) => warning(
                "Entries may be removed",
                format!(
                    "{path} of {what} is set as a whole, and may lose: {}.",
                    Neighbour::list(&instances)
                ),
            )
            .at(path),
            Self::MayErase(operation) => warning(
                &format!("Data may be erased: {operation} by {what}"),
                format!("{what} runs {operation}, which may erase data."),
            ),
            Self::Wakes => {
                let parent = subject.anchor.map_or("Its instance", |it| &it.name);
                let message = format!(
                    "{parent} is suspended. It is resumed for {what}, and then suspended again."
                );
                warning("A suspended instance is woken", message)
            }
            Self::Rotates => warning(
                "New credentials",
                format!(
                    "{whole} is deleted and created again. Its present credentials stop working."
                ),
            ),
            Self::FirstTrigger => warning(
                "The credentials stay the same",
                format!(
                    "{ROTATION} of {what} gets its first value, which is only stored. For new \
                     credentials, apply this and then change it."
                ),
            )
            .at(ROTATION),
            Self::Rule(rule) => {
                let title = match rule.level {
                    Level::Advice => "Not advisable",
                    Level::Guess | Level::Refuse => "The job may fail",
                };
                warning(title, format!("{what}: {rule}")).at(&rule.attribute)
            }
            Self::MayBeRefused(fault) => {
                warning("The job may fail", format!("{what}: {}", fault.message()))
                    .at(fault.attribute())
            }
            Self::NotRunning(status) => warning(
                "The instance is not running",
                format!("{what} has the status {status:?}."),
            ),
            Self::SuspendedUnasked => warning(
                "The instance is suspended",
                format!(
                    "{what} is suspended. Set {SUSPENDED} = false to resume it, or true to keep it \
                     so. After `nubes suspend`, use `nubes resume` instead."
                ),
            ),
            Self::OnlyOtherVariants(others) => warning(
                "Nothing was destroyed",
                format!("There is {what} only as {}.", others.join(", ")),
            ),
            Self::Suspends => warning(
                "Suspended, not deleted",
                advised(
                    format!(
                        "{what} is suspended, not deleted, and is still billed. It keeps its name \
                         and its data."
                    ),
                    &[Remedy::Resume, Remedy::Delete],
                ),
            ),
            Self::Forgets(why) => forgotten(what, why),
            Self::MayBeLeft(id) => warning(
                "May be left on the platform",
                format!(
                    "{what} ({id}) is left to the resource that replaces it, whose name is not \
                     known yet. If that name differs, this one is in no state and may be billed: \
                     remove it with `nubes delete {id}`."
                ),
            ),
            Self::LeavesInEffect(names) => warning(
                "Left in effect",
                format!(
                    "{what} is only forgotten. What it set stays in effect: {}.",
                    names.join(", ")
                ),
            ),
            Self::Undoes => warning(
                "Undone",
                format!("The removal of {what} undoes what it set."),
            ),
            Self::PartlyTakenOver => warning(
                "Taken over",
                format!("Another resource now sets what {what} set, so that is left as it is."),
            ),
            Self::Deletes => warning("Deleted", format!("{what} is deleted.")),
            Self::Erases {
                takes_contents,
                contents,
            } => warning(
                &format!("Deleted for good: {whole}"),
                format!(
                    "{whole} is deleted for good, {}",
                    erased(takes_contents, contents)
                ),
            ),
            Self::WaitingPeriod(days) => warning(
                "A waiting period applies",
                advised(
                    format!(
                        "{what} can be deleted only {days} days after it was suspended. Until \
                         then it is suspended, and its destroy fails."
                    ),
                    &[Remedy::DeleteLater],
                ),
            ),
            Self::Obstacle(refusal) => obstacle(refusal, subject, words),
        }
    }
}

impl Warning {
    fn at(self, attribute: impl Into<Path>) -> Self {
        Self {
            attribute: attribute.into(),
            ..self
        }
    }
}

fn warning(title: &str, message: String) -> Warning {
    Warning {
        title: title.to_owned(),
        message,
        attribute: Path::default(),
    }
}

fn join(paths: &[Path]) -> String {
    Vec::from_iter(paths.iter().map(Path::to_string)).join(", ")
}

fn forgotten(what: &str, why: Left) -> Warning {
    let rest = match why {
        Left::HeldByAnother => {
            let message = format!("{what} belongs to another resource, and is left as it is.");
            return warning("Taken over", message);
        }
        Left::InDoubt => ", as its create did not finish. If it exists even so, it is left.",
        Left::AsAsked => ": it lives on and is still billed.",
        Left::NoDelete => {
            ": it lives on and is still billed. The platform has no operation to delete it."
        }
    };
    warning(
        "Left on the platform",
        format!("{what} is only forgotten{rest}"),
    )
}

/// The end of a sentence that tells what goes with a deleted resource.
fn erased(takes_contents: bool, contents: Option<Contents>) -> String {
    let mut text = match takes_contents {
        true => "with all that is inside it, even what is marked to keep.".to_owned(),
        false => "with its data.".to_owned(),
    };
    let Some(contents) = contents else {
        return text;
    };
    if takes_contents && !contents.shown.is_empty() {
        text += &format!(" Now that is: {}.", Neighbour::list(&contents.shown));
    }
    if !contents.unlisted.is_empty() {
        let types = contents.unlisted.join(" and ");
        text += &format!(" Every {types} in it goes too: the platform does not list those.");
    }
    for (type_name, count) in &contents.disposable {
        text += &format!(" It holds {count} {type_name}.");
    }
    text
}

/// An obstacle as a plan tells it: what must happen first, and not how to override the guard.
fn obstacle(refusal: Refusal, subject: Subject<'_>, words: fn(&Remedy) -> String) -> Warning {
    let what = subject.label;
    let must_go_first = |relation: &str, others: &[Neighbour]| {
        let list = Neighbour::list(others);
        let list = list.trim_end_matches('.');
        let message = format!("{what} {relation} {list}. That must be gone before its delete.");
        warning("Something must be gone first", message)
    };
    let (title, lead) = match &refusal {
        Refusal::Contains(contents) => return must_go_first("holds", contents),
        Refusal::InUse(users) | Refusal::InUseAndReplaced(users) => {
            return must_go_first("is needed by", users);
        }
        Refusal::StillNeeded(users) => {
            let list = Neighbour::list(users);
            let list = list.trim_end_matches('.');
            let message = format!(
                "{what} is needed by {list}. That must be gone, or stop needing it, before its undo."
            );
            return warning("Something must be gone first", message);
        }
        Refusal::Unmet { unmet, is_new } => {
            let rules = BrokenRule::list(unmet);
            let job = if *is_new { "create" } else { "change" };
            let message =
                format!("{what}: {rules} The {job} fails unless this run sees to that first.");
            return warning("A prerequisite is not met", message);
        }
        Refusal::Missing(Missing { attribute, text }) => {
            let message = format!(
                "{attribute} of {what} is {text:?}, and there is no such instance. The apply \
                 fails unless this run creates it first."
            );
            return warning("A reference matches nothing", message).at(attribute);
        }
        Refusal::Taken => (
            "The name is in use",
            "The create fails, unless this run deletes the holder of the name first",
        ),
        Refusal::Suspended => (
            "The change may fail",
            "The apply fails, unless this run resumes the instance first",
        ),
        _ => ("The apply may fail", "As things stand, the apply will fail"),
    };
    let reason = refusal.explain(subject).in_words(words);
    warning(title, format!("{lead}: {reason}"))
}
