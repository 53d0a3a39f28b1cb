//! Running any operation on an instance, with parameters given by code.

use crate::client::Instance;
use crate::contract::{Catalog, OperationSpec};
use crate::operation::{Lock, Payload, Rest, WaitOptions};
use crate::resource::child::noun_of;
use crate::resource::{Context, Params, check_alive, check_health};
use crate::value::{Field, Kind, Object, OperationKind, Place};
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result};

/// One run of an operation.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    /// The known services. For another, the platform is asked.
    pub catalog: &'a Catalog,
    /// The operation's name, in any letter case.
    pub operation: &'a str,
    /// Values by code or by attribute name. The rest keep their live values.
    pub params: &'a Object,
}

impl Invocation<'_> {
    /// Takes the turn on `instance`, runs the operation and waits for its end.
    pub async fn run(
        self,
        cx: &Context,
        instance: InstanceUid,
        watch: &WaitOptions,
    ) -> Result<OperationUid> {
        self.run_in(cx, &mut cx.run().runner()?.lock(instance, watch).await?)
            .await
    }

    /// Runs the operation in a turn and waits for its end.
    pub async fn run_in(self, cx: &Context, turn: &mut Lock) -> Result<OperationUid> {
        let job = self.start(cx, turn).await?;
        let name = self.operation.trim().to_lowercase();
        turn.finish(&name, job).await?;
        if turn.instance().is_broken() && !turn.instance().is_suspended() && name != "delete" {
            check_health(turn.instance()).map_err(|error| error.with_operation(job))?;
        }
        Ok(job)
    }

    /// Checks everything, submits the operation, and returns without waiting.
    pub async fn start(self, cx: &Context, turn: &mut Lock) -> Result<OperationUid> {
        let (live, name) = (turn.instance(), self.operation.trim().to_lowercase());
        check_alive(live)?;
        let listed = self.catalog.service_by_id(live.service);
        let operation = match listed.and_then(|service| service.operation(&name)) {
            Some(known) if live.operations.is_empty() || live.operations.contains_key(&name) => {
                known.clone()
            }
            _ => offered_form(cx, live, &name).await?,
        };
        // A sub-resource's parameters have nothing to do with the instance's own.
        let own =
            listed.is_none_or(|service| noun_of(service, &name).is_none()) && name != "create";
        let create = listed
            .filter(|_| own)
            .and_then(|service| service.operation("create"));
        let fields = Field::union(create.map_or(&[], |op| &op.params), &operation.params);
        let (taken, mut fields): (_, Vec<_>) =
            fields.into_iter().partition(|it| it.modify.is_some());
        let params = Params::new(taken, &[]);
        fields.extend_from_slice(params.fields());
        let mut values = params
            .resolve(cx, &self.values(cx, &params, &name)?)
            .await?;
        for field in params.fields() {
            // No default of a delete may erase more than was asked for.
            if name == "delete" && matches!(field.kind, Kind::Boolean) {
                values.entry(field.code.clone()).or_insert(false.into());
            }
        }
        let current = if own {
            params.live(live)
        } else {
            Object::new()
        };
        Error::all(params.fields().iter().flat_map(|field| {
            let (value, place) = (
                values.get(&field.code).cloned().unwrap_or_default(),
                Place::of(field),
            );
            match current.get(&field.code).filter(|live| !live.is_null()) {
                Some(live) => field.check_growth(&value, live, &place),
                None if name == "modify" => Vec::new(),
                None => field.check_complete(&value, OperationKind::Modify, &place),
            }
        }))?;
        params
            .check_values(cx, &operation, OperationKind::Modify, &values)
            .await?;
        let payload = Payload {
            values,
            rest: if own { Rest::Live } else { Rest::Defaults },
            ..Payload::new(&operation, &fields, &cx.watch().secrets)
        };
        let job = turn.start(&payload).await?;
        job.ok_or_else(|| Error::new(ErrorKind::Protocol, format!("{name} was not started")))
    }

    fn values(self, cx: &Context, params: &Params, operation: &str) -> Result<Object> {
        let (mut values, mut errors) = (Object::new(), Vec::new());
        for (key, value) in self.params {
            let by_attribute = || params.fields().iter().find(|field| field.attribute == *key);
            let Some(field) = Field::find(params.fields(), key).or_else(by_attribute) else {
                let codes: Vec<&str> = params
                    .fields()
                    .iter()
                    .map(|field| field.code.as_str())
                    .collect();
                let takes = if codes.is_empty() {
                    "none".to_owned()
                } else {
                    codes.join(", ")
                };
                let cause = format!("{operation} has no parameter {key:?}; it takes {takes}");
                errors.push(Error::new(ErrorKind::InvalidInput, cause));
                continue;
            };
            let written = Field {
                json: field.json || (field.is_nested() && value.as_str().is_some()),
                ..field.clone()
            };
            errors.extend(written.check(value, &Place::of(field)));
            let value = written.normalize(value);
            cx.watch().secrets.add_from(field, &value);
            if !value.is_null() && values.insert(field.code.clone(), value).is_some() {
                errors.push(Place::of(field).error("is given twice"));
            }
        }
        Error::all(errors).map(|()| values)
    }
}

/// The form of an operation that the catalog lacks, if the instance offers it now.
async fn offered_form(cx: &Context, live: &Instance, name: &str) -> Result<OperationSpec> {
    let Some(id) = live.operations.get(name) else {
        let offered: Vec<&str> = live.operations.keys().map(String::as_str).collect();
        let cause = format!(
            "{} ({}) does not offer the operation {name:?} now; it offers: {}",
            live.name,
            live.status,
            offered.join(", ")
        );
        return Err(Error::new(ErrorKind::InvalidInput, cause).with_instance(live.uid));
    };
    let form = cx.watch().guard(cx.run().api()?.default_form(*id)).await?;
    Ok(OperationSpec {
        name: name.to_owned(),
        ..form
    })
}
