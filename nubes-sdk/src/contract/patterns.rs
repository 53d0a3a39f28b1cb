//! The catalog's patterns in words. A pattern that is not here is shown as it is.

/// What a pattern accepts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Form {
    /// Words that go on from "must be".
    pub words: &'static str,
    /// A value that it accepts.
    pub example: &'static str,
}

/// Pattern, words and example. Words are true of one exact pattern, so that is the key.
#[rustfmt::skip]
const FORMS: &[(&str, &str, &str)] = &[
    ("^[a-zA-Z0-9-]+$",
        "Latin letters, digits and hyphens", "Main-1"),
    (r"^(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)*[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$",
        "lower-case Latin letters, digits, hyphens and dots, with a letter or digit at each end of a label", "shop.example.com"),
    (r"^([a-z0-9-]+\.)+[a-z0-9-]+$",
        "a domain name in lower-case Latin letters, digits and hyphens, with no final dot", "example.com"),
    (r"^([a-zA-Z0-9\-_]+\.)*[a-zA-Z0-9\-_]+$|^(\d{1,3}\.){3}\d{1,3}$|^.+$",
        "a name on one line", "www"),
    ("^[a-z0-9](?:[a-z0-9-]{3,61}[a-z0-9])?$",
        "5 to 63 lower-case Latin letters, digits and hyphens, with a letter or digit at each end", "my-tenant"),
    (r"^([a-zA-Z0-9._-]+@[a-zA-Z0-9._-]+\.[a-zA-Z0-9_-]+)$",
        "an e-mail address in Latin letters, digits, dots, hyphens and underscores", "admin@example.com"),
    (r"^((((\d+,)+\d+|(\d+(\/|-|#)\d+)|(\d+L?)|(\*(\/\d+)?)|(L(-\d+)?)|(\?)|([A-Z]{3}(-[A-Z]{3})?)) ?){5,7})|(@(annually|yearly|monthly|weekly|daily|hourly|reboot))|(@every (\d+(ns|us|µs|ms|s|m|h))+)$",
        "a cron line whose fields are each *, a number, a list of numbers, one range or one step", "0 1,5,6,7 * * *"),
    ("^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$",
        "3 to 63 lower-case Latin letters, digits, hyphens and dots, with a letter or digit at each end", "shop-1"),
    ("^[a-z0-9][a-z0-9.-]{3,61}[a-z0-9]$",
        "5 to 63 lower-case Latin letters, digits, hyphens and dots, with a letter or digit at each end", "web-tier"),
    ("^(?![0-9_])[a-zA-Z_][a-zA-Z0-9_]{0,62}$",
        "up to 63 Latin letters, digits and underscores, with a letter first", "shop_app"),
    ("^[A-Za-z0-9]+$",
        "Latin letters and digits alone", "shop1"),
    ("(?=^.{1,16}$)^[a-z0-9]([a-z0-9-]*[a-z0-9])?$",
        "up to 16 lower-case Latin letters, digits and hyphens, with a letter or digit at each end", "management"),
    ("(?=^.{3,40}$)^[a-z0-9]([a-z0-9-]*[a-z0-9])?$",
        "3 to 40 lower-case Latin letters, digits and hyphens, with a letter or digit at each end", "workers-1"),
    ("(?=^.{1,63}$)^[a-z0-9]([a-z0-9-]*[a-z0-9])?$",
        "up to 63 lower-case Latin letters, digits and hyphens, with a letter or digit at each end", "apps-1"),
    (r"^((25[0-4]|2[0-4][0-9]|1[0-9]{2}|[1-9][0-9]?|0)\.){3}0/24$",
        "an IPv4 network that ends in .0/24", "10.20.30.0/24"),
    (r"^((25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9][0-9]?|0)\.){3}(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9][0-9]?|0)$",
        "one IPv4 address", "192.0.2.1"),
    (r#"^\[("[0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3}(/[0-9]{1,2})?"\s*,\s*)*"[0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3}(/[0-9]{1,2})?"\]$"#,
        "a list of one or more IPv4 addresses or networks", r#"["192.0.2.1","198.51.100.0/24"]"#),
    (r"^(?:$|(?:0|[1-9]\d{0,2}|1\d{3}|20(?:[0-3]\d|4[0-8])))$",
        "a whole number up to 2048", "100"),
    ("^[a-z0-9-]+$",
        "lower-case Latin letters, digits and hyphens", "archive-1"),
    ("^[a-zA-Z0-9_]{1,61}[a-zA-Z0-9]$",
        "2 to 62 Latin letters, digits and underscores, with a letter or digit last", "shop_files"),
    ("^[a-zA-Z0-9-]{1,24}$",
        "up to 24 Latin letters, digits and hyphens", "apps-1"),
    (r"^[a-zA-Z0-9_-]+(?:\/[a-zA-Z0-9_-]+)*$",
        "Latin letters, digits, hyphens and underscores, with single slashes between the parts", "shop/db"),
    (r"^[a-zA-Z0-9\-]+$",
        "Latin letters, digits and hyphens", "research-1"),
    (r"^[a-zA-Z0-9]+\.xml$",
        "a file name of Latin letters and digits that ends in .xml", "limits.xml"),
];

/// What `pattern`, with its HTML entities decoded, accepts.
pub fn form_of(pattern: &str) -> Option<Form> {
    let row = FORMS.iter().find(|(known, ..)| *known == pattern);
    row.map(|&(_, words, example)| Form { words, example })
}
