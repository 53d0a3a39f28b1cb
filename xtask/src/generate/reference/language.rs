//! The language of a page. Every text on it is written in English, and passes through here.

use super::text;
use super::translations::Translations;

#[derive(Clone, Copy)]
pub enum Language<'a> {
    English,
    Russian(&'a Translations),
}

impl Language<'_> {
    /// A text in this language. It is neither escaped nor checked.
    pub fn say(self, english: &str) -> String {
        match self {
            Self::English => english.to_owned(),
            Self::Russian(translations) => translations.of(english),
        }
    }

    /// The generator's own Markdown, with a value in place of each `{gap}`.
    pub fn fill(self, english: &str, values: &[(&str, &str)]) -> String {
        let template = self.say(english);
        let mut parts = template.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (gap, rest) = part.split_once('}').unwrap_or_default();
            match values.iter().find(|(name, _)| *name == gap) {
                Some((_, value)) => filled.extend([*value, rest]),
                None => filled.extend(["{", part]),
            }
        }
        filled
    }

    /// A text of the catalog, an overlay or the engine, escaped and ending as a sentence does.
    pub fn sentence(self, english: &str) -> String {
        text::sentence(&self.say(english))
    }

    /// A line such as `## Outputs`. It keeps its English anchor, so one link serves both languages.
    pub fn heading(self, english: &str) -> String {
        match self {
            Self::English => english.to_owned(),
            Self::Russian(_) => {
                let title = english.trim_start_matches(['#', ' ']);
                let anchor = title.to_lowercase().replace(' ', "-");
                format!("{} {{#{anchor}}}", self.say(english))
            }
        }
    }

    /// The paragraph that says who translated the page at `path`. An English page has none.
    pub fn credit(self, path: &str) -> String {
        match self {
            Self::English => String::new(),
            Self::Russian(_) => {
                let up = "../".repeat(path.split('/').count());
                format!(
                    "*Перевод выполнен языковой моделью. При расхождениях верен \
                     [английский оригинал]({up}{path}).*\n\n"
                )
            }
        }
    }
}
