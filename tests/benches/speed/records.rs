//! Large configurations with their states, which are copied from one applied resource.

use nubes_tests::{Cloud, Terraform, Value, fixtures, hcl, json, parts};

use crate::provider;

/// Terraform's own work grows with the square of a block's `count`, so no block is larger.
const BLOCK: usize = 100;
/// The name of the one resource that is applied.
const SAMPLE: &str = "sample-name";

/// Seeds `count` records, and gives their UUIDs.
pub fn seed(cloud: &Cloud, count: usize) -> Vec<String> {
    let record = |at| {
        let name = name(at);
        fixtures::of("dnsrecord").seed_as(cloud, &name, json!({"recordName": name}))
    };
    (0..count).map(record).collect()
}

/// A folder that manages `count` DNS records, and their UUIDs.
pub fn dns(count: usize) -> (Terraform, Vec<String>) {
    let tf = provider::terraform();
    let attributes = |name: &str| {
        let mut all = fixtures::of("dnsrecord").attributes(&|zone| zone.seed(&tf.cloud));
        (all["resource_name"], all["record_name"]) = (name.into(), name.into());
        all
    };
    let ids = seed(&tf.cloud, count);
    multiply(&tf, "nubes_dnsrecord", &attributes, &ids);
    (tf, ids)
}

/// A folder that manages `count` records as sub-resources of one zone.
pub fn in_one_zone(count: usize) -> Terraform {
    let (tf, part) = (provider::terraform(), parts::of("zones_v2_record"));
    let zone = part.seed_parent(&tf.cloud);
    let attributes = |name: &str| {
        let mut all = part.attributes(&tf.cloud);
        (all["record_name"], all["record_input"]) = (name.into(), json!([{"record": "192.0.2.1"}]));
        all
    };
    let ids = Vec::from_iter((0..count).map(|at| format!("{zone}/{}", name(at))));
    multiply(&tf, "nubes_zones_v2_record", &attributes, &ids);
    let sample = part.live(&tf.cloud)[0].to_string();
    let row = |at| sample.replace(SAMPLE, &name(at)).parse::<Value>().unwrap();
    let rows = Value::from_iter((0..count).map(row));
    tf.cloud.drift(&zone, json!({"records": rows})).unwrap();
    tf
}

/// A folder that manages `count` null resources, whose triggers are a record's inputs.
pub fn null(count: usize) -> Terraform {
    let tf = provider::terraform();
    let folder = Value::from(xtask::null_provider::folder().to_str().unwrap());
    let overrides = format!("dev_overrides {{\n\"hashicorp/null\" = {folder}\n}}");
    tf.write_file(
        "cli.tfrc",
        format!("provider_installation {{\n{overrides}\n}}\n"),
    );
    tf.write_file("provider.tf", "");
    let attributes = |name: &str| {
        let mut all = fixtures::of("dnsrecord").attributes(&|zone| zone.seed(&tf.cloud));
        (all["resource_name"], all["record_name"]) = (name.into(), name.into());
        json!({"triggers": all})
    };
    let ids = Vec::from_iter((0..count).map(|at| format!("{at:019}")));
    multiply(&tf, "null_resource", &attributes, &ids);
    tf
}

fn name(at: usize) -> String {
    format!("host-{at:05}")
}

fn multiply(tf: &Terraform, kind: &str, attributes: &dyn Fn(&str) -> Value, ids: &[String]) {
    let address = format!("{kind}.sample");
    tf.write(hcl::resource(&address, &attributes(SAMPLE)))
        .apply();
    let sample_id = tf.resource(&address)["id"].as_str().unwrap().to_owned();
    let mut state = tf.state();
    let mut sample = state["resources"][0].take();
    let object = sample["instances"][0].take().to_string();

    let (mut blocks, mut resources) = (String::new(), Vec::new());
    for (number, ids) in ids.chunks(BLOCK).enumerate() {
        let first = number * BLOCK;
        let mut body = attributes(&format!(
            "host-${{substr({} + count.index, 1, 5)}}",
            100_000 + first
        ));
        body["count"] = ids.len().into();
        blocks += &hcl::resource(&format!("{kind}.block{number}"), &body);

        let copy = |(index, id): (usize, &String)| {
            let text = object
                .replace(&sample_id, id)
                .replace(SAMPLE, &name(first + index));
            let mut copy: Value = text.parse().unwrap();
            copy["index_key"] = index.into();
            copy
        };
        let mut resource = sample.clone();
        resource["name"] = format!("block{number}").into();
        resource["instances"] = ids.iter().enumerate().map(copy).collect();
        resources.push(resource);
    }
    state["resources"] = resources.into();
    tf.write(blocks)
        .write_file("terraform.tfstate", state.to_string());
}
