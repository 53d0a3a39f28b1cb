//! What is known of a resource on the platform. Only `observe` makes these.

use std::fmt;
use std::sync::Arc;

use super::decision::Step;
use crate::client::Instance;
use crate::contract::{Condition, Level, OperationSpec};
use crate::resource::ledger::{Thing, Undo};
use crate::resource::schema::Params;
use crate::value::Place;
use crate::{Error, InstanceUid, Path};

/// One fact. Not seen is not empty: the decision cannot mistake one for the other.
#[derive(Debug, Clone)]
pub enum Seen<T> {
    /// It was read.
    Yes(T),
    /// Nobody has looked.
    NotAsked,
    /// The read failed.
    Failed(Error),
}

impl<T> Seen<T> {
    /// The fact, if it was read.
    pub fn get(&self) -> Option<&T> {
        match self {
            Self::Yes(fact) => Some(fact),
            Self::NotAsked | Self::Failed(_) => None,
        }
    }
}

/// A fact that costs reads, so that the decision has to ask for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// [`Facts::anchor`], and with it [`Facts::sight`].
    Anchor,
    /// [`Facts::forms`].
    Forms,
    /// [`Facts::unsendable`].
    Unsendable,
    /// [`Facts::broken_rules`].
    Rules,
    /// [`Facts::contents`].
    Contents,
    /// [`Facts::users`].
    Users,
    /// [`Facts::namesakes`].
    Namesakes,
}

/// All that is known of one resource.
#[derive(Debug, Clone)]
pub struct Facts {
    /// Whether it is there, with which values, and the evidence of whose it is.
    pub sight: Seen<Sight>,
    /// The instance on which its jobs run, if there is one yet.
    pub anchor: Seen<Option<Arc<Instance>>>,
    /// The references that match nothing.
    pub missing: Vec<Missing>,
    /// This installation's forms of its operations, which list the allowed values.
    pub forms: Seen<Forms>,
    /// Why its modifying job could not be put together, as when a masked secret is not given.
    pub unsendable: Seen<Vec<Error>>,
    /// The rules of the services overlay about other instances that its job would break.
    pub broken_rules: Seen<Vec<BrokenRule>>,
    /// What a delete would take along.
    pub contents: Seen<Contents>,
    /// What cannot do without it.
    pub users: Seen<Vec<Neighbour>>,
    /// The instances of its name that its jobs would also hit.
    pub namesakes: Seen<Vec<Neighbour>>,
    /// What this apply has tried so far.
    pub history: History,
}

impl Facts {
    /// The facts before anything is read.
    pub fn not_asked(history: History) -> Self {
        Self {
            sight: Seen::NotAsked,
            anchor: Seen::NotAsked,
            missing: Vec::new(),
            forms: Seen::NotAsked,
            unsendable: Seen::NotAsked,
            broken_rules: Seen::NotAsked,
            contents: Seen::NotAsked,
            users: Seen::NotAsked,
            namesakes: Seen::NotAsked,
            history,
        }
    }

    /// The anchor, if it exists and was read.
    pub fn live(&self) -> Option<&Arc<Instance>> {
        self.anchor.get()?.as_ref()
    }
}

/// The resource itself, as its anchor or its refreshed state shows it.
#[derive(Debug, Clone)]
pub struct Sight {
    /// Whether it is there.
    pub existence: Existence,
    /// Its values, as far as they are shown.
    pub values: Params,
    /// Its status, if it has one.
    pub status: String,
    /// The other variants under its name, such as a DNS name's records of other types.
    pub variants: Vec<String>,
    /// What tells whose it is.
    pub evidence: Evidence,
    /// For a destroy that sets parameters back, what it sets.
    pub undo: Option<Undo>,
}

impl Sight {
    /// A resource with these values, and no evidence that it is ours.
    pub fn new(existence: Existence, values: Params) -> Self {
        Self {
            existence,
            values,
            status: String::new(),
            variants: Vec::new(),
            evidence: Evidence::default(),
            undo: None,
        }
    }

    /// No such resource.
    pub fn absent() -> Self {
        Self::new(Existence::Absent, Params::default())
    }
}

/// Whether a resource is there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Existence {
    /// It is not.
    Absent,
    /// An instance is listed, but its create has not succeeded.
    Empty,
    /// The platform does not show it either way.
    Unlisted,
    /// It is.
    Present,
    /// It is, and is suspended.
    Suspended,
}

impl Existence {
    /// Whether it is known to be there.
    pub fn is_there(self) -> bool {
        matches!(self, Self::Present | Self::Suspended)
    }
}

/// What tells whose a resource is. The default proves nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Evidence {
    /// What the caller's own record shows.
    pub record: Record,
    /// Another entry of the same state that holds it.
    pub rival: Option<Rival>,
    /// Whether a job is queued or running on its anchor.
    pub is_busy: bool,
    /// Whether it only sets values, and none that it would overwrite is in effect.
    pub is_vacant: bool,
    /// Whether a change adds an entry that is in effect already, with another value.
    pub takes_over_more: bool,
    /// Whether it is the very thing that the caller's replacement destroys.
    pub is_replaced: bool,
    /// Whether only a job has shown that it exists.
    pub is_shown_by_a_job: bool,
}

/// What the caller's own record shows of a resource.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Record {
    /// Nothing, or that the caller's create has not made it.
    #[default]
    None,
    /// It is in the caller's state, or the caller has pointed at it.
    Stored,
    /// The caller's create job has made it.
    Made,
    /// The caller's create job has not ended.
    Pending,
    /// The caller's create job has failed, and may have made it all the same.
    InDoubt,
}

