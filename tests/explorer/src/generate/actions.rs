//! What people do with a state. To add an action, write its function and give it a row.

use serde_json::{Value, json};

use super::blocks::victim;
use super::{Draft, commands, events};
use crate::model::values::{self, Values, object};
use crate::model::{Block, Kind, Renaming, Role, option, own};
use crate::script::{Errand, Host, Line, Mode, Run};

/// Writes some lines. It gives `None` if there is nothing to do it to.
type Action = fn(&mut Draft) -> Option<()>;

/// The name, the weight and the function.
const ACTIONS: &[(&str, u32, Action)] = &[
    ("create", 6, create),
    ("change", 5, change),
    ("change fixed", 5, change_fixed),
    ("remove", 4, remove),
    ("rename", 4, rename),
    ("count", 2, count),
    ("flags", 2, flags),
    ("-replace", 3, replace),
    ("-target", 1, target),
    ("unknown", 1, unknown),
    ("suspend", 2, suspend),
    ("destroy", 5, destroy),
    ("twin", 2, twin),
    ("second state", 2, second_state),
    ("colleague first", 2, colleague_first),
    ("drift", 2, drift),
    ("nubes", 1, commands::for_many),
    ("break a rule", 2, break_rule),
];

pub fn write(draft: &mut Draft, runs: usize) {
    for _ in 0..draft.rng.usize(2..=3) {
        let kind = draft.kind(|_| true).expect("a theme has kinds");
        draft.add(kind, 0, &Values::new());
    }
    draft.apply(0);
    while draft.runs() < runs {
        let was_left = matches!(draft.lines.last(), Some(Line::Apply(run)) if run.leave);
        if was_left && draft.chance(0.4) {
            draft.action = "destroy";
            destroy(draft);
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

    fn edit_in_place(&mut self) -> Option<Block> {
        let block = self.block(|it| !it.kind.changes.is_empty())?;
        let patch = self.pick(&block.kind.changes)?;
        self.set(&block, &patch);
        self.jobs.push((block.clone(), "modify"));
        Some(block)
    }

    /// A change of a fixed value, or of the name.
    fn fixed_patch(&mut self, block: &Block) -> Option<Values> {
        let name = block.kind.name_attribute()?;
        let mut patches = block.kind.fixed.clone();
        let mut renamed = object(json!({name: block.kind.values[name]}));
        for unique in &block.kind.unique {
            renamed.insert(unique.clone(), block.kind.values[unique].clone());
        }
        if block.repetition().is_none() {
            patches.extend([renamed.clone(), renamed]);
        }
        self.pick(&patches)
    }
}

fn create(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|_| true)?;
    let block = draft.add(kind, 0, &Values::new());
    let run = draft.run(0);
    let is_left = run.leave;
    draft.write(Line::Apply(run));
    // Somebody who sees the failure makes it by hand.
    if is_left && draft.chance(0.6) {
        draft.write(Line::Colleague(Errand::Create(block.label)));
        draft.apply(0);
    }
    Some(())
}

fn change(draft: &mut Draft) -> Option<()> {
    let block = draft.edit_in_place()?;
    if draft.chance(0.3) {
        draft.edit_in_place();
    }
    draft.apply(block.state);
    Some(())
}

fn change_fixed(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|it| it.kind.name_attribute().is_some())?;
    let patch = draft.fixed_patch(&block)?;
    draft.set(&block, &patch);
    draft.expect_with_users(&block, "create");
    draft.jobs.push((block.clone(), "delete"));
    let mut run = draft.run(block.state);
    run.mode = mode_by_mistake(draft);
    draft.write(Line::Apply(run));
    Some(())
}

/// A mode is meant for one command, and is now and then left on.
fn mode_by_mistake(draft: &mut Draft) -> Option<Mode> {
    if draft.chance(0.12) {
        mode(draft)
    } else {
        None
    }
}

fn mode(draft: &mut Draft) -> Option<Mode> {
    // Pulumi refuses `delete`.
    let delete = (draft.host != Host::Pulumi).then_some(Mode::Delete);
    draft.pick(&[
        None,
        Some(Mode::Freeze),
        Some(Mode::Freeze),
        Some(Mode::Rollback),
        delete,
        delete,
    ])?
}

fn remove(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|_| true)?;
    draft.expect_with_users(&block, "delete");
    let mut run = draft.run(block.state);
    draft.write(Line::Remove(block.label));
    if draft.chance(0.4) {
        run.mode = mode(draft);
    }
    run.repeat_plan = draft.rng.usize(..2);
    draft.write(Line::Apply(run));
    Some(())
}

