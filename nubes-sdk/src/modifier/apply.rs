//! Applying a modifier, and undoing it.

use super::job::Job;
use super::setting::entries;
use super::{DeleteStrategy, IMPORTED, Modifier};
use crate::operation::Lock;
use crate::resource::controls::{self, ID, KEEP};
use crate::resource::{Applied, Claim, Context, Failure, check_alive, check_health, check_service};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Result};

impl Modifier {
    /// The instance that `config` names right now.
    pub(super) async fn resolve_target(
        &self,
        cx: &Context,
        config: &Object,
    ) -> Result<InstanceUid> {
        let text = config.at(&self.target).to_text();
        let resolved = cx.resolve(self.service.service_id, &text).await;
        resolved.map_err(|error| error.at(self.target.as_str()))
    }

    /// Gives `values` effect on an instance.
    pub(super) async fn apply(
        &self,
        cx: &Context,
        uid: InstanceUid,
        config: &Object,
        values: Object,
    ) -> Result<Lock> {
        let mut turn = self.lock(cx, uid, config).await?;
        check_alive(turn.instance()).map_err(|error| error.at(self.target.as_str()))?;
        self.run(cx, &mut turn, config, &values).await?;
        cx.run().handover.hold(self.mark(uid));
        Ok(turn)
    }

    pub(super) async fn change(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        let was = controls::uid_at(prior, ID)?;
        let uid = match self.same_target(prior, config)? {
            Some(same) => same,
            None => self.resolve_target(cx, config).await?,
        };
        let mut planned = planned.clone();
        if let Some(flag @ Value::Unknown) = planned.get_mut(IMPORTED) {
            *flag = false.into();
        }
        let outcome = if uid == was {
            let changes = self
                .changes(cx, prior, config, &mut planned.clone())
                .await?;
            changes.refuse_fixed()?;
            if !changes.may_run_a_job() {
                return Ok(controls::settle(&planned, prior));
            }
            self.apply_and_release(cx, uid, prior, config).await
        } else {
            self.move_to(cx, uid, prior, config).await
        };
        match outcome {
            Ok(turn) => Ok(self.settle(&planned, turn.instance())),
            Err(error) => Err(Failure {
                error,
                state: Some(self.after_failure(cx, was, prior, &planned).await),
            }),
        }
    }

    /// Destroys as the strategy and the flags in `prior` say.
    pub(super) async fn remove(&self, cx: &Context, prior: &Object) -> Result<()> {
        let uid = controls::uid_at(prior, ID)?;
        if prior.at(KEEP).is_true() || self.strategy == DeleteStrategy::NoopWarn {
            self.warn_left(cx, prior);
            return Ok(());
        }
        let mut turn = self.lock(cx, uid, prior).await?;
        let outcome = match self.strategy {
            _ if turn.instance().is_deleted => Ok(()),
            DeleteStrategy::Inverse => self.undo(cx, &mut turn, prior).await,
            _ => Err(self.refusal(prior)),
        };
        // The instance may also have been deleted while we waited for it.
        if turn.instance().is_deleted {
            let message = format!("The instance of {} is deleted.", self.label(prior));
            cx.warn("Nothing to undo", message);
            return Ok(());
        }
        outcome
    }

    async fn undo(&self, cx: &Context, turn: &mut Lock, prior: &Object) -> Result<()> {
        let inverse = self.inverse(prior);
        let values = self.undisputed(cx, turn.instance().uid, &inverse);
        if values != inverse {
            let message = format!(
                "Another resource now sets what {} set, so that was left as it is.",
                self.label(prior)
            );
            cx.warn("Taken over", message);
        }
        self.run(cx, turn, prior, &values).await.map_err(|error| {
            if !is_refusal(&error) {
                return error;
            }
            error.map_message(|cause| {
                format!(
                    "{cause}\nThe platform refused to undo {}, which stays in the state. Free \
                     what still uses it and destroy again, or apply {KEEP} = true to leave it in \
                     effect.",
                    self.label(prior)
                )
            })
        })
    }

