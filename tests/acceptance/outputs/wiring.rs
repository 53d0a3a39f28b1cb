//! The guide, `examples/connect` and `modules/`.

use std::fs;
use std::path::Path;

use nubes_tests::{Cli, Cloud, Run, Terraform, Value, json, root};

use crate::docs::pages::files;

/// Copies the project's folders, and gives the `-chdir` argument for the first.
fn copy(tf: &Terraform, folders: [&str; 2]) -> String {
    for file in folders
        .iter()
        .flat_map(|it| ["tf", "hcl"].map(|end| files(&root().join(it), end)))
        .flatten()
    {
        let text = fs::read_to_string(&file).unwrap();
        let is_test = file.to_string_lossy().ends_with(".tftest.hcl");
        for word in ["state_out", "jsondecode", "depends_on"] {
            assert!(is_test || !text.contains(word), "{word} in {file:?}");
        }
        tf.write_file(file.strip_prefix(root()).unwrap(), text);
    }
    format!("-chdir={}", folders[0])
}

fn password(cloud: &Cloud) -> String {
    let users: Value = cloud.instance("shop-db").unwrap().vault["users"]
        .parse()
        .unwrap();
    users["shop"]["password"].as_str().unwrap().to_owned()
}

/// Checks that each value went where the example says, with one job for the application.
fn assert_wired(cloud: &Cloud) {
    let [gate, db, cache, s3] =
        ["shop-gate", "shop-db", "shop-cache", "shop-files"].map(|it| cloud.instance(it).unwrap());
    assert_eq!(
        cloud.params("shop-gate-record")["recordInput"],
        gate.out["externalIp"]
    );
    let mut given = cloud.params("shop-web")["jsonEnv"].clone();
    given["S3_KEY"] = given["S3_KEY"].as_str().unwrap().parse().unwrap();
    let (host, keys) = (
        db.out["internalMaster"].as_str().unwrap(),
        s3.vault["users"].parse::<Value>(),
    );
    let expected = json!({
        "DATABASE_URL": format!("postgresql://shop:{}@{host}:5432/orders?sslmode=require", password(cloud)),
        "REDIS_HOST": cache.out["internalConnect"]["master"],
        "REDIS_PORT": "6379",
        "REDIS_PASSWORD": cache.vault["adminPass"],
        "S3_ENDPOINT": s3.out["urlConnect"],
        "S3_KEY": keys.unwrap()["web"],
    });
    assert_eq!(given, expected);
    assert!(!cloud.take_jobs().contains(&"modify shop-web".to_owned()));
}

#[test]
fn the_example_is_wired_in_one_apply() {
    let tf = Terraform::new();
    let endpoint = tf.cloud.endpoint();
    let tf = tf.env("TF_VAR_api_endpoint", endpoint);
    let folder = copy(&tf, ["examples/connect", "modules"]);
    tf.run(&[&folder, "get"]).ok();
    tf.run(&[&folder, "apply", "-auto-approve"])
        .ok()
        .says("gate.shop.example");
    assert_wired(&tf.cloud);
    tf.run(&[&folder, "plan", "-detailed-exitcode"]).ok();
}

#[test]
fn the_same_in_python_runs_and_mypy_catches_a_misspelt_output() {
    let (cloud, folder) = (Cloud::default(), tempfile::tempdir().unwrap());
    let script = root().join("examples/connect/connect.py");
    Run::of(cloud.python(folder.path()).arg(&script))
        .ok()
        .says("gate.shop.example");
    assert_wired(&cloud);

    let text = fs::read_to_string(&script).unwrap();
    fs::write(
        folder.path().join("misspelt.py"),
        text.replace("cache.host", "cache.hots"),
    )
    .unwrap();
    let mut mypy = cloud.python(folder.path());
    mypy.args(["-m", "mypy", "--strict"])
        .args([&script, Path::new("misspelt.py")]);
    let report = Run::of(&mut mypy).says("\"Redis\" has no attribute \"hots\"");
    report.says("1 error in 1 file (checked 2 source files)");
}

#[test]
fn each_modules_tests_pass_twice_in_a_row() {
    // The newest Terraform keeps one provider process for a whole test file.
    let newest = Terraform::new().using(Cli::Terraform1_15);
    let tf = newest.unwrap_or_default();
    copy(&tf, ["modules", "examples/connect"]);
    for module in ["network", "kubernetes", "postgres"] {
        let folder = format!("-chdir=modules/{module}");
        tf.run(&[&folder, "get"]).ok();
        for _ in 0..2 {
            tf.cloud.clear_logs();
            tf.run(&[&folder, "test"])
                .ok()
                .says(" 0 failed")
                .omits("left the following");
            assert!(!tf.cloud.take_jobs().is_empty());
        }
    }
    // An Edge and a cluster's address cannot be suspended.
    let mut left = tf.cloud.instances();
    left.retain(|it| {
        !it.deleted
            && it.status == "running"
            && !["vc_nsxt", "vcexternalip"].contains(&&*it.service)
    });
    assert_eq!(Vec::from_iter(left.iter().map(|it| &it.name)), [""; 0]);
}
