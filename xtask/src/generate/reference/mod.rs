//! The reference: a page for all that the engine offers, in the Terraform Registry's layout.

pub mod ansible;
mod example;
mod facts;
mod hcl;
mod notes;
mod page;
mod schema;
#[cfg(test)]
mod tests;
mod text;

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use nubes_sdk::unstable::contract::Catalog;
use nubes_sdk::unstable::modifier::Overlay;
use nubes_sdk::unstable::resource::Engine;

use super::{Inputs, NOTICE, Output};
use example::Examples;
use page::{Block, Page, Role};

pub(super) fn render(root: &Path, inputs: &Inputs, output: &mut Output) -> Result<()> {
    let mut engine = Engine::new(inputs.catalog.clone())?;
    let modifiers = Overlay::load(&root.join("overlays"))?.install(&mut engine)?;
    let pages = page::all(&engine, &modifiers)?;
    let examples = Examples::new(engine.catalog(), &pages)?;
    for block in Block::ALL {
        output.own(format!("docs/{}", block.folder()));
    }
    for page in &pages {
        let text = markdown(engine.catalog(), page, &examples.of(page)?)?;
        output.add(format!("docs/{}", page.path()), text);
    }
    output.add("docs/reference.md", index(&engine, &pages)?);
    Ok(())
}

/// The front matter holds no word of the catalog's, since themes copy it into HTML unescaped.
fn markdown(catalog: &Catalog, page: &Page, example: &str) -> Result<String> {
    let (name, kind) = (page.name, page.block.title());
    let group = page.service.map_or("general", |service| &service.name);
    let mut text = format!(
        "---\n# {NOTICE}\npage_title: \"nubes_{name} {kind} - nubes\"\nsubcategory: \"{group}\"\n\
         ---\n\n# nubes_{name} ({kind})\n\n{}\n\n## Example Usage\n\n```terraform\n{example}```\n\n\
         {}## Schema\n{}",
        introduction(page),
        match page.def {
            Some(def) =>
                facts::prerequisites(catalog, page, def)
                    + &facts::outputs(page)
                    + &facts::destroy(page, def),
            None if page.block == Block::Data && page.service.is_some() => facts::outputs(page),
            None => String::new(),
        },
        schema::sections(page),
    );
    if let Some((meaning, id)) = import(page) {
        write!(
            text,
            "\n## Import\n\n{meaning}\n\n```sh\nterraform import nubes_{name}.example {id}\n```\n"
        )?;
    }
    Ok(text)
}

fn introduction(page: &Page) -> String {
    let (label, more) = match (&page.role, page.block) {
        (Role::Instance, _) => ("Instance", String::new()),
        (Role::Child(..), _) => ("Sub-resource", String::new()),
        (Role::Operation, _) => (
            "Operation",
            "It runs when it is created, and again when `run_id` changes.".to_owned(),
        ),
        (Role::Modifier(_), _) => ("Modifier", "See [Modifiers](../modifiers.md).".to_owned()),
        (_, Block::List) => (
            "Query",
            "The block goes in a `.tfquery.hcl` file, for `terraform query`.".to_owned(),
        ),
        (_, Block::Action) => (
            "Action",
            format!(
                "Run it with `terraform apply -invoke=action.nubes_{}.example`.",
                page.name
            ),
        ),
        (_, Block::Data | Block::Ephemeral) => ("Read", String::new()),
        (_, Block::Resource) => ("Any service", String::new()),
    };
    let description = text::sentence(&page.schema.description);
    let whole = format!("**{label}.** {description} {more}");
    whole.trim_end().to_owned()
}

/// What an import id is, and one for the example.
fn import(page: &Page) -> Option<(String, String)> {
    let instance = format!("example-{}", page.service?.name.replace('_', "-"));
    match &page.role {
        Role::Instance => Some(("The id is the instance's name or UUID.".into(), instance)),
        Role::Modifier(_) => Some(("The id is the target's name or UUID.".into(), instance)),
        Role::Child(_, name) if !name.is_empty() => {
            let parts = Vec::from_iter(name.iter().map(|part| text::code(part)));
            let meaning = format!(
                "The id is the parent's name or UUID, then {}, joined by `/`.",
                parts.join(", then ")
            );
            let id = format!("{instance}/{}", name.join("/").to_uppercase());
            Some((meaning, id))
        }
        _ => None,
    }
}

fn index(engine: &Engine, pages: &[Page]) -> Result<String> {
    let link = |page: &Page, words: &str| format!("[{words}]({})", page.path());
    let named = |page: &Page| link(page, &format!("`nubes_{}`", page.name));
    let mut text = format!(
        "---\n# {NOTICE}\ntitle: Reference\n---\n\n# Reference\n\n\
         Each page has an example that includes the resources which it needs. Realms, images and \
         similar names differ\nby installation: [`nubes_allowed_values`]\
         (data-sources/allowed_values.md) lists yours.\n\n\
         ## By service\n\n| Service | Resources | Reads |\n|---|---|---|\n"
    );
    for service in engine.catalog().services() {
        let own = pages.iter().filter(|page| {
            let name = page.service.map(|own| &own.name);
            name == Some(&service.name)
        });
        let (resources, reads): (Vec<_>, Vec<_>) =
            own.partition(|page| page.block == Block::Resource);
        let resources = resources.iter().map(|page| match page.role {
            Role::Modifier(_) => named(page) + " (modifier)",
            Role::Operation => named(page) + " (operation)",
            _ => named(page),
        });
        let reads = reads.iter().map(|page| link(page, page.block.keyword()));
        writeln!(
            text,
            "| {} | {} | {} |",
            text::prose(&html_escape::decode_html_entities(
                &service.service_display_name
            )),
            Vec::from_iter(resources).join("<br>"),
            Vec::from_iter(reads).join(", ")
        )?;
    }
    text.push_str("\n## For any service\n\n| Name | Kind | Purpose |\n|---|---|---|\n");
    for page in pages.iter().filter(|page| page.service.is_none()) {
        let purpose = text::sentence(&page.schema.description);
        let kind = page.block.title();
        writeln!(text, "| {} | {kind} | {purpose} |", named(page))?;
    }
    Ok(text)
}
