//! The calls about managed resources.

use nubes_sdk::unstable::resource::model::Removal;
use nubes_sdk::unstable::resource::{Attribute, AttributeType, Before, Context, ResourceType};
use nubes_sdk::unstable::value::{Lookup, Object, Value};
use nubes_sdk::{Error, ErrorKind, Path, Remedy, Result};

use crate::host::thing_of;
use crate::private::{Attributes, Private};
use crate::proto::{
    ApplyReply, ApplyRequest, DynamicValue, Identity, ImportRequest, ImportedResource, MoveReply,
    MoveRequest, RawState, ReadReply, ReadRequest, UpgradeRequest, ValidateResourceRequest,
};
use crate::provider::Provider;
use crate::schema::{RESOURCE_VERSION, engine_name};
use crate::wire::{Document, Layout, encode};
use crate::{exposure, fates, identity};

/// One resource type, with the encodings that its schema gives.
pub struct Resource<'a> {
    pub ty: &'a dyn ResourceType,
    has_identity: bool,
}

impl Resource<'_> {
    fn attributes(&self) -> &[Attribute] {
        &self.ty.schema().attributes
    }

    pub fn decode(&self, value: &Option<DynamicValue>) -> Result<Document> {
        Document::decode(self.attributes(), value.as_ref())
    }

    /// A state as its file holds it, written under that version of the schema.
    fn decode_stored(&self, version: i64, raw: Option<&RawState>) -> Result<Document> {
        let layout = match version {
            0 => Layout::Bare,
            RESOURCE_VERSION => Layout::Typed,
            version => {
                let message =
                    format!("a later provider wrote this state (schema version {version})");
                return Err(Error::new(ErrorKind::Configuration, message));
            }
        };
        let json = raw.map_or(&[][..], |raw| &raw.json);
        Document::from_state(self.attributes(), json, layout)
    }

    pub fn encode(&self, state: Option<&Object>, sources: &[&Document]) -> Option<DynamicValue> {
        Some(encode(self.attributes(), state, sources))
    }

    /// Takes out of `state` the credentials in URLs that none of `known` has. A plan would print them.
    pub fn withhold_credentials(&self, known: &[&Document], state: &mut Object) {
        let known = Vec::from_iter(known.iter().filter_map(|it| it.object()));
        self.ty.schema().withhold_credentials(&known, state);
    }

    pub fn identity(&self, state: Option<&Object>) -> Option<Identity> {
        state
            .filter(|_| self.has_identity)
            .and_then(identity::from_state)
    }
}

