//! The offline checks of a configuration, and the guard on its secrets.

use crate::resource::context::Context;
use crate::resource::decide::{further_faults, offline_faults};
use crate::resource::kind::Kind;
use crate::resource::schema::own;
use crate::value::{Lookup, Object};
use crate::{Error, Result};

/// Runs `call`, whose errors, warnings and progress then hold none of the secrets in `sources`.
pub async fn guard<T>(
    kind: &dyn Kind,
    cx: &Context,
    sources: &[&Object],
    call: impl Future<Output = Result<T>>,
) -> Result<T> {
    let (def, secrets) = (kind.definition(), &cx.options().secrets);
    for source in sources {
        let values = def.fields.values(source);
        def.fields
            .all()
            .iter()
            .for_each(|it| secrets.add_from(it, values.get(it)));
        for attribute in def.schema.attributes.iter().filter(|it| it.field.is_none()) {
            attribute.conceal(source.at(&attribute.name), secrets);
        }
    }
    call.await.map_err(|error| secrets.redact_error(error))
}

pub fn validate(kind: &dyn Kind, config: &Object) -> Result<()> {
    let mut faults = faults(kind, config);
    let further = further_faults(kind.definition(), &kind.values(config), &faults);
    faults.extend(further);
    Error::all(faults)
}

/// All that is wrong with `config`, whether it is created or changed.
fn faults(kind: &dyn Kind, config: &Object) -> Vec<Error> {
    let def = kind.definition();
    let mut faults = def.schema.check(config);
    faults.extend(def.fields.check(config));
    faults.extend(own::check(config));

    // These read the values, so they have nothing to add about one that is misshapen.
    let mut others = offline_faults(def, &def.fields.values(config));
    others.extend(kind.check(config).err().into_iter().flat_map(Error::split));
    others.retain(|other| faults.iter().all(|it| it.attribute() != other.attribute()));
    faults.extend(others);
    faults
}

/// The same for what differs from `prior`. A host puts the stored value in place of each one that
/// it is told to ignore, and the platform's own need not pass.
pub fn validate_changed(kind: &dyn Kind, prior: Option<&Object>, config: &Object) -> Result<()> {
    let is_changed = |error: &Error| {
        let Some((prior, (first, rest))) = prior.zip(error.attribute().names().split_first())
        else {
            return true;
        };
        let [was, is] =
            [prior, config].map(|it| rest.iter().fold(it.at(first), |it, name| it.at(name)));
        was != is
    };
    match prior {
        None => validate(kind, config),
        Some(_) => Error::all(faults(kind, config).into_iter().filter(is_changed)),
    }
}

/// The same for a description that may leave out what is required.
pub fn validate_given(kind: &dyn Kind, config: &Object) -> Result<()> {
    let is_given = |error: &Error| {
        let first = error.attribute().names().first();
        first.is_none_or(|name| config.contains_key(name))
    };
    Error::all(faults(kind, config).into_iter().filter(is_given))
}
