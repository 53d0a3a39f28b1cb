//! What counts as a secret in a job's log. Every frontend strikes out the same.
//!
//! An environment mixes passwords with settings such as `WORKERS=2` and `LOG_LEVEL=error`. To strike
//! every `2` and every `error` would leave a failure unreadable, and would give those values away too.

use std::sync::LazyLock;

use fancy_regex::Regex;

use super::Redactor;
use super::redact::SHORT;
use crate::contract::conventions::Convention;
use crate::value::{Field, Place, Value, is_secret_name};

/// The most letters of a word that is taken for a setting.
const LONGEST_WORD: usize = 15;

/// `name=value`, `name: value` or `<name>value`, on one line.
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"([A-Za-z][A-Za-z0-9_-]*)["']?[ \t]*[=:>][ \t]*["']?([^\s"'<;,]+)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

impl Redactor {
    /// Adds each secret in a value of `field`, which is in normal form.
    pub fn add_from(&self, field: &Field, value: &Value) {
        self.add_urls(value);
        self.add_masked(&field.code, value);
        field.walk(value, &Place::default(), &mut |field, part, _| {
            if field.follows(Convention::Settings) {
                self.add_setting(&field.code, part);
            } else if field.secret {
                self.add_secret(&field.code, part);
            } else if field.follows(Convention::MayHoldSecret) {
                let entries = part.as_object().into_iter().flatten();
                for (key, entry) in entries.filter(|(key, _)| is_secret_name(key)) {
                    self.add_secret(key, entry);
                }
            }
        });
    }

    /// Adds the secret `name` of a vault. Of one that is JSON, each text inside is a secret.
    pub fn add_stored(&self, name: &str, secret: &str) {
        let whole = Value::from(secret);
        self.add_secret(name, structure_in(&whole).as_ref().unwrap_or(&whole));
    }

    /// Adds a value that may be a secret or a mere setting. Its name and its look tell which.
    pub fn add_setting(&self, name: &str, value: &Value) {
        match value {
            _ if is_secret_name(name) => self.add_secret(name, value),
            Value::Object(entries) => {
                for (key, entry) in entries {
                    self.add_setting(key, entry);
                }
            }
            Value::List(items) => items.iter().for_each(|it| self.add_setting(name, it)),
            _ => match value.to_text().trim() {
                text if text.len() < SHORT => {}
                text if is_word(text) => self.add_assigned(name, text),
                text => self.add_text(name, text),
            },
        }
    }

    fn add_secret(&self, name: &str, value: &Value) {
        match value {
            Value::Object(entries) => {
                for (key, entry) in entries {
                    match entry {
                        // A port, say, beside a password.
                        Value::Number(_) | Value::Bool(_) => self.add_setting(key, entry),
                        _ => self.add_secret(key, entry),
                    }
                }
            }
            Value::List(items) => items.iter().for_each(|it| self.add_secret(name, it)),
            _ => match value.to_text().trim() {
                text if is_plain_user(name, text) => {}
                text if is_trivial(text) => self.add_assigned(name, text),
                text => self.add_text(name, text),
            },
        }
    }

    /// Adds `text`, and the secrets inside it, which a log may show alone.
    fn add_text(&self, name: &str, text: &str) {
        self.add(text);
        let whole = Value::from(text);
        if let Some(structure) = structure_in(&whole) {
            return self.add_setting(name, &structure);
        }
        self.add_urls(&whole);
        for parts in ASSIGNMENT.captures_iter(text).flatten() {
            if is_secret_name(&parts[1]) && !is_trivial(&parts[2]) {
                self.add(&parts[2]);
            }
        }
    }

    /// What the platform masks in its answers, a job may still print. Then only its name tells.
    fn add_masked(&self, name: &str, value: &Value) {
        match value {
            Value::Object(members) => members
                .iter()
                .for_each(|(key, it)| self.add_masked(key, it)),
            Value::List(items) => items.iter().for_each(|it| self.add_masked(name, it)),
            mask if mask.is_mask() => self.add_labels(name, &["=", "\":"]),
            text if text.as_str().is_some_and(|it| it.contains("****")) => {
                structure_in(text).inspect(|it| self.add_masked(name, it));
            }
            _ => {}
        }
    }

    fn add_urls(&self, value: &Value) {
        value.url_credentials().iter().for_each(|it| self.add(it));
    }
}

/// The object or the list that `text` spells in JSON.
fn structure_in(text: &Value) -> Option<Value> {
    let parsed = Value::parse(text.as_str()?).ok();
    parsed.filter(|it| matches!(it, Value::Object(_) | Value::List(_)))
}

/// Whether it is a word as people write one: `staging`, `Staging` or `STAGING`.
fn is_word(text: &str) -> bool {
    let rest = || text.chars().skip(1);
    text.chars().count() <= LONGEST_WORD
        && text.starts_with(char::is_alphabetic)
        && (rest().all(char::is_lowercase) || text.chars().all(char::is_uppercase))
}

/// Whether it is a switch or a number below a thousand, of which every log is full.
fn is_trivial(text: &str) -> bool {
    let switches = ["true", "false", "yes", "no", "on", "off"];
    let is_small_number = text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_digit());
    is_small_number || switches.iter().any(|it| it.eq_ignore_ascii_case(text))
}

/// Whether it is a user's name such as `postgres`, which is all over a job's log.
fn is_plain_user(name: &str, text: &str) -> bool {
    let name = name.to_lowercase();
    let endings = ["user", "username", "login"];
    endings.iter().any(|it| name.ends_with(it)) && text.bytes().all(|it| it.is_ascii_lowercase())
}
