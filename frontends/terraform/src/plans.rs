//! Planning a managed resource.

use nubes_sdk::unstable::resource::model::{Cause, Fate, Left, Refusal, Removal, Subject};
use nubes_sdk::unstable::resource::own::{ADOPT, DESTROY_ACTION, ID, UNFINISHED};
use nubes_sdk::unstable::resource::{
    Attribute, AttributeType, Before, Context, Definition, InPlace, Plan, ResourceType,
};
use nubes_sdk::unstable::value::{Lookup, Object, Value};
use nubes_sdk::{Remedy, Result};

use crate::host::{Host, Leaving, Staying, thing_of};
use crate::private::{Attributes, Private};
use crate::proto::{PlanReply, PlanRequest};
use crate::provider::Provider;
use crate::{diagnostics, exposure, fates};

/// The plan of one entry of the state.
struct Planner<'a> {
    cx: Context,
    ty: &'a dyn ResourceType,
    host: &'a Host,
    /// The entry's name in the ledger.
    entry: String,
    /// The private data that came with the call.
    given: Private,
    /// Whether this is known to be the first plan, and not its repeat during the apply.
    is_plan_phase: bool,
}

impl Provider {
    /// Plans a create, an update or, if there is no configuration, a destroy.
    pub async fn plan(&self, cx: &Context, request: &PlanRequest) -> Result<PlanReply> {
        let resource = self.resource(&request.type_name)?;
        let stored = resource.decode(&request.prior_state)?;
        let config = resource.decode(&request.config)?;
        let given = Private::read(&request.prior_private);
        let prior = given.restore(stored.object());

        // The second plan of a replacement is about the same entry as the first.
        let entry = match (&prior, &given.prior) {
            (None, Some(_)) => given.entry.clone(),
            _ => self.new_entry(),
        };
        let host = self.host();
        let cx = match host.has_applied() {
            true => cx.replanning(),
            false => cx.clone(),
        };
        let planner = Planner {
            cx: cx.for_entry(&entry),
            ty: resource.ty,
            host: &host,
            entry,
            given,
            is_plan_phase: self.has_refreshed(),
        };

        if let Some(prior) = &prior {
            host.note_untainted(resource.ty, prior)?;
            fates::warn_if_stale(&cx, resource.ty, prior).await?;
        }
        let (plan, private) = match (&prior, config.object()) {
            (None, Some(config)) => planner.create(config).await?,
            (Some(prior), Some(config)) => planner.update(prior, config).await?,
            (_, None) => {
                let private = match &prior {
                    Some(prior) => planner.destroy(prior).await?,
                    None => Private::default(),
                };
                return Ok(PlanReply {
                    planned_state: resource.encode(None, &[]),
                    planned_private: private.to_bytes(),
                    ..PlanReply::default()
                });
            }
        };
        exposure::warn(&cx, resource.ty.schema(), prior.as_ref(), &plan.state);
        Ok(PlanReply {
            planned_state: resource.encode(Some(&plan.state), &[&config, &stored]),
            requires_replace: plan.replace.iter().map(diagnostics::path).collect(),
            planned_private: private.to_bytes(),
            planned_identity: resource.identity(Some(&plan.state)),
            ..PlanReply::default()
        })
    }
}

