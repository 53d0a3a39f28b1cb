//! The offline checks of a configuration, and the guard on its secrets.

use crate::resource::context::Context;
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
    let def = kind.definition();
    let faults = [
        def.schema.check(config),
        def.fields.check(config),
        own::check(config),
    ];
    Error::all(faults.into_iter().flatten())?;
    kind.check(config)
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
    let faults = validate(kind, config).err().map(Error::split);
    Error::all(faults.into_iter().flatten().filter(is_changed))
}

/// The same for a description that may leave out what is required.
pub fn validate_given(kind: &dyn Kind, config: &Object) -> Result<()> {
    let def = kind.definition();
    let of_given = |faults: Vec<Error>| {
        let is_given = |it: &Error| {
            it.attribute()
                .names()
                .first()
                .is_none_or(|name| config.contains_key(name))
        };
        Error::all(faults.into_iter().filter(is_given))
    };
    of_given(
        [
            def.schema.check(config),
            def.fields.check(config),
            own::check(config),
        ]
        .concat(),
    )?;
    of_given(
        kind.check(config)
            .err()
            .map(Error::split)
            .unwrap_or_default(),
    )
}
