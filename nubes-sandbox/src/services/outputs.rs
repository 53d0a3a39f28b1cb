//! `state.out`. Keys are the platform's; hosts and addresses are from documentation ranges.
//!
//! It is worked out on each read from the instance's id and parameters, so an output changes only
//! with what it depends on.

use std::net::Ipv4Addr;
use std::time::Duration;

use serde_json::{Value, json};

use super::address;
use super::containment::container;
use super::names::{CLUSTER, EXTERNAL_ADDRESS, LLM, VM, ZONE};
use crate::model::params::{Params, number, text_at};
use crate::model::record::{Record, Status};
use crate::model::store::Store;
use crate::{Quirk, Settings};

const DOMAIN: &str = "sandbox.example";
const DNS_SERVERS: [&str; 2] = ["192.0.2.53", "198.51.100.53"];
const TRIAL: Duration = Duration::from_secs(14 * 86_400);

pub fn of(store: &Store, settings: &Settings, record: &Record) -> Params {
    let mut out = Params::new();
    if record.status == Status::NotCreated {
        return out;
    }
    let report = Report {
        store,
        settings,
        record,
        other: settings.has(Quirk::OtherOutputs),
    };
    out.insert("instanceUid".into(), record.uid.to_string().into());
    if record.text("resourceRealm").starts_with("k8s") || [VM, CLUSTER].contains(&&*record.service)
    {
        out.insert("monitoring".into(), report.monitoring());
    }
    if let Value::Object(mut own) = report.own_keys() {
        out.append(&mut own);
    }
    out
}

struct Report<'a> {
    store: &'a Store,
    settings: &'a Settings,
    record: &'a Record,
    /// Whether to give the shape of the manuals, or an older one, in place of the first.
    other: bool,
}

