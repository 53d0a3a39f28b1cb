//! `nubes status`.

use std::cell::Cell;
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use nubes_sdk::unstable::tools::account::{self, Finding, JobSummary, Problem, Status};
use nubes_sdk::{Client, Selection};
use serde_json::{Value, json};

use crate::output::{self, BAD, GOOD, NOTABLE, PLAIN, Page, count, span, timestamp};
use crate::selection::Scope;
use crate::{Online, errors};

pub const HELP: &str = "\
It shows a job that is under way, a last job that failed, an empty instance
and an odd status. The exit status is 1 if anything has failed or cannot be
read.

Examples:
  nubes status
  nubes status 'prod-*' --watch";

/// A job that is still queued after so long may have died before it could report.
const LONG_IN_QUEUE: Duration = Duration::from_secs(10 * 60);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// Look again until Ctrl-C, and print each change
    #[arg(long, short)]
    watch: bool,
    /// The pause between two looks
    #[arg(long, value_name = "DURATION", default_value = "10s", requires = "watch", value_parser = humantime::parse_duration)]
    interval: Duration,
}

pub async fn run(command: Online<Args>) -> Result<ExitCode> {
    let args = &command.args;
    ensure!(
        args.interval >= Duration::from_secs(1),
        "--interval must be at least 1s"
    );
    let client = command.connection.client()?;
    let selection = args.scope.selection();
    let status = look(&client, &selection).await?;
    // A monitor with a mistyped glob would report for ever that all is well.
    if let Some(given) = args.scope.given() {
        ensure!(status.checked > 0, "no instance matches {given}");
    }
    if args.watch {
        watch(&command, &client, &selection, status).await?;
        return Ok(ExitCode::SUCCESS);
    }
    let format = &command.format;
    format.print(&describe(&status), |page| write(page, &status))?;
    Ok(u8::from(has_failure(&status)).into())
}

async fn look(client: &Client, selection: &Selection) -> Result<Status> {
    let progress = Cell::new((0, 0));
    let on_read = |total| progress.set((progress.get().0 + 1, total));
    let text = || match progress.get() {
        (0, _) => "Listing the instances".to_owned(),
        (read, total) => format!("Read {read} of {total} instances"),
    };
    Ok(output::with_progress(account::status(client, selection, on_read), text).await?)
}

/// Prints `first`, and each later status that differs from the one before, for as long as anybody reads.
async fn watch(
    command: &Online<Args>,
    client: &Client,
    selection: &Selection,
    first: Status,
) -> Result<()> {
    let mut status = first;
    loop {
        let now = timestamp(SystemTime::now());
        if command.format.json {
            let mut line = describe(&status);
            line["time"] = now.into();
            output::json_line(&line)?;
        } else {
            command.format.print(&(), |page| {
                page.heading(format_args!("At {now}"));
                write(page, &status);
                page.gap();
            })?;
        }
        if output::is_closed() {
            return Ok(());
        }
        let shown = essence(&status);
        while essence(&status) == shown {
            tokio::time::sleep(command.args.interval).await;
            // Whoever is on call wants to see the account again once the platform is back.
            match account::status(client, selection, |_| {}).await {
                Ok(newer) => status = newer,
                Err(error) => output::warning(error.in_words(errors::remedy)),
            }
        }
    }
}

/// What must differ for a status to be news. The time that passes is none.
fn essence(status: &Status) -> Vec<Value> {
    let findings = status.findings.iter().map(|it| {
        let job = it.job.as_ref().map(|job| (job.id, job.phase));
        json!([it.id, it.problem, it.status, job, it.stage])
    });
    findings.collect()
}

fn has_failure(status: &Status) -> bool {
    status.findings.iter().any(|it| it.problem.is_failure())
}

fn describe(status: &Status) -> Value {
    let findings = status.findings.iter().map(|finding| {
        let mut described = json!(finding);
        described["advice"] = advice(finding).into();
        described
    });
    json!({
        "checked": status.checked,
        "failed": has_failure(status),
        "instances": Value::from_iter(findings),
    })
}

