//! A job on a suspended instance: it is on offer, or the instance is woken for it, or it must wait.

use super::Case;
use crate::resource::model::{Decision, Notice, Question, Refusal, Step};

/// Sees to it that the anchor takes the first job among the decision's steps.
pub fn check_awake(case: Case<'_>, decision: &mut Decision) {
    let def = case.def;
    let Some(first) = decision.steps.iter().position(Step::writes) else {
        return;
    };
    let operation = match &decision.steps[first] {
        // What can be suspended itself is created running, and has a resume among a delete's steps.
        Step::Create(_) | Step::Delete if def.can_suspend() => return,
        Step::Create(_) => Some(def.operation_in(case.request.attributes)),
        Step::Modify(_) | Step::Undo(_) => def.modify.clone(),
        Step::Run(operation) => Some((*operation).to_owned()),
        Step::Delete => def.delete.clone(),
        _ => return,
    };
    let Some(Some(anchor)) = decision.consult(Question::Anchor, &case.facts.anchor) else {
        return;
    };
    let operation = operation.unwrap_or_default();
    let is_offered = operation == "resume" || anchor.operations.contains_key(&operation);
    if !anchor.is_suspended() || is_offered {
        return;
    }
    if !def.wakes_parent || !anchor.operations.contains_key("resume") {
        decision.obstacles.push(Refusal::Suspended);
        return;
    }
    decision.steps.insert(first, Step::Wake);
    decision.steps.push(Step::PutBack);
    decision.notices.push(Notice::Wakes);
}
