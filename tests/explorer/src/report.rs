//! What a run prints at its end.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;

use crate::findings::{Example, Findings, Signature};
use crate::judge::Exemption;
use crate::script::one_line;

const SEEDS_SHOWN: usize = 5;

/// Wall time, and the processor time of this process and of those that it has waited for.
pub struct Clock {
    started: Instant,
    processor: Option<f64>,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            started: Instant::now(),
            processor: processor_seconds(),
        }
    }
}

/// `None` on a system with no `/proc`.
fn processor_seconds() -> Option<f64> {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let (_, after_name) = stat.rsplit_once(") ")?;
    let times = after_name.split(' ').skip(11).take(4);
    Some(times.flat_map(str::parse::<f64>).sum::<f64>() / TICKS_A_SECOND)
}

pub fn summary(findings: &Findings, clock: &Clock) {
    let steps = findings.tally.steps;
    let hosts = findings.steps_by_host.iter();
    let hosts = Vec::from_iter(hosts.map(|(host, steps)| format!("{} {steps}", one_line(host))));
    println!(
        "\n{steps} steps in {} sequences: {}.",
        findings.sequences,
        hosts.join(", ")
    );
    print!("They took {} s", clock.started.elapsed().as_secs());
    if let Some((start, end)) = clock.processor.zip(processor_seconds()) {
        print!(
            ", and {:.2} s of processor time a step",
            (end - start) / steps.max(1) as f64
        );
    }
    println!(
        ".\nOf {} plans that applied with no fault, {} had warned that they may fail, deletes of instances aside.",
        findings.applied, findings.warned_in_vain
    );

    println!("\nExemptions:");
    for exemption in Exemption::ALL {
        let count = findings.exemptions.get(&exemption).unwrap_or(&0);
        println!("{count:>6}  {exemption:?}: {}", exemption.reason());
    }
    pairs(&findings.pairs);
    counts("Plans that were refused", &findings.tally.refusals);
    counts("Remedies used", &findings.tally.remedies);
    counts(
        "Dead ends after an exemption or an edit taken back, which are no violations",
        &findings.tally.dead_ends,
    );
    counts(
        "Advice that the table cannot follow, beside other advice that it can",
        &findings.tally.unread_advice,
    );
}

fn pairs(pairs: &BTreeMap<(&str, &str), usize>) {
    if pairs.is_empty() {
        return;
    }
    let actions = BTreeSet::from_iter(pairs.keys().map(|(action, _)| *action));
    let events = BTreeSet::from_iter(pairs.keys().map(|(_, event)| *event));
    let header = String::from_iter(events.iter().map(|event| format!("{event:>10}")));
    println!("\n{:18}{header}", "Action and event:");
    for action in actions {
        let cell = |event: &&str| {
            pairs
                .get(&(action, event))
                .map_or("-".to_owned(), usize::to_string)
        };
        let cells = String::from_iter(events.iter().map(|event| format!("{:>10}", cell(event))));
        println!("  {action:16}{cells}");
    }
}

fn counts(title: &str, counts: &BTreeMap<String, usize>) {
    if !counts.is_empty() {
        println!("\n{title}:");
    }
    for (key, count) in counts {
        println!("{count:>6}  {key}");
    }
}

/// Prints each new violation with its script, which goes in `out` with its transcript.
pub fn violations(
    findings: &Findings,
    new: &[(Signature, Example)],
    gone: &[Signature],
    out: &Path,
) -> Result<()> {
    for (number, (signature, example)) in (1..).zip(new) {
        let finding = &findings.by_kind[signature];
        let name = example
            .seed
            .map_or("script".to_owned(), |it| format!("seed-{it}"));
        let file = out.join(format!("{name}-{number}.txt"));
        fs::write(&file, format!("# {signature}\n{}", example.script))?;
        fs::write(file.with_extension("log"), &example.transcript)?;

        let seeds = Vec::from_iter(finding.seeds.iter().take(SEEDS_SHOWN));
        println!(
            "\n{signature}\n  in {} sequences, of seeds {seeds:?}",
            finding.count
        );
        println!("  here: {}", example.detail.replace('\n', " "));
        println!("  {}, with its transcript in .log:", file.display());
        example
            .script
            .to_string()
            .lines()
            .for_each(|line| println!("    {line}"));
    }

    println!("\nViolations, and the sequences that had each:");
    for (signature, finding) in &findings.by_kind {
        let is_new = new.iter().any(|(it, _)| it == signature);
        println!(
            "{:>6}  {:5}  {signature}",
            finding.count,
            if is_new { "NEW" } else { "known" }
        );
    }
    for signature in gone {
        println!("{:>6}  GONE   {signature}", 0);
    }
    println!("{} new kinds of violation.", new.len());
    if !gone.is_empty() {
        println!(
            "{} known ones no longer occur. Add --record to drop them from the list.",
            gone.len()
        );
    }
    Ok(())
}
