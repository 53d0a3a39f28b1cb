//! An apply does nothing that its plan did not show, and takes nothing that another holds.

use std::time::Duration;

use nubes_sandbox::JobFault;
use nubes_tests::hcl::with_lifecycle;
use nubes_tests::{Settings, Terraform, Value, fixtures, hcl, json, parts, wait_until};

#[test]
fn what_ignore_changes_leaves_to_the_platform_is_not_sent() {
    let tf = Terraform::new();
    let app = |cpu: u32| {
        let patch = json!({"resource_cpu": cpu, "resource_instances": 1, "json_env": {"TAG": "1", "MODE": "live"}});
        let block = fixtures::of("http").block(&tf.cloud, "app", patch);
        with_lifecycle(
            &block,
            r#"ignore_changes = [resource_instances, json_env["TAG"]]"#,
        )
    };
    tf.write(app(100)).apply();
    let drift = json!({"resourceInstances": 3, "jsonEnv": {"TAG": "2", "MODE": "live"}});
    tf.cloud.drift("app", drift).unwrap();
    tf.write(app(200)).apply();
    let live = tf.cloud.params("app");
    let actual = [
        &live["resourceCPU"],
        &live["resourceInstances"],
        &live["jsonEnv"]["TAG"],
    ];
    assert_eq!(actual, [&json!(200), &json!(3), &json!("2")]);
}

#[test]
fn a_saved_plan_sends_its_own_change_and_wakes_nothing() {
    let tf = Terraform::new();
    let app = |cpu: u32| {
        let patch = json!({"resource_cpu": cpu, "resource_instances": 1, "suspended": false});
        fixtures::of("http").block(&tf.cloud, "app", patch)
    };
    tf.write(app(100)).apply();
    tf.write(app(200)).run(&["plan", "-out=saved"]).ok();
    tf.cloud
        .drift("app", json!({"resourceInstances": 3}))
        .unwrap();
    tf.run(&["apply", "saved"]).ok();
    assert_eq!(tf.cloud.params("app")["resourceInstances"], 3);

    tf.apply();
    tf.write(app(300)).run(&["plan", "-out=saved"]).ok();
    tf.cloud.run("app", "suspend", json!({})).unwrap();
    tf.run(&["apply", "saved"]).fails_with("suspended");
    assert_eq!(tf.cloud.status("app"), "suspended");
}

#[test]
fn a_create_that_timed_out_is_not_taken_by_another_workspace() {
    let tf = Terraform::with(Settings {
        job_length: Duration::from_secs(3),
        ..Settings::default()
    });
    let cache = |patch| fixtures::of("redis").block(&tf.cloud, "cache", patch);
    tf.write(cache(json!({"operation_timeout": "1s"})))
        .apply_fails("timed out");
    wait_until("the job ends", || tf.cloud.status("cache") == "running");

    tf.run(&["workspace", "new", "second"]).ok();
    tf.write(cache(json!({"delete_on_destroy": true})));
    tf.apply_fails("The name is taken");
    tf.destroy();
    assert_eq!(tf.cloud.take_jobs(), ["create cache"]);
}

#[test]
fn an_empty_instance_that_another_workspace_has_since_created_is_not_ours() {
    let flags = json!({"delete_on_destroy": true});
    for command in [
        &["apply"][..],
        &["destroy"],
        &["apply", "-refresh=false"],
        &["destroy", "-refresh=false"],
    ] {
        let first = Terraform::new();
        let (second, cloud) = (Terraform::on(&first.cloud), &first.cloud);
        let cache = fixtures::of("redis").block(cloud, "cache", flags.clone());
        cloud.fail_job(JobFault::fail("Deploy", "no capacity"));
        first.write(&cache).apply_fails("no capacity");
        second.write(&cache).apply();
        cloud.clear_logs();

        let run = first.run(&[command, &["-auto-approve"]].concat());
        match command[0] {
            "apply" => run.fails_with("The name is taken"),
            _ => run.ok(),
        };
        cloud.assert_no_writes();
    }
}

#[test]
fn a_rename_that_would_adopt_what_it_destroys_points_to_moved() {
    let tf = Terraform::new();
    let flags = json!({"adopt_existing_on_create": true, "delete_on_destroy": true});
    let user = parts::of("postgres_user");
    user.seed_parent(&tf.cloud);
    for block in [
        fixtures::of("zones_v2").block(&tf.cloud, "old", flags.clone()),
        user.block(&tf.cloud, "old", flags),
    ] {
        let tf = Terraform::on(&tf.cloud);
        tf.write(&block).apply();
        tf.cloud.clear_logs();
        tf.write(block.replacen("\"old\"", "\"new\"", 1))
            .apply_fails("`moved` block");
        tf.cloud.assert_no_writes();
    }
}

