//! Plans, errors, data sources, imports and queries.

use nubes_sandbox::JobFault;
use nubes_tests::{Cli, Terraform, fixtures, hcl, json};

use super::{MARKER, READABLE, assert_clean, clean, fail_readably, planted, prepare, seeded};

/// Only the provider can hide `local.secret`. The user has marked `var.marked`.
fn sources() -> String {
    format!(
        "locals {{ secret = {MARKER:?} }}
         variable \"marked\" {{
           default   = {MARKER:?}
           sensitive = true
         }}"
    )
}

fn configuration(tf: &Terraform, suffix: &str) -> String {
    let [secret, marked] = ["local.secret", "var.marked"].map(|it| format!("${{{it}}}{suffix}"));
    let mut text = String::new();
    for it in planted(&secret, &marked) {
        text += &hcl::resource(&format!("nubes_{}.it", it.kind), &it.attributes(&tf.cloud));
    }
    text
}

#[test]
fn no_plan_or_error_prints_a_secret() {
    let tf = Terraform::new().env("NUBES_LOG_LEVEL", "debug");
    let cloud = &tf.cloud;
    prepare(cloud);
    tf.write_file("sources.tf", sources());
    tf.write(configuration(&tf, ""));
    cloud.fail_job(JobFault::echo_secrets().times(9));
    clean(cloud, tf.apply_fails("Its environment"));
    clean(cloud, tf.apply());
    clean(cloud, tf.run(&["show"]).ok());

    fail_readably(cloud);
    let failed = tf.edit("\"WORKERS\" = \"2\"", "\"WORKERS\" = \"2\"\nMORE = \"x\"");
    clean(cloud, failed.apply_fails(READABLE)).says("2. Deploy");

    // A colleague's token is in no configuration, so nobody has marked it.
    let theirs = format!("https://them:{MARKER}0@git.example.test/a.git");
    let drift = json!({"appConfiguration": {"gitPath": theirs}, "jsonEnv": {"A": MARKER}});
    cloud.drift("nodejs", drift).unwrap();
    clean(cloud, tf.run(&["plan", "-refresh-only"]).ok());
    clean(cloud, tf.apply());
    assert_ne!(
        cloud.params("nodejs")["appConfiguration"]["gitPath"],
        theirs
    );

    tf.write(configuration(&tf, "") + "provider \"nubes\" { on_destroy = \"freeze\" }");
    clean(cloud, tf.run(&["plan", "-destroy"]).ok());
}

#[test]
fn state_params_leave_out_what_a_user_may_have_marked() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    fixtures::of("redis").seed(cloud);
    tf.write_file("sources.tf", sources());
    let configuration = |suffix: &str| {
        let text = format!("${{var.marked}}{suffix}");
        let record = json!({"recordType": "TXT", "recordName": "own", "recordInput": text, "recordTTL": 600});
        let app =
            json!({"git_path": format!("https://git.example.test/{text}"), "health_path": text});
        let blocks = [
            (
                "dnsrecord",
                json!({"record_type": "TXT", "record_input": text}),
            ),
            (
                "zones_v2",
                json!({"zone_name": "own.test", "records": [record]}),
            ),
            ("flask", json!({"app_configuration": app})),
            (
                "http",
                json!({"registry_path": text, "ingress_annotations": {"a": text}}),
            ),
        ];
        let block =
            |(service, patch)| fixtures::of(service).block(cloud, &format!("my-{service}"), patch);
        blocks.map(block).concat()
    };
    clean(cloud, tf.write(configuration("1")).apply());
    clean(cloud, tf.write(configuration("2")).apply());
    tf.assert_no_changes();
    let app = tf.resource("nubes_flask.my-flask");
    assert!(app["state_params_flat"]["appConfiguration.version"].is_string());
    assert!(app["state_params_flat"]["appConfiguration.gitPath"].is_null());
    assert!(tf.resource("nubes_dnsrecord.my-dnsrecord")["state_params"]["recordInput"].is_null());

    // A change that omits a parameter resets it. That is still seen as drift.
    cloud
        .drift("my-http", json!({"ingressAnnotations": null}))
        .unwrap();
    cloud.clear_logs();
    clean(cloud, tf.apply());
    assert_eq!(cloud.take_jobs(), ["modify my-http"]);

    tf.write("provider \"nubes\" { on_destroy = \"freeze\" }");
    clean(cloud, tf.run(&["plan"]).ok()).says("4 to destroy");
}

#[test]
fn no_data_source_import_or_query_prints_a_secret() {
    let Some(tf) = Terraform::on(&seeded()).using(Cli::Terraform1_15) else {
        return;
    };
    let cloud = &tf.cloud;
    let (mut reads, mut imports) = (String::new(), String::new());
    for it in planted("", "") {
        let kind = it.kind;
        imports += &hcl::import(&format!("nubes_{kind}.it"), &it.id());
        if it.part().is_none() {
            let name = it.name();
            reads += &format!(
                "data \"nubes_{kind}\" \"it\" {{ resource_name = {name:?} }}
                 resource \"terraform_data\" \"{kind}\" {{ input = data.nubes_{kind}.it }}\n"
            );
        }
    }
    let plan = clean(cloud, tf.write(&reads).run(&["plan"]).ok());
    plan.says("https://*******@git.example.test")
        .says("private_token=*******");

    let copy = json!({"app_configuration": {"git_path": "${data.nubes_flask.it.app_configuration.git_path}"}});
    tf.write(reads + &fixtures::of("flask").block(cloud, "copy", copy))
        .plan_fails("has the mask in place of a URL's credentials");

    tf.write(imports);
    let generated = tf.run(&["plan", "-generate-config-out=generated.tf"]);
    clean(cloud, generated.ok());
    let code = std::fs::read_to_string(tf.path().join("generated.tf")).unwrap();
    assert_clean(cloud, &code);
    cloud.clear_logs();
    clean(cloud, tf.apply());
    tf.assert_no_changes();
    cloud.assert_no_writes();

    let list = "list \"nubes_flask\" \"all\" {\nprovider = nubes\ninclude_resource = true\n}";
    tf.write_file("find.tfquery.hcl", list);
    let found = tf.run(&["query", "-generate-config-out=found.tf"]);
    clean(cloud, found.ok()).says("flask");
    let code = std::fs::read_to_string(tf.path().join("found.tf")).unwrap();
    assert_clean(cloud, &code);
}
