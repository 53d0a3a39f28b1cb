//! The destroy table: what a destroy does, by the kind of thing and its flags.

use super::controls::{self, KEEP};
use super::{Attribute, Context};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, Path, Result};

const DELETE: &str = "delete_on_destroy";
pub(super) const SUSPEND: &str = "suspend_on_destroy";

/// What the table needs to know of a resource type.
#[derive(Debug, Clone, Copy)]
pub(super) struct Policy {
    pub can_suspend: bool,
    pub can_delete: bool,
    /// Whether it is data inside an instance that a destroy only freezes.
    pub is_data: bool,
}

/// What a destroy does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Disposal {
    Suspend,
    Forget,
    Refuse,
    Delete,
}

impl Policy {
    pub fn attributes(self) -> Vec<Attribute> {
        let delete = "On destroy, delete it for good, with its data and all that it contains. This also allows a replacement.";
        let suspend = "On destroy, suspend it. If false it is left running and only forgotten.";
        let mut flags = vec![
            controls::keep_flag(),
            Attribute::flag(DELETE, false, delete),
        ];
        flags.extend(
            self.can_suspend
                .then(|| Attribute::flag(SUSPEND, true, suspend)),
        );
        flags
    }

    pub fn check(config: &Object) -> Option<Error> {
        (config.at(KEEP).is_true() && config.at(DELETE).is_true())
            .then(|| Error::invalid(DELETE, format!("{DELETE} and {KEEP} cannot both be true")))
    }

    /// A null flag counts as its default, so a half-empty state never deletes by accident.
    pub fn disposal(self, flags: &Object) -> Disposal {
        let delete = flags.at(DELETE).is_true();
        if flags.at(KEEP).is_true() {
            Disposal::Forget
        } else if self.can_suspend && !(delete && self.can_delete) {
            match flags.at(SUSPEND) {
                Value::Bool(false) => Disposal::Forget,
                _ => Disposal::Suspend,
            }
        } else if !self.can_delete {
            Disposal::Forget
        } else if self.is_data && !delete {
            Disposal::Refuse
        } else {
            Disposal::Delete
        }
    }

    /// A replacement under the same name, whose delete half leaves that name held, could only fail.
    pub fn check_name_gets_free(self, prior: &Object, what: &str) -> Result<()> {
        let fate = match self.disposal(prior) {
            Disposal::Suspend => "suspend",
            Disposal::Forget => "forget",
            Disposal::Delete | Disposal::Refuse => return Ok(()),
        };
        let cause = format!(
            "replacing {what} would only {fate} it, and its successor would find the name taken. \
             Nothing was changed. To rebuild it and lose its data, apply {DELETE} = true first. \
             To keep it, untaint it or set {} = true.",
            controls::ADOPT
        );
        Err(Error::new(ErrorKind::Protected, cause))
    }

    /// Says that a forgotten thing lives on.
    pub fn warn_forgotten(self, cx: &Context, what: &str) {
        let why = if self.can_delete {
            ""
        } else {
            " The platform has no operation to delete it."
        };
        cx.warn(
            "Left on the platform",
            format!("{what} was only forgotten: it lives on and is still billed.{why}"),
        );
    }
}

/// The error for [`Disposal::Refuse`].
pub(super) fn refusal(what: &str) -> Error {
    Error::new(
        ErrorKind::Protected,
        format!(
            "{what} holds data, and no default erases data. Set {KEEP} = true to leave it on the \
             platform, or {DELETE} = true to erase it. If a user owns it, set the same flag on that \
             user. Apply the change, then destroy."
        ),
    )
}

/// Allows the replacement that a change of the create-only attributes `fixed` needs, or refuses it.
///
/// The delete half goes by the flags in `prior`, so those must really delete.
pub(super) fn check_replacement(
    policy: Policy,
    prior: &Object,
    config: &Object,
    fixed: &[Path],
) -> Result<()> {
    let way_out = match config.at(DELETE).is_true() {
        true if policy.disposal(prior) == Disposal::Delete => return Ok(()),
        _ if !policy.can_delete => {
            "Revert the change. The platform cannot delete this, so a new one needs a new resource."
                .to_owned()
        }
        true => format!(
            "A replacement goes by the flags that were last applied. Revert the change, apply \
             {DELETE} = true alone, then make the change again."
        ),
        false => format!(
            "Revert the change, or set {DELETE} = true to have it deleted, data and all, and \
             created anew. -replace rebuilds it only with this value unchanged."
        ),
    };
    Error::all(fixed.iter().map(|path| {
        Error::invalid(
            path,
            format!("{path} is fixed at create and cannot change. {way_out}"),
        )
    }))
}

/// Fails an update in which a value that was unknown at plan turns out to change what is `fixed`.
pub(super) fn check_unchanged(fixed: &[Path]) -> Result<()> {
    let refuse = |path| {
        Error::invalid(
            path,
            format!("{path} is fixed at create and cannot change."),
        )
    };
    Error::all(fixed.iter().map(refuse))
}

/// Says that a delete was passed over because another object of this run took the thing over.
pub(super) fn warn_taken_over(cx: &Context, what: &str) {
    cx.warn(
        "Taken over",
        format!("{what} now belongs to another resource, and was left as it is."),
    );
}

/// Says that an unfinished create was only forgotten, as what it made may be its successor's by now.
pub(super) fn warn_passed_on(cx: &Context, what: &str) {
    let message = format!(
        "{what} was left as it is, since the resource that finished its create may be using it. \
         If none is, import it and destroy it again."
    );
    cx.warn("Left to its successor", message);
}

#[cfg(test)]
mod tests {
    use super::Disposal::*;
    use super::*;

    #[test]
    fn every_cell_of_the_destroy_table_holds() {
        let policy = |can_suspend, can_delete, is_data| Policy {
            can_suspend,
            can_delete,
            is_data,
        };
        let columns = [
            None,
            Some((KEEP, true)),
            Some((SUSPEND, false)),
            Some((DELETE, true)),
        ];
        for (policy, row) in [
            (policy(true, true, false), [Suspend, Forget, Forget, Delete]),
            (policy(false, true, true), [Refuse, Forget, Refuse, Delete]),
            (policy(false, true, false), [Delete, Forget, Delete, Delete]),
            (policy(false, false, true), [Forget; 4]),
        ] {
            let flags = |flag: Option<(&str, bool)>| -> Object {
                flag.into_iter()
                    .map(|(name, set)| (name.to_owned(), set.into()))
                    .collect()
            };
            assert_eq!(
                columns.map(|flag| policy.disposal(&flags(flag))),
                row,
                "{policy:?}"
            );
        }
    }
}
