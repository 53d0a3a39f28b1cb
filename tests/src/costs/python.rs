//! The verbs of the Python package, which are those of the Rust library. Each step has a new client.

use super::Account;
use crate::{Run, fixtures, root};

const PRELUDE: &str = r#"
import nubes
from nubes.services import S3, PostgresUser, ZonesV2Record, ZonesV2RecordRecordInputEntry

cloud = nubes.Client()


def store(number: int) -> S3:
    name = f"files{number}"
    return S3(resource_name=name, display_name=name, resource_realm="s3.msk-1.ngcloud.ru")


def record(number: int, ttl: int) -> ZonesV2Record:
    address = ZonesV2RecordRecordInputEntry(record="192.0.2.7")
    return ZonesV2Record(
        zones_v2_id="zones-v2", record_name=f"api{number}", record_input=[address], record_ttl=ttl
    )


user = PostgresUser(postgres_id="postgres", username="app", role="app_user")
"#;

/// Verbs that are called five times in a loop.
pub fn loops(account: &mut Account) {
    fixtures::of("zones_v2").seed(&account.cloud);
    let steps = [
        ("create five zone records", "ensure(record(n, 600))"),
        ("change five zone records", "ensure(record(n, 60))"),
        ("create five S3 accounts", "ensure(store(n))"),
        ("delete five S3 accounts", "destroy(store(n), delete=True)"),
    ];
    for (step, call) in steps {
        run(account, step, &format!("for n in range(5): cloud.{call}"));
    }
}

/// Each other verb, once.
pub fn verbs(account: &mut Account) {
    fixtures::of("postgres").seed(&account.cloud);
    let calls = [
        "plan(store(0))",
        "create(store(0))",
        "ensure(store(0))",
        "get(S3, 'files0')",
        "find(S3, 'missing')",
        "select('files0')",
        "run(store(0), 'modify', {'max_buckets_per_user': 20})",
        "suspend(store(0))",
        "resume(store(0))",
        "suspend_all('files0')",
        "resume_all('files0')",
        "delete_all('files0')",
        "ensure(user)",
        "rotate(user)",
        "destroy(user, delete=True)",
        "values('vc_vm_v3', 'image_vm')",
    ];
    for call in calls {
        run(account, call, &format!("cloud.{call}"));
    }
}

fn run(account: &mut Account, step: &str, line: &str) {
    let mut python = account.cloud.python(root());
    python.arg("-c").arg(format!("{PRELUDE}{line}"));
    account.count(step, || Run::of(&mut python).ok());
}
