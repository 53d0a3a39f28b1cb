//! A null in a map that is sent is an error that names the key.

use nubes_sdk::value::Value;
use nubes_sdk::{ErrorKind, Spec};
use nubes_tests::{Cloud, Pulumi, Run, Terraform, fixtures, hcl, json, parts};

const ERROR: &str = r#"has a null at the key "KEY""#;

#[test]
fn a_plan_refuses_one_that_it_knows_in_any_kind_of_map() {
    let tf = Terraform::new();
    let app = |name, patch| fixtures::of("flask").block(&tf.cloud, name, patch);
    let map = "${{ KEY = null }}";
    let uid = fixtures::of("s3").seed(&tf.cloud);
    let generic = json!({"service_id": 89, "resource_name": "generic", "params": "${{ jsonEnv = { KEY = null } }}"});
    let operation =
        json!({"instance_uid": uid, "operation": "modify", "run_id": "1", "params": map});
    let blocks = [
        app("native", json!({"json_env": map})),
        app("text", json!({"json_env": r#"{"KEY": null}"#})),
        app("deep", json!({"json_env": r#"{"OUTER": [{"KEY": null}]}"#})),
        app(
            "hidden",
            json!({"json_env_wo": map, "json_env_wo_version": 1}),
        ),
        parts::of("k8s_openbao_secrets").block(&tf.cloud, "it", json!({"secret_data": map})),
        hcl::resource("nubes_service_operation.it", &operation),
    ];
    let errors = tf.write(blocks.concat()).errors(&["plan"]);
    assert_eq!(errors.len(), blocks.len(), "{errors:#?}");
    assert!(
        errors.iter().all(|it| it.text.contains(ERROR)),
        "{errors:#?}"
    );
    assert!(
        errors
            .iter()
            .any(|it| it.text.contains(r#"json_env["OUTER"][0] has"#))
    );

    tf.write(hcl::resource("nubes_instance.it", &generic))
        .plan_fails(ERROR);
}

#[test]
fn one_that_the_plan_could_not_know_stops_the_apply_before_that_resource_writes() {
    let tf = Terraform::new();
    let app = json!({"json_env": {"KEY": "${nubes_postgres_user.it.password}"}});
    tf.write(
        parts::of("postgres_user").hcl(&tf.cloud, json!({}))
            + &fixtures::of("flask").block(&tf.cloud, "app", app)
            + "provider \"nubes\" { store_vault_secrets = false }",
    );
    tf.apply_fails(ERROR);
    assert_eq!(tf.cloud.take_jobs(), ["create_user postgres"]);
    assert!(tf.cloud.instance("app").is_err());
}

#[test]
fn pulumi_refuses_it() {
    let Some(stack) = Pulumi::new() else { return };
    let app = json!({"json_env": "${{'KEY': None}}"});
    stack.write(stack.instance("flask", "app", app));
    stack.fails(&["up", "--yes", "--skip-preview"], ERROR);
    stack.cloud.assert_no_writes();
}

#[tokio::test]
async fn the_libraries_refuse_it() {
    let cloud = Cloud::default();
    fixtures::of("flask").seed_as(&cloud, "app", json!({}));
    let client = cloud.client();
    let app = || Spec::existing("flask", "app");
    let map = Value::from(json!({"KEY": null}));
    let null = Value::Null;
    let errors = [
        client
            .update(app().set("json_env", map.clone()))
            .await
            .err(),
        client
            .run(app(), "modify", &[("json_env", map)])
            .await
            .err(),
        client
            .run(app(), "modify", &[("json_env.KEY", null.clone())])
            .await
            .err(),
    ];
    for error in errors.map(Option::unwrap) {
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains(ERROR), "{error}");
    }
    let error = client
        .run(app(), "modify", &[("json_env", null)])
        .await
        .err();
    assert!(error.unwrap().to_string().contains("json_env is null"));

    let script = "import nubes
app = nubes.Dynamic('flask', id='app', json_env={'KEY': None})
nubes.Client().update(app)";
    let folder = tempfile::tempdir().unwrap();
    Run::of(cloud.python(folder.path()).args(["-c", script])).fails_with(ERROR);
    cloud.assert_no_writes();
}

#[tokio::test]
async fn an_empty_required_value_is_refused_by_a_plan_and_by_any_operation() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let blank = json!({"app_configuration": {"git_path": " "}});
    tf.write(fixtures::of("flask").block(cloud, "new", blank))
        .plan_fails("app_configuration.git_path is empty");

    for (service, operation, key) in [
        ("flask", "modify", "app_configuration.git_path"),
        (
            "postgres",
            "recovery",
            "startup_configuration.recovery_point",
        ),
    ] {
        let instance = nubes_sdk::Spec::existing(service, fixtures::of(service).seed(cloud));
        for blank in ["".into(), nubes_sdk::value::Value::Null] {
            let params = [(key, blank)];
            let error = cloud
                .client()
                .run(&instance, operation, &params)
                .await
                .unwrap_err();
            assert!(error.to_string().starts_with(key), "{error}");
        }
    }
    cloud.assert_no_writes();
}
