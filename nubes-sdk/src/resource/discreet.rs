//! Keeping secrets out of whatever a resource type reports.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Applied, Attribute, AttributeType, Context, Failure, Intent, Plan, ResourceType, Schema,
};
use crate::Result;
use crate::operation::Redactor;
use crate::value::{Lookup, Object, Value};

/// A resource type whose errors, warnings and progress hold none of the secrets that it is given.
pub(super) struct Discreet(pub Arc<dyn ResourceType>);

impl Discreet {
    /// The call's redactor, once it knows the secrets in `objects`.
    fn told<'a>(&self, cx: &'a Context, objects: &[&Object]) -> &'a Redactor {
        let secrets = &cx.watch().secrets;
        for object in objects {
            learn(secrets, &self.schema().attributes, object);
        }
        secrets
    }
}

fn learn(secrets: &Redactor, attributes: &[Attribute], object: &Object) {
    for attribute in attributes {
        match (&attribute.field, &attribute.ty, object.at(&attribute.name)) {
            (_, _, Value::Null) => {}
            (_, AttributeType::Object(inner), Value::Object(members)) => {
                learn(secrets, inner, members)
            }
            _ if !attribute.sensitive => {}
            (Some(field), _, value) => {
                secrets.add_from(field, &field.normalize(value));
            }
            (None, AttributeType::StringMap, Value::Object(vault)) => {
                vault
                    .iter()
                    .for_each(|(name, secret)| secrets.add_stored(name, &secret.to_text()));
            }
            // A JSON value with no field holds parameters of every kind, which the payload tells apart.
            (None, AttributeType::Json, _) => {}
            (None, _, value) => secrets.add_stored(&attribute.name, &value.to_text()),
        }
    }
}

fn clean<T>(secrets: &Redactor, outcome: Result<T>) -> Result<T> {
    outcome.map_err(|error| secrets.redact_error(error))
}

fn clean_applied(secrets: &Redactor, outcome: Applied) -> Applied {
    outcome.map_err(|Failure { error, state }| Failure {
        error: secrets.redact_error(error),
        state,
    })
}

// A method with a default would otherwise hide the inner type's own.
#[deny(clippy::missing_trait_methods)]
#[async_trait]
impl ResourceType for Discreet {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn schema(&self) -> &Schema {
        self.0.schema()
    }

    fn validate(&self, config: &Object) -> Result<()> {
        self.0.validate(config)
    }

    async fn plan(&self, cx: &Context, prior: Option<&Object>, config: &Object) -> Result<Plan> {
        let secrets = self.told(cx, &[config]);
        clean(secrets, self.0.plan(cx, prior, config).await)
    }

    async fn plan_destroy(&self, cx: &Context, prior: &Object) -> Result<()> {
        clean(
            self.told(cx, &[prior]),
            self.0.plan_destroy(cx, prior).await,
        )
    }

    async fn create(&self, cx: &Context, config: &Object, planned: &Object) -> Applied {
        clean_applied(
            self.told(cx, &[config]),
            self.0.create(cx, config, planned).await,
        )
    }

    async fn update(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        clean_applied(
            self.told(cx, &[prior, config]),
            self.0.update(cx, prior, config, planned).await,
        )
    }

    async fn delete(&self, cx: &Context, prior: &Object, intent: &Intent) -> Result<()> {
        clean(
            self.told(cx, &[prior]),
            self.0.delete(cx, prior, intent).await,
        )
    }

    fn holding(&self, cx: &Context, state: &Object) -> Option<String> {
        self.0.holding(cx, state)
    }

    async fn read(&self, cx: &Context, state: &Object) -> Result<Option<Object>> {
        // A read sends no value and runs no job, so nothing can echo a secret of the state.
        clean(&cx.watch().secrets, self.0.read(cx, state).await)
    }

    async fn import(&self, cx: &Context, id: &str) -> Result<Object> {
        clean(&cx.watch().secrets, self.0.import(cx, id).await)
    }

    fn replaces_in_update(&self, plan: &Plan) -> bool {
        self.0.replaces_in_update(plan)
    }

    fn name_attributes(&self) -> Vec<&str> {
        self.0.name_attributes()
    }

    fn is_run(&self) -> bool {
        self.0.is_run()
    }

    async fn address(&self, cx: &Context, config: &Object) -> Result<String> {
        self.0.address(cx, config).await
    }

    async fn narrow(&self, cx: &Context, imported: Object, config: &Object) -> Result<Object> {
        self.0.narrow(cx, imported, config).await
    }

    fn upgrade(&self, state: Object) -> Object {
        self.0.upgrade(state)
    }
}
