//! Several parties on one instance.

use std::time::Duration;

use nubes_sandbox::{JobFault, Outcome};
use nubes_tests::{Cloud, Terraform, fixtures, hcl, json};

fn user(server: &str, name: &str) -> String {
    let attributes = json!({"postgres_id": server, "username": name, "role": "app_user"});
    hcl::resource(&format!("nubes_postgres_user.{name}"), &attributes)
}

#[test]
fn two_processes_and_a_portal_user_take_turns_and_undo_nothing() {
    let cloud = Cloud::default();
    let (owner, tenant) = (Terraform::on(&cloud), Terraform::on(&cloud));
    let server = |cpu: u32| {
        fixtures::of("postgres").block(&cloud, "db", json!({"cluster_configuration": {"cpu": cpu}}))
    };
    owner.write(server(600)).apply();
    owner.write(server(700)).plan();
    tenant
        .write(user("db", "alice") + &user("db", "bob"))
        .plan();
    cloud.configure(|it| it.job_length = Duration::from_millis(300));
    cloud.fail_job(JobFault::slow(Duration::from_secs(3)));
    cloud.clear_logs();

    cloud
        .run(
            "db",
            "modify",
            json!({"clusterConfiguration": {"memory": 4096}}),
        )
        .unwrap();
    for apply in [&owner, &tenant].map(|tf| tf.spawn(&["apply", "saved.tfplan"])) {
        apply.wait().ok();
    }
    assert!(
        cloud
            .jobs()
            .iter()
            .all(|job| job.outcome == Outcome::Succeeded)
    );
    assert_eq!(
        cloud.take_sorted_jobs(),
        ["create_user db", "create_user db", "modify db", "modify db"]
    );
    let sizes = &cloud.params("db")["clusterConfiguration"];
    assert_eq!([&sizes["cpu"], &sizes["memory"]], [700, 4096]);
}

#[test]
fn one_failing_child_of_ten_blocks_neither_its_siblings_nor_another_parent() {
    let tf = Terraform::new();
    for name in ["db", "other"] {
        fixtures::of("postgres").seed_as(&tf.cloud, name, json!({}));
    }
    tf.cloud
        .fail_job(JobFault::fail("Grant", "no such role").instance("db"));
    let children = String::from_iter((0..10).map(|n| user("db", &format!("user{n}"))));
    tf.write(children + &user("other", "alone"));
    let users = |server| tf.cloud.instance(server).unwrap().sub_resources["user"].len();

    assert_eq!(tf.errors(&["apply", "-auto-approve"]).len(), 1);
    assert_eq!([users("db"), users("other")], [9, 1]);
    tf.cloud.clear_logs();
    tf.apply();
    assert_eq!(tf.cloud.take_jobs(), ["create_user db"]);
}
