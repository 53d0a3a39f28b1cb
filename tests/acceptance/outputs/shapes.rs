//! Each output's value, in every shape that the platform is known to report.

use nubes_sandbox::Quirk;
use nubes_sdk::services::{Postgres, S3SubUser};
use nubes_tests::{Cloud, Run, Terraform, Value, binaries, fixtures, json, parts};

pub const SHAPES: [Option<Quirk>; 3] = [
    None,
    Some(Quirk::OtherOutputs),
    Some(Quirk::NestedPostgresOutputs),
];

pub fn cloud_with(shape: Option<Quirk>) -> Cloud {
    let cloud = Cloud::default();
    cloud.configure(|it| it.quirks.extend(shape));
    cloud
}

/// The patch that gives an instance of `service` an external address or takes that away.
pub fn exposure(service: &str, is_open: bool) -> Option<Value> {
    let space = if is_open {
        "internet-ipv4-v1"
    } else {
        "no-needed"
    };
    let list = ["192.0.2.0/24"];
    Some(match service {
        "vc_vm_v3" => json!({"ipSpaceName": space}),
        "kafka" => {
            json!({"accessConfiguration": {"allocationExternal": is_open, "masterAccessList": list}})
        }
        "postgres" | "mariadb" | "mongodb" | "clickhouse" | "rabbitmq" | "redis" => {
            json!({"accessConfiguration": {"masterIpSpace": space, "masterAccessList": list}})
        }
        _ => return None,
    })
}

/// Service, output, and a pattern for its value as JSON, once there is an external address.
/// `INNER` ends an internal host, and `OUTER` an external one.
const EXPECTED: &str = r#"
    postgres host "postgresqlk8s-masterINNER"
    postgres read_host "postgresqlk8s-slaveINNER"
    postgres external_host "writeOUTER"
    postgres port 5432
    mariadb host "mariak8s-mariadb-clusterINNER"
    mariadb external_host "writeOUTER"
    mariadb port 3306
    mariadb admin_user "administrator"
    mariadb admin_password "\w{24}"
    mongodb host "mongok8s-psmdb-db-masterINNER"
    mongodb external_host "writeOUTER"
    mongodb port 27017
    clickhouse host "clickhouse-clickhousek8sINNER"
    clickhouse external_host "writeOUTER"
    clickhouse port 9000
    clickhouse http_port 8123
    clickhouse url "http://clickhouse-clickhousek8sINNER:8123"
    redis host "redisk8s-masterINNER"
    redis port 6379
    redis admin_password "\w{24}"
    rabbitmq host "rabbitmqk8sINNER"
    rabbitmq url "https://adminOUTER"
    kafka host null
    kafka external_host "bootstrapOUTER"
    kafka bootstrap_servers "bootstrapOUTER:9093"
    s3 url "https://s3.sandbox.example"
    vc_vm_v3 internal_ip "10\.20\.30\.\d+"
    vc_vm_v3 external_ip "203\.0\.113\.\d+"
    vcexternalip external_ip "203\.0\.113\.\d+"
    k8s_sthutrval_cluster api_address "203\.0\.113\.\d+"
    k8s_openbao root_key "\w{24}"
    nextcloud admin_user "admin"
    akhq url "https://[\w.-]+"
    valo_tenant url "https://[\w-]+.valo.sandbox.example"
    dnsrecord fqdn "www\.[\w.]+"
    zones_v2 name_servers \["192.0.2.53","198.51.100.53"\]"#;

/// What a shape does not report.
fn is_unreported(shape: Option<Quirk>, service: &str, output: &str) -> bool {
    let is_other = shape == Some(Quirk::OtherOutputs);
    match (service, output) {
        ("kafka", "host") => true,
        ("postgres", "admin_user" | "admin_password") | ("rabbitmq", "external_host") => !is_other,
        ("postgres", "read_host") => shape == Some(Quirk::NestedPostgresOutputs),
        ("flask", "url") => is_other,
        _ => false,
    }
}

#[tokio::test]
async fn every_output_is_found_in_every_shape() {
    for shape in SHAPES {
        let cloud = cloud_with(shape);
        let (client, mut checked) = (cloud.client(), 0);
        for fixture in fixtures::all() {
            let (service, uid) = (fixture.service.as_str(), fixture.seed(&cloud));
            if let Some(patch) = exposure(service, true) {
                cloud.drift(&uid, patch).unwrap();
            }
            let read = client.get_dynamic(service, &uid).await.unwrap();
            for name in fixture.spec().overlay.outputs.keys() {
                let (value, place) = (read.state()[name].to_json(), format!("{service} {name} "));
                let is_missing = is_unreported(shape, service, name);
                assert_eq!(value.is_null(), is_missing, "{place}{shape:?}");
                let pattern = EXPECTED
                    .lines()
                    .find_map(|it| it.trim().strip_prefix(&place));
                checked += usize::from(pattern.is_some());
                if let Some(pattern) = pattern.filter(|_| !is_missing) {
                    let pattern = format!("^{pattern}$")
                        .replace("INNER", &format!(r"\.{uid}\.svc\.[\w.-]+"))
                        .replace("OUTER", &format!(r"\.{uid}\.sandbox\.example"));
                    let is_match = fancy_regex::Regex::new(&pattern)
                        .unwrap()
                        .is_match(&value.to_string());
                    assert!(is_match.unwrap(), "{place}is {value} in {shape:?}");
                }
            }
        }
        assert_eq!(checked, EXPECTED.trim().lines().count());
    }
}

