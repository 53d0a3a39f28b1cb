use std::time::Duration;

use nubes_sandbox::{Error, Result};
use serde_json::{Value, json};

use crate::support::{Api, HOUR};

/// An organization with a vDC, an Edge and a vApp, each named after its service.
pub fn chain() -> (Api, Value) {
    let api = Api::start();
    let vdc = api
        .seed(
            "vc_vdc",
            "vc_vdc",
            json!({"organizationUid": api.seeded("vc_org")}),
        )
        .unwrap();
    let edge = api
        .seed("vc_nsxt", "vc_nsxt", json!({"vdcUid": vdc}))
        .unwrap();
    let place = json!({"vdcUid": vdc, "nsxtUid": edge});
    api.seed("vapp", "vapp", place.clone()).unwrap();
    (api, place)
}

fn allocate(api: &Api, count: u32) -> Result<String> {
    api.run(
        "vc_org",
        "modify",
        json!({"vIPConfigure": [{"name": "public", "count": count.to_string()}]}),
    )
}

fn snat(api: &Api, space: &str) -> Result<String> {
    api.run("vc_nsxt", "modify", json!({"ipSpaceName": space}))
}

pub fn create(api: &Api, service: &str, name: &str, params: Value) -> Result<String> {
    api.register(service, name);
    api.run(name, "create", params)
}

#[track_caller]
pub fn assert_fails(result: Result<String>, reason: &str) {
    assert!(
        matches!(&result, Err(Error::JobFailed(text)) if text.contains(reason)),
        "{result:?}"
    );
}

#[test]
fn a_quota_needs_a_vdc_and_an_edge() {
    let (api, _) = chain();
    assert_eq!(
        api.instance("vc_org").unwrap().params["vIPConfigure"],
        json!([{}])
    );
    allocate(&api, 1).unwrap();
    api.delete("vc_nsxt").unwrap();
    assert_fails(allocate(&api, 2), "need a vDC and an Edge");
}

#[test]
fn snat_takes_a_free_address_and_holds_the_quota_up() {
    let (api, _) = chain();
    assert_fails(snat(&api, "public"), "no free external address");
    allocate(&api, 1).unwrap();
    assert_fails(snat(&api, "other"), "no free external address");
    snat(&api, "public").unwrap();
    snat(&api, "public").unwrap();
    assert_fails(allocate(&api, 0), "Кол-во занятых Ip");
    snat(&api, "no-needed").unwrap();
    allocate(&api, 0).unwrap();
}

#[test]
fn a_suspended_vm_keeps_its_address() {
    let (api, _) = chain();
    let vm = json!({"vappUid": api.instance("vapp").unwrap().uid, "ipSpaceName": "public", "imageVm": "Debian_13-20G", "userPublicKey": "key"});
    assert_fails(
        create(&api, "vc_vm_v3", "vm", vm.clone()),
        "no free external address",
    );
    allocate(&api, 1).unwrap();
    create(&api, "vc_vm_v3", "vm", vm).unwrap();
    let ports = &api.instance("vm").unwrap().params["accessPortList"];
    assert_eq!(
        *ports,
        json!([{"port": "22", "type": "tcp"}, {"port": "10050", "type": "tcp"}])
    );
    api.run("vm", "suspend", json!({})).unwrap();
    assert_fails(allocate(&api, 0), "Кол-во занятых Ip");

    api.run("vapp", "suspend", json!({})).unwrap();
    api.run("vapp", "delete", json!({})).unwrap();
    assert!(api.instance("vm").unwrap().deleted);
    allocate(&api, 0).unwrap();
}

#[test]
fn a_cluster_needs_the_balancer_snat_and_three_addresses_and_a_vdc_to_itself() {
    let (api, place) = chain();
    let cluster = |name| {
        create(
            &api,
            "k8s_sthutrval_cluster",
            name,
            json!({"startupConfiguration": place}),
        )
    };
    assert_fails(cluster("k8s"), "needEnableAVI");
    api.drift(
        "vc_nsxt",
        json!({"needEnableAVI": true, "virtualServicesCount": 3}),
    )
    .unwrap();
    assert_fails(cluster("k8s"), "SNAT");
    allocate(&api, 2).unwrap();
    snat(&api, "public").unwrap();
    assert_fails(cluster("k8s"), "too few");
    allocate(&api, 3).unwrap();
    api.drift("vc_vdc", json!({"cpuAllocated": 3})).unwrap();
    assert_fails(cluster("k8s"), "400:VALIDATION");
    api.drift("vc_vdc", json!({"cpuAllocated": 80})).unwrap();
    cluster("k8s").unwrap();
    assert_fails(allocate(&api, 2), "Кол-во занятых Ip");
    assert_fails(cluster("second"), "only one");
}

#[test]
fn an_edge_outlives_a_vapp_that_waits_for_deletion() {
    let (api, _) = chain();
    let delete = |instance| api.run(instance, "delete", json!({}));
    api.configure(|settings| settings.deletion_wait = HOUR);
    assert_fails(delete("vapp"), "suspend");
    api.run("vapp", "suspend", json!({})).unwrap();
    assert_fails(delete("vapp"), "1h");
    assert_fails(delete("vc_nsxt"), "in use by 'vapp'");
    api.configure(|settings| settings.deletion_wait = Duration::ZERO);
    delete("vapp").unwrap();
    delete("vc_nsxt").unwrap();
}

#[test]
fn a_vapp_needs_a_running_vdc_that_has_its_edge() {
    let (api, mut place) = chain();
    api.set_status("vc_vdc", "suspended").unwrap();
    assert_fails(create(&api, "vapp", "apps", place.clone()), "read-only");
    place["vdcUid"] = api.seed("vc_vdc", "elsewhere", json!({})).unwrap().into();
    assert_fails(create(&api, "vapp", "apps", place), "Edge не развёрнут");
}

#[test]
fn a_disk_only_grows() {
    let api = Api::start();
    api.seeded("postgres");
    let resize = |disk| {
        api.run(
            "postgres",
            "modify",
            json!({"clusterConfiguration": {"disk": disk}}),
        )
    };
    resize(11).unwrap();
    assert_fails(resize(10), "cannot shrink");
}
