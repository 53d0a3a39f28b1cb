//! The calls about resources.

use nubes_sdk::unstable::resource::model::{Cause, Fate, Removal, Successor};
use nubes_sdk::unstable::resource::{Applied, Before, Context, Engine, Plan, ResourceType};
use nubes_sdk::unstable::value::{Lookup, Object, Value};
use nubes_sdk::{Error, ErrorKind, Remedy, Result};
use prost_types::Struct;

use crate::failure::Fault;
use crate::holders::{Holders, keep_stamp, stamp};
use crate::host::{Host, may_be_deleted_first};
use crate::proto::{
    CheckRequest, CreateRequest, CreateResponse, DeleteRequest, DiffRequest, DiffResponse,
    ErrorResourceInitFailed, ReadRequest, ReadResponse, UpdateRequest, UpdateResponse,
};
use crate::provider::Provider;
use crate::wire::{ID, Properties, Secrets, encode, encode_state};
use crate::{diff, inputs, names};

/// One resource during one call.
pub struct Resource<'a> {
    engine: &'a Engine,
    ty: &'a dyn ResourceType,
    urn: &'a str,
    cx: &'a Context,
    host: &'a Host,
    holders: &'a Holders,
}

impl Provider {
    /// The resource that `urn` names.
    pub fn resource<'a>(&'a self, cx: &'a Context, urn: &'a str) -> Result<Resource<'a>> {
        let token = names::token_in(urn);
        let engine = self.plugin.engine()?;
        let mut types = engine.types();
        let found = types.find(|ty| names::type_token(ty.name()) == token);
        let ty = found.ok_or_else(|| {
            let message = format!(
                "there is no resource type {token:?}. If it comes from a folder, set \
                 NUBES_CATALOG_DIR or NUBES_OVERLAY_DIR"
            );
            Error::new(ErrorKind::Configuration, message)
        })?;
        Ok(Resource {
            engine,
            ty: ty.as_ref(),
            urn,
            cx,
            host: &self.host,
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
        if !is_new {
            self.host.note_stored(self.urn);
        } else if self.host.note_new(self.urn, inputs.values) {
            self.cx.run().ledger.withdraw(self.urn);
            self.holders.withdraw(self.urn)?;
        }
        Ok(checked)
    }

    /// What the inputs would change.
    pub async fn diff(&self, request: &DiffRequest) -> Result<DiffResponse> {
        let mut inputs = self.stored(&request.inputs);
        let is_declared = self.host.is_declared(self.urn);
        // A refresh asks what it has just found. It must neither claim nor be refused for that.
        if !is_declared && inputs.values.values().all(Value::is_known) {
            let refreshed = self.stored(&request.old_inputs);
            return Ok(diff::of_inputs(self.ty.schema(), &refreshed, &inputs));
        }
        let prior = self.state(&request.state);
        let ignored = &request.ignore_changes;
        inputs::ignore(self.ty.schema(), &mut inputs.values, &prior.values, ignored);
        let plan = self
            .plan(Before::Stored(&prior.values), &inputs.values)
            .await?;
        if is_declared {
            self.host.note_diff(self.urn, &prior.values, &plan);
        }
        if is_declared && plan.replace.is_empty() {
            // A failed run may have left an older entry for the same thing, which this one deletes.
            self.holders
                .publish(self.cx, self.urn, self.ty, &prior.values)?;
        }
        Ok(diff::of_plan(self.ty, &prior, &inputs, &plan))
    }

    /// Creates it, or previews that.
    pub async fn create(&self, request: &CreateRequest) -> Result<CreateResponse, Fault> {
        let inputs = self.inputs(&request.inputs)?;
        let predecessor = self.host.predecessor(self.urn);
        let before = predecessor.as_before();
        let plan = self.plan(before, &inputs.values).await?;
        let may_be_new = may_be_deleted_first(self.ty.def(), &inputs.values, &plan.steps);
        let mut state = plan.state;
        if request.preview && may_be_new {
            state.insert(ID.to_owned(), Value::Unknown);
        }
        if !request.preview {
            self.holders.prepare(self.cx, self.ty, &inputs.values)?;
            self.host.note_create(self.urn);
            stamp(&mut state);
            let cx = self.cx.for_entry(self.urn);
            let applied = self.ty.apply(&cx, before, &state, &inputs.values).await;
            state = self.settle(applied, &request.inputs, &inputs.secrets)?;
            let published = self.holders.publish(self.cx, self.urn, self.ty, &state);
            published
                .map_err(|error| self.leaving(error, &state, &request.inputs, &inputs.secrets))?;
            if self.host.has_taken_back(self.urn, &state.at(ID).to_text()) {
                let message = "it was not replaced. Its destroy left it on the platform, and its \
                               create adopted it again, so its data and its credentials are the \
                               same. To have it deleted and created anew, apply delete_on_destroy \
                               first. To keep it, run `pulumi up` again.";
                let error = Error::new(ErrorKind::Conflict, message);
                return Err(self.leaving(error, &state, &request.inputs, &inputs.secrets));
            }
        }
        Ok(CreateResponse {
            id: state.at(ID).to_text(),
            state: self.encode(&state, &inputs.secrets),
        })
    }

    /// Updates it or finishes its create, or previews that.
    pub async fn update(&self, request: &UpdateRequest) -> Result<UpdateResponse, Fault> {
        let prior = self.state(&request.state);
        let mut inputs = self.inputs(&request.inputs)?;
        inputs::ignore(
            self.ty.schema(),
            &mut inputs.values,
            &prior.values,
            &request.ignore_changes,
        );
        let secrets = inputs.secrets.and(&prior.secrets);
        let before = Before::Stored(&prior.values);
        let mut state = self.plan(before, &inputs.values).await?.state;
        keep_stamp(&prior.values, &mut state);
        if !request.preview {
            let cx = self.cx.for_entry(self.urn);
            let applied = self.ty.apply(&cx, before, &state, &inputs.values).await;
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
        let prior = self.state(&request.state);
        let given = self.stored(&request.inputs);
        let (state, inputs) = if prior.values.at(ID).is_null() {
            let mut state = self.ty.import(self.cx, &request.id).await?;
            stamp(&mut state);
            let unmanaged = self.engine.unmanaged_after_import(self.ty, &state);
            let inputs = inputs::imported(schema, &state, &unmanaged);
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
        if self.host.has_failed() {
            let message = "nothing is destroyed after a create or an update has failed, since that \
                           may have been meant to take this resource's place.";
            let error = Error::new(ErrorKind::Conflict, message);
            return Err(error.with_remedies(vec![Remedy::Rerun]));
        }
        let prior = self.state(&request.state).values;
        let taken_over = self.holders.held_by_others(self.urn, self.ty, &prior)?;
        let mut removal = Removal {
            mode: self.cx.run().options.on_destroy,
            taken_over: &taken_over,
            ..Removal::default()
        };
        let replacement = self.host.take_replacement(self.urn);
        let attributes;
        if let Some(replacement) = &replacement {
            attributes = self.ty.def().without_secrets(&replacement.inputs);
            removal.limit = replacement.limit.clone();
            removal.cause = Cause::Replaced(Successor {
                attributes: &attributes,
                changed: &[],
                is_created: replacement.is_created,
            });
        }

        // Pulumi plans no delete, so this is where the ledger hears of it.
        let cx = self.cx.for_entry(self.urn);
        let deleted = self.ty.delete(&cx, &prior, removal).await;
        let fate = deleted.map_err(advise_refresh)?;
        if replacement.is_some() {
            self.host.note_replaced(self.urn, &prior, fate);
        }
        if matches!(fate, Some(Fate::Suspend | Fate::Forget(_))) && self.ty.def().has_name() {
            self.host.note_left(self.urn, prior.at(ID).to_text());
        }
        if fate == Some(Fate::Delete) {
            self.holders.release(self.urn, self.ty, &prior);
        }
        Ok(())
    }

    /// Only the first plan of what the program declares may claim and warn.
    ///
    /// Pulumi asks again at apply, and asks about stored inputs to find what a replacement drags along.
    async fn plan(&self, before: Before<'_>, config: &Object) -> Result<Plan> {
        let cx = match self.host.begin_plan(self.urn) {
            true => self.cx.for_entry(self.urn),
            false => self.cx.replanning(),
        };
        self.ty.plan(&cx, before, config).await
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

/// Pulumi does not read a resource by itself, so it would not notice that a job has ended.
fn advise_refresh(error: Error) -> Error {
    match error.kind() {
        ErrorKind::Cancelled | ErrorKind::Timeout => error
            .map_message(|why| format!("{why}\nGive the next `pulumi up` the option --refresh.")),
        _ => error,
    }
}
