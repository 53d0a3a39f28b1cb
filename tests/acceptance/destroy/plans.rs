//! A plan tells each fate: in its warnings, the same each time, and in the saved file.

use std::collections::BTreeSet;

use nubes_sandbox::JobFault;
use nubes_tests::hcl::with_lifecycle;
use nubes_tests::{Cli, Diagnostic, Plan, Terraform, fixtures, hcl, json, parts};

fn provider(mode: &str) -> String {
    format!("provider \"nubes\" {{ on_destroy = {mode:?} }}\n")
}

fn recent_clis() -> impl Iterator<Item = Terraform> {
    let all = [Cli::Terraform1_15, Cli::OpenTofu1_11].into_iter();
    all.filter_map(|cli| Terraform::new().using(cli))
}

/// The `destroy_action` of each entry that a saved plan destroys or replaces, by label.
fn fates(plan: &Plan) -> String {
    let mut fates = Vec::new();
    for it in plan.json["resource_changes"].as_array().unwrap() {
        let change = &it["change"];
        if change["actions"].to_string().contains("delete") {
            let fate = &change["before"]["destroy_action"];
            fates.push(format!("{}:{fate}", it["name"]).replace('"', ""));
        }
    }
    fates.sort();
    fates.join(" ")
}

fn warnings(tf: &Terraform) -> BTreeSet<String> {
    let all = Diagnostic::all_in(&tf.run(&["plan", "-json"]));
    let warnings = all.into_iter().filter(|it| !it.is_error);
    warnings.map(|it| it.text).collect()
}

#[test]
fn a_saved_plan_tells_each_fate_in_each_mode_also_of_what_is_deposed_or_empty() {
    for tf in recent_clis() {
        let cloud = &tf.cloud;
        fixtures::of("vc_nsxt").seed(cloud);
        let balancer = json!({"nsxt_uid": "vc-nsxt", "need_enable_avi": true});
        let others = hcl::resource("nubes_vc_nsxt_alb.balancer", &balancer)
            + &fixtures::of("redis").block(cloud, "cache", json!({}))
            + &parts::of("postgres_user").block(cloud, "user", json!({}));
        let account = |name: &str| {
            let patch =
                json!({"resource_name": name, "display_name": name, "delete_on_destroy": true});
            let block = fixtures::of("s3").block(cloud, "files", patch);
            with_lifecycle(&block, "create_before_destroy = true")
        };
        tf.write(others.clone() + &account("old")).apply();

        // The bucket stays empty, and its failure leaves the old account deposed.
        let bucket = json!({"s3_user_uid": "${nubes_s3.files.id}", "bucket_name": "photos"});
        let bucket = fixtures::of("s3bucket").block(cloud, "empty", bucket);
        cloud.fail_job(JobFault::fail("Deploy", "no capacity").service("s3bucket"));
        tf.write(others + &account("new") + &bucket)
            .apply_fails("no capacity");
        cloud.clear_logs();

        for (mode, expected) in [
            (
                "delete",
                "balancer:undo cache:erase empty:delete files:erase files:erase user:delete",
            ),
            (
                "freeze",
                "balancer:forget cache:suspend empty:forget files:suspend files:suspend user:forget",
            ),
        ] {
            tf.write(provider(mode));
            assert_eq!(fates(&tf.plan()), expected);
            assert_eq!(fates(&tf.plan_with(&["-destroy"])), expected);
        }
        tf.apply_with(&["saved.tfplan"]).ok();
        let jobs = ["suspend cache", "suspend new", "suspend old"];
        assert_eq!(cloud.take_sorted_jobs(), jobs);
    }
}

#[test]
fn removing_the_example_gives_one_set_of_warnings_that_names_each_erasure() {
    let tf = Terraform::new();
    let endpoint = tf.cloud.endpoint();
    let tf = tf.env("TF_VAR_api_endpoint", endpoint);
    tf.copy("examples/terraform").apply();
    for file in ["main.tf", "database.tf", "dns.tf"] {
        tf.write_file(file, "");
    }
    let tf = tf.env("TF_VAR_on_destroy", "delete");

    let first = warnings(&tf);
    for _ in 0..4 {
        assert_eq!(warnings(&tf), first);
    }
    assert!(first.iter().all(|it| !it.contains("delete_contents")));

    let plan = tf.plan_with(&["-destroy"]);
    let erasures = fates(&plan).matches(":erase").count();
    assert!(erasures > 5);
    let named = plan.run.stdout.matches("Warning: Deleted for good: ");
    assert_eq!(named.count(), erasures);
}

#[test]
fn a_create_is_not_said_to_delete_the_entry_that_has_its_name() {
    for tf in recent_clis() {
        let block = |label, adopts: bool| {
            let patch = json!({"resource_name": "cache", "delete_on_destroy": true, "adopt_existing_on_create": adopts});
            fixtures::of("redis").block(&tf.cloud, label, patch)
        };
        tf.write(block("old", false)).apply();
        tf.cloud.clear_logs();
        let says_nothing_of_a_delete = || {
            let mut all = (0..3).flat_map(|_| warnings(&tf));
            all.all(|it| !it.contains("for good"))
        };

        tf.write(block("old", false) + &block("new", false));
        assert!(says_nothing_of_a_delete());

        let removed = "removed {\nfrom = nubes_redis.old\nlifecycle { destroy = false }\n}\n";
        tf.write(block("new", true) + removed);
        assert!(says_nothing_of_a_delete());
        tf.apply();
        assert_eq!(tf.addresses(), ["nubes_redis.new"]);
        tf.cloud.assert_no_writes();
    }
}
