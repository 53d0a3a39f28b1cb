//! The modules `nubes.services` and `nubes.modifiers`.

use std::fmt::Write;

use anyhow::Result;
use nubes_sdk::unstable::terminal::one_line;

use super::names::Scope;
use super::shape::{Class, Member, Record, Role, Type, Usage};
use crate::generate::{NOTICE, Output};

pub(super) const FOLDER: &str = "frontends/python/python/nubes";

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif \
    else except finally for from global if import in is lambda nonlocal not or pass raise return try \
    while with yield";

/// What the body of a class, or its base, uses.
const IN_USE: &str = "bool existing int locals self str to_dict";

pub fn render(services: &[Class], modifiers: &[Class], output: &mut Output) -> Result<()> {
    for (module, about, classes) in [
        (
            "services",
            "A class for each service and each sub-resource.",
            services,
        ),
        ("modifiers", "A class for each modifier.", modifiers),
    ] {
        let mut file = File {
            text: String::new(),
            scope: Scope::new(&[KEYWORDS]),
            names: Vec::new(),
        };
        // A resource's name comes before that of anything nested in another.
        let names: Vec<String> = classes
            .iter()
            .map(|class| file.scope.take_type(&class.name))
            .collect();
        for (class, name) in classes.iter().zip(names) {
            let base = match class.role {
                Role::Instance => "Instance",
                Role::SubResource => "Resource",
                Role::Modifier => "Modifier",
            };
            file.class(&name, base, Some(&class.name), &class.record)?;
        }
        file.names.sort();
        let names: String = file
            .names
            .iter()
            .map(|name| format!("    \"{name}\",\n"))
            .collect();
        let typing = if file.text.contains("_t.Literal[") {
            "import typing as _t\n\n"
        } else {
            ""
        };
        let text = format!(
            "# {NOTICE}\n# fmt: off\n# ruff: noqa\n\"\"\"{about}\"\"\"\n\n\
             from __future__ import annotations\n\n{typing}from . import _model as _m\n\n\
             __all__ = [\n{names}]\n{}",
            file.text
        );
        output.add(format!("{FOLDER}/{module}.py"), text);
    }
    Ok(())
}

struct File {
    text: String,
    scope: Scope,
    names: Vec<String>,
}

impl File {
    /// Declares a class, after those of its members.
    fn class(
        &mut self,
        name: &str,
        base: &str,
        type_name: Option<&str>,
        record: &Record,
    ) -> Result<()> {
        let mut scope = Scope::new(&[KEYWORDS, IN_USE]);
        let (mut annotations, mut arguments, mut table) =
            (String::new(), String::new(), String::new());
        for member in &record.members {
            let attribute = scope.take(&member.name);
            let (mut ty, mut shape) = self.type_of(name, member)?;
            let (mut default, mut read) = ("", ty.clone());
            let is_output = matches!(member.usage, Usage::Output | Usage::TypedOutput);
            if is_output && record.secrets.contains(&member.key) {
                shape = "_m.SECRET".into();
            } else if matches!(
                member.usage,
                Usage::Optional | Usage::Control | Usage::TypedOutput
            ) || (member.usage == Usage::Output && !matches!(member.ty, Type::TextList))
            {
                (ty, default) = (ty + " | None", " = None");
                if !member.is_always_set {
                    read.clone_from(&ty);
                }
            }
            writeln!(annotations, "    {attribute}: {read}")?;
            if !member.about.trim().is_empty() {
                writeln!(annotations, "    {}", literal(&one_line(&member.about)))?;
            }
            if !is_output {
                writeln!(arguments, "        {attribute}: {ty}{default},")?;
            }
            let secret = if record.secrets.contains(&member.key) {
                "True"
            } else {
                "False"
            };
            writeln!(
                table,
                "        \"{attribute}\": ({}, {shape}, {secret}),",
                literal(&member.key)
            )?;
        }
        let type_name = type_name.map(|name| format!("    _type = \"{name}\"\n"));
        write!(
            self.text,
            "\n\nclass {name}(_m.{base}):\n    {}\n\n{annotations}\n{}    _members = {{\n{table}    }}\n\n    \
             def __init__(\n        self,\n        *,\n{arguments}    ) -> None:\n        self._fill(locals())\n",
            literal(&one_line(&record.about)),
            type_name.unwrap_or_default(),
        )?;
        self.names.push(name.to_owned());
        Ok(())
    }

    /// The member's annotation, and how `_model` is to read its value.
    fn type_of(&mut self, owner: &str, member: &Member) -> Result<(String, String)> {
        let mut nested = |suffix: &str, record| -> Result<String> {
            let name = self
                .scope
                .take_type(&format!("{owner} {} {suffix}", member.name));
            self.class(&name, "Record", None, record)?;
            Ok(name)
        };
        let plain = match &member.ty {
            Type::Text => "str".into(),
            Type::Integer => "int".into(),
            Type::Boolean => "bool".into(),
            Type::TextList => "_m.Items[str]".into(),
            Type::TextMap => "_m.Texts".into(),
            Type::Choice(choices) => {
                let choices: Vec<String> = choices.iter().map(|choice| literal(choice)).collect();
                format!("_t.Literal[{}] | str", choices.join(", "))
            }
            Type::Json => return Ok(("_m.Json".into(), "_m.JSON".into())),
            Type::Object(record) => return nested("", record).map(|name| (name.clone(), name)),
            Type::Entries(record) => {
                return nested("entry", record).map(|name| (format!("_m.Items[{name}]"), name));
            }
        };
        Ok((plain, "None".into()))
    }
}

/// A JSON string is a Python string too.
fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