fn rename(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|_| true)?;
    let removed = if draft.host == Host::Pulumi {
        Renaming::Moved
    } else {
        Renaming::Removed
    };
    let how = draft.pick(&[Renaming::Untold, Renaming::Untold, Renaming::Moved, removed])?;
    let label = block.label.clone();
    draft.write(Line::Rename { label, how });
    let mut patch = Values::new();
    if how != Renaming::Moved && block.kind.name_attribute().is_some() && draft.chance(0.5) {
        patch.insert(own::ADOPT.to_owned(), true.into());
    }
    if draft.chance(0.3) {
        patch.insert(option::ALIAS.to_owned(), true.into());
    }
    if !patch.is_empty() {
        draft.set(&block, &patch);
    }
    draft
        .jobs
        .extend([(block.clone(), "create"), (block.clone(), "delete")]);
    let mut run = draft.run(block.state);
    run.repeat_plan = draft.rng.usize(..2);
    draft.write(Line::Apply(run));
    Some(())
}

/// Adds a block with `count` or `for_each`, or changes the list of one.
fn count(draft: &mut Draft) -> Option<()> {
    let new_name = |draft: &mut Draft, kind: &Kind| {
        draft.numbers += 1;
        Some(draft.numbered(&kind.values)[kind.name_attribute()?].clone())
    };
    let Some(block) = draft.block(|it| it.repetition().is_some()) else {
        let is_leaf =
            |it: &Kind| it.unique.is_empty() && !values::references(&it.values).is_empty();
        let kind = draft.kind(|it| it.name_attribute().is_some() && is_leaf(it))?;
        let key = draft.pick(&[option::COUNT, option::FOR_EACH])?;
        let names = [new_name(draft, kind)?, new_name(draft, kind)?];
        draft.add(kind, 0, &object(json!({key: names})));
        draft.apply(0);
        return Some(());
    };
    let (key, names) = block.repetition()?;
    let mut names = names.clone();
    let place = draft.rng.usize(..names.len());
    if names.len() > 1 && draft.chance(0.6) {
        names.remove(place);
    } else {
        names.insert(place, new_name(draft, block.kind)?);
    }
    draft.set(&block, &object(json!({key: names})));
    draft
        .jobs
        .extend([(block.clone(), "create"), (block.clone(), "delete")]);
    draft.apply(block.state);
    Some(())
}

/// Changes a destroy flag. Now and then it is not applied before the next action.
fn flags(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|it| it.kind.name_attribute().is_some())?;
    let mut patches = vec![
        json!({own::DELETE: true, own::KEEP: null, own::SUSPEND: null}),
        json!({own::DELETE: null}),
        json!({own::DELETE: null, own::KEEP: true}),
    ];
    if block.kind.suspends {
        patches.push(json!({own::DELETE: null, own::SUSPEND: false}));
        patches.push(json!({own::DELETE_CONTENTS: !block.is_on(own::DELETE_CONTENTS)}));
    }
    let patch = object(draft.pick(&patches)?);
    draft.set(&block, &patch);
    if draft.chance(0.6) {
        draft.apply(block.state);
    }
    Some(())
}

fn replace(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|_| true)?;
    draft.expect_with_users(&block, "create");
    draft.jobs.push((block.clone(), "delete"));
    let mut run = draft.run(block.state);
    run.replace = Some(block.label);
    run.mode = mode_by_mistake(draft);
    draft.write(Line::Apply(run));
    Some(())
}

/// Makes two edits, and applies one.
fn target(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|_| true)?;
    let added = draft.add(kind, 0, &Values::new());
    let changed = draft.edit_in_place().unwrap_or(added.clone());
    let block = draft.pick(&[added, changed])?;
    let mut run = draft.run(block.state);
    run.target = Some(block.label);
    draft.write(Line::Apply(run));
    Some(())
}

/// Makes a value unknown at plan, with or without a change of it.
fn unknown(draft: &mut Draft) -> Option<()> {
    draft.host.cli()?;
    let block = draft.block(|it| it.repetition().is_none())?;
    let mut patches = block.kind.changes.clone();
    patches.extend(draft.fixed_patch(&block));
    let mut patch = draft.pick(&patches)?;
    let is_written = |key: &String| block.values.contains_key(key);
    let attribute = patch.keys().next()?.clone();
    if is_written(&attribute) && draft.chance(0.3) {
        patch.clear();
    }
    patch.insert(option::UNKNOWN.to_owned(), attribute.into());
    draft.set(&block, &patch);
    draft.jobs.push((block.clone(), "modify"));
    draft.apply(block.state);
    Some(())
}

/// Turns `suspended`, often with another edit in the same apply.
fn suspend(draft: &mut Draft) -> Option<()> {
    let asleep = draft.block(|it| it.is_on(own::SUSPENDED));
    let block = asleep.or_else(|| draft.block(|it| it.kind.suspends))?;
    let suspends = !block.is_on(own::SUSPENDED);
    draft.set(&block, &object(json!({own::SUSPENDED: suspends})));
    draft
        .jobs
        .push((block.clone(), if suspends { "suspend" } else { "resume" }));
    match draft.rng.usize(..4) {
        0 => remove(draft),
        1 => create(draft),
        _ => {
            draft.apply(block.state);
            Some(())
        }
    }
}

