//! Listing an account, and finding one instance in it.

use std::collections::BTreeSet;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;

use super::detail::fields_of;
use crate::client::{InstanceQuery, InstanceRow, list_all};
use crate::resource::outputs::{masked_params, shown_outputs};
use crate::resource::{Context, ResourceType, SubResourceType};
use crate::value::{Object, Value};
use crate::{Client, Error, ErrorKind, InstanceUid, OperationUid, Result, Selection, ServiceId};

/// How many instances are read at a time.
pub(super) const WIDTH: usize = 10;

/// One instance in a list.
#[derive(Debug, Clone, Serialize)]
pub struct Entry {
    /// Its id.
    pub id: InstanceUid,
    /// Its display name.
    pub name: String,
    /// Its service's name, if the catalog has it.
    pub service: Option<String>,
    /// Its service's id.
    pub service_id: ServiceId,
    /// Its status.
    pub status: String,
    /// Whether it is gone.
    pub deleted: bool,
    /// Why it may be something forgotten.
    pub leftover: Option<Leftover>,
    /// The name of its latest operation.
    pub last_operation: Option<String>,
    /// The id of its latest operation.
    pub last_operation_id: Option<OperationUid>,
    /// When it was created.
    pub created: Option<String>,
    /// How long ago that is.
    pub age_seconds: Option<u64>,
    /// The sub-resources that it shows, if it was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sub_resources: Option<Vec<Part>>,
    /// In a long list, its parameters by code, with secrets masked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<Object>,
    /// In a long list, its typed outputs. The vault is not read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outputs: Option<Object>,
}

/// A sub-resource in a list.
#[derive(Debug, Clone, Serialize)]
pub struct Part {
    /// Its resource type.
    #[serde(rename = "type")]
    pub ty: String,
    /// Its name inside its parent.
    pub name: String,
}

/// An instance that does no work, yet holds its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Leftover {
    /// It is frozen, and may be billed.
    Suspended,
    /// Its create has not succeeded.
    NotCreated,
}

/// The instances in `selection`. Those that it names in full are read, and in a long list all are.
pub async fn list(client: &Client, selection: &Selection, is_long: bool) -> Result<Vec<Entry>> {
    let (cx, catalog) = (client.context(), client.engine()?.catalog());
    let names = selection.names();
    let read = async |row: InstanceRow| {
        let mut entry = entry(row);
        let keys = [entry.name.to_lowercase(), entry.id.to_string()];
        if !is_long && !keys.iter().any(|it| names.contains(it)) {
            return Ok(entry);
        }
        let (live, service) = (
            cx.instance(entry.id).await?,
            catalog.service_by_id(entry.service_id),
        );
        let types = service.into_iter().flat_map(SubResourceType::all_of);
        let parts = types.flat_map(|ty| {
            let names = ty.shown_in(&live).unwrap_or_default().into_keys();
            names.map(move |name| Part {
                ty: ty.name().to_owned(),
                name,
            })
        });
        entry.sub_resources = Some(parts.collect());
        if is_long {
            entry.params = Some(masked_params(&live, &fields_of(service.map(|it| &**it))));
            entry.outputs = service.map(|it| shown_outputs(&live, &it.manual, &Value::Null));
        }
        Ok(entry)
    };
    let rows = stream::iter(selection.read(&cx, catalog).await?);
    rows.map(read).buffered(WIDTH).try_collect().await
}

fn entry(row: InstanceRow) -> Entry {
    Entry {
        leftover: match row.status.to_lowercase().as_str() {
            _ if row.is_deleted => None,
            "suspended" => Some(Leftover::Suspended),
            "not created" => Some(Leftover::NotCreated),
            _ => None,
        },
        created: (row.created).map(|it| humantime::format_rfc3339_seconds(it).to_string()),
        age_seconds: row.age().map(|it| it.as_secs()),
        sub_resources: None,
        params: None,
        outputs: None,
        id: row.uid,
        name: row.name,
        service: row.service_name,
        service_id: row.service,
        status: row.status,
        deleted: row.is_deleted,
        last_operation: row.last_operation,
        last_operation_id: row.last_operation_uid,
    }
}

/// The instance, of any service, that a UUID or a name means.
///
/// # Errors
/// `NotFound` if no live instance has that name, and `Conflict` if several have.
pub async fn locate(cx: &Context, text: &str) -> Result<InstanceUid> {
    if let Some(uid) = InstanceUid::parse(text) {
        return Ok(uid);
    }
    let query = InstanceQuery {
        service: None,
        search: Some(text.to_owned()),
        include_deleted: true,
        ..InstanceQuery::default()
    };
    let rows = cx
        .options()
        .guard(list_all(cx.run().api()?, &query))
        .await?;
    let name = text.to_lowercase();
    let alike = |row: &&InstanceRow| {
        let listed = row.name.to_lowercase();
        let suffix = listed.strip_prefix(&name);
        suffix.is_some_and(|suffix| suffix.is_empty() || suffix.starts_with("-r"))
    };
    let mut found = Vec::new();
    for service in BTreeSet::from_iter(rows.iter().filter(alike).map(|row| row.service)) {
        found.extend(cx.lookup(service, text).await?);
    }
    match found.as_slice() {
        [uid] => Ok(*uid),
        [] => {
            let cause = format!("no instance is called {text:?}");
            Err(Error::new(ErrorKind::NotFound, cause))
        }
        several => {
            let ids = Vec::from_iter(several.iter().map(ToString::to_string)).join(", ");
            let cause = format!("several instances are called {text:?}: {ids}. Use a UUID");
            Err(Error::new(ErrorKind::Conflict, cause))
        }
    }
}
