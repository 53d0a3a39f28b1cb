use super::Existence::*;
use super::*;

const MODES: [OnDestroy; 4] = [
    OnDestroy::Default,
    OnDestroy::Freeze,
    OnDestroy::Rollback,
    OnDestroy::Delete,
];

fn flag(name: &str) -> Json {
    json!({name: true})
}

#[test]
fn the_destroy_table() {
    let none = json!({});
    let keep = flag("keep_on_destroy");
    let delete = flag("delete_on_destroy");
    let no_suspend = json!({"suspend_on_destroy": false});
    // The columns are the default, freeze, rollback and delete.
    for (name, flags, row) in [
        ("postgres", &none, "Suspend Suspend Suspend Delete"),
        ("postgres", &delete, "Delete Suspend Suspend Delete"),
        ("postgres", &keep, "Forget Forget Forget Forget"),
        ("postgres", &no_suspend, "Forget Forget Forget Forget"),
        ("s3bucket", &none, "no:HoldsData Forget Forget Delete"),
        ("s3bucket", &delete, "Delete Forget Forget Delete"),
        ("s3bucket", &keep, "Forget Forget Forget Forget"),
        (
            "postgres_database",
            &none,
            "no:HoldsData Forget Forget Delete",
        ),
        ("postgres_database", &delete, "Delete Forget Forget Delete"),
        ("postgres_user", &none, "Delete Forget Forget Delete"),
        ("postgres_user", &keep, "Forget Forget Forget Forget"),
        ("dnsrecord", &none, "Delete Forget Forget Delete"),
        ("postgres_backup", &delete, "Forget Forget Forget Forget"),
        ("postgres_restart", &none, "Forget Forget Forget Forget"),
        (
            "postgres_recovery",
            &none,
            "Forget no:WouldRunAgain no:WouldRunAgain Forget",
        ),
        (
            "service_operation",
            &json!({"operation": "delete_database"}),
            "Forget no:WouldRunAgain no:WouldRunAgain Forget",
        ),
    ] {
        let cells = MODES.map(|mode| words(Given::present(name).removed(flags, under(mode))));
        assert_eq!(cells.join(" "), row, "{name} {flags}");
    }
}

#[test]
fn a_destroy_takes_away_only_what_is_ours_and_there() {
    for (existence, record, rival, expected) in [
        (Suspended, Record::Stored, None, "Delete"),
        (Present, Record::Stored, Some(Rival::Holds), "Forget"),
        (Present, Record::None, None, "Forget"),
        (Present, Record::InDoubt, None, "Forget"),
        (Absent, Record::Stored, None, "-"),
        (Empty, Record::Stored, None, "Discard"),
    ] {
        let mut given = Given::new("postgres", existence, &json!({}));
        given.sight().evidence.record = record;
        given.sight().evidence.rival = rival;
        let decision = given.removed(&flag("delete_on_destroy"), Removal::default());
        assert_eq!(
            words(decision),
            expected,
            "{existence:?} {record:?} {rival:?}"
        );
    }
}

#[test]
fn no_mode_that_deletes_nothing_ever_deletes_whatever_the_cause_or_the_limit() {
    let stored = json!({"resource_name": "db", "delete_on_destroy": true, "delete_contents": true});
    let next = object(&stored);
    let replaced = Cause::Replaced(Successor {
        attributes: &next,
        changed: &[],
        is_created: true,
    });
    for ty in ENGINE.types() {
        for mode in [OnDestroy::Freeze, OnDestroy::Rollback] {
            for cause in [Cause::Removed, Cause::PerhapsReplaced, replaced] {
                for existence in [Present, Suspended, Empty] {
                    let mut removal = Removal {
                        cause,
                        ..under(mode)
                    };
                    removal.limit.fate = Some(Fate::Delete);
                    let actual = words(
                        Given::new(ty.name(), existence, &json!({})).removed(&stored, removal),
                    );
                    assert!(
                        !actual.contains("Delete") && !actual.contains("Discard"),
                        "{} {mode:?}",
                        ty.name()
                    );
                }
            }
        }
    }
}

