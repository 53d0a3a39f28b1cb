//! Data sources, ephemeral secrets, import blocks, `terraform query` and actions.

use std::fs;

use nubes_sandbox::{Effect, JobFault, Quirk, RequestFault};
use nubes_tests::{Cli, Terraform, fixtures, hcl, json};

/// Checks that `plan` gives exactly these errors, each found by a part of its text.
#[track_caller]
fn assert_plan_errors(tf: &Terraform, parts: &[&str]) {
    let errors = tf.errors(&["plan"]);
    for part in parts {
        assert!(
            errors.iter().any(|error| error.text.contains(part)),
            "no {part:?} in {errors:#?}"
        );
    }
    assert_eq!(errors.len(), parts.len(), "{errors:#?}");
}

fn admin_password(tf: &Terraform) -> String {
    tf.cloud.instance("redis").unwrap().vault["adminPass"].clone()
}

#[test]
fn every_service_has_a_data_source_that_finds_by_name_and_by_id() {
    let tf = Terraform::new();
    let blocks = fixtures::all().iter().map(|fixture| {
        let (service, name) = (&fixture.service, fixture.name());
        let id = fixture.seed(&tf.cloud).to_uppercase();
        format!(
            "data \"nubes_{service}\" \"named\" {{ resource_name = \"{name}\" }}\n\
             data \"nubes_{service}\" \"known\" {{ id = \"{id}\" }}\n"
        )
    });
    tf.write(blocks.collect::<String>()).apply();
    for fixture in fixtures::all() {
        let found = |label| tf.resource(&format!("data.nubes_{}.{label}", fixture.service));
        assert_eq!(found("named")["id"], tf.cloud.uid(&fixture.name()));
        assert_eq!(found("known")["resource_name"], fixture.name());
        assert_eq!(found("known")["status"], "running");
    }
    let redis = tf.resource("data.nubes_redis.named");
    assert_eq!(redis["cluster_configuration"]["cpu"], 1000);
    assert_eq!(redis["vault_secrets"]["adminPass"], admin_password(&tf));
    tf.cloud.assert_no_writes();
}

#[test]
fn instances_are_filtered_and_allowed_values_come_from_the_platform() {
    for tf in Terraform::each_cli() {
        for name in ["cache-b", "Cache-a", "cache-gone", "sessions"] {
            fixtures::of("redis").seed_as(&tf.cloud, name, json!({}));
        }
        fixtures::of("s3").seed_as(&tf.cloud, "cache-files", json!({}));
        tf.cloud.delete("cache-gone").unwrap();
        tf.cloud.set_status("sessions", "suspended").unwrap();
        tf.write(
            r#"data "nubes_instances" "caches" {
                 service       = "redis"
                 name_contains = "CACHE"
               }
               data "nubes_instances" "asleep" { status = "suspended" }
               data "nubes_allowed_values" "realms" {
                 service   = "postgres"
                 parameter = "startup_configuration.resourceRealm"
               }
               data "nubes_allowed_values" "types" {
                 service   = "dnsrecord"
                 parameter = "record_type"
               }
               output "asleep" { value = data.nubes_instances.asleep.instances }"#,
        );
        tf.apply();
        let caches = tf.resource("data.nubes_instances.caches");
        assert_eq!(caches["names"], json!(["Cache-a", "cache-b"]));
        assert_eq!(caches["ids"][1], tf.cloud.uid("cache-b"));
        let sessions = json!({"id": tf.cloud.uid("sessions"), "resource_name": "sessions",
            "service": "redis", "service_id": 91, "status": "suspended"});
        assert_eq!(tf.output("asleep"), json!([sessions]));
        for (label, value) in [("realms", "k8s-4-ext-nubes-ru"), ("types", "CNAME")] {
            let values = &tf.resource(&format!("data.nubes_allowed_values.{label}"))["values"];
            assert!(
                values.as_array().unwrap().contains(&json!(value)),
                "{values}"
            );
        }
        assert!(
            tf.cloud
                .calls()
                .contains(&"GET /resourceRealms/available".to_owned())
        );
    }
}

