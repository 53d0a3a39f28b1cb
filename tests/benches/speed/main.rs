//! `cargo xtask bench`: the speed targets and each frontend's costs. See `docs/performance.md`.

mod chain;
mod chart;
mod frontends;
mod go;
mod jobs;
mod libraries;
mod modes;
mod operator;
mod plugin;
mod polling;
mod records;
mod report;
mod sandbox;
mod usage;
mod waiting;
mod writes;

use std::{env, process};

use report::Report;

type Section = (&'static str, fn(&mut Report));

/// In the order of the targets.
const SECTIONS: &[Section] = &[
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
    ("overhead", plugin::overhead),
    ("memory", plugin::memory),
    ("zone", plugin::zone),
    ("terraform", frontends::terraform),
    ("pulumi", frontends::pulumi),
    ("libraries", libraries::run),
    ("cli", frontends::cli),
    ("night", operator::night),
    ("verbs", operator::verbs),
    ("sandbox", sandbox::run),
];

fn main() {
    let (flags, chosen): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|it| it.starts_with('-'));
    let names = Vec::from_iter(SECTIONS.iter().map(|(name, _)| *name));
    if let Some(unknown) = chosen.iter().find(|it| !names.contains(&it.as_str())) {
        eprintln!("no section is called {unknown:?}: {}", names.join(", "));
        process::exit(2);
    }
    nubes_tests::binaries();
    let machine = report::machine();
    println!("{machine}");

    let mut reports = Vec::new();
    for &(name, measure) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            println!("\n## {name}\n");
            let mut report = Report::default();
            measure(&mut report);
            report.save(name);
            reports.push(report);
        }
    }
    if reports.iter().any(|report| !report.targets.is_empty()) {
        println!("\n## targets\n\n{}", report::targets(&reports));
    }
    if flags.iter().any(|flag| flag == "--record") {
        report::record(&names, &machine);
    }
}
