use super::super::{Owner, owner};
use super::Existence::*;
use super::*;

fn evidence(record: Record) -> Evidence {
    Evidence {
        record,
        ..Evidence::default()
    }
}

const RECORDS: [Record; 5] = [
    Record::None,
    Record::Stored,
    Record::Made,
    Record::Pending,
    Record::InDoubt,
];

#[test]
fn the_ownership_table() {
    for (existence, row) in [
        (Absent, "Free Free Free Free Free"),
        (Empty, "Free Free Free Free Free"),
        (Unlisted, "Unknown Mine Mine Unknown Unknown"),
        (Present, "Another Mine Mine Unknown Unknown"),
        (Suspended, "Another Mine Mine Unknown Unknown"),
    ] {
        let cells = RECORDS.map(|record| variant(&owner(existence, evidence(record))));
        assert_eq!(cells.join(" "), row, "{existence:?}");
    }
}

#[test]
fn what_another_entry_holds_is_never_ours() {
    for existence in [Empty, Unlisted, Present, Suspended] {
        for record in RECORDS {
            let held = Evidence {
                rival: Some(Rival::Holds),
                ..evidence(record)
            };
            assert_eq!(owner(existence, held), Owner::Another);
        }
    }
}

#[test]
fn an_empty_instance_with_a_strangers_job_is_not_free() {
    let busy = |record| Evidence {
        is_busy: true,
        ..evidence(record)
    };
    assert_eq!(owner(Empty, busy(Record::None)), Owner::Another);
    assert_eq!(owner(Empty, busy(Record::Pending)), Owner::Free);
}

#[test]
fn a_value_that_is_not_in_effect_is_free() {
    let vacant = Evidence {
        is_vacant: true,
        ..Evidence::default()
    };
    assert_eq!(owner(Present, vacant), Owner::Free);
}
