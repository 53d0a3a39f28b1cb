//! Reading all pages of a list that may change meanwhile, and missing no row.
//!
//! Pages are cut by position. If a row leaves page 1 after that was read, the first row of page 2
//! slides onto page 1, and is on neither page as we saw them. The total does not tell, since another
//! row may have joined at the same time.
//!
//! Deleted instances stay listed, so a list that includes them only grows. There the total does
//! tell: pages that agree on it, and hold as many different rows, are the whole list. So a long list
//! is read with its deleted rows, or between two looks at their total.

use std::collections::HashSet;

use futures_util::future::try_join_all;

use crate::client::{Api, InstanceQuery, InstanceRow, MAX_PAGES, PAGE_SIZE, Page};
use crate::{Error, ErrorKind, InstanceUid, Result};

/// So many pages in a row with nothing new mean that the server ignores `page`.
const MAX_STALE_PAGES: u32 = 3;

/// How often a list that keeps changing is read from its start.
const MAX_PASSES: u32 = 5;

/// The rows of the list of `query`, whose `first` page has been read. There may be deleted ones too.
pub async fn list(api: &dyn Api, query: &InstanceQuery, first: &Page) -> Result<Vec<InstanceRow>> {
    let read = |page| api.list_instances(query, page);
    if is_only_page(first, &read).await? {
        return Ok(distinct(std::slice::from_ref(first)));
    }
    if query.include_deleted {
        return rest(first.clone(), &read).await;
    }
    let with_deleted = InstanceQuery {
        include_deleted: true,
        ..query.clone()
    };
    let read_with_deleted = |page| api.list_instances(&with_deleted, page);
    let before = read_with_deleted(1).await?;
    let count = match (page_count(first), page_count(&before)) {
        // So much is deleted that it is cheaper to leave that out, and to look at the total again.
        (Some(count), Some(count_with_deleted)) if count_with_deleted > count + 2 => count,
        _ => return rest(before, &read_with_deleted).await,
    };
    let pages = try_join_all((1..=count).map(read)).await?;
    let after = read_with_deleted(1).await?;
    let nothing_was_created = after.total == before.total;
    match whole(&pages) {
        Some(rows) if nothing_was_created => Ok(rows),
        _ => rest(after, &read_with_deleted).await,
    }
}

/// The rows of all the pages that `read` gives.
pub async fn all<F>(read: impl Fn(u32) -> F) -> Result<Vec<InstanceRow>>
where
    F: Future<Output = Result<Page>>,
{
    let first = read(1).await?;
    if is_only_page(&first, &read).await? {
        return Ok(distinct(&[first]));
    }
    rest(first, &read).await
}

async fn is_only_page<F>(first: &Page, read: &impl Fn(u32) -> F) -> Result<bool>
where
    F: Future<Output = Result<Page>>,
{
    let count = first.rows.len();
    if count == 0 || first.total.is_some_and(|total| count >= total) {
        return Ok(true);
    }
    if count >= PAGE_SIZE {
        return Ok(false);
    }
    // Either the platform's pages are shorter than we ask for, or its total is missing or too high.
    let second = read(2).await?;
    Ok(second.rows.is_empty() && second.total == first.total)
}

/// Reads the pages after `first` side by side, and again one by one if the list has changed.
async fn rest<F>(first: Page, read: &impl Fn(u32) -> F) -> Result<Vec<InstanceRow>>
where
    F: Future<Output = Result<Page>>,
{
    if let Some(count) = page_count(&first) {
        let mut pages = vec![first];
        pages.extend(try_join_all((2..=count).map(read)).await?);
        if let Some(rows) = whole(&pages) {
            return Ok(rows);
        }
    }
    one_by_one(read).await
}

/// Reads the pages in order. A new row then only pushes others to pages that are still to come.
async fn one_by_one<F>(read: &impl Fn(u32) -> F) -> Result<Vec<InstanceRow>>
where
    F: Future<Output = Result<Page>>,
{
    // The pages of all passes since a row last left the list.
    let mut kept: Vec<Page> = Vec::new();
    let mut previous_pass = Vec::new();
    for _ in 0..MAX_PASSES {
        let pass = one_pass(read).await?;
        let totals = kept.iter().chain(&pass).filter_map(|page| page.total);
        if !totals.is_sorted() {
            kept.clear();
            continue;
        }
        // If a pass repeats the one before, nothing moves, and this is all that the platform shows.
        let uids = Vec::from_iter(rows_of(&pass).map(|row| row.uid));
        let is_settled = !has_reordered(&pass) || uids == previous_pass;
        previous_pass = uids;
        let total = pass.last().and_then(|page| page.total);
        kept.extend(pass);
        let rows = distinct(&kept);
        if is_settled || total.is_some_and(|total| rows.len() >= total) {
            return Ok(rows);
        }
    }
    let cause = format!("the list of instances changed each of the {MAX_PASSES} times it was read");
    Err(Error::new(ErrorKind::Unavailable, cause))
}

/// The pages from the first to an empty one, or to the one that completes the total.
async fn one_pass<F>(read: &impl Fn(u32) -> F) -> Result<Vec<Page>>
where
    F: Future<Output = Result<Page>>,
{
    let mut pages = Vec::new();
    let mut met: HashSet<InstanceUid> = HashSet::new();
    let mut stale_pages = 0;
    for number in 1..=MAX_PAGES {
        let page = read(number).await?;
        let before = met.len();
        met.extend(page.rows.iter().map(|row| row.uid));
        let is_last = page.rows.is_empty() || page.total.is_some_and(|total| met.len() >= total);
        pages.push(page);
        if is_last {
            return Ok(pages);
        }
        stale_pages = if met.len() == before {
            stale_pages + 1
        } else {
            0
        };
        if stale_pages >= MAX_STALE_PAGES {
            let cause = "the list of instances repeats the same rows on every page";
            return Err(Error::new(ErrorKind::Protocol, cause));
        }
    }
    let cause = format!("the list of instances is longer than the limit of {MAX_PAGES} pages");
    Err(Error::new(ErrorKind::Protocol, cause))
}

/// Whether more rows came twice than new rows have pushed along. Each may hide a row that never came.
fn has_reordered(pass: &[Page]) -> bool {
    let repeats = rows_of(pass).count() - distinct(pass).len();
    let total = |page: Option<&Page>| page.and_then(|page| page.total).unwrap_or(0);
    let growth = total(pass.last()).saturating_sub(total(pass.first()));
    repeats > growth
}

/// How many pages the list has, if its `first` tells and that is within the limit.
pub fn page_count(first: &Page) -> Option<u32> {
    let count = first.total?.div_ceil(first.rows.len().max(1));
    u32::try_from(count).ok().filter(|it| *it <= MAX_PAGES)
}

/// The rows of `pages`, if those agree on the total and hold that many.
fn whole(pages: &[Page]) -> Option<Vec<InstanceRow>> {
    let rows = distinct(pages);
    let all_agree = pages.iter().all(|page| page.total == Some(rows.len()));
    all_agree.then_some(rows)
}

/// The rows of `pages`, each once.
pub fn distinct(pages: &[Page]) -> Vec<InstanceRow> {
    let mut met = HashSet::new();
    let rows = rows_of(pages).filter(|row| met.insert(row.uid));
    rows.cloned().collect()
}

fn rows_of(pages: &[Page]) -> impl Iterator<Item = &InstanceRow> {
    pages.iter().flat_map(|page| &page.rows)
}
