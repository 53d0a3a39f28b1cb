//! Operations that change no parameter, so that running one leaves every state true.

use super::arguments::{INSTANCE_ID, check_uid};
use crate::contract::Catalog;
use crate::resource::context::Context;
use crate::resource::kinds::Invocation;
use crate::resource::schema::own::{self, ID};
use crate::resource::schema::{Attribute, Presence, Schema};
use crate::value::Object;
use crate::{Error, Result};

pub const ALL: [(&str, &str); 3] = [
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

pub fn schema(description: &str) -> Schema {
    let target = Attribute::text(INSTANCE_ID, Presence::Required, "The instance's UUID.");
    let common = own::common("").into_iter().filter(|each| each.name != ID);
    Schema {
        description: description.to_owned(),
        attributes: [target].into_iter().chain(common).collect(),
    }
}

pub fn check(config: &Object) -> Result<()> {
    Error::all(
        own::check(config)
            .into_iter()
            .chain(check_uid(config, INSTANCE_ID)),
    )
}

pub async fn run(
    catalog: &Catalog,
    operation: &str,
    cx: &Context,
    config: &Object,
) -> Result<Object> {
    let (cx, params) = (cx.for_resource(config), &Object::new());
    let mut lock = cx.lock(own::uid_at(config, INSTANCE_ID)?).await?;
    Invocation {
        catalog,
        operation,
        params,
    }
    .run(&cx, &mut lock)
    .await?;
    Ok(Object::new())
}
