//! The rules of the manuals, in what they say and where they are checked. `generated` tries each.

use nubes_tests::{Cloud, Run, Terraform, Value, binaries, estate, fixtures, hcl, json, parts};

fn nubes(tf: &Terraform, line: &str) -> Run {
    let mut command = tf.command_for(&binaries().join("nubes"));
    Run::of(command.args(line.split(' ')))
}

fn server(cloud: &Cloud, version: &str, memory: u32) -> String {
    let patch = json!({
        "postgres_configuration": {"version": version}, "cluster_configuration": {"memory": memory},
    });
    fixtures::of("postgres").block(cloud, "db", patch)
}

#[test]
fn a_live_value_that_a_change_would_refuse_is_named_and_an_unattested_downgrade_warns() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    tf.write(server(cloud, "15", 512)).apply();
    cloud.clear_logs();
    let says = "postgres_configuration.version must go up with this change";
    tf.write(server(cloud, "15", 1024)).plan_fails(says);
    nubes(&tf, "run db modify cluster_configuration.memory=1024 --yes").fails_with(says);
    cloud.assert_no_writes();

    tf.write(server(cloud, "17", 1024))
        .apply()
        .omits("may fail");
    tf.write(server(cloud, "16", 1024));
    tf.plan()
        .run
        .says("The job may fail")
        .says("\"17\" to \"16\"");
}

/// The example's network with so many cores and addresses, and the smallest cluster in it.
fn with_cluster(cores: u32) -> String {
    let mut attributes = fixtures::of("k8s_sthutrval_cluster").attributes(&|_| String::new());
    attributes["startup_configuration"]["vdc_uid"] = "${nubes_vc_vdc.main.id}".into();
    attributes["startup_configuration"]["nsxt_uid"] =
        "${nubes_vc_nsxt_alb.balancer.nsxt_uid}".into();
    let network =
        estate::network().replace("cpu_allocated    = 8", &format!("cpu_allocated = {cores}"));
    network + &hcl::resource("nubes_k8s_sthutrval_cluster.it", &attributes)
}

#[test]
fn the_examples_vdc_has_no_room_for_a_cluster_beside_its_machine() {
    let says = "has 8, and at least 10 are needed";
    let tf = Terraform::new();
    tf.write(with_cluster(8)).apply_fails(says);
    for instance in tf.cloud.instances() {
        assert_eq!(instance.status, "running", "{}", instance.name);
    }

    // Now the vDC's id is known.
    tf.plan_fails(says).says("cpu_allocated");
    tf.write(with_cluster(10)).apply().omits("fails unless");
    tf.write(with_cluster(9)).plan_fails("has 9");
}

#[test]
fn what_the_platform_runs_already_is_not_refused_whatever_our_sum_says() {
    let tf = Terraform::new();
    tf.write(estate::network()).apply();
    tf.cloud.drift("demo-vm", json!({"vmCpu": 12})).unwrap();
    tf.edit("vm_cpu           = 2", "").assert_no_changes();
    tf.edit("vm_ram           = 4", "vm_ram = 8").apply();
}

#[test]
fn a_database_is_not_deleted_under_its_mariadb_user() {
    let tf = Terraform::new();
    let database = parts::of("mariadb_database").hcl(&tf.cloud, json!({"delete_on_destroy": true}));
    let user = parts::of("mariadb_user");
    tf.write(database + &user.hcl(&tf.cloud, json!({}))).apply();
    tf.write(user.block(&tf.cloud, "it", json!({})))
        .plan_fails("while it is used by mariadb_user \"clerk\"");
    tf.write("").apply();
}

#[test]
fn an_operation_that_is_run_by_name_meets_the_rules_too() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let uid = fixtures::of("postgres").seed_as(cloud, "db", json!({}));
    fixtures::of("rabbitmq").seed_as(
        cloud,
        "mq",
        json!({"clusterConfiguration": {"replicas": 3}}),
    );
    for (line, says) in [
        (
            "run db create_user username=admin role=app_user",
            "are reserved",
        ),
        (
            "create postgres_user db/admin role=app_user",
            "are reserved",
        ),
        (
            "run mq modify cluster_configuration.replicas=1",
            "can only grow",
        ),
    ] {
        nubes(&tf, &format!("{line} --yes")).fails_with(says);
    }
    let operation = json!({
        "instance_uid": uid, "operation": "create_user", "run_id": "1",
        "params": {"username": "admin", "role": "app_user"},
    });
    tf.write(hcl::resource("nubes_service_operation.it", &operation))
        .apply_fails("are reserved");
    cloud.assert_no_writes();
}

