//! Reading a configuration's files, in HCL or in JSON.

use std::path::{Path, PathBuf};
use std::{fmt, fs, mem};

use anyhow::{Context, Result, ensure};
use hcl::edit::Span;
use hcl::edit::expr::{Expression, ObjectKey};
use hcl::edit::structure::Body;
use serde::de::IgnoredAny;

use super::depth::depth;

/// Far more than any configuration that people write or generate.
const MAX_BYTES: u64 = 16 << 20;

/// The parser takes stack for each open bracket.
const MAX_DEPTH: usize = 128;

pub struct File {
    /// Its path, as it is shown.
    pub name: String,
    /// The folder of its module.
    pub module: PathBuf,
    /// Whether it holds values of variables, and no blocks.
    pub is_values: bool,
    content: Content,
    line_starts: Vec<usize>,
}

enum Content {
    Hcl(Body),
    /// It is read as one HCL expression, which keeps the place of each key.
    Json(Expression),
}

/// Why the parser did not take a file. It knows less than Terraform's, so the file may be valid.
#[derive(Debug)]
pub struct Unparsed(String);

impl fmt::Display for Unparsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unparsed {}

/// A block's labels and attributes.
pub type Block<'a> = (Vec<&'a str>, Vec<(&'a str, &'a Expression)>);

/// Adds the files in `folder` and below it, or why one cannot be read.
pub fn gather(folder: &Path, files: &mut Vec<Result<File>>) -> Result<()> {
    let cannot = || format!("cannot read the folder {}", folder.display());
    for entry in fs::read_dir(folder).with_context(cannot)? {
        let entry = entry.with_context(cannot)?;
        let (path, name) = (entry.path(), entry.file_name());
        let name = name.to_string_lossy();
        let stem = name.strip_suffix(".json").unwrap_or(&name);
        if name.starts_with('.') {
            continue;
        } else if entry.file_type()?.is_dir() {
            gather(&path, files)?;
        } else if [".tf", ".tofu", ".tfvars"]
            .iter()
            .any(|it| stem.ends_with(it))
        {
            let shown = path
                .strip_prefix(".")
                .unwrap_or(&path)
                .display()
                .to_string();
            files.push(File::read(&path, shown.clone()).context(shown));
        }
    }
    Ok(())
}

impl File {
    fn read(path: &Path, name: String) -> Result<Self> {
        let about = fs::metadata(path)?;
        ensure!(about.is_file(), "it is not a regular file");
        ensure!(
            about.len() <= MAX_BYTES,
            "it is larger than the limit of 16 MiB"
        );
        // Terraform takes any bytes in a comment.
        let bytes = fs::read(path)?;
        let text = String::from_utf8_lossy(&bytes);
        let (text, is_json) = (text.trim_start_matches('\u{feff}'), name.ends_with(".json"));
        let text = &if is_json {
            json_as_hcl(text).map_err(|cause| Unparsed(cause.to_string()))?
        } else {
            text.to_owned()
        };
        ensure!(
            depth(text) <= MAX_DEPTH,
            "its brackets nest deeper than the limit of {MAX_DEPTH}"
        );
        let content = match is_json {
            true => text.parse().map(Content::Json),
            false => text.parse().map(Content::Hcl),
        };
        let ends = text.match_indices('\n').map(|(at, _)| at + 1);
        Ok(Self {
            content: content.map_err(|it| {
                Unparsed(format!("line {}: {}", it.location().line(), it.message()))
            })?,
            module: fs::canonicalize(path.with_file_name("."))?,
            is_values: name.trim_end_matches(".json").ends_with(".tfvars"),
            line_starts: [0].into_iter().chain(ends).collect(),
            name,
        })
    }

    pub fn line_of(&self, key: &ObjectKey) -> usize {
        let start = key.span().unwrap_or_default().start;
        self.line_starts.partition_point(|it| *it <= start)
    }

