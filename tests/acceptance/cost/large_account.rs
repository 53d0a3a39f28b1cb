//! Exactly what a small change costs among 2,000 instances that have nothing to do with it.
//!
//! Of those, 1,000 DNS records could lie in a zone and 300 buckets in an S3 account, each for good.
//! 200 servers could keep their backups in one, which a job can change.

use nubes_tests::costs::{self, Account, command, hosts, python};

/// A step, and its requests: in an empty account, in the large one, and of those the list pages
/// and the reads of unrelated instances.
type Row = (&'static str, [usize; 4]);

#[track_caller]
fn assert_costs(steps: fn(&mut Account), expected: &[Row]) {
    let line = |step: &str, figures: [usize; 4]| format!("({step:?}, {figures:?}),\n");
    let mut counted = String::new();
    for costs::Cost { step, empty, large } in costs::compare(steps) {
        let figures = [empty.total, large.total, large.lists, large.unrelated];
        counted += &line(&step, figures);
    }
    let expected = String::from_iter(expected.iter().map(|(step, it)| line(step, *it)));
    assert!(counted == expected, "counted:\n{counted}not:\n{expected}");
}

#[test]
fn of_the_commands_on_an_instance_only_a_delete_reads_others() {
    let expected = [
        ("create s3 files", [12, 12, 1, 0]),
        ("ls files", [3, 3, 1, 0]),
        ("show files", [6, 6, 2, 0]),
        ("status files", [3, 3, 1, 0]),
        ("export files", [2, 2, 1, 0]),
        ("run files modify", [13, 13, 1, 0]),
        ("wait files", [9, 9, 2, 0]),
        ("suspend files", [8, 8, 1, 0]),
        ("resume files", [8, 8, 1, 0]),
        // The plan reads each bucket and server. The apply reads only the servers again.
        ("delete files", [27, 742, 34, 700]),
        ("values vc_vm_v3 image_vm", [2, 7, 1, 5]),
    ];
    assert_costs(command::instance, &expected);
}

#[test]
fn of_the_commands_on_a_sub_resource_only_a_records_delete_reads_others() {
    let expected = [
        ("create postgres_user postgres/app", [13, 13, 1, 0]),
        ("secret postgres/app password", [5, 5, 2, 0]),
        ("rotate postgres/app", [24, 24, 2, 0]),
        ("delete postgres/app", [13, 13, 2, 0]),
        ("create zones_v2_record zones-v2/api", [12, 12, 1, 0]),
        // It lists the records before the draft and before the job, and reads each once.
        ("delete zones-v2/api", [16, 1036, 24, 1000]),
    ];
    assert_costs(command::sub_resources, &expected);
}

#[test]
fn a_state_is_looked_up_and_only_a_glob_lists_the_account() {
    let expected = [
        ("suspend --from-state dev.tfstate", [65, 81, 9, 0]),
        ("resume --from-state dev.tfstate", [65, 81, 9, 0]),
        ("ls --not-in-state dev.tfstate", [1, 22, 22, 0]),
        ("status dev*", [17, 38, 22, 0]),
        ("suspend dev*", [57, 78, 22, 0]),
        ("delete dev*", [65, 86, 22, 0]),
    ];
    assert_costs(command::many, &expected);
}

#[test]
fn a_client_reads_a_fixed_link_once_however_many_verbs_it_runs() {
    let expected = [
        ("create five zone records", [60, 60, 5, 0]),
        ("change five zone records", [75, 1175, 115, 1000]),
        ("create five S3 accounts", [60, 60, 5, 0]),
        // Each bucket once, and each server for each delete.
        ("delete five S3 accounts", [95, 1445, 115, 300 + 5 * 200]),
    ];
    assert_costs(python::loops, &expected);
}

#[test]
fn terraform_scans_only_for_a_delete_or_a_records_change() {
    let expected = [
        ("create a zone record", [15, 15, 0, 0]),
        ("change a zone record", [16, 1036, 22, 1000]),
        ("delete a zone record", [12, 1032, 22, 1000]),
        ("create an S3 account", [27, 27, 3, 0]),
        ("change nothing", [2, 2, 0, 0]),
        ("change an S3 account", [14, 14, 0, 0]),
        ("suspend an S3 account", [8, 8, 0, 0]),
        ("resume an S3 account", [8, 8, 0, 0]),
        // The plan and the apply are two processes, and each has to scan.
        ("delete an S3 account", [28, 1046, 36, 1000]),
        ("create a user", [15, 15, 0, 0]),
        ("rotate a user", [23, 23, 0, 0]),
        ("delete a user", [10, 10, 0, 0]),
    ];
    assert_costs(hosts::terraform, &expected);
}

#[test]
fn the_example_is_built_and_deleted_with_these_requests() {
    let expected = [
        ("create the example", [209, 209, 19, 0]),
        // The plan and the apply each read 1,942 candidates, once.
        ("delete the example", [210, 4165, 136, 3884]),
    ];
    assert_costs(hosts::example, &expected);
}

#[test]
fn twenty_creates_take_the_same_requests_in_any_account() {
    let expected = [
        // A search for each name, so that the plan can warn of one that is taken.
        ("plan 20 new records", [22, 22, 20, 0]),
        // Twelve requests and a poll for each, and three for the first repeated plan.
        ("apply that plan", [263, 263, 21, 0]),
    ];
    assert_costs(hosts::twenty_records, &expected);
}
