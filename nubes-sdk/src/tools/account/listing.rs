//! Listing an account, and finding one instance in it.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::client::{InstanceQuery, InstanceRow, list_all};
use crate::contract::Catalog;
use crate::resource::Context;
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result, ServiceId};

/// Which instances are wanted. The default is all that are not deleted.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// Only those of these services, if any is given.
    pub services: Vec<ServiceId>,
    /// Only those whose name holds this text, in any letter case.
    pub name_contains: Option<String>,
    /// Only those with this status.
    pub status: Option<String>,
    /// Whether deleted ones are wanted too.
    pub include_deleted: bool,
}

/// One instance in a list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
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

/// The instances that pass `filter`, by name.
pub async fn list(cx: &Context, catalog: &Catalog, filter: &Filter) -> Result<Vec<Entry>> {
    let query = InstanceQuery {
        service: filter
            .services
            .first()
            .copied()
            .filter(|_| filter.services.len() == 1),
        search: None,
        include_deleted: filter.include_deleted,
        ..InstanceQuery::default()
    };
    let rows = cx
        .options()
        .guard(list_all(cx.run().api()?, &query))
        .await?;
    // The name is matched here: that the platform's search finds every substring is not certain.
    let [part, status] =
        [&filter.name_contains, &filter.status].map(|text| text.as_deref().map(str::to_lowercase));
    // The platform's statuses are not a closed set, so a mistyped one cannot be refused.
    let statuses = BTreeSet::from_iter(rows.iter().map(|row| row.status.to_lowercase()));
    if let Some(status) = &status
        && !statuses.is_empty()
        && !statuses.contains(status)
    {
        let found = Vec::from_iter(statuses).join(", ");
        let cause = format!("none has the status {status:?}; the statuses in use are: {found}");
        cx.warn("No instance matches", cause);
    }
    let passes = |row: &InstanceRow| {
        (filter.services.is_empty() || filter.services.contains(&row.service))
            && (part.as_ref()).is_none_or(|part| row.name.to_lowercase().contains(part))
            && (status.as_ref()).is_none_or(|status| row.status.to_lowercase() == *status)
    };
    let entries = rows.into_iter().filter(passes);
    let mut entries = Vec::from_iter(entries.map(|row| entry(row, catalog)));
    entries.sort_by(|one, other| (&one.name, one.id).cmp(&(&other.name, other.id)));
    Ok(entries)
}

fn entry(row: InstanceRow, catalog: &Catalog) -> Entry {
    let service = catalog.service_by_id(row.service);
    Entry {
        leftover: match row.status.to_lowercase().as_str() {
            _ if row.is_deleted => None,
            "suspended" => Some(Leftover::Suspended),
            "not created" => Some(Leftover::NotCreated),
            _ => None,
        },
        id: row.uid,
        name: row.name,
        service: service.map(|service| service.name.clone()),
        service_id: row.service,
        status: row.status,
        deleted: row.is_deleted,
        last_operation: row.last_operation,
        last_operation_id: row.last_operation_uid,
    }
}

/// The service that an id or a name in `catalog` means.
pub fn service_id(catalog: &Catalog, text: &str) -> Result<ServiceId> {
    let named = catalog.service(&text.to_lowercase());
    let id = named.map(|service| service.service_id);
    id.or_else(|| text.parse().ok().map(ServiceId))
        .ok_or_else(|| {
            let cause = format!("the catalog has no service {text:?}; give its name or its id");
            Error::new(ErrorKind::InvalidInput, cause)
        })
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
