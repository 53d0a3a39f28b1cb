//! The engine's sources, as functions.

use std::sync::Arc;

use nubes_sdk::unstable::resource::query::Query;
use nubes_sdk::unstable::resource::{AttributeType, Context, Engine, Schema};
use nubes_sdk::unstable::value::{Kind, Value};
use nubes_sdk::{Error, ErrorKind, Result};

use crate::names::function_token;
use crate::proto::{InvokeRequest, InvokeResponse};
use crate::wire::{Properties, encode, native};

/// Every read. Pulumi stores no result unasked and encrypts secrets, so those of secrets are too.
pub fn sources(engine: &Engine) -> impl Iterator<Item = &Arc<Query>> {
    let queries = engine.queries();
    queries.sources.values().chain(queries.secrets.values())
}

/// What a function returns, which is what a generated Python SDK can take.
///
/// That checks each result's type. It takes any type for a map, and so is given free JSON as text.
/// It may also hand a secret over wrapped in a map, so a secret that is no map is left out.
pub fn results(source: &Schema) -> Schema {
    let mut schema = source.clone();
    schema.attributes.retain_mut(|result| {
        let kind = result.field.as_ref().map(|field| &field.kind);
        let is_map =
            matches!(result.ty, AttributeType::StringMap) || matches!(kind, Some(Kind::Map));
        if matches!(kind, Some(Kind::Json)) {
            (result.ty, result.field) = (AttributeType::String, None);
        }
        is_map || !result.sensitive
    });
    schema
}

/// Calls a function.
pub async fn invoke(
    engine: &Engine,
    cx: &Context,
    request: &InvokeRequest,
) -> Result<InvokeResponse> {
    let source = sources(engine).find(|source| function_token(source.name()) == request.token);
    let source = source.ok_or_else(|| {
        let message = format!("there is no function {:?}", request.token);
        Error::new(ErrorKind::InvalidInput, message)
    })?;
    let schema = source.schema();
    let arguments = Properties::inputs(schema, request.args.as_ref())?;
    arguments.conceal(schema, &cx.options().secrets);
    source.validate(&arguments.values)?;
    if !arguments.values.values().all(Value::is_known) {
        return Ok(InvokeResponse::default());
    }
    let schema = &results(schema);
    let result = native(schema, &source.run(cx, &arguments.values).await?);
    Ok(InvokeResponse {
        result: Some(encode(schema, &result, &arguments.secrets)),
    })
}
