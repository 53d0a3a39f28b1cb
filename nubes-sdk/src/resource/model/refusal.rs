//! Each reason not to act, and its words.

use super::decision::Fate;
use super::facts::{BrokenRule, Missing, Neighbour, Question};
use crate::client::Instance;
use crate::{Error, ErrorKind, Path, Remedy};

/// The resource that a message is about.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// How it is named, such as `postgres_user "app"`.
    pub label: &'a str,
    /// The attribute that names its anchor.
    pub attribute: &'a str,
    /// Its name inside its anchor, if it has one.
    pub name: Option<&'a str>,
    /// Its anchor, if that was read.
    pub anchor: Option<&'a Instance>,
}

impl<'a> Subject<'a> {
    /// A resource of which only the label is at hand.
    pub fn labelled(label: &'a str) -> Self {
        Self {
            label,
            attribute: "",
            name: None,
            anchor: None,
        }
    }

    /// The label, with the parent's name where there is one.
    pub(super) fn in_parent(self) -> String {
        match (self.name, self.anchor) {
            (Some(_), Some(parent)) => format!("{} in {}", self.label, parent.name),
            _ => self.label.to_owned(),
        }
    }
}

/// A reason not to act.
#[derive(Debug, Clone)]
pub enum Refusal {
    /// The name belongs to something that may not be adopted.
    Taken,
    /// The same, as the job of its create has just said.
    TakenSaysJob,
    /// It would overwrite values that are in effect and not its own, and may not adopt.
    InEffect,
    /// What a plan promised to adopt is not there any more.
    NothingToAdopt,
    /// There is nothing to change.
    Gone,
    /// There is nothing to change yet: its create has not succeeded.
    NeverCreated,
    /// Its job cannot run while the anchor is suspended.
    Suspended,
    /// A reference matches nothing.
    Missing(Missing),
    /// These values are wrong. Each error names its attribute.
    Invalid(Vec<Error>),
    /// These values differ from those that it has, and cannot be set: the attribute, and why.
    Impossible(Vec<(Path, String)>),
    /// These attributes are fixed at create, and it may not be replaced: the ways out.
    Fixed(Vec<Path>, Vec<Remedy>),
    /// A change would reset these attributes, whose values nobody knows.
    Incomplete(Vec<Path>),
    /// A write would also hit these others of the same name.
    Namesakes(Vec<String>),
    /// These allow-lists would admit everyone to these external addresses.
    Open(Vec<(Path, Path)>),
    /// Its job would fail late, as other instances do not meet these rules.
    Unmet {
        /// The rules.
        unmet: Vec<BrokenRule>,
        /// Whether that job is a create.
        is_new: bool,
    },
    /// A fact that the decision needs could not be read.
    Unreadable(Question, Error),
    /// What has its name differs from the description in these create-only attributes.
    NotAsDescribed(Vec<Path>),
    /// A delete would take these along.
    Contains(Vec<Neighbour>),
    /// A delete would take these along, and its plan did not show them.
    ContainsMore(Vec<Neighbour>),
    /// A delete may take data of these types along, which the platform does not list.
    MayContain(Vec<String>),
    /// These cannot do without it.
    InUse(Vec<Neighbour>),
    /// These cannot do without it, so it cannot be replaced.
    InUseAndReplaced(Vec<Neighbour>),
    /// These cannot do without what it has set.
    StillNeeded(Vec<Neighbour>),
    /// A rotation cannot delete it, since it owns these.
    Owns(Vec<Neighbour>),
    /// It is no longer what a bulk command picked: its status now.
    NoLongerMatches(String),
    /// The platform has declined its delete, running and suspended: each of its answers.
    Declined(Vec<Error>),
    /// The platform has declined its delete, and the suspend that might have helped: its answers.
    Unsuspendable(Vec<Error>),
    /// Once it is forgotten, the next apply would run this operation again, and may erase data.
    WouldRunAgain(String),
    /// It would run this operation, which may erase data, and the destroy mode deletes nothing.
    MayEraseInFreeze(String),
    /// A destroy would lose what cannot be made again, and no flag allows that.
    HoldsData,
    /// What it has set cannot be undone.
    Irreversible,
    /// A replacement would leave the old one in place, under the name that the new one needs.
    NameStaysTaken(Fate),
    /// A replacement would delete what the same change says to keep.
    Disarmed,
    /// A replacement would erase more by this flag, which the same change turns off.
    FlagTurnedOff(String),
    /// A replacement must delete, and the destroy mode deletes nothing.
    Frozen,
    /// The create of a replacement has adopted what it was to replace.
    ReplacedNothing,
    /// The create of a replacement is planned to adopt what the destroy would take away.
    WouldReplaceNothing,
}

