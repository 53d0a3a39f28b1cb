//! Reading the platform's reasons. Nothing else looks for words in them.

use crate::{Error, Reason, ReasonKind, Remedy};

const EXISTS: [&str; 2] = ["already exists", "уже существует"];
const MISSING: [&str; 4] = ["not found", "does not exist", "не найден", "не существует"];
/// The platform's trouble in reaching its own workers, which also reads "404 not found".
const WORKERS: [&str; 3] = [
    "orchestrator communication",
    "connect to the orchestrator",
    "missing dependency",
];
/// What `run` has answered, with status 500, after it had queued the job.
const QUEUED_ANYWAY: [&str; 2] = ["key [executable]", "key [responseheader]"];
/// "User", as the platform's Russian texts begin with it.
const USER: &str = "пользовател";
/// Failures that users of the platform have reported, with what helped. A guess gets no row: it
/// goes in `docs/troubleshooting.md`, marked as one.
const REPORTED: [(&str, Remedy); 7] = [
    (
        "[400:validation] unable to perform this action",
        Remedy::RaiseCpuQuota,
    ),
    ("edge не развёрнут в указанном vdc", Remedy::MatchEdgeAndVdc),
    ("кол-во занятых ip", Remedy::FreeAddresses),
    ("getresourcerealmconfig", Remedy::AskAboutRealm),
    ("уже привязана к контрагенту", Remedy::UseLlmOrganization),
    ("не хватает нужного гранта", Remedy::RenewGrants),
    (
        "лимиты api-ключа не могут превышать",
        Remedy::LowerKeyLimits,
    ),
];

/// What an error body or a job's log says. Only the Go provider's habits attest these words.
pub(crate) fn classify(text: &str) -> Reason {
    let lower = text.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    let kind = if says(&WORKERS) {
        ReasonKind::Other
    } else if says(&EXISTS) {
        ReasonKind::AlreadyExists
    } else if says(&MISSING) {
        ReasonKind::Missing
    } else {
        ReasonKind::Other
    };
    let reported = REPORTED.into_iter().find(|(phrase, _)| says(&[phrase]));
    Reason {
        text: text.to_owned(),
        kind,
        remedy: reported.map(|(_, remedy)| remedy),
    }
}

impl Error {
    /// The platform's own words, without the call that they answer; empty if it gave none.
    pub(crate) fn reason_text(&self) -> &str {
        self.reason().map_or("", |reason| &reason.text)
    }

    /// Whether a plainer request might fare better. The server also refuses by throwing.
    pub(crate) fn may_refuse_request(&self) -> bool {
        self.is_refusal() || self.status() == Some(500)
    }

    /// Whether this is one of the failures of `run` after which the job is known to run.
    pub(crate) fn is_queued_anyway(&self) -> bool {
        let text = self.reason_text().to_lowercase();
        self.status() == Some(500) && QUEUED_ANYWAY.iter().any(|words| text.contains(words))
    }
}

/// Whether the platform's `text` names the parameter `code`.
pub(crate) fn mentions(text: &str, code: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| word == code)
}

impl Reason {
    /// Whether what is missing is one of `subjects`, and not a pod or a command.
    ///
    /// The subject stands before the phrase or, if nothing does, after it.
    pub(crate) fn misses(&self, subjects: &[String]) -> bool {
        let names_it = |text: &str| {
            let is_named = |word: &String| has_word(text, &word.to_lowercase());
            text.trim_start().starts_with(USER) || subjects.iter().any(is_named)
        };
        self.text.to_lowercase().lines().any(|line| {
            let mut around = MISSING.iter().filter_map(|phrase| line.split_once(phrase));
            around.any(|(before, after)| match before.rsplit(": ").next() {
                Some(subject) if !subject.trim().is_empty() => names_it(subject),
                _ => names_it(after),
            })
        })
    }
}

fn has_word(text: &str, word: &str) -> bool {
    let goes_on = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(goes_on) && !text[at + word.len()..].starts_with(goes_on)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_in_the_text_does_not_change_its_kind() {
        let cases = [
            (
                "database orchestrator already exists",
                ReasonKind::AlreadyExists,
            ),
            ("Пользователь не найден", ReasonKind::Missing),
            (
                "orchestrator communication error:404 not found",
                ReasonKind::Other,
            ),
        ];
        for (text, kind) in cases {
            assert_eq!(classify(text).kind, kind, "{text}");
        }
    }

    #[test]
    fn only_the_thing_itself_counts_as_missing() {
        let subjects = ["alice", "user"].map(str::to_owned);
        let says = |text| classify(text).misses(&subjects);
        let missing = [
            "role \"alice\" does not exist",
            "user not found",
            "not found: alice",
            "пользователь не найден",
        ];
        assert_eq!(missing.map(says), [true; 4]);
        let others = [
            "radosgw-admin: command not found",
            "pods \"pg-0\" not found",
            "секрет не найден в vault",
            "/bin/sh: 1: radosgw-admin: not found",
            "secrets \"rgw-admin-user\" not found",
        ];
        assert_eq!(others.map(says), [false; 5]);
    }
}
