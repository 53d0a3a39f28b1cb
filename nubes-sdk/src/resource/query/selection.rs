//! Picking instances out of an account. Every listing with a filter, in every frontend, comes here.

mod lookup;
mod patterns;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use futures_util::future::join_all;

pub use self::lookup::locate;
use self::lookup::{check_known, look_up, look_up_in_list};
use self::patterns::Patterns;
use crate::client::{InstanceQuery, InstanceRow, add_creation_times};
use crate::contract::Catalog;
use crate::resource::context::Context;
use crate::resource::observe::{holder, stem};
use crate::{Error, ErrorKind, InstanceUid, Result, ServiceId};

/// The statuses that the platform is known to give.
pub const USUAL_STATUSES: [&str; 4] = ["running", "suspended", "not created", "deleted"];

/// Which instances [`Client::select`](crate::Client::select) gives. The platform's own helper instances are left out.
#[derive(Debug, Clone)]
#[must_use]
pub struct Selection {
    patterns: Vec<String>,
    excluded: Vec<String>,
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
            excluded: Vec::new(),
            services: Vec::new(),
            name_part: None,
            status: None,
            older_than: None,
            newer_than: None,
            with_hidden: false,
        }
    }

    /// Not those that match this UUID, name or glob. A further call adds a pattern.
    ///
    /// A plain name that no instance has or had is an error, since a mistyped one would spare nothing.
    pub fn exclude(mut self, pattern: impl Into<String>) -> Self {
        self.excluded.push(pattern.into());
        self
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

    /// Whether a plain name or UUID, and not only a glob, may mean a row.
    #[cfg(feature = "tools")]
    pub(crate) fn is_named(&self) -> impl Fn(&InstanceRow) -> bool {
        let plain = Patterns::new(&self.patterns).plain.into_iter();
        let plain: HashSet<String> = plain.map(str::to_lowercase).collect();
        move |row| {
            let name = row.name.to_lowercase();
            let keys = [&row.uid.to_string(), &name, stem(&name)];
            keys.iter().any(|key| plain.contains(*key))
        }
    }

    /// The instances, sorted by name.
    pub(crate) async fn read(&self, cx: &Context, catalog: &Catalog) -> Result<Vec<InstanceRow>> {
        let mut rows = self.read_without_ages(cx, catalog).await?;
        if !self.goes_by_age() {
            add_ages(cx, &mut rows).await?;
        }
        Ok(rows)
    }

    /// The same, with no request made only to learn when they were created.
    pub(crate) async fn read_without_ages(
        &self,
        cx: &Context,
        catalog: &Catalog,
    ) -> Result<Vec<InstanceRow>> {
        self.refuse_blanks()?;
        let wanted = Patterns::new(&self.patterns);
        let excluded = Patterns::new(&self.excluded);
        let services = self.services.iter().map(|it| service_id(catalog, it));
        let services = services.collect::<Result<Vec<_>>>()?;
        let is_in_services =
            |row: &InstanceRow| services.is_empty() || services.contains(&row.service);
        let scope = InstanceQuery {
            service: match services[..] {
                [only] => Some(only),
                _ => None,
            },
            include_deleted: self.with_hidden,
            skip_auxiliary: !self.with_hidden,
            ..InstanceQuery::default()
        };

        // Globs are matched here: that the platform's search finds every substring is not certain.
        let mut candidates: HashMap<InstanceUid, InstanceRow> = HashMap::new();
        let found = if wanted.has_globs() {
            for row in cx.rows(&scope).await?.iter() {
                if wanted.matches_glob(&row.name) || wanted.matches_glob(stem(&row.name)) {
                    candidates.insert(row.uid, row.clone());
                }
            }
            look_up_in_list(cx, &scope, &wanted.plain).await?
        } else {
            look_up(cx, &scope, &wanted.plain).await?
        };
        let mut named = HashSet::new();
        let mut unseen = Vec::new();
        for (text, rows) in &found {
            if rows.is_empty() {
                unseen.push(text.as_str());
            }
            let rows = Vec::from_iter(rows.iter().filter(|row| is_in_services(row)));
            holder(&rows, text)?;
            named.extend(rows.iter().map(|row| row.uid));
            candidates.extend(rows.into_iter().map(|row| (row.uid, row.clone())));
        }
        let mut rows = Vec::from_iter(candidates.into_values().filter(is_in_services));
        unseen.extend(unseen_among(&rows, &excluded.plain));
        check_known(cx, &unseen).await?;

        rows.sort_by(|one, other| (&one.name, one.uid).cmp(&(&other.name, other.uid)));
        rows.retain(|row| !excluded.matches_row(row));
        if let Some(part) = &self.name_part {
            rows.retain(|row| row.name.to_lowercase().contains(part));
        }
        self.filter_by_status(cx, &mut rows);
        let mut rows = filter_successors(cx, rows, &named, &wanted, &excluded).await?;
        if self.goes_by_age() {
            add_ages(cx, &mut rows).await?;
            self.filter_by_age(cx, &mut rows);
        }
        let rows = rows.into_iter().map(|row| with_service_name(row, catalog));
        Ok(rows.collect())
    }

    fn refuse_blanks(&self) -> Result<()> {
        let filters = self.name_part.iter().chain(&self.status);
        let mut texts = filters.chain(&self.patterns).chain(&self.excluded);
        if texts.any(|text| text.trim().is_empty()) {
            let cause =
                "a name, a pattern or a status is empty, as from a variable that is not set";
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
        Ok(())
    }

    fn goes_by_age(&self) -> bool {
        self.older_than.is_some() || self.newer_than.is_some()
    }

    /// The platform's statuses are not a closed set, so a mistyped one cannot be refused.
    fn filter_by_status(&self, cx: &Context, rows: &mut Vec<InstanceRow>) {
        let Some(status) = &self.status else { return };
        let statuses = BTreeSet::from_iter(rows.iter().map(|row| row.status.to_lowercase()));
        let is_known = statuses.contains(status) || USUAL_STATUSES.contains(&status.as_str());
        if !is_known && !statuses.is_empty() {
            let found = Vec::from_iter(statuses).join(", ");
            let cause = format!("none has the status {status:?}; the statuses in use are: {found}");
            cx.warn("No instance matches", cause);
        }
        rows.retain(|row| row.status.to_lowercase() == *status);
        for row in rows {
            row.is_picked_by_status = true;
        }
    }

    fn filter_by_age(&self, cx: &Context, rows: &mut Vec<InstanceRow>) {
        let ageless = rows.iter().filter(|row| row.created.is_none()).count();
        if ageless > 0 {
            let cause = format!("the platform does not say when {ageless} of them were created");
            cx.warn("Some instances are left out", cause);
        }
        let ages = self.older_than.unwrap_or_default()..self.newer_than.unwrap_or(Duration::MAX);
        rows.retain(|row| row.age().is_some_and(|age| ages.contains(&age)));
    }
}

async fn add_ages(cx: &Context, rows: &mut [InstanceRow]) -> Result<()> {
    let reads = add_creation_times(cx.run().api()?, rows);
    cx.options().guard(reads).await
}

/// Those of `texts` that are the UUID or the name of none of `rows`.
fn unseen_among<'a>(rows: &[InstanceRow], texts: &[&'a str]) -> Vec<&'a str> {
    let mut keys = HashSet::new();
    for row in rows {
        let name = row.name.to_lowercase();
        keys.extend([row.uid.to_string(), stem(&name).to_owned(), name]);
    }
    let unseen = texts.iter().filter(|it| !keys.contains(&it.to_lowercase()));
    unseen.copied().collect()
}

