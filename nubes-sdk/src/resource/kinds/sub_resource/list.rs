//! Seeing sub-resources in their parent's state, under the plural of their noun.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value as Json;

use crate::client::Instance;
use crate::contract::conventions::Convention;
use crate::resource::model::{Existence, Sight};
use crate::resource::schema::{Definition, Params};
use crate::value::{Field, Kind, Value};

/// One kind's list, as a parent shows it.
pub struct List<'a> {
    def: &'a Definition,
    rows: Option<&'a Json>,
}

/// Where the rows of each name are, by that name in lower case. `None` if there is no list that we
/// understand, and absence then proves nothing.
pub struct Index(Option<HashMap<String, Vec<Position>>>);

enum Position {
    Key(String),
    Number(usize),
}

/// The key under which a parent lists the sub-resources `noun`.
pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with('s') => noun.to_owned(),
        None => format!("{noun}s"),
    }
}

/// The field in which sub-resources of one name may differ, such as a record's type.
pub fn variant(def: &Definition) -> Option<&Field> {
    def.fields
        .all()
        .iter()
        .find(|it| it.follows(Convention::Variant))
}

impl<'a> List<'a> {
    pub fn of(def: &'a Definition, plural: &str, parent: &'a Instance) -> Self {
        let plain = |key: &str| key.replace('_', "").to_ascii_lowercase();
        let mut entries = parent.out.iter().chain(&parent.params);
        let rows = entries
            .find(|(key, _)| plain(key) == plain(plural))
            .map(|(_, rows)| rows);
        Self { def, rows }
    }

    /// Reads only the name of each row, since a list may be long and most rows are never asked for.
    pub fn index(&self) -> Index {
        let positions = match self.rows {
            Some(Json::Object(rows)) => Vec::from_iter(rows.keys().cloned().map(Position::Key)),
            Some(Json::Array(rows)) => {
                let is_blank = |row: &Json| {
                    row.is_null() || row == "" || row.as_object().is_some_and(|it| it.is_empty())
                };
                (0..rows.len())
                    .filter(|at| !is_blank(&rows[*at]))
                    .map(Position::Number)
                    .collect()
            }
            _ => return Index(None),
        };
        let mut named = HashMap::<_, Vec<_>>::with_capacity(positions.len());
        for position in positions {
            let Some(mut name) = self.name_at(&position) else {
                return Index(None);
            };
            name.make_ascii_lowercase();
            named.entry(name).or_default().push(position);
        }
        Index(Some(named))
    }

    /// What the list says of the sub-resource that `values` name.
    pub fn see(&self, index: &Index, values: &Params) -> Sight {
        let (Some(index), Some(name)) = (&index.0, self.def.name_in(values)) else {
            return Sight::new(Existence::Unlisted, Params::default());
        };
        let positions = index.get(&name.to_ascii_lowercase()).into_iter().flatten();
        let mut rows = Vec::from_iter(positions.map(|it| self.row(it, self.def.fields.all())));
        // The platform may change a user's letter case. Data must match exactly: we may delete it.
        let is_exact = |row: &Params| self.def.name_in(row).as_ref() == Some(&name);
        if !self.def.is_disposable() || (variant(self.def).is_none() && rows.iter().any(is_exact)) {
            rows.retain(is_exact);
        }
        let wanted = self
            .variant_in(values)
            .or_else(|| self.variant_in(rows.first()?));
        let is_own = |row: &Params| self.variant_in(row).is_none_or(|it| Some(it) == wanted);
        let (own, others): (Vec<_>, Vec<_>) = rows.into_iter().partition(is_own);
        let mut namesakes = Vec::from_iter(others.iter().filter_map(|it| self.variant_in(it)));
        namesakes.sort();
        namesakes.dedup();
        let existence = if own.is_empty() {
            Existence::Absent
        } else {
            Existence::Present
        };
        let shown = self.merge(&own);
        // The platform's change of the letter case in a user's name is no reason for a replacement.
        let values = self
            .def
            .fields
            .params(|field| match (shown.get(field), values.get(field)) {
                (Value::String(shown), Value::String(own))
                    if field.follows(Convention::NamesUser) && shown.eq_ignore_ascii_case(own) =>
                {
                    own.as_str().into()
                }
                (shown, _) => shown.clone(),
            });
        Sight {
            variants: namesakes,
            ..Sight::new(existence, values)
        }
    }

    /// All that are listed, by name, each with its values, or with none if it has a namesake.
    pub fn all(&self) -> Option<BTreeMap<String, Option<Params>>> {
        let mut named = BTreeMap::<String, Vec<Params>>::new();
        for position in self.index().0?.values().flatten() {
            let row = self.row(position, self.def.fields.all());
            let name = self.def.name_in(&row)?;
            let name = if variant(self.def).is_some() {
                name.to_ascii_lowercase()
            } else {
                name
            };
            named.entry(name).or_default().push(row);
        }
        let sole = |rows: Vec<Params>| {
            let are_alike = rows
                .iter()
                .all(|row| self.variant_in(row) == self.variant_in(&rows[0]));
            Some((
                self.def.name_in(&rows[0])?,
                are_alike.then(|| self.merge(&rows)),
            ))
        };
        named.into_values().map(sole).collect()
    }

    fn variant_in(&self, values: &Params) -> Option<String> {
        Some(values.get(variant(self.def)?).as_str()?.to_uppercase())
    }

    /// Joins the rows of one sub-resource that is listed once for each of its values.
    fn merge(&self, rows: &[Params]) -> Params {
        self.def
            .fields
            .params(|field| match rows.first().map(|row| row.get(field)) {
                Some(Value::List(_)) => {
                    Value::List(rows.iter().flat_map(|row| row.get(field).items()).collect())
                }
                first => first.cloned().unwrap_or_default(),
            })
    }

    /// A row's name. Most rows spell it out, which spares building their values.
    fn name_at(&self, position: &Position) -> Option<String> {
        if let ([only], Position::Number(at), Some(rows)) =
            (&*self.def.identity, position, self.rows)
            && matches!(only.kind, Kind::Text)
            && let Some(name) = rows[at][&only.code].as_str()
            && name.starts_with(|first: char| first.is_ascii())
        {
            return Some(name.to_owned());
        }
        self.def.name_in(&self.row(position, &self.def.identity))
    }

    /// The values of `fields` in one row. A row may also be a bare name, or be keyed by its name.
    fn row(&self, position: &Position, fields: &[Field]) -> Params {
        let rows = self.rows.unwrap_or(&Json::Null);
        let (name, row) = match position {
            Position::Key(key) => (Some(key.as_str()), &rows[key]),
            Position::Number(at) => (rows[at].as_str().or(rows[at]["name"].as_str()), &rows[at]),
        };
        let value = |field: &Field| {
            let mut members = row.as_object().into_iter().flatten();
            let shown = members.find(|(key, _)| key.eq_ignore_ascii_case(&field.code));
            let shown = shown.map(|(_, json)| Value::from(json)).unwrap_or_default();
            let is_whole_name =
                matches!(self.def.identity.as_slice(), [only] if only.code == field.code);
            match (&field.kind, field.normalize(&shown)) {
                (Kind::Text, value) if value.is_blank() && is_whole_name => name.into(),
                (Kind::Entries(_), _) => field.shown_entries(&shown),
                (_, value) => value,
            }
        };
        fields.iter().map(|field| (field, value(field))).collect()
    }
}
