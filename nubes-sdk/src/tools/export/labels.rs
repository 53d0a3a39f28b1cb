//! Identifiers made from display names.

use std::collections::{HashMap, HashSet};

/// Hands out identifiers that are unique within a scope.
#[derive(Default)]
pub struct Labels {
    taken: HashSet<(String, String)>,
    /// How often each stem was asked for, so that many twins do not search from the start.
    asked: HashMap<(String, String), usize>,
}

impl Labels {
    /// An ASCII identifier for `name` that `scope` does not have yet.
    pub fn next(&mut self, scope: &str, name: &str) -> String {
        let stem = identifier(name);
        let count = self.asked.entry((scope.into(), stem.clone())).or_default();
        loop {
            *count += 1;
            let label = match *count {
                1 => stem.clone(),
                number => format!("{stem}_{number}"),
            };
            if self.taken.insert((scope.into(), label.clone())) {
                return label;
            }
        }
    }
}

fn identifier(name: &str) -> String {
    let ascii = deunicode::deunicode(name).to_ascii_lowercase();
    let words = ascii.split(|next: char| !next.is_ascii_alphanumeric());
    let joined = Vec::from_iter(words.filter(|word| !word.is_empty())).join("_");
    match joined.chars().next() {
        Some(first) if first.is_ascii_lowercase() => joined,
        Some(_) => format!("n_{joined}"),
        None => "unnamed".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_names_give_distinct_identifiers() {
        let mut labels = Labels::default();
        let names = ["db 2", "DB", "db", "База", "1st", "${}", ""];
        let given = names.map(|name| labels.next("postgres", name));
        let expected = [
            "db_2",
            "db",
            "db_3",
            "baza",
            "n_1st",
            "unnamed",
            "unnamed_2",
        ];
        assert_eq!(given, expected);
        assert_eq!(labels.next("redis", "db"), "db");
    }
}
