//! One scenario through every frontend, which must all leave the same state and the same jobs.
//!
//! A frontend applies each of [`stages`] in turn, a resource after the one before it, and then
//! destroys the last stage in reverse order. To add one, write a test that ends in [`assert_same`].

use std::sync::LazyLock;

use nubes_sdk::Destroy;
use nubes_tests::{Cloud, Pulumi, Run, Terraform, Value, fixtures, hcl, json, python, root, spec};

/// Resources in order, each as its type and its attributes. References are by name.
type OperationKind = Vec<(&'static str, Value)>;

fn stages() -> [OperationKind; 2] {
    let instance = |service: &'static str, patch: Value| {
        let mut attributes = fixtures::of(service).attributes(&|target| target.name());
        fixtures::merge(&mut attributes, &patch);
        (service, attributes)
    };
    let stage = |address: &str, addresses: u32, cpu: u32| {
        let space = "internet-ipv4-v1";
        let entries = json!([{"name": space, "count": addresses}]);
        let unset = json!({"need_enable_avi": null, "virtual_services_count": null});
        vec![
            instance("zones_v2", json!({"delete_on_destroy": true})),
            instance("dnsrecord", json!({"record_input": address})),
            instance("s3", json!({})),
            instance("postgres", json!({"cluster_configuration": {"cpu": cpu}})),
            (
                "postgres_user",
                json!({"postgres_id": "postgres", "username": "clerk", "role": "ddl_user"}),
            ),
            (
                "postgres_database",
                json!({"postgres_id": "postgres", "db_name": "shop", "db_owner": "clerk", "delete_on_destroy": true}),
            ),
            instance("vc_org", json!({})),
            instance("vc_vdc", json!({"suffix_name": "scenario"})),
            instance("vc_nsxt", unset),
            (
                "vc_org_ip_allocation",
                json!({"organization": "vc-org", "vip_configure": entries}),
            ),
            (
                "vc_nsxt_snat",
                json!({"nsxt_uid": "vc-nsxt", "ip_space_name": space}),
            ),
            (
                "vc_nsxt_alb",
                json!({"nsxt_uid": "vc-nsxt", "need_enable_avi": true, "virtual_services_count": 3}),
            ),
        ]
    };
    [stage("192.0.2.1", 3, 1000), stage("192.0.2.2", 4, 2000)]
}

/// The sandbox's instances and jobs, with an instance's name for its UUID.
fn outcome(cloud: &Cloud) -> Vec<String> {
    let mut instances = cloud.instances();
    for instance in &mut instances {
        // The sandbox makes this one up from the UUID.
        instance.params.remove("userName");
    }
    let state = instances.iter().map(|it| {
        json!([
            it.name,
            it.service,
            it.status,
            it.deleted,
            it.params,
            it.sub_resources
        ])
    });
    let jobs = cloud
        .jobs()
        .into_iter()
        .map(|job| json!([job.operation, job.instance, job.params, job.outcome]));
    let by_name = |line: Value| {
        instances
            .iter()
            .fold(line.to_string(), |text, it| text.replace(&it.uid, &it.name))
    };
    state.chain(jobs).map(by_name).collect()
}

static THROUGH_TERRAFORM: LazyLock<Vec<String>> = LazyLock::new(|| {
    let tf = Terraform::new();
    for stage in stages() {
        let (mut configuration, mut before) = (String::new(), None);
        for (kind, attributes) in stage {
            let address = format!("nubes_{kind}.it");
            let order = before
                .replace(address.clone())
                .map(|before| format!("depends_on = [{before}]\n"));
            let block = hcl::resource(&address, &attributes);
            configuration += &block.replacen('\n', &format!("\n{}", order.unwrap_or_default()), 1);
        }
        tf.write(configuration).apply();
    }
    tf.destroy();
    // Twelve resources come and go, three change, and the S3 account is named by a modify.
    assert_eq!(tf.cloud.jobs().len(), 28, "{:#?}", tf.cloud.take_jobs());
    outcome(&tf.cloud)
});

#[track_caller]
fn assert_same(cloud: &Cloud) {
    let outcome = outcome(cloud);
    for (ours, terraforms) in outcome.iter().zip(&*THROUGH_TERRAFORM) {
        assert_eq!(ours, terraforms);
    }
    assert_eq!(outcome.len(), THROUGH_TERRAFORM.len());
}

#[tokio::test]
async fn rust_leaves_what_terraform_leaves() {
    let cloud = Cloud::default();
    let (client, stages) = (cloud.client(), stages());
    for (kind, attributes) in stages.iter().flatten() {
        client.ensure(spec(kind, attributes)).await.unwrap();
    }
    for (kind, attributes) in stages[1].iter().rev() {
        client
            .destroy(spec(kind, attributes), Destroy::Default)
            .await
            .unwrap();
    }
    assert_same(&cloud);
}

#[test]
fn python_leaves_what_terraform_leaves() {
    let cloud = Cloud::default();
    let script = root().join("tests/fixtures/scenario.py");
    Run::of(
        cloud
            .python(root())
            .arg(script)
            .arg(json!(stages()).to_string()),
    )
    .ok();
    assert_same(&cloud);
}

#[test]
fn pulumi_leaves_what_terraform_leaves() {
    let Some(stack) = Pulumi::new() else { return };
    for stage in stages() {
        let (mut program, mut before) = (String::new(), "");
        for (kind, mut attributes) in stage {
            attributes["opts"] = python::options(&format!("depends_on=[{before}]"));
            program += &python::resource(kind, kind, &attributes);
            before = kind;
        }
        stack.write(program).up();
    }
    stack.destroy();
    assert_same(&stack.cloud);
}
