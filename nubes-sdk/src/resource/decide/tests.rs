//! The decisions as tables. Nothing here reads or writes.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde_json::{Value as Json, json};

use super::Existence::*;
use super::*;
use crate::cloud::load::bundled_catalog;
use crate::resource::Owner::{self, *};
use crate::resource::{Definition, Engine, OnDestroy, Thing};
use crate::value::{Object, Value};

static ENGINE: LazyLock<Engine> =
    LazyLock::new(|| Engine::new(bundled_catalog().unwrap()).unwrap());

fn def(name: &str) -> &'static Definition {
    ENGINE.get(name).unwrap().def()
}

fn object(json: &Json) -> Object {
    Value::from(json).as_object().unwrap().clone()
}

fn facts(def: &Definition, existence: Existence, owner: Owner, live: &Json) -> Facts {
    let values = def.fields.values(&object(live));
    Facts {
        existence,
        owner,
        values,
        ..Facts::default()
    }
}

/// The first word of each step, or of the refusal.
fn words(decision: Result<Vec<Step>, Refusal>) -> String {
    let word = |text: String| {
        text.split(|it: char| !it.is_alphabetic())
            .next()
            .unwrap()
            .to_owned()
    };
    match decision {
        Ok(steps) => Vec::from_iter(steps.iter().map(|it| word(format!("{it:?}")))).join(" "),
        Err(refusal) => format!("refused: {}", word(format!("{refusal:?}"))),
    }
}

fn decided(
    name: &str,
    goal: Goal,
    config: &Json,
    existence: Existence,
    owner: Owner,
    live: &Json,
) -> String {
    let def = def(name);
    let (values, suspended) = (
        def.fields.values(&object(config)),
        config["suspended"].as_bool(),
    );
    let wanted = Wanted {
        goal,
        values,
        suspended,
        ..Wanted::default()
    };
    words(decide(def, &wanted, &facts(def, existence, owner, live)))
}

#[test]
fn what_exists_is_taken_only_if_it_is_ours_or_may_be_adopted() {
    let size = json!({"resource_cpu": 500});
    for (goal, existence, owner, expected) in [
        (Goal::Create, Absent, Free, "Create"),
        (Goal::Create, Empty, Free, "Create"),
        (Goal::Create, Empty, Another, "refused: Taken"),
        (Goal::Create, Present, Another, "refused: Taken"),
        (Goal::Create, Present, Unknown, "refused: Taken"),
        (Goal::Create, Present, Mine, "Adopt"),
        (Goal::Adopt, Absent, Free, "Create"),
        (Goal::Adopt, Present, Another, "Adopt"),
        (Goal::Ensure, Present, Another, "Adopt"),
        (Goal::Change, Present, Mine, ""),
        (Goal::Change, Absent, Free, "refused: Gone"),
        (Goal::Change, Empty, Free, "refused: NeverCreated"),
    ] {
        let actual = decided("pgadmin", goal, &size, existence, owner, &size);
        assert_eq!(actual, expected, "{goal:?} {existence:?} {owner:?}");
    }
}

#[test]
fn values_and_power_give_their_steps_in_order() {
    let live = json!({"resource_cpu": 500, "resource_disk": 5, "resource_realm": "a", "password": "*******"});
    for (goal, config, existence, expected) in [
        (Goal::Change, json!({"resource_cpu": " 500"}), Present, ""),
        (
            Goal::Change,
            json!({"resource_cpu": 600}),
            Present,
            "Modify",
        ),
        (
            Goal::Change,
            json!({"resource_cpu": 600}),
            Suspended,
            "Modify",
        ),
        (
            Goal::Change,
            json!({"resource_cpu": 600, "suspended": false}),
            Suspended,
            "Resume Modify",
        ),
        (
            Goal::Change,
            json!({"resource_cpu": 600, "suspended": true}),
            Present,
            "Modify Suspend",
        ),
        (Goal::Change, json!({"suspended": true}), Suspended, ""),
        (
            Goal::Adopt,
            json!({"resource_cpu": 600, "suspended": true}),
            Suspended,
            "Adopt Resume Modify Suspend",
        ),
        (
            Goal::Create,
            json!({"suspended": true}),
            Absent,
            "Create Suspend",
        ),
        (
            Goal::Adopt,
            json!({"resource_realm": "b", "suspended": false}),
            Suspended,
            "refused: Impossible",
        ),
        (
            Goal::Change,
            json!({"resource_disk": 4}),
            Present,
            "refused: Impossible",
        ),
        (Goal::Adopt, json!({"resource_disk": 4}), Present, "Adopt"),
    ] {
        let actual = decided("pgadmin", goal, &config, existence, Mine, &live);
        assert_eq!(actual, expected, "{goal:?} {config} {existence:?}");
    }
}