impl Report<'_> {
    fn own_keys(&self) -> Value {
        let (record, other) = (self.record, self.other);
        let trial = (!record.modified).to_string();
        match record.service.as_str() {
            "postgres" => self.postgres(),
            "mariadb" => self.mariadb(),
            "mongodb" => self.mongodb(),
            "clickhouse" => self.clickhouse(),
            "rabbitmq" => self.rabbitmq(),
            "kafka" => self.kafka(),
            "redis" => json!({"internalConnect": {"master": self.inner("redisk8s-master")}}),
            "k8s_velero" => json!({"backups": {}}),
            "s3" => json!({
                "urlConnect": format!("https://s3.{DOMAIN}"),
                "isTrial": trial,
                "dtEndTrial": (record.created + TRIAL).format("%Y-%m-%d"),
                "monitoring": {"s3ceph": {"url": self.dashboard("s3")}},
            }),
            "valo_tenant" => {
                json!({"urlConnect": format!("{}.valo.{DOMAIN}", record.text("domain")), "isDemo": trial})
            }
            ZONE => json!({
                "dnsServers": DNS_SERVERS,
                "zoneSerial": record.created.format("%Y%m%d01"),
                "zoneSoaServer": format!("ns.{DOMAIN}"),
            }),
            "dnsrecord" => {
                let zone = container(self.store, record).map_or("", |it| it.text("zoneName"));
                json!({"record": format!("{}.{zone}", record.text("recordName")), "dnsServers": DNS_SERVERS})
            }
            CLUSTER => json!({
                "kubernetesApiAddress": self.address("api"),
                "ingressAddress": self.address("ingress"),
            }),
            // No key is known for these three, so a client must not lean on ours.
            VM => self.machine(),
            EXTERNAL_ADDRESS => json!({"allocated": self.address(record.text("ipSpaceName"))}),
            "superset" => json!({"webAddress": self.url()}),
            LLM => {
                let path = if other { "" } else { "/v1/chat/completions" };
                json!({"connectionUrl": format!("https://llm.{DOMAIN}{path}")})
            }
            "nextcloud" => json!({"connectionUrl": self.url(), "namespace": record.uid}),
            "gitea" => {
                let postgres = self.store.follow(record, "psqlUid");
                let host =
                    postgres.map(|record| Report { record, ..*self }.inner("postgresqlk8s-master"));
                json!({"connectionUrl": self.url(), "internalConnect": host.unwrap_or_default()})
            }
            "akhq" if other => json!({"connectionUrl": self.site()}),
            "flask" if other => Value::Null,
            _ if record.text("domain").is_empty() => Value::Null,
            _ => json!({"connectionUrl": self.url()}),
        }
    }

    fn postgres(&self) -> Value {
        let [master, slave] =
            ["master", "slave"].map(|role| self.inner(&format!("postgresqlk8s-{role}")));
        let (write, read) = (
            self.endpoint("write", "masterIpSpace"),
            self.endpoint("read", "slaveIpSpace"),
        );
        let mut out = if self.settings.has(Quirk::NestedPostgresOutputs) {
            let marked = |mut endpoint: Value| {
                (endpoint["uuid"], endpoint["isExternal"]) = (json!(self.record.uid), false.into());
                endpoint
            };
            json!({
                "internalConnect": {"master": {"master": {"master": master}}},
                "externalConnect": {"master": marked(write), "slave": marked(read)},
            })
        } else if self.other {
            let password = |nth: u64| {
                format!(
                    "{:016x}",
                    fastrand::Rng::with_seed(self.record.uid.seed() ^ nth).u64(..)
                )
            };
            json!({
                "internalConnect": {"master": master, "slave": slave},
                "externalConnect": {"master": write, "slave": read},
                "adminUser": "postgres", "adminPass": password(0),
                "standbyUser": "standby", "standbyPass": password(1),
            })
        } else {
            json!({"internalMaster": master, "internalSlave": slave, "externalMaster": write["fqdn"]})
        };
        out["users"] = self.list("user", "username");
        out["databases"] = self.list("database", "dbName");
        out
    }

    fn mariadb(&self) -> Value {
        let host = self.inner("mariak8s-mariadb-cluster");
        let mut out = match self.other {
            true => json!({"internalConnect": {"master": {"dns": host, "ip": null, "port": 3306}}}),
            false => json!({"internalConnect": {"master": host}}),
        };
        let write = self.endpoint("write", "masterIpSpace");
        if write["ip"] != "" {
            out["externalConnect"] =
                json!({"master": {"dns": write["fqdn"], "ip": write["ip"], "port": 3306}});
        }
        out
    }

    fn mongodb(&self) -> Value {
        let mut out = json!({
            "internalConnect": self.inner("mongok8s-psmdb-db-master"),
            "backups": self.list("backup", "backupName"),
        });
        if let Some(host) = self.external_host() {
            out["externalConnect"] = host.into();
        }
        out
    }

    fn clickhouse(&self) -> Value {
        let (inner, outer) = (self.inner("clickhouse-clickhousek8s"), self.external_host());
        let http = |host: &String| format!("http://{host}:8123");
        let scheme = if self.other { "tcp://" } else { "" };
        let tcp = |host: &String| format!("{scheme}{host}:9000");
        json!({
            "localConnectionUrlHttp": http(&inner),
            "localConnectionUrlTcp": tcp(&inner),
            "externalConnectionUrlHttp": outer.as_ref().map(http).unwrap_or_default(),
            "externalConnectionUrlTcp": outer.as_ref().map(tcp).unwrap_or_default(),
            "users": self.list("user", "username"),
            "databases": self.list("database", "dbName"),
        })
    }

    fn rabbitmq(&self) -> Value {
        let (host, console) = (self.inner("rabbitmqk8s"), self.outer("admin"));
        if !self.other {
            return json!({"internalConnect": host, "externalConnect": {"admin": console}});
        }
        let mut external = json!({"admin": {"fqdn": console, "ip": self.address("ingress")}});
        if self.external_host().is_some() {
            external["master"] = self.endpoint("write", "masterIpSpace");
        }
        // The first key is misspelt on the platform.
        json!({
            "inernalConnect": {"master": host},
            "clusterDomain": self.record.text("resourceRealm"),
            "externalConnect": external,
        })
    }

    fn kafka(&self) -> Value {
        let exposed = address::is_exposed(self.record);
        let endpoint = |name: &str| {
            let host = if exposed {
                self.outer(name)
            } else {
                self.inner(name)
            };
            json!({"fqdn": host, "port": 9093})
        };
        let count = number(self.record.member("clusterConfiguration", "replicas"));
        let names = (1..=count.unwrap_or(1).min(100)).map(|nth| format!("broker-{nth}"));
        let brokers: Value = names.map(|name| (name.clone(), endpoint(&name))).collect();
        let used = json!({"bootstrap": endpoint("bootstrap"), "brokers": brokers});
        let unused = if self.other { json!({}) } else { json!("") };
        match exposed {
            true => json!({"internalConnect": unused, "externalConnect": used}),
            false => json!({"internalConnect": used, "externalConnect": unused}),
        }
    }

    fn machine(&self) -> Value {
        let store = self.store;
        let edge = container(store, self.record).and_then(|vapp| store.follow(vapp, "nsxtUid"));
        let pool = edge.and_then(|edge| edge.text("ipAddrPool").strip_suffix("/24")?.parse().ok());
        let [a, b, c, _] = pool.unwrap_or(Ipv4Addr::new(10, 0, 0, 0)).octets();
        let internal = format!("{a}.{b}.{c}.{}", store.place(self.record) % 253 + 2);
        let space = address::ip_space(self.record, "ipSpaceName");
        let external = space.map(|space| self.address(space)).unwrap_or_default();
        match self.other {
            true => json!({"network": {"addresses": [external, internal]}}),
            false => json!({"internalIp": internal, "externalIp": external}),
        }
    }

    fn monitoring(&self) -> Value {
        match self.other {
            true => json!({"allDashboards": self.dashboard("all")}),
            false => {
                json!({"logs": self.dashboard("logs"), "resourceMetrics": self.dashboard("metrics")})
            }
        }
    }

    fn dashboard(&self, name: &str) -> String {
        format!("https://monitoring.{DOMAIN}/{name}/{}", self.record.uid)
    }

    /// A host inside the Kubernetes cluster.
    fn inner(&self, name: &str) -> String {
        let realm = self.record.text("resourceRealm");
        let cluster = if self.other { realm } else { "cluster.local" };
        format!("{name}.{}.svc.{cluster}", self.record.uid)
    }

    fn outer(&self, name: &str) -> String {
        format!("{name}.{}.{DOMAIN}", self.record.uid)
    }

    fn external_host(&self) -> Option<String> {
        address::ip_space(self.record, "masterIpSpace").map(|_| self.outer("write"))
    }

    /// The host and the address that the parameter `code` asks for, or blanks.
    fn endpoint(&self, name: &str, code: &str) -> Value {
        match address::ip_space(self.record, code) {
            Some(space) => {
                json!({"fqdn": self.outer(name), "ip": self.address(&format!("{name}{space}"))})
            }
            None => json!({"fqdn": "", "ip": ""}),
        }
    }

    /// An external address, which differs by instance and by `purpose`.
    fn address(&self, purpose: &str) -> String {
        let offset: usize = purpose.bytes().map(usize::from).sum();
        format!(
            "203.0.113.{}",
            (self.store.place(self.record) + offset) % 254 + 1
        )
    }

    /// An application's host: its `domain` if that has a dot, and otherwise a name under the platform's.
    fn site(&self) -> String {
        let Record { service, uid, .. } = self.record;
        match self.record.text("domain") {
            full if full.contains('.') => full.to_owned(),
            label if service == "k8s_openbao" => format!("{label}.openbaok8s-{uid}.{DOMAIN}"),
            label => format!("{label}.{}k8s.{DOMAIN}", service.replace('_', "-")),
        }
    }

    fn url(&self) -> String {
        format!("https://{}", self.site())
    }

    fn list(&self, noun: &str, name_code: &str) -> Value {
        let parts = self.record.parts(noun).iter();
        if noun != "backup" && self.settings.has(Quirk::ListsAsArrays) {
            return parts.cloned().map(Value::from).collect();
        }
        parts
            .map(|part| (text_at(part, name_code), Value::from(part.clone())))
            .collect()
    }
}
