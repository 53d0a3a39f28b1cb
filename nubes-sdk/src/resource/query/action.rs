//! Operations that change no parameter, so that running one leaves every state true.

use std::sync::Arc;

use async_trait::async_trait;

use super::{Action, Declared, INSTANCE_ID, check_uid};
use crate::contract::Catalog;
use crate::resource::controls::{self, ID};
use crate::resource::{Attribute, Context, Invocation, Presence, Schema};
use crate::value::Object;
use crate::{Error, Result};

const OPERATIONS: [(&str, &str); 3] = [
    ("restart", "Restarts an instance."),
    (
        "redeploy",
        "Deploys an instance again, with its live parameters.",
    ),
    (
        "reconcile",
        "Has the platform bring an instance back in line with its parameters.",
    ),
];

struct Operation {
    name: &'static str,
    catalog: Catalog,
    schema: Schema,
}

pub(super) fn all(catalog: &Catalog) -> impl Iterator<Item = Arc<dyn Action>> {
    OPERATIONS.into_iter().map(|(name, description)| {
        let target = Attribute::text(INSTANCE_ID, Presence::Required, "The instance's UUID.");
        let controls = controls::attributes("")
            .into_iter()
            .filter(|each| each.name != ID);
        let attributes = [target].into_iter().chain(controls).collect();
        let schema = Schema {
            description: description.to_owned(),
            attributes,
        };
        Arc::new(Operation {
            name,
            catalog: catalog.clone(),
            schema,
        }) as _
    })
}

impl Declared for Operation {
    fn name(&self) -> &str {
        self.name
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn validate(&self, config: &Object) -> Result<()> {
        let errors = [self.schema.check(config), controls::check(config)]
            .into_iter()
            .flatten();
        Error::all(errors.chain(check_uid(config, INSTANCE_ID)))
    }
}

#[async_trait]
impl Action for Operation {
    async fn invoke(&self, cx: &Context, config: &Object) -> Result<()> {
        self.validate(config)?;
        let uid = controls::uid_at(config, INSTANCE_ID)?;
        let invocation = Invocation {
            catalog: &self.catalog,
            operation: self.name,
            params: &Object::new(),
        };
        let watch = controls::watch(cx, config);
        invocation.run(cx, uid, &watch).await.map(drop)
    }
}
