//! What a resource needs of others is checked before the first write.

use nubes_sandbox::Quirk;
use nubes_tests::{Terraform, fixtures, json};

#[test]
fn a_prerequisite_is_a_warning_at_plan_and_an_error_before_the_first_write() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let strict = fixtures::of("postgres").seed_as(
        cloud,
        "strict",
        json!({"postgresConfiguration": {"sslRequired": true}}),
    );
    let files = fixtures::of("nextcloud").block(
        cloud,
        "files",
        json!({"startup_configuration": {"psql_uid": strict}}),
    );
    tf.write(&files)
        .plan()
        .run
        .says("A prerequisite is not met")
        .says("ssl_required = false");
    tf.apply_fails("was not created. Nextcloud's PostgreSQL needs ssl_required");

    let lost = fixtures::of("dnsrecord").block(cloud, "www", json!({"zone_uid": "nowhere"}));
    let bare = fixtures::of("postgres").block(cloud, "bare", json!({"backup_configuration": null}));
    tf.write(lost + &bare)
        .plan()
        .run
        .says("A reference matches nothing")
        .says("no backups");
    cloud.assert_no_writes();
}

#[test]
fn a_name_that_several_instances_have_is_refused_before_any_write() {
    let tf = Terraform::new();
    tf.cloud
        .configure(|it| it.quirks.extend([Quirk::DuplicateNames]));
    for _ in 0..2 {
        fixtures::of("s3").seed_as(&tf.cloud, "twin", json!({}));
    }
    tf.write(fixtures::of("s3bucket").block(&tf.cloud, "it", json!({"s3_user_uid": "twin"})));
    tf.apply_fails("several instances are called \"twin\"");
    tf.cloud.assert_no_writes();
}
