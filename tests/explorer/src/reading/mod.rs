//! All that the explorer knows of our messages' wording. After a rewording, only this folder changes.

pub mod advice;
#[cfg(test)]
mod tests;
pub mod warnings;

use std::sync::LazyLock;

use fancy_regex::Regex;

use crate::hosts::Message;
use crate::model::Name;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

fn has(pattern: &Regex, text: &str) -> bool {
    pattern.is_match(text).unwrap_or(false)
}

/// Where `text` first has `word` as a whole name.
pub fn find_word(text: &str, word: &str) -> Option<usize> {
    let is_letter = |it: char| it.is_alphanumeric() || "-_".contains(it);
    let mut places = text.match_indices(word).map(|(at, _)| at);
    places.find(|&at| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    })
}

/// Where `message` first names the thing, as in `postgres_user "app"` or `vc_nsxt_snat on "..."`.
pub fn find_name(message: &Message, name: &Name) -> Option<usize> {
    let text = message.whole();
    match name.kind().and_then(|it| it.name_attribute()) {
        Some(_) => find_word(&text, name.word()),
        None => find_word(&text, &name.type_name),
    }
}

pub fn sentences(text: &str) -> Vec<&str> {
    let pieces = text.lines().flat_map(|line| line.split(". "));
    let trimmed = pieces.map(|it| it.trim().trim_end_matches('.'));
    trimmed.filter(|it| !it.is_empty()).collect()
}

/// The start of `text` with no names, ids or numbers, so that like messages are equal.
pub fn gist(text: &str) -> String {
    const LENGTH: usize = 110;
    const ID: &str = "[0-9a-f-]{36}";
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(
            r#"^([a-z][\w.]*: )+| \((operation )?{ID}\)|(GET|POST) /\S+ |the job failed at stage "[^"]*": "#
        ))
    });
    static PARTICULAR: LazyLock<Regex> = LazyLock::new(|| {
        let named = r#"(\b[a-z0-9_]+ (on )?)?"[^"]*"|'[^' ]*'"#;
        let numbered = r"\b\w+[-_]\d+\w*(\[\S+\])?|\b\d{1,2}(\.\d+)*\b";
        pattern(&format!(r"{named}|\b{ID}\b|{numbered}"))
    });
    static LIST: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b_( \(_, [a-z ]+\))?(, _( \(_, [a-z ]+\))?)*"));
    static JOB: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"^\w+ of instance "[^"]*": (?=HTTP)"#));
    let text = NOISE.replace_all(text, "");
    let text = JOB.replace(&text, "");
    let first = sentences(&text).first().copied().unwrap_or_default();
    let general = PARTICULAR.replace_all(first, "_");
    LIST.replace_all(&general, "_")
        .chars()
        .take(LENGTH)
        .collect()
}

impl Message {
    /// What is the same in all errors of its sort.
    pub fn gist(&self) -> String {
        match self.title.as_str() {
            "" => gist(&self.text),
            title => format!("{}: {}", gist(title), gist(&self.text)),
        }
    }
}
