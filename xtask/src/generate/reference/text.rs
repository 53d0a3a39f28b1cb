//! Putting the catalog's words in Markdown, where they must stay words.

/// `text` on one line, with nothing that Markdown or HTML would act on but plain code spans.
pub fn prose(text: &str) -> String {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    let parts = Vec::from_iter(line.split('`'));
    let mut spans = parts.iter().skip(1).step_by(2);
    if parts.len() % 2 == 0 || spans.any(|span| span.is_empty() || span.contains('|')) {
        return escape(&line);
    }
    let parts = parts.iter().enumerate();
    parts
        .map(|(index, part)| match index % 2 {
            0 => escape(part),
            _ => code(part),
        })
        .collect()
}

/// The same, ending as a sentence does.
pub fn sentence(text: &str) -> String {
    let is_closed = text.trim().is_empty() || text.trim_end().ends_with(['.', '!', '?']);
    prose(text) + if is_closed { "" } else { "." }
}

/// `text` in a code span, or escaped in an element where Markdown's dialects could disagree.
pub fn code(text: &str) -> String {
    let is_risky = |next: char| "`<".contains(next) || next.is_control();
    if text.contains(is_risky) || text.ends_with('\\') || text.trim().is_empty() {
        format!("<code>{}</code>", escape(text))
    } else {
        format!("`{text}`")
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for next in text.chars() {
        match next {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '*' | '_' | '[' | ']' | '{' | '}' | '#' => escaped.extend(['\\', next]),
            '\\' | '`' | '|' | '~' => escaped.push_str(&format!("&#{};", u32::from(next))),
            _ if next.is_control() => escaped.push(' '),
            _ => escaped.push(next),
        }
    }
    escaped
}
