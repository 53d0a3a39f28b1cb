//! Striking secrets out of text. `policy` says what is one.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use parking_lot::RwLock;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value as Json;

use crate::Error;
use crate::terminal;

const MARK: &str = "[redacted]";

/// A shorter secret occurs inside ordinary words, where striking it out would also give it away.
pub(super) const SHORT: usize = 6;

const URL_RESERVED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// A set of secrets to keep out of errors and progress. Clones share one set.
///
/// ```
/// let secrets = nubes_sdk::unstable::operation::Redactor::default();
/// secrets.add("s3cr<t");
/// assert_eq!(secrets.redact("bad password s3cr&lt;t"), "bad password [redacted]");
/// ```
#[derive(Clone, Default)]
pub struct Redactor(Arc<RwLock<Known>>);

#[derive(Default)]
struct Known {
    /// The secrets as they were given. One may be megabytes long, so it is spelled out only on demand.
    secrets: BTreeSet<String>,
    /// Names, each with a value that is a secret only beside it.
    assigned: BTreeSet<(String, String)>,
    /// What stands before a secret whose value we do not have.
    labels: BTreeSet<String>,
}

impl Redactor {
    /// Adds a secret, with its JSON-, HTML- and URL-escaped forms and each of its longer lines.
    ///
    /// A secret of under six bytes is struck out only where it is not part of a longer word.
    pub fn add(&self, secret: &str) {
        let secret = secret.trim();
        // Blanks, empty structures and the platform's mask hide nothing.
        if matches!(secret, "{}" | "[]" | "[{}]") || secret.chars().all(|c| c == '*') {
            return;
        }
        let mut known = self.0.write();
        known.secrets.insert(secret.to_owned());
        // The platform's text reaches us without what is unsafe for a terminal, and so would its echo.
        let echoed = terminal::strip(secret);
        if !echoed.is_empty() {
            known.secrets.insert(echoed);
        }
    }

    /// Whether `text`, as a whole, is one of the secrets.
    pub fn has(&self, text: &str) -> bool {
        self.0.read().secrets.contains(text.trim())
    }

    /// Adds a value that is struck out only where it follows its name, as in `name=value`.
    pub(super) fn add_assigned(&self, name: &str, value: &str) {
        if !value.is_empty() {
            let pair = (name.to_owned(), value.to_owned());
            self.0.write().assigned.insert(pair);
        }
    }

    /// Adds a secret that could not be read: a line is cut where it assigns to `name` or a password.
    pub fn add_unread(&self, name: &str) {
        for label in [name, "password"] {
            self.add_labels(label, &["=", " =", ": ", "\":"]);
        }
    }

    /// Cuts each line after `name` and one of `signs`.
    pub(super) fn add_labels(&self, name: &str, signs: &[&str]) {
        let labels = signs.iter().map(|sign| format!("{name}{sign}"));
        self.0.write().labels.extend(labels);
    }

    /// `error`, and those found with it, with every secret struck out.
    pub fn redact_error(&self, error: Error) -> Error {
        error.redact(&|text| self.redact(text))
    }

    /// `text` with every secret replaced by `[redacted]`.
    pub fn redact(&self, text: &str) -> String {
        let known = self.0.read();
        let parts = known.secrets.iter().flat_map(|secret| {
            let lines = secret.lines().map(str::trim);
            lines.filter(|line| line.len() >= SHORT).chain([&**secret])
        });
        let suspects = BTreeSet::from_iter(parts.filter(|part| may_occur(text, part)));
        let forms = BTreeSet::from_iter(suspects.into_iter().flat_map(forms_of));
        // All are found first, since replacing one secret could cut another in two.
        let mut found: Vec<_> = forms
            .iter()
            .flat_map(|form| occurrences(text, form))
            .chain(
                known
                    .labels
                    .iter()
                    .flat_map(|label| rests_of_lines(text, label)),
            )
            .collect();
        for (name, value) in &known.assigned {
            found.extend(assignments(text, name, value));
        }
        found.sort_by_key(|range| range.start);

        let mut clean = String::with_capacity(text.len());
        let mut done = 0;
        for range in found {
            if range.start >= done {
                clean.push_str(&text[done..range.start]);
                clean.push_str(MARK);
            }
            done = done.max(range.end);
        }
        clean + &text[done..]
    }
}

impl fmt::Debug for Redactor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Redactor").finish_non_exhaustive()
    }
}

/// A quick test that every form of `secret` passes: no escape changes a Latin word or a number,
/// unless that is part of an entity.
fn may_occur(text: &str, secret: &str) -> bool {
    let mut stable = secret
        .split('&')
        .take(1)
        .flat_map(|start| start.split(|c: char| !c.is_ascii_alphanumeric()));
    stable.all(|word| text.contains(word))
}

/// The ways in which a job's log or an error body may spell `secret`.
fn forms_of(secret: &str) -> Vec<String> {
    let json = json_escaped(secret);
    let mut forms = vec![
        secret.split_whitespace().collect::<Vec<_>>().join(" "),
        utf8_percent_encode(secret, URL_RESERVED).to_string(),
        // The client decodes entities once, also in a secret that the platform echoed as it was.
        html_escape::decode_html_entities(secret).into_owned(),
        json_escaped(&json),
        json.replace('/', "\\/"),
        ascii_escaped(&json),
    ];
    for plain in [secret, &json] {
        let quoted = html_escape::encode_double_quoted_attribute(plain);
        forms.extend([
            plain.to_owned(),
            html_escape::encode_text(plain).into_owned(),
            html_escape::encode_safe(plain).into_owned(),
            quoted.replace('\'', "&#39;"),
            quoted.replace('\'', "&#x27;"),
            quoted.into_owned(),
        ]);
    }
    forms.retain(|form| !form.trim().is_empty());
    forms
}

fn json_escaped(text: &str) -> String {
    let quoted = Json::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

fn ascii_escaped(json: &str) -> String {
    json.encode_utf16()
        .map(|unit| match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
            _ => format!("\\u{unit:04x}"),
        })
        .collect()
}

fn occurrences<'a>(text: &'a str, form: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    text.match_indices(form)
        .map(|(start, _)| start..start + form.len())
        .filter(|range| {
            form.len() >= SHORT
                || !(text[..range.start].ends_with(char::is_alphanumeric)
                    || text[range.end..].starts_with(char::is_alphanumeric))
        })
}

/// Where `value` follows `name` and a sign, in quotes or not.
fn assignments<'a>(
    text: &'a str,
    name: &'a str,
    value: &'a str,
) -> impl Iterator<Item = Range<usize>> + 'a {
    const FILLING: [char; 4] = [' ', '"', '\'', '\\'];
    occurrences(text, value).filter(move |range| {
        let before = text[..range.start].trim_end_matches(FILLING);
        let before = before.strip_suffix(['=', ':']);
        before.is_some_and(|it| it.trim_end_matches(FILLING).ends_with(name))
    })
}

fn rests_of_lines<'a>(text: &'a str, label: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    text.match_indices(label).map(move |(at, _)| {
        let start = at + label.len();
        start
            ..text[start..]
                .find('\n')
                .map_or(text.len(), |length| start + length)
    })
}
