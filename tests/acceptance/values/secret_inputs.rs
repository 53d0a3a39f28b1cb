//! Secret inputs: hidden, masked in outputs, and write-only on request.

use nubes_sandbox::{JobFault, Quirk};
use nubes_tests::{Terraform, fixtures, hcl, json, parts};

#[test]
fn secrets_show_in_no_plan_output_or_error() {
    let tf = Terraform::new();
    let block = |service, patch| fixtures::of(service).block(&tf.cloud, service, patch);
    let text = block("nodejs", json!({"json_env": {"KEY": "hush-env"}}))
        + &block(
            "vc_vm_v3",
            json!({"cloud_init": "#cloud-config\npassword: hush-init\n"}),
        )
        + &block("pgadmin", json!({"password": "hush-admin"}))
        + &parts::of("mariadb_user").block(&tf.cloud, "it", json!({"password": "hush-user"}));
    parts::of("mariadb_database").seed(&tf.cloud, json!({}));
    tf.cloud.fail_job(JobFault::echo_secrets().times(4));
    tf.write(text).apply_fails("Error").omits("hush-");
    tf.apply().omits("hush-");
    tf.run(&["show"]).ok().says("*******").omits("hush-");
    tf.assert_no_changes();
}

#[test]
fn a_masked_secret_is_resent_from_the_configuration_or_the_modify_is_refused() {
    let tf = Terraform::new();
    tf.cloud
        .configure(|it| it.quirks.extend([Quirk::MaskRefused]));
    let clickhouse = fixtures::of("clickhouse");
    let files = json!([{"path": "a.xml", "xmlConfig": "<a b=\"hush\">\\\n</a>"}]);
    let seeded = json!({"clickhouseFilesConfiguration": files});
    let uid = clickhouse.seed_as(&tf.cloud, "db", seeded);
    let write = |files| {
        let size = json!({"cpu": 2000});
        let patch = json!({"cluster_configuration": size, "clickhouse_files_configuration": files});
        let import = hcl::import("nubes_clickhouse.db", &uid);
        tf.write(clickhouse.block(&tf.cloud, "db", patch) + &import)
    };
    write(json!(null)).apply_fails("clickhouse_files_configuration reads back masked");
    tf.cloud.assert_no_writes();

    write(files.clone()).apply();
    tf.edit("2000", "3000").apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify db"; 2]);
    assert_eq!(tf.cloud.params("db")["clickhouseFilesConfiguration"], files);
    tf.assert_no_changes();
}

#[test]
fn a_write_only_secret_is_sent_when_its_version_changes_and_is_never_stored() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let (secrets, user) = (parts::of("k8s_openbao_secrets"), parts::of("mariadb_user"));
    for first in ["k8s_openbao_kv", "mariadb_database"] {
        parts::of(first).seed(cloud, json!({}));
    }
    let apply = |secret: &str, version: u32| {
        let pair = |name: &str, value| json!({name: null, format!("{name}_wo"): value, format!("{name}_wo_version"): version});
        let text =
            fixtures::of("nodejs").block(cloud, "app", pair("json_env", json!({"KEY": secret})))
                + &secrets.block(cloud, "it", pair("secret_data", json!({"KEY": secret})))
                + &user.block(cloud, "it", pair("password", json!(secret)));
        cloud.clear_logs();
        tf.write(text).apply().omits("hush-");
        assert!(!tf.state().to_string().contains("hush-"));
        [
            cloud.params("app")["jsonEnv"]["KEY"].clone(),
            secrets.live(cloud)[0]["secretData"]["KEY"].clone(),
            user.live(cloud)[0]["password"].clone(),
        ]
    };
    assert_eq!(apply("hush-first", 1), ["hush-first"; 3]);
    assert_eq!(apply("hush-second", 1), ["hush-first"; 3]);
    cloud.assert_no_writes();
    assert_eq!(apply("hush-second", 2), ["hush-second"; 3]);
    tf.assert_no_changes();
}

#[test]
fn moving_a_secret_to_its_write_only_variant_runs_no_job_and_clears_the_state() {
    let tf = Terraform::new();
    let write = |patch| tf.write(fixtures::of("pgadmin").block(&tf.cloud, "it", patch));
    write(json!({"password": "hush-admin"})).apply();
    tf.cloud.clear_logs();
    write(json!({"password_wo": "hush-admin", "password_wo_version": 1}))
        .plan_fails("cannot both be set");
    write(json!({"password": null, "password_wo": "hush-admin"}))
        .plan_fails("must be set together");

    write(json!({"password": null, "password_wo": "hush-admin", "password_wo_version": 1})).apply();
    assert!(!tf.state().to_string().contains("hush-"));
    tf.edit("password_wo_version = 1", "password_wo_version = 2")
        .plan_fails("fixed at create");
    tf.cloud.assert_no_writes();
}
