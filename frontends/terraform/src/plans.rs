//! Planning a managed resource.

use nubes_sdk::unstable::resource::decide::{Fate, Left, Refusal};
use nubes_sdk::unstable::resource::own::{ADOPT, ID, UNFINISHED};
use nubes_sdk::unstable::resource::{
    Attribute, AttributeType, Context, Definition, InPlace, Intent, OnDestroy, Plan, ResourceType,
};
use nubes_sdk::unstable::value::{Lookup, Object, Value};
use nubes_sdk::{Remedy, Result};

use crate::private::Private;
use crate::proto::{PlanReply, PlanRequest};
use crate::provider::Provider;
use crate::twins::{Leave, Stay, thing_of};
use crate::{diagnostics, exposure, promises};

impl Provider {
    /// Plans a create, an update or, if there is no configuration, a destroy.
    pub async fn plan(&self, cx: &Context, request: &PlanRequest) -> Result<PlanReply> {
        let resource = self.resource(&request.type_name)?;
        let (stored, config) = (
            resource.decode(&request.prior_state)?,
            resource.decode(&request.config)?,
        );
        let (ty, given) = (resource.ty, Private::read(&request.prior_private));
        // The second plan of a replacement is about the same entry as the first.
        let is_second = stored.object().is_none() && given.replaced.is_some();
        let entry = if is_second {
            given.entry.clone()
        } else {
            self.new_entry()
        };
        let cx = if self.has_applied() {
            cx.quiet()
        } else {
            cx.clone()
        };
        let (cx, prior) = (&cx.for_entry(&entry), given.restore(stored.object()));
        let Some(wanted) = config.object() else {
            let mut private = Private::default();
            if let Some(prior) = &prior {
                private.fate = self.plan_destroy(cx, ty, prior, given.is_twin).await?;
            }
            return Ok(PlanReply {
                planned_state: resource.encode(None, &[]),
                planned_private: private.to_bytes(),
                ..PlanReply::default()
            });
        };

        let mut plan = match &prior {
            Some(prior) => {
                self.plan_update(cx, ty, &entry, prior, wanted, given.is_twin)
                    .await?
            }
            None => self.plan_create(cx, ty, wanted, &given).await?,
        };
        if prior
            .as_ref()
            .is_none_or(|prior| differ(prior, &plan.state))
            || !self.has_refreshed()
        {
            spell_as_configured(&ty.schema().attributes, wanted, &mut plan.state);
        }
        exposure::warn(cx, &ty.schema().attributes, prior.as_ref(), &plan.state);
        let mut private = Private::of(Some(&plan.state));
        private.entry = entry;
        match &prior {
            Some(prior) => private.replaced = Some((&ty.def().outline(prior)).into()),
            None => private.replacement = Some((&plan.outline).into()),
        }
        Ok(PlanReply {
            planned_state: resource.encode(Some(&plan.state), &[&config, &stored]),
            requires_replace: plan.replace.iter().map(diagnostics::path).collect(),
            planned_private: private.to_bytes(),
            planned_identity: resource.identity(Some(&plan.state)),
            ..PlanReply::default()
        })
    }

    /// Terraform shows the errors of a replacement's second plan, though not its warnings.
    async fn plan_create(
        &self,
        cx: &Context,
        ty: &dyn ResourceType,
        config: &Object,
        first: &Private,
    ) -> Result<Plan> {
        let Some(replaced) = first.replaced.as_ref().map(Object::from) else {
            let plan = ty.plan(cx, None, config).await?;
            if let Some(old) = self.phase().deletable.in_the_way(ty.def(), config) {
                ty.plan_delete(cx, &old, &Intent::Planned(Fate::Delete))
                    .await?;
            }
            return Ok(plan);
        };
        cx.run().ledger.withdraw(&first.entry);
        let plan = ty.plan(&cx.replacing(), None, config).await?;
        let intent = Intent::Replace(plan.outline.clone());
        let fate = ty.plan_delete(cx, &replaced, &intent).await?;
        if let Some(thing) = thing_of(ty, &replaced) {
            let how = Some(Leave::Replaced).filter(|_| may_harm(fate));
            self.phase().twins.leave(thing, &first.entry, how)?;
        }
        Ok(plan)
    }

