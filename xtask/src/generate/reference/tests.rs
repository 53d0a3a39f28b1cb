use std::fs;

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use super::translations;
use crate::generate;

const HOSTILE: &str = "</code><script>a()</script> `<img src=//a.test>` ![i](//a.test) \\` | *b* \
                       {: onclick=a()}\n\n# Title\n---\n```\n${file(\"a\")} %{ if a }";

/// A project with one service, which no sample and no translation mentions.
fn project(text: &str) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    let member = json!({"id": 3, "code": text, "data_type": "string", "required": true});
    let params = json!([
        {"id": 1, "code": "mode", "data_type": "string", "required": true, "descr": text,
         "value_list": [text], "regex": text},
        {"id": 2, "code": "rows", "data_type": "array-map-fixed", "required": true,
         "sub_params": [member]},
        {"id": 4, "code": "motto", "data_type": "string", "default": text},
        {"id": 5, "code": "token", "data_type": "string", "default": "hush", "is_sensitive": true},
    ]);
    let service = json!({"name": "novel", "service_id": 9, "service_display_name": text,
        "operations": [{"name": "create", "id": 1, "params": params}]});
    for (file, text) in [
        ("resources_yaml/9_novel.yaml", service.to_string()),
        ("overlays/modifiers.yaml", "modifiers: []".to_owned()),
        (translations::FILE, include_str!("russian.yaml").to_owned()),
    ] {
        crate::files::write(&root.path().join(file), text).unwrap();
    }
    root
}

/// That service's page, and the index.
fn pages(text: &str) -> [String; 2] {
    let root = project(text);
    generate::write(root.path()).unwrap();
    ["docs/resources/novel.md", "docs/reference.md"]
        .map(|file| fs::read_to_string(root.path().join(file)).unwrap())
}

/// All in a page but its words and code spans.
fn structure(page: &str) -> Vec<String> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let kept = Parser::new_ext(page, options).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url.into_string()),
        Event::Start(tag) => Some(format!("{:?}", tag.to_end())),
        Event::Html(html) | Event::InlineHtml(html) => Some(html.into_string()),
        _ => None,
    });
    kept.filter(|part| !["<code>", "</code>"].contains(&part.as_str()))
        .collect()
}

#[test]
fn the_catalogs_words_never_change_a_pages_structure() {
    for (hostile, plain) in pages(HOSTILE).iter().zip(pages("plain")) {
        assert_eq!(structure(hostile), structure(&plain));
    }
}

#[test]
fn the_catalogs_words_are_no_template_in_an_example() {
    let [page, _] = pages(HOSTILE);
    let line = page.lines().find(|line| line.starts_with("  mode"));
    let end = r#"\u000a$${file(\"a\")} %%{ if a }""#;
    assert!(line.unwrap().ends_with(end), "{page}");
}

#[test]
fn a_new_service_gets_an_example_of_what_it_needs_and_shows_no_secret_default() {
    let [page, _] = pages("plain");
    let example = r#"resource "nubes_novel" "example" {
  resource_name = "example-novel"
  mode          = "plain"
  rows          = [{ plain = "example" }]
}"#;
    assert!(page.contains(example) && !page.contains("hush"), "{page}");
}

#[test]
fn a_russian_page_has_the_structure_of_the_english_one_and_a_link_to_it() {
    let russian = generate::russian(project(HOSTILE).path()).unwrap();
    let paths = ["resources/novel.md", "reference.md"];
    let links = ["../../resources/novel.md", "../reference.md"];
    for ((english, path), link) in pages("plain").iter().zip(paths).zip(links) {
        let (_, page) = russian.iter().find(|(own, _)| own == path).unwrap();
        let (credit, rest): (Vec<_>, Vec<_>) = page
            .lines()
            .partition(|line| line.contains("языковой моделью"));
        assert!(credit[0].contains(&format!("({link})")), "{page}");
        assert_eq!(structure(&rest.join("\n")), structure(english));
    }
}

#[test]
fn a_new_description_stays_english_and_the_check_names_it() {
    let root = project("A novel text");
    let russian = generate::russian(root.path()).unwrap();
    let is_there = |words| russian.iter().any(|(_, page)| page.contains(words));
    assert!(is_there(
        "`mode` (строка) A novel text. Допустимые значения:"
    ));

    let error = generate::check_russian(root.path()).unwrap_err();
    assert!(error.to_string().contains("\n  \"A novel text\": \"\"\n"));
}
