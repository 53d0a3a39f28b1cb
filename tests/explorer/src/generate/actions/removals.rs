//! Actions that take entries out of a state.

use crate::generate::blocks::victim;
use crate::generate::{Draft, events};
use crate::model::{Block, Renaming, Values, option, own};
use crate::script::{Event, Host, Line, Mode, Run};

pub fn remove(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|_| true)?;
    let mode = if draft.chance(0.4) { mode(draft) } else { None };
    for it in draft
        .configuration
        .users_of(&block.label)
        .iter()
        .chain([&block])
    {
        draft.expect_removal(it, mode);
    }
    let mut run = draft.run(block.state);
    draft.write(Line::Remove(block.label));
    run.mode = mode;
    run.repeat_plan = if block.kind.is_container() { 2 } else { 0 };
    draft.write(Line::Apply(run));
    Some(())
}

pub fn rename(draft: &mut Draft) -> Option<()> {
    let block = draft.block_preferring(
        |_| true,
        |it| it.is_on(own::DELETE) && it.kind.is_instance(),
    )?;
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
    if draft.chance(0.4) {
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
    // Only a search by name shows that the two blocks mean one thing.
    if how == Renaming::Untold && draft.chance(0.3) {
        run.event = Some(Event::ListForbidden);
    }
    draft.write(Line::Apply(run));
    Some(())
}

pub fn replace(draft: &mut Draft) -> Option<()> {
    let block = draft.block(|_| true)?;
    draft.expect_with_users(&block, "create");
    draft.jobs.push((block.clone(), "delete"));
    let mut run = draft.run(block.state);
    run.replace = Some(block.label);
    run.mode = mode_by_mistake(draft);
    draft.write(Line::Apply(run));
    Some(())
}

/// A replacement creates first, and a job fails on the way. The old entry stays in the state.
pub fn half_replace(draft: &mut Draft) -> Option<()> {
    let is_replaceable = |it: &Block| it.is_on(own::DELETE) || !it.kind.is_data();
    let block = draft.block(|it| it.kind.name_attribute().is_some() && is_replaceable(it))?;
    let mut patch = draft.new_name(&block)?;
    if draft.host != Host::Pulumi {
        patch.insert(option::CREATE_FIRST.to_owned(), true.into());
    }
    draft.set(&block, &patch);
    let mut run = draft.run(block.state);
    let verb = draft.pick(&["create", "delete"])?;
    run.event = Some(Event::JobFails(events::job_of(&block, verb)));
    run.leave = true;
    draft.write(Line::Apply(run));
    Some(())
}

/// A destroy in some mode, and the way back.
pub fn destroy(draft: &mut Draft) -> Option<()> {
    let state = draft.block_preferring(|_| true, |it| it.state == 0)?.state;
    let mode = mode(draft);
    if draft.host == Host::Pulumi && mode.is_some() {
        draft.write(Line::Apply(Run {
            state,
            mode,
            ..Run::default()
        }));
    }
    let blocks = Vec::from_iter(draft.configuration.in_state(state).cloned());
    for block in &blocks {
        draft.expect_removal(block, mode);
    }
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

/// A mode is meant for one command, and is now and then left on.
pub fn mode_by_mistake(draft: &mut Draft) -> Option<Mode> {
    if draft.chance(0.12) {
        mode(draft)
    } else {
        None
    }
}