impl Refusal {
    /// As an error.
    pub fn explain(self, subject: Subject<'_>) -> Error {
        let error = self.words(subject);
        match subject.anchor {
            Some(anchor) => error.with_instance(anchor.uid),
            None => error,
        }
    }

    fn words(self, subject: Subject<'_>) -> Error {
        let what = subject.label;
        let refuse = |kind, cause: String, remedies: &[Remedy]| {
            Error::new(kind, cause).with_remedies(remedies.to_vec())
        };
        let protect = |cause, remedies: &[Remedy]| refuse(ErrorKind::Protected, cause, remedies);
        match self {
            Self::Taken => taken(subject).with_remedies([Remedy::GoOnWithOwn]),
            Self::TakenSaysJob => taken(subject),
            Self::InEffect => refuse(
                ErrorKind::NameTaken,
                format!(
                    "{what} would overwrite a value that is in effect already, perhaps for \
                     another configuration. Nothing was changed."
                ),
                &[Remedy::Adopt],
            ),
            Self::NothingToAdopt => refuse(
                ErrorKind::NotFound,
                format!(
                    "the plan showed that {what} would be adopted, but it is gone. No new one was \
                     created in its place."
                ),
                &[Remedy::Rerun],
            ),
            Self::Gone => refuse(
                ErrorKind::NotFound,
                format!("{what} is deleted, or never existed"),
                &[],
            ),
            Self::NeverCreated => refuse(
                ErrorKind::NotFound,
                format!("the create of {what} never ended."),
                &[Remedy::Retry],
            ),
            Self::Suspended => {
                let anchor = subject.anchor.map_or("its instance", |it| &it.name);
                refuse(
                    ErrorKind::Conflict,
                    format!("{anchor} is suspended and cannot be modified, so {what} is left as it is."),
                    &[Remedy::ResumeFirst],
                )
            }
            Self::Missing(Missing { attribute, text }) => refuse(
                ErrorKind::NotFound,
                format!("{attribute} of {what} is {text:?}, and there is no such instance."),
                &[],
            )
            .at(attribute),
            Self::Invalid(errors) => together(errors),
            Self::Unsuspendable(answers) => in_turn(answers, "A suspend first was refused too"),
            Self::Impossible(faults) => {
                together(faults.into_iter().map(|(path, why)| Error::invalid(path, why)))
            }
            Self::Fixed(paths, remedies) => together(paths.iter().map(|path| {
                let cause = format!("{path} is fixed at create and cannot change.");
                Error::invalid(path, cause).with_remedies(remedies.clone())
            })),
            Self::Incomplete(paths) => together(paths.iter().map(|path| {
                let cause = format!(
                    "{path} is not known, and the platform resets what a change leaves out. It \
                     must be set too"
                );
                Error::invalid(path, cause)
            })),
            Self::Namesakes(others) => protect(
                format!(
                    "{what} shares its name with {}. The platform changes and deletes by name \
                     alone, so those would be lost. Nothing was changed. Remove them, or manage \
                     them together in the parent's own list.",
                    others.join(", ")
                ),
                &[],
            ),
            Self::Open(lists) => together(lists.into_iter().map(|(list, address)| {
                let cause = format!(
                    "{address} gives {what} an external address, and with no entry in {list} \
                     everyone could connect. List who may, or write [\"0.0.0.0/0\"] to admit everyone."
                );
                Error::invalid(list, cause)
            })),
            Self::Unmet { unmet, is_new } => {
                let verb = if is_new { "created" } else { "changed" };
                let cause = format!("{what} was not {verb}. {}", BrokenRule::list(&unmet));
                refuse(ErrorKind::InvalidInput, cause, &[])
            }
            Self::Unreadable(question, error) => unreadable(what, question, error),
            Self::NotAsDescribed(paths) => together(paths.iter().map(|path| {
                let cause = format!(
                    "{what} was not deleted: it has another {path} than the one given, so it may \
                     not be what is meant. Correct that value, or leave it out."
                );
                protect(cause, &[]).at(path)
            })),
            Self::Contains(contents) => {
                let list = Neighbour::list(&contents);
                let cause = format!("{what} was not deleted: that would also erase {list}.");
                let mut remedies = vec![
                    Remedy::DeleteContents,
                    Remedy::StoreFlagsFirst,
                    Remedy::DeleteLeftBehind,
                ];
                if contents.iter().all(|it| it.is_doubtful) {
                    remedies.insert(0, Remedy::TryLater);
                }
                protect(cause, &remedies)
            }
            Self::ContainsMore(contents) => protect(
                format!(
                    "{what} was not deleted: it now holds {}, which its plan did not show.",
                    Neighbour::list(&contents)
                ),
                &[Remedy::Rerun],
            ),
            Self::MayContain(types) => protect(
                format!(
                    "{what} is not deleted, since it may hold data that the platform does not \
                     list: any {}.",
                    types.join(" or ")
                ),
                &[Remedy::DeleteContents, Remedy::StoreFlagsFirst],
            ),
            Self::InUse(users) => {
                let mut remedies = vec![Remedy::Keep];
                if !are_sub_resources(&users) {
                    remedies.push(Remedy::FreezeAll);
                }
                if users.iter().all(|it| it.is_doubtful) {
                    remedies = vec![Remedy::TryLater, Remedy::DeleteContents];
                }
                remedies.push(Remedy::StoreFlagsFirst);
                protect(needed_by(what, &users), &remedies)
            }
            Self::InUseAndReplaced(users) => {
                let mut remedies = vec![Remedy::Revert];
                if are_sub_resources(&users) {
                    remedies.push(Remedy::OwnNothing);
                }
                protect(needed_by(what, &users), &remedies)
            }
            Self::StillNeeded(users) => {
                let mut remedies = vec![Remedy::Keep, Remedy::StoreFlagsFirst, Remedy::FreezeAll];
                if !users.iter().any(|it| it.has_a_share) {
                    remedies.insert(1, Remedy::WriteOffValue);
                }
                protect(needed_by(what, &users), &remedies)
            }
            Self::Owns(owned) => protect(
                format!(
                    "{what} cannot get new credentials: that deletes it, and it owns {}. Nothing \
                     was changed.",
                    Neighbour::list(&owned)
                ),
                &[Remedy::OwnNothing],
            ),
            Self::NoLongerMatches(status) => refuse(
                ErrorKind::Conflict,
                format!("{what} is left as it is: it has become {status:?} since it was picked."),
                &[Remedy::PickAgain],
            ),
            Self::Declined(answers) => declined(subject, answers),
            Self::WouldRunAgain(operation) => protect(
                format!(
                    "{what} would be forgotten, and bringing all back would run {operation} again, \
                     which may erase data. Remove it first, in a run that sets no destroy mode."
                ),
                &[],
            ),
            Self::MayEraseInFreeze(operation) => protect(
                format!(
                    "{what} runs {operation}, which may erase data, and this run's destroy mode \
                     does not allow that. Nothing was changed."
                ),
                &[Remedy::DropMode, Remedy::DropOperation],
            ),
            Self::HoldsData => protect(
                format!("{what} holds data, and no default erases data."),
                &[
                    Remedy::Keep,
                    Remedy::Delete,
                    Remedy::StoreFlagsFirst,
                    Remedy::Freeze,
                ],
            ),
            Self::Irreversible => protect(
                format!("{what} cannot be undone."),
                &[Remedy::Keep, Remedy::StoreFlagsFirst],
            ),
            Self::NameStaysTaken(fate) => {
                let verb = match fate {
                    Fate::Suspend => "suspend",
                    _ => "forget",
                };
                protect(
                    format!(
                        "replacing {what} would only {verb} it, and the new one would find the \
                         name taken. Nothing was changed."
                    ),
                    &[
                        Remedy::CancelReplacement,
                        Remedy::Delete,
                        Remedy::StoreFlagsFirst,
                    ],
                )
            }
            Self::Disarmed => protect(
                format!(
                    "replacing {what} would delete it by its stored flags, although the \
                     configuration now says to keep it. Nothing was changed."
                ),
                &[Remedy::StoreFlagsFirst],
            ),
            Self::FlagTurnedOff(flag) => protect(
                format!(
                    "replacing {what} would delete it with {flag} on, although the configuration \
                     now turns that off. Nothing was changed."
                ),
                &[Remedy::StoreFlagsFirst],
            ),
            Self::Frozen => protect(
                format!(
                    "making {what} anew would take the old one away, and this run's destroy mode \
                     does not allow that. Nothing was changed."
                ),
                &[Remedy::DropMode],
            ),
            Self::ReplacedNothing => refuse(
                ErrorKind::Conflict,
                format!(
                    "{} was not replaced. The new one was created first, found the name taken and \
                     adopted the old one, so its data and its credentials are the same.",
                    subject.in_parent()
                ),
                &[Remedy::DestroyFirst],
            ),
            Self::WouldReplaceNothing => refuse(
                ErrorKind::Conflict,
                format!(
                    "{what} was not replaced: the plan showed that it would be adopted. Nothing \
                     was changed."
                ),
                &[Remedy::AskForReplacement],
            ),
        }
    }
}

