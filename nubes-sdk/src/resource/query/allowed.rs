//! The values that a parameter takes in this installation.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use futures_util::future::join_all;

use super::arguments::{SERVICE, Services};
use super::selection::is_about_one_instance;
use crate::client::{InstanceQuery, list_some};
use crate::contract::conventions::{Convention, NO_ADDRESS};
use crate::contract::{OperationSpec, ParamSpec, ServiceSpec};
use crate::operation::live_value;
use crate::resource::context::Context;
use crate::resource::kind::Kind;
use crate::resource::kinds::noun_of;
use crate::resource::observe::is_bare;
use crate::resource::schema::{Attribute, AttributeType, Definition, Presence, Schema};
use crate::value::{self, Field, Lookup, Object, OperationKind, Value};
use crate::{Error, ErrorKind, Result};

/// How many instances are read for the values that they use, however many the account has.
const SAMPLE: usize = 5;

const PARAMETER: &str = "parameter";
const OPERATION: &str = "operation";
const VALUES: &str = "values";
const IN_USE: &str = "in_use";

/// What a parameter can be set to.
#[derive(Debug, Clone)]
pub struct Choices {
    /// The values.
    pub values: Vec<String>,
    /// Whether the platform has no list, so that they are only some that are known to work.
    pub in_use: bool,
    /// A value that is known from some installation.
    pub example: Option<&'static str>,
}

/// A value of `field` that is known from some installation.
pub fn example_of(field: &Field) -> Option<&'static str> {
    field.conventions.iter().find_map(|it| match it {
        Convention::Example(example) => Some(*example),
        _ => None,
    })
}

pub fn schema() -> Schema {
    let parameter = "An attribute's name or the API's code. A member is written `parent.member`.";
    let values =
        "The platform's list or, if it has none, the values that up to five instances use.";
    let in_use = "Whether they are those that the account uses, so that others may work too.";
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
            "The operation. The default is `create`, or `modify` if only that takes the parameter.",
        ),
        Attribute::output(VALUES, AttributeType::StringList, values),
        Attribute::output(IN_USE, AttributeType::Boolean, in_use),
    ];
    let description = "The values that a parameter takes in this installation.".to_owned();
    Schema {
        description,
        attributes,
    }
}

/// The operation that `config` names, or else the first of the type's own that takes the parameter.
fn operation<'a>(def: &'a Definition, config: &Object) -> Result<&'a OperationSpec> {
    let Some(name) = config.at(OPERATION).as_str() else {
        let own = def.create.iter().chain(&def.modify);
        let own = own
            .map(|name| def.operation(name))
            .collect::<Result<Vec<_>>>()?;
        let path = config.at(PARAMETER).to_text();
        let taking = own.iter().find(|it| descend(it, &path).is_ok());
        let cause = || format!("{} has no parameters of its own", def.name);
        let none = || Error::new(ErrorKind::InvalidInput, cause());
        return taking.or(own.first()).copied().ok_or_else(none);
    };
    def.operation(name).map_err(|_| {
        let all = def.anchor.service.iter().flat_map(|it| &it.operations);
        let names = Vec::from_iter(all.map(|each| each.name.as_str())).join(", ");
        let cause = format!("{OPERATION} must be one of {names}; it is {name:?}");
        Error::invalid(OPERATION, cause)
    })
}

/// The fields along a dotted path, the outermost first.
fn descend(operation: &OperationSpec, path: &str) -> Result<Vec<Field>> {
    let (top, mut chain) = (Field::union(&operation.params, &[]), Vec::<Field>::new());
    for name in path.split('.') {
        let fields = chain.last().map_or(&top[..], Field::members);
        let named = fields.iter().find(|field| field.attribute == name);
        let field = named.or_else(|| Field::find(fields, name)).ok_or_else(|| {
            let names = Vec::from_iter(fields.iter().map(|field| field.attribute.as_str()));
            let cause = format!("there is no parameter {name:?} among {names:?}");
            Error::invalid(PARAMETER, cause)
        })?;
        chain.push(field.clone());
    }
    Ok(chain)
}

pub fn check(services: &Services, config: &Object) -> Result<()> {
    let Some(ty) = services
        .chosen(config)?
        .filter(|_| config.at(OPERATION).is_known())
    else {
        return Ok(());
    };
    let operation = operation(ty.definition(), config)?;
    let path = config.at(PARAMETER).as_str();
    path.map_or(Ok(()), |path| descend(operation, path).map(drop))
}

pub async fn read(services: &Services, cx: &Context, config: &Object) -> Result<Object> {
    let Choices { values, in_use, .. } =
        find(cx, services.required(config)?.definition(), config).await?;
    Ok([
        (VALUES.into(), values.into()),
        (IN_USE.into(), in_use.into()),
    ]
    .into())
}

