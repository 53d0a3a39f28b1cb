//! The engine's names as Pulumi spells them.

use heck::ToUpperCamelCase;
use nubes_sdk::Path;

/// The package's name, which is also its namespace in a stack's configuration.
pub const PACKAGE: &str = "nubes";

/// Names that Pulumi, or a class of its Python SDK, keeps for itself.
const RESERVED: [&str; 5] = ["get", "property", "pulumi", "self", "urn"];

/// `record_ttl` becomes `recordTtl`. An underscore before a digit stays, so no two names merge.
pub fn property(attribute: &str) -> String {
    if RESERVED.contains(&attribute) {
        return property(&format!("param_{attribute}"));
    }
    let mut name = String::with_capacity(attribute.len());
    for next in attribute.chars() {
        if next.is_ascii_lowercase() && name.ends_with('_') {
            name.pop();
            name.push(next.to_ascii_uppercase());
        } else {
            name.push(next);
        }
    }
    name
}

/// `cluster_configuration.disk` becomes `clusterConfiguration.disk`.
pub fn path(path: &Path) -> String {
    Vec::from_iter(path.names().iter().map(|name| property(name))).join(".")
}

/// The path of `key` in the map at `path`: `jsonEnv.MODE`, or `jsonEnv["a.b"]`.
pub fn key(path: &str, key: &str) -> String {
    let is_plain = key.starts_with(|first: char| first.is_ascii_alphabetic())
        && key
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || it == '_');
    match is_plain {
        true => format!("{path}.{key}"),
        false => format!("{path}[\"{}\"]", key.replace('"', "\\\"")),
    }
}

/// The token of a resource type, or of an object type.
pub fn type_token(name: &str) -> String {
    format!("{PACKAGE}:index:{}", name.to_upper_camel_case())
}

/// The token of the function that reads a source.
pub fn function_token(name: &str) -> String {
    format!("{PACKAGE}:index:get{}", name.to_upper_camel_case())
}

/// The type token in `urn:pulumi:STACK::PROJECT::PARENT_TYPE$TYPE::NAME`.
pub fn token_in(urn: &str) -> &str {
    let types = urn.split("::").nth(2).unwrap_or_default();
    types.rsplit('$').next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn properties_are_camel_case_and_stay_apart() {
        let names = ["zone_uid", "s3_uid", "disk_2", "disk2", "urn"].map(property);
        assert_eq!(names, ["zoneUid", "s3Uid", "disk_2", "disk2", "paramUrn"]);
    }

    #[test]
    fn the_type_is_found_under_any_parent_and_beside_any_name() {
        let urn = "urn:pulumi:dev::shop::my:index:Site$nubes:index:VcVmV3::a::b$c";
        assert_eq!(token_in(urn), type_token("vc_vm_v3"));
    }
}
