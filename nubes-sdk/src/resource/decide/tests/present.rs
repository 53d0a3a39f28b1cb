use std::collections::HashMap;

use super::super::{Side, compare};
use super::Existence::*;
use super::Goal::*;
use super::*;

fn pgadmin(changes: &Json) -> Json {
    let mut config =
        json!({"resource_cpu": 500, "resource_disk": 5, "resource_realm": "a", "domain": "x"});
    let changes = changes.as_object().unwrap().clone();
    config.as_object_mut().unwrap().extend(changes);
    config
}

#[test]
fn what_exists_is_taken_only_if_it_is_ours_or_may_be_adopted() {
    let config = json!({"display_name": "files"});
    for (goal, existence, record, expected) in [
        (Create, Absent, Record::None, "Create"),
        (Create, Empty, Record::None, "Create"),
        (Create, Present, Record::None, "unless:Taken"),
        (Create, Present, Record::InDoubt, "unless:Taken"),
        (Create, Present, Record::Made, "-"),
        (Adopt, Absent, Record::None, "Create"),
        (Adopt, Present, Record::None, "Adopt"),
        (Ensure, Present, Record::None, "Adopt"),
        (Change, Present, Record::Stored, "-"),
        (Change, Absent, Record::Stored, "no:Gone"),
        (Change, Empty, Record::Stored, "no:NeverCreated"),
    ] {
        let mut given = Given::new("s3", existence, &config);
        given.sight().evidence.record = record;
        let actual = words(given.wanted(goal, &config));
        assert_eq!(actual, expected, "{goal:?} {existence:?} {record:?}");
    }
}

#[test]
fn a_promised_adoption_never_turns_into_a_create() {
    let given = Given::new("s3", Absent, &json!({}));
    let wanted = Wanted {
        goal: Adopt,
        promised: Some(uid('1')),
        ..Wanted::default()
    };
    let decision = given.decide(&Object::new(), Prior::Nothing, wanted.into());
    assert_eq!(words(decision), "no:NothingToAdopt");
}

#[test]
fn values_and_power_give_their_steps_in_order() {
    let live = pgadmin(&json!({}));
    for (goal, config, existence, expected) in [
        (Change, json!({"resource_cpu": " 500"}), Present, "-"),
        (Change, json!({"resource_cpu": 600}), Present, "Modify"),
        (
            Change,
            json!({"resource_cpu": 600, "suspended": false}),
            Suspended,
            "Resume+Modify",
        ),
        (
            Change,
            json!({"resource_cpu": 600, "suspended": true}),
            Present,
            "Modify+Suspend",
        ),
        (Change, json!({"suspended": true}), Suspended, "-"),
        (
            Adopt,
            json!({"resource_cpu": 600, "suspended": true}),
            Suspended,
            "Adopt+Resume+Modify+Suspend",
        ),
        (
            Adopt,
            json!({"resource_realm": "b"}),
            Suspended,
            "unless:Impossible",
        ),
        (
            Change,
            json!({"resource_disk": 4}),
            Present,
            "no:Impossible",
        ),
        (Adopt, json!({"resource_disk": 4}), Present, "Adopt"),
    ] {
        let mut given = Given::new("pgadmin", existence, &live);
        if goal == Adopt {
            given.sight().evidence.record = Record::None;
        }
        assert_eq!(
            words(given.wanted(goal, &config)),
            expected,
            "{goal:?} {config} {existence:?}"
        );
    }
}

#[test]
fn a_suspended_instance_takes_only_the_jobs_that_it_offers() {
    for (offered, expected) in [("resume", "unless:Suspended"), ("modify", "Modify")] {
        let mut given = Given::new("pgadmin", Suspended, &pgadmin(&json!({})));
        given.anchor("suspended", &[offered]);
        let decision = given.wanted(Change, &json!({"resource_cpu": 600}));
        assert_eq!(words(decision), expected);
    }
}

#[test]
fn a_masked_secret_is_sent_unless_it_is_taken_on_trust() {
    for (goal, expected) in [
        (Change, "Modify"),
        (Adopt, "Adopt+Modify"),
        (Ensure, "Adopt"),
    ] {
        let mut given = Given::new("dummy", Present, &json!({"bodymessage": "*******"}));
        given.sight().evidence.record = Record::None;
        let decision = given.wanted(goal, &json!({"bodymessage": "secret"}));
        assert_eq!(words(decision), expected, "{goal:?}");
    }
}

