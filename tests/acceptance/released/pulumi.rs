//! Pulumi's states.

use nubes_tests::{Pulumi, Value};

use super::{Fixture, OWED, assert_kept, ids, without_reports};

/// Our entries in the stack, with the secrets in clear.
fn entries(stack: &Pulumi) -> Vec<Value> {
    let state = stack.ok(&["stack", "export", "--show-secrets"]).json();
    let mut all = state["deployment"]["resources"].as_array().unwrap().clone();
    all.retain(|it| it["type"].as_str().unwrap().starts_with("nubes:"));
    all
}

/// Each resource's id and outputs, by URN.
fn outputs(stack: &Pulumi) -> Value {
    Value::from_iter(entries(stack).iter().map(|it| {
        let mut outputs = it["outputs"].clone();
        outputs["id"] = it["id"].clone();
        (it["urn"].as_str().unwrap(), outputs)
    }))
}

#[test]
fn a_pulumi_state_keeps_every_value_and_previews_no_change() {
    for fixture in Fixture::of_each_release("pulumi/settled") {
        let Some(stack) = fixture.pulumi() else {
            return;
        };
        let old = outputs(&stack);
        assert_eq!(old.as_object().unwrap().len(), 12);

        assert_eq!(stack.preview(), [""; 0]);
        stack.ok(&["up", "--yes", "--skip-preview", "--refresh"]);
        assert_kept(&without_reports(old), &outputs(&stack), "refreshed");

        stack.cloud.assert_no_writes();
        fixture.assert_same_instances();
    }
}

#[test]
fn pulumi_goes_on_with_unfinished_entries_and_repeats_no_job() {
    for fixture in Fixture::of_each_release("pulumi/unfinished") {
        let Some(stack) = fixture.pulumi() else {
            return;
        };
        let old = ids(&outputs(&stack));

        stack.up();
        assert_eq!(stack.cloud.take_jobs(), OWED);
        assert_eq!(ids(&outputs(&stack)), old);
        stack.assert_no_changes();
        fixture.assert_same_instances();
    }
}

#[test]
fn a_pulumi_entry_that_awaits_its_delete_leaves_its_successors_instance_alone() {
    for fixture in Fixture::of_each_release("pulumi/deposed") {
        let Some(stack) = fixture.pulumi() else {
            return;
        };
        assert_eq!(entries(&stack).len(), 2);

        stack.up();
        stack.cloud.assert_no_writes();
        assert_eq!(stack.resources().len(), 1);
        assert_eq!(stack.resource("files")["id"], stack.cloud.uid("files"));
        fixture.assert_same_instances();
    }
}
