//! Why a decision has no steps.

use super::model::Fate;
use crate::{Error, ErrorKind, Path, Remedy};

/// A reason not to act. Nothing has been written when one is given.
#[derive(Debug, Clone, PartialEq)]
pub enum Refusal {
    /// The name belongs to something that may not be adopted.
    Taken,
    /// There is nothing to change.
    Gone,
    /// There is nothing to change yet: its create has not succeeded.
    NeverCreated,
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
    /// A create would fail late, as these prerequisites are not met.
    Unmet(Vec<String>),
    /// A delete would take these along.
    Contains(String),
    /// These cannot do without it.
    InUse(String),
    /// Once it is forgotten, the next apply would run this operation again, and may erase data.
    WouldRunAgain(String),
    /// A destroy would lose what cannot be made again, and no flag allows that.
    HoldsData,
    /// What it has set cannot be undone.
    Irreversible,
    /// A replacement would leave the old one in place, under the name that the new one needs.
    NameStaysTaken(Fate),
    /// A replacement would delete by a flag that the same change turns off.
    Disarmed,
}

impl Refusal {
    /// As an error about the resource `what`.
    pub fn explain(self, what: &str) -> Error {
        use {ErrorKind::*, Remedy::*};
        let each = |errors: Vec<Error>| Error::all(errors).expect_err("a refusal names a cause");
        let (kind, cause, remedies) = match self {
            Self::Impossible(faults) => {
                let fault = |(path, cause)| Error::invalid(path, cause);
                return each(faults.into_iter().map(fault).collect());
            }
            Self::Fixed(paths, remedies) => {
                let fault = |path: &Path| {
                    let cause = format!("{path} is fixed at create and cannot change.");
                    Error::invalid(path, cause).with_remedies(remedies.clone())
                };
                return each(paths.iter().map(fault).collect());
            }
            Self::Incomplete(paths) => {
                let cause = "is not known, and the platform resets what a change leaves out. It \
                             must be set too";
                let fault = |path| Error::invalid(path, format!("{path} {cause}"));
                return each(paths.iter().map(fault).collect());
            }
            Self::Open(lists) => {
                let fault = |(list, address)| {
                    let cause = format!(
                        "{address} gives {what} an external address, and with no entry in {list} \
                         everyone could connect. List who may, or write [\"0.0.0.0/0\"] to admit everyone."
                    );
                    Error::invalid(list, cause)
                };
                return each(lists.into_iter().map(fault).collect());
            }
            Self::Unmet(rules) => (
                InvalidInput,
                format!("{what} was not created. {}", rules.join(" ")),
                vec![],
            ),
            Self::Contains(contents) => {
                let cause = format!("{what} was not deleted: that would also erase {contents}.");
                (Protected, cause, vec![DeleteContents, StoreFlagsFirst])
            }
            Self::InUse(users) => {
                let cause = format!(
                    "{what} is left as it is, since it is still needed by {}.",
                    users.trim_end_matches('.')
                );
                (Protected, cause, vec![Keep, FreezeAll])
            }
            Self::WouldRunAgain(operation) => {
                let cause = format!(
                    "{what} would be forgotten, and bringing all back would run \
                     {operation} again, which may erase data. Remove it first, in a run that sets no destroy mode."
                );
                (Protected, cause, vec![])
            }
            Self::Taken => (NameTaken, format!("{what} exists already."), vec![Adopt]),
            Self::Gone => (
                NotFound,
                format!("{what} is deleted, or never existed"),
                vec![],
            ),
            Self::NeverCreated => (
                NotFound,
                format!("the create of {what} never ended."),
                vec![Retry],
            ),
            Self::Namesakes(others) => {
                let cause = format!(
                    "{what} shares its name with {}. The platform changes and deletes by name \
                     alone, so those would be lost. Nothing was changed. Remove them, or manage \
                     them together in the parent's own list.",
                    others.join(", ")
                );
                (Protected, cause, vec![])
            }
            Self::HoldsData => {
                let cause = format!("{what} holds data, and no default erases data.");
                (
                    Protected,
                    cause,
                    vec![Keep, Delete, StoreFlagsFirst, Freeze],
                )
            }
            Self::Irreversible => {
                let cause = format!("{what} cannot be undone.");
                (Protected, cause, vec![Keep, StoreFlagsFirst])
            }
            Self::NameStaysTaken(fate) => {
                let fate = if fate == Fate::Suspend {
                    "suspend"
                } else {
                    "forget"
                };
                let cause = format!(
                    "replacing {what} would only {fate} it, and the new one would find the name \
                     taken. Nothing was changed."
                );
                (
                    Protected,
                    cause,
                    vec![CancelReplacement, Delete, StoreFlagsFirst],
                )
            }
            Self::Disarmed => {
                let cause = format!(
                    "replacing {what} would delete it by its stored flags, although the \
                     configuration now says to keep it. Nothing was changed."
                );
                (Protected, cause, vec![StoreFlagsFirst])
            }
        };
        Error::new(kind, cause).with_remedies(remedies)
    }
}