/// How another entry of the same state holds a resource.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rival {
    /// It has it in its state, or has just made it.
    Holds,
    /// It has adopted it in this very run.
    HasAdopted,
}

/// A reference that matches nothing.
#[derive(Debug, Clone, PartialEq)]
pub struct Missing {
    /// The attribute.
    pub attribute: Path,
    /// The name or the UUID in it.
    pub text: String,
}

/// An installation's forms of a resource's operations, where they can be had.
#[derive(Debug, Clone, Default)]
pub struct Forms {
    /// That of the operation that creates it.
    pub create: Option<Arc<OperationSpec>>,
    /// That of the operation that changes it.
    pub modify: Option<Arc<OperationSpec>>,
}

/// A rule of the services overlay that does not hold.
#[derive(Debug, Clone, PartialEq)]
pub struct BrokenRule {
    /// What is wrong, such as `username is "admin".` It may be empty.
    pub finding: String,
    /// The rule, as a sentence.
    pub says: String,
    /// What follows from it.
    pub level: Level,
    /// The attribute at fault; empty if there is none.
    pub attribute: Path,
    /// Whether it is about another instance, which a plan may not have known.
    pub is_about_another: bool,
}

impl BrokenRule {
    /// `rule`, broken by the value at `place`, of which `predicate` says what is wrong.
    pub fn new(rule: &Condition, place: &Place, predicate: &str) -> Self {
        Self {
            finding: match predicate {
                "" => String::new(),
                _ => place.error(predicate).message().to_owned(),
            },
            says: Self::sentence(rule),
            level: rule.level,
            attribute: place.path.clone(),
            is_about_another: false,
        }
    }

    /// What `rule` says, and the name by which it can be switched off.
    pub fn sentence(rule: &Condition) -> String {
        match rule.name.as_str() {
            "" => rule.says.clone(),
            name => format!("{} [rule {name}]", rule.says),
        }
    }

    /// All of `rules`, as sentences.
    pub fn list(rules: &[Self]) -> String {
        Vec::from_iter(rules.iter().map(Self::to_string)).join(" ")
    }
}

impl fmt::Display for BrokenRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.finding, self.says).trim_start())
    }
}

/// What lies inside an instance.
#[derive(Debug, Clone, Default)]
pub struct Contents {
    /// The data and the instances that the platform shows.
    pub shown: Vec<Neighbour>,
    /// The types of data that it may hold, and that the platform does not list.
    pub unlisted: Vec<String>,
    /// How many of each disposable type it holds.
    pub disposable: Vec<(String, usize)>,
}

impl Contents {
    /// All of it, as messages name it.
    pub fn labels(&self) -> Vec<String> {
        let shown = self.shown.iter().map(|it| it.label.clone());
        let unlisted = self
            .unlisted
            .iter()
            .map(|it| format!("every {it} (the platform does not list those)"));
        let counted = self
            .disposable
            .iter()
            .map(|(name, count)| format!("{count} {name}"));
        shown.chain(unlisted).chain(counted).collect()
    }
}

/// Something that lies in a resource, needs it or shares its name.
#[derive(Debug, Clone, PartialEq)]
pub struct Neighbour {
    /// What it is.
    pub thing: Thing,
    /// How a message names it.
    pub label: String,
    /// The instances that it lies in, between itself and the resource.
    pub within: Vec<InstanceUid>,
    /// Whether it only may, because the platform does not show where it is.
    pub is_doubtful: bool,
    /// Whether it uses a part of a quota, which the platform then refuses to lower.
    pub has_a_share: bool,
}

impl Neighbour {
    /// One that the platform shows, with nothing in between.
    pub fn new(thing: Thing, label: String) -> Self {
        Self {
            thing,
            label,
            within: Vec::new(),
            is_doubtful: false,
            has_a_share: false,
        }
    }

    /// Their labels as a list in a sentence. A long list is cut short.
    pub fn list(all: &[Self]) -> String {
        const SHOWN: usize = 20;
        let mut labels = Vec::from_iter(all.iter().take(SHOWN).map(|it| it.label.clone()));
        if all.len() > SHOWN {
            labels.push(format!("and {} more", all.len() - SHOWN));
        }
        labels.join(", ")
    }
}

/// The steps that one apply has tried, in order.
#[derive(Debug, Clone, Default)]
pub struct History(pub Vec<Attempt>);

/// One step that was tried.
#[derive(Debug, Clone)]
pub struct Attempt {
    /// The step.
    pub step: Step,
    /// Why the platform declined it, unless it was carried out.
    pub declined: Option<Error>,
    /// Whether it turned out to have nothing to do, and so changed nothing.
    pub was_needless: bool,
}

impl History {
    /// The steps that were carried out.
    pub fn done(&self) -> impl Iterator<Item = &Step> {
        let done = self.0.iter().filter(|it| it.declined.is_none());
        done.map(|it| &it.step)
    }

    /// Those of them that changed something.
    pub fn effective(&self) -> impl Iterator<Item = &Step> {
        let done = self.0.iter().filter(|it| it.declined.is_none());
        let needed = done.filter(|it| it.step.writes() && !it.was_needless);
        needed.map(|it| &it.step)
    }

    /// Whether `step` was carried out.
    pub fn has_done(&self, step: &Step) -> bool {
        self.done().any(|it| it == step)
    }

    /// Each of the platform's reasons for declining `step`.
    pub fn declines(&self, step: &Step) -> Vec<&Error> {
        let tries = self.0.iter().filter(|it| it.step == *step);
        tries.filter_map(|it| it.declined.as_ref()).collect()
    }
}
