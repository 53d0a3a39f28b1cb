//! What people do with a state. To add an action, write its function and give it a row.

mod edits;
mod removals;
mod sharing;

use super::{Draft, commands};
use crate::model::{Block, Role, Values, own};
use crate::script::{Line, Mode};

/// Writes some lines. It gives `None` if there is nothing to do it to.
type Action = fn(&mut Draft) -> Option<()>;

/// The name, the weight and the function.
const ACTIONS: &[(&str, u32, Action)] = &[
    ("create", 4, edits::create),
    ("change", 5, edits::change),
    ("change fixed", 5, edits::change_fixed),
    ("remove", 4, removals::remove),
    ("rename", 4, removals::rename),
    ("count", 2, edits::count),
    ("flags", 2, edits::flags),
    ("-replace", 3, removals::replace),
    ("half replaced", 2, removals::half_replace),
    ("-target", 2, edits::target),
    ("unknown", 2, edits::unknown),
    ("suspend", 2, edits::suspend),
    ("night", 2, edits::night),
    ("rotate", 4, edits::rotate),
    ("destroy", 5, removals::destroy),
    ("twin", 2, sharing::twin),
    ("second state", 3, sharing::second_state),
    ("colleague first", 2, sharing::colleague_first),
    ("colleague helps", 2, sharing::colleague_helps),
    ("drift", 2, sharing::drift),
    ("nubes", 1, commands::for_many),
    ("break a rule", 2, edits::break_rule),
];

pub fn write(draft: &mut Draft, runs: usize) {
    for _ in 0..draft.rng.usize(2..=3) {
        let kind = draft.kind(|_| true).expect("a theme has kinds");
        draft.add(kind, 0, &Values::new());
    }
    draft.apply(0);
    while draft.runs() < runs {
        let was_left = matches!(draft.lines.last(), Some(Line::Apply(run)) if run.leave);
        if was_left && draft.chance(0.5) {
            draft.action = "destroy";
            removals::destroy(draft);
        } else {
            draft.pick_action(ACTIONS)(draft);
        }
    }
}

impl Draft {
    fn set(&mut self, block: &Block, patch: &Values) {
        self.numbers += 1;
        let values = self.numbered(patch);
        let label = block.label.clone();
        self.write(Line::Set { label, values });
    }

    /// Notes that `verb` is likely to be done to `block` and to all that refers to it.
    fn expect_with_users(&mut self, block: &Block, verb: &'static str) {
        self.jobs.push((block.clone(), verb));
        for user in self.configuration.users_of(&block.label) {
            self.expect_with_users(&user, verb);
        }
    }

    /// Notes the job that the removal of `block` is likely to start, if any.
    fn expect_removal(&mut self, block: &Block, mode: Option<Mode>) {
        let deletes = match mode {
            Some(mode) => !mode.deletes_nothing(),
            None => block.is_on(own::DELETE) || !block.kind.suspends,
        };
        if block.kind.role != Role::Operation && !block.is_on(own::KEEP) {
            self.jobs
                .push((block.clone(), if deletes { "delete" } else { "suspend" }));
        }
    }

    fn edit_in_place(&mut self) -> Option<Block> {
        let block = self.block_preferring(
            |it| !it.kind.changes.is_empty(),
            |it| !it.kind.is_instance(),
        )?;
        let patch = self.pick(&block.kind.changes)?;
        self.set(&block, &patch);
        self.jobs.push((block.clone(), "modify"));
        Some(block)
    }

    /// The patch that gives `block` another name, and other unique values.
    fn new_name(&self, block: &Block) -> Option<Values> {
        if block.repetition().is_some() {
            return None;
        }
        let name = block.kind.name_attribute()?;
        let mut patch = block.kind.values.clone();
        patch.retain(|key, _| key == name || block.kind.unique.contains(key));
        Some(patch)
    }

    /// A change of a fixed value, or of the name.
    fn fixed_patch(&mut self, block: &Block) -> Option<Values> {
        let mut patches = block.kind.fixed.clone();
        patches.extend(self.new_name(block));
        self.pick(&patches)
    }
}
