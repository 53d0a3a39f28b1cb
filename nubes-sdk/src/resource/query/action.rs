//! Operations that change no parameter, so that running one leaves every state true.

use std::sync::Arc;

use async_trait::async_trait;

use super::{Action, Declared, INSTANCE_ID, Services, check_uid};
use crate::operation::{Payload, Rest};
use crate::resource::controls::{self, ID};
use crate::resource::{Attribute, Context, Presence, Schema, check_alive, check_health};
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
    services: Services,
    schema: Schema,
}

pub(super) fn all(services: &Services) -> impl Iterator<Item = Arc<dyn Action>> {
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
            services: services.clone(),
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
        let mut turn = cx
            .run()
            .runner()?
            .turn(uid, &controls::watch(cx, config))
            .await?;
        let live = turn.instance();
        check_alive(live)?;
        let ty = self.services.by_id(live.service).ok_or_else(|| {
            let cause = format!(
                "the catalog lacks {}'s service, {}",
                live.name, live.service
            );
            Error::invalid(INSTANCE_ID, cause)
        })?;
        let payload = ty
            .payload(cx, self.name)
            .map_err(|error| error.at(INSTANCE_ID))?;
        turn.run(&Payload {
            rest: Rest::Live,
            ..payload
        })
        .await?;
        check_health(turn.instance())
    }
}