#[test]
fn an_adopted_sub_resource_is_sent_what_can_change_and_the_resets_are_told() {
    let part = json!({"username": "ann", "name_topic": "orders", "operations": ["Read"]});
    let mut whole = part.clone();
    whole["access_hosts"] = json!("*");
    whole["group"] = json!("readers");
    for (goal, config, existence, expected, told) in [
        (Adopt, &whole, Unlisted, "Create", "MayAdopt"),
        (Adopt, &part, Unlisted, "Create", "MayAdopt Resets"),
        (Ensure, &whole, Present, "Adopt+Modify", ""),
        (Ensure, &part, Present, "Adopt+Modify", "Resets"),
        (Change, &whole, Unlisted, "Modify", ""),
    ] {
        let mut given = Given::new("kafka_user", existence, &json!({}));
        given.sight().evidence.record = Record::None;
        assert_eq!(
            words(given.wanted(goal, config)),
            expected,
            "{goal:?} {config}"
        );
        assert_eq!(
            notices(given.wanted(goal, config)).join(" "),
            told,
            "{goal:?} {config}"
        );
    }
    let given = Given::new("kafka_user", Unlisted, &json!({}));
    assert_eq!(words(given.wanted(Change, &part)), "no:Incomplete");
}

#[cfg(feature = "modifiers")]
#[test]
fn a_modifier_takes_over_nothing_unasked() {
    for (goal, is_vacant, expected) in [
        (Create, true, "Modify"),
        (Create, false, "unless:InEffect"),
        (Adopt, false, "Adopt+Modify"),
    ] {
        let mut given = Given::new("vc_nsxt_snat", Present, &json!({"ip_space_name": "other"}));
        given.sight().evidence = Evidence {
            is_vacant,
            ..Evidence::default()
        };
        let decision = given.wanted(goal, &json!({"ip_space_name": "internet"}));
        assert_eq!(words(decision), expected, "{goal:?} {is_vacant}");
    }
}

#[cfg(feature = "modifiers")]
#[test]
fn a_change_takes_over_a_further_entry_only_if_it_may_adopt() {
    for (adopts, expected) in [(false, "unless:InEffect"), (true, "Modify")] {
        let mut given = Given::present("vc_org_ip_allocation");
        given.sight().evidence.takes_over_more = true;
        let entries = json!([{"name": "theirs", "count": 1}]);
        let config = json!({"vip_configure": entries, "adopt_existing_on_create": adopts});
        assert_eq!(words(given.wanted(Change, &config)), expected);
    }
}

#[test]
fn a_mode_that_deletes_nothing_runs_nothing_that_may_erase() {
    for (name, mode, expected) in [
        ("vc_vm_v3", OnDestroy::Default, "Run"),
        ("vc_vm_v3", OnDestroy::Delete, "Run"),
        ("vc_vm_v3", OnDestroy::Freeze, "no:MayEraseInFreeze"),
        ("vc_vm_v3", OnDestroy::Rollback, "no:MayEraseInFreeze"),
        ("nodejs", OnDestroy::Freeze, "Run"),
    ] {
        let wanted = Wanted {
            runs: vec!["redeploy"],
            mode,
            ..Wanted::default()
        };
        let decision = Given::present(name).decide(&Object::new(), Prior::Nothing, wanted.into());
        assert_eq!(words(decision), expected, "{name} {mode:?}");
    }
}

#[test]
fn a_modify_names_the_entries_that_a_list_loses() {
    let record = |name| json!({"recordName": name, "recordType": "A", "recordInput": "192.0.2.1", "recordTTL": 300});
    let given = Given::new(
        "zones_v2",
        Present,
        &json!({"records": [record("www"), record("mail")]}),
    );
    let decision = given
        .wanted(Change, &json!({"records": [record("www")]}))
        .unwrap();
    let [Notice::Drops(path, keys)] = &decision.notices[..] else {
        panic!("{decision:?}")
    };
    assert_eq!(path.to_string(), "records");
    assert_eq!(keys, &["mail A 192.0.2.1"]);
}