    /// The attributes that stand outside any block.
    pub fn attributes(&self) -> Vec<(&str, &Expression)> {
        match &self.content {
            Content::Hcl(body) => attributes(body),
            Content::Json(whole) => members(whole).map(|(_, name, it)| (name, it)).collect(),
        }
    }

    /// The blocks of the type `kind`, which has so many labels.
    pub fn blocks(&self, kind: &str, labels: usize) -> Vec<Block<'_>> {
        let whole = match &self.content {
            Content::Json(whole) => whole,
            Content::Hcl(body) => {
                let blocks = body
                    .blocks()
                    .filter(|it| it.has_ident(kind) && it.labels.len() == labels);
                return blocks
                    .map(|it| {
                        (
                            it.labels.iter().map(|it| it.as_str()).collect(),
                            attributes(&it.body),
                        )
                    })
                    .collect();
            }
        };
        let tops = members(whole).filter(|(_, name, _)| *name == kind);
        let mut found = Vec::from_iter(tops.map(|(.., it)| (Vec::new(), it)));
        for _ in 0..labels {
            let deeper = found.iter().flat_map(|(path, value)| {
                listed_members(value).map(|(label, it)| ([&path[..], &[label]].concat(), it))
            });
            found = deeper.collect();
        }
        let body = |value| listed_members(value).collect();
        found
            .into_iter()
            .map(|(path, it)| (path, body(it)))
            .collect()
    }
}

/// In JSON, blocks are an object, or a list of objects.
fn listed_members(value: &Expression) -> impl Iterator<Item = (&str, &Expression)> {
    let objects = value.as_array().into_iter().flatten().chain([value]);
    objects.flat_map(members).map(|(_, name, it)| (name, it))
}

fn attributes(body: &Body) -> Vec<(&str, &Expression)> {
    body.attributes()
        .map(|it| (it.key.as_str(), &it.value))
        .collect()
}

/// The members of an object that is written out, unless their keys are computed.
pub fn members(value: &Expression) -> impl Iterator<Item = (&ObjectKey, &str, &Expression)> {
    let all = value.as_object().into_iter().flat_map(|it| it.iter());
    all.filter_map(|(key, value)| {
        let name = key.as_ident().map(|it| it.as_str());
        Some((key, name.or_else(|| key.as_expr()?.as_str())?, value.expr()))
    })
}

/// The same value as HCL writes it, with each key on the line that it had.
fn json_as_hcl(json: &str) -> Result<String> {
    serde_json::from_str::<IgnoredAny>(json)?;
    let (mut rest, mut text, mut breaks) = (json, String::new(), 0);
    while let Some(start) = rest.find('"') {
        let mut strings = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
        let string = strings.next().transpose()?.unwrap_or_default();
        breaks += rest[..start].matches('\n').count();
        text.extend(rest[..start].split_whitespace());
        rest = &rest[start + strings.byte_offset()..];
        // HCL takes no line break between a key and its value, so all stand before keys.
        let is_key = rest.trim_start().starts_with(':');
        if is_key {
            text += &"\n".repeat(mem::take(&mut breaks));
        }
        text += &string_as_hcl(&string, is_key, text.len());
    }
    text.extend(rest.split_whitespace());
    Ok(text)
}

/// A value that is all `${...}` becomes that expression. A comment, or any other template, is
/// nothing that can be followed, and becomes a variable that is named after its `place`.
fn string_as_hcl(string: &str, is_key: bool, place: usize) -> String {
    let inner = string
        .strip_prefix("${")
        .and_then(|it| it.strip_suffix('}'));
    let is_expression = |it: &&str| {
        !is_key && !it.contains('\n') && depth(it) <= MAX_DEPTH && it.parse::<Expression>().is_ok()
    };
    let is_special = |it: char| "$%\"\\([{".contains(it) || it.is_control();
    match inner.filter(is_expression) {
        Some(expression) => format!("({expression})"),
        None if string == "//" || string.contains(is_special) => format!("(unknown{place})"),
        None => format!("\"{string}\""),
    }
}
