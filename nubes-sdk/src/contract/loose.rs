//! Other spellings of the contract's fields. The Go provider's generator writes some of them in
//! whatever JSON type the API used.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use serde_json::Value;
use serde_yaml::Value as Yaml;

/// Fields that we do not know, kept so that a dump loses nothing.
pub type Extra = BTreeMap<String, Value>;

/// Text as it is, and anything else as JSON.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn unless_null(value: Value) -> Option<String> {
    (!value.is_null()).then(|| text_of(&value))
}

/// Any value as text.
pub fn text<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    Value::deserialize(from).map(unless_null)
}

/// Codes between commas, or a list of them.
pub fn codes<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(from)? {
        Value::Array(codes) => codes
            .into_iter()
            .filter_map(unless_null)
            .reduce(|all, code| format!("{all},{code}")),
        other => unless_null(other),
    })
}

/// A whole number, also as `"7"` or `7.0`. Blank text is no limit.
pub fn limit<'de, D: Deserializer<'de>, T: std::str::FromStr>(
    from: D,
) -> Result<Option<T>, D::Error> {
    let Some(text) = text(from)?.filter(|text| !text.trim().is_empty()) else {
        return Ok(None);
    };
    let digits = text.trim().strip_suffix(".0").unwrap_or(text.trim());
    let bad = |_| D::Error::custom(format!("the limit {text:?} must be a whole number"));
    digits.parse().map(Some).map_err(bad)
}

/// A list, or null for an empty one.
pub fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

/// Writes further fields in any format.
pub fn extra<S: Serializer>(extra: &Extra, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(extra.iter().map(|(key, value)| (key, yaml_of(value))))
}

/// The same value for a YAML writer, which cannot take serde_json's exact numbers.
pub fn yaml_of(value: &Value) -> Yaml {
    match value {
        Value::Null => Yaml::Null,
        Value::Bool(flag) => Yaml::Bool(*flag),
        Value::Number(number) => {
            (number.as_str().parse().map(Yaml::Number)).unwrap_or_else(|_| number.as_str().into())
        }
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(yaml_of).collect(),
        Value::Object(members) => {
            let members = members
                .iter()
                .map(|(key, it)| (key.as_str().into(), yaml_of(it)));
            Yaml::Mapping(members.collect())
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::contract::{OperationSpec, ParamSpec};

    fn param(fields: &str) -> Result<ParamSpec, serde_yaml::Error> {
        serde_yaml::from_str(&format!("{{code: size, {fields}}}"))
    }

    #[test]
    fn a_default_of_any_type_is_read_as_text() {
        let cases = [
            ("5", Some("5")),
            ("true", Some("true")),
            ("007", Some("007")),
            ("[a, 1]", Some(r#"["a",1]"#)),
            ("{cpu: 2}", Some(r#"{"cpu":2}"#)),
            ("''", Some("")),
            ("null", None),
        ];
        for (written, read) in cases {
            let param = param(&format!("default: {written}")).unwrap();
            assert_eq!(param.default.as_deref(), read);
        }
    }

    #[test]
    fn limits_lists_and_dependencies_take_their_other_shapes() {
        let read = param(
            "minvalue: '1', maxvalue: 9.0, minlength: '', depends_on: [a, b], \
             value_list: [1.10, true], sub_params: null",
        );
        let expected = ParamSpec {
            code: "size".into(),
            minvalue: Some(1),
            maxvalue: Some(9),
            depends_on: Some("a,b".into()),
            value_list: vec!["1.10".into(), "true".into()],
            ..ParamSpec::default()
        };
        assert_eq!(read.unwrap(), expected);
        let error = param("maxvalue: 1.5").unwrap_err().to_string();
        assert!(error.contains("\"1.5\" must be a whole number"), "{error}");
    }

    #[test]
    fn the_keys_that_a_generator_adds_are_kept() {
        let text = "{name: suspend, id: 3, kind: instance, man: text, params: null}";
        let operation: OperationSpec = serde_yaml::from_str(text).unwrap();
        assert_eq!(Vec::from_iter(operation.extra.keys()), ["kind", "man"]);
    }
}
