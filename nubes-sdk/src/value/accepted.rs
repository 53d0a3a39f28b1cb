//! Showing a form that is accepted, in place of the pattern that refused a value.

use super::spelling::punycode;
use super::{Field, Rules, Value};
use crate::contract::conventions::Convention;

/// Text that is longer than this is no name or schedule, and gets no suggestion.
const LONGEST: usize = 300;

impl Field {
    /// Another spelling of `value` that `rules` accept, if there is an obvious one.
    pub(super) fn accepted_spelling(&self, rules: &Rules, value: &Value) -> Option<String> {
        let is_accepted = |text: &String| rules.breach(&text.as_str().into()).is_none();
        let text = value.as_str().filter(|_| !self.secret)?;
        self.respellings(text).into_iter().find(is_accepted)
    }

    /// The other spellings of `text` that an error may offer.
    pub fn respellings(&self, text: &str) -> Vec<String> {
        let text = text.trim();
        if text.is_empty() || text.len() > LONGEST {
            return Vec::new();
        }
        let mut spellings = vec![text.to_owned(), text.to_lowercase()];
        if self.follows(Convention::DnsName) {
            let name = text.trim_end_matches('.');
            spellings.push(punycode(name).unwrap_or_else(|| name.to_lowercase()));
        }
        if self.follows(Convention::Cron) {
            spellings.extend(cron_as_lists(text));
        }
        spellings
    }
}

/// A cron line in which each list holds single numbers: `0 1,5-7 * * *` is `0 1,5,6,7 * * *`.
fn cron_as_lists(line: &str) -> Option<String> {
    let field = |field: &str| {
        let is_stepped_range = field.contains('-') && field.contains('/');
        if !field.contains(',') && !is_stepped_range {
            return Some(field.to_uppercase());
        }
        let parts: Option<Vec<_>> = field.split(',').map(cron_numbers).collect();
        Some(parts?.concat().join(","))
    };
    let fields: Option<Vec<_>> = line.split_whitespace().map(field).collect();
    Some(fields?.join(" "))
}

/// The numbers that `5`, `5-7` or `0-30/10` stands for.
fn cron_numbers(part: &str) -> Option<Vec<String>> {
    let (range, step) = match part.split_once('/') {
        Some((range, _)) if !range.contains('-') => return None,
        Some(stepped) => stepped,
        None => (part, "1"),
    };
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let [first, last, step] = [first, last, step].map(|it| it.parse::<u8>().ok());
    let numbers = (first?..=last?).step_by(step.filter(|it| *it > 0)?.into());
    Some(Vec::from_iter(numbers.map(|it| it.to_string()))).filter(|all| !all.is_empty())
}
