//! The provider's settings and variables.

use nubes_sdk::unstable::contract::Catalog;
use nubes_tests::{Cloud, Settings, Terraform, fixtures, json};

#[test]
fn all_three_url_styles_carry_a_whole_life() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let styles = [
        ("direct", cloud.endpoint()),
        ("path", cloud.path_endpoint()),
        ("query", cloud.query_endpoint()),
    ];
    let mut text = String::new();
    for (style, endpoint) in &styles {
        text += &format!(
            "provider \"nubes\" {{\n alias = \"{style}\"\n api_endpoint = \"{endpoint}\"\n}}\n"
        );
        let patch = json!({"resource_name": format!("{style} & co/№1?")});
        let block = fixtures::of("redis").block(cloud, style, patch);
        text += &block.replacen('\n', &format!("\nprovider = nubes.{style}\n"), 1);
    }
    // The variable must lose to the attribute, so it points at a sandbox that nothing should reach.
    let unused = Cloud::default();
    let tf = tf.env("NUBES_API_ENDPOINT", unused.endpoint());

    tf.write(text).apply();
    tf.assert_no_changes();
    for (style, _) in &styles {
        let live = tf.cloud.instance(&format!("{style} & co/№1?")).unwrap();
        let state = tf.resource(&format!("nubes_redis.{style}"));
        assert_eq!(state["vault_secrets"], json!(live.vault));
    }
    tf.destroy();
    let statuses = Vec::from_iter(tf.cloud.instances().into_iter().map(|it| it.status));
    assert_eq!(statuses, ["suspended"; 3]);
    assert_eq!(unused.calls(), [""; 0]);
}

#[test]
fn a_missing_token_names_its_variable_and_a_token_file_serves() {
    let tf = Terraform::new().env("NUBES_API_TOKEN", "");
    tf.write(fixtures::of("redis").hcl(json!({})));
    tf.apply_fails("NUBES_API_TOKEN");

    tf.write_file("token", tf.cloud.token() + "\n");
    let tf = tf.env("NUBES_API_TOKEN_FILE", "token");
    tf.apply().omits(&tf.cloud.token());
    let agent = &tf.cloud.requests().pop().unwrap().user_agent;
    assert!(
        agent.starts_with("Mozilla/5.0 (compatible; nubes-sdk/"),
        "{agent}"
    );
}

#[test]
fn a_service_from_the_catalog_folder_is_a_resource_with_no_rebuild() {
    let folder = tempfile::tempdir().unwrap();
    let yaml = "
name: queue
service_id: 9000
operations:
- {name: create, id: 1, params: [{id: 1, code: maxTTL, data_type: integer &gt; 0, required: true}]}
- {name: delete, id: 2}
";
    std::fs::write(folder.path().join("9000_queue.yaml"), yaml).unwrap();
    let cloud = Cloud::serving(Catalog::load(folder.path()).unwrap(), Settings::default());
    let tf = Terraform::on(&cloud).env("NUBES_CATALOG_DIR", folder.path());

    tf.write("resource \"nubes_queue\" \"it\" {\n resource_name = \"jobs\"\n max_ttl = 60\n}");
    tf.apply();
    assert_eq!(cloud.params("jobs"), json!({"maxTTL": 60}));

    std::fs::write(folder.path().join("9000_queue.yaml"), "name: [").unwrap();
    tf.plan_fails("9000_queue.yaml");
}
