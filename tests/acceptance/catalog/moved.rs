//! A `moved` block from `nubes_instance` to the typed resource.

use nubes_tests::fixtures::{self, Fixture};
use nubes_tests::{Cli, Terraform, hcl, json};

fn moved(from: &str, to: &str) -> String {
    format!("moved {{\n from = {from}\n to = {to}\n}}\n")
}

fn generic_address(fixture: &Fixture) -> String {
    format!("nubes_instance.{}", fixture.service)
}

/// A `nubes_instance` that adopts the fixture's seeded instance.
fn generic(tf: &Terraform, fixture: &Fixture) -> String {
    fixture.seed(&tf.cloud);
    let attributes = json!({
        "service_id": fixture.spec().service_id.0,
        "resource_name": fixture.name(),
        "params": fixture.params(&|it| it.seed(&tf.cloud)),
        "adopt_existing_on_create": true,
        "keep_on_destroy": true,
    });
    hcl::resource(&generic_address(fixture), &attributes)
}

fn typed(tf: &Terraform, fixture: &Fixture) -> String {
    let patch = json!({"resource_name": fixture.name(), "adopt_existing_on_create": true, "keep_on_destroy": true});
    fixture.block(&tf.cloud, "it", patch) + &moved(&generic_address(fixture), &fixture.address())
}

#[test]
fn an_instance_of_every_service_moves_to_its_type_with_an_empty_plan() {
    let all = fixtures::all();
    let few = &[fixtures::of("postgres").clone()][..];
    let clis = [
        (Cli::Terraform1_11, all),
        (Cli::Terraform1_15, few),
        (Cli::OpenTofu1_11, few),
    ];
    for (cli, fixtures) in clis {
        let Some(tf) = Terraform::new().using(cli) else {
            continue;
        };
        tf.write(String::from_iter(
            fixtures.iter().map(|it| generic(&tf, it)),
        ))
        .apply();
        tf.cloud.clear_logs();

        let blocks = fixtures.iter().map(|it| typed(&tf, it));
        let plan = tf.write(String::from_iter(blocks)).plan();
        assert_eq!(plan.actions(), [""; 0], "{}", plan.run);
        tf.apply_with(&["saved.tfplan"]).ok();
        tf.cloud.assert_no_writes();
        let server = tf.resource("nubes_postgres.it");
        assert_eq!(server["id"], tf.cloud.uid("postgres"));
        assert!(server["host"].is_string());
        tf.assert_no_changes();
    }
}

#[test]
fn any_other_move_between_types_is_refused() {
    let tf = Terraform::new();
    let [s3, redis] = ["s3", "redis"].map(fixtures::of);
    let cache = redis.block(&tf.cloud, "cache", json!({}));
    tf.write(generic(&tf, s3) + &cache).apply();

    let wrong =
        redis.block(&tf.cloud, "it", json!({})) + &moved("nubes_instance.s3", "nubes_redis.it");
    tf.write(wrong + &cache).plan_fails("whose type is s3");
    let back = generic(&tf, redis) + &moved("nubes_redis.cache", "nubes_instance.redis");
    tf.write(generic(&tf, s3) + &back)
        .plan_fails("Only an `instance` can move");
}
