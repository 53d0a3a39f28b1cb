//! Actions that add or change blocks.

use serde_json::{Value, json};

use super::removals::{mode_by_mistake, remove};
use crate::generate::Draft;
use crate::model::values::{self, Values, object};
use crate::model::{Kind, option, own};
use crate::script::{Command, Line, Selection};

pub fn create(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|_| true)?;
    draft.add(kind, 0, &Values::new());
    draft.apply(0);
    Some(())
}

pub fn change(draft: &mut Draft) -> Option<()> {
    let block = draft.edit_in_place()?;
    if draft.chance(0.3) {
        draft.edit_in_place();
    }
    draft.apply(block.state);
    Some(())
}

pub fn change_fixed(draft: &mut Draft) -> Option<()> {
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

/// Adds a block with `count` or `for_each`, or changes the list of one.
pub fn count(draft: &mut Draft) -> Option<()> {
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
pub fn flags(draft: &mut Draft) -> Option<()> {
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

/// Makes two edits, and applies one.
pub fn target(draft: &mut Draft) -> Option<()> {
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
pub fn unknown(draft: &mut Draft) -> Option<()> {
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
pub fn suspend(draft: &mut Draft) -> Option<()> {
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

/// Suspends all that a state manages, and resumes it. The team may work in between.
pub fn night(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|it| it.kind.suspends)?;
    let selection = Selection::of_state(block.state);
    draft.jobs.push((block.clone(), "suspend"));
    draft.command(Command::Suspend(selection.clone()));
    match draft.rng.usize(..4) {
        0 => remove(draft),
        1 => create(draft),
        2 => rotate(draft),
        _ => None,
    };
    draft.jobs.push((block, "resume"));
    draft.command(Command::Resume(selection));
    Some(())
}

/// Changes a rotation trigger. Its first value rotates nothing, so that is applied before.
pub fn rotate(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|it| it.kind.rotates)?;
    let trigger = object(json!({own::ROTATION: "round-#"}));
    if !block.values.contains_key(own::ROTATION) {
        draft.set(&block, &trigger);
        draft.apply(block.state);
    }
    draft.set(&block, &trigger);
    draft.jobs.push((block.clone(), "delete"));
    draft.jobs.push((block.clone(), "create"));
    let mut run = draft.run(block.state);
    run.mode = mode_by_mistake(draft);
    draft.write(Line::Apply(run));
    Some(())
}

/// Writes a value that breaks a rule, in a new block or in an old one, and then takes it back.
pub fn break_rule(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|it| !it.breaks.is_empty())?;
    let patch = draft.pick(&kind.breaks)?;
    let old = draft.block(|it| it.kind == kind);
    let Some(block) = draft.maybe_pick(0.5, old.as_slice()) else {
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
