//! Making text that is not ours safe for a terminal.

use std::fmt::Write;

/// Whether a character could drive a terminal, or hide or reorder what is around it.
fn is_unsafe(character: char) -> bool {
    let is_invisible = matches!(character, '\u{200b}'..='\u{200f}' | '\u{feff}');
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || is_invisible || reorders
}

/// `text` without its unsafe characters. Line breaks and tabs stay.
pub fn strip(text: &str) -> String {
    let stays =
        |character: &char| matches!(character, '\n' | '\r' | '\t') || !is_unsafe(*character);
    text.chars().filter(stays).collect()
}

/// `text` on one line, with one space for each run of white space and unsafe characters.
pub fn one_line(text: &str) -> String {
    let words = text.split(|character: char| character.is_whitespace() || is_unsafe(character));
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// `text` with `\uXXXX` for each unsafe character but the line feed.
///
/// JSON and HCL have such characters only in strings, where both read that as the same text.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) && character != '\n' {
            write!(escaped, "\\u{:04x}", u32::from(character)).ok();
        } else {
            escaped.push(character);
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_takes_the_same_characters_for_unsafe() {
        for character in [
            '\0', '\u{1b}', '\u{9b}', '\u{200b}', '\u{202e}', '\u{2066}', '\u{feff}',
        ] {
            let text = format!("база{character}b\nc");
            assert_eq!(strip(&text), "базаb\nc");
            assert_eq!(one_line(&text), "база b c");
            assert_eq!(
                escape(&text),
                format!("база\\u{:04x}b\nc", u32::from(character))
            );
        }
    }
}
