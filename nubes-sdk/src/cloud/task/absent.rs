//! A task that takes a resource away.

use super::{Report, action};
use crate::Result;
use crate::cloud::target::Target;
use crate::resource::decide::fate;
use crate::resource::model::{Change, Fate, Removal, Step};
use crate::resource::own::SUSPENDED;
use crate::resource::pipeline::Planned;
use crate::resource::{Definition, OnDestroy, Teardown, guard, validate_given};
use crate::value::Lookup;

pub async fn absent(target: &Target<'_>, mode: OnDestroy, is_plan: bool) -> Result<Report> {
    let def = target.def();
    let removal = Removal {
        mode,
        ..Removal::default()
    };
    guard(target.kind(), target.cx, &[&target.config], async {
        if !target.config.at(&def.anchor.attribute).is_known() {
            return as_if_there(target, mode);
        }
        // Only an undo has values to show. Planning a delete too would scan the account twice.
        let mut report = Report::default();
        if (is_plan || def.teardown == Teardown::Undo)
            && let Some(planned) = Box::pin(target.plan_destroy(removal.clone())).await?
        {
            report = planned_report(def, &planned);
            if is_plan && !is_undone_already(&planned) {
                planned.tell_notices();
                planned.tell_obstacles();
            }
        }
        if !is_plan {
            let (_, history) = Box::pin(target.destroy_with_history(removal.clone())).await?;
            report.action = action(history.effective());
        }
        if report.action == Some("suspend") {
            report.changes = vec![Change::new(SUSPENDED, false, false.into(), true.into())];
        }
        Ok(report)
    })
    .await
}

/// The plan for what cannot be looked up yet. An earlier task may make it, so its fate is shown.
fn as_if_there(target: &Target<'_>, mode: OnDestroy) -> Result<Report> {
    validate_given(target.kind(), &target.config)?;
    let action = match fate(target.def(), &target.config, mode) {
        Ok(Fate::Delete | Fate::Discard) => "delete",
        Ok(Fate::Suspend) => "suspend",
        Ok(Fate::Undo) => "undo",
        // A run is refused only if it finds something, and changes nothing either way.
        Ok(Fate::Forget(_) | Fate::HandOver) | Err(_) => return Ok(Report::default()),
    };
    Ok(Report {
        action: Some(action),
        ..Report::default()
    })
}

/// A decision has the undo among its steps even then, since the job looks once more.
fn is_undone_already(planned: &Planned<'_>) -> bool {
    let undo = planned.facts.sight.get().and_then(|it| it.undo.as_ref());
    let mut steps = planned.decision.steps.iter();
    steps.any(|it| matches!(it, Step::Undo(_))) && undo.is_some_and(|it| !it.is_needed)
}

fn planned_report(def: &Definition, planned: &Planned<'_>) -> Report {
    if is_undone_already(planned) {
        return Report::default();
    }
    let action = action(&planned.decision.steps);
    let undo = planned.facts.sight.get().and_then(|it| it.undo.as_ref());
    let mut changes = Vec::new();
    if let (Some(_), Some(undo)) = (action, undo) {
        for field in def.fields.all() {
            let before = field.to_attribute(undo.before.at(&field.code));
            let after = field.to_attribute(undo.after.at(&field.code));
            if before != after {
                let is_secret = field.has_secret();
                changes.push(Change::new(&field.attribute, is_secret, before, after));
            }
        }
    }
    Report {
        action,
        changes,
        ..Report::default()
    }
}
