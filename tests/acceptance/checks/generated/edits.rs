//! An edit for each check that the sandbox's jobs make, on either side of its limit.
//!
//! They are written from `nubes-sandbox/src/services`, and know nothing of the services overlay.

use nubes_tests::{Value, json};

use super::case::Case;

type Edit = (&'static str, fn(&mut Case));

macro_rules! edits {
    ($($name:ident),* $(,)?) => { &[$((stringify!($name), $name)),*] };
}

/// Those that can share an account with others.
pub const LOCAL: &[Edit] = edits![
    new_record_instance,
    changed_record_instance,
    new_zone_record,
    changed_zone_record,
    zone_list,
    record_names,
    zone_names,
    domains,
    akhq_domains,
    reserved_postgres_users,
    reserved_mariadb_users,
    reserved_mariadb_databases,
    database_owner,
    clickhouse_databases,
    disks,
    mariadb_version,
    rabbitmq_replicas,
    old_postgres_version,
    small_gitea,
    mtls_at_create,
    mtls_later,
    certificate_lifetime,
    autoscale_quota,
    harbor_storage,
    topic_replicas,
    topic_partitions,
    empty_secret,
    nextcloud_ssl,
    nextcloud_realm,
    nextcloud_names,
    nextcloud_backup,
    velero_realm,
    recovery_domain,
    edge_parent,
    edge_of_vapp,
    suspended_vdc,
    primary_vdc,
    addresses_at_create,
    snat_address,
    machine_addresses,
    fewer_addresses,
    new_machine_cores,
    larger_machine,
    fewer_cores,
    cluster_cores,
    cluster_edge,
    second_cluster,
    worker_groups,
    machine_names,
    vapp_names,
];

/// Those that depend on what else the account holds.
pub const ACCOUNT_WIDE: &[Edit] = edits![
    default_domains,
    second_llm,
    key_limits,
    key_names,
    addresses_need_an_edge,
    address_needs_a_vapp,
];

const SPACE: &str = "internet-ipv4-v1";
const OTHER_REALM: &str = "k8s-3-sandbox-nubes-ru";

// DNS.

fn record(case: &mut Case) -> (&'static str, &'static str) {
    let valid = [
        ("A", "192.0.2.255"),
        ("AAAA", "2001:db8::1"),
        ("AAAA", "::ffff:192.0.2.1"),
        ("CNAME", "example.test."),
        ("MX", "10 mail.example.test."),
        ("TXT", "192.0.2.300"),
    ];
    let broken = [
        ("A", "192.0.2.300"),
        ("A", "2001:db8::1"),
        ("A", "192.0.2.0/24"),
        ("A", "example.test."),
        ("AAAA", "192.0.2.1"),
        ("AAAA", "2001:db8:::1"),
        ("CNAME", "example.test"),
    ];
    case.pick(&valid, &broken)
}

fn new_record_instance(case: &mut Case) {
    let (kind, value) = record(case);
    case.add(
        "dnsrecord",
        json!({"recordType": kind, "recordInput": value}),
    );
}

fn changed_record_instance(case: &mut Case) {
    let www = case.have("dnsrecord", json!({}));
    let value = case.pick(&["192.0.2.9", "0.0.0.0"], &["192.0.2", "www", "::1"]);
    case.change(&www, json!({"recordInput": value}));
}

fn new_zone_record(case: &mut Case) {
    let (kind, value) = record(case);
    let patch = json!({"recordType": kind, "recordInput": [{"record": value}]});
    case.add_part("zones_v2", "record", patch);
}

fn changed_zone_record(case: &mut Case) {
    let api = case.have_part("zones_v2", "record", json!({}));
    let (kind, value) = record(case);
    let patch = json!({"recordType": kind, "recordInput": [{"record": value}]});
    case.change(&api, patch);
}

fn zone_list(case: &mut Case) {
    let zone = case.the("zones_v2");
    let (kind, value) = record(case);
    let entry = |name: &str, kind: &str, value: &str| json!({"recordName": name, "recordType": kind, "recordInput": value, "recordTTL": 600});
    let mut records = [
        entry("@", "A", "192.0.2.1"),
        entry("@", "TXT", "text"),
        entry("api", kind, value),
    ];
    case.rng.shuffle(&mut records);
    case.change(&zone, json!({"records": records}));
}

/// Adds an instance with `second` beside one with `first`, which may be new too.
fn pair(case: &mut Case, service: &'static str, first: Value, second: Value) {
    match case.rng.bool() {
        true => drop(case.have(service, first)),
        false => case.add(service, first),
    }
    case.add(service, second);
}

fn record_names(case: &mut Case) {
    let name = case.any(&["@", "www"]);
    case.the("zones_v2");
    let elsewhere = case.have("zones_v2", json!({}));
    let mut second = case.pick(
        &[
            json!({"recordName": "mail"}),
            json!({"recordName": name, "zoneUid": elsewhere}),
        ],
        &[
            json!({"recordName": name}),
            json!({"recordName": name.to_uppercase()}),
        ],
    );
    second["recordType"] = "TXT".into();
    pair(case, "dnsrecord", json!({"recordName": name}), second);
}

fn zone_names(case: &mut Case) {
    let name = case.name("zone.test");
    let other = case.pick(&[format!("sub.{name}")], std::slice::from_ref(&name));
    let zone = |name| json!({"zoneName": name});
    pair(case, "zones_v2", zone(name), zone(other));
}

fn domains(case: &mut Case) {
    let services = ["http", "gitea", "pgadmin", "k8s_openbao"];
    let domain = case.name("site");
    let other = case.pick(&[case.name("shop")], std::slice::from_ref(&domain));
    let [first, second] = [(); 2].map(|()| case.any(&services));
    case.have(first, json!({"domain": domain}));
    case.add(second, json!({"domain": other}));
}

fn default_domains(case: &mut Case) {
    // OpenBao's default is random.
    let service = case.pick(&["k8s_openbao"], &["http", "gitea", "pgadmin"]);
    pair(
        case,
        service,
        json!({"domain": null}),
        json!({"domain": null}),
    );
}

fn akhq_domains(case: &mut Case) {
    let domain = case.name("ui");
    let other = case.pick(&[case.name("ui2")], std::slice::from_ref(&domain));
    pair(
        case,
        "akhq",
        json!({"domain": domain}),
        json!({"domain": other}),
    );
}

// Databases.

fn reserved_postgres_users(case: &mut Case) {
    let name = case.pick(
        &["admins", "root", "postgres2"],
        &["admin", "postgres", "standby"],
    );
    case.add_part("postgres", "user", json!({"username": name}));
}

fn reserved_mariadb_users(case: &mut Case) {
    case.have_part("mariadb", "database", json!({}));
    let name = case.pick(
        &["admin", "rooter", "mariadbXsys"],
        &["root", "healthcheck"],
    );
    case.add_part("mariadb", "user", json!({"username": name}));
}

fn reserved_mariadb_databases(case: &mut Case) {
    let name = case.pick(&["mysql2", "system", "postgres"], &["mysql", "sys"]);
    case.add_part("mariadb", "database", json!({"dbName": name}));
}

fn database_owner(case: &mut Case) {
    case.have_part("postgres", "user", json!({}));
    let owner = case.pick(&["owner"], &["nobody", "owner2"]);
    case.add_part("postgres", "database", json!({"dbOwner": owner}));
}

fn clickhouse_databases(case: &mut Case) {
    case.have_part("clickhouse", "database", json!({}));
    case.have_part("clickhouse", "database", json!({"dbName": "logs"}));
    let second = case.pick(&["logs"], &["missing"]);
    let names = json!([{"dbName": "events"}, {"dbName": second}]);
    case.add_part("clickhouse", "user", json!({"dbName": names}));
}

fn cluster(code: &str, value: i64) -> Value {
    json!({"clusterConfiguration": {code: value}})
}

fn disks(case: &mut Case) {
    let service = case.any(&["postgres", "mariadb", "mongodb", "rabbitmq", "redis"]);
    let server = case.have(service, cluster("disk", 20));
    let disk = case.pick(&[21, 40], &[19, 10]);
    case.change(&server, cluster("disk", disk));
}

fn mariadb_version(case: &mut Case) {
    let version = |it| json!({"mariadbConfiguration": {"version": it}});
    let (from, to) = case.pick(&[("8.4.0", "9.4.0")], &[("9.4.0", "8.4.0")]);
    let server = case.have("mariadb", version(from));
    case.change(&server, version(to));
}

fn rabbitmq_replicas(case: &mut Case) {
    let (from, to) = case.pick(&[(1, 3), (3, 7)], &[(3, 1), (7, 5)]);
    let server = case.have("rabbitmq", cluster("replicas", from));
    case.change(&server, cluster("replicas", to));
}

fn old_postgres_version(case: &mut Case) {
    let server = case.have(
        "postgres",
        json!({"postgresConfiguration": {"version": "15"}}),
    );
    let mut patch = cluster("memory", 2048);
    patch["postgresConfiguration"] = json!({"version": case.pick(&["16", "18"], &["15"])});
    case.change(&server, patch);
}

fn small_gitea(case: &mut Case) {
    let cpu = case.pick(&[500, 600], &[300, 499]);
    let gitea = case.have("gitea", json!({"resourceCPU": cpu}));
    case.change(&gitea, json!({"resourceMemory": 1024}));
}

fn mtls(mode: &str, ssl: bool) -> Value {
    json!({"mtlsConfiguration": {"type": mode}, "postgresConfiguration": {"sslRequired": ssl}})
}

fn mtls_at_create(case: &mut Case) {
    let (mode, ssl) = case.pick(
        &[("auto", true), ("manual", true), ("off", false)],
        &[("auto", false), ("manual", false)],
    );
    case.add("postgres", mtls(mode, ssl));
}

fn mtls_later(case: &mut Case) {
    let (was, is) = case.pick(
        &[
            (("off", true), ("auto", true)),
            (("auto", true), ("off", false)),
        ],
        &[
            (("off", false), ("auto", false)),
            (("auto", true), ("auto", false)),
        ],
    );
    let server = case.have("postgres", mtls(was.0, was.1));
    case.change(&server, mtls(is.0, is.1));
}

fn certificate_lifetime(case: &mut Case) {
    let mut patch = mtls("auto", true);
    patch["mtlsConfiguration"]["durationServer"] = case.up_to(175_200).into();
    case.add("postgres", patch);
}

fn autoscale_quota(case: &mut Case) {
    let mut patch = cluster("disk", case.up_to(100));
    patch["autoscaleConfiguration"] = json!({"enabled": true});
    case.add("mariadb", patch);
}

fn harbor_storage(case: &mut Case) {
    let patch = case.pick(
        &[json!({}), json!({"s3Uid": null, "pvType": "local"})],
        &[
            json!({"s3Uid": null}),
            json!({"s3Uid": null, "pvType": "s3"}),
        ],
    );
    case.add("harbor", patch);
}

fn topic_replicas(case: &mut Case) {
    let brokers = case.any(&[1, 3, 5]);
    case.have("kafka", cluster("replicas", brokers));
    let replicas = case.up_to(brokers);
    case.add_part("kafka", "topic", json!({"replicas": replicas}));
}

fn topic_partitions(case: &mut Case) {
    case.have("kafka", cluster("replicas", 3));
    let replicas = case.any(&[1, 2, 3]);
    let topic = case.have_part(
        "kafka",
        "topic",
        json!({"partitions": 1, "replicas": replicas}),
    );
    let partitions = case.up_to(300 * replicas).max(2);
    case.change(&topic, json!({"partitions": partitions}));
}

fn empty_secret(case: &mut Case) {
    case.have_part("k8s_openbao", "kv", json!({}));
    let token = case.pick(&[json!("sample-token-3")], &[Value::Null]);
    case.add_part(
        "k8s_openbao",
        "secrets",
        json!({"secretData": {"token": token}}),
    );
}

// Nextcloud.

fn nextcloud_ssl(case: &mut Case) {
    case.have("postgres", mtls("off", case.is_broken));
    case.add("nextcloud", json!({}));
}

fn realm(case: &mut Case) -> Value {
    let realm = case.pick(&["k8s-4-ext-nubes-ru"], &[OTHER_REALM]);
    json!({"startupConfiguration": {"resourceRealm": realm}})
}

fn nextcloud_realm(case: &mut Case) {
    let service = case.any(&["postgres", "redis"]);
    let patch = realm(case);
    case.have(service, patch);
    case.add("nextcloud", json!({}));
}

fn nextcloud_names(case: &mut Case) {
    let name = case.pick(&["nextcloud2"], &["nextcloud"]);
    if case.rng.bool() {
        case.have_part("postgres", "user", json!({"username": name}));
    } else {
        case.have_part("postgres", "user", json!({}));
        case.have_part("postgres", "database", json!({"dbName": name}));
    }
    case.add("nextcloud", json!({}));
}

fn nextcloud_backup(case: &mut Case) {
    let nextcloud = case.the("nextcloud");
    if !case.is_broken {
        case.suspend(&nextcloud);
    }
    case.add_part("nextcloud", "backup", json!({}));
}

fn velero_realm(case: &mut Case) {
    let patch = realm(case);
    case.have("k8s_velero", patch);
    let nextcloud = case.the("nextcloud");
    case.suspend(&nextcloud);
    case.add_part("nextcloud", "backup", json!({}));
}

fn recovery_domain(case: &mut Case) {
    let domain = case.pick(&["files-2"], &["files"]);
    let patch = json!({
        "startupConfiguration": {
            "recoveryPoint": "weekly", "veleroUid": "@k8s_velero", "psqlUid": "@postgres", "redisUid": "@redis",
        },
        "clusterConfiguration": {"cpu": 1000, "memory": 1024, "replicas": 1},
        "accessConfiguration": {"domain": domain},
    });
    case.add_part("nextcloud", "recovery", patch);
}

// LLM.

fn second_llm(case: &mut Case) {
    if case.is_broken {
        case.the("llm_ai");
    }
    case.add("llm_ai", json!({}));
}

fn key_limits(case: &mut Case) {
    case.have_part("llm_ai", "team", json!({}));
    let (code, limit) = case.any(&[("rpmLimit", 100), ("tpmLimit", 5000)]);
    let patch = json!({code: case.up_to(limit)});
    case.add_part("llm_ai", "secrets", patch);
}

fn key_names(case: &mut Case) {
    case.have_part("llm_ai", "team", json!({}));
    case.have_part("llm_ai", "team", json!({"teamName": "sales"}));
    case.have_part("llm_ai", "secrets", json!({}));
    let name = case.pick(&["laptop"], &["notebook"]);
    case.add_part(
        "llm_ai",
        "secrets",
        json!({"teamName": "sales", "keyName": name}),
    );
}

// Cloud Director.

fn addresses(count: i64) -> Value {
    json!({"vIPConfigure": [{"name": SPACE, "count": count}]})
}

fn cores(count: i64) -> Value {
    json!({"cpuAllocated": count})
}

fn machine(name: &str, cores: i64) -> Value {
    json!({"vmName": name, "vmCpu": cores})
}

fn exposed(name: &str) -> Value {
    json!({"vmName": name, "ipSpaceName": SPACE})
}

fn edge_parent(case: &mut Case) {
    let group = "@vc_vdc_group";
    let patch = case.pick(
        &[
            json!({}),
            json!({"vdcUid": null, "vdcType": "vdcGroup", "vdcGroupUid": group}),
        ],
        &[
            json!({"vdcUid": null}),
            json!({"vdcType": "vdcGroup"}),
            json!({"vdcUid": null, "vdcGroupUid": group}),
        ],
    );
    case.add("vc_nsxt", patch);
}

fn edge_of_vapp(case: &mut Case) {
    let first = case.the("vc_vdc");
    let second = case.have("vc_vdc", json!({}));
    // The Edge of a group serves each member, whatever its vdcUid says.
    if !case.is_broken && case.rng.bool() {
        let patch =
            json!({"vdcType": "vdcGroup", "vdcGroupUid": "@vc_vdc_group", "vdcUid": second});
        case.have("vc_nsxt", patch);
    }
    let vdc = case.pick(&[first], &[second]);
    case.add("vapp", json!({"vdcUid": vdc}));
}

fn suspended_vdc(case: &mut Case) {
    case.the("vc_nsxt");
    let (container, service) = case.any(&[
        ("vc_org", "vc_vdc"),
        ("vc_vdc", "vc_nsxt"),
        ("vc_vdc", "vapp"),
    ]);
    let container = case.the(container);
    if case.is_broken {
        case.suspend(&container);
    }
    case.add(service, json!({}));
}

fn primary_vdc(case: &mut Case) {
    let first = case.the("vc_vdc");
    let second = case.have("vc_vdc", json!({}));
    let vdc = case.pick(&[second], &[first]);
    case.add_part("vc_vdc_group", "vdc", json!({"vdcUid": vdc}));
}

fn addresses_at_create(case: &mut Case) {
    let patch = case.pick(&[json!({})], &[addresses(3)]);
    case.add("vc_org", patch);
}

fn addresses_need_an_edge(case: &mut Case) {
    let organization = case.the("vc_org");
    let service = case.pick(&["vc_nsxt"], &["vc_vdc", "vc_org"]);
    case.the(service);
    case.change(&organization, addresses(3));
}

fn address_needs_a_vapp(case: &mut Case) {
    let service = case.pick(&["vapp"], &["vc_nsxt", "vc_org"]);
    case.the(service);
    case.add("vcexternalip", json!({"serviceUid": "@redis"}));
}

fn snat_address(case: &mut Case) {
    let count = case.pick(&[2, 3], &[1]);
    case.have("vc_org", addresses(count));
    let edge = case.the("vc_nsxt");
    case.have("vc_vm_v3", exposed("web"));
    case.change(&edge, json!({"ipSpaceName": SPACE}));
}

fn machine_addresses(case: &mut Case) {
    let count = case.pick(&[3, 4], &[2]);
    case.have("vc_org", addresses(count));
    case.have("vc_nsxt", json!({"ipSpaceName": SPACE}));
    let first = case.have("vc_vm_v3", exposed("one"));
    if case.rng.bool() {
        case.suspend(&first);
    }
    case.add("vc_vm_v3", exposed("two"));
}

fn fewer_addresses(case: &mut Case) {
    let organization = case.have("vc_org", addresses(6));
    case.have("vc_vm_v3", exposed("one"));
    case.have("vc_vm_v3", exposed("two"));
    let count = case.pick(&[2, 3], &[0, 1]);
    case.change(&organization, addresses(count));
}

fn new_machine_cores(case: &mut Case) {
    case.have("vc_vdc", cores(16));
    let taken = case.rng.i64(1..=12);
    case.have("vc_vm_v3", machine("one", taken));
    let idle = case.have("vc_vm_v3", machine("idle", 16));
    case.suspend(&idle);
    let wanted = case.up_to(16 - taken);
    case.add("vc_vm_v3", machine("two", wanted));
}

fn larger_machine(case: &mut Case) {
    case.have("vc_vdc", cores(16));
    case.have("vc_vm_v3", machine("one", 4));
    let second = case.have("vc_vm_v3", machine("two", 1));
    let wanted = case.up_to(12).max(2);
    case.change(&second, json!({"vmCpu": wanted}));
}

fn fewer_cores(case: &mut Case) {
    let vdc = case.have("vc_vdc", cores(16));
    case.have("vc_vm_v3", machine("one", 4));
    case.have("vc_vm_v3", machine("two", 4));
    let count = case.pick(&[8, 9], &[7, 4]);
    case.change(&vdc, cores(count));
}

/// What a cluster needs first, with so many cores and this `edge`.
fn cluster_ground(case: &mut Case, count: i64, mut edge: Value) {
    case.have("vc_org", addresses(6));
    case.have("vc_vdc", cores(count));
    if edge.get("ipSpaceName").is_none() {
        edge["ipSpaceName"] = SPACE.into();
    }
    case.have("vc_nsxt", edge);
}

fn workers(name: &str, count: i64) -> Value {
    json!({
        "groupName": name, "sizingPolicy": "4cpu-8gb", "sizingDisk": 50, "count": count,
        "labelDeck": true, "autoscale": false, "autoscaleMin": 2, "autoscaleMax": 3,
    })
}

const CLUSTER: &str = "k8s_sthutrval_cluster";

fn cluster_cores(case: &mut Case) {
    let nodes = case.rng.i64(1..=3);
    let spare = case.pick(&[0, 1], &[-1, -2]);
    cluster_ground(case, 2 + 4 + 4 * nodes + spare, json!({}));
    case.have("vc_vm_v3", machine("web", 2));
    let mut group = workers("general", nodes);
    if case.rng.bool() {
        group = workers("general", 9);
        group["autoscale"] = true.into();
        group["autoscaleMin"] = nodes.into();
        group["autoscaleMax"] = 9.into();
    }
    case.add(CLUSTER, json!({"workerConfiguration": [group]}));
}

fn cluster_edge(case: &mut Case) {
    let edge = case.pick(
        &[json!({}), json!({"virtualServicesCount": 4})],
        &[
            json!({"virtualServicesCount": 2}),
            json!({"needEnableAVI": false}),
            json!({"ipSpaceName": "no-needed"}),
        ],
    );
    cluster_ground(case, 40, edge);
    case.add(CLUSTER, json!({}));
}

fn second_cluster(case: &mut Case) {
    cluster_ground(case, 40, json!({}));
    let mut second = json!({});
    if !case.is_broken {
        let vdc = case.have("vc_vdc", json!({}));
        let edge = case.have("vc_nsxt", json!({"vdcUid": vdc, "ipSpaceName": SPACE}));
        second = json!({"startupConfiguration": {"vdcUid": vdc, "nsxtUid": edge}});
    }
    pair(case, CLUSTER, json!({}), second);
}

fn worker_groups(case: &mut Case) {
    let mut second = workers("batch", 1);
    if case.rng.bool() {
        second["groupName"] = case.pick(&["batch"], &["general"]).into();
    } else {
        second["autoscale"] = true.into();
        second["autoscaleMax"] = 3.into();
        second["autoscaleMin"] = case.up_to(3).into();
    }
    let groups = json!({"workerConfiguration": [workers("general", 1), second]});
    case.add("vc_mgmt_sthutrval_cluster", groups);
}

fn machine_names(case: &mut Case) {
    let (first, second) = case.pick(
        &[
            (json!("web01"), json!("web02")),
            (Value::Null, json!("db01")),
        ],
        &[(json!("app"), json!("app")), (Value::Null, Value::Null)],
    );
    pair(
        case,
        "vc_vm_v3",
        json!({"vmName": first}),
        json!({"vmName": second}),
    );
}

fn vapp_names(case: &mut Case) {
    let (first, second) = case.pick(
        &[
            (json!("web-tier"), json!("db-tier")),
            (Value::Null, Value::Null),
        ],
        &[(json!("web-tier"), json!("web-tier"))],
    );
    pair(
        case,
        "vapp",
        json!({"vappName": first}),
        json!({"vappName": second}),
    );
}
