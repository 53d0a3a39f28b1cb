//! The reference's Markdown, as the markup of Ansible's docs.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// One line of Markdown, with only its words and its code spans left. A link to a resource leads to its module.
pub fn of(markdown: &str) -> String {
    // A line that starts with `1.` or `-` must not be read as a list.
    let line = format!("x {markdown}");
    let mut is_in_link = false;
    let pieces = Parser::new(&line).map(|event| match event {
        Event::Text(text) => text.into_string(),
        Event::Code(code) => match code.strip_prefix("nubes_") {
            Some(module) if is_in_link => format!("M(nubes.cloud.{module})"),
            _ => value(&code),
        },
        Event::Start(Tag::Link { dest_url, .. }) => {
            is_in_link = dest_url.contains("resources/");
            String::new()
        }
        Event::End(TagEnd::Link) => {
            is_in_link = false;
            String::new()
        }
        _ => String::new(),
    });
    String::from_iter(pieces)[1..].trim().to_owned()
}

/// `V()` is the one code span in which a parenthesis can be escaped.
fn value(code: &str) -> String {
    format!("V({})", code.replace('\\', r"\\").replace(')', r"\)"))
}

#[cfg(test)]
mod tests {
    use super::super::super::text::{code, prose};
    use super::*;

    #[test]
    fn the_catalogs_words_come_out_as_they_went_in() {
        let words = "1. a_b <i>*c*</i> & [d] | \\";
        assert_eq!(of(&prose(words)), words);
        assert_eq!(of(&code(r"^(a|\d)$")), r"V(^(a|\\d\)$)");
        assert_eq!(of(&code("<name>")), "<name>");
    }
}