impl Planner<'_> {
    async fn create(&self, config: &Object) -> Result<(Plan, Private)> {
        let (mut plan, is_replacement) = match &self.given.prior {
            Some(Attributes(old)) => (self.replacement(old, config).await?, true),
            None => self.plain_create(config).await?,
        };
        spell_as_configured(&self.ty.schema().attributes, config, &mut plan.state);
        fates::set(&self.cx, self.ty, &mut plan.state).await?;
        // Terraform prints only what changes, and the old entry's fate must show.
        if is_replacement {
            plan.state.insert(DESTROY_ACTION.to_owned(), Value::Unknown);
        }

        let mut private = self.private_of(&plan);
        private.successor = Some(Attributes(plan.successor.clone()));
        private.limit = plan.limit.clone();
        Ok((plan, private))
    }

    /// A create that comes with no word of a predecessor, as that of a tainted entry does too.
    /// It also tells whether the entry seems to be tainted, and then deleted.
    async fn plain_create(&self, config: &Object) -> Result<(Plan, bool)> {
        let predecessor = self.host.predecessor(self.ty, config);
        let plan = self
            .ty
            .plan(&self.cx, predecessor.as_before(), config)
            .await?;

        // The guess gives no warning. It only lets the ledger refuse a delete under what stays.
        let is_adoption = plan.state.at(ID).is_known();
        if !is_adoption && let Some(old) = self.host.deleted_if_tainted(self.ty, config) {
            let removal = Removal {
                mode: self.cx.run().options.on_destroy,
                cause: Cause::PerhapsReplaced,
                ..Removal::default()
            };
            let cx = self.cx.replanning();
            self.ty.plan_delete(&cx, &old, removal).await?;
            return Ok((plan, true));
        }
        Ok((plan, false))
    }

    /// The second plan of a replacement. Terraform shows its errors, though not its warnings.
    async fn replacement(&self, old: &Object, config: &Object) -> Result<Plan> {
        self.cx.run().ledger.withdraw(&self.entry);
        let before = Before::Replaced(Some(old));
        let plan = self.ty.plan(&self.cx, before, config).await?;
        if let Some(thing) = thing_of(self.ty, old) {
            let how = may_harm(plan.limit.fate).then_some(Leaving::Replaced);
            self.host.note_leaving(thing, &self.entry, how)?;
        }
        Ok(plan)
    }

    async fn update(&self, prior: &Object, config: &Object) -> Result<(Plan, Private)> {
        let mut plan = self
            .ty
            .plan(&self.cx, Before::Stored(prior), config)
            .await?;
        self.keep_promised_update(&mut plan, prior)?;
        if plan.replace.is_empty() {
            self.stay(&mut plan, prior, config)?;
        }

        let changes = differ(prior, &plan.state);
        if changes || !self.is_plan_phase {
            spell_as_configured(&self.ty.schema().attributes, config, &mut plan.state);
        }
        if changes {
            fates::set_in_update(&self.cx, self.ty, config, prior, &mut plan.state).await?;
        }
        let mut private = self.private_of(&plan);
        private.prior = Some(Attributes(self.ty.def().summary(prior)));
        Ok((plan, private))
    }

    /// The plan that is repeated during the apply may not turn an update into a replacement. That
    /// happens when a value was unknown at first, and turns out to differ.
    fn keep_promised_update(&self, plan: &mut Plan, prior: &Object) -> Result<()> {
        match plan.in_place {
            InPlace::Always => plan.replace.clear(),
            InPlace::IfPromised if !self.is_plan_phase => plan.replace.clear(),
            InPlace::IfPromised | InPlace::Never => {}
        }
        if plan.replace.is_empty() || self.is_plan_phase {
            return Ok(());
        }
        let def = self.ty.def();
        let what = def.label(prior, &def.fields.values(prior));
        let remedies = vec![Remedy::PlanAgain, Remedy::ReplaceAhead];
        if self.host.has_applied() {
            let refusal = Refusal::Fixed(plan.replace.clone(), remedies);
            return Err(refusal.explain(Subject::labelled(&what)));
        }
        // This is a plan with -refresh=false, or the start of an apply.
        let changed = Vec::from_iter(plan.replace.iter().map(ToString::to_string)).join(", ");
        let message = format!(
            "{changed} is fixed at create, so {what} must be replaced. If this is an apply whose \
             plan showed an update, it stops and reports an inconsistent plan."
        );
        self.cx
            .advise("A replacement is needed", message, &remedies);
        Ok(())
    }

    fn stay(&self, plan: &mut Plan, prior: &Object, config: &Object) -> Result<()> {
        let Some(thing) = thing_of(self.ty, prior) else {
            return Ok(());
        };
        if self.given.is_duplicate {
            plan.state.insert(UNFINISHED.to_owned(), Value::Unknown);
            let message =
                "Another entry of the state stands for the same thing. This update runs no job.";
            self.cx.warn("Held twice", message);
        }
        let how = Staying {
            changes: differ(prior, &plan.state),
            adopts: prior.at(ADOPT).is_true() || self.cx.adopts_by_default(config),
        };
        self.host.note_staying(thing, &self.entry, how)
    }

    async fn destroy(&self, prior: &Object) -> Result<Private> {
        let thing = thing_of(self.ty, prior);
        let is_taken_over = self.given.is_taken_over();
        let cause = self.host.cause_of_destroy(self.ty);
        let removal = Removal {
            mode: self.cx.run().options.on_destroy,
            cause,
            taken_over: if is_taken_over { thing.as_slice() } else { &[] },
            ..Removal::default()
        };
        let limit = self.ty.plan_delete(&self.cx, prior, removal).await?;

        if let Some(thing) = thing
            && !is_taken_over
            && may_harm(limit.fate)
        {
            let how = match Definition::is_unfinished(prior) {
                true => Leaving::Unfinished,
                false => Leaving::Destroyed,
            };
            self.host.note_leaving(thing, &self.entry, Some(how))?;
        }
        let mut private = Private::of(Some(prior));
        private.limit = limit;
        private.is_superseded = self.given.is_superseded;
        private.is_perhaps_replaced = matches!(cause, Cause::PerhapsReplaced) && !is_taken_over;
        Ok(private)
    }

    fn private_of(&self, plan: &Plan) -> Private {
        let mut private = Private::of(Some(&plan.state));
        private.entry.clone_from(&self.entry);
        private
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
