//! Listing instances across pages.
//!
//! No public client asks for whole rows and filters at once. Where the platform refuses that, the
//! list is read as they read it, and filtered here.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::time::SystemTime;

use futures_util::future::try_join_all;
use futures_util::{Stream, TryStreamExt, stream};

use super::api::Api;
use super::row::{InstanceQuery, InstanceRow, MAX_PAGES, Page};
use crate::{Error, ErrorKind, InstanceUid, Result, ServiceId};

/// So many pages in a row with nothing new mean that the server ignores `page`.
const MAX_STALE_PAGES: u32 = 3;

/// How often a list that shrinks while it is read is read again from the start.
const MAX_RESTARTS: u32 = 2;

/// Every instance that matches, each once.
///
/// # Errors
/// A page that cannot be read fails the whole list, since a partial one would look like absence.
pub async fn list_all(api: &dyn Api, query: &InstanceQuery) -> Result<Vec<InstanceRow>> {
    list_stream(api, query).try_collect().await
}

/// The rows of [`list_all`], with each page read when it is needed. An error ends the stream.
pub fn list_stream<'a>(
    api: &'a dyn Api,
    query: &InstanceQuery,
) -> impl Stream<Item = Result<InstanceRow>> + Send + use<'a> {
    let listing = Listing {
        api,
        wanted: query.clone(),
        sent: query.clone(),
        pager: Pager::default(),
        given: HashSet::new(),
        created: HashMap::new(),
        search_works: false,
    };
    stream::try_unfold(listing, |mut listing| async move {
        if listing.pager.done {
            return Ok::<_, Error>(None);
        }
        let rows = listing.next_rows().await?;
        Ok(Some((stream::iter(rows.into_iter().map(Ok)), listing)))
    })
    .try_flatten()
}

struct Listing<'a> {
    api: &'a dyn Api,
    wanted: InstanceQuery,
    sent: InstanceQuery,
    pager: Pager,
    given: HashSet<InstanceUid>,
    created: HashMap<ServiceId, HashMap<InstanceUid, SystemTime>>,
    search_works: bool,
}

impl Listing<'_> {
    async fn next_rows(&mut self) -> Result<Vec<InstanceRow>> {
        let (api, wanted) = (self.api, &self.wanted);
        let unfiltered = InstanceQuery {
            service: wanted.service,
            include_deleted: true,
            with_created: wanted.with_created,
            ..InstanceQuery::default()
        };
        let page = match api.list_instances(&self.sent, self.pager.page + 1).await {
            Err(error) if error.may_refuse_request() && self.sent != unfiltered => {
                (self.sent, self.pager) = (unfiltered, Pager::default());
                return Ok(Vec::new());
            }
            page => page?,
        };
        self.pager.advance(&page)?;

        let unsearched = wanted
            .search
            .as_ref()
            .filter(|_| self.sent.search.is_none());
        let text = unsearched.map(|text| text.to_lowercase());
        let mut rows = page.rows;
        rows.retain(|row| {
            wanted.service.is_none_or(|id| id == row.service)
                && (wanted.include_deleted || !row.is_deleted)
                && (text.as_ref()).is_none_or(|text| row.name.to_lowercase().contains(text))
                && self.given.insert(row.uid)
        });
        if wanted.skip_auxiliary && !self.sent.skip_auxiliary {
            let verdicts = try_join_all(rows.iter().map(|row| is_auxiliary(api, row))).await?;
            // A search that has found nothing at all may not work, and then proves nothing.
            self.search_works |=
                (rows.iter().zip(&verdicts)).any(|(row, is)| !is && !row.is_deleted);
            let mut verdicts = verdicts.into_iter();
            rows.retain(|_| verdicts.next() == Some(false) || !self.search_works);
        }
        if wanted.with_created {
            for row in rows.iter_mut().filter(|row| row.created.is_none()) {
                row.created = self.created_at(row).await?;
            }
        }
        Ok(rows)
    }

    async fn created_at(&mut self, row: &InstanceRow) -> Result<Option<SystemTime>> {
        let (api, service) = (self.api, row.service);
        if let Entry::Vacant(unread) = self.created.entry(service) {
            let rows = match all_pages(|page| api.creation_times(service, page)).await {
                Err(error) if error.may_refuse_request() => Vec::new(),
                rows => rows?,
            };
            let times = rows.iter().filter_map(|row| Some((row.uid, row.created?)));
            unread.insert(times.collect());
        }
        Ok(self.created[&service].get(&row.uid).copied())
    }
}

/// No row says so, but the Go provider's search leaves such an instance out.
async fn is_auxiliary(api: &dyn Api, row: &InstanceRow) -> Result<bool> {
    if row.is_deleted {
        return Ok(false);
    }
    let found = all_pages(|page| api.search_instances(row.service, &row.name, page)).await?;
    Ok(found.iter().all(|hit| hit.uid != row.uid))
}

async fn all_pages<F>(read: impl Fn(u32) -> F) -> Result<Vec<InstanceRow>>
where
    F: Future<Output = Result<Page>>,
{
    let (mut pager, mut rows) = (Pager::default(), Vec::new());
    while !pager.done {
        let page = read(pager.page + 1).await?;
        pager.advance(&page)?;
        rows.extend(page.rows);
    }
    Ok(rows)
}

