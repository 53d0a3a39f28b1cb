//! Planning a sub-resource.

use super::{ChildType, JOB, LISTED, PASSWORD};
use crate::contract::ParamSpec;
use crate::resource::controls::{ADOPT, ID, KEEP};
use crate::resource::disposal;
use crate::resource::{Claim, Context, Effect, Intent, Plan, Terms};
use crate::value::{Field, Lookup, Object, Value};
use crate::{Error, InstanceUid, Path, Result};

impl ChildType {
    pub(super) async fn plan_create(&self, cx: &Context, config: &Object) -> Result<Plan> {
        let mut state = self.schema.propose(None, config);
        self.params
            .plan_create(cx, &self.create, config, &mut state)
            .await?;
        let (wanted, adopts) = (self.params.wanted(cx, config), config.at(ADOPT).is_true());
        // The apply finds the parent for itself, so one that cannot be found yet is no error.
        if let Ok(Some(parent)) = self.parent.planned(cx, config).await {
            self.claim(cx, parent, &wanted)?;
            if adopts
                && let Ok(sighting) = self.sight_shared(cx, parent, &wanted).await
                && sighting.values.is_some()
            {
                let message = format!("{} exists and will be adopted.", self.label(&wanted));
                cx.warn_at(ADOPT, "An existing sub-resource will be adopted", message);
            }
        }
        let mut terms = Terms::of(cx, &self.schema, &self.params, config);
        let parent = config.at(&self.parent.attribute).as_str();
        let by_name = parent.filter(|text| InstanceUid::parse(text).is_none());
        terms
            .references
            .extend(by_name.map(|name| (self.service.service_id, name.to_owned())));
        let intent = Intent::Replace {
            name: self.successor_name(cx, config),
            adopts,
            terms,
        };
        Ok(Plan {
            state,
            intent,
            ..Plan::default()
        })
    }

    pub(super) async fn plan_update(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
    ) -> Result<Plan> {
        let mut state = self.schema.propose(Some(prior), config);
        let stays = self.parent.stays(cx, prior, config, &mut state).await?;
        let diff = self
            .params
            .diff(cx, prior, &Object::new(), config, &mut state)
            .await?;
        let mut fixed = diff.paths(Effect::Recreate);
        // An unknown parent may be the same one, read late, so it never plans a replacement.
        let known = config.at(&self.parent.attribute).is_known();
        if !stays && known {
            if self.is_orphan(cx, prior).await? {
                self.plan_create(cx, config).await?;
                return Ok(Plan {
                    state: self.unsettled(config, state),
                    replace: vec![self.parent.attribute.as_str().into()],
                    ..Plan::default()
                });
            }
            fixed.push(self.parent.attribute.as_str().into());
        }
        if !fixed.is_empty() {
            self.check_replacement(prior, config, &fixed)?;
            self.parent.check_planned(cx, config).await?;
            return Ok(Plan {
                replace: fixed,
                ..self.plan_create(cx, config).await?
            });
        }
        if let Some(modify) = &self.modify {
            self.params.check_changes(cx, modify, &diff).await?;
        }
        let mut lacks = Vec::new();
        if diff.has(Effect::Modify) && !self.needs_job(cx, prior, &diff)? {
            let at_risk = self.reset_by_modify(&self.stored(cx, prior, &diff));
            lacks.extend(at_risk.iter().map(|it| it.attribute.as_str().into()));
            let message = format!(
                "The platform does not show the values of {}, and a job would reset those that are \
                 not configured. So what is configured is stored, and nothing is sent.",
                self.label(&diff.wanted)
            );
            cx.warn("Stored unchecked", message);
        }
        let mut values = self.params.wanted(cx, &state);
        values.retain(|code, _| self.is_name(code) || diff.wanted.contains_key(code));
        self.claim(cx, self.parent.stored(prior)?, &values)?;
        if !known {
            state = self.unsettled(config, state);
        }
        Ok(Plan {
            state,
            lacks,
            ..Plan::default()
        })
    }

    /// Whether its parent is deleted, as by this very apply, and has taken it along.
    pub(super) async fn is_orphan(&self, cx: &Context, prior: &Object) -> Result<bool> {
        Ok(cx.instance(self.parent.stored(prior)?).await?.is_deleted)
    }

    /// `planned` without what a create in a new parent would decide afresh.
    fn unsettled(&self, config: &Object, mut planned: Object) -> Object {
        let outputs = [ID, LISTED, JOB].into_iter();
        for name in outputs.chain(self.has_password.then_some(PASSWORD)) {
            planned.insert(name.to_owned(), Value::Unknown);
        }
        for slot in self.params.slots() {
            if slot.get(config).is_null() && slot.version(config).is_null() {
                slot.set(&mut planned, Value::Unknown);
            }
        }
        planned
    }

    fn check_replacement(&self, prior: &Object, config: &Object, fixed: &[Path]) -> Result<()> {
        if !self.policy.can_delete {
            return Ok(());
        }
        if self.policy.is_data {
            return disposal::check_replacement(self.policy, prior, config, fixed);
        }
        let mut naming = self
            .identity
            .iter()
            .map(|field| &field.attribute)
            .chain([&self.parent.attribute]);
        if !prior.at(KEEP).is_true() || naming.any(|name| fixed.contains(&name.as_str().into())) {
            return Ok(());
        }
        Error::all(fixed.iter().map(|path| {
            let cause = format!(
                "{path} is fixed at create, and with {KEEP} a replacement would find its name \
                 taken. Revert the change, or apply {KEEP} = false first."
            );
            Error::invalid(path, cause)
        }))
    }

    /// Claims its name in the parent's list, which nothing else may then set as a whole.
    fn claim(&self, cx: &Context, parent: InstanceUid, values: &Object) -> Result<()> {
        let (Some(name), Some(first)) = (self.name_in(values), self.identity.first()) else {
            return Ok(());
        };
        let list = ParamSpec {
            code: self.plural(),
            data_type: Some("json".into()),
            ..ParamSpec::default()
        };
        let shown = self.params.only(values, |slot| !slot.field.has_secret());
        let claim = Claim {
            owner: self.label(values),
            attribute: first.attribute.as_str().into(),
            key: Some(name.to_lowercase()),
            value: Value::List(vec![Value::Object(shown)]),
            exclusive: true,
            advice: Some(
                "The platform knows these by name alone: use one resource for each name, or the \
                 parent's list for all of them, and not both.",
            ),
        };
        cx.claim(parent, &Field::of(&list), claim)
    }
}
