//! The Ansible collection's modules, with their docs: declarations over its handwritten plugins.

mod example;
mod markup;
mod notes;
mod options;

use std::path::Path;

use anyhow::{Result, ensure};
use nubes_sdk::unstable::contract::Catalog;
use nubes_sdk::unstable::modifier::Overlay;
use nubes_sdk::unstable::resource::{Definition, Engine};
use serde_json::{Value, json};

use super::example::Examples;
use super::page::{self, Page, Role};
use crate::generate::Inputs;

const NOTICE: &str = "Written by `cargo xtask dist`. Do not edit.";

/// Each file's path and text. `handwritten` names the modules that the collection has already.
pub fn files(
    root: &Path,
    inputs: &Inputs,
    handwritten: &[String],
) -> Result<Vec<(String, String)>> {
    let mut engine = Engine::new(inputs.catalog.clone())?;
    let modifiers = Overlay::load(&root.join("overlays"))?.install(&mut engine)?;
    let pages = page::all(&engine, &modifiers)?;
    let examples = Examples::new(engine.catalog(), &pages)?;

    let mut files = Vec::new();
    let mut resources = Vec::new();
    for page in &pages {
        let (Some(def), Role::Instance | Role::Child(..) | Role::Modifier(_)) =
            (page.def, &page.role)
        else {
            continue;
        };
        let name = page.name.to_owned();
        ensure!(
            !handwritten.contains(&name),
            "the collection has a module {name} already"
        );
        let example = example::task(page, &examples.attributes(page)?);
        let text = module(engine.catalog(), page, def, &example)?;
        files.push((format!("plugins/modules/{name}.py"), text));
        resources.push(name);
    }
    let all = [handwritten, &resources].concat();
    for name in &all {
        files.push((format!("plugins/action/{name}.py"), action(name)));
    }
    let runtime = json!({
        "requires_ansible": ">=2.16.0",
        "action_groups": {"all": all, "resources": resources},
    });
    files.push(("meta/runtime.yml".to_owned(), yaml(&runtime)?));
    Ok(files)
}

fn module(catalog: &Catalog, page: &Page, def: &Definition, example: &str) -> Result<String> {
    let options = options::all(page, def)?;
    let docs = options.iter().map(|it| (&it.name, &it.doc));
    let documentation = json!({
        "module": page.name,
        "short_description": markup::of(&super::text::prose(&page.schema.description)).trim_end_matches('.'),
        "description": notes::description(page, def),
        "notes": notes::prerequisites(catalog, page, def),
        "attributes": {
            "check_mode": {"support": "full", "description": "It plans, with the refusals and warnings of a run."},
            "diff_mode": {"support": "full", "description": "It shows each value that changes. Secrets are masked."},
        },
        "extends_documentation_fragment": ["nubes.cloud.settings"],
        "options": Value::from_iter(docs.map(|(name, doc)| (name.clone(), doc.clone()))),
    });
    let specs = options
        .iter()
        .map(|it| format!("        {:?}: {},\n", it.name, python(&it.spec)));
    Ok(format!(
        "# {NOTICE}\n\nfrom __future__ import annotations\n\n\
         DOCUMENTATION = {}\n\nEXAMPLES = {}\n\nRETURN = {}\n\n\
         from ..module_utils import module, tasks\n\n\
         TASK = tasks.Resource(\n    {:?},\n    {{\n{}    }},\n)\n\n\n\
         def main() -> None:\n    module.main(TASK)\n\n\n\
         if __name__ == \"__main__\":\n    main()\n",
        long_string(&yaml(&documentation)?),
        long_string(example),
        long_string(&yaml(&options::returned(page)?)?),
        page.name,
        String::from_iter(specs),
    ))
}

fn action(name: &str) -> String {
    format!(
        "# {NOTICE}\n\nfrom ..modules.{name} import TASK\nfrom ..plugin_utils.action import Action\n\n\n\
         class ActionModule(Action):\n    task = TASK\n"
    )
}

/// JSON, which Ansible's YAML reads as it is meant. In plain YAML it would take `no` for false.
fn yaml(data: &Value) -> Result<String> {
    Ok(serde_json::to_string_pretty(data)? + "\n")
}

/// `text` as a Python string of several lines.
fn long_string(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace("'''", r"\'\'\'");
    format!("'''\n{escaped}\n'''")
}

fn python(value: &Value) -> String {
    match value {
        Value::Bool(true) => "True".to_owned(),
        Value::Bool(false) => "False".to_owned(),
        Value::Object(members) => {
            let members = members
                .iter()
                .map(|(key, it)| format!("{key:?}: {}", python(it)));
            format!("{{{}}}", Vec::from_iter(members).join(", "))
        }
        other => other.to_string(),
    }
}
