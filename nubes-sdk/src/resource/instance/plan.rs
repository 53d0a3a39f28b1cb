//! Planning an instance.

use super::{InstanceType, NAME, RECONCILE, REVISION, SUSPENDED, UNFINISHED, needs_finishing};
use crate::client::Instance;
use crate::resource::controls::{self, ADOPT, ID};
use crate::resource::disposal;
use crate::resource::{Claim, Context, Diff, Effect, Intent, Plan, Terms, names, outputs};
use crate::value::{Kind, Lookup, Object, OperationKind, Value};
use crate::{Error, Path, Result};

/// What an update does.
pub(super) struct Steps<'a> {
    pub diff: Diff<'a>,
    /// The create-only attributes that changed.
    pub fixed: Vec<Path>,
    pub power: bool,
    pub redeploy: bool,
    pub reconcile: bool,
}

impl Steps<'_> {
    pub fn may_run_a_job(&self) -> bool {
        self.diff.has(Effect::Modify) || self.power || self.redeploy || self.reconcile
    }
}

/// What the delete half of a replacement is told of the instance that `config` creates.
pub(super) fn succession(config: &Object, terms: Terms) -> Intent {
    Intent::Replace {
        name: config.at(NAME).as_str().map(str::to_owned),
        adopts: config.at(ADOPT).is_true(),
        terms,
    }
}

impl InstanceType {
    pub(super) async fn plan_create(&self, cx: &Context, config: &Object) -> Result<Plan> {
        let mut state = self.schema.propose(None, config);
        let wanted = self.params.wanted(cx, config);
        let checks = async {
            self.params
                .plan_create(cx, self.operation("create")?, config, &mut state)
                .await?;
            let Some(modify) = self.service.operation("modify") else {
                return Ok(());
            };
            let later = self
                .params
                .only(&wanted, |slot| slot.field.create.is_none());
            self.params
                .check_values(cx, modify, OperationKind::Modify, &later)
                .await
        };
        let adoption = async {
            let name = config.at(NAME).as_str();
            if let Some(name) = name.filter(|_| config.at(ADOPT).is_true()) {
                self.warn_of_adoption(cx, name, &wanted).await;
            }
            Ok(())
        };
        tokio::try_join!(biased; checks, adoption)?;
        let intent = succession(config, Terms::of(cx, &self.schema, &self.params, config));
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
        let steps = self.steps(cx, prior, config, &mut state).await?;
        if needs_finishing(prior) && !steps.fixed.contains(&NAME.into()) {
            return self.plan_create(cx, config).await;
        }
        if !steps.fixed.is_empty() {
            disposal::check_replacement(self.policy, prior, config, &steps.fixed)?;
            return Ok(Plan {
                replace: steps.fixed,
                ..self.plan_create(cx, config).await?
            });
        }
        if let Some(modify) = self.service.operation("modify") {
            self.params.check_changes(cx, modify, &steps.diff).await?;
        }
        self.claim(cx, prior, &steps.diff.wanted)?;
        self.warn_of_state(cx, prior, config, &steps.diff);
        if steps.may_run_a_job() {
            outputs::unsettle(&mut state);
        }
        if state != self.schema.complete(prior) {
            state.insert(UNFINISHED.to_owned(), false.into());
        }
        Ok(Plan {
            state,
            ..Plan::default()
        })
    }

