//! The engine's sources, as functions.

use std::sync::Arc;

use nubes_sdk::resource::query::Source;
use nubes_sdk::resource::{Context, Engine};
use nubes_sdk::value::Value;
use nubes_sdk::{Error, ErrorKind, Result};

use crate::names::function_token;
use crate::proto::{InvokeRequest, InvokeResponse};
use crate::wire::{Properties, encode, native};

/// Every read. Pulumi stores no result unasked and encrypts secrets, so those of secrets are too.
pub fn sources(engine: &Engine) -> impl Iterator<Item = &Arc<dyn Source>> {
    let queries = engine.queries();
    queries.sources.iter().chain(queries.secrets.iter())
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
    arguments.conceal(schema, &cx.watch().secrets);
    source.validate(&arguments.values)?;
    if !arguments.values.values().all(Value::is_known) {
        return Ok(InvokeResponse::default());
    }
    let result = native(schema, &source.read(cx, &arguments.values).await?);
    Ok(InvokeResponse {
        result: Some(encode(schema, &result, &arguments.secrets)),
    })
}
