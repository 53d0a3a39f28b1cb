//! Each guess, as a table of the calls that Terraform makes and what we conclude.

use std::sync::LazyLock;

use nubes_sdk::InstanceUid;
use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::resource::Engine;
use nubes_sdk::unstable::value::Value;
use serde_json::json;

use super::*;

const UID: &str = "11111111-1111-4111-8111-111111111111";

static ENGINE: LazyLock<Engine> = LazyLock::new(|| load_engine().unwrap());

fn ty(name: &str) -> &'static dyn ResourceType {
    ENGINE.get(name).unwrap().as_ref()
}

fn redis(name: &str, flag: &str) -> Object {
    let state = Value::from(json!({"id": UID, "resource_name": name, flag: true}));
    state.as_object().unwrap().clone()
}

fn unfinished() -> Object {
    redis("cache", "create_unfinished")
}

fn config(name: &str) -> Object {
    Object::from([("resource_name".to_owned(), name.into())])
}

#[derive(Debug, Clone, Copy)]
enum Call {
    RefreshUnfinished,
    PlanStored,
    PlanCreate(&'static str),
    Delete(Fate),
    Create(&'static str),
}

/// What the last call concludes.
fn conclusion(calls: &[Call]) -> &'static str {
    let host = Host::default();
    let redis = ty("redis");
    let word = |predecessor| match predecessor {
        Predecessor::Nothing => "new",
        Predecessor::Unfinished(_) => "continues",
        Predecessor::Destroyed => "replaces",
    };
    let conclude = |call: &Call| match *call {
        Call::RefreshUnfinished => {
            host.note_refreshed(redis, &unfinished());
            ""
        }
        Call::PlanStored => match host.note_untainted(redis, &unfinished()) {
            Ok(()) => "stored",
            Err(_) => "renamed",
        },
        Call::PlanCreate(name) => word(host.predecessor(redis, &config(name))),
        Call::Delete(fate) => {
            host.note_apply();
            host.note_replaced(redis, &unfinished(), &config("cache"), Some(fate));
            ""
        }
        Call::Create(name) => word(host.begin_create(redis, &config(name))),
    };
    Vec::from_iter(calls.iter().map(conclude)).pop().unwrap()
}

#[test]
fn a_create_is_matched_with_what_it_takes_the_place_of() {
    use Call::*;
    let cases: [(&[Call], _); 12] = [
        (&[PlanCreate("cache")], "new"),
        (&[RefreshUnfinished, PlanCreate("CACHE")], "continues"),
        (&[RefreshUnfinished, PlanCreate("other")], "new"),
        (
            &[RefreshUnfinished, PlanCreate("cache"), PlanCreate("cache")],
            "new",
        ),
        (&[RefreshUnfinished, PlanStored, PlanCreate("cache")], "new"),
        (
            &[RefreshUnfinished, PlanCreate("cache"), PlanStored],
            "renamed",
        ),
        // A tainted entry, and a deposed one beside it.
        (
            &[
                RefreshUnfinished,
                RefreshUnfinished,
                PlanCreate("cache"),
                PlanStored,
            ],
            "stored",
        ),
        // With -refresh=false.
        (&[PlanStored], "stored"),
        (
            &[Delete(Fate::HandOver), PlanCreate("cache"), Create("cache")],
            "continues",
        ),
        (
            &[Delete(Fate::HandOver), Create("cache"), Create("cache")],
            "new",
        ),
        (&[Delete(Fate::Delete), Create("cache")], "replaces"),
        (&[Delete(Fate::Delete), Create("other")], "new"),
    ];
    for (calls, expected) in cases {
        assert_eq!(conclusion(calls), expected, "{calls:?}");
    }
}

#[test]
fn only_what_a_replacement_would_delete_is_taken_for_tainted() {
    for (flag, name, expected) in [
        ("delete_on_destroy", "cache", true),
        ("delete_on_destroy", "other", false),
        ("keep_on_destroy", "cache", false),
        ("create_unfinished", "cache", false),
    ] {
        let host = Host::default();
        host.note_refreshed(ty("redis"), &redis("cache", flag));
        let old = host.deleted_if_tainted(ty("redis"), &config(name));
        assert_eq!(old.is_some(), expected, "{flag} {name}");
    }
}

#[test]
fn a_destroy_may_be_a_replacement_only_after_a_create_of_its_type() {
    let host = Host::default();
    let is_perhaps_replaced =
        |name| matches!(host.cause_of_destroy(ty(name)), Cause::PerhapsReplaced);
    host.note_apply();
    assert!(!is_perhaps_replaced("redis"));
    host.begin_create(ty("redis"), &config("cache"));
    assert!(is_perhaps_replaced("redis"));
    assert!(!is_perhaps_replaced("postgres"));
}

#[test]
fn two_entries_for_one_thing_pass_only_if_the_apply_will_hear_of_the_one_that_stays() {
    let thing = || Thing::instance(InstanceUid::parse(UID).unwrap());
    for (changes, adopts, leaving, passes) in [
        (true, true, Leaving::Destroyed, true),
        (true, false, Leaving::Destroyed, false),
        (false, true, Leaving::Destroyed, false),
        (true, false, Leaving::Unfinished, true),
        (false, false, Leaving::Unfinished, false),
        (true, true, Leaving::Replaced, false),
    ] {
        let staying = Staying { changes, adopts };
        let stay = |host: &Host| host.note_staying(thing(), "new", staying);
        let leave = |host: &Host| host.note_leaving(thing(), "old", Some(leaving));
        let hosts = [Host::default(), Host::default()];
        let orders = [
            stay(&hosts[0]).and(leave(&hosts[0])),
            leave(&hosts[1]).and(stay(&hosts[1])),
        ];
        assert_eq!(
            orders.map(|it| it.is_ok()),
            [passes; 2],
            "{staying:?} {leaving:?}"
        );
    }

    let host = Host::default();
    assert_eq!(
        [host.is_duplicate(thing()), host.is_duplicate(thing())],
        [false, true]
    );
}

#[test]
fn only_terraform_test_keeps_one_process_for_many_phases() {
    for (host, was_validated, allows_deferral, expected) in [
        ("plan or apply", true, false, false),
        ("plan with deferrals", true, true, false),
        ("Stacks", false, true, false),
        ("test", false, false, true),
    ] {
        assert_eq!(
            serves_many_phases(was_validated, allows_deferral),
            expected,
            "{host}"
        );
    }
}
