//! Seeing sub-resources in their parent's state, under the plural of their noun.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::ChildType;
use crate::client::Instance;
use crate::contract::conventions::Convention;
use crate::resource::Context;
use crate::value::{Field, Kind, Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Result};

/// What a parent's state says of one sub-resource.
#[derive(Debug, Default)]
pub(super) struct Sighting {
    /// Whether there is a list that we understand. Without one, absence proves nothing.
    pub has_list: bool,
    /// Its values in normal form, as far as they are shown, if it is listed.
    pub values: Option<Object>,
    /// The other variants under its name, such as records of another type.
    pub siblings: Vec<String>,
}

/// A parent's list of one kind: the rows in normal form, by name in lower case. `None` if it shows none.
pub(in crate::resource) struct List(Option<HashMap<String, Vec<Object>>>);

impl Sighting {
    pub fn is_absent(&self) -> bool {
        self.has_list && self.values.is_none()
    }

    /// Refuses a write that the platform would also apply to the siblings.
    pub fn check_alone(&self, what: &str, way_out: &str) -> Result<()> {
        if self.siblings.is_empty() {
            return Ok(());
        }
        let cause = format!(
            "{what} shares its name with {}. The platform changes and deletes by name alone, so \
             those would be lost. Nothing was changed. {way_out}",
            self.siblings.join(", ")
        );
        Err(Error::new(ErrorKind::Protected, cause))
    }
}

impl ChildType {
    /// The key under which the parent lists this kind, and which claims are made on.
    pub(super) fn plural(&self) -> String {
        match self.noun.strip_suffix('y') {
            Some(stem) => format!("{stem}ies"),
            None if self.noun.ends_with('s') => self.noun.clone(),
            None => format!("{}s", self.noun),
        }
    }

    /// Those that `parent` lists, by name, each with its values in normal form, or with none if it
    /// shares its name with another variant. `None` if it shows no list.
    pub fn shown_in(&self, parent: &Instance) -> Option<BTreeMap<String, Option<Object>>> {
        let mut named = BTreeMap::<String, Vec<Object>>::new();
        for row in self.rows(parent)? {
            let mut name = self.name_in(&row)?;
            if self.variant().is_some() {
                name.make_ascii_lowercase();
            }
            named.entry(name).or_default().push(row);
        }
        let variant = |row: &Object| Some(row.get(&self.variant()?.code)?.to_text().to_uppercase());
        let sole = |(name, rows): (String, Vec<Object>)| {
            let alike = rows.iter().all(|row| variant(row) == variant(&rows[0]));
            let name = self.name_in(&rows[0]).unwrap_or(name);
            (name, rows.into_iter().reduce(merge).filter(|_| alike))
        };
        Some(named.into_iter().map(sole).collect())
    }

    /// Looks for the sub-resource that `values` name.
    pub(super) fn sight(&self, parent: &Instance, values: &Object) -> Sighting {
        self.sight_in(&self.list(parent), values)
    }

    /// [`ChildType::sight`] for a refresh or a plan, in which all of one parent share its list.
    pub(super) async fn sight_shared(
        &self,
        cx: &Context,
        parent: InstanceUid,
        values: &Object,
    ) -> Result<Sighting> {
        let (key, writes) = ((parent, self.noun.clone()), cx.run().runner()?.writes());
        let read = async { Ok(Arc::new(self.list(&*cx.instance(parent).await?))) };
        let list = cx.run().lists.get(writes, key, read).await?;
        Ok(self.sight_in(&list, values))
    }

    fn list(&self, parent: &Instance) -> List {
        List(self.rows(parent).map(|rows| {
            let mut named = HashMap::<_, Vec<_>>::new();
            for row in rows {
                let name = self.name_in(&row).unwrap_or_default();
                named
                    .entry(name.to_ascii_lowercase())
                    .or_default()
                    .push(row);
            }
            named
        }))
    }

