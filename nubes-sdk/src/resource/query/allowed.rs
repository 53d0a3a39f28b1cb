//! The values that a parameter takes in this installation.

use super::arguments::{SERVICE, Services};
use crate::contract::conventions::Convention;
use crate::contract::{OperationSpec, ParamSpec};
use crate::resource::context::Context;
use crate::resource::kinds::InstanceType;
use crate::resource::schema::{Attribute, AttributeType, Presence, Schema};
use crate::value::{Field, Lookup, Object, OperationKind, Value};
use crate::{Error, Result};

const PARAMETER: &str = "parameter";
const OPERATION: &str = "operation";
const VALUES: &str = "values";

pub fn schema() -> Schema {
    let parameter = "An attribute's name or the API's code. A member is written `parent.member`.";
    let values = "The values. It is empty if the platform publishes no list for the parameter.";
    let attributes = vec![
        Attribute::text(
            SERVICE,
            Presence::Required,
            "The service's name, such as `postgres`.",
        ),
        Attribute::text(PARAMETER, Presence::Required, parameter),
        Attribute::text(
            OPERATION,
            Presence::Optional,
            "The operation. The default is `create`.",
        ),
        Attribute::output(VALUES, AttributeType::StringList, values),
    ];
    let description = "The values that a parameter takes in this installation.".to_owned();
    Schema {
        description,
        attributes,
    }
}

fn operation<'a>(ty: &'a InstanceType, config: &Object) -> Result<&'a OperationSpec> {
    let (service, name) = (
        ty.service(),
        config.at(OPERATION).as_str().unwrap_or("create"),
    );
    service.operation(name).ok_or_else(|| {
        let names = Vec::from_iter(service.operations.iter().map(|each| each.name.as_str()));
        let cause = format!(
            "{OPERATION} must be one of {}; it is {name:?}",
            names.join(", ")
        );
        Error::invalid(OPERATION, cause)
    })
}

/// The field at a dotted path, and its part of the live form.
fn descend<'a>(
    fields: &[Field],
    live: &'a [ParamSpec],
    path: &str,
) -> Result<(Field, Option<&'a ParamSpec>)> {
    let (name, rest) = path
        .split_once('.')
        .map_or((path, None), |(name, rest)| (name, Some(rest)));
    let named = fields.iter().find(|field| field.attribute == name);
    let field = named.or_else(|| Field::find(fields, name)).ok_or_else(|| {
        let names = Vec::from_iter(fields.iter().map(|field| field.attribute.as_str()));
        Error::invalid(
            PARAMETER,
            format!("there is no parameter {name:?} among {names:?}"),
        )
    })?;
    let spec = ParamSpec::find(live, &field.code);
    match rest {
        Some(rest) => descend(
            field.members(),
            spec.map_or(&[], |spec| &spec.sub_params),
            rest,
        ),
        None => Ok((field.clone(), spec)),
    }
}

pub fn check(services: &Services, config: &Object) -> Result<()> {
    let Some(ty) = services
        .chosen(config)?
        .filter(|_| config.at(OPERATION).is_known())
    else {
        return Ok(());
    };
    let fields = Field::union(&operation(ty, config)?.params, &[]);
    config
        .at(PARAMETER)
        .as_str()
        .map_or(Ok(()), |path| descend(&fields, &[], path).map(drop))
}

pub async fn read(services: &Services, cx: &Context, config: &Object) -> Result<Object> {
    let (ty, api) = (services.required(config)?, cx.run().api()?);
    let operation = operation(ty, config)?;
    let form = cx.default_form(operation).await;
    let live = form.as_ref().map_or(&[][..], |form| &form.params);
    let fields = Field::union(&operation.params, &[]);
    let (field, spec) = descend(&fields, live, &config.at(PARAMETER).to_text())?;
    let mut values = field.choices(OperationKind::Create, spec);
    if field.follows(Convention::PerInstallation) {
        // The account's own list is the better one, but that call is known to fail.
        match cx
            .options()
            .guard(api.realms(ty.service().service_id))
            .await
        {
            Ok(realms) if !realms.is_empty() => values = realms,
            Err(error) if values.is_empty() => return Err(error),
            _ => {}
        }
    } else if form.is_none() {
        let cause = "The platform gave no form, so the values are those of the catalog.";
        cx.warn_at(PARAMETER, "The values may be out of date", cause);
    }
    let values = Value::List(values.into_iter().map(Value::from).collect());
    Ok([(VALUES.to_owned(), values)].into())
}
