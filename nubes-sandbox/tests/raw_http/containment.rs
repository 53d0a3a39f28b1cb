use serde_json::json;

use crate::rules::{assert_fails, chain};
use crate::support::Api;

fn suspend_and_delete(api: &Api, instance: &str) {
    api.run(instance, "suspend", json!({})).unwrap();
    api.run(instance, "delete", json!({})).unwrap();
}

fn names(api: &Api, keep: fn(&nubes_sandbox::Instance) -> bool) -> Vec<String> {
    let all = api.instances().into_iter();
    all.filter(keep).map(|it| it.name).collect()
}

#[test]
fn an_organization_erases_all_below_it_and_their_records_stay_for_support() {
    let (api, place) = chain();
    let vapp = api.instance("vapp").unwrap().uid;
    api.seed("vc_vm_v3", "vm", json!({"vappUid": vapp}))
        .unwrap();
    api.seed("vc_vdc_group", "group", json!({"vdcUid": place["vdcUid"]}))
        .unwrap();
    api.seeded("redis");
    suspend_and_delete(&api, "vc_org");

    assert_eq!(names(&api, |it| it.deleted), ["vc_org"]);
    let erased = names(&api, |it| it.erased);
    assert_eq!(erased, ["vc_vdc", "vc_nsxt", "vapp", "vm", "group"]);
    assert_eq!(api.read(&vapp)["explainedStatus"], "running");
    for instance in erased {
        assert_fails(api.run(&instance, "delete", json!({})), "Only support");
    }
}

#[test]
fn a_zone_erases_its_records_and_a_vdc_no_group_that_it_belongs_to() {
    let (api, place) = chain();
    api.seed("vc_vdc_group", "group", json!({"vdcUid": place["vdcUid"]}))
        .unwrap();
    api.seed(
        "dnsrecord",
        "www",
        json!({"zoneUid": api.seeded("zones_v2")}),
    )
    .unwrap();
    api.run("zones_v2", "delete", json!({})).unwrap();
    suspend_and_delete(&api, "vc_vdc");

    assert_eq!(names(&api, |it| it.erased), ["vc_nsxt", "vapp", "www"]);
    assert_fails(api.run("www", "modify", json!({})), "erased");
    api.run("www", "delete", json!({})).unwrap();
}

#[test]
fn whoever_keeps_data_in_a_deleted_instance_loses_it() {
    let api = Api::start();
    let seed = |service, params| api.seed(service, service, params).unwrap();
    let s3 = api.seeded("s3");
    let bucket = seed("s3bucket", json!({"s3UserUid": s3}));
    seed(
        "k8s_velero",
        json!({"backupConfiguration": {"s3BucketUid": bucket}}),
    );
    seed("mongodb", json!({"backupConfiguration": {"s3Uid": s3}}));
    seed("gitea", json!({"psqlUid": api.seeded("postgres")}));
    seed("akhq", json!({"kafkaUid": api.seeded("kafka")}));
    api.run("mongodb", "create_backup", json!({"backupName": "b1"}))
        .unwrap();
    for instance in ["s3", "postgres", "kafka"] {
        api.run(instance, "delete", json!({})).unwrap();
    }
    assert_eq!(names(&api, |it| it.erased), ["s3bucket"]);
    assert_eq!(
        names(&api, |it| it.lost_data),
        ["k8s_velero", "mongodb", "gitea"]
    );
    assert_eq!(api.instance("mongodb").unwrap().out["backups"], json!({}));
}

#[test]
fn an_external_address_has_a_helper_instance_that_a_list_can_hide() {
    let api = Api::start();
    let uid = api.seeded("redis");
    let expose = |space| {
        let access = json!({"accessConfiguration": {"masterIpSpace": space}});
        api.run("redis", "modify", access).unwrap();
    };
    let listed = |filter| {
        api.get(&format!("/instances?isDeleted=false{filter}"))
            .json()["total"]
            .take()
    };
    expose("public");
    expose("other");
    assert_eq!([listed(""), listed("&isAuxiliary=false")], [2, 1]);
    let helper = api.instances().pop().unwrap();
    assert!(helper.auxiliary && helper.service == "vcexternalip");
    assert_eq!(helper.params["serviceUid"], uid);

    expose("no-needed");
    assert_eq!(listed(""), 1);
    expose("public");
    api.run("redis", "delete", json!({})).unwrap();
    assert_eq!(listed(""), 0);
}