/// Settles the rows that are called `NAME-rN`, where it matters whether they answer to `NAME`.
/// Only those are read. One that cannot be read is left out, with a warning.
async fn filter_successors(
    cx: &Context,
    rows: Vec<InstanceRow>,
    named: &HashSet<InstanceUid>,
    wanted: &Patterns<'_>,
    excluded: &Patterns<'_>,
) -> Result<Vec<InstanceRow>> {
    let mut checks = Vec::new();
    for row in &rows {
        let is_wanted = named.contains(&row.uid) || wanted.matches_glob(&row.name);
        checks.push(async move {
            if is_wanted && !excluded.matches(stem(&row.name)) {
                return Ok::<_, Error>(true);
            }
            let name = cx.real_name_of(row).await?;
            Ok((is_wanted || wanted.matches_glob(&name)) && !excluded.matches(&name))
        });
    }
    let verdicts = join_all(checks).await;
    let mut kept = Vec::new();
    for (row, verdict) in rows.into_iter().zip(verdicts) {
        match verdict {
            Ok(true) => kept.push(row),
            Ok(false) => {}
            Err(error) if is_about_one_instance(&error) => {
                cx.warn("An instance is left out", error.message());
            }
            Err(error) => return Err(error),
        }
    }
    Ok(kept)
}

/// Whether the failed read of an instance leaves hope for the reads of others.
pub fn is_about_one_instance(error: &Error) -> bool {
    error.may_refuse_request() || error.kind() == ErrorKind::Protocol
}

/// `row` with its service's name.
pub fn with_service_name(mut row: InstanceRow, catalog: &Catalog) -> InstanceRow {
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