/// The values of a type's parameter.
pub async fn values_of(cx: &Context, def: &Definition, path: &str) -> Result<Choices> {
    find(cx, def, &[(PARAMETER.to_owned(), path.into())].into()).await
}

async fn find(cx: &Context, def: &Definition, config: &Object) -> Result<Choices> {
    let operation = operation(def, config)?;
    let chain = descend(operation, &config.at(PARAMETER).to_text())?;
    let (mut values, in_use) = listed_or_in_use(cx, def, operation, &chain).await?;
    let field = &chain[chain.len() - 1];
    if takes_no_address(def, field) && !values.iter().any(|it| it == NO_ADDRESS) {
        values.push(NO_ADDRESS.to_owned());
    }
    Ok(Choices {
        values,
        in_use,
        example: example_of(field),
    })
}

/// Whether `field` of `def` names an IP space, and takes [`NO_ADDRESS`] too. Every such field does,
/// except in a service that is only an address: there it must be given, and has no allow-list.
pub fn takes_no_address(def: &Definition, field: &Field) -> bool {
    let has = |code: &str| def.fields.slots().any(|it| it.field.code == code);
    let is_created_with = |code: &str| {
        let create = def.create.as_ref().and_then(|it| def.operation(it).ok());
        create.is_some_and(|it| it.param(code).is_some())
    };
    let can_be_off = |convention: &Convention| match convention {
        Convention::GuardedBy(list) => has(list) || !is_created_with(&field.code),
        _ => false,
    };
    matches!(field.kind, value::Kind::Text) && field.conventions.iter().any(can_be_off)
}

/// The values of the last of `chain`, and whether they are only those that the account uses.
async fn listed_or_in_use(
    cx: &Context,
    def: &Definition,
    operation: &OperationSpec,
    chain: &[Field],
) -> Result<(Vec<String>, bool)> {
    let service = def.anchor.service.as_ref().expect("it has an operation");
    let (form, field) = (cx.default_form(operation).await, &chain[chain.len() - 1]);
    let top = form.as_ref().and_then(|form| form.param(&chain[0].code));
    let spec =
        (chain[1..].iter()).fold(top, |spec, it| ParamSpec::find(&spec?.sub_params, &it.code));
    let (mut values, mut failure) = (field.choices(OperationKind::Create, spec), None);
    if field.follows(Convention::PerInstallation) {
        // The account's own list is the better one, but that call is known to fail.
        let realms = cx.run().api()?.realms(service.service_id);
        match cx.options().guard(realms).await {
            Ok(realms) if !realms.is_empty() => values = realms,
            other => failure = other.err(),
        }
    } else if form.is_none() && !values.is_empty() {
        let cause = "The platform gave no form, so the values are those of the catalog.";
        cx.warn_at(PARAMETER, "The values may be out of date", cause);
    }
    if !values.is_empty() {
        return Ok((values, false));
    }
    // A sub-resource's parameters are not among those of its parent.
    if noun_of(service, &operation.name).is_none() {
        values = in_use(cx, service, chain).await?;
    }
    match failure {
        Some(error) if values.is_empty() => Err(error),
        _ => Ok((values, true)),
    }
}

/// The values that some instances of `service` have at the end of `chain`. A secret has none.
async fn in_use(cx: &Context, service: &ServiceSpec, chain: &[Field]) -> Result<Vec<String>> {
    if chain.iter().any(|it| it.secret) || chain.last().is_some_and(Field::has_secret) {
        return Ok(Vec::new());
    }
    let query = InstanceQuery {
        service: Some(service.service_id),
        ..InstanceQuery::default()
    };
    let first_page = list_some(cx.run().api()?, &query);
    let mut rows = cx.options().guard(first_page).await?;
    rows.retain(|row| !is_bare(row));
    // The values of newer instances are likelier to be on offer still.
    rows.sort_by_key(|row| Reverse(row.created));
    let mut all = Vec::new();
    for read in join_all(rows.iter().take(SAMPLE).map(|row| cx.instance_of(row))).await {
        match read {
            Ok(live) => all.push(live),
            Err(error) if is_about_one_instance(&error) => {
                cx.warn("An instance is left out", error.message());
            }
            Err(error) => return Err(error),
        }
    }
    let mut values = Vec::from_iter(all.iter().map(|live| live_value(&chain[0], live)));
    for member in &chain[1..] {
        let holders = values.iter().flat_map(Value::items);
        values = holders.map(|it| it.at(&member.code).clone()).collect();
    }
    let shown = values.iter().filter(|it| !it.is_blank() && !it.is_mask());
    let texts = BTreeSet::from_iter(shown.map(|it| it.mask_url_credentials().to_text()));
    Ok(texts.into_iter().collect())
}
