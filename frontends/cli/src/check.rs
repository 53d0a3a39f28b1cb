//! `nubes check`: the members of nested attributes that Terraform drops before a provider sees them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use hcl::edit::Span;
use hcl::edit::expr::{Expression, ObjectKey, TraversalOperator};
use hcl::edit::structure::{Block, Body};
use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::resource::{AttributeType, Engine};
use serde::Serialize;

use crate::output::{Format, PLAIN, count};

/// Far more than any configuration that people write or generate.
const MAX_BYTES: u64 = 16 << 20;

pub const HELP: &str = "\
Terraform drops an unknown member of a nested attribute with no word.
The exit status is 1 if there is one.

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
    problems: Vec<Problem>,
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

struct File {
    name: String,
    body: Body,
    line_starts: Vec<usize>,
}

/// What `local.NAME` and `var.NAME` stand for in one module, as far as its files tell.
type Names<'a> = HashMap<(&'a str, &'a str), (&'a File, &'a Expression)>;

pub fn run(Args { folder, format }: Args) -> Result<ExitCode> {
    let mut report = Report::default();
    check_folder(&load_engine()?, &folder, &mut report)?;
    ensure!(report.files > 0, "{} has no .tf file", folder.display());
    report.problems.sort();
    format.print(&report, |page| {
        for it in &report.problems {
            let Problem { file, line, resource, attribute, member, nearest } = it;
            page.row(PLAIN, [format!(
                "{file}:{line}: {attribute} of {resource} has no member {member:?}. Did you mean {nearest:?}?"
            )]);
        }
        let totals = [count(report.files, "file"), count(report.problems.len(), "problem")];
        page.text(PLAIN, 0, totals.join(", "));
    })?;
    Ok(u8::from(!report.problems.is_empty()).into())
}

fn check_folder(engine: &Engine, folder: &Path, report: &mut Report) -> Result<()> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let (entry, name) = entry.map(|it| (it.file_type(), it.path()))?;
        if name
            .file_name()
            .is_some_and(|it| it.to_string_lossy().starts_with('.'))
        {
            continue;
        } else if entry?.is_dir() {
            check_folder(engine, &name, report)?;
        } else if name
            .extension()
            .is_some_and(|it| it == "tf" || it == "tofu")
        {
            let shown = name
                .strip_prefix(".")
                .unwrap_or(&name)
                .display()
                .to_string();
            files.push(read(&name, shown.clone()).context(shown)?);
        }
    }
    report.files += files.len();
    let names = names_in(&files);
    for file in &files {
        for block in file.body.get_blocks("resource") {
            check_resource(engine, &names, file, block, &mut report.problems);
        }
    }
    Ok(())
}

fn read(path: &Path, name: String) -> Result<File> {
    let about = fs::metadata(path)?;
    ensure!(about.is_file(), "it is not a regular file");
    ensure!(
        about.len() <= MAX_BYTES,
        "it is larger than the limit of 16 MiB"
    );
    let text = fs::read_to_string(path)?;
    let text = text.trim_start_matches('\u{feff}');
    let body = text.parse::<Body>().map_err(|cause| {
        anyhow::anyhow!("line {}: {}", cause.location().line(), cause.message())
    })?;
    let ends = text.match_indices('\n').map(|(at, _)| at + 1);
    let line_starts = [0].into_iter().chain(ends).collect();
    Ok(File {
        name,
        body,
        line_starts,
    })
}

fn names_in(files: &[File]) -> Names<'_> {
    let mut names = Names::new();
    for file in files {
        for local in file
            .body
            .get_blocks("locals")
            .flat_map(|it| it.body.attributes())
        {
            names.insert(("local", local.key.as_str()), (file, &local.value));
        }
        for variable in file.body.get_blocks("variable") {
            if let ([name], Some(default)) =
                (&variable.labels[..], variable.body.get_attribute("default"))
            {
                names.insert(("var", name.as_str()), (file, &default.value));
            }
        }
    }
    names
}

fn check_resource(
    engine: &Engine,
    names: &Names<'_>,
    file: &File,
    block: &Block,
    problems: &mut Vec<Problem>,
) {
    let [kind, label] = &block.labels[..] else {
        return;
    };
    let Some(ty) = kind
        .strip_prefix("nubes_")
        .and_then(|it| engine.get(it).ok())
    else {
        return;
    };
    for written in block.body.attributes() {
        let attribute = ty.schema().attribute(&written.key);
        let Some(AttributeType::Object(members)) = attribute.map(|it| &it.ty) else {
            continue;
        };
        for (file, key, member) in keys(names, file, &written.value) {
            let distance =
                |name: &&String| strsim::damerau_levenshtein(&member.to_lowercase(), name);
            let known = members.iter().map(|it| &it.name);
            let Some(nearest) = known.min_by_key(distance).filter(|it| *it != member) else {
                continue;
            };
            let start = key.span().unwrap_or_default().start;
            problems.push(Problem {
                file: file.name.clone(),
                line: file.line_starts.partition_point(|it| *it <= start),
                resource: format!("{}.{}", kind.as_str(), label.as_str()),
                attribute: written.key.to_string(),
                member: member.to_owned(),
                nearest: nearest.clone(),
            });
        }
    }
}

/// The keys that are written out in the objects that `value` may stand for.
fn keys<'a>(
    names: &Names<'a>,
    file: &'a File,
    value: &'a Expression,
) -> Vec<(&'a File, &'a ObjectKey, &'a str)> {
    let (mut open, mut followed, mut keys) = (vec![(file, value)], HashSet::new(), Vec::new());
    while let Some((file, value)) = open.pop() {
        match value {
            Expression::Object(members) => keys.extend(members.iter().filter_map(|(key, _)| {
                let name = key.as_ident().map(|it| it.as_str());
                Some((file, key, name.or_else(|| key.as_expr()?.as_str())?))
            })),
            Expression::Parenthesis(inner) => open.push((file, inner.inner())),
            Expression::Conditional(choice) => {
                open.extend([(file, &choice.true_expr), (file, &choice.false_expr)]);
            }
            Expression::FuncCall(call)
                if ["merge", "coalesce", "try"].contains(&call.name.name.as_str()) =>
            {
                open.extend(call.args.iter().map(|it| (file, it)));
            }
            Expression::Traversal(path) => {
                if let (Some(root), [step]) = (path.expr.as_variable(), &path.operators[..])
                    && let TraversalOperator::GetAttr(name) = step.value()
                    && followed.insert((root.as_str(), name.as_str()))
                {
                    open.extend(names.get(&(root.as_str(), name.as_str())));
                }
            }
            _ => {}
        }
    }
    keys
}