#[test]
fn a_masked_secret_is_sent_unless_it_is_taken_on_trust() {
    let (config, live) = (
        json!({"bodymessage": "secret"}),
        json!({"bodymessage": "*******"}),
    );
    for (goal, expected) in [
        (Goal::Change, "Modify"),
        (Goal::Adopt, "Adopt Modify"),
        (Goal::Ensure, "Adopt"),
    ] {
        assert_eq!(
            decided("dummy", goal, &config, Present, Mine, &live),
            expected,
            "{goal:?}"
        );
    }
}

#[test]
fn an_unseen_sub_resource_is_changed_only_if_nothing_would_be_reset() {
    let part = json!({"username": "ann", "name_topic": "orders", "operations": ["Read"]});
    let mut whole = part.clone();
    (whole["access_hosts"], whole["group"]) = (json!("*"), json!("readers"));
    for (goal, config, existence, expected) in [
        (Goal::Ensure, &whole, Unseen, "Create"),
        (Goal::Ensure, &whole, Present, "Adopt Modify"),
        (Goal::Ensure, &part, Present, "Adopt"),
        (Goal::Change, &whole, Unseen, "Modify"),
        (Goal::Change, &part, Unseen, "refused: Incomplete"),
    ] {
        let actual = decided("kafka_user", goal, config, existence, Mine, &json!({}));
        assert_eq!(actual, expected, "{goal:?} {config} {existence:?}");
    }
}

#[test]
fn a_modify_names_the_entries_that_a_list_loses() {
    let zone = def("zones_v2");
    let records = |names: &[&str]| json!({"records": Vec::from_iter(names.iter().map(|it| json!({"recordName": it})))});
    let values = zone.fields.values(&object(&records(&["www"])));
    let live = facts(zone, Present, Mine, &records(&["www", "mail"]));
    let steps = decide(
        zone,
        &Wanted {
            values,
            ..Wanted::default()
        },
        &live,
    )
    .unwrap();
    let [Step::Modify { drops, .. }] = &steps[..] else {
        panic!("{steps:?}")
    };
    assert_eq!(*drops, [("records".into(), vec!["mail".to_owned()])]);
}

fn destroyed(
    name: &str,
    flags: &Json,
    next: Option<&Json>,
    existence: Existence,
    owner: Owner,
) -> String {
    let (prior, next) = (object(flags), next.map(object));
    let removal = Removal {
        prior: &prior,
        mode: OnDestroy::Default,
        planned: None,
        replacement: next.as_ref(),
    };
    words(decide_destroy(
        def(name),
        removal,
        &facts(def(name), existence, owner, &json!({})),
    ))
}

#[test]
fn every_cell_of_the_destroy_table_holds() {
    let columns = [
        json!({}),
        json!({"keep_on_destroy": true}),
        json!({"delete_on_destroy": true}),
    ];
    for (name, row) in [
        ("postgres", ["Suspend", "Forget", "Delete"]),
        ("s3bucket", ["refused: HoldsData", "Forget", "Delete"]),
        (
            "postgres_database",
            ["refused: HoldsData", "Forget", "Delete"],
        ),
        ("postgres_user", ["Delete", "Forget", "Delete"]),
        ("postgres_backup", ["Forget"; 3]),
        ("postgres_restart", [""; 3]),
    ] {
        assert_eq!(
            columns
                .each_ref()
                .map(|it| destroyed(name, it, None, Present, Mine)),
            row,
            "{name}"
        );
    }
    let forgets = json!({"suspend_on_destroy": false});
    assert_eq!(
        destroyed("postgres", &forgets, None, Present, Mine),
        "Forget"
    );
}

#[test]
fn a_mode_decides_what_no_flag_keeps_and_freezing_deletes_nothing() {
    let modes = [
        OnDestroy::Default,
        OnDestroy::Freeze,
        OnDestroy::Rollback,
        OnDestroy::Delete,
    ];
    let (none, delete) = (json!({}), json!({"delete_on_destroy": true}));
    for (name, flags, row) in [
        ("postgres", &none, "Suspend Suspend Suspend Delete"),
        ("postgres", &delete, "Delete Suspend Suspend Delete"),
        (
            "postgres",
            &json!({"keep_on_destroy": true}),
            "Forget Forget Forget Forget",
        ),
        (
            "postgres",
            &json!({"suspend_on_destroy": false}),
            "Forget Forget Forget Forget",
        ),
        ("zones_v2", &none, "HoldsData Forget Forget Delete"),
        ("zones_v2", &delete, "Delete Forget Forget Delete"),
        ("dnsrecord", &none, "Delete Forget Forget Delete"),
        (
            "postgres_recovery",
            &none,
            "None WouldRunAgain WouldRunAgain None",
        ),
    ] {
        let (def, prior) = (def(name), &object(flags));
        let cells = modes.map(|mode| {
            let removal = Removal {
                prior,
                mode,
                planned: None,
                replacement: None,
            };
            let cell = words(decide_destroy(
                def,
                removal,
                &facts(def, Present, Mine, &none),
            ));
            if cell.is_empty() {
                "None".to_owned()
            } else {
                cell.replace("refused: ", "")
            }
        });
        assert_eq!(cells.join(" "), row, "{name} {flags}");
    }
}

