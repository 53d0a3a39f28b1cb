//! Finding an instance by name.
//!
//! Where a deleted or an empty instance holds a name, its successor is called `<name>-r2`, then `-r3`, and carries
//! the real name in its description. Only an instance so marked answers to the real name.

use std::sync::Arc;

use futures_util::future::try_join_all;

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
    stem(display_name) != display_name
}

/// A display name without its `-rN`. An instance answers to no other name than these two.
pub fn stem(display_name: &str) -> &str {
    match display_name.rsplit_once("-r") {
        Some((name, _)) if generation(display_name, name).is_some() => name,
        _ => display_name,
    }
}

/// The `error` of a read, with the name of the instance that could not be read.
fn unreadable(row: &InstanceRow, error: Error) -> Error {
    error.map_message(|cause| format!("{:?} cannot be read: {cause}", row.name))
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
    let scope = InstanceQuery {
        service: Some(service),
        include_deleted: true,
        ..InstanceQuery::default()
    };
    let rows = if searches {
        search_generations(api, &scope, name).await?
    } else {
        generations(list_all(api, &scope).await?, name)
    };
    let numbers = rows.iter().filter_map(|row| generation(&row.name, name));
    let alive = rows.iter().filter(|row| !row.is_deleted);
    let answering = answering_to(api, alive, name).await?;
    let holder = holder(&answering, name)?;
    Ok(Named {
        is_seen: !rows.is_empty(),
        holder: holder.map(|row| row.uid),
        last_generation: numbers.max().unwrap_or(1),
    })
}

/// Those of `rows` whose display name is `name` or `name-rN`, the first generation first.
fn generations(mut rows: Vec<InstanceRow>, name: &str) -> Vec<InstanceRow> {
    rows.retain(|row| generation(&row.name, name).is_some());
    rows.sort_by_key(|row| generation(&row.name, name));
    rows
}

/// The instances in `scope` that a search shows as `name` or `name-rN`, deleted ones too.
pub async fn search_generations(
    api: &dyn Api,
    scope: &InstanceQuery,
    name: &str,
) -> Result<Vec<InstanceRow>> {
    let query = |text: String| InstanceQuery {
        search: Some(text),
        include_deleted: true,
        ..scope.clone()
    };
    let mut rows = generations(list_all(api, &query(name.to_owned())).await?, name);
    let is_given_up =
        |row: &InstanceRow| same_name(&row.name, name) && (row.is_deleted || is_bare(row));
    if rows.is_empty() || !rows.iter().all(is_given_up) {
        return Ok(rows);
    }
    // That a search matches substrings is likely but not certain, so ask for successors by name.
    for next in 2.. {
        let (successor, _) = generation_name(name, next);
        let mut found = list_all(api, &query(successor)).await?;
        found.retain(|row| generation(&row.name, name) == Some(next));
        if found.is_empty() {
            break;
        }
        rows.append(&mut found);
    }
    Ok(rows)
}

/// Those of `rows` that are called `name`, or are successors that answer to it.
pub async fn answering_to<'a>(
    api: &dyn Api,
    rows: impl IntoIterator<Item = &'a InstanceRow>,
    name: &str,
) -> Result<Vec<&'a InstanceRow>> {
    let answers = |row: &'a InstanceRow| async move {
        let answers = match generation(&row.name, name) {
            None => false,
            Some(1) => true,
            Some(_) => {
                let read = api.instance(row.uid).await;
                let live = read.map_err(|error| unreadable(row, error))?;
                same_name(&real_name(&live), name)
            }
        };
        Ok::<_, Error>(answers.then_some(row))
    };
    let checks = Vec::from_iter(rows.into_iter().map(answers));
    Ok(try_join_all(checks).await?.into_iter().flatten().collect())
}

/// Which of the instances that answer to `name` it means: the one that was created, or else the
/// last empty one.
///
/// # Errors
/// `Conflict` if several were created.
pub fn holder<'a>(answering: &[&'a InstanceRow], name: &str) -> Result<Option<&'a InstanceRow>> {
    let alive = answering.iter().copied().filter(|row| !row.is_deleted);
    let (bare, created): (Vec<_>, Vec<_>) = alive.partition(|row| is_bare(row));
    if created.len() > 1 {
        let ids = Vec::from_iter(created.iter().map(|row| row.uid.to_string())).join(", ");
        let cause = format!("several instances are called {name:?}: {ids}. Use a UUID");
        return Err(Error::new(ErrorKind::Conflict, cause));
    }
    let last_bare = bare
        .into_iter()
        .max_by_key(|row| generation(&row.name, name));
    Ok(created.first().copied().or(last_bare))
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
    let mut query = InstanceQuery {
        service: Some(live.service),
        include_deleted: live.is_deleted,
        ..InstanceQuery::default()
    };
    // The instance exists, so a search that misses it does not work as we think.
    for search in [Some(live.name.clone()), None] {
        query.search = search;
        let list = list_all(cx.run().api()?, &query);
        let rows = cx.options().guard(list).await?;
        if let Some(row) = rows.iter().find(|row| row.uid == live.uid) {
            return Ok(row.last_operation_uid);
        }
    }
    Ok(None)
}

impl Context {
    /// A listed instance. An error names it.
    pub async fn instance_of(&self, row: &InstanceRow) -> Result<Arc<Instance>> {
        let read = self.instance(row.uid).await;
        read.map_err(|error| unreadable(row, error))
    }

    /// The name that a listed instance answers to. It takes a read only if it may be a successor.
    pub async fn real_name_of(&self, row: &InstanceRow) -> Result<String> {
        if !may_be_successor(&row.name) {
            return Ok(row.name.clone());
        }
        Ok(real_name(&*self.instance_of(row).await?))
    }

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
        let api = self.run().api()?;
        let options = self.options();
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
