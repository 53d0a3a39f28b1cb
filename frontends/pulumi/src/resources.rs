//! The calls about resources.

use nubes_sdk::unstable::resource::decide::Fate;
use nubes_sdk::unstable::resource::{Applied, Context, Intent, Plan, ResourceType, Stance};
use nubes_sdk::unstable::value::{Lookup, Object, Value};
use nubes_sdk::{Error, ErrorKind, Result};
use prost_types::Struct;

use crate::failure::Fault;
use crate::holders::{Holders, stamp};
use crate::proto::{
    CheckRequest, CreateRequest, CreateResponse, DeleteRequest, DiffRequest, DiffResponse,
    ErrorResourceInitFailed, ReadRequest, ReadResponse, UpdateRequest, UpdateResponse,
};
use crate::provider::Provider;
use crate::steps::Steps;
use crate::wire::{ID, Properties, Secrets, encode, encode_state};
use crate::{diff, inputs, names};

/// One resource during one call.
pub struct Resource<'a> {
    ty: &'a dyn ResourceType,
    urn: &'a str,
    cx: &'a Context,
    steps: &'a Steps,
    holders: &'a Holders,
}

impl Provider {
    /// The resource that `urn` names.
    pub fn resource<'a>(&'a self, cx: &'a Context, urn: &'a str) -> Result<Resource<'a>> {
        let (token, mut types) = (names::token_in(urn), self.plugin.engine()?.types());
        let found = types.find(|ty| names::type_token(ty.name()) == token);
        let ty = found.ok_or_else(|| {
            let message = format!(
                "there is no resource type {token:?}. If it comes from a folder, set \
                 NUBES_CATALOG_DIR or NUBES_OVERLAY_DIR"
            );
            Error::new(ErrorKind::Configuration, message)
        })?;
        Ok(Resource {
            ty: ty.as_ref(),
            urn,
            cx,
            steps: &self.steps,
            holders: &self.holders,
        })
    }
}

