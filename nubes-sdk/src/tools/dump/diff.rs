//! What differs between two catalogs, and whether it breaks a configuration.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::contract::{Catalog, OperationSpec, ParamSpec, ServiceSpec};
use crate::value::{Field, OperationKind, Rules};

/// One difference. Ids are not compared: they belong to an installation, and nothing rests on them.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Difference {
    /// The service, then the operation, the parameter and the member, as far as they apply.
    pub place: Vec<String>,
    /// The field of the YAML file; `None` for the thing as a whole.
    pub field: Option<String>,
    /// What happened to it.
    pub edit: Edit,
    /// The field's old value.
    pub old: Option<Value>,
    /// The field's new value.
    pub new: Option<Value>,
    /// Whether a configuration that worked may stop working.
    pub breaking: bool,
}

/// What happened to a thing or a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Edit {
    /// It is new.
    Added,
    /// It is gone.
    Removed,
    /// It has another value.
    Changed,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 60;
        let short = |value: &Value| {
            let text = value.to_string();
            match text.char_indices().nth(LONGEST) {
                Some((end, _)) => format!("{}...", &text[..end]),
                None => text,
            }
        };
        write!(f, "{}: ", self.place.join("."))?;
        let field = self.field.as_deref().unwrap_or_default();
        match (self.old.as_ref().map(short), self.new.as_ref().map(short)) {
            (Some(old), Some(new)) => write!(f, "{field} {old} -> {new}"),
            (Some(old), None) => write!(f, "{field} removed (was {old})"),
            (None, Some(new)) => write!(f, "{field} added: {new}"),
            (None, None) if self.edit == Edit::Added => f.write_str("added"),
            (None, None) => f.write_str("removed"),
        }
    }
}

/// Everything in which `new` differs from `old`. Services are paired by id.
pub fn diff(old: &Catalog, new: &Catalog) -> Vec<Difference> {
    let mut found = Vec::new();
    for service in old.services() {
        match new.service_by_id(service.service_id) {
            Some(other) => found.extend(of_service(service, other)),
            None => found.push(whole(&[&service.name], Edit::Removed, true)),
        }
    }
    for service in new.services() {
        if old.service_by_id(service.service_id).is_none() {
            found.push(whole(&[&service.name], Edit::Added, false));
        }
    }
    found
}

pub(super) fn of_service(old: &ServiceSpec, new: &ServiceSpec) -> Vec<Difference> {
    let mut found = fields(&[&old.name], old, new, |field| field == "name");
    for operation in &old.operations {
        let place = [old.name.as_str(), &operation.name];
        match new.operation(&operation.name) {
            Some(other) => found.extend(of_operation(&place, operation, other)),
            None => found.push(whole(&place, Edit::Removed, true)),
        }
    }
    for operation in &new.operations {
        if old.operation(&operation.name).is_none() {
            found.push(whole(&[&old.name, &operation.name], Edit::Added, false));
        }
    }
    found
}

fn of_operation(place: &[&str], old: &OperationSpec, new: &OperationSpec) -> Vec<Difference> {
    let mut found = fields(place, old, new, |_| false);
    found.extend(of_params(place, &old.params, &new.params));
    found
}

fn of_params(parent: &[&str], old: &[ParamSpec], new: &[ParamSpec]) -> Vec<Difference> {
    let mut found = Vec::new();
    for param in old {
        let place = [parent, &[&param.code]].concat();
        let Some(other) = ParamSpec::find(new, &param.code) else {
            found.push(whole(&place, Edit::Removed, true));
            continue;
        };
        found.extend(fields(&place, param, other, |field| {
            breaks(field, param, other)
        }));
        found.extend(of_params(&place, &param.sub_params, &other.sub_params));
    }
    for param in new {
        if ParamSpec::find(old, &param.code).is_none() {
            let needed = Field::of(param).is_needed(OperationKind::Create);
            let place = [parent, &[&param.code]].concat();
            found.push(whole(&place, Edit::Added, needed));
        }
    }
    found
}

/// Whether the change to `field` refuses or renames something that `old` took.
fn breaks(field: &str, old: &ParamSpec, new: &ParamSpec) -> bool {
    let (was, is) = (Field::of(old), Field::of(new));
    let (before, after) = (Rules::new(&was, old), Rules::new(&is, new));
    let higher_floor = after.least > before.least;
    match field {
        "code" => was.attribute != is.attribute,
        "data_type" => {
            std::mem::discriminant(&was.kind) != std::mem::discriminant(&is.kind) || higher_floor
        }
        "required" | "default" => {
            is.is_needed(OperationKind::Create) && !was.is_needed(OperationKind::Create)
        }
        "value_list" => {
            let dropped = |value| !after.allowed.contains(value);
            !after.allowed_is_local
                && !after.allowed.is_empty()
                && (before.allowed.is_empty() || before.allowed.iter().any(dropped))
        }
        "minvalue" => higher_floor,
        "minlength" => after.shortest > before.shortest,
        "maxvalue" => is_lower(after.most, before.most),
        "maxlength" => is_lower(after.longest, before.longest),
        "regex" => after.pattern.is_some() && after.pattern != before.pattern,
        "ref_svc_id" => old.ref_svc_id.is_some(),
        // Terraform refuses an output that has become sensitive and is not marked so, and it
        // prints a value that no longer is.
        "is_sensitive" => is.secret != was.secret,
        _ => false,
    }
}

