//! `nubes doctor`.

use std::process::ExitCode;

use anyhow::Result;
use nubes_sdk::unstable::cloud::load_catalog;
use nubes_sdk::unstable::tools::doctor::{self, Finding, Verdict};
use serde_json::json;

use crate::Online;
use crate::output::{BAD, BOLD, GOOD, NOTABLE, PLAIN, Page};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub struct Args {
    /// Fail if any assumption is refuted, also one that the client can do without
    #[arg(long)]
    strict: bool,
}

pub async fn run(command: Online<Args>) -> Result<ExitCode> {
    let findings = doctor::examine(&command.connection.api()?, &load_catalog()?).await?;
    let report = json!({"version": VERSION, "findings": findings});
    command
        .format
        .print(&report, |page| write(page, &findings))?;
    let fails = |finding: &Finding| {
        finding.verdict == Verdict::Refuted && (finding.essential || command.args.strict)
    };
    Ok(u8::from(findings.iter().any(fails)).into())
}

fn write(page: &mut Page, findings: &[Finding]) {
    page.row(BOLD, ["VERDICT", "ID", "ASSUMPTION"]);
    for finding in findings {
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
    let [confirmed, refuted, unchecked] =
        [Verdict::Confirmed, Verdict::Refuted, Verdict::NotChecked]
            .map(|verdict| findings.iter().filter(|it| it.verdict == verdict).count());
    page.heading(format_args!(
        "nubes {VERSION}: {confirmed} confirmed, {refuted} refuted, {unchecked} not checked"
    ));
    page.text(
        PLAIN,
        0,
        "This report holds no name, id or secret, so you can share it.",
    );
}