#[test]
fn a_delete_takes_contents_only_if_asked_and_never_what_is_in_use() {
    let things = vec![(
        Thing::instance(crate::InstanceUid::parse("11111111-1111-4111-8111-111111111111").unwrap()),
        "inner".to_owned(),
    )];
    let flags =
        |contents: bool| object(&json!({"delete_on_destroy": true, "delete_contents": contents}));
    for (prior, next, users, expected) in [
        (false, None, vec![], "refused: Contains"),
        (true, None, vec![], "Delete"),
        (true, Some(true), vec![], "Delete"),
        (true, Some(false), vec![], "refused: Contains"),
        (true, None, things.clone(), "refused: InUse"),
    ] {
        let (prior, next) = (&flags(prior), next.map(flags));
        let removal = Removal {
            prior,
            mode: OnDestroy::Default,
            planned: None,
            replacement: next.as_ref(),
        };
        let facts = Facts {
            existence: Present,
            owner: Mine,
            contents: things.clone(),
            users,
            ..Facts::default()
        };
        assert_eq!(
            words(decide_destroy(def("vapp"), removal, &facts)),
            expected,
            "{prior:?} {next:?}"
        );
    }
}

#[test]
fn an_external_address_is_opened_only_with_a_written_allow_list() {
    let access = |space: Option<&str>, list: Json| json!({"access_configuration": {"master_ip_space": space, "master_access_list": list}});
    let (space, one) = (Some("internet"), json!(["10.0.0.0/8"]));
    let (closed, open) = (
        access(Some("no-needed"), json!([])),
        access(space, json!([])),
    );
    for (config, live, expected) in [
        (access(space, Json::Null), None, "refused: Open"),
        (access(space, json!([])), None, "refused: Open"),
        (access(space, one.clone()), None, "Create"),
        (access(None, Json::Null), None, "Create"),
        (access(space, Json::Null), Some(&closed), "refused: Open"),
        (access(space, one.clone()), Some(&closed), "Modify"),
        (
            access(None, json!([])),
            Some(&access(space, one.clone())),
            "refused: Open",
        ),
        (access(space, json!([])), Some(&open), ""),
        (access(Some("no-needed"), Json::Null), Some(&open), "Modify"),
    ] {
        let actual = match live {
            Some(live) => decided("postgres", Goal::Change, &config, Present, Mine, live),
            None => decided("postgres", Goal::Create, &config, Absent, Free, &json!({})),
        };
        assert_eq!(actual, expected, "{config} on {live:?}");
    }
}

#[test]
fn a_destroy_takes_away_only_what_is_ours_and_there() {
    let flags = json!({"delete_on_destroy": true});
    for (existence, owner, expected) in [
        (Present, Another, "Forget"),
        (Present, Unknown, "Forget"),
        (Absent, Free, ""),
        (Empty, Free, "Discard"),
        (Suspended, Mine, "Delete"),
    ] {
        assert_eq!(
            destroyed("postgres", &flags, None, existence, owner),
            expected,
            "{existence:?} {owner:?}"
        );
    }
}

#[test]
fn a_replacement_gives_nothing_up_in_vain() {
    let entry = |name: &str, flag: &str| json!({"resource_name": name, flag: true});
    let (delete, adopt, plain) = ("delete_on_destroy", "adopt_existing_on_create", "other");
    for (prior, next, expected) in [
        (entry("db", delete), entry("db", delete), "Delete"),
        (entry("db", delete), entry("db", plain), "refused: Disarmed"),
        (
            entry("db", plain),
            entry("DB", plain),
            "refused: NameStaysTaken",
        ),
        (entry("db", plain), entry("db", adopt), "Suspend"),
        (entry("db", plain), entry("new", plain), "Suspend"),
        (
            entry("db", "create_unfinished"),
            entry("db", plain),
            "HandOver",
        ),
    ] {
        assert_eq!(
            destroyed("postgres", &prior, Some(&next), Present, Mine),
            expected,
            "{prior} {next}"
        );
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
