//! The calls of a host that keeps no state and runs a list of tasks in turn, as Ansible does.
//!
//! They are the library's verbs, with two differences. Each tells what it has changed. And its plan
//! is a part of a longer one, as in Terraform: a value may be unknown, and an obstacle is a warning,
//! since an earlier task may remove it.
//!
//! As in the pipeline, the largest futures are boxed, to spare the stack of an unoptimised build.

mod absent;
mod operation;
mod present;

use super::client::Client;
use super::target::{Target, absent_as_none, works_without_state};
use crate::model::Spec;
use crate::resource::model::Change;
use crate::resource::model::Step;
use crate::resource::outputs::{FLAT_PARAMS, parsed};
use crate::resource::own::{ADOPT, CREATE_JOB, ID, LOG_LEVEL, PENDING, TIMEOUT};
use crate::resource::{Attribute, Context, Definition, OnDestroy, Presence};
use crate::value::{Lookup, Object};
use crate::{OperationUid, Result};

/// The option that says what becomes of a secret which the platform does not show.
pub const UPDATE_SECRETS: &str = "update_secrets";

/// What a task asks for.
pub enum Want {
    /// The resource is to exist, as `ensure` makes it.
    Present {
        /// Whether a secret that cannot be compared is sent. If nobody says, it is not, with a warning.
        update_secrets: Option<bool>,
    },
    /// It is to go, by its flags and this mode.
    Absent(OnDestroy),
    /// It is read by its id.
    Read,
    /// An operation is run on it.
    Run {
        /// The operation's name.
        operation: String,
        /// Values by code or by attribute name.
        params: Object,
    },
}

/// What a task did, or would do. It holds no secret.
#[derive(Debug, Default)]
pub struct Report {
    /// `create`, `update`, `suspend`, `resume`, `delete`, `undo` or `run`. `None` if nothing changes.
    pub action: Option<&'static str>,
    /// The values that change.
    pub changes: Vec<Change>,
    /// The resource afterwards, if it exists and was asked for. In a plan some values are unknown.
    pub state: Option<Object>,
    /// The job that [`Want::Run`] ran.
    pub job: Option<OperationUid>,
}

/// Whether a task takes this attribute. It always adopts, and the log level is a setting.
pub fn is_input(attribute: &Attribute) -> bool {
    works_without_state(attribute)
        && attribute.presence != Presence::Computed
        && ![ADOPT, LOG_LEVEL].contains(&attribute.name.as_str())
}

/// Whether a report holds this attribute. A secret is left out, and not masked, so that no later
/// task takes the mask for a password. Our flags and notes only matter to a state.
pub fn is_reported(attribute: &Attribute) -> bool {
    let is_flag = !attribute.default.is_null();
    let is_note = [TIMEOUT, LOG_LEVEL, PENDING, CREATE_JOB].contains(&attribute.name.as_str());
    // It repeats the attributes leaf by leaf, and a host is slow to pass on so many values.
    let is_repeat = attribute.name == FLAT_PARAMS;
    works_without_state(attribute) && !(attribute.sensitive || is_flag || is_note || is_repeat)
}

impl Client {
    /// Carries out one task. With `is_plan` it only tells what that would do.
    #[doc(hidden)]
    pub async fn task(&self, spec: &Spec, want: Want, is_plan: bool) -> Result<Report> {
        let cx = self.call_in(self.new_run_without_secrets());
        Box::pin(self.task_in(&cx, spec, want, is_plan)).await
    }

    async fn task_in(
        &self,
        cx: &Context,
        spec: &Spec,
        want: Want,
        is_plan: bool,
    ) -> Result<Report> {
        let target = match is_plan {
            true => Target::with_unknowns(self.engine()?, cx, spec).await?,
            false => Target::new(self.engine()?, cx, spec).await?,
        };
        let mut report = match want {
            Want::Present { update_secrets } => {
                Box::pin(present::present(&target, update_secrets, is_plan)).await
            }
            Want::Absent(mode) => Box::pin(absent::absent(&target, mode, is_plan)).await,
            Want::Read => read(&target).await,
            Want::Run { operation, params } => {
                Box::pin(operation::run(self, &target, &operation, &params, is_plan)).await
            }
        }?;
        parse_json(target.def(), &mut report);
        Ok(report)
    }
}

/// A state keeps a JSON attribute as text, unless it was written as a collection.
fn parse_json(def: &Definition, report: &mut Report) {
    for slot in def.fields.slots().filter(|it| it.field.json) {
        if let Some(state) = &mut report.state
            && slot.get(state).as_str().is_some()
        {
            slot.set(state, parsed(slot.get(state)));
        }
        let path = slot.place().path.to_string();
        for change in report.changes.iter_mut().filter(|it| it.attribute == path) {
            for value in [&mut change.from, &mut change.to] {
                if value.as_str().is_some() {
                    *value = parsed(value);
                }
            }
        }
    }
}

async fn read(target: &Target<'_>) -> Result<Report> {
    let state = match target.spec.attribute(ID).is_known() {
        true => absent_as_none(target.get().await)?.map(|it| it.state().clone()),
        false => Some(present::unmade(target, &[])),
    };
    Ok(Report {
        state: state.map(|it| shown(target, it)),
        ..Report::default()
    })
}

/// The name of the weightiest among `steps`. A waking is undone at once, so it is no change.
fn action<'a>(steps: impl IntoIterator<Item = &'a Step>) -> Option<&'static str> {
    let named = steps.into_iter().filter_map(|step| match step {
        Step::Create(_) => Some((0, "create")),
        Step::Delete | Step::Discard => Some((0, "delete")),
        Step::Undo(_) => Some((0, "undo")),
        Step::Modify(_) | Step::Run(_) => Some((1, "update")),
        Step::Suspend => Some((2, "suspend")),
        Step::Resume => Some((2, "resume")),
        Step::Adopt | Step::Wake | Step::PutBack => None,
    });
    named.min().map(|(_, name)| name)
}

/// What a report holds of `state`. A value that the platform does not report is null.
fn shown(target: &Target<'_>, state: Object) -> Object {
    let masked = target.resource(state).masked();
    let attributes = target.ty.schema().attributes.iter();
    let names = attributes.filter(|it| is_reported(it)).map(|it| &it.name);
    names
        .map(|it| (it.clone(), masked.at(it).clone()))
        .collect()
}
