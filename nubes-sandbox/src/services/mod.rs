//! What the manuals say about single services. A service that is not named here gets the general rules.

mod address;
pub mod containment;
pub mod descriptions;
pub mod dns;
mod names;
pub mod network;
pub mod outputs;
pub mod parts;
pub mod prerequisites;
mod vault;
mod verb;

use serde_json::{Value, json};

use self::names::{EDGE, ORGANIZATION, VAPP, VDC, VM, ZONE};
use crate::model::clock::Moment;
use crate::model::params::{entries, text_at};
use crate::model::record::{Record, Status};
use crate::model::store::Store;
use crate::{Quirk, Settings};

/// The stages of most jobs.
pub const STAGES: [&str; 3] = ["Prepare", "Apply", "Save state"];

pub fn stages(service: &str) -> &'static [&'static str] {
    match service {
        VM => &["Prepare", "Apply", "Firewall", "Save state"],
        _ => &STAGES,
    }
}

/// The service that a member refers to. The catalog says so only for top-level parameters.
pub fn referred_by(code: &str) -> Option<&'static str> {
    Some(match code {
        "s3Uid" => "s3",
        "s3BucketUid" => "s3bucket",
        "psqlUid" => "postgres",
        "redisUid" => "redis",
        "veleroUid" => "k8s_velero",
        "vdcUid" => VDC,
        "nsxtUid" => EDGE,
        _ => return None,
    })
}

/// Whether something new may be put in or on `target`.
pub fn check_usable(target: &Record) -> Result<(), String> {
    if target.status == Status::Suspended && [ORGANIZATION, VDC].contains(&target.service.as_str())
    {
        return Err(format!(
            "'{}' is suspended and therefore read-only",
            target.name
        ));
    }
    Ok(())
}

/// Whether the operation works on a suspended instance alone.
pub fn needs_suspension(service: &str, operation: &str) -> bool {
    (service, operation) == ("nextcloud", "create_backup")
}

pub fn check_deletion_wait(
    record: &Record,
    settings: &Settings,
    now: Moment,
) -> Result<(), String> {
    let wait = match record.service.as_str() {
        _ if settings.has(Quirk::DeleteOnlyRunning) => return Ok(()),
        ORGANIZATION | VDC | VAPP | "k8s_openbao" | "clickhouse" => settings.deletion_wait,
        "flask" | "valo_tenant" => Default::default(),
        _ => return Ok(()),
    };
    if record.status != Status::Suspended {
        Err("Удаление возможно только после остановки услуги (suspend)".into())
    } else if now.since(record.status_since) < wait {
        Err(format!(
            "Удаление возможно только через {} после suspend",
            humantime::format_duration(wait)
        ))
    } else {
        Ok(())
    }
}

/// Adds the parameters, list items and secrets that the platform adds by itself.
pub fn complete(record: &mut Record) {
    let added = match record.service.as_str() {
        ORGANIZATION => json!({"vIPConfigure": [{}]}),
        ZONE => json!({"records": []}),
        "s3" => json!({
            "userName": format!("u{:08x}", record.uid.seed() as u32),
            "maxSizeGbPerUser": 100, "maxObjectsPerBucket": 1_000_000, "maxBucketsPerUser": 100,
        }),
        _ => Value::Null,
    };
    for (code, value) in added.as_object().into_iter().flatten() {
        record.params.entry(code).or_insert_with(|| value.clone());
    }
    if record.service == VM {
        let mut ports: Vec<_> = entries(record.params.get("accessPortList"))
            .cloned()
            .map(Value::from)
            .collect();
        for port in ["22", "10050"] {
            let open = entries(record.params.get("accessPortList"))
                .any(|entry| text_at(entry, "port") == port && text_at(entry, "type") == "tcp");
            if !open {
                ports.push(json!({"port": port, "type": "tcp"}));
            }
        }
        record.params.insert("accessPortList".into(), ports.into());
    }
    vault::fill(record);
}

/// Whether a create, modify or redeploy may turn `before` into `after`.
pub fn check_change(
    store: &Store,
    before: &Record,
    after: &Record,
    operation: &str,
) -> Result<(), String> {
    prerequisites::check_change(store, before, after)?;
    descriptions::check_change(store, before, after)?;
    dns::check_change(store, before, after)?;
    network::check_change(store, before, after, operation)
}