#[test]
fn an_apply_does_no_more_than_its_plan_showed() {
    for (shown, expected) in [
        (None, "Delete"),
        (Some(Fate::Delete), "Delete"),
        (Some(Fate::Suspend), "Suspend"),
        (Some(Fate::Forget(Left::AsAsked)), "Forget"),
        (Some(Fate::Discard), "no:NoLongerMatches"),
    ] {
        let mut removal = Removal::default();
        removal.limit.fate = shown;
        let decision = Given::present("postgres").removed(&flag("delete_on_destroy"), removal);
        assert_eq!(words(decision), expected, "{shown:?}");
    }
}

#[test]
fn a_bulk_delete_leaves_what_has_lost_the_status_that_picked_it() {
    for (status, expected) in [("Not Created", "Delete"), ("running", "no:NoLongerMatches")] {
        let mut given = Given::present("postgres");
        given.sight().status = status.to_owned();
        let mut removal = under(OnDestroy::Delete);
        removal.limit.status = Some("not created".to_owned());
        assert_eq!(words(given.removed(&json!({}), removal)), expected);
    }
}

#[test]
fn a_replacement_gives_nothing_up_in_vain() {
    let entry = |name: &str, flag: &str| json!({"resource_name": name, flag: true});
    let armed = entry("db", "delete_on_destroy");
    let plain = entry("db", "other");
    let renamed = entry("new", "other");
    let adopting = entry("db", "adopt_existing_on_create");
    let unfinished = entry("db", "create_unfinished");
    let [default, freeze, _, delete] = MODES;
    for (stored, next, mode, expected) in [
        (&armed, &armed, default, "Delete"),
        (&armed, &armed, freeze, "no:Frozen"),
        (&armed, &plain, default, "no:Disarmed"),
        (&plain, &entry("DB", "other"), default, "no:NameStaysTaken"),
        (&plain, &adopting, default, "no:NameStaysTaken"),
        (&plain, &renamed, default, "Suspend"),
        (&plain, &renamed, delete, "Suspend"),
        (&unfinished, &plain, default, "HandOver"),
    ] {
        let successor = Successor {
            attributes: &object(next),
            changed: &[],
            is_created: false,
        };
        let removal = Removal {
            cause: Cause::Replaced(successor),
            ..under(mode)
        };
        let actual = words(Given::present("postgres").removed(stored, removal));
        assert_eq!(actual, expected, "{stored} {next} {mode:?}");
    }
}

#[test]
fn a_hand_over_to_a_successor_whose_name_is_unknown_is_told() {
    let stored = json!({"resource_name": "db", "create_unfinished": true});
    for (name, told) in [("db".into(), ""), (Value::Unknown, "MayBeLeft")] {
        let successor = Successor {
            attributes: &Object::from([("resource_name".to_owned(), name)]),
            changed: &[],
            is_created: false,
        };
        let removal = Removal {
            cause: Cause::Replaced(successor),
            ..Removal::default()
        };
        let decision = Given::present("postgres").removed(&stored, removal);
        assert_eq!(words(decision.clone()), "HandOver");
        assert_eq!(notices(decision).join(" "), told);
    }
}

#[test]
fn a_replacement_that_adopted_what_it_replaces_is_no_success() {
    for (cause, rival, expected) in [
        (
            Cause::PerhapsReplaced,
            Rival::HasAdopted,
            "no:ReplacedNothing",
        ),
        (Cause::PerhapsReplaced, Rival::Holds, "Forget"),
        (Cause::Removed, Rival::HasAdopted, "Forget"),
    ] {
        let mut given = Given::present("postgres_user");
        given.sight().evidence.rival = Some(rival);
        let removal = Removal {
            cause,
            ..Removal::default()
        };
        assert_eq!(
            words(given.removed(&json!({}), removal)),
            expected,
            "{rival:?}"
        );
    }
}