#[derive(Default)]
struct Pager {
    /// The page that comes before the next one to read.
    page: u32,
    pages_read: u32,
    stale_pages: u32,
    restarts: u32,
    total: Option<usize>,
    /// The rows met since the last start, which is what `total` counts.
    met: HashSet<InstanceUid>,
    done: bool,
}

impl Pager {
    /// Takes in a page, and decides which comes next.
    fn advance(&mut self, page: &Page) -> Result<()> {
        self.page += 1;
        self.pages_read += 1;
        let before = self.met.len();
        self.met.extend(page.rows.iter().map(|row| row.uid));
        let stale = self.met.len() == before;
        self.stale_pages = if stale { self.stale_pages + 1 } else { 0 };

        // A row that left an earlier page has moved a later one onto a page already read.
        let shrank = matches!((self.total, page.total), (Some(was), Some(is)) if is < was);
        self.total = page.total;
        if shrank && self.restarts < MAX_RESTARTS {
            self.restarts += 1;
            (self.page, self.total) = (0, None);
            self.met.clear();
        } else {
            let complete = page.total.is_some_and(|total| self.met.len() >= total);
            self.done = page.rows.is_empty() || complete;
        }
        let cause = if self.done {
            return Ok(());
        } else if self.stale_pages >= MAX_STALE_PAGES {
            "the list of instances repeats the same rows on every page".to_owned()
        } else if self.pages_read >= MAX_PAGES {
            format!("the list of instances is longer than the limit of {MAX_PAGES} pages")
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Protocol, cause))
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use super::*;
    use crate::client::MockApi;

    fn row(number: u32) -> InstanceRow {
        InstanceRow {
            service_name: None,
            uid: InstanceUid::parse(&format!("{number:08}-0000-4000-8000-000000000000")).unwrap(),
            name: number.to_string(),
            service: ServiceId(1),
            status: String::new(),
            is_deleted: false,
            created: None,
            last_operation: None,
            last_operation_uid: None,
        }
    }

    fn page(total: Option<usize>, numbers: &[u32]) -> Result<Page> {
        let rows = numbers.iter().copied().map(row).collect();
        Ok(Page { total, rows })
    }

    /// Expects requests for exactly these pages, in this order.
    fn serving(pages: Vec<(u32, Result<Page>)>) -> MockApi {
        let mut api = MockApi::new();
        let expectation = api.expect_list_instances().times(pages.len());
        let mut pages = pages.into_iter();
        expectation.returning(move |_, asked| {
            let (number, page) = pages.next().unwrap();
            assert_eq!(asked, number);
            page
        });
        api
    }

    async fn names(api: MockApi) -> Result<String> {
        let query = InstanceQuery {
            service: Some(ServiceId(1)),
            ..InstanceQuery::default()
        };
        let rows = list_all(&api, &query).await?;
        Ok(rows.into_iter().map(|row| row.name).collect())
    }

    #[tokio::test]
    async fn a_list_ends_at_its_total_and_repeated_rows_do_not_count() {
        let pages = [[1, 2], [2, 3], [3, 4]].map(|numbers| page(Some(4), &numbers));
        assert_eq!(
            names(serving((1..).zip(pages).collect())).await.unwrap(),
            "1234"
        );
    }

    #[tokio::test]
    async fn without_a_total_only_an_empty_page_ends_a_list() {
        let pages = [page(None, &[1, 2]), page(None, &[3]), page(None, &[])];
        assert_eq!(
            names(serving((1..).zip(pages).collect())).await.unwrap(),
            "123"
        );
    }

    #[tokio::test]
    async fn a_row_that_slides_onto_an_earlier_page_is_still_found() {
        let api = serving(vec![
            (1, page(Some(4), &[1, 2])),
            (2, page(Some(3), &[4])),
            (1, page(Some(3), &[2, 3])),
            (2, page(Some(3), &[4])),
        ]);
        assert_eq!(names(api).await.unwrap(), "1243");
    }

    #[tokio::test]
    async fn filters_that_the_server_ignored_are_applied() {
        let mut ignored = page(Some(3), &[1, 2, 3]).unwrap();
        ignored.rows[0].service = ServiceId(2);
        ignored.rows[1].is_deleted = true;
        assert_eq!(names(serving(vec![(1, Ok(ignored))])).await.unwrap(), "3");
    }

    #[tokio::test]
    async fn a_failed_page_fails_the_list() {
        let failure = Err(Error::new(ErrorKind::Unavailable, "down"));
        let api = serving(vec![(1, page(Some(2), &[1])), (2, failure)]);
        assert_eq!(names(api).await.unwrap_err().kind(), ErrorKind::Unavailable);
    }

    #[tokio::test]
    async fn an_endless_list_is_refused() {
        let same = (1..=4).map(|number| (number, page(None, &[1]))).collect();
        let fresh = (1..=MAX_PAGES)
            .map(|number| (number, page(None, &[number])))
            .collect();
        for pages in [same, fresh] {
            assert_eq!(
                names(serving(pages)).await.unwrap_err().kind(),
                ErrorKind::Protocol
            );
        }
    }

    #[tokio::test]
    async fn a_stream_reads_only_the_pages_that_are_needed() {
        let api = serving(vec![(1, page(Some(9), &[1]))]);
        let mut rows = pin!(list_stream(&api, &InstanceQuery::default()));
        assert_eq!(rows.try_next().await.unwrap(), Some(row(1)));
    }
}
