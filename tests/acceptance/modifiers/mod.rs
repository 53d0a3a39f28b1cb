//! Modifiers. What needs a state runs through Terraform, and the rest through the library.

mod allocation;
mod chain;
mod neighbours;
mod own_overlay;
mod ownership;
mod purity;
mod targets;

use nubes_tests::{Cloud, Run, Terraform, Value, binaries, fixtures, hcl, json};

const ALLOCATION: &str = "vc_org_ip_allocation";
const SNAT: &str = "vc_nsxt_snat";
const ALB: &str = "vc_nsxt_alb";
const ROUTED_NET: &str = "vc_nsxt_routed_net";
const NO_JOBS: [&str; 0] = [];

/// Seeds `acme`, with 9 addresses in the IP space `main`, its vDC, and the Edges `edge` and `spare`.
fn seed_network(cloud: &Cloud) {
    let addresses = json!({"vIPConfigure": [{"name": "main", "count": 9}]});
    let org = fixtures::of("vc_org").seed_as(cloud, "acme", addresses);
    let vdc = fixtures::of("vc_vdc").seed_as(cloud, "vdc", json!({"organizationUid": org}));
    for name in ["edge", "spare"] {
        let params = json!({"vdcUid": vdc, "needEnableAVI": false, "virtualServicesCount": 2});
        fixtures::of("vc_nsxt").seed_as(cloud, name, params);
    }
}

/// A Terraform folder on a seeded network.
fn network() -> Terraform {
    let tf = Terraform::new();
    seed_network(&tf.cloud);
    tf
}

/// A sandbox with a seeded network.
fn network_cloud() -> Cloud {
    let cloud = Cloud::default();
    seed_network(&cloud);
    cloud
}

/// The block `nubes_KIND.it`.
fn block(kind: &str, attributes: &Value) -> String {
    hcl::resource(&format!("nubes_{kind}.it"), attributes)
}

/// Whether `nubes export` finds a modifier of this kind in effect.
fn is_exported(tf: &Terraform, kind: &str) -> bool {
    let mut nubes = tf.command_for(&binaries().join("nubes"));
    let run = Run::of(nubes.arg("export")).ok();
    run.stdout.contains(&format!("resource \"nubes_{kind}\""))
}

/// An organization's counts, as an object by IP space.
fn counts(cloud: &Cloud, organization: &str) -> Value {
    counts_in(&cloud.params(organization)["vIPConfigure"])
}

fn counts_in(entries: &Value) -> Value {
    let pair = |entry: &Value| {
        let count: u32 = entry["count"].to_string().replace('"', "").parse().unwrap();
        (entry["name"].as_str().unwrap().to_owned(), count)
    };
    entries.as_array().unwrap().iter().map(pair).collect()
}
