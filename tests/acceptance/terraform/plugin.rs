//! The provider as a plugin: its start, its end, and the types of the values that it exchanges.

use nubes_sandbox::JobFault;
use nubes_tests::{Run, Terraform, binaries, fixtures, json};

#[test]
fn a_start_by_hand_or_without_a_certificate_is_refused() {
    let tf = Terraform::new();
    let program = binaries().join("terraform-provider-nubes");
    Run::of(&mut tf.cloud.command(&program, tf.path())).fails_with("this is a plugin");
    tf.write(fixtures::of("s3").hcl(json!({})));
    tf.env("TF_DISABLE_PLUGIN_TLS", "1")
        .env("TF_LOG", "debug")
        .plan_fails("unset TF_DISABLE_PLUGIN_TLS");
}

#[test]
fn a_catalog_that_does_not_load_is_an_ordinary_error() {
    let tf = Terraform::new().env("NUBES_CATALOG_DIR", "catalog");
    tf.write_file("catalog/1_broken.yaml", "name: [");
    tf.write(fixtures::of("s3").hcl(json!({})));
    tf.plan_fails("1_broken.yaml");
}

#[test]
fn an_endpoint_that_is_not_yet_known_is_never_replaced_by_its_default() {
    let (tf, chosen) = (Terraform::new(), nubes_tests::Cloud::default());
    tf.write(format!(
        r#"resource "terraform_data" "site" {{ input = "{}" }}
           provider "nubes" {{
             api_endpoint = terraform_data.site.output
             api_token    = "{}"
           }}
           {}"#,
        chosen.endpoint(),
        chosen.token(),
        fixtures::of("s3").hcl(json!({})),
    ));
    tf.apply();
    assert_eq!(chosen.status("s3"), "running");
    tf.run(&["plan", "-replace=terraform_data.site"])
        .fails_with("api_endpoint is not known");
    assert!(tf.cloud.calls().is_empty(), "NUBES_API_ENDPOINT was used");
}

#[test]
fn a_json_attribute_takes_a_value_of_any_type_and_then_plans_nothing() {
    let values = [
        r#"toset(["b", "a"])"#,
        "tomap({ third = 1 / 3, tenth = 0.1 })",
        r#"{ none = [tostring(null), null], empty = tolist([]), mixed = [1, "two"] }"#,
        "[terraform_data.late.output, 1]",
        "toset([terraform_data.late.id, \"known\"])",
        "jsonencode({ late = terraform_data.late.output })",
        "false ? [\"typed null\"] : null",
    ];
    for tf in Terraform::each_cli() {
        let blocks = values.iter().enumerate().map(|(index, value)| {
            let patch = json!({"json_example": "VALUE"});
            let block = fixtures::of("dummy").block(&tf.cloud, &format!("it{index}"), patch);
            block.replace("\"VALUE\"", value)
        });
        let late = "resource \"terraform_data\" \"late\" { input = \"first\" }\n";
        tf.write(blocks.collect::<String>() + late).apply();
        assert_eq!(tf.cloud.params("it0")["jsonExample"], json!(["a", "b"]));
        assert_eq!(tf.cloud.params("it3")["jsonExample"], json!(["first", 1]));
        tf.assert_no_changes();
    }
}

#[test]
fn a_partly_unknown_collection_that_turns_out_unchanged_runs_no_job() {
    let tf = Terraform::new();
    let block = |value: &str| {
        let block = fixtures::of("dummy").block(&tf.cloud, "it", json!({"json_example": "VALUE"}));
        block.replace("\"VALUE\"", value)
    };
    tf.write(block(r#"jsonencode(["a", "b"])"#)).apply();
    tf.cloud.clear_logs();
    let late = "resource \"terraform_data\" \"late\" { input = \"b\" }\n";
    tf.write(block(r#"["a", terraform_data.late.output]"#) + late)
        .apply();
    assert!(tf.cloud.take_jobs().is_empty());
    tf.assert_no_changes();
}

#[test]
fn a_signal_to_the_whole_group_leaves_the_new_id_in_state() {
    for signal in ["INT", "TERM"] {
        let tf = Terraform::new();
        tf.cloud.fail_job(JobFault::hang());
        tf.write(fixtures::of("s3").hcl(json!({})));
        let mut apply = tf.spawn(&["apply", "-auto-approve"]);
        apply.wait_until("the job starts", || !tf.cloud.jobs().is_empty());
        apply.signal(signal);
        apply.wait().fails_with("cancelled");
        assert_eq!(tf.resource("nubes_s3.it")["id"], tf.cloud.uid("s3"));
    }
}

#[test]
fn progress_is_in_terraforms_log_at_level_info() {
    for tf in Terraform::each_cli() {
        let tf = tf.env("TF_LOG_PROVIDER", "info");
        let run = tf.write(fixtures::of("s3").hcl(json!({}))).apply();
        let logged = |line: &str| line.contains("[INFO]") && line.contains("s3: create finished");
        assert!(run.stderr.lines().any(logged), "{}", run.stderr);
    }
}
