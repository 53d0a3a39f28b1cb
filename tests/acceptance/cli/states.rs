//! `--from-state` and `--not-in-state`, on what the real Terraform and Pulumi write.

use nubes_tests::{Pulumi, Terraform, fixtures, json};

use super::Nubes;

fn unmanaged(nubes: &Nubes, flags: &str) -> Vec<String> {
    let listed = nubes.run(format!("ls --json {flags}").trim()).ok().json();
    let names = listed.as_array().unwrap().iter();
    names
        .map(|it| it["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_night_stops_what_terraform_manages_and_leaves_an_empty_plan() {
    let tf = Terraform::new();
    let nubes = Nubes::on(&tf.cloud);
    fixtures::of("vc_nsxt").seed(&tf.cloud);
    fixtures::of("redis").seed_as(&tf.cloud, "read", json!({}));
    fixtures::of("s3").seed_as(&tf.cloud, "parent", json!({}));
    tf.write_file(
        "inner/main.tf",
        r#"terraform {
             required_providers { nubes = { source = "terraform.local/nubes/nubes" } }
           }
           resource "nubes_s3" "it" {
             resource_name = "files"
             display_name  = "files"
           }
           output "id" { value = nubes_s3.it.id }"#,
    );
    let backups = json!({"backup_configuration": {"s3_uid": "${module.inner[0].id}"}});
    let server = fixtures::of("postgres").block(&tf.cloud, "db", backups);
    tf.write(
        server
            + r#"module "inner" {
                   source = "./inner"
                   count  = 1
                 }
                 resource "nubes_instance" "any" {
                   resource_name = "any"
                   service_id    = 12
                   params        = { displayName = "any" }
                 }
                 data "nubes_redis" "it" { resource_name = "read" }
                 resource "nubes_s3_sub_user" "it" {
                   s3_id           = "parent"
                   sub_user_access = "read"
                   sub_user_name   = "app"
                 }
                 resource "nubes_vc_org_ip_allocation" "it" {
                   organization  = "vc-org"
                   vip_configure = [{ name = "internet-ipv4-v1", count = 1 }]
                 }"#,
    );
    tf.run(&["get"]).ok();
    tf.apply();
    nubes.write("state", tf.run(&["state", "pull"]).ok().stdout);
    nubes.write("shown", tf.run(&["show", "-json"]).ok().stdout);
    tf.cloud.clear_logs();

    let all = unmanaged(&nubes, "");
    let mut others = all.clone();
    others.retain(|name| !["any", "db", "files"].contains(&name.as_str()));
    assert_eq!(others.len() + 3, all.len());
    for file in ["state", "shown"] {
        assert_eq!(unmanaged(&nubes, &format!("--not-in-state {file}")), others);
    }
    nubes
        .shell("nubes suspend --from-state - --exclude any --yes < state")
        .ok();
    assert_eq!(tf.cloud.take_jobs(), ["suspend db", "suspend files"]);
    nubes.run("resume --from-state shown --yes").ok();
    assert_eq!(tf.cloud.take_jobs(), ["resume files", "resume db"]);
    tf.assert_no_changes();

    // Another account has none of them, and only some in a state that spans accounts.
    let elsewhere = Nubes::new();
    elsewhere.write("state", nubes.read("state"));
    for line in ["ls --not-in-state state", "suspend --from-state state -y"] {
        elsewhere.run(line).fails_with("none of its instances");
    }
    let own = fixtures::of("s3").seed(&elsewhere.cloud);
    let mixed = nubes.read("state").replace(&tf.cloud.uid("any"), &own);
    elsewhere.write("state", mixed);
    let run = elsewhere.run("suspend --from-state state --yes").ok();
    run.says("which is module.inner[0].nubes_s3.it");
    assert_eq!(elsewhere.cloud.take_jobs(), ["suspend s3"]);
}

/// What the guide "Stop, start and delete an environment" warns of.
#[test]
fn a_generated_name_outlives_a_night_and_is_lost_by_a_freeze() {
    let tf = Terraform::new();
    let nubes = Nubes::on(&tf.cloud);
    tf.write(
        r#"variable "mode" { default = null }
           provider "nubes" {
             on_destroy               = var.mode
             adopt_existing_on_create = true
           }
           resource "terraform_data" "suffix" {}
           resource "nubes_s3" "it" {
             resource_name = "files"
             display_name  = "files"
           }
           resource "nubes_s3bucket" "it" {
             resource_name = "photos-${terraform_data.suffix.id}"
             bucket_name   = "photos-${terraform_data.suffix.id}"
             s3_user_uid   = nubes_s3.it.id
           }"#,
    )
    .apply();
    let bucket = tf.resource("nubes_s3bucket.it")["resource_name"].clone();

    nubes.write("state", tf.state().to_string());
    nubes.run("suspend --from-state state --yes").ok();
    assert_eq!(tf.cloud.status("files"), "suspended");
    nubes.run("resume --from-state state --yes").ok();
    tf.assert_no_changes();

    tf.apply_with(&["-destroy", "-var=mode=freeze"]).ok();
    tf.apply();
    nubes.write("state", tf.state().to_string());
    assert_eq!(
        json!(unmanaged(&nubes, "--not-in-state state")),
        json!([bucket])
    );
}

#[test]
fn pulumis_export_is_a_state_and_several_states_add_up() {
    let Some(pulumi) = Pulumi::new() else { return };
    let nubes = Nubes::on(&pulumi.cloud);
    let stray = fixtures::of("redis").seed_as(&nubes.cloud, "stray", json!({}));
    pulumi.write(pulumi.instance("s3", "files", json!({}))).up();
    nubes.write("stack", pulumi.stored());
    assert_eq!(unmanaged(&nubes, "--not-in-state stack"), ["stray"]);

    let entry = json!({"deposed": "f0", "attributes": {"id": stray, "resource_name": "stray"}});
    let resource = json!({"mode": "managed", "type": "nubes_redis", "instances": [entry]});
    let state = json!({"version": 4, "lineage": "x", "resources": [resource]});
    nubes.write("state", state.to_string());
    assert!(unmanaged(&nubes, "--not-in-state stack --not-in-state state").is_empty());
    nubes.cloud.clear_logs();
    nubes.run("suspend --from-state stack --yes").ok();
    assert_eq!(nubes.cloud.take_jobs(), ["suspend files"]);
}

#[test]
fn a_state_that_did_not_arrive_is_an_error() {
    let nubes = Nubes::new();
    fixtures::of("redis").seed(&nubes.cloud);
    for command in ["ls --not-in-state", "suspend --yes --from-state"] {
        let run = nubes.shell(&format!("false | nubes {command} -"));
        assert_eq!(run.fails_with("standard input: it is empty").stdout, "");
        nubes
            .run(&format!("{command} nope"))
            .fails_with("cannot read nope");
    }
    assert_eq!(nubes.run("suspend * --from-state -").status.code(), Some(2));
    assert!(nubes.cloud.calls().is_empty());
}
