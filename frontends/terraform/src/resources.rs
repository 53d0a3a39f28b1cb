//! The calls about managed resources.

use nubes_sdk::unstable::resource::{Attribute, AttributeType, Context, Intent, ResourceType};
use nubes_sdk::unstable::value::{Lookup, Object, Value};
use nubes_sdk::{Error, ErrorKind, Path, Result};

use crate::proto::{
    ApplyReply, ApplyRequest, DynamicValue, Identity, ImportRequest, ImportedResource, PlanReply,
    PlanRequest, ReadReply, ReadRequest, UpgradeRequest, ValidateResourceRequest,
};
use crate::provider::Provider;
use crate::schema::{RESOURCE_VERSION, engine_name};
use crate::wire::{Document, Layout, encode};
use crate::{diagnostics, identity};

/// One resource type, with the encodings that its schema gives.
pub struct Resource<'a> {
    pub ty: &'a dyn ResourceType,
    has_identity: bool,
}

impl Resource<'_> {
    fn attributes(&self) -> &[Attribute] {
        &self.ty.schema().attributes
    }

    fn decode(&self, value: &Option<DynamicValue>) -> Result<Document> {
        Document::decode(self.attributes(), value.as_ref())
    }

    pub fn encode(&self, state: Option<&Object>, sources: &[&Document]) -> Option<DynamicValue> {
        Some(encode(self.attributes(), state, sources))
    }

    fn identity(&self, state: Option<&Object>) -> Option<Identity> {
        state
            .filter(|_| self.has_identity)
            .and_then(identity::from_state)
    }
}

impl Provider {
    /// The resource type that Terraform calls `type_name`.
    pub fn resource(&self, type_name: &str) -> Result<Resource<'_>> {
        let (engine, name) = (self.engine()?, engine_name(type_name));
        let has_identity = engine.queries().listings.contains(name);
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
        let layout = match request.version {
            0 => Layout::Bare,
            RESOURCE_VERSION => Layout::Typed,
            version => {
                let message =
                    format!("a later provider wrote this state (schema version {version})");
                return Err(Error::new(ErrorKind::Configuration, message));
            }
        };
        let json = request.raw.as_ref().map_or(&[][..], |raw| &raw.json);
        let stored = Document::from_state(resource.attributes(), json, layout)?;
        let state = resource.ty.upgrade(stored.required()?.clone());
        Ok(resource.encode(Some(&state), &[&stored]))
    }

    /// Refreshes a state.
    pub async fn read(&self, cx: &Context, request: &ReadRequest) -> Result<ReadReply> {
        self.note_refresh();
        let resource = self.resource(&request.type_name)?;
        let current = resource.decode(&request.current_state)?;
        let state = resource.ty.read(cx, current.required()?).await?;
        Ok(ReadReply {
            new_state: resource.encode(state.as_ref(), &[&current]),
            new_identity: resource.identity(state.as_ref()),
            ..ReadReply::default()
        })
    }

    /// Plans a create, an update or, if there is no configuration, a destroy.
    pub async fn plan(&self, cx: &Context, request: &PlanRequest) -> Result<PlanReply> {
        let resource = self.resource(&request.type_name)?;
        let prior = resource.decode(&request.prior_state)?;
        let config = resource.decode(&request.config)?;
        let Some(wanted) = config.object() else {
            if let Some(prior) = prior.object() {
                resource.ty.plan_destroy(cx, prior).await?;
            }
            return Ok(PlanReply {
                planned_state: resource.encode(None, &[]),
                planned_private: Intent::Destroy.to_bytes(),
                ..PlanReply::default()
            });
        };
        let mut plan = resource.ty.plan(cx, prior.object(), wanted).await?;
        if prior
            .object()
            .is_none_or(|prior| differ(prior, &plan.state))
            || !self.has_refreshed()
        {
            spell_as_configured(resource.attributes(), wanted, &mut plan.state);
        }
        // The second plan, at apply, may not turn the update that the first one promised into a
        // replacement.
        if resource.ty.replaces_in_update(&plan) && !self.has_refreshed() {
            plan.replace.clear();
        }
        if let Some(prior) = prior.object() {
            let undecided = plan.replace.is_empty() && !wanted.values().all(Value::is_known);
            let mark = format!("update of {}", prior.at("id").to_text());
            let promised = cx.run().swap_mark(&mark, undecided) && !self.has_refreshed();
            Error::all(plan.replace.iter().filter(|_| promised).map(|path| {
                let cause = format!(
                    "{path} is fixed at create, was unknown at plan, and turns out to differ. \
                     Nothing was changed. Plan again to see the replacement."
                );
                Error::invalid(path, cause)
            }))?;
        }
        Ok(PlanReply {
            planned_state: resource.encode(Some(&plan.state), &[&config, &prior]),
            requires_replace: plan.replace.iter().map(diagnostics::path).collect(),
            planned_private: plan.intent.to_bytes(),
            planned_identity: resource.identity(Some(&plan.state)),
            ..PlanReply::default()
        })
    }

    /// Carries out a plan. What a failed apply leaves is in `reply` all the same.
    pub async fn apply(
        &self,
        cx: &Context,
        request: &ApplyRequest,
        reply: &mut ApplyReply,
    ) -> Result<()> {
        reply.new_state.clone_from(&request.prior_state);
        let resource = self.resource(&request.type_name)?;
        let prior = resource.decode(&request.prior_state)?;
        reply.new_identity = resource.identity(prior.object());
        let planned = resource.decode(&request.planned_state)?;
        let config = resource.decode(&request.config)?;
        let mut store = |state: Option<&Object>| {
            reply.new_state = resource.encode(state, &[&planned, &config, &prior]);
            reply.new_identity = resource.identity(state);
        };
        let applied = match (prior.object(), planned.object()) {
            (_, None) => {
                let intent = Intent::from_bytes(&request.planned_private);
                resource.ty.delete(cx, prior.required()?, &intent).await?;
                store(None);
                return Ok(());
            }
            (None, Some(planned)) => resource.ty.create(cx, config.required()?, planned).await,
            (Some(prior), Some(planned)) => {
                resource
                    .ty
                    .update(cx, prior, config.required()?, planned)
                    .await
            }
        };
        let (state, outcome) = match applied {
            Ok(state) => (Some(state), Ok(())),
            Err(failure) => (
                failure.state,
                Err(unquoted(resource.attributes(), failure.error)),
            ),
        };
        if state.is_some() {
            store(state.as_ref());
        }
        outcome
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
        let state = resource.ty.import(cx, &id).await?;
        Ok(vec![ImportedResource {
            type_name: request.type_name.clone(),
            state: resource.encode(Some(&state), &[]),
            identity: resource.identity(Some(&state)),
        }])
    }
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
