//! What a section found, and its way into `docs/performance.md`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{env, fs, thread};

use nubes_tests::{Terraform, binaries, own_profile, root};
use serde::{Deserialize, Serialize};

use crate::provider;

/// What a section found.
#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub targets: Vec<Target>,
    /// Its table of details, in Markdown.
    details: String,
    /// What it was measured on.
    machine: String,
}

/// One figure of ours beside the one that it is judged by. Less is better in all of them.
#[derive(Serialize, Deserialize)]
pub struct Target {
    pub workload: String,
    pub ours: f64,
    pub theirs: f64,
    pub unit: Unit,
    pub peer: Peer,
    pub goal: Goal,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Unit {
    Seconds,
    Milliseconds,
    Calls,
    Jobs,
    Mebibytes,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Peer {
    GoModel,
    NullProvider,
    /// The same workload at a tenth of the size.
    ATenth,
    NoLatency,
    Earlier,
    Fewest,
    /// The jobs that must run one after another.
    CriticalPath,
    EmptyAccount,
    /// One read of each candidate of a scan.
    OneEach,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Goal {
    /// The peer's figure is at least so many times ours.
    TimesLess(f64),
    /// Ours is at most so many times the peer's.
    Within(f64),
    /// Ours is at most this, whatever the peer's.
    AtMost(f64),
    /// Ours is at most so much more than the peer's.
    AtMostMore(f64),
    /// None: the manual says why ours cannot be less.
    AtItsLimit,
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Seconds => format!("{value:.2} s"),
            Self::Milliseconds => format!("{value:.1} ms"),
            Self::Calls => format!("{} calls", count(value.round() as usize)),
            Self::Jobs => format!("{value:.0} jobs"),
            Self::Mebibytes => format!("{value:.1} MiB"),
        }
    }
}

impl Peer {
    pub fn name(self) -> &'static str {
        match self {
            Self::GoModel => "Go model",
            Self::NullProvider => "null provider",
            Self::ATenth => "a tenth as many",
            Self::NoLatency => "no latency",
            Self::Earlier => "release 0.1.0",
            Self::Fewest => "the fewest possible",
            Self::CriticalPath => "critical path",
            Self::EmptyAccount => "empty account",
            Self::OneEach => "one each",
        }
    }
}

impl Target {
    /// The most that ours may be.
    pub fn limit(&self) -> f64 {
        match self.goal {
            Goal::TimesLess(times) => self.theirs / times,
            Goal::Within(times) => self.theirs * times,
            Goal::AtMost(limit) => limit,
            Goal::AtMostMore(more) => self.theirs + more,
            Goal::AtItsLimit => self.ours,
        }
    }

    pub fn is_met(&self) -> bool {
        self.ours <= self.limit()
    }

    fn row(&self) -> String {
        let ratio = if self.ours == self.theirs {
            "the same".to_owned()
        } else if self.ours < self.theirs {
            format!("{:.2}x less", self.theirs / self.ours)
        } else {
            format!("{:.2}x as much", self.ours / self.theirs)
        };
        let goal = match self.goal {
            Goal::TimesLess(times) => format!("{times}x less"),
            Goal::Within(times) => format!("within {times}x"),
            Goal::AtMost(limit) => format!("at most {}", self.unit.show(limit)),
            Goal::AtMostMore(more) => format!("at most {} more", self.unit.show(more)),
            Goal::AtItsLimit => "at its limit".to_owned(),
        };
        let [ours, theirs] = [self.ours, self.theirs].map(|value| self.unit.show(value));
        let (workload, peer) = (&self.workload, self.peer.name());
        let verdict = if self.is_met() { "" } else { ": **missed**" };
        format!("| {workload} | {ours} | {theirs}, {peer} | {ratio} | {goal}{verdict} |\n")
    }
}

impl Report {
    /// Starts the table. All columns but the first hold figures.
    pub fn columns(&mut self, titles: &str) {
        self.row(titles);
        let figures = "--:|".repeat(titles.matches('|').count());
        self.line(format!("|---|{figures}"));
    }

