//! Checking values against what an operation allows, which its live form knows best.

use crate::contract::OperationSpec;
use crate::resource::context::Context;
use crate::resource::decide::Step;
use crate::resource::schema::{Definition, Fields, Params};
use crate::value::{Field, Kind, OperationKind, Place};
use crate::{Error, Result};

/// Checks the values that `steps` would send. `wanted` holds all that are asked for.
pub async fn check_steps(
    def: &Definition,
    cx: &Context,
    wanted: &Params,
    steps: &[Step],
) -> Result<()> {
    for step in steps {
        match step {
            Step::Create(_) => return check_create(def, cx, wanted).await,
            Step::Modify { values, .. } => check_change(def, cx, values).await?,
            _ => {}
        }
    }
    Ok(())
}

/// Checks that `values` are all that a create needs, and that its jobs take them.
pub async fn check_create(def: &Definition, cx: &Context, values: &Params) -> Result<()> {
    let Some(create) = &def.create else {
        return check_change(def, cx, values).await;
    };
    Error::all(def.fields.all().iter().flat_map(|field| {
        field.check_complete(values.get(field), OperationKind::Create, &Place::of(field))
    }))?;
    check_values(
        &def.fields,
        cx,
        def.operation(create)?,
        OperationKind::Create,
        values,
    )
    .await?;
    check_change(
        def,
        cx,
        &def.fields.only(values, |it| it.field.create.is_none()),
    )
    .await
}

/// Checks that the modifying job takes `values`.
pub async fn check_change(def: &Definition, cx: &Context, values: &Params) -> Result<()> {
    let Some(modify) = def.modify.as_ref().filter(|_| !values.is_empty()) else {
        return Ok(());
    };
    // A new entry has no live members to fall back on, so it needs what a create would.
    let lists = def
        .fields
        .slots()
        .filter(|it| matches!(it.field.kind, Kind::Entries(_)));
    Error::all(
        lists
            .filter(|it| !values.at(*it).is_null())
            .flat_map(|slot| {
                let rules = if slot.field.create.is_some() {
                    OperationKind::Create
                } else {
                    OperationKind::Modify
                };
                slot.field
                    .check_complete(values.at(slot), rules, &slot.place())
            }),
    )?;
    check_values(
        &def.fields,
        cx,
        def.operation(modify)?,
        OperationKind::Modify,
        values,
    )
    .await
}

/// Checks `values` against one operation's limits and allowed values.
pub async fn check_values(
    fields: &Fields,
    cx: &Context,
    operation: &OperationSpec,
    rules: OperationKind,
    values: &Params,
) -> Result<()> {
    let given = || fields.all().iter().filter(|it| !values.get(it).is_null());
    Error::all(given().flat_map(|it| it.check_limits(values.get(it), rules, &Place::of(it))))?;
    if !fields
        .slots()
        .any(|it| !values.at(it).is_null() && it.field.has_choices(rules))
    {
        return Ok(());
    }
    let form = cx.default_form(operation).await;
    Error::all(given().flat_map(|field: &Field| {
        let live = form.as_ref().and_then(|form| form.param(&field.code));
        field.check_choices(values.get(field), rules, live, &Place::of(field))
    }))
}
