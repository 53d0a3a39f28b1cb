//! Values keep every digit, text stays text, and another spelling is no change.

use std::fs::File;

use nubes_tests::{Cloud, Pulumi, Run, Terraform, Value, binaries, fixtures, hcl, json};

/// Neither number fits in 64 bits or in a float.
const NUMBERS: &str = r#"{"ACCOUNT":40702810900000012345,"RATE":0.12345678901234567890123}"#;
const INIT: &str = r#"locals { init = file("init.yaml") }"#;
const TOO_LARGE: &str = "is larger than the limit of 4 MiB for one value";

fn nubes(cloud: &Cloud, folder: &std::path::Path, arguments: &[&str]) -> Run {
    Run::of(
        cloud
            .command(&binaries().join("nubes"), folder)
            .args(arguments),
    )
}

fn environment(cloud: &Cloud, app: &str) -> String {
    cloud.params(app)["jsonEnv"].to_string()
}

fn zone_record(label: &str, name: &str, kind: &str, value: &str) -> String {
    let attributes = json!({
        "zones_v2_id": "zones-v2", "record_name": name, "record_type": kind,
        "record_input": [{"record": value}],
    });
    hcl::resource(&format!("nubes_zones_v2_record.{label}"), &attributes)
}

#[test]
fn every_digit_arrives_through_terraform_and_the_last_one_is_a_change() {
    let tf = Terraform::new();
    let app = |name, env: &str| {
        let block =
            fixtures::of("http").block(&tf.cloud, name, json!({"json_env": "ENV", "domain": name}));
        block.replace("\"ENV\"", env)
    };
    tf.write(app("native", NUMBERS) + &app("text", &format!("jsonencode({NUMBERS})")))
        .apply();
    for name in ["native", "text"] {
        assert_eq!(environment(&tf.cloud, name), NUMBERS);
    }
    tf.assert_no_changes();

    let near = |from, to| json!({"jsonEnv": NUMBERS.replace(from, to).parse::<Value>().unwrap()});
    tf.cloud.drift("native", near("12345,", "12346,")).unwrap();
    tf.cloud.drift("text", near("123}", "124}")).unwrap();
    tf.cloud.clear_logs();
    tf.apply();
    assert_eq!(
        tf.cloud.take_sorted_jobs(),
        ["modify native", "modify text"]
    );
    for name in ["native", "text"] {
        assert_eq!(environment(&tf.cloud, name), NUMBERS);
    }
}

#[test]
fn every_digit_arrives_through_the_command_and_survives_another_change() {
    let (cloud, folder) = (Cloud::default(), tempfile::tempdir().unwrap());
    fixtures::of("http").seed(&cloud);
    for setting in [&format!("jsonEnv={NUMBERS}"), "resourceCPU=700"] {
        nubes(
            &cloud,
            folder.path(),
            &["run", "http", "modify", "--yes", setting],
        )
        .ok();
        assert_eq!(environment(&cloud, "http"), NUMBERS);
    }
}

#[test]
fn an_export_writes_every_digit() {
    let tf = Terraform::new();
    let numbers: Value = NUMBERS.parse().unwrap();
    fixtures::of("dummy").seed_as(&tf.cloud, "it", json!({"jsonExample": numbers}));
    nubes(&tf.cloud, tf.path(), &["export"])
        .ok()
        .says("40702810900000012345")
        .says("0.12345678901234567890123");
}

#[test]
fn every_digit_arrives_through_python_and_survives_a_read_and_an_update() {
    let (cloud, folder) = (Cloud::default(), tempfile::tempdir().unwrap());
    fixtures::of("http").seed(&cloud);
    let program = r#"
from decimal import Decimal
import nubes
from nubes.services import Http

numbers = {"ACCOUNT": 40702810900000012345, "RATE": Decimal("0.12345678901234567890123")}
client = nubes.Client()
app = client.get(Http, "http")
app.json_env = numbers
client.update(app)

app = client.get(Http, "http")
assert app.json_env == numbers, app.json_env
app.json_env["SHARE"] = 0.1
assert type(client.update(app).json_env["SHARE"]) is float

app.json_env = {"BLOB": "x" * 10_000_000}
client.update(app)
"#;
    Run::of(cloud.python(folder.path()).args(["-c", program])).fails_with(TOO_LARGE);
    assert_eq!(
        environment(&cloud, "http"),
        NUMBERS.replace('}', r#","SHARE":0.1}"#)
    );
}

#[test]
fn pulumi_takes_long_numbers_as_text_and_refuses_one_that_it_has_rounded() {
    let Some(stack) = Pulumi::new() else { return };
    let app = |env: Value| stack.instance("http", "app", json!({"json_env": env}));
    let any = r#"nubes.Instance("any", service_id=1, resource_name_="any", params={"resourceRealm": "test", "arr": ["test"]})"#;
    stack.write(app(NUMBERS.into()) + any);
    stack.ok(&["up", "--yes", "--skip-preview"]);
    assert_eq!(environment(&stack.cloud, "app"), NUMBERS);
    stack.ok(&["preview", "--refresh", "--expect-no-changes"]);

    stack.write(app(NUMBERS.parse().unwrap()));
    stack.fails(
        &["preview"],
        "json_env cannot hold a number of 16 digits or more",
    );
}

#[test]
fn a_txt_record_that_reads_as_json_is_text() {
    let tf = Terraform::new();
    let zone = fixtures::of("zones_v2").seed(&tf.cloud);
    let texts = [
        r#"["a","b"]"#,
        "[]",
        "{}",
        r#"[{"record":"x"}]"#,
        "null",
        "1.10",
    ];
    let mut text = String::new();
    for (n, value) in texts.iter().enumerate() {
        let name = format!("t{n}");
        let patch = json!({"zone_uid": zone, "record_type": "TXT", "record_name": format!("i{n}"), "record_input": value});
        text += &zone_record(&name, &name, "TXT", value);
        text += &fixtures::of("dnsrecord").block(&tf.cloud, &name, patch);
    }
    tf.write(text).apply();
    let records = tf.cloud.params("zones-v2")["records"].take();
    for (n, value) in texts.iter().enumerate() {
        let name = format!("t{n}");
        let listed = records
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["recordName"] == name);
        assert_eq!(listed.unwrap()["recordInput"], *value);
        assert_eq!(tf.cloud.params(&name)["recordInput"], *value);
    }
    tf.assert_no_changes();
}