impl Resource<'_> {
    /// Checks the inputs offline, and gives them back with nothing added but marks on secrets.
    pub fn check(&self, request: &CheckRequest) -> Result<Struct> {
        let inputs = self.inputs(&request.inputs)?;
        self.ty.validate(&inputs.values)?;
        let checked = encode(self.ty.schema(), &inputs.values, &inputs.secrets);
        let is_new = request.old_inputs.iter().all(|old| old.fields.is_empty());
        if is_new {
            // Pulumi checks anew before any replacement, also one that no diff asked for.
            self.cx.run().ledger.withdraw(self.urn);
            self.holders.withdraw(self.urn)?;
        }
        self.steps
            .declare(self.urn, is_new.then_some(inputs.values));
        Ok(checked)
    }

    /// What the inputs would change.
    pub async fn diff(&self, request: &DiffRequest) -> Result<DiffResponse> {
        let mut inputs = self.stored(&request.inputs);
        // A refresh asks what it has just found. It must neither claim nor be refused for that.
        if !self.steps.is_declared(self.urn) && inputs.values.values().all(Value::is_known) {
            let refreshed = self.stored(&request.old_inputs);
            return Ok(diff::of_inputs(self.ty.schema(), &refreshed, &inputs));
        }
        let (prior, ignored) = (self.state(&request.state), &request.ignore_changes);
        inputs::ignore(self.ty.schema(), &mut inputs.values, &prior.values, ignored);
        let plan = self.plan(Some(&prior.values), &inputs.values).await?;
        if self.steps.is_declared(self.urn) && plan.replace.is_empty() {
            // A failed run may have left an older entry for the same thing, which this one deletes.
            self.holders
                .publish(self.cx, self.urn, self.ty, &prior.values)?;
        }
        Ok(diff::of_plan(self.ty, &prior, &inputs, &plan))
    }

    /// Creates it, or previews that.
    pub async fn create(&self, request: &CreateRequest) -> Result<CreateResponse, Fault> {
        let inputs = self.inputs(&request.inputs)?;
        let mut state = self.plan(None, &inputs.values).await?.state;
        if !request.preview {
            self.holders.prepare(self.cx, self.ty, &inputs.values)?;
            stamp(&mut state);
            let applied = self
                .ty
                .apply(
                    &self.as_declared().for_entry(self.urn),
                    None,
                    &state,
                    &inputs.values,
                )
                .await;
            state = self.settle(applied, &request.inputs, &inputs.secrets)?;
            let published = self.holders.publish(self.cx, self.urn, self.ty, &state);
            published
                .map_err(|error| self.leaving(error, &state, &request.inputs, &inputs.secrets))?;
        }
        Ok(CreateResponse {
            id: state.at(ID).to_text(),
            state: self.encode(&state, &inputs.secrets),
        })
    }

    /// Updates it or finishes its create, or previews that.
    pub async fn update(&self, request: &UpdateRequest) -> Result<UpdateResponse, Fault> {
        let (prior, mut inputs) = (self.state(&request.state), self.inputs(&request.inputs)?);
        inputs::ignore(
            self.ty.schema(),
            &mut inputs.values,
            &prior.values,
            &request.ignore_changes,
        );
        let secrets = inputs.secrets.and(&prior.secrets);
        let (prior, config) = (&prior.values, &inputs.values);
        let mut state = self.plan(Some(prior), config).await?.state;
        if !request.preview {
            let applied = self
                .ty
                .apply(&self.cx.for_entry(self.urn), Some(prior), &state, config)
                .await;
            state = self.settle(applied, &request.inputs, &secrets)?;
            let id = state.at(ID).to_text();
            if !id.eq_ignore_ascii_case(&request.id) {
                let message = format!(
                    "it is finished, but under the new id {id}, which an update cannot pass on to \
                     what depends on it. Run `pulumi up --refresh`."
                );
                let error = Error::new(ErrorKind::Conflict, message);
                return Err(self.leaving(error, &state, &request.inputs, &secrets));
            }
        }
        Ok(UpdateResponse {
            state: self.encode(&state, &secrets),
        })
    }

    /// Refreshes a state or, if there is none of ours, imports. An empty reply means gone.
    pub async fn read(&self, request: &ReadRequest) -> Result<ReadResponse> {
        let schema = self.ty.schema();
        let (prior, given) = (self.state(&request.state), self.stored(&request.inputs));
        let (state, inputs) = if prior.values.at(ID).is_null() {
            let mut state = self.ty.import(self.cx, &request.id).await?;
            stamp(&mut state);
            let inputs = inputs::imported(schema, &state);
            (state, inputs)
        } else {
            let Some(state) = self.ty.read(self.cx, &prior.values).await? else {
                return Ok(ReadResponse::default());
            };
            let inputs = inputs::refreshed(schema, &given.values, &prior.values, &state);
            (state, inputs)
        };
        Ok(ReadResponse {
            id: state.at(ID).to_text(),
            state: self.encode(&state, &prior.secrets.and(&given.secrets)),
            inputs: Some(encode(schema, &inputs, &given.secrets)),
        })
    }

    /// Destroys it as the flags in its state say.
    pub async fn delete(&self, request: &DeleteRequest) -> Result<()> {
        let prior = self.state(&request.state).values;
        let intent = match self.steps.take_successor(self.urn) {
            Some(config) => {
                Intent::Replace(self.ty.plan(&self.cx.quiet(), None, &config).await?.outline)
            }
            None => Intent::Destroy(self.cx.run().options.on_destroy),
        };
        // What a newer entry holds goes into the ledger, as if this process had planned that entry.
        let held = self.holders.held_by_others(self.urn, self.ty, &prior)?;
        let (others, is_own) = (self.cx.for_entry("another entry"), held.is_empty());
        others.claim(self.ty.name(), Stance::Applied, held).ok();
        let cx = self.cx.for_entry(self.urn);
        if self.ty.delete(&cx, &prior, &intent).await? == Some(Fate::Delete) && is_own {
            self.holders.release(self.urn, self.ty, &prior);
        }
        Ok(())
    }

    /// Only the first plan of what the program declares may claim and warn.
    ///
    /// Pulumi asks again at apply, and asks about stored inputs to find what a replacement drags along.
    async fn plan(&self, prior: Option<&Object>, config: &Object) -> Result<Plan> {
        let cx = match self.steps.is_declared(self.urn) && self.steps.plan(self.urn) {
            true => self.as_declared().for_entry(self.urn),
            false => self.as_declared().quiet(),
        };
        self.ty.plan(&cx, prior, config).await
    }

    fn as_declared(&self) -> Context {
        match self.steps.is_replaced(self.urn) {
            true => self.cx.replacing(),
            false => self.cx.clone(),
        }
    }

    fn settle(
        &self,
        applied: Applied,
        inputs: &Option<Struct>,
        secrets: &Secrets,
    ) -> Result<Object, Fault> {
        applied.map_err(|failure| match failure.state {
            Some(state) => self.leaving(failure.error, &state, inputs, secrets),
            None => failure.error.into(),
        })
    }

    fn leaving(
        &self,
        error: Error,
        state: &Object,
        inputs: &Option<Struct>,
        secrets: &Secrets,
    ) -> Fault {
        let left = ErrorResourceInitFailed {
            id: state.at(ID).to_text(),
            state: self.encode(state, secrets),
            inputs: inputs.clone(),
            reasons: Vec::new(),
        };
        Fault::leaving(error, left)
    }

    fn inputs(&self, properties: &Option<Struct>) -> Result<Properties> {
        let inputs = Properties::inputs(self.ty.schema(), properties.as_ref())?;
        inputs.conceal(self.ty.schema(), &self.cx.options().secrets);
        Ok(inputs)
    }

    fn stored(&self, properties: &Option<Struct>) -> Properties {
        let stored = Properties::stored(self.ty.schema(), properties.as_ref());
        stored.conceal(self.ty.schema(), &self.cx.options().secrets);
        stored
    }

    fn state(&self, properties: &Option<Struct>) -> Properties {
        let mut state = self.stored(properties);
        state.values = self.ty.schema().complete(&state.values);
        state
    }

    fn encode(&self, state: &Object, secrets: &Secrets) -> Option<Struct> {
        Some(encode_state(self.ty.schema(), state, secrets))
    }
}
