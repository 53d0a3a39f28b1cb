//! The verbs of `nubes`.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use super::Account;
use crate::{Run, binaries, fixtures, go};

/// The life of an S3 account.
pub fn instance(account: &mut Account) {
    let lines = [
        "create s3 files display_name=files resource_realm=s3.msk-1.ngcloud.ru",
        "ls files",
        "show files",
        "status files",
        "export files",
        "run files modify max_buckets_per_user=20",
        "wait files",
        "suspend files --yes",
        "resume files --yes",
        "delete files --yes",
        "values vc_vm_v3 image_vm",
    ];
    run_each(account, TempDir::new().unwrap().path(), &lines);
}

/// The life of a database's user, and of a zone's record.
pub fn sub_resources(account: &mut Account) {
    fixtures::of("postgres").seed(&account.cloud);
    fixtures::of("zones_v2").seed(&account.cloud);
    let lines = [
        "create postgres_user postgres/app role=app_user",
        "secret postgres/app password",
        "rotate postgres/app --yes",
        "delete postgres/app --yes",
        r#"create zones_v2_record zones-v2/api record_input=[{"record":"192.0.2.7"}]"#,
        "delete zones-v2/api --yes",
    ];
    run_each(account, TempDir::new().unwrap().path(), &lines);
}

/// The verbs for many, on eight instances.
pub fn many(account: &mut Account) {
    let entry = |number| {
        let name = format!("dev{number}");
        let uid = fixtures::of("rabbitmq").seed_as(&account.cloud, &name, json!({}));
        (format!("nubes_rabbitmq.{name}"), json!({"id": uid}), false)
    };
    let folder = TempDir::new().unwrap();
    let state = go::state(&Vec::from_iter((0..8).map(entry)));
    fs::write(folder.path().join("dev.tfstate"), state).unwrap();
    let lines = [
        "suspend --from-state dev.tfstate --yes",
        "resume --from-state dev.tfstate --yes",
        "ls --not-in-state dev.tfstate",
        "status dev*",
        "suspend dev* --yes",
        "delete dev* --yes",
    ];
    run_each(account, folder.path(), &lines);
}

/// The verbs whose subject is the whole account, in which one machine is ours.
pub fn whole_account(account: &mut Account) {
    fixtures::of("vc_vm_v3").seed(&account.cloud);
    let lines = ["ls", "inventory", "status", "export"];
    run_each(account, TempDir::new().unwrap().path(), &lines);
}

fn run_each(account: &mut Account, folder: &Path, lines: &[&str]) {
    for line in lines {
        let mut command = account.cloud.command(&binaries().join("nubes"), folder);
        command.args(line.split(' '));
        command.env("XDG_STATE_HOME", folder);
        let words = line.split(' ');
        let words = words.filter(|it| !it.contains('=') && *it != "--yes");
        let step = Vec::from_iter(words).join(" ");
        account.count(&step, || Run::of(&mut command).ok());
    }
}