#[test]
fn an_entry_that_a_failed_replacement_left_does_not_delete_what_its_successor_adopted() {
    // With a slow dependency the old entry is planned first. With none, either may be.
    for dependency in ["", "depends_on = [nubes_s3.files]"] {
        let tf = Terraform::new();
        let flags = json!({"adopt_existing_on_create": true, "delete_on_destroy": true});
        let server = fixtures::of("postgres").block(&tf.cloud, "db", flags);
        let server = with_lifecycle(&server, "create_before_destroy = true").replacen(
            "{\n",
            &format!("{{\n{dependency}\n"),
            1,
        );
        let base = server + &fixtures::of("s3").block(&tf.cloud, "files", json!({}));
        tf.write(&base).apply();
        let user = json!({"postgres_id": "${nubes_postgres.db.id}", "username": "alice", "role": "app_user"});
        tf.cloud.fail_job(JobFault::fail("Grant", "no such role"));
        tf.write(base + &hcl::resource("nubes_postgres_user.it", &user));
        tf.apply_with(&["-replace=nubes_postgres.db"])
            .fails_with("no such role");
        assert_eq!(
            tf.addresses()
                .iter()
                .filter(|it| *it == "nubes_postgres.db")
                .count(),
            2
        );

        // As on another machine, which has only the saved plan.
        tf.cloud.clear_logs();
        tf.run(&["plan", "-out=saved"]).ok();
        std::fs::remove_dir_all(tf.path().join(".terraform/nubes")).ok();
        tf.run(&["apply", "saved"]).ok();
        assert_eq!(tf.cloud.take_jobs(), ["create_user db"]);
        tf.assert_no_changes();
    }
}

#[test]
fn a_parents_name_does_not_change_what_a_jobs_reason_means() {
    let tf = Terraform::new();
    fixtures::of("mariadb").seed_as(&tf.cloud, "orchestrator-db", json!({}));
    let made = tf.cloud.run(
        "orchestrator-db",
        "create_database",
        json!({"dbName": "orchestrator"}),
    );
    made.unwrap();
    let database = json!({"mariadb_id": "orchestrator-db", "db_name": "orchestrator", "adopt_existing_on_create": true});
    tf.write(hcl::resource("nubes_mariadb_database.it", &database))
        .apply();
    tf.assert_no_changes();
}

#[test]
fn a_one_time_request_is_sent_once() {
    let tf = Terraform::new();
    let renews = |cpu: u32, refresh: Value| {
        let patch = json!({"cluster_configuration": {"cpu": cpu}, "mtls_configuration": {"refresh_cert": refresh}});
        tf.write(fixtures::of("postgres").block(&tf.cloud, "db", patch))
            .apply();
        tf.assert_no_changes();
        let jobs = tf.cloud.jobs();
        tf.cloud.clear_logs();
        let mut sent = jobs
            .iter()
            .filter_map(|job| job.params.get("mtlsConfiguration"));
        sent.any(|text| text.parse::<Value>().unwrap()["refreshCert"] == true)
    };
    let steps = [
        (500, json!(null), false),
        (500, json!(true), true),
        (600, json!(true), false),
        (700, json!(null), false),
        (700, json!(false), false),
        (700, json!(true), true),
        (700, json!(false), false),
        (700, json!(true), true),
    ];
    for (number, (cpu, refresh, expected)) in steps.into_iter().enumerate() {
        assert_eq!(renews(cpu, refresh), expected, "step {number}");
    }
}

#[test]
fn a_disk_that_grew_by_itself_is_no_change_until_the_written_size_is_lowered() {
    let tf = Terraform::new();
    let server = |disk: u32, cpu: u32| {
        let patch = json!({"cluster_configuration": {"disk": disk, "cpu": cpu}});
        tf.write(fixtures::of("postgres").block(&tf.cloud, "db", patch))
    };
    server(20, 500).apply();
    tf.cloud
        .drift("db", json!({"clusterConfiguration": {"disk": 22}}))
        .unwrap();
    tf.assert_no_changes();
    server(20, 600).apply();
    assert_eq!(tf.cloud.params("db")["clusterConfiguration"]["disk"], 22);
    tf.assert_no_changes();
    server(19, 600).plan_fails("cannot shrink");
    server(20, 600).destroy();
}
