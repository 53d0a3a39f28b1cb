//! Credentials inside a value that is not secret as a whole, such as the token in a repository's URL.

use std::ops::Range;
use std::sync::LazyLock;

use fancy_regex::Regex;
use heck::ToSnakeCase;
use percent_encoding::percent_decode_str;

use super::{MASK, Value};

/// `user:password@`, or its mask. A bare user name counts only over HTTP, where it is often a token.
///
/// A password may hold `/`, `?` or `#` unescaped, unless what comes before that could be a port.
static USERINFO: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = concat!(
        r#"(?i)https?://([^/?#\s"]+)@"#,
        r#"|://([^/?#\s"@:]*:[^/?#\s"]*|[^/?#\s"@:\[]+:\d*[^/?#\s"@\d][^\s"@]*|\*+)@"#,
    );
    Regex::new(pattern).expect("the pattern is valid")
});

/// `?name=value`. In JSON text an `&` may be escaped.
static QUERY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?:[?&#;]|\\u0026)([A-Za-z0-9_.-]+)=([^&#;\s"\\]+)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// Words that make a name a secret's wherever they stand in it, as in `PASSWORD_ADMIN`.
const SECRET_WORDS: [&str; 3] = ["passwd", "password", "secret"];

/// Words that do so only at its end: `API_KEY` is a secret, and `KEY_PREFIX` is not.
const SECRET_ENDINGS: [&str; 14] = [
    "_pat",
    "auth",
    "credential",
    "credentials",
    "jwt",
    "key",
    "pass",
    "passphrase",
    "pin",
    "pwd",
    "salt",
    "sig",
    "signature",
    "token",
];

/// Whether the name of a variable, a key or a query parameter says that its value is a secret.
pub fn is_secret_name(name: &str) -> bool {
    let name = format!("_{}", name.to_snake_case());
    let name = name.trim_end_matches(|last: char| last == '_' || last.is_ascii_digit());
    SECRET_WORDS.iter().any(|word| name.contains(word))
        || SECRET_ENDINGS.iter().any(|word| name.ends_with(word))
}

/// Where a text holds credentials.
enum Found {
    Userinfo(Range<usize>),
    Token(Range<usize>),
}

impl Found {
    fn range(&self) -> Range<usize> {
        let (Self::Userinfo(range) | Self::Token(range)) = self;
        range.clone()
    }
}

/// The credentials in `text`, masked ones too, from left to right.
fn find(text: &str) -> Vec<Found> {
    let mut found = Vec::new();
    if text.contains('@') {
        for parts in USERINFO.captures_iter(text).flatten() {
            let userinfo = parts.get(1).or(parts.get(2));
            found.extend(userinfo.map(|it| Found::Userinfo(it.range())));
        }
    }
    if text.contains('=') {
        for parts in QUERY.captures_iter(text).flatten() {
            if is_secret_name(&parts[1]) {
                found.extend(parts.get(2).map(|it| Found::Token(it.range())));
            }
        }
    }
    found.sort_by_key(|it| it.range().start);
    found
}

fn masked(text: &str) -> String {
    let mut masked = String::new();
    let mut done = 0;
    for range in find(text).iter().map(Found::range) {
        if range.start >= done {
            masked.push_str(&text[done..range.start]);
            masked.push_str(MASK);
        }
        done = done.max(range.end);
    }
    masked + &text[done..]
}

impl Value {
    /// The secrets inside the URLs in this value, each as it is written and as it is meant.
    #[doc(hidden)]
    pub fn url_credentials(&self) -> Vec<String> {
        let mut secrets = Vec::new();
        for text in self.scalars() {
            for found in find(&text) {
                let written = &text[found.range()];
                let mut parts = vec![written];
                match (found, written.split_once(':')) {
                    _ if written == MASK => continue,
                    (Found::Token(_), _) => {}
                    (Found::Userinfo(_), None) if is_user_name(written) => continue,
                    (Found::Userinfo(_), None) => {}
                    // GitHub takes a token in the user's place, with a fixed word for a password.
                    (Found::Userinfo(_), Some((token, "" | "x-oauth-basic"))) => parts.push(token),
                    (Found::Userinfo(_), Some((_, password))) => parts.push(password),
                }
                for part in parts {
                    secrets.push(part.to_owned());
                    secrets.push(percent_decode_str(part).decode_utf8_lossy().into_owned());
                }
            }
        }
        secrets
    }

    /// The same with the mask for the credentials inside each URL.
    #[doc(hidden)]
    pub fn mask_url_credentials(&self) -> Self {
        match self {
            Self::List(items) => Self::List(items.iter().map(Self::mask_url_credentials).collect()),
            Self::Object(members) => Self::Object(
                members
                    .iter()
                    .map(|(key, member)| (key.clone(), member.mask_url_credentials()))
                    .collect(),
            ),
            Self::String(text) => masked(text).into(),
            other => other.clone(),
        }
    }

    /// Whether a URL in this value has the mask in place of its credentials.
    pub(crate) fn has_masked_url(&self) -> bool {
        self.any(&|part| {
            let text = part.as_str().unwrap_or_default();
            text.contains(MASK) && find(text).iter().any(|it| &text[it.range()] == MASK)
        })
    }
}

/// A short word such as `git` is a user's name. Anything else may be a token.
fn is_user_name(text: &str) -> bool {
    text.len() < 16 && text.bytes().all(|byte| byte.is_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_masked_and_the_rest_of_a_url_stays() {
        for (url, shown) in [
            ("https://u:hunter2@h/a.git", "https://*******@h/a.git"),
            ("https://glpat-12@h/a.git", "https://*******@h/a.git"),
            ("postgres://u:p@ss@h/db", "postgres://*******@h/db"),
            ("https://ci:ab/c#d?e@h/a.git", "https://*******@h/a.git"),
            ("https://h:8080/a@b", "https://h:8080/a@b"),
            ("http://[::1]:80/a@b", "http://[::1]:80/a@b"),
            ("/?pat=x1&compat=2", "/?pat=*******&compat=2"),
            ("ssh://git@h/a.git", "ssh://git@h/a.git"),
            (
                "https://h/a.git?ref=main&private_token=x1",
                "https://h/a.git?ref=main&private_token=*******",
            ),
            (
                "https://u:p@h/?X-Amz-Signature=1f#access_token=2",
                "https://*******@h/?X-Amz-Signature=*******#access_token=*******",
            ),
            ("/health?apiKey=x1", "/health?apiKey=*******"),
            (
                r#"["h?a=1\u0026token=2"]"#,
                r#"["h?a=1\u0026token=*******"]"#,
            ),
            (
                "mongodb://h/?authSource=admin",
                "mongodb://h/?authSource=admin",
            ),
            ("v=DMARC1; rua=mailto:a@b.c", "v=DMARC1; rua=mailto:a@b.c"),
        ] {
            let masked = Value::from(url).mask_url_credentials();
            assert_eq!(masked, shown.into());
            assert_eq!(Value::from(url).url_credentials().is_empty(), url == shown);
            assert_eq!(masked.has_masked_url(), url != shown);
            assert!(masked.url_credentials().is_empty());
        }
    }

    #[test]
    fn a_name_tells_whether_it_is_a_secrets() {
        for name in [
            "PGPASSWORD",
            "apiKey",
            "DB_PASS_2",
            "SECRET_KEY_BASE",
            "x-auth",
        ] {
            assert!(is_secret_name(name), "{name}");
        }
        for name in ["WORKERS", "KEYCLOAK_LOG_LEVEL", "AUTH_MODE", "TOKEN_TTL"] {
            assert!(!is_secret_name(name), "{name}");
        }
    }
}
