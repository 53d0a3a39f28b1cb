//! Things that lie inside others, some of which are to be kept.

use std::collections::BTreeSet;

use fastrand::Rng;
use nubes_tests::{Cloud, fixtures, json};

use crate::faults::world::Block;

/// A database in the server `db`, a bucket in an S3 instance, and a modifier on a seeded Edge.
#[derive(Debug)]
pub struct Containers {
    /// Whether the database and its owner have `keep_on_destroy`, and not `delete_on_destroy`.
    keeps_database: bool,
    /// The same for the bucket.
    keeps_bucket: bool,
    /// Whether someone else has put a bucket beside ours.
    is_shared: bool,
    /// What was to be kept and has been seen to exist, each with the instance that it lies in.
    kept: BTreeSet<(String, String)>,
}

impl Containers {
    pub fn new(cloud: &Cloud, rng: &mut Rng) -> Self {
        fixtures::of("vc_nsxt").seed_as(cloud, "edge", json!({"needEnableAVI": false}));
        Self {
            keeps_database: rng.u8(..3) == 0,
            keeps_bucket: rng.u8(..3) == 0,
            is_shared: false,
            kept: BTreeSet::new(),
        }
    }

    /// Whether something may rightly stop a delete.
    pub fn keeps_any(&self) -> bool {
        self.keeps_database || self.keeps_bucket || self.is_shared
    }

    /// The blocks, which come after the server's.
    pub fn blocks(&self, resumes: bool) -> Vec<Block> {
        let flag = |keeps| {
            if keeps {
                "keep_on_destroy"
            } else {
                "delete_on_destroy"
            }
        };
        let database = json!({"postgres_id": "db", "db_name": "shop", "db_owner": "owner"});
        let files = json!({"resource_realm": "s3.msk-1.ngcloud.ru", "display_name": "files"});
        let bucket = json!({"s3_user_uid": "files", "bucket_name": "archive"});
        let balancer =
            json!({"nsxt_uid": "edge", "need_enable_avi": true, "virtual_services_count": 3});
        vec![
            Block::user("owner").with(flag(self.keeps_database), true),
            Block::new("postgres_database", "shop", database).with(flag(self.keeps_database), true),
            (Block::new("s3", "", files).named("files"))
                .with("delete_on_destroy", true)
                .with("suspended", resumes.then_some(false)),
            (Block::new("s3bucket", "", bucket).named("archive"))
                .with(flag(self.keeps_bucket), true),
            Block::new("vc_nsxt_alb", "balancer", balancer),
        ]
    }

    /// Puts another's bucket in our S3 instance, if that runs.
    pub fn share(&mut self, cloud: &Cloud) {
        let mut all = cloud.instances().into_iter();
        let files = all.find(|it| it.service == "s3" && it.status == "running");
        if let Some(files) = files.filter(|_| !self.is_shared) {
            let bucket = json!({"s3UserUid": files.uid, "bucketName": "theirs"});
            cloud.seed("s3bucket", "theirs", bucket).unwrap();
            self.is_shared = true;
        }
    }

    /// Someone else has deleted an instance, with all that it held.
    pub fn give_up(&mut self, uid: &str) {
        self.kept.retain(|(_, container)| container != uid);
    }

    /// What was to be kept still exists.
    pub fn check(&mut self, cloud: &Cloud) -> Result<(), String> {
        let mut found = BTreeSet::new();
        for it in cloud
            .instances()
            .iter()
            .filter(|it| !it.deleted && !it.erased)
        {
            let databases = it.sub_resources.get("database").into_iter().flatten();
            let databases = databases.filter(|_| self.keeps_database);
            found.extend(databases.map(|row| (row["dbName"].to_string(), it.uid.clone())));
            if let Some(container) = it.params.get("s3UserUid").and_then(|it| it.as_str())
                && (self.keeps_bucket || it.name == "theirs")
            {
                found.insert((it.uid.clone(), container.to_owned()));
            }
        }
        if let Some(lost) = self.kept.difference(&found).next() {
            return Err(format!("what was to be kept is gone: {lost:?}"));
        }
        self.kept = found;
        Ok(())
    }
}
