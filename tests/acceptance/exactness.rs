//! What is written arrives exactly, and what cannot be read is never guessed.

use nubes_sandbox::{Effect, Quirk, RequestFault};
use nubes_tests::{Terraform, fixtures, json};

#[test]
fn text_arrives_as_written_and_its_letter_case_is_a_change() {
    let tf = Terraform::new();
    let text = "-----BEGIN-----\n\"a\", \"b\": \\ 0F1E2D3C-4B5A-4968-8776-A5B4C3D2E1F0\n";
    for text in [text.to_owned(), text.to_lowercase()] {
        let env = json!({"s3Uid": "no-such-instance", "KEY": text});
        let mtls = json!({
            "mtls_configuration": {"type": "manual", "cert_ca": text},
            "postgres_configuration": {"ssl_required": true},
        });
        let block = |service, patch| fixtures::of(service).block(&tf.cloud, service, patch);
        tf.write(block("postgres", mtls) + &block("flask", json!({"json_env": env})))
            .apply();
        assert_eq!(
            tf.cloud.params("postgres")["mtlsConfiguration"]["certCA"],
            text
        );
        assert_eq!(tf.cloud.params("flask")["jsonEnv"], env);
    }
}

#[test]
fn a_create_only_member_is_guarded_and_a_sample_default_is_not_deployed() {
    let tf = Terraform::new();
    let write = |patch| tf.write(fixtures::of("nodejs").block(&tf.cloud, "app", patch));
    write(json!({"app_configuration": {"git_path": null}})).plan_fails("only a sample");
    write(json!({})).apply();
    write(json!({"access_configuration": {"domain": "other"}}))
        .plan_fails("access_configuration.domain is fixed at create");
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

#[test]
fn a_failed_read_neither_empties_outputs_nor_drops_the_resource() {
    let tf = Terraform::new();
    tf.write(fixtures::of("rabbitmq").hcl(json!({}))).apply();
    let before = tf.resource("nubes_rabbitmq.it");
    let refusal = RequestFault::new(Effect::status(403));
    tf.cloud
        .inject(refusal.path("/instances/*/vault/adminPass").always());
    tf.apply().says("keeps its last known value");
    tf.cloud
        .configure(|it| it.quirks.extend([Quirk::NoPermission]));
    tf.apply_fails("404");
    assert_eq!(tf.resource("nubes_rabbitmq.it"), before);
}