#[test]
fn a_successor_is_listed_under_the_name_that_it_answers_to() {
    let tf = Terraform::new();
    let redis = fixtures::of("redis");
    tf.cloud
        .configure(|it| it.quirks.extend([Quirk::DeletedKeepNames]));
    for name in ["cache", "plain-r2"] {
        redis.seed_as(&tf.cloud, name, json!({}));
    }
    tf.cloud.delete("cache").unwrap();
    let listing = "data \"nubes_instances\" \"all\" { depends_on = [nubes_redis.cache] }\n";
    tf.write(redis.block(&tf.cloud, "cache", json!({})) + listing)
        .apply();
    let all = tf.resource("data.nubes_instances.all");
    assert_eq!(all["names"], json!(["cache", "plain-r2"]));
    assert_eq!(all["ids"][0], tf.cloud.uid("cache-r2"));
}

#[test]
fn a_wrong_argument_of_a_query_is_refused_offline() {
    let tf = Terraform::new();
    tf.write(
        r#"data "nubes_redis" "neither" {}
           data "nubes_redis" "named" { id = "cache" }
           data "nubes_instances" "typo" { service = "rediss" }
           data "nubes_allowed_values" "typo" {
             service   = "redis"
             parameter = "cluster_configuration.cpus"
           }
           ephemeral "nubes_vault_secrets" "unplaced" { resource_name = "cache" }"#,
    );
    let parts = [
        "exactly one of",
        "must be a UUID",
        "\"rediss\"",
        "\"cpus\"",
        "needs service",
    ];
    assert_plan_errors(&tf, &parts);
    assert!(tf.cloud.calls().is_empty());
}

#[test]
fn a_query_that_cannot_be_answered_in_full_fails() {
    let tf = Terraform::new();
    let redis = fixtures::of("redis").seed(&tf.cloud);
    let gone = fixtures::of("redis").seed_as(&tf.cloud, "gone", json!({}));
    tf.cloud.delete("gone").unwrap();
    tf.cloud.inject(
        RequestFault::new(Effect::status(403))
            .path("/instances/*/vault/*")
            .times(100),
    );
    tf.write(format!(
        r#"data "nubes_redis" "absent" {{ resource_name = "absent" }}
           data "nubes_redis" "gone" {{ id = "{gone}" }}
           data "nubes_redis" "unreadable" {{ id = "{redis}" }}
           data "nubes_postgres" "other" {{ id = "{redis}" }}
           ephemeral "nubes_vault_secrets" "typo" {{
             instance_id = "{redis}"
             fields      = ["adminPas"]
           }}"#,
    ));
    let parts = [
        "called \"absent\"",
        "is deleted",
        "403",
        "not of 90",
        "no secret \"adminPas\"",
    ];
    assert_plan_errors(&tf, &parts);
}

#[test]
fn an_ephemeral_secret_reaches_the_platform_and_never_the_state() {
    for tf in Terraform::each_cli() {
        fixtures::of("redis").seed(&tf.cloud);
        let secrets = "${ephemeral.nubes_vault_secrets.cache.secrets}";
        let app = json!({"json_env_wo": secrets, "json_env_wo_version": 1});
        tf.write(format!(
            r#"provider "nubes" {{ store_vault_secrets = false }}
               data "nubes_redis" "cache" {{ resource_name = "redis" }}
               ephemeral "nubes_vault_secrets" "cache" {{ instance_id = data.nubes_redis.cache.id }}
               {}"#,
            fixtures::of("flask").block(&tf.cloud, "app", app),
        ));
        let password = admin_password(&tf);
        tf.apply().omits(&password);
        assert_eq!(tf.cloud.params("app")["jsonEnv"]["adminPass"], password);
        assert!(!tf.state().to_string().contains(&password));
        tf.assert_no_changes();
    }
}

