//! One instance of a service, by id or name.

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;

use super::{Declared, NAME, Source, answer, check_selector, secrets};
use crate::resource::controls::ID;
use crate::resource::{
    Attribute, AttributeType, Context, InstanceType, Presence, ResourceType, Schema,
};
use crate::value::{Lookup, Object};
use crate::{Error, Result};

pub(super) struct OneInstance {
    resource: Arc<InstanceType>,
    /// Built on demand: most runs of a frontend read no service's instance.
    schema: OnceLock<Schema>,
}

impl OneInstance {
    pub fn new(resource: Arc<InstanceType>) -> Self {
        Self {
            resource,
            schema: OnceLock::new(),
        }
    }
}

/// The resource's parameters and outputs, without the flags that only steer its lifecycle.
fn schema(resource: &Schema) -> Schema {
    let selectors = [
        Attribute::text(ID, Presence::OptionalComputed, "The instance's UUID."),
        Attribute::text(
            NAME,
            Presence::OptionalComputed,
            "Its name, in place of `id`.",
        ),
    ];
    let reported = resource.attributes.iter().filter(|attribute| {
        let is_output = attribute.presence == Presence::Computed && attribute.default.is_null();
        (is_output || attribute.field.is_some()) && !attribute.write_only && attribute.name != ID
    });
    Schema {
        description: format!("An existing instance: {}", resource.description),
        attributes: selectors
            .into_iter()
            .chain(reported.map(as_result))
            .collect(),
    }
}

fn as_result(attribute: &Attribute) -> Attribute {
    let ty = match &attribute.ty {
        AttributeType::Object(members) => {
            AttributeType::Object(members.iter().map(as_result).collect())
        }
        ty => ty.clone(),
    };
    Attribute {
        ty,
        presence: Presence::Computed,
        ..attribute.clone()
    }
}

impl Declared for OneInstance {
    fn name(&self) -> &str {
        self.resource.name()
    }

    fn schema(&self) -> &Schema {
        self.schema.get_or_init(|| schema(self.resource.schema()))
    }

    fn validate(&self, config: &Object) -> Result<()> {
        Error::all(
            self.schema()
                .check(config)
                .into_iter()
                .chain(check_selector(config, ID)),
        )
    }
}

#[async_trait]
impl Source for OneInstance {
    async fn read(&self, cx: &Context, config: &Object) -> Result<Object> {
        self.validate(config)?;
        let selector = if config.at(ID).is_null() { NAME } else { ID };
        let found = cx
            .find(
                self.resource.service().service_id,
                &config.at(selector).to_text(),
            )
            .await;
        let live = found.map_err(|error| error.at(selector))?;
        // A resource falls back on its last known secrets. Here a failed read would leave a gap.
        if cx.run().options.store_vault_secrets {
            secrets::read(cx, &live, &live.vault.fields).await?;
        }
        let mut state = self.resource.describe(cx, &live).await;
        state.retain(|name, _| self.schema().attribute(name).is_some());
        Ok(answer(config, state))
    }
}
