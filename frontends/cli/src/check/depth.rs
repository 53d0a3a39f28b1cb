//! How deep HCL text nests. The parser takes stack for each level, so this is measured first.

/// What has been opened, and not yet closed.
enum Open<'a> {
    Bracket,
    Quote,
    /// With the word that ends it.
    Heredoc(&'a [u8]),
}

/// A bracket in a comment, a string or a heredoc is text, unless it is inside `${...}`.
pub fn depth(text: &str) -> usize {
    let mut rest = text.as_bytes();
    let mut open = Vec::new();
    let mut deepest = 0;
    while !rest.is_empty() {
        let taken = match open.last() {
            None | Some(Open::Bracket) => step_in_code(rest, &mut open),
            Some(_) => step_in_text(rest, &mut open),
        };
        rest = &rest[taken.min(rest.len())..];
        deepest = deepest.max(open.len());
    }
    deepest
}

/// Takes in what `rest` begins with, and gives its length.
fn step_in_code<'a>(rest: &'a [u8], open: &mut Vec<Open<'a>>) -> usize {
    match rest {
        [b'#', ..] | [b'/', b'/', ..] => return line(rest).len(),
        [b'/', b'*', comment @ ..] => {
            let end = comment.windows(2).position(|pair| pair == b"*/");
            return end.map_or(rest.len(), |end| end + 4);
        }
        [b'<', b'<', b'-', word @ ..] | [b'<', b'<', word @ ..] => {
            open.push(Open::Heredoc(line(word).trim_ascii()));
            return line(rest).len();
        }
        [b'"', ..] => open.push(Open::Quote),
        [b'(' | b'[' | b'{', ..] => open.push(Open::Bracket),
        [b')' | b']' | b'}', ..] => drop(open.pop()),
        _ => {}
    }
    1
}

/// The same inside a string or a heredoc.
fn step_in_text(rest: &[u8], open: &mut Vec<Open<'_>>) -> usize {
    match (rest, open.last()) {
        ([b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..], _) => 3,
        ([b'$' | b'%', b'{', ..], _) => {
            open.push(Open::Bracket);
            2
        }
        ([b'\\', ..], Some(Open::Quote)) => 2,
        ([b'"', ..], Some(Open::Quote)) => {
            open.pop();
            1
        }
        ([b'\n', next @ ..], Some(Open::Heredoc(end))) if line(next).trim_ascii() == *end => {
            open.pop();
            1 + line(next).len()
        }
        _ => 1,
    }
}

/// `text` up to its first line feed.
fn line(text: &[u8]) -> &[u8] {
    let end = text.iter().position(|byte| *byte == b'\n');
    &text[..end.unwrap_or(text.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_brackets_in_code_count() {
        for (text, expected) in [
            ("a = [[1], (2)]", 2),
            ("a = [ # ((((\n // [[[[\n /* {{{{\n */ ]", 1),
            (r#"a = "((((\"[[[[ $${{{{""#, 1),
            (r#"a = "${[[1]]}""#, 4),
            ("a = <<-END\r\n ((((\"\n  END\r\nb = [[1]]", 2),
            ("a = <<END\n${((1))}\nEND\n", 4),
            ("a = <<END\nEND\nb = [[1]]", 2),
        ] {
            assert_eq!(depth(text), expected, "{text}");
        }
    }
}
