use std::fs;

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use crate::generate;

const HOSTILE: &str = "</code><script>a()</script> `<img src=//a.test>` ![i](//a.test) \\` | *b* \
                       {: onclick=a()}\n\n# Title\n---\n```\n${file(\"a\")} %{ if a }";

/// The page and the index for a service that no sample mentions.
fn pages(text: &str) -> [String; 2] {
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
    ] {
        crate::files::write(&root.path().join(file), text).unwrap();
    }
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
