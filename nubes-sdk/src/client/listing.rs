//! Listing instances.
//!
//! No public client asks for whole rows and filters at once. Where the platform refuses that, the
//! list is read as they read it, and filtered here.

mod pages;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::SystemTime;

use futures_util::future::try_join_all;
use futures_util::{Stream, TryStreamExt, stream};

use super::api::Api;
use super::row::{InstanceQuery, InstanceRow, Page};
use crate::{Error, InstanceUid, Result, ServiceId};

/// Every instance that matches, each once.
///
/// An instance that exists from the start of the call to its end is in the list, whatever else is
/// created or deleted meanwhile. One that comes or goes during the call may or may not be.
///
/// # Errors
/// A page that cannot be read fails the whole list, since a partial one would look like absence.
pub async fn list_all(api: &dyn Api, query: &InstanceQuery) -> Result<Vec<InstanceRow>> {
    let listing = Listing::start(api, query.clone()).await?;
    listing.all_rows(&HashSet::new()).await
}

/// [`list_all`], unless the first page shows that the list has more than `max_pages`.
///
/// Where the platform refuses filters, a search would read the whole list too. So it is then read here.
pub async fn list_if_short(
    api: &dyn Api,
    query: &InstanceQuery,
    max_pages: usize,
) -> Result<Option<Vec<InstanceRow>>> {
    let listing = Listing::start(api, query.clone()).await?;
    let is_long = pages::page_count(&listing.first).is_some_and(|it| it as usize > max_pages);
    if is_long && listing.sent == listing.wanted {
        return Ok(None);
    }
    listing.all_rows(&HashSet::new()).await.map(Some)
}

/// The rows of the first page of [`list_all`], in the platform's order.
pub async fn list_some(api: &dyn Api, query: &InstanceQuery) -> Result<Vec<InstanceRow>> {
    Listing::start(api, query.clone()).await?.first_rows().await
}

/// The rows of [`list_all`]. The later pages are read only once the first is used up.
/// An error ends the stream.
pub fn list_stream<'a>(
    api: &'a dyn Api,
    query: &InstanceQuery,
) -> impl Stream<Item = Result<InstanceRow>> + Send + use<'a> {
    enum Next<'a> {
        FirstPage(InstanceQuery),
        OtherPages(Listing<'a>, HashSet<InstanceUid>),
        End,
    }
    let batches = stream::try_unfold(Next::FirstPage(query.clone()), move |next| async move {
        Ok::<_, Error>(match next {
            Next::FirstPage(query) => {
                let listing = Listing::start(api, query).await?;
                let rows = listing.first_rows().await?;
                let given = rows.iter().map(|row| row.uid).collect();
                Some((rows, Next::OtherPages(listing, given)))
            }
            Next::OtherPages(listing, given) => Some((listing.all_rows(&given).await?, Next::End)),
            Next::End => None,
        })
    });
    batches
        .map_ok(|rows| stream::iter(rows.into_iter().map(Ok)))
        .try_flatten()
}

/// A list whose first page has been read.
struct Listing<'a> {
    api: &'a dyn Api,
    wanted: InstanceQuery,
    /// `wanted`, or less if the platform has refused that.
    sent: InstanceQuery,
    first: Page,
}

impl<'a> Listing<'a> {
    async fn start(api: &'a dyn Api, wanted: InstanceQuery) -> Result<Self> {
        let mut sent = wanted.clone();
        let mut first = api.list_instances(&sent, 1).await;
        if is_refused(&first) && sent != unfiltered(&wanted) {
            sent = unfiltered(&wanted);
            first = api.list_instances(&sent, 1).await;
        }
        Ok(Self {
            api,
            wanted,
            sent,
            first: first?,
        })
    }

    async fn first_rows(&self) -> Result<Vec<InstanceRow>> {
        let rows = pages::distinct(std::slice::from_ref(&self.first));
        self.filter(rows).await
    }

