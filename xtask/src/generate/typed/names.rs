//! Making identifiers out of whatever a catalog holds.

use std::collections::BTreeSet;

use heck::ToUpperCamelCase;

/// The names that are taken in one scope.
pub struct Scope(BTreeSet<String>);

impl Scope {
    /// A scope in which the words in `reserved`, separated by spaces, are taken.
    pub fn new(reserved: &[&str]) -> Self {
        let words = reserved.iter().flat_map(|list| list.split_whitespace());
        Self(words.map(str::to_owned).collect())
    }

    /// `name`, which is an identifier, with as many `_` after it as it takes to be free.
    pub fn take(&mut self, name: &str) -> String {
        let mut name = name.to_owned();
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }

    /// A free type name for any text.
    pub fn take_type(&mut self, text: &str) -> String {
        let words = text.replace(|next: char| !next.is_ascii_alphanumeric(), " ");
        let words: Vec<String> = words
            .split_whitespace()
            .map(|word| word.to_upper_camel_case())
            .collect();
        let mut name = String::new();
        for word in words {
            // `1.30` and `13.0` must not become one name.
            let digit = |next: char| next.is_ascii_digit();
            if name.ends_with(digit) && word.starts_with(digit) {
                name.push('_');
            }
            name.push_str(&word);
        }
        if !name.starts_with(|first: char| first.is_ascii_uppercase()) {
            name.insert(0, 'V');
        }
        self.take(&name)
    }
}
