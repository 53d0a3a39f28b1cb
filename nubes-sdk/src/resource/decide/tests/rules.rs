//! The kinds of rule in the services overlay, at their edges.

use super::*;
use crate::resource::decide::offline_faults;
use crate::resource::model::Existence::{Absent, Present};

/// The names of the rules that a decision refuses by, and of those that it warns of with a `?`.
fn rules(decision: Result<Decision, Refusal>) -> String {
    let names = |text: String, mark: &str| {
        let rests = text.split("[rule ").skip(1);
        Vec::from_iter(rests.map(|it| format!("{}{mark}", it.split(']').next().unwrap())))
    };
    match decision {
        Ok(decision) => names(format!("{:?}", decision.notices), "?"),
        Err(refusal) => names(refusal.explain(Subject::labelled("it")).to_string(), ""),
    }
    .join(" ")
}

#[test]
fn a_change_is_held_to_the_rules_on_what_it_sends() {
    let mtls = |mode, ssl| json!({"mtls_configuration": {"type": mode}, "postgres_configuration": {"ssl_required": ssl}});
    let version = |it| json!({"postgres_configuration": {"version": it}});
    let auto = json!({"mtls_configuration": {"type": "auto"}});
    let memory = json!({"cluster_configuration": {"memory": 2048}});
    for (live, config, expected) in [
        (mtls("off", false), auto.clone(), "mtls-needs-ssl"),
        (mtls("off", true), auto.clone(), ""),
        // What the platform does not report proves nothing.
        (json!({}), auto, ""),
        (mtls("auto", false), memory, ""),
        (version("17"), version("16"), "version-only-up?"),
        (version("17"), version("18"), ""),
        (version("latest"), version("16"), ""),
    ] {
        let decision = Given::new("postgres", Present, &live).wanted(Goal::Change, &config);
        assert_eq!(rules(decision), expected, "{config} on {live}");
    }
}

#[test]
fn an_entry_that_the_platform_holds_does_not_stop_the_others() {
    let alias = |name, target| json!({"recordName": name, "recordType": "CNAME", "recordInput": target, "recordTTL": 300});
    let given = Given::new(
        "zones_v2",
        Present,
        &json!({"records": [alias("old", "no.dot")]}),
    );
    for (target, expected) in [
        ("example.test.", ""),
        ("example.test", "cname-record-in-list"),
    ] {
        let config = json!({"records": [alias("old", "no.dot"), alias("new", target)]});
        assert_eq!(rules(given.wanted(Goal::Change, &config)), expected);
    }
}

#[test]
fn a_default_counts_for_a_create_and_not_offline() {
    let config = json!({"record_name": "www", "record_input": [{"record": "text"}]});
    let given = Given::new("zones_v2_record", Absent, &json!({}));
    assert_eq!(rules(given.wanted(Goal::Create, &config)), "a-record");
    let values = given.def.fields.values(&object(&config));
    assert!(offline_faults(given.def, &values).is_empty());
}

#[test]
fn an_unknown_value_breaks_no_rule() {
    let def = def("dnsrecord");
    for unknown in ["record_type", "record_input"] {
        let mut config = object(&json!({"record_type": "A", "record_input": "text"}));
        assert_eq!(offline_faults(def, &def.fields.values(&config)).len(), 1);
        config.insert(unknown.to_owned(), Value::Unknown);
        assert!(offline_faults(def, &def.fields.values(&config)).is_empty());
    }
}

#[test]
fn a_live_value_that_a_change_would_refuse_is_sure_only_if_a_create_takes_it() {
    let memory = json!({"cluster_configuration": {"memory": 2048}});
    let on = |version| {
        let live = json!({"postgres_configuration": {"version": version}});
        Given::new("postgres", Present, &live).wanted(Goal::Change, &memory)
    };
    assert_eq!(words(on("15")), "no:Invalid");
    assert_eq!(notices(on("16")), [""; 0]);
    assert_eq!(notices(on("19")), ["MayBeRefused"]);
}

#[test]
fn a_rule_about_another_instance_is_asked_about_only_for_a_job_that_needs_it() {
    let mut given = Given::new("vc_vm_v3", Present, &json!({"vm_cpu": 4, "vm_ram": 4}));
    given.facts.broken_rules = Seen::NotAsked;
    for (config, expected) in [
        (json!({"vm_cpu": 6}), "ask:Rules"),
        (json!({"vm_cpu": 2}), "Modify"),
        (json!({"vm_ram": 8}), "Modify"),
    ] {
        assert_eq!(
            words(given.wanted(Goal::Change, &config)),
            expected,
            "{config}"
        );
    }
}
