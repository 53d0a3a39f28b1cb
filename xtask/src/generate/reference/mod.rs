//! The reference: a page for all that the engine offers, in the Terraform Registry's layout.

pub mod ansible;
mod example;
mod facts;
mod hcl;
mod language;
mod notes;
mod page;
mod schema;
#[cfg(test)]
mod tests;
mod text;
mod translations;

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use nubes_sdk::unstable::contract::Catalog;
use nubes_sdk::unstable::modifier::Overlay;
use nubes_sdk::unstable::resource::Engine;

use super::{Inputs, NOTICE, Output};
use example::Examples;
use language::Language;
use page::{Block, Page, Role};
use translations::Translations;

const INDEX: &str = "reference.md";

/// Pages by their paths from the folder of their language.
type Files = Vec<(String, String)>;

/// Adds the English pages, which are committed.
pub(super) fn render(root: &Path, inputs: &Inputs, output: &mut Output) -> Result<()> {
    for block in Block::ALL {
        output.own(format!("docs/{}", block.folder()));
    }
    for (path, text) in files(root, inputs, Language::English)? {
        output.add(format!("docs/{path}"), text);
    }
    Ok(())
}

/// The Russian pages, which are written for each build of the site. A text that lacks a
/// translation stays English.
pub fn russian(root: &Path) -> Result<Files> {
    let translations = Translations::load(root)?;
    files(root, &Inputs::load(root)?, Language::Russian(&translations))
}

/// Fails, naming the texts, if one lacks a translation or a translation is not used.
pub fn check_russian(root: &Path) -> Result<()> {
    let translations = Translations::load(root)?;
    files(root, &Inputs::load(root)?, Language::Russian(&translations))?;
    translations.check()
}

fn files(root: &Path, inputs: &Inputs, language: Language) -> Result<Files> {
    let mut engine = Engine::new(inputs.catalog.clone())?;
    let modifiers = Overlay::load(&root.join("overlays"))?.install(&mut engine)?;
    let mut pages = page::all(&engine, &modifiers)?;
    for page in &mut pages {
        page.language = language;
    }
    let examples = Examples::new(engine.catalog(), &pages)?;
    let mut files = vec![(INDEX.to_owned(), index(language, &engine, &pages)?)];
    for page in &pages {
        let text = markdown(engine.catalog(), page, &examples.of(page)?)?;
        files.push((page.path(), text));
    }
    Ok(files)
}

/// The front matter holds no word of the catalog's, since themes copy it into HTML unescaped.
fn markdown(catalog: &Catalog, page: &Page, example: &str) -> Result<String> {
    let language = page.language;
    let name = page.name;
    let kind = language.say(page.block.title());
    let group = page.service.map_or("general", |service| &service.name);
    let mut text = format!(
        "---\n# {NOTICE}\npage_title: \"nubes_{name} {kind} - nubes\"\nsubcategory: \"{group}\"\n\
         ---\n\n# nubes_{name} ({kind})\n\n"
    );
    text += &language.credit(&page.path());
    text += &introduction(page);
    let heading = language.heading("## Example Usage");
    write!(text, "\n\n{heading}\n\n```terraform\n{example}```\n\n")?;
    if let Some(def) = page.def {
        text += &facts::prerequisites(catalog, page, def);
        text += &facts::outputs(page);
        text += &facts::destroy(page, def);
    } else if page.block == Block::Data && page.service.is_some() {
        text += &facts::outputs(page);
    }
    writeln!(text, "{}", language.heading("## Schema"))?;
    text += &schema::sections(page);
    if let Some((meaning, id)) = import(page) {
        let heading = language.heading("## Import");
        write!(
            text,
            "\n{heading}\n\n{meaning}\n\n```sh\nterraform import nubes_{name}.example {id}\n```\n"
        )?;
    }
    Ok(text)
}