    /// The rows of all pages, apart from those already `given`.
    async fn all_rows(mut self, given: &HashSet<InstanceUid>) -> Result<Vec<InstanceRow>> {
        let mut rows = pages::list(self.api, &self.sent, &self.first).await;
        if is_refused(&rows) && self.sent != unfiltered(&self.wanted) {
            self.sent = unfiltered(&self.wanted);
            rows = pages::all(|page| self.api.list_instances(&self.sent, page)).await;
        }
        let mut rows = rows?;
        rows.retain(|row| !given.contains(&row.uid));
        self.filter(rows).await
    }

    /// Applies the filters that the platform has refused, or may have ignored.
    async fn filter(&self, mut rows: Vec<InstanceRow>) -> Result<Vec<InstanceRow>> {
        let wanted = &self.wanted;
        rows.retain(|row| wanted.service.is_none_or(|id| id == row.service));
        rows.retain(|row| wanted.include_deleted || !row.is_deleted);
        if let (Some(text), None) = (&wanted.search, &self.sent.search) {
            let text = text.to_lowercase();
            rows.retain(|row| row.name.to_lowercase().contains(&text));
        }
        if wanted.skip_auxiliary && !self.sent.skip_auxiliary {
            rows = without_auxiliary(self.api, rows).await?;
        }
        if wanted.with_created {
            add_creation_times(self.api, &mut rows).await?;
        }
        Ok(rows)
    }
}

/// What a public client would ask for in place of `query`.
fn unfiltered(query: &InstanceQuery) -> InstanceQuery {
    InstanceQuery {
        service: query.service,
        include_deleted: true,
        with_created: query.with_created,
        ..InstanceQuery::default()
    }
}

fn is_refused<T>(result: &Result<T>) -> bool {
    result.as_ref().is_err_and(Error::may_refuse_request)
}

/// No row says that it is auxiliary, but the Go provider's search leaves such an instance out.
async fn without_auxiliary(api: &dyn Api, mut rows: Vec<InstanceRow>) -> Result<Vec<InstanceRow>> {
    let alive = rows.iter().filter(|row| !row.is_deleted);
    let searches =
        alive.map(|row| pages::all(move |page| api.search_instances(row.service, &row.name, page)));
    let hits = try_join_all(searches).await?;
    let found: HashSet<InstanceUid> = hits.iter().flatten().map(|hit| hit.uid).collect();
    // A search that has found nothing at all may not work, and then proves nothing.
    if !found.is_empty() {
        rows.retain(|row| row.is_deleted || found.contains(&row.uid));
    }
    Ok(rows)
}

/// Gives their time of creation to the rows that lack it. A platform may send it only when asked.
pub async fn add_creation_times(api: &dyn Api, rows: &mut [InstanceRow]) -> Result<()> {
    let mut lacking: BTreeMap<ServiceId, Vec<&InstanceRow>> = BTreeMap::new();
    for row in rows.iter().filter(|row| row.created.is_none()) {
        lacking.entry(row.service).or_default().push(row);
    }
    let reads = lacking.values().map(|rows| creation_times(api, rows));
    let times: HashMap<_, _> = try_join_all(reads).await?.into_iter().flatten().collect();
    for row in rows {
        row.created = row.created.or(times.get(&row.uid).copied());
    }
    Ok(())
}

/// The times of `rows`, which are of one service, and perhaps of others of that service.
async fn creation_times(
    api: &dyn Api,
    rows: &[&InstanceRow],
) -> Result<HashMap<InstanceUid, SystemTime>> {
    let service = rows[0].service;
    let mut listed = Vec::new();
    if let [only] = rows {
        listed = rows_with_times(api, service, &only.name).await?;
        listed.retain(|row| row.uid == only.uid);
    }
    if listed.is_empty() {
        listed = rows_with_times(api, service, "").await?;
    }
    let times = listed
        .iter()
        .filter_map(|row| Some((row.uid, row.created?)));
    Ok(times.collect())
}

/// None if the platform refuses the request.
async fn rows_with_times(
    api: &dyn Api,
    service: ServiceId,
    search: &str,
) -> Result<Vec<InstanceRow>> {
    match pages::all(|page| api.creation_times(service, search, page)).await {
        Err(error) if error.may_refuse_request() => Ok(Vec::new()),
        rows => rows,
    }
}
