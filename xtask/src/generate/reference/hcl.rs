//! Configuration, laid out as `terraform fmt` would.

use serde_json::Value;

/// Named expressions, in order.
pub type Members = Vec<(String, Expression)>;

/// What stands to the right of `=`.
#[derive(Clone)]
pub enum Expression {
    /// A string, a number or a boolean, which is never interpreted.
    Scalar(Value),
    /// `TYPE.LABEL`, perhaps with an attribute, and without the provider's prefix.
    Reference(String),
    List(Vec<Self>),
    Object(Members),
}

impl Expression {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Scalar(text.into().into())
    }

    /// Every reference in it.
    pub fn references(&self) -> Vec<&str> {
        match self {
            Self::Scalar(_) => Vec::new(),
            Self::Reference(path) => vec![path],
            Self::List(items) => items.iter().flat_map(Self::references).collect(),
            Self::Object(members) => members.iter().flat_map(|(_, v)| v.references()).collect(),
        }
    }

    fn inline(&self) -> String {
        match self {
            Self::Scalar(Value::String(text)) => quote(text),
            Self::Scalar(other) => other.to_string(),
            Self::Reference(path) => format!("nubes_{path}"),
            Self::List(items) => {
                let items = Vec::from_iter(items.iter().map(Self::inline));
                format!("[{}]", items.join(", "))
            }
            Self::Object(members) if members.is_empty() => "{}".to_owned(),
            Self::Object(members) => {
                let member =
                    |(name, value): &(String, Self)| format!("{} = {}", key(name), value.inline());
                let members = Vec::from_iter(members.iter().map(member));
                format!("{{ {} }}", members.join(", "))
            }
        }
    }

    /// The members, if it is an object that takes several lines.
    fn spread(&self) -> Option<&Members> {
        match self {
            Self::Object(members) if !members.is_empty() => Some(members),
            _ => None,
        }
    }
}

/// The lines of a block's body, `depth` levels in.
pub fn body(members: &Members, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let mut text = String::new();
    for run in members.chunk_by(|a, b| a.1.spread().is_none() && b.1.spread().is_none()) {
        let widths = run.iter().map(|(name, _)| key(name).chars().count());
        let width = widths.max().unwrap_or(0);
        for (name, value) in run {
            let value = match value.spread() {
                Some(inner) => format!("{{\n{}{indent}}}", body(inner, depth + 1)),
                None => value.inline(),
            };
            text.push_str(&format!("{indent}{:width$} = {value}\n", key(name)));
        }
    }
    text
}

fn key(name: &str) -> String {
    let is_identifier = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
        && name != "for";
    if is_identifier {
        name.to_owned()
    } else {
        quote(name)
    }
}

fn quote(text: &str) -> String {
    let mut quoted = String::new();
    for next in text.replace("${", "$${").replace("%{", "%%{").chars() {
        match next {
            '"' | '\\' => quoted.extend(['\\', next]),
            _ if next.is_control() => quoted.push_str(&format!("\\u{:04x}", u32::from(next))),
            _ => quoted.push(next),
        }
    }
    format!("\"{quoted}\"")
}
