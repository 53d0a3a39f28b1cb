//! Choosing what happens to a run, aimed at a job that it is likely to start.

use super::Draft;
use super::blocks::Family;
use crate::model::{Block, Kind, values};
use crate::script::{At, Call, Errand, Event, JobFilter, Stop};

pub fn draw(draft: &mut Draft) -> Option<Event> {
    if !draft.chance(draft.habits.meets_events) {
        return None;
    }
    let mut jobs = draft.jobs.clone();
    jobs.retain(|(block, verb)| block.kind.suspends || !["suspend", "resume"].contains(verb));
    let (block, verb) = draft.pick(&jobs)?;
    let job = job_of(&block, verb);
    // A delete is where a colleague has the most to lose.
    if verb == "delete" && draft.chance(0.5) {
        return colleague(draft, &block, verb);
    }
    Some(match draft.rng.usize(..20) {
        0..6 => Event::JobFails(job),
        6..8 => Event::JobReportsFailure(job),
        8..11 => Event::JobHangs {
            job,
            until: draft.pick(&[Stop::CtrlC, Stop::CtrlC, Stop::Kill, Stop::Timeout])?,
            outlasts: draft.chance(0.4),
        },
        11..13 => Event::LostReply(at(
            draft,
            &[
                Call::Register,
                Call::Draft,
                Call::Value,
                Call::Run,
                Call::Run,
            ],
        )?),
        13 => Event::CtrlC(at(
            draft,
            &[Call::Any, Call::Register, Call::Draft, Call::Run],
        )?),
        14 => Event::Kill(at(
            draft,
            &[Call::Any, Call::Register, Call::Draft, Call::Run],
        )?),
        15..17 => Event::ListForbidden,
        _ => colleague(draft, &block, verb)?,
    })
}

pub fn job_of(block: &Block, verb: &str) -> JobFilter {
    JobFilter {
        service: block.kind.service().to_owned(),
        operation: block.kind.operation(verb, &block.values),
    }
}

fn at(draft: &mut Draft, calls: &[Call]) -> Option<At> {
    let call = draft.pick(calls)?;
    let skip = match call {
        Call::Any => draft.rng.usize(..15),
        Call::Start | Call::Scan | Call::DraftOfDelete => 0,
        _ => draft.rng.usize(..draft.jobs.len().clamp(1, 3)),
    };
    Some(At { call, skip })
}

pub fn colleague(draft: &mut Draft, block: &Block, verb: &str) -> Option<Event> {
    let does = match verb {
        "delete" => put_inside(draft, block),
        "create" if draft.chance(0.5) => Some(Errand::Create(block.label.clone())),
        _ => None,
    };
    let does = does.or_else(|| errand(draft, block))?;
    let mut calls = vec![Call::Start, Call::Any, Call::Run];
    if verb == "delete" && block.kind.is_instance() {
        calls.extend([Call::Start, Call::DraftOfDelete, Call::DraftOfDelete]);
    } else {
        calls.push(Call::Draft);
    }
    let adds_instance =
        matches!(&does, Errand::Add { kind, .. } if Kind::named(kind)?.is_instance());
    let lasts = if adds_instance {
        calls.extend([Call::Scan, Call::Scan, Call::Scan]);
        draft.pick(&[0, 0, 0, 2])?
    } else {
        draft.pick(&[0, 2, 3, 4])?
    };
    let at = at(draft, &calls)?;
    Some(Event::Colleague { at, does, lasts })
}

/// Something that a colleague may do to `block`, or to its instance.
pub fn errand(draft: &mut Draft, block: &Block) -> Option<Errand> {
    let parent = draft
        .configuration
        .follow(&block.values[&block.kind.anchor]);
    let instance = parent.map_or(block, |(it, _)| it).clone();
    let mut errands = vec![Errand::Delete(block.label.clone())];
    if instance.kind.suspends {
        errands.push(Errand::Suspend(instance.label.clone()));
    }
    for it in [block, &instance] {
        let label = it.label.clone();
        errands.extend(
            draft
                .pick(&it.kind.changes)
                .map(|values| Errand::Modify { label, values }),
        );
    }
    errands.extend(put_inside(draft, &instance));
    draft.pick(&errands)
}

/// Makes something in the instance of `block` that needs no new block, most often data.
fn put_inside(draft: &mut Draft, block: &Block) -> Option<Errand> {
    let parent = draft
        .configuration
        .follow(&block.values[&block.kind.anchor]);
    let instance = parent.map_or(block, |(it, _)| it).clone();
    let mut family = Family::new();
    let mut relatives = draft.configuration.users_of(&instance.label);
    relatives.extend(
        draft
            .configuration
            .with_ancestors(&instance.label)
            .into_iter()
            .cloned(),
    );
    relatives.retain(|it| it.repetition().is_none());
    family.extend(
        relatives
            .into_iter()
            .map(|it| (it.kind.kind.clone(), it.label)),
    );
    let fits = |kind: &&Kind| {
        let needs = values::references(&kind.values);
        kind.name_attribute().is_some()
            && needs.contains(&instance.kind.kind)
            && needs.iter().all(|it| family.contains_key(it))
    };
    let kinds = Vec::from_iter(Kind::all().iter().filter(fits));
    let mut kind = draft.pick(&kinds)?;
    if !kind.is_data() {
        kind = draft.pick(&kinds)?;
    }
    Some(Errand::Add {
        kind: kind.kind.clone(),
        values: draft.values(&mut family, kind),
    })
}
