//! `git_revision` and `reconcile_trigger`.

use nubes_tests::{Terraform, Value, fixtures, json};

fn jobs_of_apply(tf: &Terraform, patch: Value) -> Vec<String> {
    tf.write(fixtures::of("nodejs").block(&tf.cloud, "app", patch));
    tf.apply();
    tf.cloud.take_jobs()
}

#[test]
fn only_a_change_from_one_git_revision_to_another_redeploys() {
    let tf = Terraform::new();
    let jobs = |revision: Option<&str>| jobs_of_apply(&tf, json!({"git_revision": revision}));
    assert_eq!(jobs(None), ["create app"]);
    assert_eq!(jobs(Some("a1")), [""; 0]);
    assert_eq!(jobs(Some("b2")), ["redeploy app"]);
    assert_eq!(jobs(None), [""; 0]);
}

#[test]
fn triggers_rest_at_create_and_fire_after_the_modify() {
    let tf = Terraform::new();
    let jobs = |cpu: u32, revision: &str, trigger: &str| {
        let patch = json!({
            "cluster_configuration": {"cpu": cpu},
            "git_revision": revision,
            "reconcile_trigger": trigger,
        });
        jobs_of_apply(&tf, patch)
    };
    assert_eq!(jobs(500, "a1", "1"), ["create app"]);
    assert_eq!(jobs(500, "a1", "2"), ["reconcile app"]);
    let all = ["modify app", "redeploy app", "reconcile app"];
    assert_eq!(jobs(600, "b2", "3"), all);
    tf.assert_no_changes();
}