/// A destroy in some mode, and the way back.
fn destroy(draft: &mut Draft) -> Option<()> {
    let state = draft.block(|_| true)?.state;
    let mode = mode(draft);
    if draft.host == Host::Pulumi && mode.is_some() {
        draft.write(Line::Apply(Run {
            state,
            mode,
            ..Run::default()
        }));
    }
    let blocks = Vec::from_iter(draft.configuration.in_state(state).cloned());
    let verb = if mode.is_some_and(Mode::deletes_nothing) {
        "suspend"
    } else {
        "delete"
    };
    draft
        .jobs
        .extend(blocks.iter().map(|it| (it.clone(), verb)));
    let mut run = draft.run(state);
    run.mode = mode;
    run.repeat_plan = usize::from(draft.chance(0.3));
    draft.write(Line::Destroy(run));

    draft.action = "way back";
    for errand in blocks.iter().filter_map(|it| victim(it.kind, &it.values)) {
        // Under a freeze its instance sleeps, and takes no job.
        let at = draft.lines.len() - 1;
        draft.lines.insert(at, Line::Colleague(errand));
        draft.actions.insert(at, draft.action);
    }
    while draft.chance(0.5) && draft.edit_in_place().is_some() {}
    draft
        .jobs
        .extend(blocks.iter().map(|it| (it.clone(), "resume")));
    let mut run = draft.run(state);
    run.adopt = draft.chance(0.85);
    draft.write(Line::Apply(run));
    Some(())
}

/// The values of a second block for what `block` stands for, or for its unique value.
fn copy_of(draft: &mut Draft, block: &Block) -> Values {
    let mut values = block.attributes();
    values.retain(|name, _| block.kind.values.contains_key(name));
    if !block.kind.unique.is_empty() && draft.chance(0.6) {
        values.remove(own::NAME);
    }
    if let Some(patch) = draft
        .pick(&block.kind.changes)
        .filter(|_| draft.chance(0.6))
    {
        values::merge(&mut values, &patch);
    }
    values
}

fn twin(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|it| it.repetition().is_none() && it.kind.role != Role::Operation)?;
    let values = copy_of(draft, &block);
    draft.add(block.kind, block.state, &values);
    let mut run = draft.run(block.state);
    run.repeat_plan = draft.rng.usize(1..3);
    draft.write(Line::Apply(run));
    Some(())
}

/// Another state puts something into the first one's instance, or wants the same setting.
fn second_state(draft: &mut Draft) -> Option<()> {
    let modifier = draft
        .block(|it| matches!(it.kind.role, Role::Modifier { .. }) && !it.kind.changes.is_empty());
    if let Some(block) = modifier.filter(|_| draft.chance(0.4)) {
        let values = copy_of(draft, &block);
        draft.add(block.kind, 1, &values);
    } else {
        // An operation takes no name for its instance, and a password cannot be written as one.
        let fits = |it: &Kind| it.name_attribute().is_some() && !it.values.contains_key("json_env");
        let kind = draft.kind(|it| fits(it) && !values::references(&it.values).is_empty())?;
        draft.add(kind, 1, &Values::new());
    }
    if draft.jobs.iter().any(|(block, _)| block.state == 0) {
        draft.apply(0);
    }
    draft.apply(1);
    Some(())
}

/// A block is written for what a colleague has made.
fn colleague_first(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|it| it.name_attribute().is_some())?;
    let adopts = draft.chance(0.6).then_some(true);
    let block = draft.add(kind, 0, &object(json!({own::ADOPT: adopts})));
    draft.write(Line::Colleague(Errand::Create(block.label.clone())));
    let patches = [&kind.changes[..], &kind.fixed].concat();
    if let Some(patch) = draft.pick(&patches).filter(|_| draft.chance(0.6)) {
        draft.set(&block, &patch);
    }
    draft.apply(0);
    Some(())
}

fn drift(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|it| it.kind.name_attribute().is_some())?;
    let errand = events::errand(draft, &block)?;
    draft.write(Line::Colleague(errand));
    if draft.chance(0.5) {
        draft.apply(block.state);
    }
    Some(())
}

/// Writes a value that breaks a rule, in a new block or in an old one, and then takes it back.
fn break_rule(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|it| !it.breaks.is_empty())?;
    let patch = draft.pick(&kind.breaks)?;
    let Some(block) = draft
        .block(|it| it.kind == kind)
        .filter(|_| draft.chance(0.5))
    else {
        let block = draft.add(kind, 0, &patch);
        draft.apply(0);
        if draft.chance(0.7) {
            draft.write(Line::Remove(block.label));
        }
        return Some(());
    };
    draft.set(&block, &patch);
    draft.apply(block.state);
    let old = |key: &String| {
        (
            key.clone(),
            block.values.get(key).cloned().unwrap_or(Value::Null),
        )
    };
    draft.set(&block, &patch.keys().map(old).collect());
    Some(())
}
