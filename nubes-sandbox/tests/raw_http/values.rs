use serde_json::json;

use crate::support::{Api, dummy};

#[test]
fn each_value_is_checked_on_arrival() {
    let api = Api::start();
    for (service, code, text, complaint) in [
        ("dnsrecord", "recordTTL", "", ""),
        (
            "dnsrecord",
            "recordTTL",
            " 60",
            "Invalid format integer &gt; 0 recordTTL:",
        ),
        ("dnsrecord", "recordTTL", "29", "&lt; 30"),
        ("dnsrecord", "recordType", "a", "в списке &#39;A,AAAA"),
        ("dnsrecord", "zoneUid", "my-zone", "Invalid format uuid"),
        ("dummy", "failAtStart", "1", "Invalid format boolean"),
        ("dummy", "jsonExample", "", "Invalid format json"),
        ("dummy", "arr", "test,val1", ""),
        ("dummy", "arrayMapFixedExample", "[{}]", ""),
        ("vapp", "vappName", "ab", "length"),
        ("vc_vm_v3", "accessIpList", r#"[""]"#, "does not match"),
        (
            "redis",
            "clusterConfiguration",
            r#"{"cpu":"1","memory":1,"replicas":1,"disk":1}"#,
            "",
        ),
        (
            "redis",
            "clusterConfiguration",
            r#"{"cpu":1}"#,
            "clusterConfiguration.memory",
        ),
        (
            "redis",
            "clusterConfiguration",
            r#"{"gpu":1}"#,
            "clusterConfiguration.gpu",
        ),
    ] {
        let uid = api.register(service, &format!("{code}{text}")).uid();
        let reply = api.submit(&api.draft(&uid, "create").uid(), code, text);
        assert_eq!(
            reply.status,
            if complaint.is_empty() { 201 } else { 400 },
            "{code} {text}"
        );
        assert!(reply.body.contains(complaint), "{reply:?}");
    }
}

#[test]
fn a_value_must_be_a_string_under_the_drafts_own_id() {
    let api = Api::start();
    api.configure(|settings| settings.id_shift = 5000);
    let draft = api
        .draft(&api.register("dummy", "ids").uid(), "create")
        .uid();
    let post = |id, value| {
        let body = json!({"instanceOperationUid": draft, "svcOperationCfsParamId": id, "paramValue": value});
        api.post("/instanceOperationCfsParams", body).status
    };
    assert_eq!(
        [
            post(198, json!("1")),
            post(5198, json!(1)),
            post(5198, json!("1"))
        ],
        [400, 400, 201]
    );
    let posted = api
        .get(&format!(
            "/instanceOperationCfsParams?instanceOperationUid={draft}"
        ))
        .json();
    assert_eq!(
        posted["results"],
        json!([{"svcOperationCfsParamId": 5198, "svcOperationCfsParam": "durationMs", "paramValue": "1"}])
    );
}

#[test]
fn a_create_does_not_fill_in_required_values() {
    let api = Api::start();
    let draft = api
        .draft(&api.register("vc_org", "acme").uid(), "create")
        .uid();
    assert_eq!(
        api.get(&format!("/instanceOperations/{draft}/validate-cfs"))
            .status,
        400
    );
    api.launch(&draft);
    assert_eq!(api.operation(&draft)["isSuccessful"], false);
}

#[test]
fn a_modify_resets_what_it_omits_and_keeps_what_it_cannot_name() {
    let api = Api::start();
    let edge = api
        .seed(
            "vc_nsxt",
            "edge",
            json!({"needEnableAVI": true, "ipSpaceName": "public"}),
        )
        .unwrap();
    let network = api.instance(&edge).unwrap().params["routedNetConfiguration"].clone();
    api.succeeds(&edge, "modify", json!({"routedNetConfiguration": network}));
    let params = &api.read(&edge)["state"]["params"];
    assert_eq!(
        (&params["needEnableAVI"], params.get("ipSpaceName")),
        (&json!(false), None)
    );

    api.seed(
        "mongodb",
        "db",
        json!({"backupConfiguration": {"s3Uid": "kept"}}),
    )
    .unwrap();
    api.run(
        "db",
        "modify",
        json!({"backupConfiguration": {"retain": 3}}),
    )
    .unwrap();
    let backups = &api.instance("db").unwrap().params["backupConfiguration"];
    assert_eq!(
        (&backups["retain"], &backups["s3Uid"]),
        (&json!(3), &json!("kept"))
    );
}

#[test]
fn a_secret_reads_back_masked_and_the_mask_overwrites_it() {
    let api = Api::start();
    let uid = api.register("dummy", "secret").uid();
    api.succeeds(
        &uid,
        "create",
        dummy(json!({"mapExample": {"secret": "hunter2"}, "bodymessage": "hello"})),
    );
    let masked = api.read(&uid)["state"]["params"]["mapExample"].take();
    assert_eq!(masked, json!({"secret": "*******"}));
    assert_eq!(
        api.instance(&uid).unwrap().params["mapExample"]["secret"],
        "hunter2"
    );
    assert_eq!(
        api.get(&format!("/instances/{uid}/vault/bodymessage"))
            .json()["value"],
        "hello"
    );

    api.succeeds(&uid, "modify", json!({"mapExample": masked}));
    assert_eq!(
        api.instance(&uid).unwrap().params["mapExample"]["secret"],
        "*******"
    );
}

#[test]
fn scalars_can_read_back_as_strings_at_any_depth() {
    let api = Api::start();
    let uid = api.seeded("redis");
    api.drift("redis", json!({"clusterConfiguration": {"cpu": 7}}))
        .unwrap();
    api.configure(|settings| settings.scalars_as_strings = true);
    let cluster = &api.read(&uid)["state"]["params"]["clusterConfiguration"];
    assert_eq!(
        (&cluster["cpu"], &cluster["disk"]),
        (&json!("7"), &json!("10"))
    );
}

#[test]
fn a_reference_must_be_the_lower_case_uuid_of_the_right_service() {
    let api = Api::start();
    let (zone, other) = (api.seeded("zones_v2"), api.seeded("redis"));
    let record = |zone: &str| json!({"zoneUid": zone, "recordType": "A", "recordName": "www", "recordInput": "192.0.2.1", "recordTTL": 60});
    let uid = api.register("dnsrecord", "www").uid();
    api.fails(&uid, "create", record(&zone.to_uppercase()), "не найден");
    api.fails(&uid, "create", record(&other), "не найден");
    api.succeeds(&uid, "create", record(&zone));

    let twin = api.register("dnsrecord", "twin").uid();
    api.fails(&twin, "create", record(&zone), "уже существует");
    api.succeeds(
        &twin,
        "create",
        record(&api.seed("zones_v2", "second", json!({})).unwrap()),
    );
}

#[test]
fn random_defaults_differ_by_draft_and_hold_within_one() {
    let api = Api::start();
    let uid = api.register("vapp", "apps").uid();
    let (first, second) = (
        api.draft(&uid, "create").uid(),
        api.draft(&uid, "create").uid(),
    );
    let name = |draft| api.field(draft, "vappName")["defaultValue"].take();
    assert_eq!(name(&first), name(&first));
    assert_ne!(name(&first), name(&second));
}
