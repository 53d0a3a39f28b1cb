//! Finding an instance by name.
//!
//! Where a deleted or an empty instance holds a name, its successor is called `<name>-r2`, then `-r3`, and carries
//! the real name in its description. Only an instance so marked answers to the real name.

use std::sync::Arc;

use crate::client::{Api, Instance, InstanceQuery, InstanceRow, list_all};
use crate::resource::context::Context;
use crate::resource::run::Named;
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result, ServiceId};

const MARK: &str = "nubes name: ";

/// The display name and description of a generation; the first has the plain name.
pub fn generation_name(name: &str, generation: u32) -> (String, String) {
    match generation {
        1 => (name.to_owned(), String::new()),
        _ => (format!("{name}-r{generation}"), format!("{MARK}{name}")),
    }
}

/// The name that an instance answers to.
pub fn real_name(instance: &Instance) -> String {
    let marked = |descr: &str| {
        let name = descr.strip_prefix(MARK)?;
        (generation(&instance.name, name)? > 1).then(|| name.to_owned())
    };
    // The platform may have escaped the description.
    marked(&instance.descr)
        .or_else(|| marked(&html_escape::decode_html_entities(&instance.descr)))
        .unwrap_or_else(|| instance.name.clone())
}

/// Whether a display name ends as a successor's does. Only its description can tell for sure.
pub fn may_be_successor(display_name: &str) -> bool {
    let stem = display_name.rsplit_once("-r");
    stem.is_some_and(|(name, _)| generation(display_name, name).is_some())
}

/// Whether two names are one to the platform, which ignores letter case.
pub fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// Whether a listed instance is empty: its create has not succeeded.
pub fn is_bare(row: &InstanceRow) -> bool {
    row.status.eq_ignore_ascii_case("not created")
}

fn generation(display_name: &str, name: &str) -> Option<u32> {
    match display_name
        .to_lowercase()
        .strip_prefix(&name.to_lowercase())?
    {
        "" => Some(1),
        suffix => suffix
            .strip_prefix("-r")?
            .parse()
            .ok()
            .filter(|number| *number > 1),
    }
}

/// Searches one service for a name. It never lists the account.
pub async fn search(api: &dyn Api, service: ServiceId, name: &str) -> Result<Named> {
    look_for(api, service, name, true).await
}

/// The same from the service's whole list, for when a search's miss is in doubt.
pub async fn scan(api: &dyn Api, service: ServiceId, name: &str) -> Result<Named> {
    look_for(api, service, name, false).await
}

async fn look_for(api: &dyn Api, service: ServiceId, name: &str, searches: bool) -> Result<Named> {
    let family = async |text: String| -> Result<Vec<(u32, InstanceRow)>> {
        let query = InstanceQuery {
            service: Some(service),
            search: searches.then_some(text),
            include_deleted: true,
            ..InstanceQuery::default()
        };
        let rows = list_all(api, &query).await?.into_iter();
        Ok(rows
            .filter_map(|row| Some((generation(&row.name, name)?, row)))
            .collect())
    };
    let mut rows = family(name.to_owned()).await?;
    // That a search matches substrings is likely but not certain, so ask for successors by name.
    let is_seen = !rows.is_empty();
    if is_seen
        && searches
        && rows
            .iter()
            .all(|(n, row)| *n == 1 && (row.is_deleted || is_bare(row)))
    {
        for next in 2.. {
            let mut found = family(generation_name(name, next).0).await?;
            found.retain(|(number, _)| *number == next);
            if found.is_empty() {
                break;
            }
            rows.append(&mut found);
        }
    }
    let last_generation = rows.iter().map(|(number, _)| *number).max().unwrap_or(1);
    rows.sort_by_key(|(number, _)| *number);
    let (mut created, mut bare) = (Vec::new(), None);
    for (number, row) in rows.into_iter().filter(|(_, row)| !row.is_deleted) {
        if number > 1 && !same_name(&real_name(&api.instance(row.uid).await?), name) {
            continue;
        }
        if is_bare(&row) {
            bare = Some(row.uid);
        } else {
            created.push(row.uid);
        }
    }
    if created.len() > 1 {
        let ids: Vec<String> = created.iter().map(ToString::to_string).collect();
        let cause = format!(
            "several instances are called {name:?}: {}. Use a UUID",
            ids.join(", ")
        );
        return Err(Error::new(ErrorKind::Conflict, cause));
    }
    Ok(Named {
        is_seen,
        is_created: !created.is_empty(),
        holder: created.pop().or(bare),
        last_generation,
    })
}

