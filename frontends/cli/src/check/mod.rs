//! `nubes check`: the members of nested attributes that Terraform drops before a provider sees them.

mod depth;
mod files;
mod sources;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::resource::{AttributeType, Engine};
use serde::Serialize;

use self::files::{File, Unparsed, members};
use self::sources::Sources;
use crate::output::{BAD, Format, NOTABLE, PLAIN, Page, count};

pub const HELP: &str = "\
Terraform drops an unknown member of a nested attribute with no word.
The exit status is 1 if there is one. Locals, variables, .tfvars files and
local modules are followed; `for` expressions and most functions are not.
A file that cannot be parsed is named as unchecked, and is no problem.

Example:
  nubes check infra/";

#[derive(clap::Args)]
pub struct Args {
    /// A folder of .tf files; the folders in it are read too
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    #[command(flatten)]
    format: Format,
}

#[derive(Default, Serialize)]
struct Report {
    files: usize,
    problems: BTreeSet<Problem>,
    unreadable: Vec<String>,
    unchecked: Vec<String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Problem {
    file: String,
    line: usize,
    resource: String,
    attribute: String,
    member: String,
    nearest: String,
}

pub fn run(Args { folder, format }: Args) -> Result<ExitCode> {
    let mut report = Report::default();
    let mut read = Vec::new();
    let mut files = Vec::new();
    files::gather(&folder, &mut read)?;
    ensure!(!read.is_empty(), "{} has no .tf file", folder.display());
    for file in read {
        match file {
            Ok(file) => files.push(file),
            Err(cause) if cause.is::<Unparsed>() => report.unchecked.push(format!("{cause:#}")),
            Err(cause) => report.unreadable.push(format!("{cause:#}")),
        }
    }
    report.unreadable.sort();
    report.unchecked.sort();
    report.files = files.len();
    report.problems = problems(&load_engine()?, &files);
    format.print(&report, |page| write(page, &report))?;
    Ok(u8::from(report.faults() > 0).into())
}

impl Report {
    fn faults(&self) -> usize {
        self.problems.len() + self.unreadable.len()
    }
}

fn write(page: &mut Page, report: &Report) {
    for cause in &report.unreadable {
        page.text(BAD, 0, cause);
    }
    for cause in &report.unchecked {
        page.text(NOTABLE, 0, format_args!("unchecked: {cause}"));
    }
    for it in &report.problems {
        let line = format!(
            "{}:{}: {} of {} has no member {:?}. Did you mean {:?}?",
            it.file, it.line, it.attribute, it.resource, it.member, it.nearest
        );
        page.row(PLAIN, [line]);
    }
    let mut totals = vec![
        count(report.files, "file"),
        count(report.faults(), "problem"),
    ];
    if !report.unchecked.is_empty() {
        totals.push(format!("{} unchecked", report.unchecked.len()));
    }
    page.text(PLAIN, 0, totals.join(", "));
}

fn problems(engine: &Engine, files: &[File]) -> BTreeSet<Problem> {
    let (mut sources, mut problems) = (Sources::of(files), BTreeSet::new());
    for file in files {
        for (labels, attributes) in file.blocks("resource", 2) {
            let Some(Ok(ty)) = labels[0].strip_prefix("nubes_").map(|it| engine.get(it)) else {
                continue;
            };
            for (attribute, value) in attributes {
                let ty = ty.schema().attribute(attribute).map(|it| &it.ty);
                let Some(AttributeType::Object(known)) = ty else {
                    continue;
                };
                for (file, object) in sources.of_attribute((file, value)) {
                    problems.extend(members(object).filter_map(|(key, member, _)| {
                        let distance = |name: &&String| {
                            strsim::damerau_levenshtein(&member.to_lowercase(), name)
                        };
                        let nearest = known.iter().map(|it| &it.name).min_by_key(distance)?;
                        (nearest != member).then(|| Problem {
                            file: file.name.clone(),
                            line: file.line_of(key),
                            resource: labels.join("."),
                            attribute: attribute.to_owned(),
                            member: member.to_owned(),
                            nearest: nearest.clone(),
                        })
                    }));
                }
            }
        }
    }
    problems
}