#[test]
fn an_external_address_is_opened_only_with_a_written_allow_list() {
    let access = |space: Option<&str>, list: Json| json!({"access_configuration": {"master_ip_space": space, "master_access_list": list}});
    let space = Some("internet");
    let one = json!(["10.0.0.0/8"]);
    let closed = access(Some("no-needed"), json!([]));
    let open = access(space, json!([]));
    let guarded = access(space, one.clone());
    for (config, live, is_refused) in [
        (access(space, Json::Null), None, true),
        (access(space, json!([])), None, true),
        (access(space, one.clone()), None, false),
        (access(None, Json::Null), None, false),
        (access(space, Json::Null), Some(&closed), true),
        (access(space, one.clone()), Some(&closed), false),
        (access(None, json!([])), Some(&guarded), true),
        (access(space, json!([])), Some(&open), false),
        (access(Some("no-needed"), Json::Null), Some(&open), false),
    ] {
        let decision = match live {
            Some(live) => Given::new("postgres", Present, live).wanted(Change, &config),
            None => Given::new("postgres", Absent, &json!({})).wanted(Create, &config),
        };
        let error = decision.err().map(|it| it.explain(Subject::labelled("db")));
        let names_the_list = error.is_some_and(|it| {
            it.each()
                .any(|it| it.message().contains("everyone could connect"))
        });
        assert_eq!(names_the_list, is_refused, "{config} on {live:?}");
    }
}

#[test]
fn a_comparison_sorts_each_change_by_what_it_takes() {
    let def = def("pgadmin");
    let prior = json!({"resource_cpu": 500, "resource_disk": 22, "resource_realm": "a", "_private": {"resource_disk": 20}});
    for (config, sent, fixed) in [
        (json!({}), "{}", ""),
        (json!({"resource_cpu": "500"}), "{}", ""),
        (json!({"resource_cpu": 600}), r#"{"resourceCPU"}"#, ""),
        (json!({"resource_disk": 20}), "{}", ""),
        (json!({"resource_disk": 19}), r#"{"resourceDisk"}"#, ""),
        (json!({"resource_realm": "b"}), "{}", "resource_realm"),
    ] {
        let sides = [&prior, &config].map(object);
        let values = sides.each_ref().map(|it| def.fields.values(it));
        let [old, new] = [0, 1].map(|at| Side {
            attributes: &sides[at],
            values: &values[at],
        });
        let diff = compare(def, old, new, &HashMap::new());
        let paths = String::from_iter(diff.fixed.iter().map(ToString::to_string));
        assert_eq!(
            (&*format!("{:?}", diff.wanted.values), &*paths),
            (sent, fixed),
            "{config}"
        );
    }
}

#[test]
fn a_rotation_makes_what_is_missing_only_if_a_state_or_a_description_names_it() {
    let whole = object(&json!({"username": "app", "role": "app_user", "mtls_access": false}));
    for (existence, is_stored, is_described, expected) in [
        (Present, false, false, "Delete+Create"),
        (Absent, false, false, "no:Gone"),
        (Absent, false, true, "Create"),
        (Absent, true, false, "Create"),
    ] {
        let given = Given::new("postgres_user", existence, &json!({}));
        let mut wanted = Wanted {
            known: given.def.fields.values(&whole),
            rotates: true,
            ..Wanted::default()
        };
        if is_described {
            wanted.written = wanted.known.clone();
        }
        let prior = match is_stored {
            true => Prior::Stored(&whole),
            false => Prior::Nothing,
        };
        let actual = words(given.decide(&whole, prior, wanted.into()));
        assert_eq!(actual, expected, "{existence:?} {is_stored} {is_described}");
    }
}

#[test]
fn only_a_triggers_first_value_is_said_to_rotate_nothing() {
    let given = Given::present("postgres_user");
    for (was, is, is_told) in [
        (None, Some("1"), true),
        (Some("1"), Some("1"), false),
        (Some("1"), None, false),
        (None, None, false),
    ] {
        let [stored, config] = [was, is].map(|it| object(&json!({"rotation_trigger": it})));
        let decision = given.decide(&config, Prior::Stored(&stored), Wanted::default().into());
        assert_eq!(notices(decision) == ["FirstTrigger"], is_told);
    }
}
