//! `state.out` and the vault. Keys are the platform's; hosts and addresses are from documentation ranges.

use serde_json::{Value, json};

use super::{CLUSTER, LLM, VM, ZONE, network};
use crate::Quirk;
use crate::platform::store::{Record, Status};
use crate::platform::values::{number, text_at};
use crate::platform::{Params, Platform};

const DNS_SERVERS: [&str; 2] = ["ns3.sandbox.example", "ns4.sandbox.example"];

pub fn password() -> String {
    std::iter::repeat_with(fastrand::alphanumeric)
        .take(24)
        .collect()
}

/// Generates the secrets that the instance lacks.
pub fn fill_vault(record: &mut Record) {
    let generated: &[&str] = match record.service.as_str() {
        "redis" | "harbor" | "nextcloud" | "rabbitmq" | "gitea" | "akhq" => &["adminPass"],
        "k8s_openbao" => &[
            "rootKey",
            "unsealKey_0",
            "unsealKey_1",
            "unsealKey_2",
            "unsealKey_3",
            "unsealKey_4",
        ],
        _ => &[],
    };
    for name in generated {
        record
            .vault
            .entry((*name).to_owned())
            .or_insert_with(password);
    }
    let (name, secret) = match record.service.as_str() {
        "rabbitmq" | "gitea" => ("adminUser", "administrator".to_owned()),
        "clickhouse" => ("users", "{}".to_owned()),
        "s3" => (
            "users",
            json!({record.text("userName"): {"password": password()}}).to_string(),
        ),
        "dummy" => {
            record.vault.clear();
            ("bodymessage", record.text("bodymessage").to_owned())
        }
        _ => return,
    };
    if !secret.is_empty() {
        record.vault.entry(name.to_owned()).or_insert(secret);
    }
}

pub fn of(platform: &Platform, record: &Record) -> Params {
    let mut out = Params::new();
    if record.status == Status::NotCreated {
        return out;
    }
    let uid = record.uid;
    out.insert("instanceUid".into(), uid.to_string().into());
    if record.text("resourceRealm").starts_with("k8s") {
        let page = |name| format!("https://monitoring.sandbox.example/{name}/{uid}");
        out.insert(
            "monitoring".into(),
            json!({"logs": page("logs"), "resourceMetrics": page("metrics")}),
        );
    }
    let domain = record.text("domain");
    if !domain.is_empty() {
        let suffix = if domain.contains('.') {
            ""
        } else {
            ".sandbox.example"
        };
        out.insert(
            "connectionUrl".into(),
            format!("https://{domain}{suffix}").into(),
        );
    }
    if let Value::Object(mut own) = own_keys(platform, record) {
        out.append(&mut own);
    }
    out
}

fn own_keys(platform: &Platform, record: &Record) -> Value {
    let inner = |role: &str| format!("{role}.{}.svc.{}", record.uid, record.text("resourceRealm"));
    let outer = |role: &str| format!("{role}.{}.sandbox.example", record.uid);
    let address = |nth: u64| format!("203.0.113.{}", (record.uid.seed() % 254 + nth) % 254 + 1);
    let exposed = !matches!(record.text("masterIpSpace"), "" | "no-needed");
    let if_exposed = |text: String| if exposed { text } else { String::new() };
    let list = |noun, code| {
        listing(
            record.parts(noun),
            code,
            noun != "backup" && platform.settings.has(Quirk::ListsAsArrays),
        )
    };
    match record.service.as_str() {
        "postgres" => json!({
            "internalMaster": inner("master"), "internalSlave": inner("slave"),
            "externalMaster": if_exposed(outer("master")),
            "users": list("user", "username"), "databases": list("database", "dbName"),
        }),
        "clickhouse" => json!({
            "localConnectionUrlHttp": format!("http://{}:8123", inner("clickhouse")),
            "localConnectionUrlTcp": format!("{}:9000", inner("clickhouse")),
            "externalConnectionUrlHttp": if_exposed(format!("http://{}:8123", outer("clickhouse"))),
            "externalConnectionUrlTcp": if_exposed(format!("{}:9000", outer("clickhouse"))),
            "users": list("user", "username"), "databases": list("database", "dbName"),
        }),
        "redis" => json!({"internalConnect": {"master": inner("master")}}),
        "mongodb" => json!({
            "internalConnect": format!("{}:27017", inner("rs0")),
            "externalConnect": if_exposed(format!("{}:27017", outer("rs0"))),
            "backups": list("backup", "backupName"),
        }),
        "k8s_velero" => json!({"backups": {}}),
        "mariadb" => {
            let mut out = json!({"internalConnect": {"master": {"dns": inner("master"), "ip": "192.0.2.10", "port": 3306}}});
            if exposed {
                out["externalConnect"] =
                    json!({"master": {"dns": outer("master"), "ip": address(0), "port": 3306}});
            }
            out
        }
        "rabbitmq" => json!({
            "internalConnect": format!("{}:5672", inner("master")),
            "externalConnect": {"admin": {"fqdn": outer("admin"), "ip": address(0)}},
        }),
        "kafka" => {
            let setting = |group, code| record.params.get(group).and_then(|group| group.get(code));
            let external =
                setting("accessConfiguration", "allocationExternal").is_some_and(|on| *on == true);
            let host = |role: &str| match external {
                true => json!({"fqdn": outer(role), "port": 9093}),
                false => json!({"fqdn": inner(role), "port": 9092}),
            };
            let count = setting("clusterConfiguration", "replicas")
                .and_then(number)
                .unwrap_or(1)
                .min(7);
            let brokers: Params = (0..count)
                .map(|nth| format!("broker-{nth}"))
                .map(|name| (name.clone(), host(&name)))
                .collect();
            let key = if external {
                "externalConnect"
            } else {
                "internalConnect"
            };
            json!({key: {"bootstrap": host("bootstrap"), "brokers": brokers}})
        }
        "s3" => json!({
            "urlConnect": "https://s3.sandbox.example",
            "isTrial": !record.modified,
            "dtEndTrial": (record.created + std::time::Duration::from_secs(14 * 86_400)).format("%Y-%m-%d"),
            "monitoring": {"s3ceph": {"url": format!("https://monitoring.sandbox.example/s3/{}", record.uid)}},
        }),
        ZONE => {
            json!({"dnsServers": DNS_SERVERS, "zoneSerial": record.created.format("%Y%m%d01"), "zoneSoaServer": DNS_SERVERS[0]})
        }
        "dnsrecord" => {
            let zone = platform
                .store
                .follow(record, "zoneUid")
                .map_or("", |zone| zone.text("zoneName"));
            json!({"record": format!("{}.{zone}", record.text("recordName")), "dnsServers": DNS_SERVERS})
        }
        CLUSTER => json!({"kubernetesApiAddress": address(0), "ingressAddress": address(1)}),
        VM => {
            json!({"externalIp": network::ip_space(record).map(|_| address(0)).unwrap_or_default()})
        }
        LLM => json!({"connectionUrl": "https://llm.sandbox.example/v1"}),
        _ => Value::Null,
    }
}

fn listing(parts: &[Params], name_code: &str, as_array: bool) -> Value {
    if as_array {
        return parts.iter().cloned().map(Value::from).collect();
    }
    parts
        .iter()
        .map(|part| (text_at(part, name_code), Value::from(part.clone())))
        .collect()
}
