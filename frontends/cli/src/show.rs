//! `nubes show`.

use anyhow::Result;
use nubes_sdk::unstable::cloud::load_catalog;
use nubes_sdk::unstable::tools::account::{self, Detail, JobDetail};

use crate::Online;
use crate::output::{BAD, PLAIN, Page};

#[derive(clap::Args)]
pub struct Args {
    /// The instance's name or UUID
    name: String,
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let cx = command.connection.client()?.context();
    let uid = account::locate(&cx, &command.args.name).await?;
    let detail = account::inspect(&cx, &load_catalog()?, uid).await?;
    command.format.print(&detail, |page| write(page, &detail))
}

fn write(page: &mut Page, detail: &Detail) {
    let service = detail.service.as_deref().unwrap_or("not in the catalog");
    let busy = if detail.busy { ", busy" } else { "" };
    let facts = [
        ("Name", detail.name.clone()),
        ("Id", detail.id.to_string()),
        ("Service", format!("{service} ({})", detail.service_id)),
        ("Status", format!("{}{busy}", detail.status)),
        ("Operations", detail.operations.join(", ")),
        ("Secrets", detail.secrets.join(", ")),
    ];
    for (label, text) in facts.iter().filter(|(_, text)| !text.is_empty()) {
        page.row(PLAIN, [*label, text]);
    }
    for (heading, values) in [
        ("Outputs", &detail.typed_outputs),
        ("Parameters", &detail.params),
        ("All that it reports", &detail.outputs),
    ] {
        if let Some(members) = values.as_object().filter(|members| !members.is_empty()) {
            page.heading(heading);
            for (key, value) in members {
                page.leaves(&format!("  {key}"), value);
            }
        }
    }
    if let Some(job) = &detail.last_operation {
        write_job(page, job);
    }
}

fn write_job(page: &mut Page, job: &JobDetail) {
    let time = |seconds: Option<f64>| seconds.map(|it| format!(", {it:.1}s")).unwrap_or_default();
    page.heading(format_args!(
        "Last operation: {} {}{} ({})",
        job.operation,
        job.phase,
        time(job.seconds),
        job.id
    ));
    for stage in &job.stages {
        let (style, verdict) = match stage.successful {
            Some(true) => (PLAIN, "finished"),
            Some(false) => (BAD, "failed"),
            None => (PLAIN, "open"),
        };
        let title = format!("  {}: {verdict}{}", stage.name, time(stage.seconds));
        page.row(style, [title]);
        for line in &stage.log {
            page.text(PLAIN, 4, line);
        }
    }
    if let Some(error) = &job.error {
        page.text(BAD, 2, error);
    }
}