    /// The part of `inverse` that no other resource of this run sets to something else.
    ///
    /// A plan cannot see that clash while the other's target is unknown, nor when a replacement
    /// creates before it destroys.
    fn undisputed(&self, cx: &Context, uid: InstanceUid, inverse: &Object) -> Object {
        self.values(|setting| {
            let is_free = |claim: &Claim| !cx.is_disputed(uid, &setting.field, claim);
            let claims = setting.claims(&self.name, inverse.at(&setting.field.code));
            let mut free = claims.into_iter().filter(is_free).map(|claim| claim.value);
            if setting.key.is_none() {
                return free.next().unwrap_or_default();
            }
            let free: Vec<Value> = free.flat_map(|list| list.items()).collect();
            (!free.is_empty()).then_some(Value::List(free)).into()
        })
    }

    /// A replacement, for a plan that could not know that the target would differ.
    async fn move_to(
        &self,
        cx: &Context,
        uid: InstanceUid,
        prior: &Object,
        config: &Object,
    ) -> Result<Lock> {
        self.check_target(cx, uid).await?;
        self.remove(cx, prior).await?;
        self.apply(cx, uid, config, self.wanted(cx, config)).await
    }

    /// Applies `config`, and in the same job undoes the entries of `prior` that it dropped.
    async fn apply_and_release(
        &self,
        cx: &Context,
        uid: InstanceUid,
        prior: &Object,
        config: &Object,
    ) -> Result<Lock> {
        let mut values = self.wanted(cx, config);
        let (released, mut dropped) = (self.released(prior, &values), Vec::new());
        for setting in &self.settings {
            let code = &setting.field.code;
            if let (Some(Value::List(named)), Some(undo)) =
                (values.get_mut(code), released.get(code))
            {
                named.extend_from_slice(entries(undo));
                dropped.push(setting.key_list(undo));
            }
        }
        self.apply(cx, uid, config, values).await.map_err(|error| {
            if dropped.is_empty() || !is_refusal(&error) {
                return error;
            }
            error.map_message(|cause| {
                format!(
                    "{cause}\nThe platform refused a change that also sets these dropped entries \
                     to 0: {}. They stay in the state. If something still uses them, keep them in \
                     the list, apply the change that frees them, and drop them afterwards.",
                    dropped.join(", ")
                )
            })
        })
    }

    async fn lock(&self, cx: &Context, uid: InstanceUid, attributes: &Object) -> Result<Lock> {
        let watch = controls::watch(cx, attributes);
        let turn = cx.run().runner()?.lock(uid, &watch).await?;
        check_service(turn.instance(), self.service.service_id)
            .map_err(|error| error.at(self.target.as_str()))?;
        Ok(turn)
    }

    async fn run(
        &self,
        cx: &Context,
        turn: &mut Lock,
        attributes: &Object,
        values: &Object,
    ) -> Result<()> {
        if values.is_empty() {
            return Ok(());
        }
        let job = Job {
            modifier: self,
            values: self.params.resolve(cx, values).await?,
            configured: self.wanted(cx, attributes),
            secrets: &cx.watch().secrets,
        };
        match turn.run(&job).await? {
            Some(_) => check_health(turn.instance()),
            None => Ok(()),
        }
    }

    /// The prior instance as it is now, with our flags as planned.
    async fn after_failure(
        &self,
        cx: &Context,
        uid: InstanceUid,
        prior: &Object,
        planned: &Object,
    ) -> Object {
        let mut state = controls::settle(planned, prior);
        self.params.copy(prior, &mut state);
        for name in [ID, IMPORTED, &self.target] {
            state.insert(name.to_owned(), prior.at(name).clone());
        }
        self.list_keys(&mut state);
        match cx.instance_now(uid).await {
            Ok(live) => self.observe(&state, &live),
            Err(_) => self.schema.complete(&state),
        }
    }

    fn warn_left(&self, cx: &Context, prior: &Object) {
        let fields = self.params.fields().iter();
        let names: Vec<&str> = fields.map(|field| field.attribute.as_str()).collect();
        let message = format!(
            "{} was only forgotten. What it set stays in effect: {}.",
            self.label(prior),
            names.join(", ")
        );
        cx.warn("Left in effect", message);
    }
}

fn is_refusal(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Rejected | ErrorKind::JobFailed)
}
