//! The decisions as tables. Nothing here reads or writes.

mod destroy;
mod guards;
mod ownership;
mod present;
mod rules;

use std::sync::{Arc, LazyLock};

use serde_json::{Value as Json, json};

use super::{Case, decide};
use crate::cloud::load::load_engine;
use crate::resource::model::*;
use crate::resource::{Definition, Engine, OnDestroy};
use crate::value::{Object, Value};
use crate::{Error, ErrorKind, InstanceUid};

static ENGINE: LazyLock<Engine> = LazyLock::new(|| load_engine().unwrap());

fn def(name: &str) -> &'static Definition {
    ENGINE.get(name).unwrap().def()
}

fn object(json: &Json) -> Object {
    Value::from(json).as_object().unwrap().clone()
}

fn uid(digit: char) -> InstanceUid {
    InstanceUid::parse(&"xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace('x', &digit.to_string()))
        .unwrap()
}

fn failure() -> Error {
    Error::new(ErrorKind::Rejected, "no")
}

/// A resource of the type `name` that is ours, with all facts seen and nothing around it.
#[derive(Clone)]
struct Given {
    def: &'static Definition,
    phase: Phase,
    facts: Facts,
}

impl Given {
    fn new(name: &str, existence: Existence, live: &Json) -> Self {
        let def = def(name);
        let mut sight = Sight::new(existence, def.fields.values(&object(live)));
        sight.evidence.record = Record::Stored;
        let facts = Facts {
            sight: Seen::Yes(sight),
            anchor: Seen::Yes(None),
            forms: Seen::Yes(Forms::default()),
            unsendable: Seen::Yes(Vec::new()),
            broken_rules: Seen::Yes(Vec::new()),
            contents: Seen::Yes(Contents::default()),
            users: Seen::Yes(Vec::new()),
            namesakes: Seen::Yes(Vec::new()),
            ..Facts::not_asked(History::default())
        };
        Self {
            def,
            phase: Phase::Apply,
            facts,
        }
    }

    fn present(name: &str) -> Self {
        Self::new(name, Existence::Present, &json!({}))
    }

    fn sight(&mut self) -> &mut Sight {
        match &mut self.facts.sight {
            Seen::Yes(sight) => sight,
            _ => panic!("it is not seen"),
        }
    }

    /// Gives it an anchor with this status and these operations on offer.
    fn anchor(&mut self, status: &str, operations: &[&str]) {
        let anchor = crate::client::Instance {
            status: status.to_owned(),
            operations: operations
                .iter()
                .map(|it| ((*it).to_owned(), Default::default()))
                .collect(),
            uid: uid('0'),
            name: "anchor".to_owned(),
            descr: String::new(),
            service: crate::ServiceId(1),
            is_created: true,
            is_deleted: false,
            busy: false,
            in_progress: false,
            params: Default::default(),
            out: Default::default(),
            vault: Default::default(),
        };
        self.facts.anchor = Seen::Yes(Some(Arc::new(anchor)));
    }

    fn decide(
        &self,
        attributes: &Object,
        prior: Prior<'_>,
        want: Want<'_>,
    ) -> Result<Decision, Refusal> {
        decide(Case {
            def: self.def,
            request: &Request {
                attributes,
                prior,
                want,
            },
            phase: self.phase,
            facts: &self.facts,
        })
    }

    fn wanted(&self, goal: Goal, config: &Json) -> Result<Decision, Refusal> {
        let attributes = object(config);
        let wanted = Wanted {
            goal,
            values: self.def.fields.values(&attributes),
            written: self.def.fields.values(&attributes),
            suspended: config["suspended"].as_bool(),
            ..Wanted::default()
        };
        self.decide(&attributes, Prior::Nothing, wanted.into())
    }

    fn removed(&self, flags: &Json, removal: Removal<'_>) -> Result<Decision, Refusal> {
        let stored = object(flags);
        self.decide(&stored, Prior::Stored(&stored), Want::Absent(removal))
    }
}

fn under(mode: OnDestroy) -> Removal<'static> {
    Removal {
        mode,
        ..Removal::default()
    }
}

/// The name of an enum's variant.
fn variant(value: &impl std::fmt::Debug) -> String {
    let text = format!("{value:?}");
    text.split(|it: char| !it.is_alphabetic())
        .next()
        .unwrap()
        .to_owned()
}

/// A decision in a few words: `no:` a refusal, `ask:` a question, `unless:` an obstacle, or else the
/// steps, or the fate if there are none.
fn words(decision: Result<Decision, Refusal>) -> String {
    let decision = match decision {
        Ok(decision) => decision,
        Err(refusal) => return format!("no:{}", variant(&refusal)),
    };
    if let Some(question) = decision.questions.first() {
        return format!("ask:{question:?}");
    }
    if let Some(obstacle) = decision.obstacles.first() {
        return format!("unless:{}", variant(obstacle));
    }
    match (&decision.steps[..], decision.limit.fate) {
        ([], Some(fate @ (Fate::Forget(_) | Fate::HandOver))) => variant(&fate),
        ([], _) => "-".to_owned(),
        (steps, _) => Vec::from_iter(steps.iter().map(variant)).join("+"),
    }
}

fn notices(decision: Result<Decision, Refusal>) -> Vec<String> {
    decision.unwrap().notices.iter().map(variant).collect()
}
