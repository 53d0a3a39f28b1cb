//! Our schema, as Terraform reports it, against the Go provider's.

use nubes_tests::{Terraform, Value, go, json};
use xtask::terraform::PROVIDER_ADDRESS;

#[test]
fn every_attribute_of_the_go_provider_exists_and_takes_the_same_hcl() {
    let tf = Terraform::new();
    let schemas = tf.run(&["providers", "schema", "-json"]).ok().json();
    let schemas = &schemas["provider_schemas"][PROVIDER_ADDRESS];
    for setting in ["api_endpoint", "api_token", "insecure", "log_level"] {
        let ours = &schemas["provider"]["block"]["attributes"][setting];
        assert_eq!(ours["optional"], true, "{setting}");
    }

    let (mut faults, mut top_level) = (Vec::new(), 0);
    for (kind, theirs) in go::schema() {
        let ours = flatten("", &schemas["resource_schemas"][kind]["block"]);
        let mut check = |holds: bool, path: &str, fault: &str| {
            faults.extend((!holds).then(|| format!("{kind}.{path} {fault}")));
        };
        for (path, ty) in theirs.attributes() {
            top_level += usize::from(!path.contains('.'));
            let Some((_, ours)) = ours.iter().find(|(name, _)| name == path) else {
                check(false, path, "is missing");
                continue;
            };
            check(takes(ours, ty), path, &format!("takes no {ty}"));
            let settable = ours["required"] == true || ours["optional"] == true;
            let is_output = theirs.computed.contains_key(path);
            check(settable != is_output, path, "is set by someone else");
            let hidden = ours["sensitive"] == true || !theirs.sensitive.contains(path);
            check(hidden, path, "is not sensitive");
        }
        for (path, _) in ours.iter().filter(|(_, ours)| ours["required"] == true) {
            check(
                theirs.required.contains_key(path),
                path,
                "is required only here",
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!((go::schema().len(), top_level), (62, 1010));
}

fn flatten<'a>(prefix: &str, holder: &'a Value) -> Vec<(String, &'a Value)> {
    let mut all = Vec::new();
    for (name, attribute) in holder["attributes"].as_object().into_iter().flatten() {
        all.push((format!("{prefix}{name}"), attribute));
        all.extend(flatten(&format!("{name}."), &attribute["nested_type"]));
    }
    all
}

fn takes(ours: &Value, theirs: &str) -> bool {
    match theirs {
        "object" => ours["nested_type"]["nesting_mode"] == "single",
        "list" | "map" => ours["type"] == json!([theirs, "string"]),
        "string" => ours["type"] == "string" || ours["type"] == "dynamic",
        scalar => ours["type"] == scalar,
    }
}
