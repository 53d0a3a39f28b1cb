//! The declarations of the typed structs: calls of the macros in the SDK's `model` module.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;
use nubes_sdk::unstable::terminal::one_line;

use super::names::Scope;
use super::shape::{Class, Member, Record, Type, Usage};
use crate::generate::{NOTICE, Output, SDK_FOLDER};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
    return self Self static struct super trait true try type typeof unsafe unsized use virtual where \
    while yield";

/// The methods of a struct, of its builder, and of the `Resource` that wraps it.
const METHODS: &str =
    "as_spec build builder clone eq existing id into masked ne output partial secret state status";

/// What the `modifier` module has of its own.
const NEIGHBOURS: &str = "Modifier Overlay";

pub fn render(services: &[Class], modifiers: &[Class], output: &mut Output) -> Result<()> {
    let mut missing = BTreeSet::new();
    for (folder, about, classes) in [
        (
            "services",
            "A struct for each service and each sub-resource.",
            services,
        ),
        ("modifiers", "A struct for each modifier.", modifiers),
    ] {
        let mut index = format!(
            "// {NOTICE}\n\n//! {about}\n//!\n\
             //! Its builder, nested structs and enums are in the module of the same name.\n"
        );
        let mut scope = Scope::new(&[KEYWORDS, NEIGHBOURS]);
        for class in classes {
            let (module, name) = (scope.take(&class.name), scope.take_type(&class.name));
            writeln!(
                index,
                "\npub mod {module};\npub use self::{module}::{name};"
            )?;
            let mut file = File {
                text: format!("// {NOTICE}\n\n//! The resource type `{}`.\n", class.name),
                scope: Scope::new(&[KEYWORDS, &name]),
                missing: &mut missing,
            };
            let builder = file.record(&name, &class.record)?;
            writeln!(
                file.text,
                "crate::model::declare::resource!({name}, {builder}, {:?});",
                class.name
            )?;
            output.add(format!("{SDK_FOLDER}/{folder}/{module}.rs"), file.text);
        }
        output.add(format!("{SDK_FOLDER}/{folder}/mod.rs"), index);
    }
    let mut text = format!(
        "// {NOTICE}\n\n//! In a builder's type, each stands for a required attribute that is not set.\n\n"
    );
    for name in missing {
        writeln!(text, "pub enum {name} {{}}")?;
    }
    output.add(format!("{SDK_FOLDER}/missing.rs"), text);
    Ok(())
}

/// The module of one resource type.
struct File<'a> {
    text: String,
    scope: Scope,
    missing: &'a mut BTreeSet<String>,
}

impl File<'_> {
    /// Declares `record` after the types of its members, and gives its builder's name.
    fn record(&mut self, name: &str, record: &Record) -> Result<String> {
        let builder = self.scope.take(&format!("{name}Builder"));
        let required = record
            .members
            .iter()
            .filter(|member| member.usage == Usage::Required)
            .count();
        let (mut methods, mut states, mut lines) =
            (Scope::new(&[KEYWORDS, METHODS]), Vec::new(), String::new());
        for member in &record.members {
            let (method, (input, output)) = (methods.take(&member.name), self.types(member)?);
            let about = doc(&member.about, &member.name);
            write!(lines, "    {about:?}\n    {method} {:?}", member.key)?;
            match member.usage {
                Usage::Required => {
                    let state = |at| {
                        if at == states.len() {
                            "crate::model::Given".to_owned()
                        } else {
                            format!("R{at}")
                        }
                    };
                    let next = Vec::from_iter((0..required).map(state)).join(", ");
                    write!(
                        lines,
                        ", set {input} => self::{builder}<{next}>, get {output}"
                    )?;
                    states.push(format!("R{} = {method}", states.len()));
                    self.missing.insert(method);
                }
                Usage::Optional => write!(lines, ", set {input} => Self, get {output}")?,
                Usage::Control => write!(lines, ", set {input} => Self")?,
                Usage::Output | Usage::TypedOutput => write!(lines, ", get {output}")?,
            }
            lines.push_str(";\n");
        }
        writeln!(
            self.text,
            "\ncrate::model::declare::record! {{\n    {:?}\n    {name}, {builder}<{}>,\n    secrets {:?};\n{lines}}}",
            doc(&record.about, name),
            states.join(", "),
            record.secrets,
        )?;
        Ok(builder)
    }

    /// What the member's setter takes and its getter gives.
    fn types(&mut self, member: &Member) -> Result<(String, String)> {
        let both = match &member.ty {
            Type::Text => return Ok(("std::string::String".into(), "&str".into())),
            Type::Integer => "i64".into(),
            Type::Boolean => "bool".into(),
            Type::TextList => "std::vec::Vec<std::string::String>".into(),
            Type::TextMap => {
                "std::collections::BTreeMap<std::string::String, std::string::String>".into()
            }
            Type::Json => "crate::value::Value".into(),
            Type::Choice(choices) => self.choice(member, choices)?,
            Type::Object(record) => self.nested(&member.name, record)?,
            Type::Entries(record) => {
                let entry = self.nested(&format!("{}_entry", member.name), record)?;
                format!("std::vec::Vec<{entry}>")
            }
        };
        Ok((both.clone(), both))
    }

    fn nested(&mut self, name: &str, record: &Record) -> Result<String> {
        let name = self.scope.take_type(name);
        let builder = self.record(&name, record)?;
        writeln!(
            self.text,
            "crate::model::declare::nested!({name}, {builder});"
        )?;
        Ok(format!("self::{name}"))
    }

    fn choice(&mut self, member: &Member, choices: &[String]) -> Result<String> {
        let (name, mut variants) = (
            self.scope.take_type(&member.name),
            Scope::new(&["Other Self"]),
        );
        let about = format!("The values of `{}`.", member.name);
        writeln!(
            self.text,
            "\ncrate::model::declare::choice! {{\n    {about:?} {name} {{"
        )?;
        for choice in choices {
            let variant = variants.take_type(choice);
            writeln!(
                self.text,
                "        {:?} {variant} = {choice:?},",
                doc(choice, &variant)
            )?;
        }
        self.text.push_str("    }\n}\n");
        Ok(format!("self::{name}"))
    }
}

/// Markdown that is one line of text: no HTML, no link, and no code block, which rustdoc would run.
pub(super) fn doc(text: &str, or_else: &str) -> String {
    let line = Some(one_line(text)).filter(|line| !line.is_empty());
    let line = line.unwrap_or_else(|| format!("`{or_else}`."));
    let has_spans = !line.contains("``") && line.matches('`').count().is_multiple_of(2);
    let (mut escaped, mut in_span) = (String::new(), false);
    for next in line.chars() {
        if next == '`' && has_spans {
            in_span = !in_span;
        } else if !in_span && "\\`~<>[]*#&".contains(next) {
            escaped.push('\\');
        }
        escaped.push(next);
    }
    escaped
}
