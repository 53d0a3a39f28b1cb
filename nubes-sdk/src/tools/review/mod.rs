//! Judging catalog and overlay files together, before anything uses them.

mod check;
mod marks;

pub use check::{Checked, check};

use std::sync::Arc;

use serde::Serialize;

use crate::contract::Catalog;
use crate::modifier::{Modifier, Overlay};
use crate::resource::{Engine, ResourceType};
use crate::tools::dump::{self, Difference};
use crate::value::{Field, Object};
use crate::{Error, ErrorKind, Result};

/// A difference between two catalogs, with the modifiers that it breaks.
#[derive(Debug, Clone, Serialize)]
pub struct Impact {
    /// The difference.
    #[serde(flatten)]
    pub difference: Difference,
    /// The names of the modifiers.
    pub breaks_modifiers: Vec<String>,
}

impl Impact {
    /// Whether it breaks users' configurations or a modifier.
    pub fn is_breaking(&self) -> bool {
        self.difference.breaking || !self.breaks_modifiers.is_empty()
    }
}

/// How `new` differs from `old`, and what that does to `overlay`, which works with `in_use`.
///
/// # Errors
/// `Configuration` if `overlay` does not fit `in_use`, or a name in `new` clashes.
pub fn compare(
    old: &Catalog,
    new: &Catalog,
    overlay: &Overlay,
    in_use: Catalog,
) -> Result<Vec<Impact>> {
    let before = overlay.install(&mut Engine::new(in_use)?)?;
    let base = Engine::new(new.clone())?;
    // A wrong entry fails the install, but the others are in the engine all the same.
    let mut after = base.clone();
    overlay.install(&mut after).ok();
    let still_works = |name: &str| {
        let fits = |ty: &Arc<dyn ResourceType>| misfit(ty.as_ref()).is_none();
        base.get(name).is_err() && after.get(name).is_ok_and(fits)
    };
    let impact = |difference: Difference| {
        let broken = before.iter().filter(|modifier| {
            touches(&difference, modifier) && (difference.breaking || !still_works(modifier.name()))
        });
        Impact {
            breaks_modifiers: broken.map(|modifier| modifier.name().to_owned()).collect(),
            difference,
        }
    };
    Ok(dump::diff(old, new).into_iter().map(impact).collect())
}

fn touches(difference: &Difference, modifier: &Arc<Modifier>) -> bool {
    let is_own = |service: &String| *service == modifier.service().name;
    let is_run = |operation: &String| modifier.def().modify.as_ref() == Some(operation);
    match difference.place.as_slice() {
        [service] => {
            let follows = modifier.after().iter().any(|(_, it)| it.name == *service);
            (is_own(service) || follows) && difference.breaking
        }
        [service, operation] => is_own(service) && is_run(operation) && difference.breaking,
        [service, operation, code, ..] => {
            let owned = Field::find(modifier.def().fields.all(), code).is_some();
            is_own(service) && is_run(operation) && owned
        }
        [] => false,
    }
}

/// Why a bundled modifier accepts no configuration under the catalog in use.
fn misfit(modifier: &dyn ResourceType) -> Option<Error> {
    let error = modifier.kind()?.check(&Object::new()).err();
    error.filter(|error| error.kind() == ErrorKind::Configuration)
}