    async fn plan_update(
        &self,
        cx: &Context,
        ty: &dyn ResourceType,
        entry: &str,
        prior: &Object,
        config: &Object,
        is_twin: bool,
    ) -> Result<Plan> {
        let mut plan = ty.plan(cx, Some(prior), config).await?;
        // The plan that is repeated at apply may not turn a promised update into a replacement.
        if plan.in_place == InPlace::Always
            || (plan.in_place == InPlace::IfPromised && !self.has_refreshed())
        {
            plan.replace.clear();
        }
        let is_undecided = plan.replace.is_empty() && !config.values().all(Value::is_known);
        if promises::swap(&prior.at(ID).to_text(), is_undecided)
            && !self.has_refreshed()
            && !plan.replace.is_empty()
        {
            return Err(Refusal::Fixed(plan.replace, vec![Remedy::PlanAgain]).explain(ty.name()));
        }
        if let Some(thing) = thing_of(ty, prior).filter(|_| plan.replace.is_empty()) {
            if is_twin {
                plan.state.insert(UNFINISHED.to_owned(), Value::Unknown);
                let message = "Another entry of the state stands for the same thing. This update runs no job.";
                cx.warn("Held twice", message);
            }
            let how = Stay {
                is_heard: differ(prior, &plan.state),
                adopts: prior.at(ADOPT).is_true() || cx.adopts_by_default(config),
            };
            self.phase().twins.stay(thing, entry, how)?;
        }
        Ok(plan)
    }

    async fn plan_destroy(
        &self,
        cx: &Context,
        ty: &dyn ResourceType,
        prior: &Object,
        is_twin: bool,
    ) -> Result<Option<Fate>> {
        let intent = match is_twin {
            true => Intent::Planned(Fate::Forget(Left::HeldByAnother)),
            // Only what create_before_destroy has just replaced is planned that late.
            false if self.has_applied() => Intent::Destroy(OnDestroy::Default),
            false => Intent::Destroy(cx.run().options.on_destroy),
        };
        let fate = ty.plan_delete(cx, prior, &intent).await?;
        if let Some(thing) = thing_of(ty, prior).filter(|_| !is_twin && may_harm(fate)) {
            let how = match Definition::is_unfinished(prior) {
                true => Leave::Unfinished,
                false => Leave::Destroyed,
            };
            self.phase().twins.leave(thing, "", Some(how))?;
        }
        Ok(fate)
    }
}

/// Whether an apply that knows of no other entry might do more than forget.
fn may_harm(fate: Option<Fate>) -> bool {
    !matches!(fate, Some(Fate::Forget(why)) if why != Left::HeldByAnother)
}

/// Whether two states differ, where a missing attribute is a null one.
fn differ(one: &Object, other: &Object) -> bool {
    one.keys()
        .chain(other.keys())
        .any(|name| match (one.at(name), other.at(name)) {
            (Value::Object(one), Value::Object(other)) => differ(one, other),
            (one, other) => one != other,
        })
}

/// Plans each native collection as the configuration has it, not as the state spells its equal.
///
/// Terraform plans again at apply, and holds the second plan to every part of a collection that
/// was known in the first. Only a first plan that changes nothing is free to keep the old spelling.
fn spell_as_configured(attributes: &[Attribute], config: &Object, planned: &mut Object) {
    for attribute in attributes {
        let configured = config.at(&attribute.name);
        match (&attribute.ty, configured, planned.get_mut(&attribute.name)) {
            (AttributeType::Json, Value::List(_) | Value::Object(_), Some(planned)) => {
                planned.clone_from(configured);
            }
            (AttributeType::Object(inner), Value::Object(config), Some(Value::Object(planned))) => {
                spell_as_configured(inner, config, planned);
            }
            _ => {}
        }
    }
}
