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
