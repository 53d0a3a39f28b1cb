//! What the names in a configuration mean.

use std::collections::HashMap;

use futures_util::future::try_join_all;

use crate::resource::context::Context;
use crate::resource::decide::Side;
use crate::resource::model::Missing;
use crate::resource::schema::own::{self, STATE_PARAMS};
use crate::resource::schema::{Definition, Fields, Params};
use crate::value::{Kind, Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Path, Result, ServiceId};

/// The anchor that `attributes` name, unless that is unknown or does not exist yet.
pub async fn find_anchor(
    def: &Definition,
    cx: &Context,
    attributes: &Object,
) -> Result<Option<InstanceUid>> {
    let attribute = def.anchor.attribute.as_str();
    match (attributes.at(attribute), def.anchor.service_id()) {
        (Value::String(text), Some(service)) => cx
            .lookup(service, text)
            .await
            .map_err(|it| it.at(attribute)),
        (value, _) => Ok(InstanceUid::parse(&value.to_text())),
    }
}

impl Context {
    /// The anchor that `attributes` name, for a write. No match is an error.
    pub async fn resolve_anchor(
        &self,
        def: &Definition,
        attributes: &Object,
    ) -> Result<InstanceUid> {
        let attribute = def.anchor.attribute.as_str();
        match (
            find_anchor(def, self, attributes).await?,
            def.anchor.service_id(),
        ) {
            (Some(uid), _) => Ok(uid),
            (None, None) => own::uid_at(attributes, attribute),
            (None, Some(service)) => {
                let text = attributes.at(attribute).to_text();
                self.resolve(service, &text)
                    .await
                    .map_err(|it| it.at(attribute))
            }
        }
    }
}

/// `values` with a UUID for each reference by name. A name that matches nothing is an error.
pub async fn resolve(fields: &Fields, cx: &Context, values: &Params) -> Result<Params> {
    let mut uids = HashMap::new();
    let mut unmatched = Vec::new();
    for (service, text, path) in fields.references(values) {
        match cx.resolve(service, &text).await.map_err(|it| it.at(path)) {
            Ok(uid) => drop(uids.insert((service, text), Value::from(uid.to_string()))),
            Err(error) if error.kind() == ErrorKind::NotFound => unmatched.push(error),
            Err(error) => return Err(error),
        }
    }
    Error::all(unmatched)?;
    Ok(with_uids(fields, values, &uids))
}

/// The same for a plan, in which a name that matches nothing yet stays as it is.
pub async fn resolve_existing(fields: &Fields, cx: &Context, values: &Params) -> Params {
    let mut uids = HashMap::new();
    for (service, text, _) in fields.references(values) {
        if let Ok(Some(uid)) = cx.lookup(service, &text).await {
            uids.insert((service, text), Value::from(uid.to_string()));
        }
    }
    with_uids(fields, values, &uids)
}

/// Those of `references` that match nothing, or only an empty instance. One that cannot be read is
/// left for the platform to judge.
///
/// # Errors
/// A name that several instances have, or the UUID of an instance of another service.
pub async fn missing(
    cx: &Context,
    references: Vec<(ServiceId, String, Path)>,
) -> Result<Vec<Missing>> {
    let check = async |(service, text, attribute): (ServiceId, String, Path)| {
        let found = match InstanceUid::parse(&text) {
            Some(_) => cx.find(service, &text).await.map(|it| it.is_created),
            None => cx.lookup(service, &text).await.map(|it| it.is_some()),
        };
        let is_missing = match found {
            Ok(exists) => !exists,
            Err(error) => match error.kind() {
                ErrorKind::NotFound => true,
                ErrorKind::InvalidInput | ErrorKind::Conflict | ErrorKind::Cancelled => {
                    return Err(error.at(attribute));
                }
                _ => false,
            },
        };
        Ok(is_missing.then_some(Missing { attribute, text }))
    };
    let checked = try_join_all(Vec::from_iter(references.into_iter().map(check))).await?;
    Ok(checked.into_iter().flatten().collect())
}

fn with_uids(
    fields: &Fields,
    values: &Params,
    uids: &HashMap<(ServiceId, String), Value>,
) -> Params {
    fields.params(|field| {
        field.map_leaves(values.get(field), &mut |leaf, value| match leaf.kind {
            Kind::Reference(Some(service)) => uids
                .get(&(service, value.to_text()))
                .unwrap_or(value)
                .clone(),
            _ => value.clone(),
        })
    })
}

/// For [`compare`](crate::resource::decide::compare): the references whose text does not tell
/// whether they change. A name and a UUID may mean one instance, and a name may pass to a new one.
pub async fn targets(
    fields: &Fields,
    cx: &Context,
    prior: Side<'_>,
    next: Side<'_>,
) -> Result<HashMap<Path, Option<InstanceUid>>> {
    let mut targets = HashMap::new();
    for slot in fields.slots() {
        let (Kind::Reference(Some(service)), Some(wanted)) =
            (&slot.field.kind, next.values.at(slot).as_str())
        else {
            continue;
        };
        let was = prior.values.at(slot);
        let path = slot.place().path;
        let seen = fields.by_code(prior.attributes.at(STATE_PARAMS));
        let seen = Some(seen.at(slot)).filter(|seen| !seen.is_blank());
        let reads_same = slot.field.matches(&wanted.into(), was);
        let actual = seen.unwrap_or(was).to_text();
        if wanted.is_empty()
            || actual.is_empty()
            || (reads_same && !(seen.is_some() && slot.field.is_modifiable()))
        {
            continue;
        }
        let lookup = async |text| cx.lookup(*service, text).await.map_err(|it| it.at(&path));
        match lookup(wanted).await {
            Ok(Some(uid)) if Some(uid) == lookup(&actual).await? => targets.insert(path, None),
            Ok(Some(uid)) if reads_same => targets.insert(path, Some(uid)),
            Err(error) if !reads_same => return Err(error),
            _ => None,
        };
    }
    Ok(targets)
}
