//! Finding the instances that plain names and UUIDs mean, without listing the account.
//!
//! What the platform's search matches is not certain. So a hit is believed, and a miss is not.

use std::collections::{BTreeSet, HashMap, HashSet};

use futures_util::future::try_join_all;

use crate::client::{InstanceQuery, InstanceRow, list_all, list_if_short};
use crate::resource::context::Context;
use crate::resource::observe::{answering_to, holder, search_generations, stem};
use crate::{Error, ErrorKind, InstanceUid, Result};

/// Up to so many names are searched for one by one. For more, a list is read if it is cheaper.
const MAX_SEARCHES: usize = 5;

/// The instances that each of some names and UUIDs means.
pub type Found = Vec<(String, Vec<InstanceRow>)>;

/// What each of `texts` means in `scope`.
pub async fn look_up(cx: &Context, scope: &InstanceQuery, texts: &[&str]) -> Result<Found> {
    if texts.len() > MAX_SEARCHES {
        // A UUID takes a read before its search.
        let uuids = texts.iter().filter(|it| InstanceUid::parse(it).is_some());
        let list = list_if_short(cx.run().api()?, scope, texts.len() + uuids.count());
        if let Some(rows) = cx.options().guard(list).await? {
            return look_up_among(cx, &rows, texts).await;
        }
    }
    let searches = texts.iter().map(|text| search(cx, scope, text));
    let hits = cx.options().guard(try_join_all(searches)).await?;
    let mut found = Found::new();
    let mut missed = Vec::new();
    for (text, rows) in texts.iter().zip(hits) {
        if rows.is_empty() {
            missed.push(*text);
        } else {
            found.push((text.to_string(), rows));
        }
    }
    found.extend(look_up_in_list(cx, scope, &missed).await?);
    Ok(found)
}

/// [`look_up`] in the whole list of `scope`.
pub async fn look_up_in_list(cx: &Context, scope: &InstanceQuery, texts: &[&str]) -> Result<Found> {
    if texts.is_empty() {
        return Ok(Found::new());
    }
    look_up_among(cx, &cx.rows(scope).await?, texts).await
}

async fn look_up_among(cx: &Context, rows: &[InstanceRow], texts: &[&str]) -> Result<Found> {
    let mut by_key: HashMap<String, Vec<&InstanceRow>> = HashMap::new();
    for row in rows {
        let name = row.name.to_lowercase();
        let keys = BTreeSet::from([row.uid.to_string(), stem(&name).to_owned(), name]);
        for key in keys {
            by_key.entry(key).or_default().push(row);
        }
    }
    let api = cx.run().api()?;
    let mut lookups = Vec::new();
    for text in texts {
        let rows = by_key.get(&text.to_lowercase());
        let mut rows = rows.cloned().unwrap_or_default();
        lookups.push(async move {
            if InstanceUid::parse(text).is_none() {
                rows = answering_to(api, rows, text).await?;
            }
            Ok((text.to_string(), rows.into_iter().cloned().collect()))
        });
    }
    cx.options().guard(try_join_all(lookups)).await
}

/// What a search shows that `text` means. Nothing, unless an instance that is not deleted is among it.
async fn search(cx: &Context, scope: &InstanceQuery, text: &str) -> Result<Vec<InstanceRow>> {
    let api = cx.run().api()?;
    if let Some(uid) = InstanceUid::parse(text) {
        // Only a list tells whether it is a helper, and which job was its last.
        let Ok(live) = cx.instance(uid).await else {
            return Ok(Vec::new());
        };
        let query = InstanceQuery {
            search: Some(live.name.clone()),
            ..scope.clone()
        };
        let mut rows = list_all(api, &query).await?;
        rows.retain(|row| row.uid == uid);
        return Ok(rows);
    }
    let mut rows = search_generations(api, scope, text).await?;
    rows.retain(|row| scope.include_deleted || !row.is_deleted);
    let answering = answering_to(api, &rows, text).await?;
    if answering.iter().all(|row| row.is_deleted) {
        return Ok(Vec::new());
    }
    Ok(answering.into_iter().cloned().collect())
}

/// Fails for each of `texts` that no instance of the account has or had, as its name or its UUID.
///
/// What is deleted was named rightly, so a command can be run again with the same names.
pub async fn check_known(cx: &Context, texts: &[&str]) -> Result<()> {
    if texts.is_empty() {
        return Ok(());
    }
    let everything = InstanceQuery {
        include_deleted: true,
        ..InstanceQuery::default()
    };
    let rows = cx.rows(&everything).await?;
    let keys = |row: &InstanceRow| [row.uid.to_string(), row.name.to_lowercase()];
    let known: HashSet<String> = rows.iter().flat_map(keys).collect();
    let unknown = texts
        .iter()
        .filter(|it| !known.contains(&it.to_lowercase()));
    Error::all(unknown.map(|text| nothing_called(text)))
}

/// The instance, of any service, that a UUID or a name means. It may be a helper of the platform.
///
/// # Errors
/// `NotFound` if no instance has that name now, and `Conflict` if several have.
pub async fn locate(cx: &Context, text: &str) -> Result<InstanceUid> {
    if let Some(uid) = InstanceUid::parse(text) {
        return Ok(uid);
    }
    if text.trim().is_empty() {
        let cause = "the name is empty, as from a variable that is not set";
        return Err(Error::new(ErrorKind::InvalidInput, cause));
    }
    let found = look_up(cx, &InstanceQuery::default(), &[text]).await?;
    let rows = Vec::from_iter(found.iter().flat_map(|(_, rows)| rows));
    let holder = holder(&rows, text)?;
    holder
        .map(|row| row.uid)
        .ok_or_else(|| nothing_called(text))
}

fn nothing_called(text: &str) -> Error {
    let cause = match InstanceUid::parse(text) {
        Some(uid) => format!("this account has no instance {uid}"),
        None => format!("no instance is called {text:?}"),
    };
    Error::new(ErrorKind::NotFound, cause)
}