    /// Compares `config` with `prior`, and plans the parameters and the name into `planned`.
    pub(super) async fn steps(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &mut Object,
    ) -> Result<Steps<'_>> {
        let diff = self
            .params
            .diff(cx, prior, &self.seen(prior), config, planned)
            .await?;
        let mut fixed = diff.paths(Effect::Recreate);
        if let (Some(was), Some(name)) = (prior.at(NAME).as_str(), config.at(NAME).as_str()) {
            if names::same_name(was, name) {
                planned.insert(NAME.to_owned(), was.into());
            } else {
                fixed.push(NAME.into());
            }
        }
        let changed = |name: &str| prior.at(name) != config.at(name);
        Ok(Steps {
            diff,
            fixed,
            power: changed(SUSPENDED) && !config.at(SUSPENDED).is_null(),
            redeploy: changed(REVISION)
                && !prior.at(REVISION).is_null()
                && !config.at(REVISION).is_null(),
            reconcile: changed(RECONCILE),
        })
    }

    pub(super) fn claim(&self, cx: &Context, prior: &Object, wanted: &Object) -> Result<()> {
        let (uid, owner) = (controls::uid_at(prior, ID)?, self.label(prior));
        let set = self
            .params
            .fields()
            .iter()
            .filter(|field| field.is_modifiable());
        let claims = set.filter_map(|field| {
            let claim = Claim::whole(&owner, field, wanted.get(&field.code)?.clone());
            cx.claim(uid, field, claim).err()
        });
        Error::all(claims)
    }

    fn warn_of_state(&self, cx: &Context, prior: &Object, config: &Object, diff: &Diff<'_>) {
        let (label, status) = (self.label(prior), prior.at(outputs::STATUS).to_text());
        if status.eq_ignore_ascii_case("suspended") {
            if config.at(SUSPENDED).is_true() && diff.has(Effect::Modify) {
                let advice = format!("Apply the change with {SUSPENDED} = false.");
                cx.warn(
                    "The apply will fail",
                    format!("{label} is suspended and cannot be modified. {advice}"),
                );
            } else if config.at(SUSPENDED).is_null() {
                let advice =
                    format!("Set {SUSPENDED} = false to resume it, or true to keep it so.");
                cx.warn(
                    "The instance is suspended",
                    format!("{label} is suspended. {advice}"),
                );
            }
        } else if Instance::names_a_failure(&status) {
            cx.warn(
                "The instance is not running",
                format!("{label} has the status {status:?}."),
            );
        }
        for change in diff
            .changes
            .iter()
            .filter(|change| change.effect == Effect::Record)
        {
            if !change.slot.field.has_secret()
                && !change.slot.field.is_modifiable()
                && change.was.is_null()
                && !change.slot.of(&diff.wanted).is_blank()
            {
                let path = change.slot.place().path;
                let cause = format!(
                    "{path} is fixed at create and the platform reports no value for it. The \
                     configured value is stored, and nothing is sent."
                );
                cx.warn_at(path, "Stored without a job", cause);
            }
        }
    }

    /// Says what an adoption would take over. The apply looks again, so a failed look is no error.
    async fn warn_of_adoption(&self, cx: &Context, name: &str, wanted: &Object) {
        let Ok(live) = cx.find(self.service.service_id, name).await else {
            return;
        };
        if !live.is_created {
            return;
        }
        let mut known = self.params.only(wanted, |slot| slot.of(wanted).is_known());
        for slot in self.params.slots() {
            if let (Kind::Reference(Some(service)), Value::String(text)) =
                (&slot.field.kind, slot.of(&known))
            {
                let uid = cx.lookup(*service, text).await.ok().flatten();
                slot.put(&mut known, uid.map(String::from).into());
            }
        }
        let (changed, fixed): (Vec<_>, Vec<_>) = self
            .differences(&known, &live)
            .partition(|slot| slot.field.is_modifiable());
        let mut message = format!(
            "{name} ({}, {}) exists and will be adopted.",
            live.uid, live.status
        );
        for (slots, outcome) in [
            (changed, "These will be changed"),
            (
                fixed,
                "The apply will fail, as these differ and are fixed at create",
            ),
        ] {
            let paths: Vec<String> = slots
                .iter()
                .map(|slot| slot.place().path.to_string())
                .collect();
            if !paths.is_empty() {
                message.push_str(&format!(" {outcome}: {}.", paths.join(", ")));
            }
        }
        cx.warn_at(ADOPT, "An existing instance will be adopted", message);
    }
}