fn is_lower<T: Ord>(ceiling: Option<T>, former: Option<T>) -> bool {
    ceiling.is_some_and(|ceiling| former.is_none_or(|former| ceiling < former))
}

fn whole(place: &[&str], edit: Edit, breaking: bool) -> Difference {
    Difference {
        place: place.iter().map(|&part| part.to_owned()).collect(),
        field: None,
        edit,
        old: None,
        new: None,
        breaking,
    }
}

/// Compares what the two would write, so that fields we do not know count too.
fn fields<T: Serialize>(
    place: &[&str],
    old: &T,
    new: &T,
    breaks: impl Fn(&str) -> bool,
) -> Vec<Difference> {
    let [old, new] = [old, new].map(|spec| {
        let written = serde_json::to_value(spec).and_then(serde_json::from_value);
        let mut fields: BTreeMap<String, Value> = written.unwrap_or_default();
        fields.retain(|key, _| !["id", "operations", "params", "sub_params"].contains(&&**key));
        fields
    });
    let keys = BTreeSet::from_iter(old.keys().chain(new.keys()));
    let difference = |key: &String| {
        let edit = match (old.get(key), new.get(key)) {
            (old, new) if old == new => return None,
            (None, _) => Edit::Added,
            (_, None) => Edit::Removed,
            _ => Edit::Changed,
        };
        Some(Difference {
            field: Some(key.clone()),
            old: old.get(key).cloned(),
            new: new.get(key).cloned(),
            ..whole(place, edit, breaks(key))
        })
    };
    keys.into_iter().filter_map(difference).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compare(old: &str, new: &str) -> Vec<Difference> {
        let [old, new] = [old, new].map(|params| {
            let operation = format!("{{name: create, id: 1, params: [{params}]}}");
            let text = format!("{{name: app, service_id: 1, operations: [{operation}]}}");
            Catalog::from_iter([serde_yaml::from_str::<ServiceSpec>(&text).unwrap()])
        });
        diff(&old, &new)
    }

    #[test]
    fn a_narrower_rule_breaks_and_the_way_back_does_not() {
        let wide_and_narrow = [
            ("maxvalue: 9", "maxvalue: 5"),
            ("", "maxlength: 5"),
            ("minvalue: 1", "minvalue: 2"),
            ("", "minlength: 2"),
            ("", "regex: ^a"),
            ("value_list: [a, b]", "value_list: [a]"),
            ("", "value_list: [a]"),
            ("required: false", "required: true"),
            ("required: true, default: x", "required: true"),
            ("data_type: integer >= 0", "data_type: integer > 0"),
        ];
        for pair in wide_and_narrow {
            let [wide, narrow] = [pair.0, pair.1].map(|rule| format!("{{code: a, {rule}}}"));
            let breaking = |old, new| Vec::from_iter(compare(old, new).iter().map(|d| d.breaking));
            assert_eq!(breaking(&wide, &narrow), [true], "{narrow}");
            assert_eq!(breaking(&narrow, &wide), [false], "{wide}");
        }
    }

    #[test]
    fn gained_and_lost_secrecy_both_break() {
        let (plain, secret) = ("{code: a}", "{code: a, is_sensitive: true}");
        assert!(compare(plain, secret)[0].breaking);
        assert!(compare(secret, plain)[0].breaking);
    }

    #[test]
    fn a_new_parameter_breaks_only_if_users_must_set_it() {
        let added = "{code: a}, {code: b, required: true, default: x}, {code: c, required: true}";
        let breaking = Vec::from_iter(compare("", added).iter().map(|found| found.breaking));
        assert_eq!(breaking, [false, false, true]);
    }

    #[test]
    fn ids_are_no_difference_and_unknown_fields_of_members_are() {
        let found = compare(
            "{code: a, id: 1, sub_params: [{code: b, unit: MB}]}",
            "{code: a, id: 2, sub_params: [{code: b, unit: GB}]}",
        );
        let lines = Vec::from_iter(found.iter().map(ToString::to_string));
        assert_eq!(lines, [r#"app.create.a.b: unit "MB" -> "GB""#]);
    }
}