fn write(page: &mut Page, status: &Status) {
    for finding in &status.findings {
        let service = finding.service.clone();
        let service = service.unwrap_or_else(|| finding.service_id.to_string());
        let matter = headline(finding.problem, finding.job.as_ref(), &finding.status);
        let style = if finding.problem.is_failure() {
            BAD
        } else {
            NOTABLE
        };
        page.gap();
        page.row(style, [format!("{} ({service}): {matter}", finding.name)]);
        if let Some(job) = &finding.job {
            page.row(PLAIN, ["  Job".to_owned(), job.id.to_string()]);
            write_start(page, job);
        }
        let facts = [
            ("  Stage", finding.stage.clone()),
            ("  Reason", finding.reason.as_deref().map(shortened)),
            ("  Try", Some(advice(finding))),
        ];
        for (label, text) in facts {
            if let Some(text) = text {
                page.row(PLAIN, [label, &text]);
            }
        }
    }
    page.gap();
    let checked = count(status.checked, "instance");
    match status.findings.len() {
        0 => page.row(GOOD, [format!("Nothing needs attention in {checked}.")]),
        1 => page.row(PLAIN, [format!("1 of {checked} needs attention.")]),
        more => page.row(PLAIN, [format!("{more} of {checked} need attention.")]),
    }
}

/// A problem in a few words, such as `modify failed 5m ago`.
pub fn headline(problem: Problem, job: Option<&JobSummary>, status: &str) -> String {
    let name = job.map_or("", |job| &job.operation);
    let name = if name.is_empty() { "a job" } else { name };
    let time = job.and_then(|job| job.phase_seconds).map(span);
    match (problem, job, time) {
        (Problem::JobFailed, _, Some(time)) => format!("{name} failed {time} ago"),
        (Problem::JobFailed, _, None) => format!("{name} failed"),
        (Problem::JobUnderWay, Some(job), Some(time)) => format!("{name} {} for {time}", job.phase),
        (Problem::JobUnderWay, ..) => format!("{name} is under way"),
        (Problem::Broken | Problem::OddStatus, ..) => format!("its status is {status:?}"),
        (Problem::Empty, ..) => "it is empty: its create has not succeeded".to_owned(),
        (Problem::Unreadable, ..) => "it cannot be read".to_owned(),
    }
}

/// Adds a row that says when `job` was started, and by whom.
pub fn write_start(page: &mut Page, job: &JobSummary) {
    let (label, time) = match &job.started {
        Some(time) => ("  Started", Some(time)),
        None => ("  Submitted", job.submitted.as_ref()),
    };
    let by = job.started_by.as_ref().map(|login| format!("by {login}"));
    let words = Vec::from_iter(time.cloned().into_iter().chain(by));
    if !words.is_empty() {
        page.row(PLAIN, [label, &words.join(" ")]);
    }
}

/// A reason may be a whole log, which `nubes show` has.
fn shortened(reason: &str) -> String {
    const LONGEST: usize = 400;
    let line = Vec::from_iter(reason.split_whitespace()).join(" ");
    match line.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line,
    }
}

fn advice(finding: &Finding) -> String {
    // The user may paste this into a shell.
    let name = match output::is_plain(&finding.name) {
        true => finding.name.clone(),
        false => finding.id.to_string(),
    };
    let finish_or_remove =
        format!("The same create or apply goes on with it, and `nubes delete {name}` removes it.");
    let job = finding.job.as_ref();
    let is_stuck = |job: &JobSummary| {
        job.phase == "queued" && job.phase_seconds >= Some(LONG_IN_QUEUE.as_secs())
    };
    let mut sentences = Vec::from_iter(finding.remedies.iter().map(errors::remedy));
    match finding.problem {
        Problem::JobFailed => {
            sentences.push(format!("`nubes show {name}` has the log."));
            sentences.push(match job.is_some_and(|job| job.operation == "create") {
                true => finish_or_remove,
                false => "Remove the cause, and run the job again.".to_owned(),
            });
        }
        Problem::JobUnderWay if job.is_some_and(is_stuck) => sentences.push(
            "It may never start, and no call cancels it. Give its id to the platform's support."
                .to_owned(),
        ),
        Problem::JobUnderWay => sentences.push(format!("`nubes wait {name}` follows it.")),
        Problem::Empty => sentences.push(finish_or_remove),
        Problem::Broken | Problem::OddStatus => sentences.push(format!(
            "`nubes show {name}` has its last job, and the operations on offer."
        )),
        Problem::Unreadable => sentences.push(format!(
            "Look at it in the portal. `--exclude {name}` leaves it out."
        )),
    }
    sentences.retain(|sentence| !sentence.is_empty());
    sentences.join(" ")
}
