use serde_json::{Value, json};

use super::*;

const SAMPLE: &str = "name: база\nids: &ids [1, 2]\nagain: *ids\ntext: |\n  one\n  two\n";

fn load(bytes: impl AsRef<[u8]>) -> Result<Value> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sample.yaml");
    fs::write(&file, bytes).unwrap();
    read(&file)
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let error = load(bytes).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Configuration);
    let message = error.message();
    assert!(
        message.contains("sample.yaml") && message.contains(cause),
        "{error}"
    );
}

#[test]
fn a_file_loads_the_same_however_it_was_saved() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(
            format!("\u{feff}{SAMPLE}")
                .encode_utf16()
                .flat_map(to_bytes),
        )
    };
    let wanted = json!({"name": "база", "ids": [1, 2], "again": [1, 2], "text": "one\ntwo\n"});
    for bytes in [
        SAMPLE.into(),
        format!("\u{feff}{SAMPLE}").into(),
        format!("# a comment\n\n---\n{SAMPLE}...\n").into(),
        SAMPLE.replace('\n', "\r\n").into(),
        SAMPLE.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(load(bytes).unwrap(), wanted);
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    assert_refused(encoding_rs::WINDOWS_1251.encode(SAMPLE).0, "not UTF-8");
    assert_refused("a: &a {x: 1}\nb:\n  <<: *a\n", "merge key");
    assert_refused("a: 1\n---\na: 2\n", "more than one document");
    assert_refused("a:\n\tb: 1\n", "line 2");
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let of_size = |bytes: u64| format!("a: {}", "x".repeat(bytes as usize - 3));
    assert!(load(of_size(MAX_BYTES)).is_ok());
    assert_refused(of_size(MAX_BYTES + 1), "1 MiB");
}

#[test]
fn nesting_is_taken_up_to_the_limit_and_refused_past_it() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(load(nested(32)).is_ok());
    assert_refused(nested(33), "32 levels");
    assert_refused(nested(100_000), "32 levels");
    assert_refused("&a [*a]", "32 levels");
}

#[test]
fn aliases_cannot_multiply_a_small_file() {
    let aliases = |name: &str, count| vec![format!("*{name}"); count].join(",");
    let mut laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..12 {
        laughs += &format!(
            "a{level}: &a{level} [{}]\n",
            aliases(&format!("a{}", level - 1), 10)
        );
    }
    assert_refused(laughs, "limit");
    let wide = format!("a: &a [{}]\nb: [{}]", "1,".repeat(1000), aliases("a", 1000));
    assert_refused(wide, "100000 keys and values");
    let long = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), aliases("a", 1000));
    assert_refused(long, "4 MiB of text");
}

#[test]
fn boolean_words_are_quoted_and_text_that_holds_them_is_left_alone() {
    let prose = "ssl: off\n- on\n\n  x: no";
    let value =
        serde_json::json!([{"a": prose, "b": "off", "c": [prose, "On", "turn off", "x: no"]}]);
    let text = super::to_text(&value).unwrap();
    assert!(
        text.contains("b: 'off'\n") && text.contains("- 'On'\n"),
        "{text}"
    );
    assert_eq!(
        serde_yaml::from_str::<serde_json::Value>(&text).unwrap(),
        value
    );
}