#[tokio::test]
async fn the_structs_and_the_command_give_the_outputs_and_mask_the_secret_ones() {
    let cloud = cloud_with(Some(Quirk::OtherOutputs));
    fixtures::of("postgres").seed(&cloud);
    let out = cloud.instance("postgres").unwrap().out;
    let [admin, standby] = ["adminPass", "standbyPass"].map(|it| out[it].as_str().unwrap());
    let server = cloud.client().get::<Postgres>("postgres").await.unwrap();
    assert_eq!(server.host(), out["internalConnect"]["master"].as_str());
    assert_eq!((server.port(), server.external_host()), (Some(5432), None));
    assert_eq!(server.admin_password(), Some(admin));
    assert!(!format!("{server:?} {:?}", *server).contains(admin));

    let folder = tempfile::tempdir().unwrap();
    let nubes = |arguments: &[&str]| {
        let mut command = cloud.command(&binaries().join("nubes"), folder.path());
        Run::of(command.args(arguments))
            .ok()
            .omits(admin)
            .omits(standby)
    };
    nubes(&["show", "postgres"]).says("read_host");
    let shown = &nubes(&["show", "postgres", "--json"]).json()["typed_outputs"];
    assert_eq!(shown["host"].as_str(), server.host());
    assert_eq!(
        [&shown["port"], &shown["admin_password"]],
        [&json!(5432), &json!("*******")]
    );

    let part = parts::of("s3_sub_user");
    part.seed(&cloud, json!({}));
    let name = part.params(&cloud)["subUserName"]
        .as_str()
        .unwrap()
        .to_owned();
    let key = cloud
        .client()
        .get::<S3SubUser>(&format!("s3/{name}"))
        .await
        .unwrap();
    let vault: Value = cloud.instance("s3").unwrap().vault["users"]
        .parse()
        .unwrap();
    assert_eq!(json!(key.credentials()), vault[&name]);
}

fn with_overlay(outputs: &str) -> Terraform {
    let tf = Terraform::new();
    let text = format!("services:\n  - name: redis\n    outputs:\n      {outputs}\n");
    tf.write_file("own/redis.yaml", text);
    let folder = tf.path().join("own");
    tf.env("NUBES_OVERLAY_DIR", folder)
}

#[test]
fn a_users_overlay_adds_an_output_beside_the_bundled_ones() {
    let tf = with_overlay("logs_url: { type: url, from: [monitoring.logs] }");
    let redis = |cpu| {
        fixtures::of("redis").hcl(json!({"cluster_configuration": {"cpu": cpu}}))
            + r#"data "nubes_redis" "it" { id = nubes_redis.it.id }"#
    };
    tf.write(redis(1000)).apply();
    let out = tf.cloud.instance("redis").unwrap().out;
    for state in ["nubes_redis.it", "data.nubes_redis.it"].map(|it| tf.resource(it)) {
        assert_eq!(state["logs_url"], out["monitoring"]["logs"]);
        assert_eq!(state["host"], out["internalConnect"]["master"]);
        assert_eq!(state["port"], 6379);
    }
    // It does not say what it changes with, so anything may.
    let plan = tf.write(redis(2000)).plan();
    let unknown = &plan.change("nubes_redis.it")["after_unknown"];
    assert_eq!(
        [&unknown["logs_url"], &unknown["host"]],
        [&json!(true), &Value::Null]
    );
}

#[test]
fn a_wrong_output_is_refused_with_its_file_and_the_cause() {
    for (outputs, cause) in [
        ("status: { from: [a] }", "its name is taken"),
        ("cluster_configuration: { from: [a] }", "its name is taken"),
        ("logsUrl: { from: [a] }", "must start with a letter"),
        ("logs: { says: Logs. }", "needs one of the keys"),
        ("logs: { from: [a], type: link }", "unknown variant `link`"),
        (
            "logs: { from: [a], changes_with: [disk] }",
            "no parameter \"disk\"",
        ),
        ("port: { type: port, value: high }", "a whole number"),
    ] {
        let tf = with_overlay(outputs);
        let mut check = tf.cloud.command(&binaries().join("nubes"), tf.path());
        let run = Run::of(check.args(["catalog", "check", "own/redis.yaml"]));
        run.fails_with(cause).says("redis.yaml");
    }
}
