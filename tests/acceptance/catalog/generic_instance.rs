//! `nubes_instance`, on a service that only the platform knows.

use nubes_sandbox::{JobFault, Quirk};
use nubes_sdk::unstable::contract::Catalog;
use nubes_tests::{Cloud, Settings, Terraform, Value, fixtures, hcl, json};

const ADDRESS: &str = "nubes_instance.it";

const QUEUE: &str = "
name: queue
service_id: 9000
operations:
- name: create
  id: 1
  params:
  - {id: 1, code: region, data_type: string, required: true}
  - {id: 2, code: password, data_type: string, is_sensitive: true}
  - id: 3
    code: limits
    data_type: map-fixed
    required: true
    sub_params: &limits
    - {id: 4, code: maxTTL, data_type: integer &gt; 0, required: true, default: '60'}
    - {id: 5, code: disk, data_type: integer &gt; 0, required: true, default: '10'}
- name: modify
  id: 2
  params:
  - {id: 6, code: password, data_type: string, is_sensitive: true}
  - {id: 7, code: limits, data_type: map-fixed, required: true, sub_params: *limits}
- {name: suspend, id: 3}
- {name: resume, id: 4}
- {name: delete, id: 5}
";

fn cloud() -> Cloud {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("9000_queue.yaml"), QUEUE).unwrap();
    Cloud::serving(Catalog::load(folder.path()).unwrap(), Settings::default())
}

fn block(patch: Value) -> String {
    let params = json!({"region": "north", "password": "sample-pass-3", "limits": {"maxTTL": 30}});
    let mut attributes = json!({"service_id": 9000, "resource_name": "jobs", "params": params});
    fixtures::merge(&mut attributes, &patch);
    hcl::resource(ADDRESS, &attributes)
}

#[test]
fn a_service_that_the_catalog_lacks_lives_its_whole_life() {
    let tf = Terraform::on(&cloud());
    let cloud = &tf.cloud;
    cloud.configure(|it| {
        it.quirks
            .extend([Quirk::AttestedCatalogOnly, Quirk::ReshapedValues])
    });
    tf.write(block(json!({}))).apply().omits("sample-pass-3");
    assert_eq!(cloud.take_jobs(), ["create jobs"]);
    cloud
        .drift("jobs", json!({"limits": {"disk": 20}}))
        .unwrap();
    tf.assert_no_changes();

    let longer = json!({"params": {"limits": {"maxTTL": 90}}});
    let live = json!({"region": "north", "password": "sample-pass-3", "limits": {"maxTTL": 90, "disk": 20}});
    tf.write(block(longer.clone())).apply();
    assert_eq!(cloud.params("jobs"), live);
    cloud
        .drift("jobs", json!({"limits": {"maxTTL": 5}}))
        .unwrap();
    tf.apply();
    assert_eq!(cloud.params("jobs"), live);
    tf.assert_no_changes();
    tf.destroy();
    assert_eq!(
        cloud.take_jobs(),
        ["modify jobs", "modify jobs", "suspend jobs"]
    );

    let text = json!({"region": "north", "limits": {"maxTTL": "90"}}).to_string();
    let thaw = json!({"adopt_existing_on_create": true, "delete_on_destroy": true, "params": text});
    tf.write(block(thaw)).apply();
    tf.assert_no_changes();
    tf.destroy();
    assert_eq!(cloud.take_jobs(), ["resume jobs", "delete jobs"]);
}

#[test]
fn it_is_imported_by_id_or_by_service_and_name_with_no_job() {
    let cloud = cloud();
    let uid = cloud
        .seed(
            "queue",
            "jobs",
            json!({"region": "north", "limits": {"maxTTL": 30}}),
        )
        .unwrap();
    for id in [uid.as_str(), "9000/jobs"] {
        let tf = Terraform::on(&cloud);
        tf.write(block(json!({"params": {"password": null}})) + &hcl::import(ADDRESS, id))
            .apply();
        tf.assert_no_changes();
    }
    cloud.assert_no_writes();
}

#[test]
fn its_faults_are_found_at_plan_and_a_failed_create_keeps_its_record() {
    let tf = Terraform::on(&cloud());
    tf.cloud.fail_job(JobFault::fail("Deploy", "no room"));
    tf.write(block(json!({}))).apply_fails("no room");
    tf.apply();
    assert_eq!(tf.cloud.instances().len(), 1);
    tf.cloud.clear_logs();
    for (patch, words) in [
        (
            json!({"params": {"colour": "red"}}),
            "unknown key \"colour\"",
        ),
        (json!({"params": {"limits": {"maxTTL": 0}}}), "at least 1"),
        (json!({"params": {"limits": {"disk": 5}}}), "cannot shrink"),
        (json!({"params": {"region": "south"}}), "fixed at create"),
        (json!({"service_id": 9001}), "service_id cannot change"),
        (json!({"git_revision": "a1"}), "no operation for it"),
    ] {
        tf.write(block(patch)).plan_fails(words);
    }
    tf.cloud.assert_no_writes();
}

#[test]
fn parameters_that_are_unknown_at_plan_are_applied_and_a_replacement_needs_the_flag() {
    let tf = Terraform::on(&cloud());
    let write = |ttl: u32, region: &str| {
        let source = hcl::resource(
            "terraform_data.it",
            &json!({"input": {"region": "north", "limits": {"maxTTL": ttl}}}),
        );
        let params = match region {
            "north" => json!("${jsonencode(terraform_data.it.output)}"),
            _ => json!({"region": region}),
        };
        tf.write(source + &block(json!({"params": params, "delete_on_destroy": true})))
            .apply();
    };
    write(1, "north");
    write(2, "north");
    assert_eq!(tf.cloud.params("jobs")["limits"]["maxTTL"], 2);
    write(2, "south");
    assert_eq!(
        tf.cloud.take_jobs(),
        ["create jobs", "modify jobs", "delete jobs", "create jobs"]
    );
}

#[test]
fn a_service_that_cannot_suspend_counts_as_data() {
    let tf = Terraform::new();
    let zone =
        json!({"service_id": 109, "resource_name": "zone", "params": {"zoneName": "example.test"}});
    let mut kept = zone.clone();
    kept["suspend_on_destroy"] = false.into();
    tf.write(hcl::resource(ADDRESS, &kept))
        .plan_fails("suspend_on_destroy cannot be set");
    tf.write(hcl::resource(ADDRESS, &zone)).apply();
    tf.destroy_fails("holds data");
}
