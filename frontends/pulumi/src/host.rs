//! All that we guess about Pulumi, whose requests do not say why they are made.
//!
//! A wrong guess must make us do less: refuse, or forget in place of a delete.
//!
//! | Pulumi does this | So we |
//! |---|---|
//! | checks what the program declares, before all else | take a diff with no check for a question about stored inputs |
//! | checks with no old inputs before each create | take a delete in the same run for half of a replacement |
//! | deletes with no check before it, for the option `replace_with` | fail a later create of that resource which adopts what the delete has left |
//! | shows `--replace` as a plain create, also where it deletes first | promise no id for the adoption of a running instance that may be deleted |
//! | plans by a diff, and again by a create or an update | let only the first plan claim and warn |
//! | goes on to its deletes after a failure, under `--continue-on-error` | take each of them for the predecessor of what has failed |

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use nubes_sdk::unstable::resource::Definition;
use nubes_sdk::unstable::resource::model::Step;
use nubes_sdk::unstable::resource::model::{Fate, Limit};
use nubes_sdk::unstable::resource::own::{DELETE, SUSPENDED};
use nubes_sdk::unstable::resource::{Before, Plan};
use nubes_sdk::unstable::value::Lookup;
use nubes_sdk::unstable::value::Object;
use parking_lot::Mutex;

/// What has happened in this run so far.
#[derive(Default)]
pub struct Host {
    /// What Pulumi has asked about each resource that the program declares, by URN.
    heard: Mutex<HashMap<String, Heard>>,
    /// The id of each resource that a delete has left on the platform, by URN.
    left: Mutex<HashMap<String, String>>,
    has_failed: AtomicBool,
}

#[derive(Default)]
struct Heard {
    is_planned: bool,
    /// What a create would take the place of.
    predecessor: Predecessor,
    /// The limit that a diff has set, if it asked for a replacement.
    limit: Option<Limit>,
    /// The inputs of its create in this run.
    successor: Option<Object>,
    is_created: bool,
}

/// What was in the place of a resource that is created.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Predecessor {
    /// Nothing, as far as we can tell.
    #[default]
    Nothing,
    /// An entry of the stack, with its state while its destroy is yet to be planned.
    Replaced(Option<Object>),
    /// An unfinished create, which its delete has left for this one to continue.
    Unfinished(Object),
}

impl Predecessor {
    pub fn as_before(&self) -> Before<'_> {
        match self {
            Self::Nothing => Before::Nothing,
            Self::Replaced(state) => Before::Replaced(state.as_ref()),
            Self::Unfinished(state) => Before::Unfinished(state),
        }
    }
}

/// The replacement that a delete is half of.
#[derive(Debug, PartialEq)]
pub struct Replacement {
    /// The new resource's inputs.
    pub inputs: Object,
    /// Whether that is created already.
    pub is_created: bool,
    /// The most that the delete may do.
    pub limit: Limit,
}

impl Host {
    /// Notes the check of a resource that is in the stack.
    pub fn note_stored(&self, urn: &str) {
        self.with(urn, |heard| heard.predecessor = Predecessor::Replaced(None));
    }

    /// Notes the check before a create, and tells whether that overturns a planned update.
    pub fn note_new(&self, urn: &str, inputs: Object) -> bool {
        self.with(urn, |heard| {
            heard.successor = Some(inputs);
            let is_overturned = heard.is_planned && heard.limit.is_none();
            if is_overturned {
                heard.is_planned = false;
            }
            is_overturned
        })
    }

    /// Whether the program has declared it. A diff that comes earlier is about stored inputs.
    pub fn is_declared(&self, urn: &str) -> bool {
        self.heard.lock().contains_key(urn)
    }

    /// Notes a plan, and tells whether it is the first of something that the program declares.
    pub fn begin_plan(&self, urn: &str) -> bool {
        let mut all = self.heard.lock();
        let heard = all.get_mut(urn);
        heard.is_some_and(|it| !std::mem::replace(&mut it.is_planned, true))
    }

    /// Notes what the diff of a declared resource has planned for its `prior` state.
    pub fn note_diff(&self, urn: &str, prior: &Object, plan: &Plan) {
        let is_replacement = !plan.replace.is_empty();
        self.with(urn, |heard| {
            heard.limit = is_replacement.then(|| plan.limit.clone());
            heard.predecessor = Predecessor::Replaced((!is_replacement).then(|| prior.clone()));
        });
    }

    /// What a create takes the place of.
    pub fn predecessor(&self, urn: &str) -> Predecessor {
        let all = self.heard.lock();
        all.get(urn)
            .map(|it| it.predecessor.clone())
            .unwrap_or_default()
    }

    /// Notes that a create is carried out.
    pub fn note_create(&self, urn: &str) {
        self.with(urn, |heard| heard.is_created = true);
    }

    /// Notes that a create or an update has failed.
    pub fn note_failure(&self) {
        self.has_failed.store(true, Ordering::SeqCst);
    }