    fn sight_in(&self, list: &List, values: &Object) -> Sighting {
        let (Some(list), Some(name)) = (&list.0, self.name_in(values)) else {
            return Sighting::default();
        };
        let rows = list
            .get(&name.to_ascii_lowercase())
            .cloned()
            .unwrap_or_default();
        // The platform may change a user's letter case. Data must match exactly: we may delete it.
        let exact = self.policy.is_data
            || (self.variant().is_none()
                && rows
                    .iter()
                    .any(|row| self.name_in(row).as_ref() == Some(&name)));
        let named = rows
            .into_iter()
            .filter(|row| !exact || self.name_in(row).as_ref() == Some(&name));
        let variant = |row: &Object| Some(row.get(&self.variant()?.code)?.to_text().to_uppercase());
        let named: Vec<Object> = named.collect();
        let wanted = variant(values).or_else(|| variant(named.first()?));
        let (own, others): (Vec<_>, Vec<_>) = named
            .into_iter()
            .partition(|row| variant(row).is_none() || variant(row) == wanted);
        let mut siblings: Vec<String> = others.iter().filter_map(variant).collect();
        siblings.sort();
        siblings.dedup();
        Sighting {
            has_list: true,
            values: own
                .into_iter()
                .reduce(merge)
                .map(|row| self.respell(row, values)),
            siblings,
        }
    }

    /// `row` with each user's name in it as `values` spell it, so that the platform's change of
    /// its letter case is no reason for a replacement.
    fn respell(&self, mut row: Object, values: &Object) -> Object {
        for field in self.params.fields() {
            if let (Some(Value::String(shown)), Some(own)) =
                (row.get_mut(&field.code), values.at(&field.code).as_str())
                && field.follows(Convention::NamesUser)
                && shown.eq_ignore_ascii_case(own)
            {
                own.clone_into(shown);
            }
        }
        row
    }

    /// The values that `parent` shows of the sub-resource that `values` name, if any.
    pub(super) fn shown(&self, parent: &Instance, values: &Object) -> Object {
        self.sight(parent, values).values.unwrap_or_default()
    }

    /// The field in which sub-resources of one name may differ.
    pub(super) fn variant(&self) -> Option<&Field> {
        self.params
            .fields()
            .iter()
            .find(|field| field.follows(Convention::Variant))
    }

    /// The parent's list in normal form, unless it has none or one row of it has no name.
    fn rows(&self, parent: &Instance) -> Option<Vec<Object>> {
        let plural = self.plural().replace('_', "");
        let mut entries = parent.out.iter().chain(&parent.params);
        let (_, list) =
            entries.find(|(key, _)| key.replace('_', "").eq_ignore_ascii_case(&plural))?;
        let rows: Vec<Object> = match Value::from(list) {
            Value::Object(by_name) => by_name
                .iter()
                .map(|(name, row)| self.row(Some(name), row))
                .collect(),
            Value::List(rows) => rows
                .iter()
                .filter(|row| !row.is_blank())
                .map(|row| self.row(row.as_str().or(row.at("name").as_str()), row))
                .collect(),
            _ => return None,
        };
        rows.iter()
            .all(|row| self.name_in(row).is_some())
            .then_some(rows)
    }

    fn row(&self, name: Option<&str>, row: &Value) -> Object {
        let mut values = self.params.normalize(row);
        for field in self
            .params
            .fields()
            .iter()
            .filter(|f| matches!(f.kind, Kind::Entries(_)))
        {
            let mut shown = row.as_object().into_iter().flatten();
            if let Some((_, shown)) = shown.find(|(key, _)| key.eq_ignore_ascii_case(&field.code)) {
                values.insert(field.code.clone(), field.shown_entries(shown));
            }
        }
        if let (Some(name), [only]) = (name, self.identity.as_slice())
            && matches!(only.kind, Kind::Text)
            && values.at(&only.code).is_blank()
        {
            values.insert(only.code.clone(), name.into());
        }
        values
    }
}

/// Joins the rows of one sub-resource that is listed once for each of its values.
fn merge(mut all: Object, row: Object) -> Object {
    for (code, value) in row {
        if let (Some(Value::List(entries)), Value::List(more)) = (all.get_mut(&code), value) {
            entries.extend(more);
        }
    }
    all
}
