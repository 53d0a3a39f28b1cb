//! Names, UUIDs and globs, in any letter case.

use std::collections::HashSet;

use wildmatch::WildMatch;

use crate::client::InstanceRow;

pub struct Patterns<'a> {
    /// The names and UUIDs as they were written, since a search may mind the letter case.
    pub plain: Vec<&'a str>,
    lower_case: HashSet<String>,
    globs: Vec<WildMatch>,
}

impl<'a> Patterns<'a> {
    pub fn new(texts: &'a [String]) -> Self {
        let texts = texts.iter().map(String::as_str);
        let (globs, plain): (Vec<_>, Vec<_>) = texts.partition(|text| text.contains(['*', '?']));
        let globs = globs.iter().map(|it| WildMatch::new(&it.to_lowercase()));
        Self {
            lower_case: plain.iter().map(|text| text.to_lowercase()).collect(),
            globs: globs.collect(),
            plain,
        }
    }

    pub fn has_globs(&self) -> bool {
        !self.globs.is_empty()
    }

    pub fn matches_glob(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.globs.iter().any(|glob| glob.matches(&name))
    }

    pub fn matches(&self, name: &str) -> bool {
        self.lower_case.contains(&name.to_lowercase()) || self.matches_glob(name)
    }

    /// Whether its UUID or its display name matches.
    pub fn matches_row(&self, row: &InstanceRow) -> bool {
        self.lower_case.contains(&row.uid.to_string()) || self.matches(&row.name)
    }
}