    /// Adds a row, whose cells are divided by `|`.
    pub fn row(&mut self, cells: impl AsRef<str>) {
        self.line(format!("| {} |", cells.as_ref()));
    }

    fn line(&mut self, line: String) {
        println!("{line}");
        self.details += &(line + "\n");
    }

    /// Adds a target. `figures` are ours and the peer's.
    pub fn target(
        &mut self,
        workload: &str,
        figures: [f64; 2],
        unit: Unit,
        peer: Peer,
        goal: Goal,
    ) {
        self.targets.push(Target {
            workload: workload.to_owned(),
            ours: figures[0],
            theirs: figures[1],
            unit,
            peer,
            goal,
        });
    }

    /// Keeps this as the section's latest result.
    pub fn save(&mut self, section: &str, machine: &str) {
        machine.clone_into(&mut self.machine);
        let file = saved(section);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, serde_json::to_vec(self).unwrap()).unwrap();
    }
}

fn saved(section: &str) -> PathBuf {
    binaries().join(format!("bench/{section}.json"))
}

/// The table of every target in `reports`.
pub fn targets(reports: &[Report]) -> String {
    let head = "| Workload | nubes | Compared with | Ratio | Target |\n|---|--:|--:|--:|---|\n";
    let rows = reports.iter().flat_map(|report| &report.targets);
    head.to_owned() + &String::from_iter(rows.map(Target::row))
}

/// The hardware and the programs' versions, as a sentence.
pub fn machine() -> String {
    let processors = fs::read_to_string("/proc/cpuinfo").expect("the benchmark needs Linux");
    let model = processors
        .lines()
        .find_map(|line| Some(line.strip_prefix("model name")?.split_once(": ")?.1));
    let version = Terraform::new().run(&["version"]).ok().stdout;
    let mut profile = format!("the profile `{}`", own_profile());
    if provider::folder() != binaries() {
        let name = provider::folder().file_name().unwrap().display();
        profile = format!("{profile} with the Terraform provider in `{name}`");
    }
    format!(
        "Measured in {profile}, on {} cores of {} ({}, Linux), with {}, \
         terraform-provider-null {} and Pulumi {}.\n",
        thread::available_parallelism().unwrap(),
        model.unwrap_or("an unnamed processor"),
        env::consts::ARCH,
        version.lines().next().unwrap(),
        xtask::null_provider::VERSION,
        xtask::pulumi::Release::chosen().version(),
    )
}

/// Puts the latest results of `sections` in the manual's table `name`: their targets, or their
/// details if they have none. The table `targets` also has a chart.
pub fn record(name: &str, sections: &[&str]) {
    let load = |section: &&str| match fs::read(saved(section)) {
        Ok(json) => serde_json::from_slice(&json).unwrap(),
        Err(cause) => panic!("--record needs a result of the section {section}: {cause}"),
    };
    let reports: Vec<Report> = sections.iter().map(load).collect();
    let all = Vec::from_iter(reports.iter().flat_map(|report| &report.targets));
    let text = if all.is_empty() {
        String::from_iter(reports.iter().map(|it| it.details.as_str()))
    } else {
        let machines = BTreeSet::from_iter(reports.iter().map(|it| it.machine.as_str()));
        format!("{}\n{}", targets(&reports), String::from_iter(machines))
    };

    let file = root().join("docs/performance.md");
    let mut page = fs::read_to_string(&file).unwrap();
    let mark = format!("<!-- bench {name} -->\n");
    let start = page.find(&mark).expect(&mark) + mark.len();
    let length = page[start..].find("<!-- end -->").expect("an end mark");
    page.replace_range(start..start + length, &format!("\n{text}\n"));
    fs::write(&file, page).unwrap();
    if name == "targets" {
        fs::write(file.with_extension("svg"), crate::chart::draw(&all)).unwrap();
    }
}

/// A count with its thousands divided by commas.
pub fn count(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