#[test]
fn an_overlay_switches_a_rule_off_by_the_name_that_its_error_gives() {
    let tf = Terraform::new();
    let folder = tf.path().join("overlay");
    let tf = tf.env("NUBES_OVERLAY_DIR", folder);
    let switch_off = |names: &str| {
        let entry = format!("services:\n  - name: postgres\n    off: [{names}]\n");
        tf.write_file("overlay/off.yaml", entry);
    };
    tf.write(parts::of("postgres_user").block(&tf.cloud, "it", json!({"username": "admin"})));
    switch_off("backups");
    tf.plan_fails("[rule reserved-users]");
    switch_off("reserved-user");
    tf.plan_fails("it has no rule \"reserved-user\"");
    switch_off("reserved-users");
    tf.apply_fails("The job failed");
}

#[test]
fn one_run_reports_every_missing_or_wrong_value() {
    let tf = Terraform::new();
    let errors = |attributes: &Value| {
        tf.write(hcl::resource("nubes_postgres.db", attributes));
        String::from_iter(tf.errors(&["plan"]).into_iter().map(|it| it.text))
    };
    let mut attributes = json!({
        "resource_name": "db",
        "cluster_configuration": {"cpu": 0, "replicas": 2},
        "access_configuration": {"master_ip_space": "internet-ipv4-v1", "slave_ip_space": "no-needed"},
        "postgres_configuration": {"ssl_required": false},
        "mtls_configuration": {"type": "auto"},
        "backup_configuration": {"s3_uid": "files"},
    });
    let all = [
        "cluster_configuration.cpu must be",
        "cluster_configuration.replicas must be one of",
        "everyone could connect",
        "mTLS needs ssl_required",
    ];
    let told = errors(&attributes);
    assert!(all.iter().all(|it| told.contains(it)), "{told}");

    let line = "create postgres db cluster_configuration.cpu=0 cluster_configuration.memory=much \
                cluster_configuration.replicas=2 access_configuration.master_ip_space=internet-ipv4-v1 \
                postgres_configuration.ssl_required=false mtls_configuration.type=auto";
    let run = nubes(&tf, line).fails_with("slave_ip_space is required");
    all.into_iter().fold(run, Run::says).says("memory must be");

    // The same for a change.
    attributes = fixtures::of("postgres").attributes(&|it| it.seed(&tf.cloud));
    tf.write(hcl::resource("nubes_postgres.db", &attributes))
        .apply();
    attributes["cluster_configuration"] = json!({"disk": 1, "replicas": 2});
    attributes["access_configuration"]["master_ip_space"] = "internet-ipv4-v1".into();
    attributes["postgres_configuration"] = Value::Null;
    attributes["mtls_configuration"] = json!({"type": "auto"});
    let told = errors(&attributes);
    assert!(told.contains("cannot shrink"), "{told}");
    assert!(all[1..].iter().all(|it| told.contains(it)), "{told}");
}

#[test]
fn a_vapps_name_is_unique_among_the_vdcs_of_its_organization() {
    let tf = Terraform::new();
    let vapp = |label: &str| {
        let vdc = fixtures::of("vc_vdc").seed_as(&tf.cloud, &format!("{label}-vdc"), json!({}));
        let edge = json!({"vdcUid": vdc});
        let edge = fixtures::of("vc_nsxt").seed_as(&tf.cloud, &format!("{label}-edge"), edge);
        let patch = json!({"vdc_uid": vdc, "nsxt_uid": edge, "vapp_name": "twins"});
        fixtures::of("vapp").block(&tf.cloud, label, patch)
    };
    tf.write(vapp("one") + &vapp("two"))
        .plan_fails("a vapp_name of its own");
}

#[test]
fn a_replacement_that_needs_what_the_same_apply_makes_names_the_way_that_works() {
    let tf = Terraform::new();
    let server = fixtures::of("postgres").seed(&tf.cloud);
    let with_owner = |owner: &str| {
        format!(
            r#"resource "nubes_postgres_user" "it" {{
                 for_each    = toset(["one", "{owner}"])
                 postgres_id = "{server}"
                 username    = each.key
                 role        = "ddl_user"
               }}
               resource "nubes_postgres_database" "it" {{
                 postgres_id       = "{server}"
                 db_name           = "shop"
                 db_owner          = nubes_postgres_user.it["{owner}"].username
                 delete_on_destroy = true
               }}"#
        )
    };
    tf.write(with_owner("one")).apply();
    tf.write(with_owner("two")).apply_fails("with -target");
    tf.apply_with(&["-target=nubes_postgres_user.it"]).ok();
    tf.apply();
    tf.assert_no_changes();
}
