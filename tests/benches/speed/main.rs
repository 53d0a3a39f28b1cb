//! `cargo xtask bench`: the speed targets and each frontend's costs. See `docs/performance.md`.

mod chain;
mod chart;
mod frontends;
mod go;
mod jobs;
mod large;
mod libraries;
mod modes;
mod operator;
mod plugin;
mod polling;
mod provider;
mod records;
mod report;
mod sandbox;
mod usage;
mod waiting;
mod writes;

use std::path::Path;
use std::{env, process};

use report::Report;

type Section = (&'static str, fn(&mut Report));

/// The tables, each with its sections in the order of its rows.
const TABLES: [(&str, &[Section]); 3] = [
    ("targets", TARGETS),
    ("large", LARGE),
    ("requests", &[("requests", large::requests)]),
];

const LARGE: &[Section] = &[
    ("guards", large::guards),
    ("scan", large::scan),
    ("twenty", large::twenty),
    ("overhead", plugin::overhead),
];

const TARGETS: &[Section] = &[
    ("plan", waiting::plan),
    ("wide", waiting::wide),
    ("estate", waiting::estate),
    ("create", waiting::create),
    ("polling", polling::run),
    ("chain", chain::run),
    ("jobs", jobs::run),
    ("parent", writes::parent),
    ("value", writes::value),
    ("modes", modes::run),
    ("start", plugin::start),
    ("memory", plugin::memory),
    ("zone", plugin::zone),
    ("terraform", frontends::terraform),
    ("pulumi", frontends::pulumi),
    ("ansible", frontends::ansible),
    ("libraries", libraries::run),
    ("cli", frontends::cli),
    ("night", operator::night),
    ("verbs", operator::verbs),
    ("sandbox", sandbox::run),
];

fn main() {
    let (flags, chosen): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|it| it.starts_with('-'));
    let mut names = Vec::new();
    for (table, sections) in TABLES {
        names.push(table);
        names.extend(sections.iter().map(|(name, _)| *name));
    }
    names.dedup();
    if let Some(unknown) = chosen.iter().find(|it| !names.contains(&it.as_str())) {
        eprintln!("no section is called {unknown:?}: {}", names.join(", "));
        process::exit(2);
    }
    if let Some(folder) = flags.iter().find_map(|it| it.strip_prefix("--provider=")) {
        provider::choose(Path::new(folder));
    }
    nubes_tests::binaries();
    let machine = report::machine();
    println!("{machine}");

    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|it| it == name);
    for (table, sections) in TABLES {
        let mut reports = Vec::new();
        for &(name, measure) in sections {
            if is_chosen(table) || is_chosen(name) {
                println!("\n## {name}\n");
                let mut report = Report::default();
                measure(&mut report);
                report.save(name, &machine);
                reports.push(report);
            }
        }
        if reports.iter().any(|report| !report.targets.is_empty()) {
            println!("\n## {table}\n\n{}", report::targets(&reports));
        }
        let is_recorded = flags.iter().any(|flag| flag == "--record");
        // The table of requests is not in the manual, since tests assert its figures.
        if is_recorded && !reports.is_empty() && table != "requests" {
            report::record(table, &Vec::from_iter(sections.iter().map(|it| it.0)));
        }
    }
}