fn together(errors: impl IntoIterator<Item = Error>) -> Error {
    Error::all(errors).expect_err("a refusal names a cause")
}

fn are_sub_resources(users: &[Neighbour]) -> bool {
    users.iter().all(|it| it.thing.key.is_some())
}

fn needed_by(what: &str, users: &[Neighbour]) -> String {
    let list = Neighbour::list(users);
    let list = list.trim_end_matches('.');
    format!("{what} is left as it is, since it is still needed by {list}.")
}

fn taken(subject: Subject<'_>) -> Error {
    let exists = |what: String| {
        Error::new(ErrorKind::NameTaken, format!("{what} exists already."))
            .with_remedies([Remedy::Adopt])
    };
    match (subject.anchor, subject.name) {
        (None, _) => exists(subject.label.to_owned()),
        (Some(parent), Some(name)) => {
            let id = format!("{}/{name}", parent.uid);
            exists(subject.in_parent()).with_remedies([Remedy::Import(id)])
        }
        (Some(live), None) => {
            let status = match live.is_created {
                true => live.status.as_str(),
                false => "being created",
            };
            exists(format!("{} ({}, {status})", subject.label, live.uid))
                .at(subject.attribute)
                .with_remedies([Remedy::Import(live.uid.to_string()), Remedy::Rename])
        }
    }
}

