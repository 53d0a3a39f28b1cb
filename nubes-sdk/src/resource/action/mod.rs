//! Operations as resources. One runs at create, and again when `run_id` or a parameter changes.

mod derive;
mod invocation;

pub use invocation::Invocation;

use async_trait::async_trait;

use super::controls::{self, ID};
use super::parent::Parent;
use super::{
    Applied, Context, Effect, Failure, Intent, Params, Plan, ResourceType, Schema, unfinished,
};
use crate::contract::{Catalog, OperationSpec};
use crate::value::{Lookup, Object, Value};
use crate::{Error, ErrorKind, Result};

const RUN_ID: &str = "run_id";
const OPERATION: &str = "operation";
const PARAMS: &str = "params";
const PENDING: &str = "pending_operation";

/// The resource type of one operation of one service, or of any operation.
pub struct ActionType {
    name: String,
    catalog: Catalog,
    parent: Parent,
    /// `None` where the configuration names the operation.
    operation: Option<OperationSpec>,
    params: Params,
    schema: Schema,
}

impl ActionType {
    fn operation_in(&self, attributes: &Object) -> String {
        match &self.operation {
            Some(operation) => operation.name.clone(),
            None => attributes.at(OPERATION).to_text().trim().to_lowercase(),
        }
    }

    /// Whether `config` asks for another run than the one in `prior`. Plans it into `planned`.
    async fn is_new_run(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &mut Object,
    ) -> Result<bool> {
        let stays = self.parent.stays(cx, prior, config, planned).await?;
        let diff = self
            .params
            .diff(cx, prior, &Object::new(), config, planned)
            .await?;
        if let Some(operation) = &self.operation {
            self.params.check_changes(cx, operation, &diff).await?;
        }
        let codes = |attributes: &Object| -> Object {
            let given = attributes.at(PARAMS).as_object().into_iter().flatten();
            given
                .map(|(code, value)| (code.to_lowercase(), value.clone()))
                .collect()
        };
        Ok(!stays
            || diff.has(Effect::Modify)
            || prior.at(RUN_ID) != config.at(RUN_ID)
            || self.operation_in(prior) != self.operation_in(config)
            || *config.at(PARAMS) == Value::Unknown
            || codes(prior) != codes(config))
    }

    /// Runs the operation, unless the job that `earlier` left pending was this run and succeeded.
    async fn perform(
        &self,
        cx: &Context,
        earlier: Option<&Object>,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        let keep = |error| Failure {
            error,
            state: earlier.cloned(),
        };
        let uid = self.parent.resolve(cx, config).await.map_err(keep)?;
        let operation = self.operation_in(config);
        let id = format!("{uid}:{operation}:{}", config.at(RUN_ID).to_text());
        let mut state = controls::settle(planned, &Object::from([(ID.to_owned(), id.into())]));
        let outcome = async {
            if let Some(earlier) = earlier
                && !self
                    .is_new_run(cx, earlier, config, &mut planned.clone())
                    .await?
                && unfinished::succeeded(cx, earlier, PENDING, config).await?
            {
                return Ok(());
            }
            let mut params = self.params.wanted(cx, config);
            params.extend(config.at(PARAMS).as_object().cloned().unwrap_or_default());
            let invocation = Invocation {
                catalog: &self.catalog,
                operation: &operation,
                params: &params,
            };
            invocation
                .run_in(cx, &mut self.parent.lock(cx, uid, config).await?)
                .await
                .map(drop)
        };
        let Err(mut error) = outcome.await else {
            return Ok(state);
        };
        if self.operation.is_none()
            && !error.attribute().is_empty()
            && self
                .schema
                .attribute(&error.attribute().to_string())
                .is_none()
        {
            error = error.all_at(PARAMS);
        }
        let Some(job) = unfinished::job_in_doubt(&error) else {
            return Err(keep(error));
        };
        state.insert(PENDING.to_owned(), job.to_string().into());
        Err(Failure {
            error,
            state: Some(state),
        })
    }

    /// Pairs the delete half of a replacement with its create half.
    fn run_name(&self, attributes: &Object) -> String {
        let [parent, run] =
            [self.parent.attribute.as_str(), RUN_ID].map(|name| attributes.at(name).to_text());
        format!("{parent}:{}:{run}", self.operation_in(attributes))
    }
}

#[async_trait]
impl ResourceType for ActionType {
    fn name(&self) -> &str {
        &self.name
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn validate(&self, config: &Object) -> Result<()> {
        let errors = controls::check_all(&self.schema, &self.params, config);
        Error::all(errors.chain(self.parent.check(config).err()))
    }

    async fn plan(&self, cx: &Context, prior: Option<&Object>, config: &Object) -> Result<Plan> {
        self.validate(config)?;
        let mut state = self.schema.propose(prior, config);
        let runs = match (prior, &self.operation) {
            (Some(prior), _) => self.is_new_run(cx, prior, config, &mut state).await?,
            (None, Some(operation)) => {
                self.params
                    .plan_create(cx, operation, config, &mut state)
                    .await?;
                true
            }
            (None, None) => true,
        };
        if runs {
            state.insert(ID.to_owned(), Value::Unknown);
        }
        state.insert(PENDING.to_owned(), Value::Null);
        Ok(Plan {
            state,
            ..Plan::default()
        })
    }

    async fn plan_destroy(&self, _: &Context, _: &Object) -> Result<()> {
        Ok(())
    }

    async fn create(&self, cx: &Context, config: &Object, planned: &Object) -> Applied {
        let handed = cx.run().handover.take(&self.name, &self.run_name(config));
        self.perform(cx, handed.as_ref(), config, planned).await
    }

    async fn update(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        let runs = self
            .is_new_run(cx, prior, config, &mut planned.clone())
            .await?;
        if runs || !prior.at(PENDING).is_null() {
            self.perform(cx, Some(prior), config, planned).await
        } else {
            Ok(controls::settle(planned, prior))
        }
    }

    async fn delete(&self, cx: &Context, prior: &Object, _: &Intent) -> Result<()> {
        if !prior.at(PENDING).is_null() {
            cx.run()
                .handover
                .give(&self.name, &self.run_name(prior), prior.clone());
        }
        Ok(())
    }

    async fn read(&self, _: &Context, state: &Object) -> Result<Option<Object>> {
        Ok(Some(state.clone()))
    }

    async fn import(&self, _: &Context, _: &str) -> Result<Object> {
        let cause = format!(
            "{} stands for a run of an operation, and cannot be imported",
            self.name
        );
        Err(Error::new(ErrorKind::InvalidInput, cause))
    }

    fn is_run(&self) -> bool {
        true
    }

    fn upgrade(&self, state: Object) -> Object {
        self.schema.complete(&state)
    }
}
