//! `nubes check`: the members of nested attributes that Terraform drops before a provider sees them.

mod files;
mod sources;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::resource::{AttributeType, Engine};
use serde::Serialize;

use self::files::{File, members};
use self::sources::Sources;
use crate::output::{BAD, Format, PLAIN, count};

pub const HELP: &str = "\
Terraform drops an unknown member of a nested attribute with no word.
The exit status is 1 if there is one. Locals, variables, .tfvars files and
local modules are followed; `for` expressions and most functions are not.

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
    let (mut report, mut read, mut files) = (Report::default(), Vec::new(), Vec::new());
    files::gather(&folder, &mut read)?;
    ensure!(!read.is_empty(), "{} has no .tf file", folder.display());
    for file in read {
        match file {
            Ok(file) => files.push(file),
            Err(cause) => report.unreadable.push(format!("{cause:#}")),
        }
    }
    report.unreadable.sort();
    (report.files, report.problems) = (files.len(), problems(&load_engine()?, &files));
    let faults = report.problems.len() + report.unreadable.len();
    format.print(&report, |page| {
        report.unreadable.iter().for_each(|it| page.text(BAD, 0, it));
        for it in &report.problems {
            let Problem { file, line, resource, attribute, member, nearest } = it;
            page.row(PLAIN, [format!(
                "{file}:{line}: {attribute} of {resource} has no member {member:?}. Did you mean {nearest:?}?"
            )]);
        }
        page.text(PLAIN, 0, [count(report.files, "file"), count(faults, "problem")].join(", "));
    })?;
    Ok(u8::from(faults > 0).into())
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
