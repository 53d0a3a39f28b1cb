//! Sparing a plan of many creates one search for each name.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::census::PAGE;
use crate::client::{InstanceQuery, list_all};
use crate::resource::context::Context;
use crate::resource::run::{Shared, unpoisoned};
use crate::{Result, ServiceId};

/// How many searches take the time of one page: they run side by side, and pages do not.
const SEARCHES_A_PAGE: usize = 10;

/// What a run knows of the names in use, by service.
#[derive(Default)]
pub struct NamesInUse {
    asked: Mutex<HashMap<ServiceId, usize>>,
    pages: Shared<ServiceId, Option<usize>>,
    /// In lower case.
    names: Shared<ServiceId, Arc<HashSet<String>>>,
}

impl Context {
    /// Whether `name` is worth a search. It is only for a warning, since the answer may be old.
    ///
    /// Once the searches have taken as long as a list of the service would, that list answers.
    pub async fn may_be_in_use(&self, service: ServiceId, name: &str) -> Result<bool> {
        let (api, known) = (self.run().api()?, &self.run().reads.in_use);
        let asked = *unpoisoned(&known.asked)
            .entry(service)
            .and_modify(|it| *it += 1)
            .or_insert(1);
        let query = InstanceQuery {
            service: Some(service),
            ..InstanceQuery::default()
        };
        let pages = async {
            let page = api.list_instances(&query, 1).await.ok();
            Ok(page.and_then(|it| Some(it.total?.div_ceil(PAGE))))
        };
        let names = async {
            let rows = list_all(api, &query).await?.into_iter();
            let names = rows.map(|row| row.name.to_lowercase()).flat_map(|name| {
                // A successor answers to the name before its `-rN`.
                let stem = name.rsplit_once("-r").map(|(stem, _)| stem.to_owned());
                stem.into_iter().chain([name])
            });
            Ok(Arc::new(names.collect()))
        };
        let repays = |pages: usize| asked > SEARCHES_A_PAGE * pages;
        let answer = async {
            if !(repays(2)
                && known
                    .pages
                    .get(0, service, pages)
                    .await?
                    .is_some_and(repays))
            {
                return Ok(true);
            }
            let names = known.names.get(0, service, names).await?;
            Ok(names.contains(&name.to_lowercase()))
        };
        self.options().guard(answer).await
    }
}