/// The instances that are not deleted and whose display name is `name`.
pub async fn rows_called(
    cx: &Context,
    service: Option<ServiceId>,
    name: &str,
) -> Result<Vec<InstanceRow>> {
    let search = Some(name.to_owned());
    let query = InstanceQuery {
        service,
        search,
        ..InstanceQuery::default()
    };
    let mut rows = cx
        .options()
        .guard(list_all(cx.run().api()?, &query))
        .await?;
    rows.retain(|row| same_name(&row.name, name));
    Ok(rows)
}

/// The job that the list names as the latest of `live`. One that is under way may not show.
pub async fn last_job(cx: &Context, live: &Instance) -> Result<Option<OperationUid>> {
    let rows = rows_called(cx, Some(live.service), &live.name).await?;
    Ok(rows
        .iter()
        .find(|row| row.uid == live.uid)
        .and_then(|row| row.last_operation_uid))
}

impl Context {
    /// The instance that a UUID or a name means, if any. A name is searched for once a run.
    pub async fn lookup(&self, service: ServiceId, text: &str) -> Result<Option<InstanceUid>> {
        if let Some(uid) = InstanceUid::parse(text) {
            return Ok(Some(uid));
        }
        Ok(self.named(service, text).await?.holder)
    }

    pub(in crate::resource) async fn named(&self, service: ServiceId, text: &str) -> Result<Named> {
        let runner = self.run().runner()?;
        let read = search(runner.api(), service, text);
        let shared =
            self.run()
                .reads
                .names
                .get(runner.writes(), (service, text.to_lowercase()), read);
        self.options().guard(shared).await
    }

    /// The instance that a UUID or a name means right now, for a write. No match is an error.
    pub async fn resolve(&self, service: ServiceId, text: &str) -> Result<InstanceUid> {
        if let Some(uid) = InstanceUid::parse(text) {
            return Ok(uid);
        }
        let (api, options) = (self.run().api()?, self.options());
        let holder = match options.guard(search(api, service, text)).await? {
            named if named.is_seen => named.holder,
            _ => options.guard(scan(api, service, text)).await?.holder,
        };
        holder.ok_or_else(|| nothing_called(service, text))
    }

    /// The live instance of `service` that a UUID or a name means, for an import or a query.
    pub async fn find(&self, service: ServiceId, text: &str) -> Result<Arc<Instance>> {
        let uid = self
            .lookup(service, text)
            .await?
            .ok_or_else(|| nothing_called(service, text))?;
        let instance = self.instance(uid).await?;
        check_service(&instance, service)?;
        check_alive(&instance)?;
        Ok(instance)
    }
}

/// Fails unless `instance` belongs to `service`.
pub fn check_service(instance: &Instance, service: ServiceId) -> Result<()> {
    if instance.service == service {
        return Ok(());
    }
    let Instance {
        name,
        uid,
        service: actual,
        ..
    } = instance;
    let cause = format!("{name} ({uid}) is an instance of service {actual}, not of {service}");
    Err(Error::new(ErrorKind::InvalidInput, cause).with_instance(*uid))
}

/// Fails if `instance` is deleted.
pub fn check_alive(instance: &Instance) -> Result<()> {
    if !instance.is_deleted {
        return Ok(());
    }
    let cause = format!("{} ({}) is deleted", instance.name, instance.uid);
    Err(Error::new(ErrorKind::NotFound, cause).with_instance(instance.uid))
}

fn nothing_called(service: ServiceId, name: &str) -> Error {
    Error::new(
        ErrorKind::NotFound,
        format!("no instance of service {service} is called {name:?}"),
    )
}
