//! Text arrives exactly as it is written.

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
