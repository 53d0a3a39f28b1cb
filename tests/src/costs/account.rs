//! A large account.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::{Cloud, fixtures};

/// Seeds 2,000 instances that no fixture refers to, and gives their UUIDs.
///
/// They are 1,000 DNS records of one zone, 400 machines in 40 vApps, 300 buckets and 200 PostgreSQL
/// servers of one S3 account, 55 Redis whose names end in `-r2`, and five that hold the others.
pub fn add_unrelated(cloud: &Cloud) -> HashSet<String> {
    let mut all = HashSet::new();
    // A reference goes to the instance of its service that was seeded last.
    let mut last: HashMap<String, String> = HashMap::new();
    let mut seed = |service: &str, name: &str, patch: Value| {
        let mut params = fixtures::of(service).params(&|target| last[&target.service].clone());
        fixtures::merge(&mut params, &patch);
        let uid = cloud.seed(service, name, params).unwrap();
        last.insert(service.to_owned(), uid.clone());
        all.insert(uid);
    };

    seed("zones_v2", "other-zone", json!({"zoneName": "other.test"}));
    for name in names("host", 1000) {
        seed("dnsrecord", &name, json!({"recordName": name}));
    }
    let store = json!({"displayName": "other", "maxBucketsPerUser": 300});
    seed("s3", "other-store", store);
    for name in names("bucket", 300) {
        seed("s3bucket", &name, json!({"bucketName": name}));
    }
    for name in names("server", 200) {
        seed("postgres", &name, json!({}));
    }
    seed("vc_org", "other-org", json!({}));
    seed("vc_vdc", "other-vdc", json!({"cpuAllocated": 800}));
    seed("vc_nsxt", "other-edge", json!({}));
    for vapp in names("tier", 40) {
        seed("vapp", &vapp, json!({"vappName": vapp}));
        for name in names(&format!("{vapp}m"), 10) {
            seed("vc_vm_v3", &name, json!({"vmName": name}));
        }
    }
    for name in names("rack", 55) {
        seed("redis", &format!("{name}-r2"), json!({}));
    }
    assert_eq!(all.len(), 2000);
    all
}

fn names(start: &str, count: usize) -> impl Iterator<Item = String> {
    (0..count).map(move |number| format!("{start}{number}"))
}
