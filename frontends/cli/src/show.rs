//! `nubes show`.

use anyhow::Result;
use nubes_sdk::Client;
use nubes_sdk::unstable::tools::account::{self, Detail, JobDetail, Problem, SubResource};
use serde_json::json;

use crate::output::{BAD, Format, NOTABLE, PLAIN, Page};
use crate::sub_resources::{self, the_one};
use crate::{Online, status};

#[derive(clap::Args)]
pub struct Args {
    /// An instance's name or UUID, or a sub-resource as PARENT/NAME
    name: String,
    #[command(flatten)]
    ty: sub_resources::Type,
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let Args { name, ty } = &command.args;
    let client = command.connection.client()?;
    if let Some(found) = ty.find(&client, name).await? {
        return show_sub_resource(&client, &the_one(found)?, &command.format).await;
    }
    let cx = client.context();
    let uid = account::locate(&cx, name).await?;
    let detail = account::inspect(&cx, client.engine()?.catalog(), uid).await?;
    command.format.print(&detail, |page| write(page, &detail))
}

async fn show_sub_resource(client: &Client, part: &SubResource, format: &Format) -> Result<()> {
    let attributes = account::inspect_sub_resource(client, part).await?;
    let result = json!({
        "id": part.id(),
        "name": part.label(),
        "type": part.ty,
        "attributes": attributes,
    });
    format.print(&result, |page| {
        page.row(PLAIN, ["Name", &part.label()]);
        page.row(PLAIN, ["Id", &part.id()]);
        page.row(PLAIN, ["Type", &part.ty]);
        page.heading("Attributes");
        for (key, value) in &attributes {
            page.leaves(&format!("  {key}"), &value.to_json());
        }
    })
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
    if let Some(problem @ (Problem::JobFailed | Problem::JobUnderWay)) = detail.problem {
        let job = detail.problem_job.as_ref();
        let style = if problem.is_failure() { BAD } else { NOTABLE };
        let matter = status::headline(problem, job, &detail.status);
        page.row(style, ["Attention", &matter]);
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
    let summary = &job.summary;
    page.heading(format_args!(
        "Last operation: {} {}{}",
        summary.operation,
        summary.phase,
        time(job.seconds)
    ));
    page.row(PLAIN, ["  Id", &summary.id.to_string()]);
    status::write_start(page, summary);
    if let Some(time) = &summary.finished {
        page.row(PLAIN, ["  Ended", time]);
    }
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