fn introduction(page: &Page) -> String {
    let (label, more) = match (&page.role, page.block) {
        (Role::Instance, _) => ("Instance", ""),
        (Role::Child(..), _) => ("Sub-resource", ""),
        (Role::Operation, _) => (
            "Operation",
            "It runs when it is created, and again when `run_id` changes.",
        ),
        (Role::Modifier(_), _) => ("Modifier", "See [Modifiers](../modifiers.md)."),
        (_, Block::List) => (
            "Query",
            "The block goes in a `.tfquery.hcl` file, for `terraform query`.",
        ),
        (_, Block::Action) => (
            "Action",
            "Run it with `terraform apply -invoke=action.nubes_{name}.example`.",
        ),
        (_, Block::Data | Block::Ephemeral) => ("Read", ""),
        (_, Block::Resource) => ("Any service", ""),
    };
    let whole = format!(
        "**{}.** {} {}",
        page.language.say(label),
        page.language.sentence(&page.schema.description),
        page.language.fill(more, &[("name", page.name)]),
    );
    whole.trim_end().to_owned()
}

/// What an import id is, and one for the example.
fn import(page: &Page) -> Option<(String, String)> {
    let say = |english| page.language.say(english);
    let instance = format!("example-{}", page.service?.name.replace('_', "-"));
    match &page.role {
        Role::Instance => Some((say("The id is the instance's name or UUID."), instance)),
        Role::Modifier(_) => Some((say("The id is the target's name or UUID."), instance)),
        Role::Child(_, name) if !name.is_empty() => {
            let parts = Vec::from_iter(name.iter().map(|part| text::code(part)));
            let meaning = page.language.fill(
                "The id is the parent's name or UUID, then {parts}, joined by `/`.",
                &[("parts", &parts.join(&format!(", {} ", say("then"))))],
            );
            let id = format!("{instance}/{}", name.join("/").to_uppercase());
            Some((meaning, id))
        }
        _ => None,
    }
}

fn index(language: Language, engine: &Engine, pages: &[Page]) -> Result<String> {
    let link = |page: &Page, words: &str| format!("[{words}]({})", page.path());
    let named = |page: &Page| link(page, &format!("`nubes_{}`", page.name));
    let title = language.say("Reference");
    let mut text = format!("---\n# {NOTICE}\ntitle: {title}\n---\n\n# {title}\n\n");
    text += &language.credit(INDEX);
    text += &language.say(
        "Each page has an example that includes the resources which it needs. Realms, images and \
         similar names differ\nby installation: [`nubes_allowed_values`]\
         (data-sources/allowed_values.md) lists yours.",
    );
    let heading = language.heading("## By service");
    let header = language.say("| Service | Resources | Reads |");
    write!(text, "\n\n{heading}\n\n{header}\n|---|---|---|\n")?;
    for service in engine.catalog().services() {
        let own = pages.iter().filter(|page| {
            let name = page.service.map(|own| &own.name);
            name == Some(&service.name)
        });
        let (resources, reads): (Vec<_>, Vec<_>) =
            own.partition(|page| page.block == Block::Resource);
        let resources = resources.iter().map(|page| match page.role {
            Role::Modifier(_) => format!("{} ({})", named(page), language.say("modifier")),
            Role::Operation => format!("{} ({})", named(page), language.say("operation")),
            _ => named(page),
        });
        let reads = reads.iter().map(|page| link(page, page.block.keyword()));
        let name = html_escape::decode_html_entities(&service.service_display_name);
        writeln!(
            text,
            "| {} | {} | {} |",
            text::prose(&language.say(&name)),
            Vec::from_iter(resources).join("<br>"),
            Vec::from_iter(reads).join(", ")
        )?;
    }
    let heading = language.heading("## For any service");
    let header = language.say("| Name | Kind | Purpose |");
    write!(text, "\n{heading}\n\n{header}\n|---|---|---|\n")?;
    for page in pages.iter().filter(|page| page.service.is_none()) {
        let purpose = language.sentence(&page.schema.description);
        let kind = language.say(page.block.title());
        writeln!(text, "| {} | {kind} | {purpose} |", named(page))?;
    }
    Ok(text)
}