#[test]
fn a_generated_configuration_imports_every_service_with_no_job() {
    for tf in Terraform::each_cli() {
        let blocks = fixtures::all()
            .iter()
            .map(|fixture| hcl::import(&fixture.address(), &fixture.seed(&tf.cloud)));
        tf.write(blocks.collect::<String>());
        tf.run(&["plan", "-generate-config-out=generated.tf"]).ok();
        tf.apply().says(&format!(
            "{} imported, 0 added, 0 changed",
            fixtures::all().len()
        ));
        tf.cloud.assert_no_writes();
    }
}

#[test]
fn a_query_finds_instances_that_are_then_imported_by_identity() {
    let Some(tf) = Terraform::new().using(Cli::Terraform1_15) else {
        return;
    };
    for name in ["prod-a", "prod-b", "test-a"] {
        fixtures::of("postgres").seed_as(&tf.cloud, name, json!({}));
    }
    let list = |limit| {
        format!(
            "list \"nubes_postgres\" \"prod\" {{\n provider = nubes\n limit = {limit}\n \
             config {{ name_contains = \"prod\" }}\n}}\n\
             list \"nubes_s3\" \"all\" {{ provider = nubes }}\n"
        )
    };
    tf.write_file("find.tfquery.hcl", list(1));
    tf.run(&["query"])
        .ok()
        .says("prod-a")
        .says(&tf.cloud.uid("s3"))
        .omits("prod-b");

    tf.write_file("find.tfquery.hcl", list(10));
    tf.run(&["query", "-generate-config-out=generated.tf"])
        .ok()
        .omits("test-a");
    assert!(
        fs::read_to_string(tf.path().join("generated.tf"))
            .unwrap()
            .contains("identity")
    );
    tf.apply().says("3 imported, 0 added, 0 changed");
    tf.assert_no_changes();
    tf.cloud.assert_no_writes();
    let stored = &tf.state()["resources"][0]["instances"][0];
    assert_eq!(stored["identity"], json!({"id": tf.cloud.uid("prod-a")}));
}

#[test]
fn actions_run_on_request_and_on_a_trigger_and_report_failure() {
    let Some(tf) = Terraform::new().using(Cli::Terraform1_15) else {
        return;
    };
    let database = fixtures::of("postgres").seed(&tf.cloud);
    let action = |kind: &str, label: &str, id: &str| {
        format!(
            "action \"nubes_{kind}\" \"{label}\" {{\n config {{ instance_id = \"{id}\" }}\n}}\n"
        )
    };
    let trigger = "lifecycle {\n action_trigger {\n events = [after_create]\n \
                   actions = [action.nubes_redeploy.app, action.nubes_reconcile.db]\n}\n}\n";
    let blocks = [
        fixtures::of("flask").block(&tf.cloud, "app", json!({})),
        format!(
            "resource \"terraform_data\" \"release\" {{\n input = nubes_flask.app.id\n{trigger}}}\n"
        ),
        action("redeploy", "app", "${nubes_flask.app.id}"),
        action("reconcile", "db", &database),
        action("restart", "db", &database),
        action("restart", "app", "${nubes_flask.app.id}"),
    ];
    tf.write(blocks.concat()).apply();
    assert_eq!(
        tf.cloud.take_jobs(),
        ["create app", "redeploy app", "reconcile postgres"]
    );

    let invoke = |name: &str| tf.apply_with(&[&format!("-invoke=action.nubes_restart.{name}")]);
    invoke("db").ok().says("postgres: restart started");
    assert_eq!(tf.cloud.take_jobs(), ["restart postgres"]);

    invoke("app").fails_with("does not offer the operation \"restart\"");
    tf.cloud.assert_no_writes();

    tf.cloud
        .fail_job(JobFault::fail("Restart", "out of memory"));
    invoke("db").fails_with("out of memory");
}
