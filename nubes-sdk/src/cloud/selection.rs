//! Picking instances out of an account.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use wildmatch::WildMatch;

use super::client::Client;
use crate::client::{InstanceQuery, InstanceRow, list_all};
use crate::contract::Catalog;
use crate::model::{AsSpec, Spec};
use crate::resource::observe::{is_bare, may_be_successor};
use crate::resource::{Context, real_name};
use crate::{Error, ErrorKind, InstanceUid, Result, ServiceId};

/// Which instances [`Client::select`] gives. The platform's own helper instances are left out.
#[derive(Debug, Clone)]
#[must_use]
pub struct Selection {
    patterns: Vec<String>,
    services: Vec<String>,
    name_part: Option<String>,
    status: Option<String>,
    older_than: Option<Duration>,
    newer_than: Option<Duration>,
    with_hidden: bool,
}

impl Selection {
    /// The instances that match any of `patterns`: UUIDs, or names in any letter case, in which
    /// `*` stands for any text and `?` for one character. No pattern matches nothing.
    pub fn new(patterns: impl IntoIterator<Item: Into<String>>) -> Self {
        Self {
            patterns: patterns.into_iter().map(Into::into).collect(),
            services: Vec::new(),
            name_part: None,
            status: None,
            older_than: None,
            newer_than: None,
            with_hidden: false,
        }
    }

    /// Only those of this service, by name or id. A further call adds a service.
    pub fn service(mut self, service: impl Into<String>) -> Self {
        self.services.push(service.into());
        self
    }

    /// Only those with this status, such as `running`.
    pub fn status(mut self, status: impl Into<String>) -> Self {
        self.status = Some(status.into().to_lowercase());
        self
    }

    /// Only those that were created longer ago than this.
    pub fn older_than(mut self, age: Duration) -> Self {
        self.older_than = Some(age);
        self
    }

    /// Only those that were created more recently than this.
    pub fn newer_than(mut self, age: Duration) -> Self {
        self.newer_than = Some(age);
        self
    }

    /// Only those whose name holds this text.
    #[cfg(feature = "tools")]
    #[doc(hidden)]
    pub fn name_contains(mut self, part: &str) -> Self {
        self.name_part = Some(part.to_lowercase());
        self
    }

    /// Deleted instances and the platform's helpers too.
    #[cfg(feature = "tools")]
    #[doc(hidden)]
    pub fn with_hidden(mut self) -> Self {
        self.with_hidden = true;
        self
    }

    /// The patterns that are plain names or UUIDs, in lower case.
    pub(crate) fn names(&self) -> HashSet<String> {
        let plain = self.patterns.iter().filter(|it| !is_glob(it));
        plain.map(|it| it.to_lowercase()).collect()
    }

