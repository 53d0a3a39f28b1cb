//! `russian.yaml`: the reference's texts in Russian, keyed by their English.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use crate::files;

/// It is read at run time, so that an edit needs no build.
pub const FILE: &str = "xtask/src/generate/reference/russian.yaml";

/// In a pattern, the gap whose value is copied.
const NAME: &str = "{name}";
/// In a pattern, the gap whose value is translated in turn.
const TEXT: &str = "{text}";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Translations {
    patterns: BTreeMap<String, String>,
    texts: BTreeMap<String, String>,
    /// The keys that the pages have needed so far, whether the file has them or not.
    #[serde(skip)]
    needed: RefCell<BTreeSet<String>>,
}

impl Translations {
    pub fn load(root: &Path) -> Result<Self> {
        let text = files::read(&root.join(FILE))?;
        // Only a `Value` refuses a key that is written twice.
        let parsed = serde_yaml::from_slice(&text).and_then(serde_yaml::from_value);
        parsed.with_context(|| format!("{FILE} is not valid"))
    }

    /// The Russian for `english`, or else the English, which [`Self::check`] then names.
    pub fn of(&self, english: &str) -> String {
        let english = Vec::from_iter(english.split_whitespace()).join(" ");
        if let Some(russian) = self.texts.get(&english) {
            self.need(&english);
            return if russian.is_empty() {
                english
            } else {
                russian.clone()
            };
        }
        for (pattern, russian) in &self.patterns {
            if let Some(name) = value_of(NAME, pattern, &english) {
                self.need(pattern);
                return russian.replace(NAME, name);
            }
            if let Some(text) = value_of(TEXT, pattern, &english) {
                self.need(pattern);
                return russian.replace(TEXT, &self.of(text));
            }
        }
        // A catalog that is synced from the platform may describe things in Russian.
        let is_russian = english.contains(|letter| ('а'..='я').contains(&letter));
        if !english.is_empty() && !is_russian {
            self.need(&english);
        }
        english
    }

    fn need(&self, key: &str) {
        self.needed.borrow_mut().insert(key.to_owned());
    }

    /// Fails, saying what to edit, unless the file holds just what the pages have needed.
    pub fn check(&self) -> Result<()> {
        let needed = self.needed.borrow();
        let entries = BTreeMap::from_iter(self.patterns.iter().chain(&self.texts));
        let missing = needed.iter().filter(|key| !entries.contains_key(key));
        let missing = missing.map(|english| format!("  {}: \"\"\n", json!(english)));
        let mut unused = String::new();
        let mut faulty = String::new();
        for (english, russian) in &entries {
            let line = format!("  {}: {}\n", json!(english), json!(russian));
            if !needed.contains(*english) {
                unused += &line;
            } else if russian.is_empty() || fixed_parts(english) != fixed_parts(russian) {
                faulty += &line;
            }
        }
        let mut advice = String::new();
        for (what_to_do, lines) in [
            (
                "Add these lines at its end, with the Russian between the quotes:",
                String::from_iter(missing),
            ),
            ("Remove these lines, which no page uses:", unused),
            (
                "Translate these lines, with the same `code` and {gaps} as the English:",
                faulty,
            ),
        ] {
            if !lines.is_empty() {
                advice += &format!("\n{what_to_do}\n{lines}");
            }
        }
        ensure!(
            advice.is_empty(),
            "{FILE} does not match the reference.\n{advice}\n\
             Then run `cargo xtask translated` to check it again."
        );
        Ok(())
    }
}

/// The value that turns `pattern` into `text` when it is put in each `gap`.
fn value_of<'a>(gap: &str, pattern: &str, text: &'a str) -> Option<&'a str> {
    let (start, _) = pattern.split_once(gap)?;
    let all_values = text.len().checked_sub(pattern.replace(gap, "").len())?;
    let length = all_values / pattern.matches(gap).count();
    let value = text.strip_prefix(start)?.get(..length)?;
    (pattern.replace(gap, value) == text).then_some(value)
}

/// The code spans and the gaps of a text, which its translation must keep.
fn fixed_parts(text: &str) -> BTreeSet<&str> {
    let spans = text.split('`').skip(1).step_by(2);
    let after_braces = text.split('{').skip(1);
    let gaps = after_braces.filter_map(|rest| Some(rest.split_once('}')?.0));
    spans.chain(gaps).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str) -> Result<Translations> {
        let root = tempfile::tempdir().unwrap();
        files::write(&root.path().join(FILE), text).unwrap();
        Translations::load(root.path())
    }

    #[test]
    fn a_pattern_copies_a_name_and_translates_a_text() {
        let file = "
            patterns:
              'Send {name}, not {name}_wo.': 'Отправить {name}, а не {name}_wo.'
              'Reads: {text}': 'Читает: {text}'
            texts:
              A zone: Зона";
        let russian = load(file).unwrap();
        assert_eq!(
            russian.of("Send key, not key_wo."),
            "Отправить key, а не key_wo."
        );
        assert_eq!(russian.of("Reads: A\n zone"), "Читает: Зона");
        assert_eq!(russian.of("Имя зоны"), "Имя зоны");
        russian.check().unwrap();

        let other = "Send key, not pin_wo.";
        assert_eq!(russian.of(other), other);
        assert!(russian.check().unwrap_err().to_string().contains(other));
    }

    #[test]
    fn the_check_names_what_is_missing_unused_blank_or_has_lost_a_part() {
        let file = "
            patterns: {}
            texts:
              Good `a`: Верно `a`
              Old: Старое
              Blank: ''
              Set `a`: Задайте `b`
              At most {most}: Не больше";
        let russian = load(file).unwrap();
        for text in ["Good `a`", "Blank", "Set `a`", "At most {most}", "A \"b\""] {
            russian.of(text);
        }
        let error = russian.check().unwrap_err().to_string();
        let lines = Vec::from_iter(error.lines().filter_map(|it| it.strip_prefix("  ")));
        let expected = [
            r#""A \"b\"": """#,
            r#""Old": "Старое""#,
            r#""At most {most}": "Не больше""#,
            r#""Blank": """#,
            r#""Set `a`": "Задайте `b`""#,
        ];
        assert_eq!(lines, expected);
    }

    #[test]
    fn a_key_that_is_written_twice_is_refused() {
        let error = load("patterns: {}\ntexts: {Zone: Зона, Zone: Область}").err();
        assert!(format!("{:#}", error.unwrap()).contains("Zone"));
    }
}