fn unreadable(what: &str, question: Question, error: Error) -> Error {
    let (lack, remedies) = match question {
        Question::Contents => (
            "what lies inside it",
            vec![
                Remedy::TryLater,
                Remedy::DeleteContents,
                Remedy::StoreFlagsFirst,
            ],
        ),
        Question::Users => ("what needs it", vec![Remedy::TryLater]),
        Question::Namesakes => (
            "what else has its name",
            vec![Remedy::TryLater, Remedy::RunUnguarded],
        ),
        Question::Anchor | Question::Forms | Question::Unsendable | Question::Rules => {
            return error;
        }
    };
    error
        .map_message(|why| {
            format!("{what} is left as it is, since {lack} could not be read: {why}")
        })
        .with_remedies(remedies)
}

/// The last of the platform's `answers`, with the text of the first before it.
fn in_turn(mut answers: Vec<Error>, between: &str) -> Error {
    let last = answers.pop().expect("a refusal names a cause");
    match answers.first().map(Error::message) {
        Some(first) => last.map_message(|then| format!("{first}\n{between}: {then}")),
        None => last,
    }
}

fn declined(subject: Subject<'_>, answers: Vec<Error>) -> Error {
    let error = in_turn(answers, "So it was suspended, and then");
    let name = subject.anchor.map_or(subject.label, |it| &it.name);
    let error = error.map_message(|cause| {
        format!(
            "{cause}\n{name} is suspended, not deleted. Some services can be deleted only 14 days \
             after they were suspended: destroy it again then. If the platform deletes only \
             running instances, resume it first."
        )
    });
    error.with_remedies([Remedy::DeleteLater])
}