    /// The instances, sorted by name.
    pub(crate) async fn read(&self, cx: &Context, catalog: &Catalog) -> Result<Vec<InstanceRow>> {
        let texts = [&self.name_part, &self.status].into_iter().flatten();
        if texts.chain(&self.patterns).any(|it| it.trim().is_empty()) {
            let cause =
                "a name, a pattern or a status is empty, as from a variable that is not set";
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
        let services = self.services.iter().map(|it| service_id(catalog, it));
        let services = services.collect::<Result<Vec<_>>>()?;
        let query = InstanceQuery {
            service: services.first().copied().filter(|_| services.len() == 1),
            // Names are matched here: that the platform's search finds every substring is not certain.
            search: None,
            include_deleted: self.with_hidden,
            skip_auxiliary: !self.with_hidden,
            with_created: true,
        };
        let mut rows = self.matching(cx, &query).await?;
        rows.retain(|row| {
            (services.is_empty() || services.contains(&row.service))
                && (self.name_part.iter()).all(|part| row.name.to_lowercase().contains(part))
        });
        self.filter_by_status(cx, &mut rows);
        self.filter_by_age(cx, &mut rows);
        rows.sort_by(|one, other| (&one.name, one.uid).cmp(&(&other.name, other.uid)));
        Ok(rows.into_iter().map(|it| named(it, catalog)).collect())
    }

    async fn matching(&self, cx: &Context, query: &InstanceQuery) -> Result<Vec<InstanceRow>> {
        let list = async |query| cx.options().guard(list_all(cx.run().api()?, query)).await;
        let globs = self.patterns.iter().filter(|it| is_glob(it));
        let globs = Vec::from_iter(globs.map(|it| WildMatch::new(&it.to_lowercase())));
        let mut names: HashMap<_, Vec<InstanceUid>> =
            self.names().into_iter().map(|it| (it, vec![])).collect();
        let (mut rows, mut unknown) = (Vec::new(), BTreeSet::from_iter(self.names()));
        for row in list(query).await? {
            let mut keys = vec![row.uid.to_string(), row.name.to_lowercase()];
            if may_be_successor(&row.name) && !globs.iter().any(|it| it.matches(&keys[1])) {
                keys.push(real_name(&*cx.instance(row.uid).await?).to_lowercase());
                keys.dedup();
            }
            let fits = |name: &String| globs.iter().any(|glob| glob.matches(name));
            let mut is_match = keys[1..].iter().any(fits);
            for key in &keys {
                if let Some(holders) = names.get_mut(key) {
                    holders.extend((!row.is_deleted && !is_bare(&row)).then_some(row.uid));
                    unknown.remove(key);
                    is_match = true;
                }
            }
            rows.extend(is_match.then_some(row));
        }
        if let Some((name, holders)) = names.iter().find(|(_, it)| it.len() > 1) {
            let ids = Vec::from_iter(holders.iter().map(ToString::to_string)).join(", ");
            let cause = format!("several instances are called {name:?}: {ids}. Use a UUID");
            return Err(Error::new(ErrorKind::Conflict, cause));
        }
        if !unknown.is_empty() {
            // What is deleted was named rightly, so the same names can be used again.
            let all = InstanceQuery {
                include_deleted: true,
                ..InstanceQuery::default()
            };
            for row in list(&all).await? {
                unknown.remove(&row.uid.to_string());
                unknown.remove(&row.name.to_lowercase());
            }
        }
        let missing = |name| format!("no instance is called {name:?}");
        Error::all((unknown.into_iter()).map(|it| Error::new(ErrorKind::NotFound, missing(it))))?;
        Ok(rows)
    }

    /// The platform's statuses are not a closed set, so a mistyped one cannot be refused.
    fn filter_by_status(&self, cx: &Context, rows: &mut Vec<InstanceRow>) {
        let Some(status) = &self.status else { return };
        let statuses = BTreeSet::from_iter(rows.iter().map(|row| row.status.to_lowercase()));
        if !statuses.is_empty() && !statuses.contains(status) {
            let found = Vec::from_iter(statuses).join(", ");
            let cause = format!("none has the status {status:?}; the statuses in use are: {found}");
            cx.warn("No instance matches", cause);
        }
        rows.retain(|row| row.status.to_lowercase() == *status);
    }

    fn filter_by_age(&self, cx: &Context, rows: &mut Vec<InstanceRow>) {
        if self.older_than.or(self.newer_than).is_none() {
            return;
        }
        let ageless = rows.iter().filter(|row| row.created.is_none()).count();
        if ageless > 0 {
            let cause = format!("the platform does not say when {ageless} of them were created");
            cx.warn("Some instances are left out", cause);
        }
        let ages = self.older_than.unwrap_or_default()..self.newer_than.unwrap_or(Duration::MAX);
        rows.retain(|row| row.age().is_some_and(|age| ages.contains(&age)));
    }
}

fn is_glob(pattern: &str) -> bool {
    pattern.contains(['*', '?'])
}

/// `row` with its service's name.
pub(super) fn named(mut row: InstanceRow, catalog: &Catalog) -> InstanceRow {
    row.service_name = catalog.service_by_id(row.service).map(|it| it.name.clone());
    row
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

impl AsSpec for InstanceRow {
    type Model = Spec;

    fn as_spec(&self) -> Spec {
        let service = self.service_name.clone();
        Spec::existing(service.unwrap_or(self.service.to_string()), self.uid)
    }
}

impl Client {
    /// The instances in `selection`, sorted by name. A row can be passed to any verb.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::Selection;
    ///
    /// for row in client.select(&Selection::new(["dev-*"]).service("postgres")).await? {
    ///     println!("{} is {:?} old", row.name, row.age());
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// `NotFound` for a plain name that no instance has or had, and `Conflict` if several have it.
    pub async fn select(&self, selection: &Selection) -> Result<Vec<InstanceRow>> {
        Box::pin(selection.read(&self.context(), self.engine()?.catalog())).await
    }
}
