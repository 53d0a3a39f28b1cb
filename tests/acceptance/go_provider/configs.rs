//! Configurations in the Go provider's syntax.

use nubes_tests::{Terraform, fixtures, json};

#[test]
fn a_configuration_for_the_go_provider_applies_plans_nothing_and_freezes() {
    let tf = Terraform::new();
    fixtures::of("vc_org").seed(&tf.cloud);
    tf.copy("tests/fixtures/go_style");
    tf.apply();
    tf.assert_no_changes();

    let run = format!("{}:modify:q1", tf.cloud.uid("atlas-store"));
    assert_eq!(tf.output("quota_run"), run);
    assert_eq!(tf.output("brokers"), 3);
    assert_eq!(tf.output("allowed"), json!(["192.0.2.0/24"]));
    assert_ne!(tf.output("vapp_names")[0], tf.output("vapp_names")[1]);
    assert_eq!(tf.cloud.params("atlas-store")["maxSizeGbPerUser"], 2048);
    let password = &tf.resource("nubes_postgres_user.people[\"maps\"]")["password"];
    assert_eq!(
        &tf.cloud.params("atlas-api")["jsonEnv"]["DB_PASSWORD"],
        password
    );

    tf.destroy_fails("zones_v2 \"atlas-zone\" holds data");
    tf.write_file(
        "freeze.tf",
        "provider \"nubes\" { on_destroy = \"freeze\" }",
    );
    tf.destroy().omits(password.as_str().unwrap());
    let frozen = tf.cloud.instance("atlas-events").unwrap();
    assert_eq!(frozen.status, "suspended");
    assert_eq!(frozen.sub_resources["topic"].len(), 2);
}
