//! The last operations of instances.

use std::time::Duration;

use serde_json::Value;

use super::assumptions::Assumption::*;
use super::exam::Exam;
use crate::client::{Api, InstanceRow, Phase};

/// How long a verdict may trail the end of its job.
const GRACE: Duration = Duration::from_secs(1);

impl Exam<'_> {
    pub(super) async fn jobs(&mut self, rows: &[InstanceRow]) {
        let mut undecided = Vec::new();
        for row in rows {
            let Some(uid) = row.last_operation_uid else {
                continue;
            };
            let read = self.api.operation(uid).await;
            let Some(job) = self.see_call(OperationRead, read) else {
                continue;
            };
            match job.phase {
                Phase::Ended => undecided.push(uid),
                Phase::Succeeded | Phase::Failed => {
                    self.see(PromptVerdict, true);
                    self.see(JobVerdict, true);
                    if row.is_deleted && job.name.eq_ignore_ascii_case("delete") {
                        self.see(DeleteVerdict, job.phase == Phase::Succeeded);
                    }
                }
                _ => {
                    let path = format!("/instanceOperations/{uid}");
                    let raw = self.raw(&path, &[]).await;
                    self.unset_timestamp(raw["instanceOperation"].get("dtFinish"));
                }
            }
        }
        if !undecided.is_empty() {
            tokio::time::sleep(GRACE).await;
        }
        if rows.iter().any(|row| row.last_operation_uid.is_some()) {
            self.see(OperationFields, !self.api.refuses_operation_fields());
        }
        for uid in undecided {
            match self.api.operation(uid).await.map(|job| job.phase) {
                Ok(Phase::Ended) => self.see(JobVerdict, false),
                Ok(_) => {
                    self.see(JobVerdict, true);
                    self.see(PromptVerdict, false);
                }
                Err(_) => {}
            }
        }
    }

    fn unset_timestamp(&mut self, value: Option<&Value>) {
        match value {
            Some(Value::Null) => self.see(NullTimestamps, true),
            Some(text) if text == "" || text == "null" => self.see(NullTimestamps, false),
            // The job has ended since.
            _ => {}
        }
    }

    pub(super) fn timestamp(&mut self, value: &Value) {
        if let Some(text) = value.as_str().filter(|text| text.contains('T')) {
            let offset = text.rsplit(['+', '-']).next().unwrap_or_default();
            self.see(Timestamps, offset.len() == 4);
        }
    }
}