impl Provider {
    /// The resource type that Terraform calls `type_name`.
    pub fn resource(&self, type_name: &str) -> Result<Resource<'_>> {
        let engine = self.engine()?;
        let name = engine_name(type_name);
        let has_identity = engine.queries().listings.contains_key(name);
        Ok(Resource {
            ty: engine.get(name)?.as_ref(),
            has_identity,
        })
    }

    /// Checks a resource block offline.
    pub fn validate_resource(&self, request: &ValidateResourceRequest) -> Result<()> {
        let resource = self.resource(&request.type_name)?;
        let config = resource.decode(&request.config)?;
        if !request
            .client_capabilities
            .is_some_and(|can| can.write_only_attributes_allowed)
        {
            refuse_write_only(resource.attributes(), config.required()?, &Path::default())?;
        }
        resource.ty.validate(config.required()?)
    }

    /// Brings a stored state, ours or the Go provider's, to today's schema.
    pub fn upgrade(&self, request: &UpgradeRequest) -> Result<Option<DynamicValue>> {
        let resource = self.resource(&request.type_name)?;
        let stored = resource.decode_stored(request.version, request.raw.as_ref())?;
        let state = resource.ty.upgrade(stored.required()?.clone());
        Ok(resource.encode(Some(&state), &[&stored]))
    }

    /// Carries out a `moved` block between two types.
    pub fn move_state(&self, request: &MoveRequest) -> Result<MoveReply> {
        let source = self.resource(&request.source_type_name)?;
        let target = self.resource(&request.target_type_name)?;
        let stored =
            source.decode_stored(request.source_schema_version, request.source_state.as_ref())?;
        let prior = Private::read(&request.source_private).restore(stored.object());
        let state = source.ty.move_to(&prior.unwrap_or_default(), target.ty)?;
        Ok(MoveReply {
            target_state: target.encode(Some(&state), &[]),
            target_private: request.source_private.clone(),
            target_identity: target.identity(Some(&state)),
            ..MoveReply::default()
        })
    }

    /// Refreshes a state.
    pub async fn read(&self, cx: &Context, request: &ReadRequest) -> Result<ReadReply> {
        self.note_refresh();
        let resource = self.resource(&request.type_name)?;
        let current = resource.decode(&request.current_state)?;
        let given = Private::read(&request.private);
        let prior = given.restore(Some(current.required()?));
        let mut state = resource.ty.read(cx, &prior.unwrap_or_default()).await?;

        let mut private = Private::of(state.as_ref());
        private.is_superseded = given.is_superseded;
        if let Some(state) = &mut state {
            resource.withhold_credentials(&[&current], state);
            fates::set(cx, resource.ty, state).await?;
            if !given.is_superseded {
                let host = self.host();
                host.note_refreshed(resource.ty, state);
                let thing = thing_of(resource.ty, state);
                private.is_duplicate = thing.is_some_and(|it| host.is_duplicate(it));
            }
        }
        Ok(ReadReply {
            new_state: resource.encode(state.as_ref(), &[&current]),
            new_identity: resource.identity(state.as_ref()),
            private: private.to_bytes(),
            ..ReadReply::default()
        })
    }

    /// Carries out a plan. What a failed apply leaves is in `reply` all the same.
    pub async fn apply(
        &self,
        cx: &Context,
        request: &ApplyRequest,
        reply: &mut ApplyReply,
    ) -> Result<()> {
        let host = self.host();
        host.note_apply();
        reply.new_state.clone_from(&request.prior_state);
        let resource = self.resource(&request.type_name)?;
        let prior = resource.decode(&request.prior_state)?;
        reply.new_identity = resource.identity(prior.object());
        let planned = resource.decode(&request.planned_state)?;
        let config = resource.decode(&request.config)?;
        let private = Private::read(&request.planned_private);
        let stored = private.restore(prior.object());

        let Some(wanted) = private.restore(planned.object()) else {
            let stored = stored.unwrap_or_default();
            return self.delete(cx, &resource, &stored, &private, reply).await;
        };
        let predecessor;
        let before = match &stored {
            Some(stored) => Before::Stored(stored),
            None => {
                predecessor = host.begin_create(resource.ty, config.required()?);
                predecessor.as_before()
            }
        };
        let cx = cx.for_entry(&private.entry);
        let applied = resource.ty.apply(&cx, before, &wanted, config.required()?);
        let (state, outcome) = match applied.await {
            Ok(state) => (Some(state), Ok(())),
            Err(failure) => (
                failure.state.or(stored),
                Err(unquoted(resource.attributes(), failure.error)),
            ),
        };
        let Some(mut state) = state else {
            return outcome;
        };
        resource.withhold_credentials(&[&planned, &prior], &mut state);
        // They only inform, so failing to work them out must not lose the state.
        if let Err(error) = fates::set(&cx, resource.ty, &mut state).await {
            tracing::warn!("cannot set destroy_action: {error}");
        }
        reply.new_state = resource.encode(Some(&state), &[&planned, &config, &prior]);
        reply.new_identity = resource.identity(Some(&state));
        reply.private = Private::of(Some(&state)).to_bytes();
        outcome
    }

    async fn delete(
        &self,
        cx: &Context,
        resource: &Resource<'_>,
        stored: &Object,
        plan: &Private,
        reply: &mut ApplyReply,
    ) -> Result<()> {
        let removal = Removal {
            mode: cx.run().options.on_destroy,
            cause: plan.cause(),
            limit: plan.limit.clone(),
            ..Removal::default()
        };
        let fate = resource
            .ty
            .delete(cx, stored, removal)
            .await
            .inspect_err(|error| {
                let mut private = Private::of(Some(stored));
                // That refusal is told once. The next apply forgets the entry.
                let has_replaced_nothing = error.remedies().contains(&Remedy::DestroyFirst);
                private.is_superseded = plan.is_superseded || has_replaced_nothing;
                reply.private = private.to_bytes();
            })?;
        if let Some(Attributes(successor)) = &plan.successor {
            self.host()
                .note_replaced(resource.ty, stored, successor, fate);
        }
        reply.new_state = resource.encode(None, &[]);
        reply.new_identity = None;
        Ok(())
    }

    /// Imports by id, or by the identity of an `import` block.
    pub async fn import(
        &self,
        cx: &Context,
        request: &ImportRequest,
    ) -> Result<Vec<ImportedResource>> {
        self.note_refresh();
        let resource = self.resource(&request.type_name)?;
        let id = match &request.identity {
            Some(identity) if request.id.is_empty() => identity::to_id(identity)?,
            _ => request.id.clone(),
        };
        let mut state = resource.ty.import(cx, &id).await?;
        fates::set(cx, resource.ty, &mut state).await?;
        exposure::withhold_imported(cx, resource.ty.schema(), &mut state);
        Ok(vec![ImportedResource {
            type_name: request.type_name.clone(),
            state: resource.encode(Some(&state), &[]),
            identity: resource.identity(Some(&state)),
        }])
    }
}

/// An older Terraform would take a write-only attribute for an ordinary one.
fn refuse_write_only(attributes: &[Attribute], config: &Object, parent: &Path) -> Result<()> {
    Error::all(attributes.iter().filter_map(|attribute| {
        let path = parent.join(&attribute.name);
        match (&attribute.ty, config.at(&attribute.name)) {
            (_, Value::Null) => None,
            _ if attribute.write_only => Some(Error::invalid(
                path,
                "a write-only attribute needs version 1.11 or later",
            )),
            (AttributeType::Object(inner), Value::Object(config)) => {
                refuse_write_only(inner, config, &path).err()
            }
            _ => None,
        }
    }))
}

/// Terraform prints the lines that an error points at, so one about a secret only names it.
fn unquoted(attributes: &[Attribute], error: Error) -> Error {
    fn has_secret(attribute: &Attribute) -> bool {
        attribute.sensitive
            || matches!(&attribute.ty, AttributeType::Object(inner) if inner.iter().any(has_secret))
    }
    let path = error.attribute().clone();
    let is_pointed_at = |attribute: &&Attribute| path.names().first() == Some(&attribute.name);
    if error.kind() != ErrorKind::Rejected
        || !attributes
            .iter()
            .find(is_pointed_at)
            .is_some_and(has_secret)
    {
        return error;
    }
    error
        .at(Path::default())
        .map_message(|why| format!("{path}: {why}"))
}
