//! `examples/terraform`, which `cargo xtask demo` runs.

use nubes_tests::Terraform;

#[test]
fn the_example_applies_plans_nothing_and_destroys_on_every_cli() {
    for tf in Terraform::each_cli() {
        let endpoint = tf.cloud.endpoint();
        let tf = tf.env("TF_VAR_api_endpoint", endpoint);
        tf.copy("examples/terraform").apply();
        let names = ["backups", "edge", "org", "postgres", "vapp", "vdc", "vm"];
        let creates = names.map(|name| format!("create demo-{name}"));
        assert_eq!(tf.cloud.take_sorted_jobs(), creates);
        assert_eq!(tf.output("vm_status"), "running");
        let postgres = tf.cloud.instance("demo-postgres").unwrap();
        assert_eq!(tf.output("postgres_host"), postgres.out["internalMaster"]);

        tf.assert_no_changes();

        tf.destroy();
        assert_eq!(tf.addresses(), [""; 0]);
        for name in names {
            let status = if name == "edge" {
                "running"
            } else {
                "suspended"
            };
            assert_eq!(tf.cloud.status(&format!("demo-{name}")), status);
        }
    }
}

#[test]
fn the_example_does_not_take_its_endpoint_from_the_environment_or_a_default() {
    let tf = Terraform::new();
    tf.copy("examples/terraform").apply_fails("api_endpoint");
    assert_eq!(tf.cloud.calls(), [""; 0]);
}
