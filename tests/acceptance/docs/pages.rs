//! Finding the examples.

use std::fs;
use std::path::{Path, PathBuf};

use nubes_tests::root;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// A code block.
#[derive(Clone)]
pub struct Example {
    /// Its file, from the workspace.
    pub page: String,
    pub line: usize,
    /// What follows the opening fence.
    pub tag: String,
    pub code: String,
}

impl Example {
    pub fn language(&self) -> &str {
        self.tag.split([',', ' ']).next().unwrap_or_default()
    }

    /// The file that it shows, from `title="main.tf"`.
    pub fn title(&self) -> Option<&str> {
        self.tag.split_once("title=\"")?.1.split('"').next()
    }

    /// Whether it is on a page of the reference, which fills the other folders under `docs/`.
    pub fn is_generated(&self) -> bool {
        let is_in_folder = self.page.starts_with("docs/") && self.page.matches('/').count() > 1;
        is_in_folder && !self.is_in_guide() && !self.page.starts_with("docs/ru/")
    }

    /// Whether it is a step of a guide, which is run with the steps before it.
    pub fn is_in_guide(&self) -> bool {
        self.page.starts_with("docs/guides/")
    }
}

/// The examples of every Markdown file in the workspace.
pub fn all() -> Vec<Example> {
    files(root(), "md")
        .iter()
        .flat_map(|file| on_page(file))
        .collect()
}

/// Those in `languages` that are neither generated nor steps of a guide.
pub fn written(languages: &[&str]) -> Vec<Example> {
    let mut examples = all();
    examples.retain(|it| !it.is_generated() && !it.is_in_guide());
    examples.retain(|it| languages.contains(&it.language()));
    examples
}

/// Checks each example, and reports all that fail.
#[track_caller]
pub fn assert_all(examples: &[Example], mut check: impl FnMut(&Example) -> Result<(), String>) {
    assert!(!examples.is_empty(), "found no example");
    let faults = examples.iter().filter_map(|example| {
        let fault = check(example).err()?;
        Some(format!("{}:{}: {fault}", example.page, example.line))
    });
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// The project's own files with that extension under `folder`.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        if name.starts_with('.') || ["target", "dist"].contains(&&*name) {
            continue;
        }
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

fn on_page(file: &Path) -> Vec<Example> {
    let text = fs::read_to_string(file).unwrap();
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut examples, mut open) = (Vec::new(), None);
    for (event, span) in Parser::new_ext(&text, options).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                open = Some(Example {
                    page: file.strip_prefix(root()).unwrap().display().to_string(),
                    line: text[..span.start].matches('\n').count() + 1,
                    tag: match kind {
                        CodeBlockKind::Fenced(tag) => tag.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    },
                    code: String::new(),
                });
            }
            (Event::Text(code), Some(example)) => example.code.push_str(&code),
            (Event::End(TagEnd::CodeBlock), _) => examples.extend(open.take()),
            _ => {}
        }
    }
    examples
}