#[test]
fn a_txt_value_that_looks_like_a_name_keeps_its_letter_case() {
    let tf = Terraform::new();
    for value in ["Web.Example.test.", "web.example.test."] {
        let patch = json!({"record_type": "TXT", "record_input": value});
        let instance = fixtures::of("dnsrecord").block(&tf.cloud, "www", patch);
        tf.write(instance + &zone_record("note", "note", "TXT", value))
            .apply();
        assert_eq!(tf.cloud.params("www")["recordInput"], value);
        assert_eq!(
            tf.cloud.params("zones-v2")["records"][0]["recordInput"],
            value
        );
    }
}

#[test]
fn line_endings_and_the_platforms_own_spelling_are_no_change() {
    let tf = Terraform::new();
    let block = |service, name, patch| fixtures::of(service).block(&tf.cloud, name, patch);
    let (address, list) = (
        "2001:0DB8:0:0:0:0:0:1",
        json!(["198.51.100.0/24", "192.0.2.1"]),
    );
    let machine = json!({"cloud_init": "${local.init}", "access_ip_list": list});
    let cache = json!({"access_configuration": {"master_access_list": ["192.0.2.1", address]}});
    let record = json!({"record_name": "Www", "record_type": "AAAA", "record_input": address});
    tf.write_file("init.tf", INIT);
    tf.write_file("init.yaml", "#cloud-config\npackages:\n  - git\n");
    tf.write(
        block("vc_vm_v3", "web", machine)
            + &block("redis", "cache", cache)
            + &block("dnsrecord", "www", record)
            + &zone_record("shop", "Shop", "CNAME", "Web.Example.test."),
    )
    .apply();

    let mut shop = tf.cloud.params("zones-v2")["records"][0].take();
    fixtures::merge(
        &mut shop,
        &json!({"recordName": "shop", "recordInput": "web.example.test."}),
    );
    let shown = [
        (
            "web",
            json!({"accessIpList": ["192.0.2.1/32", "198.51.100.0/24"]}),
        ),
        (
            "cache",
            json!({"accessConfiguration": {"masterAccessList": ["2001:db8::1/128", "192.0.2.1"]}}),
        ),
        (
            "www",
            json!({"recordName": "www", "recordInput": "2001:db8::1"}),
        ),
        ("zones-v2", json!({"records": [shop]})),
    ];
    for (instance, params) in shown {
        tf.cloud.drift(instance, params).unwrap();
    }
    tf.write_file("init.yaml", "#cloud-config\r\npackages:\r\n  - git\r\n");
    tf.assert_no_changes();
}

#[test]
fn a_value_that_modify_requires_and_nobody_has_is_named_before_any_write() {
    let tf = Terraform::new();
    let write = |patch| tf.write(fixtures::of("vcexternalip").block(&tf.cloud, "ip", patch));
    write(json!({"snat_create": null})).apply();
    tf.cloud.clear_logs();

    write(json!({"snat_create": null, "internal_port_access": "80"}))
        .plan_fails("snat_create must be set");
    tf.cloud.assert_no_writes();
    write(json!({"internal_port_access": "80"})).apply();
    assert_eq!(tf.cloud.take_jobs(), ["modify ip"]);
}

#[test]
fn a_refused_value_gets_a_form_that_is_accepted() {
    let tf = Terraform::new();
    let write = |zone: &str, schedule: &str| {
        let backups = json!({"backup_configuration": {"schedule": schedule}});
        tf.write(
            fixtures::of("zones_v2").block(&tf.cloud, "zone", json!({"zone_name": zone}))
                + &fixtures::of("postgres").block(&tf.cloud, "db", backups),
        )
    };
    let offered = ["xn--e1afmkfd.xn--p1ai", "0 1,5,6,7 * * *"];
    write("пример.рф", "0 1,5-7 * * *")
        .plan_fails(&format!("Write it as {:?}", offered[0]))
        .says(&format!("Write it as {:?}", offered[1]))
        .omits("^");
    write(offered[0], offered[1]).apply();
}

#[test]
fn a_value_past_the_limit_is_refused_before_any_call() {
    let tf = Terraform::new();
    let patch = json!({"cloud_init": "${local.init}"});
    tf.write(fixtures::of("vc_vm_v3").block(&tf.cloud, "web", patch))
        .write_file("init.tf", INIT)
        .write_file("init.yaml", "# a line\n".repeat(500_000))
        .plan_fails(&format!("cloud_init {TOO_LARGE}"));

    // It is sparse, so it takes no room.
    File::create(tf.path().join("huge"))
        .unwrap()
        .set_len(1 << 40)
        .unwrap();
    let arguments = ["run", "vapp", "modify", "--from-file", "cloud_init=huge"];
    nubes(&tf.cloud, tf.path(), &arguments).fails_with(&format!("cloud_init {TOO_LARGE}"));
    assert_eq!(tf.cloud.calls(), [""; 0]);
}
