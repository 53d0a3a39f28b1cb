//! Actions in which two blocks, two states or two people want the same thing.

use serde_json::json;

use crate::generate::{Draft, events};
use crate::model::values::{self, Values, object};
use crate::model::{Block, Kind, Role, own};
use crate::script::{Errand, Event, Line};

pub fn twin(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|it| it.repetition().is_none() && it.kind.role != Role::Operation)?;
    let values = copy_of(draft, &block);
    draft.add(block.kind, block.state, &values);
    let mut run = draft.run(block.state);
    run.repeat_plan = draft.rng.usize(1..3);
    draft.write(Line::Apply(run));
    Some(())
}

/// Another state puts something into the first one's instance, or wants the same setting.
pub fn second_state(draft: &mut Draft) -> Option<()> {
    let modifier = draft
        .block(|it| matches!(it.kind.role, Role::Modifier { .. }) && !it.kind.changes.is_empty());
    if let Some(block) = draft.maybe_pick(0.6, modifier.as_slice()) {
        let values = copy_of(draft, &block);
        draft.add(block.kind, 1, &values);
    } else {
        // An operation takes no name for its instance, and a password cannot be written as one.
        let fits = |it: &Kind| it.name_attribute().is_some() && !it.values.contains_key("json_env");
        let kind = draft.kind(|it| fits(it) && !values::references(&it.values).is_empty())?;
        let block = draft.add(kind, 1, &Values::new());
        if let Some(inner) =
            draft.kind(|it| fits(it) && values::references(&it.values).contains(&kind.kind))
        {
            draft.add_inside(&block, inner);
        }
    }
    if draft.jobs.iter().any(|(block, _)| block.state == 0) {
        draft.apply(0);
    }
    draft.apply(1);
    if draft.chance(0.4) {
        draft.action = "destroy";
        super::removals::destroy(draft);
    }
    Some(())
}

/// A block is written for what a colleague has made.
pub fn colleague_first(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|it| it.name_attribute().is_some())?;
    let adopts = draft.chance(0.6).then_some(true);
    let block = draft.add(kind, 0, &object(json!({own::ADOPT: adopts})));
    draft.write(Line::Colleague(Errand::Create(block.label.clone())));
    let patches = [&kind.changes[..], &kind.fixed].concat();
    if let Some(patch) = draft.maybe_pick(0.6, &patches) {
        draft.set(&block, &patch);
    }
    draft.apply(0);
    Some(())
}

/// A colleague sees a create go wrong, and makes the thing by hand.
pub fn colleague_helps(draft: &mut Draft) -> Option<()> {
    let kind = draft.kind(|it| it.name_attribute().is_some())?;
    let block = draft.add(kind, 0, &Values::new());
    let mut run = draft.run(0);
    run.event = run
        .event
        .or(Some(Event::JobFails(events::job_of(&block, "create"))));
    run.leave = true;
    draft.write(Line::Apply(run));
    draft.write(Line::Colleague(Errand::Create(block.label)));
    draft.apply(0);
    Some(())
}

pub fn drift(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|it| it.kind.name_attribute().is_some())?;
    let errand = events::errand(draft, &block)?;
    draft.write(Line::Colleague(errand));
    if draft.chance(0.5) {
        draft.apply(block.state);
    }
    Some(())
}

/// The values of a second block for what `block` stands for, or for its unique value.
fn copy_of(draft: &mut Draft, block: &Block) -> Values {
    let mut values = block.attributes();
    values.retain(|name, _| block.kind.values.contains_key(name));
    if !block.kind.unique.is_empty() && draft.chance(0.6) {
        values.remove(own::NAME);
    }
    if let Some(patch) = draft.maybe_pick(0.6, &block.kind.changes) {
        values::merge(&mut values, &patch);
    }
    values
}
