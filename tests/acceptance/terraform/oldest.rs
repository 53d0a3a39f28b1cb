//! Terraform 1.5.7. `cargo xtask test` also runs the demo on it.

use nubes_tests::{Cli, Terraform, fixtures, hcl, json};

#[test]
fn resources_data_sources_and_import_blocks_work_and_a_write_only_value_is_refused() {
    let Some(tf) = Terraform::new().using(Cli::OLDEST) else {
        return;
    };
    let (redis, nodejs) = (fixtures::of("redis"), fixtures::of("nodejs"));
    let uid = redis.seed_as(&tf.cloud, "cache", json!({}));
    let rest = redis.block(&tf.cloud, "cache", json!({}))
        + &hcl::import("nubes_redis.cache", &uid)
        + "data \"nubes_redis\" \"seen\" { resource_name = \"cache\" }\n";
    let app = |patch| nodejs.block(&tf.cloud, "app", patch) + &rest;

    let hidden =
        json!({"json_env": null, "json_env_wo": {"KEY": "hush"}, "json_env_wo_version": 1});
    tf.write(app(hidden)).apply_fails("version 1.11 or later");
    tf.cloud.assert_no_writes();

    tf.write(app(json!({"json_env": {"KEY": "first"}}))).apply();
    assert_eq!(tf.resource("data.nubes_redis.seen")["id"], uid);
    tf.edit("first", "second").apply();
    tf.assert_no_changes();
    assert_eq!(tf.cloud.take_jobs(), ["create app", "modify app"]);
    tf.destroy();
    assert_eq!(tf.cloud.status("cache"), "suspended");
}
