//! What a user can do about an error or a warning.

use std::fmt;

/// A way out. `Display` words it for a library's user; each other frontend has words of its own.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Take over what has the name.
    Adopt,
}

impl Remedy {
    /// `message`, followed by a sentence for each remedy in a frontend's `words`.
    #[doc(hidden)]
    pub fn append(message: &str, remedies: &[Self], words: impl Fn(&Self) -> String) -> String {
        let sentences = remedies.iter().map(words).filter(|text| !text.is_empty());
        match Vec::from_iter(sentences).join(" ") {
            advice if advice.is_empty() => message.to_owned(),
            advice => format!("{message}\n{advice}"),
        }
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Adopt => f.write_str("To manage it, set adopt_existing_on_create = true."),
        }
    }
}