    /// Whether a delete may be of something whose successor has failed, or was skipped for a failure.
    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::SeqCst)
    }

    /// The replacement that a delete is half of. A further entry of that URN is simply removed.
    pub fn take_replacement(&self, urn: &str) -> Option<Replacement> {
        let mut all = self.heard.lock();
        let heard = all.get_mut(urn)?;
        Some(Replacement {
            inputs: heard.successor.take()?,
            is_created: heard.is_created,
            limit: heard.limit.clone().unwrap_or_default(),
        })
    }

    /// Notes that the delete half of a replacement has ended with `fate`.
    pub fn note_replaced(&self, urn: &str, old: &Object, fate: Option<Fate>) {
        let predecessor = match fate {
            Some(Fate::HandOver) => Predecessor::Unfinished(old.clone()),
            _ => Predecessor::Replaced(None),
        };
        self.with(urn, |heard| heard.predecessor = predecessor);
    }

    /// Notes that a delete has suspended or forgotten the resource with this id.
    pub fn note_left(&self, urn: &str, id: String) {
        self.left.lock().insert(urn.to_owned(), id);
    }

    /// Whether a create that ends with this id has only taken back what it was to replace.
    pub fn has_taken_back(&self, urn: &str, id: &str) -> bool {
        let left = self.left.lock();
        left.get(urn).is_some_and(|it| it.eq_ignore_ascii_case(id))
    }

    fn with<T>(&self, urn: &str, change: impl FnOnce(&mut Heard) -> T) -> T {
        change(self.heard.lock().entry(urn.to_owned()).or_default())
    }
}

/// Whether an instance that a preview would adopt may, in the run, be deleted and made anew.
///
/// One that is suspended keeps its id, since the plans of its users must see that it needs waking.
pub fn may_be_deleted_first(def: &Definition, inputs: &Object, steps: &[Step]) -> bool {
    let is_suspended = steps.contains(&Step::Resume) || inputs.at(SUSPENDED).is_true();
    def.parent().is_none() && inputs.at(DELETE).is_true() && !is_suspended
}

#[cfg(test)]
mod tests {
    use super::*;

    const URN: &str = "urn";

    #[derive(Debug, Clone, Copy)]
    enum Call {
        CheckStored,
        CheckNew,
        DiffUpdate,
        DiffReplace,
        Create,
        Delete(Fate),
    }

    fn old() -> Object {
        Object::from([("id".to_owned(), "old".into())])
    }

    fn after(calls: &[Call]) -> Host {
        let host = Host::default();
        let diff = |replace: Vec<_>| {
            host.begin_plan(URN);
            let plan = Plan {
                replace,
                ..Plan::default()
            };
            host.note_diff(URN, &old(), &plan);
        };
        for call in calls {
            match call {
                Call::CheckStored => host.note_stored(URN),
                Call::CheckNew => _ = host.note_new(URN, Object::new()),
                Call::DiffUpdate => diff(Vec::new()),
                Call::DiffReplace => diff(vec!["name".into()]),
                Call::Create => host.note_create(URN),
                Call::Delete(fate) => {
                    host.take_replacement(URN);
                    host.note_replaced(URN, &old(), Some(*fate));
                }
            }
        }
        host
    }

    #[test]
    fn a_create_knows_what_it_replaces_and_whether_its_plan_is_the_first() {
        use Call::*;
        use Predecessor::*;
        let cases: [(&[Call], _, _); 7] = [
            (&[], Nothing, false),
            (&[CheckNew], Nothing, true),
            (&[CheckStored, DiffReplace, CheckNew], Replaced(None), false),
            // The option replace_on_changes overturns a planned update.
            (
                &[CheckStored, DiffUpdate, CheckNew],
                Replaced(Some(old())),
                true,
            ),
            (
                &[CheckStored, DiffUpdate, CheckNew, Delete(Fate::Delete)],
                Replaced(None),
                true,
            ),
            // `pulumi up --replace` asks for no diff.
            (&[CheckNew, Delete(Fate::Delete)], Replaced(None), true),
            (&[CheckNew, Delete(Fate::HandOver)], Unfinished(old()), true),
        ];
        for (calls, predecessor, is_first_plan) in cases {
            let host = after(calls);
            assert_eq!(host.predecessor(URN), predecessor, "{calls:?}");
            assert_eq!(host.begin_plan(URN), is_first_plan, "{calls:?}");
        }
    }

    #[test]
    fn a_delete_is_half_of_a_replacement_only_beside_a_create_of_the_same_run() {
        use Call::*;
        // Whether the new one is created already, if it is a replacement.
        let cases: [(&[Call], _); 5] = [
            (&[], None),
            (&[CheckStored, DiffUpdate], None),
            (&[CheckStored, DiffReplace, CheckNew], Some(false)),
            (&[CheckNew, Create], Some(true)),
            (&[CheckNew, Create, Delete(Fate::Delete)], None),
        ];
        for (calls, expected) in cases {
            let replacement = after(calls).take_replacement(URN);
            assert_eq!(replacement.map(|it| it.is_created), expected, "{calls:?}");
        }
    }
}
