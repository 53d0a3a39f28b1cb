//! What people do with the `nubes` command.

use super::{Draft, events};
use crate::model::{Block, Kind, Role, Values};
use crate::script::{At, Call, Command, Errand, Event, Host, Line, Selection};

type Action = fn(&mut Draft) -> Option<()>;

/// The name, the weight and the function.
const ACTIONS: &[(&str, u32, Action)] = &[
    ("nubes create", 6, create),
    ("nubes run", 3, run),
    ("nubes rotate", 3, rotate),
    ("nubes", 3, for_many),
    ("nubes delete", 4, delete),
    ("nubes delete", 3, delete_contested),
    ("nubes leftovers", 1, clear_leftovers),
    ("break a rule", 1, break_rule),
];

pub fn write(draft: &mut Draft, commands: usize) {
    while draft.runs() < commands {
        // A delete may have left little, so the account is built up again, at no cost.
        while draft.configuration.blocks.len() < 3 {
            if let Some(kind) = draft.kind(|it| it.role != Role::Operation) {
                draft.add(kind, 0, &Values::new());
                draft.build_in_portal();
            }
        }
        draft.pick_action(ACTIONS)(draft);
    }
}

impl Draft {
    pub(super) fn command(&mut self, command: Command) {
        let event = events::draw(self);
        self.jobs.clear();
        self.write(Line::Nubes { command, event });
    }

    fn create_by_command(&mut self, kind: &'static Kind, extra: &Values) {
        let label = self.add(kind, 0, extra).label;
        let own = self.jobs.pop();
        self.build_in_portal();
        self.jobs.extend(own);
        self.command(Command::Create { label, yes: false });
    }

    /// One instance, or all of its kind. `verb` is expected of them.
    fn selection(&mut self, verb: &'static str) -> Option<Selection> {
        let fits = |it: &Block| it.kind.is_instance() && (it.kind.suspends || verb == "delete");
        let block = self.block_preferring(fits, |it| it.kind.is_container())?;
        let mut names = self
            .configuration
            .name_of(block.kind, &block.values)
            .instance;
        if self.chance(0.3) {
            names = format!("{}-*", names.split('-').next()?);
        }
        self.jobs.push((block, verb));
        Some(Selection::of_names(names))
    }
}

fn create(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|it| !matches!(it.role, Role::Modifier { .. }))?;
    draft.create_by_command(kind, &Values::new());
    Some(())
}

fn break_rule(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|it| it.name_attribute().is_some() && !it.breaks.is_empty())?;
    let patch = draft.pick(&kind.breaks)?;
    draft.create_by_command(kind, &patch);
    let label = draft.configuration.blocks.last()?.label.clone();
    draft.write(Line::Remove(label));
    Some(())
}

fn run(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|it| it.kind.name_attribute().is_some())?;
    let label = block.label.clone();
    if block.kind.is_instance()
        && let Some(values) = draft.maybe_pick(0.7, &block.kind.changes)
    {
        draft.jobs.push((block, "modify"));
        draft.command(Command::Modify { label, values });
    } else {
        draft.jobs.push((block, "delete"));
        let yes = draft.chance(0.7);
        draft.command(Command::RunDelete {
            label: label.clone(),
            yes,
        });
        draft.write(Line::Remove(label));
    }
    Some(())
}

fn rotate(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|it| it.kind.rotates)?;
    draft.jobs.push((block.clone(), "delete"));
    draft.jobs.push((block.clone(), "create"));
    draft.command(Command::Rotate(block.label));
    Some(())
}

/// Suspends some instances, and mostly resumes them. A team with a state may also delete one.
pub fn for_many(draft: &mut Draft) -> Option<()> {
    if draft.host != Host::Nubes && draft.chance(0.3) {
        return delete(draft);
    }
    let selection = draft.selection("suspend")?;
    draft.command(Command::Suspend(selection.clone()));
    if draft.chance(0.7) {
        draft.command(Command::Resume(selection));
    }
    Some(())
}

fn delete(draft: &mut Draft) -> Option<()> {
    let selection = draft.selection("delete")?;
    let label = draft.jobs.last()?.0.label.clone();
    let with_contents = draft.chance(0.4);
    draft.command(Command::Delete {
        selection,
        with_contents,
    });
    if draft.host == Host::Nubes {
        draft.write(Line::Remove(label));
    }
    Some(())
}

/// Deletes a new, empty instance, which a colleague means to use.
fn delete_contested(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|it| it.is_instance() && it.is_container())?;
    let block = draft.add(kind, 0, &Values::new());
    draft.build_in_portal();
    let names = draft.configuration.name_of(kind, &block.values).instance;
    let command = Command::Delete {
        selection: Selection::of_names(names),
        with_contents: draft.chance(0.4),
    };
    let event = events::colleague(draft, &block, "delete");
    draft.write(Line::Nubes { command, event });
    draft.write(Line::Remove(block.label));
    Some(())
}

/// Deletes all that is `not created`, while a colleague may be creating something.
fn clear_leftovers(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|it| it.is_instance())?;
    let label = draft.add(kind, 0, &Values::new()).label;
    draft.jobs.pop();
    draft.build_in_portal();
    let event = Event::Colleague {
        at: At {
            call: draft.pick(&[Call::Start, Call::Any])?,
            skip: 0,
        },
        does: Errand::Create(label),
        lasts: draft.rng.usize(..6),
    };
    let selection = Selection {
        status: Some("not created".to_owned()),
        ..Selection::of_names("*")
    };
    let command = Command::Delete {
        selection,
        with_contents: false,
    };
    let event = Some(event);
    draft.write(Line::Nubes { command, event });
    Some(())
}
