//! `nubes doctor`.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use nubes_sdk::ErrorKind;
use nubes_sdk::unstable::cloud::load_catalog;
use nubes_sdk::unstable::operation::WaitOptions;
use nubes_sdk::unstable::resource::own::LONGEST_TIMEOUT;
use nubes_sdk::unstable::tools::doctor::{Doctor, Finding, Report, Throwaway, Verdict};
use serde_json::json;

use crate::output::{self, BAD, BOLD, GOOD, NOTABLE, PLAIN, Page};
use crate::{INTERRUPTED, Online, signals};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const HELP: &str = "\
Examples:
  nubes doctor
  nubes doctor --write --json > report.json
  nubes doctor --write --zone my-test-zone";

#[derive(clap::Args)]
pub struct Args {
    /// Fail if any assumption is refuted, also one that the client can do without
    #[arg(long)]
    strict: bool,
    /// Also create, change and delete a throwaway instance of the test service
    #[arg(long)]
    write: bool,
    /// Make that instance a TXT record in this DNS zone
    #[arg(long, value_name = "NAME", requires = "write")]
    zone: Option<String>,
    /// The test service's realm, in place of the first on offer
    #[arg(long, value_name = "NAME", requires = "write", conflicts_with = "zone")]
    realm: Option<String>,
    /// Do not ask before writing
    #[arg(long, short, requires = "write")]
    yes: bool,
    /// Stop waiting for a job after this long
    #[arg(long, value_name = "DURATION", default_value = "10m", value_parser = humantime::parse_duration)]
    timeout: Duration,
}

pub async fn run(command: Online<Args>) -> Result<ExitCode> {
    let (args, connection) = (command.args, command.connection);
    let (api, catalog) = (connection.api()?, load_catalog()?);
    let mut doctor = Doctor::new(&api, &catalog);
    let mut left = 0;
    let [options, cleanup] = [(); 2].map(|()| WaitOptions {
        timeout: args.timeout.min(LONGEST_TIMEOUT),
        observer: Arc::new(|event| output::progress(event)),
        ..WaitOptions::default()
    });
    if args.write {
        let throwaway = match &args.zone {
            Some(zone) => Throwaway::record(&api, &catalog, zone).await?,
            None => Throwaway::dummy(&api, &catalog, args.realm).await?,
        };
        let notice = format!("{throwaway}\nIt changes nothing else.");
        match args.yes {
            true => output::progress(notice),
            false => connection.confirm(&notice)?,
        }
        cancel_on_interrupts([&options, &cleanup]);
        let outcome = doctor.write(&throwaway, &options, &cleanup).await;
        outcome.error.iter().for_each(output::error);
        for (name, uid, why) in &outcome.left {
            output::error(format_args!(
                "{name} ({uid}) could not be removed, so remove it in the portal: {why}"
            ));
        }
        left = outcome.left.len();
    }
    match options.guard(doctor.read()).await {
        Err(error) if error.kind() == ErrorKind::Cancelled => return Ok(INTERRUPTED.into()),
        outcome => outcome?,
    }

    let report = doctor.report();
    let mut json = json!(report);
    (json["version"], json["left_behind"]) = (VERSION.into(), left.into());
    command.format.print(&json, |page| write(page, &report))?;
    let fails = |it: &Finding| it.verdict == Verdict::Refuted && (it.essential || args.strict);
    Ok(u8::from(left > 0 || report.findings.iter().any(fails)).into())
}

/// Ctrl-C, SIGTERM or a closed terminal ends the trial. Only a Ctrl-C after that ends its cleaning
/// up, since the other two often come twice.
fn cancel_on_interrupts(phases: [&WaitOptions; 2]) {
    let [trial, cleanup] = phases.map(|options| options.cancel.clone());
    let stop = signals::stop_requested(true);
    tokio::spawn(async move {
        stop.await;
        output::progress("Removing what was made. Press Ctrl-C again to leave it.");
        trial.cancel();
        if tokio::signal::ctrl_c().await.is_ok() {
            cleanup.cancel();
        }
    });
}

fn write(page: &mut Page, report: &Report) {
    page.row(BOLD, ["VERDICT", "ID", "ASSUMPTION"]);
    for finding in &report.findings {
        let (style, verdict) = match finding.verdict {
            Verdict::Confirmed => (GOOD, "confirmed"),
            Verdict::Refuted if finding.essential => (BAD, "refuted (essential)"),
            Verdict::Refuted => (NOTABLE, "refuted"),
            Verdict::NotChecked => (PLAIN, "not checked"),
        };
        let text = match finding.detail.as_str() {
            "" => finding.assumption.to_owned(),
            detail => format!("{} [{detail}]", finding.assumption),
        };
        page.row(style, [verdict, finding.id, &text]);
    }
    for (service, shape) in &report.services {
        page.heading(service);
        for (place, paths) in [("out", &shape.out), ("vault", &shape.vault)] {
            for (path, types) in paths {
                let types = Vec::from_iter(types.iter().copied()).join(", ");
                page.row(PLAIN, [format!("  {place}.{path}"), types]);
            }
        }
    }
    page.gap();
    page.row(BOLD, ["CALL", "COUNT", "MEDIAN", "MAX", "ANSWERS"]);
    for kind in &report.calls {
        let [median, max] = [kind.median_ms, kind.max_ms].map(|time| format!("{time} ms"));
        let answers = Vec::from_iter(kind.answers.iter().cloned()).join(", ");
        page.row(
            PLAIN,
            [&kind.call, &kind.count.to_string(), &median, &max, &answers],
        );
    }
    let count = |verdict| {
        report
            .findings
            .iter()
            .filter(|it| it.verdict == verdict)
            .count()
    };
    let [confirmed, refuted, unchecked] =
        [Verdict::Confirmed, Verdict::Refuted, Verdict::NotChecked].map(count);
    page.heading(format_args!(
        "nubes {VERSION}: {confirmed} confirmed, {refuted} refuted, {unchecked} not checked"
    ));
    page.text(
        PLAIN,
        0,
        "This report holds no value, name or id, so you can share it.",
    );
}
