use std::collections::BTreeSet;

use super::Existence::*;
use super::*;
use crate::resource::Thing;

fn neighbour(digit: char) -> Neighbour {
    Neighbour::new(Thing::instance(uid(digit)), digit.to_string())
}

fn holding(digits: &str) -> Seen<Contents> {
    Seen::Yes(Contents {
        shown: digits.chars().map(neighbour).collect(),
        ..Contents::default()
    })
}

fn armed(with_contents: bool) -> Json {
    json!({"delete_on_destroy": true, "delete_contents": with_contents})
}

#[test]
fn a_delete_needs_its_contents_seen_or_its_flag() {
    let unlisted = Seen::Yes(Contents {
        unlisted: vec!["database".to_owned()],
        ..Contents::default()
    });
    // The columns are without and with delete_contents.
    for (contents, row) in [
        (holding(""), "Delete Delete"),
        (holding("1"), "unless:Contains Delete"),
        (unlisted, "no:MayContain Delete"),
        (Seen::NotAsked, "ask:Contents Delete"),
        (Seen::Failed(failure()), "unless:Unreadable Delete"),
    ] {
        let mut given = Given::present("postgres");
        given.facts.contents = contents;
        let cells =
            [false, true].map(|flag| words(given.removed(&armed(flag), Removal::default())));
        assert_eq!(cells.join(" "), row);
    }
}

#[test]
fn a_delete_takes_only_the_contents_that_its_plan_named() {
    let mut planned = Given::present("postgres");
    planned.phase = Phase::Plan;
    planned.facts.contents = holding("12");
    let limit = planned
        .removed(&armed(true), Removal::default())
        .unwrap()
        .limit;
    assert_eq!(limit.contents.as_ref().map(BTreeSet::len), Some(2));

    for (now, expected) in [
        (holding("12"), "Delete"),
        (holding("2"), "Delete"),
        (holding("23"), "no:ContainsMore"),
        (Seen::Failed(failure()), "unless:Unreadable"),
    ] {
        let mut given = Given::present("postgres");
        given.facts.contents = now;
        let removal = Removal {
            limit: limit.clone(),
            ..Removal::default()
        };
        assert_eq!(words(given.removed(&armed(true), removal)), expected);
    }
}

#[test]
fn a_replacement_does_not_turn_off_the_flag_that_takes_the_contents() {
    for (stays_on, expected) in [(true, "Delete"), (false, "no:FlagTurnedOff")] {
        let mut given = Given::present("postgres");
        given.facts.contents = holding("1");
        let successor = Successor {
            attributes: &object(&armed(stays_on)),
            changed: &[],
            is_created: false,
        };
        let removal = Removal {
            cause: Cause::Replaced(successor),
            ..Removal::default()
        };
        assert_eq!(words(given.removed(&armed(true), removal)), expected);
    }
}

#[test]
fn no_flag_deletes_what_is_surely_in_use() {
    let doubtful = Neighbour {
        is_doubtful: true,
        ..neighbour('1')
    };
    for (users, row) in [
        (Seen::Yes(vec![neighbour('1')]), "unless:InUse unless:InUse"),
        (Seen::Yes(vec![doubtful]), "unless:InUse Delete"),
        (Seen::Failed(failure()), "unless:Unreadable Delete"),
    ] {
        let mut given = Given::present("vc_nsxt");
        given.facts.users = users;
        let cells =
            [false, true].map(|flag| words(given.removed(&armed(flag), Removal::default())));
        assert_eq!(cells.join(" "), row);
    }
}

#[cfg(feature = "modifiers")]
#[test]
fn a_modifier_is_not_undone_under_what_needs_it() {
    let values = def("vc_nsxt_snat")
        .fields
        .values(&object(&json!({"ip_space_name": "no-needed"})));
    for (users, mode, expected) in [
        (vec![], OnDestroy::Default, "Undo"),
        (vec![], OnDestroy::Rollback, "Undo"),
        (
            vec![neighbour('1')],
            OnDestroy::Delete,
            "unless:StillNeeded",
        ),
        (vec![neighbour('1')], OnDestroy::Freeze, "Forget"),
    ] {
        let mut given = Given::present("vc_nsxt_snat");
        given.facts.users = Seen::Yes(users);
        given.sight().undo = Some(crate::resource::Undo {
            values: values.clone(),
            is_partial: false,
            is_needed: true,
            before: Value::Null,
            after: Value::Null,
        });
        assert_eq!(
            words(given.removed(&json!({}), under(mode))),
            expected,
            "{mode:?}"
        );
    }
}

#[test]
fn a_delete_is_tried_running_and_suspended_once_each() {
    let done = |step| Attempt {
        step,
        declined: None,
        was_needless: false,
    };
    let declined = |step| Attempt {
        step,
        declined: Some(failure()),
        was_needless: false,
    };
    let refused = declined(Step::Delete);
    for (name, existence, offered, history, expected) in [
        ("postgres", Present, "delete", vec![], "Delete"),
        ("flask", Present, "delete", vec![], "Suspend+Delete"),
        (
            "postgres",
            Present,
            "delete",
            vec![refused.clone()],
            "Suspend+Delete",
        ),
        (
            "postgres",
            Present,
            "delete",
            vec![refused.clone(), declined(Step::Suspend)],
            "no:Unsuspendable",
        ),
        (
            "postgres",
            Suspended,
            "delete",
            vec![refused.clone(), done(Step::Suspend)],
            "Delete",
        ),
        (
            "postgres",
            Suspended,
            "delete",
            vec![done(Step::Suspend), refused.clone()],
            "no:Declined",
        ),
        ("postgres", Suspended, "resume", vec![], "Resume+Delete"),
        // A resume would start its waiting period afresh.
        ("vapp", Suspended, "resume", vec![], "Delete"),
    ] {
        let mut given = Given::new(name, existence, &json!({}));
        given.anchor("", &[offered]);
        given.facts.history = History(history.clone());
        let actual = words(given.removed(&armed(false), Removal::default()));
        assert_eq!(actual, expected, "{name} {existence:?} {history:?}");
    }
}
