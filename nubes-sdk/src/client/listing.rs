//! Listing instances across pages.

use std::collections::HashSet;

use futures_util::{Stream, TryStreamExt, stream};

use super::Api;
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result, ServiceId};

/// The most pages that one listing reads.
pub const MAX_PAGES: u32 = 1000;

/// So many pages in a row with nothing new mean that the server ignores `page`.
const MAX_STALE_PAGES: u32 = 3;

/// How often a list that shrinks while it is read is read again from the start.
const MAX_RESTARTS: u32 = 2;

/// Which instances to list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct InstanceQuery {
    /// Only those of this service.
    pub service: Option<ServiceId>,
    /// Text to look for in the name. The match is loose, so compare the names that come back.
    pub search: Option<String>,
    /// Whether deleted instances are wanted too.
    pub include_deleted: bool,
}

/// One page of a list.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Page {
    /// The number of rows on all pages, if the platform gave it.
    pub total: Option<usize>,
    /// This page's rows.
    pub rows: Vec<InstanceRow>,
}

/// An instance as a list shows it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InstanceRow {
    /// Its id.
    pub uid: InstanceUid,
    /// Its display name.
    pub name: String,
    /// The service that it is an instance of.
    pub service: ServiceId,
    /// Free text; empty if the platform sent none.
    pub status: String,
    /// Whether it is gone.
    pub is_deleted: bool,
    /// The name of its latest operation.
    pub last_operation: Option<String>,
    /// The id of its latest operation.
    pub last_operation_uid: Option<OperationUid>,
}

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
    let walk = Walk {
        query: query.clone(),
        ..Walk::default()
    };
    stream::try_unfold(walk, move |mut walk| async move {
        if walk.done {
            return Ok::<_, Error>(None);
        }
        let page = api.list_instances(&walk.query, walk.page + 1).await?;
        let rows = walk.advance(page)?;
        Ok(Some((stream::iter(rows.into_iter().map(Ok)), walk)))
    })
    .try_flatten()
}

#[derive(Default)]
struct Walk {
    query: InstanceQuery,
    page: u32,
    pages_read: u32,
    stale_pages: u32,
    restarts: u32,
    total: Option<usize>,
    /// The rows met since the last start, which is what `total` counts.
    met: HashSet<InstanceUid>,
    given: HashSet<InstanceUid>,
    done: bool,
}

impl Walk {
    /// Takes in a page, decides which comes next, and returns the rows to hand out.
    fn advance(&mut self, page: Page) -> Result<Vec<InstanceRow>> {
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
        if !self.done {
            self.check_limits()?;
        }

        let mut rows = page.rows;
        rows.retain(|row| {
            self.query.service.is_none_or(|id| id == row.service)
                && (self.query.include_deleted || !row.is_deleted)
                && self.given.insert(row.uid)
        });
        Ok(rows)
    }

    fn check_limits(&self) -> Result<()> {
        let cause = if self.stale_pages >= MAX_STALE_PAGES {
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
            uid: InstanceUid::parse(&format!("{number:08}-0000-4000-8000-000000000000")).unwrap(),
            name: number.to_string(),
            service: ServiceId(1),
            status: String::new(),
            is_deleted: false,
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
