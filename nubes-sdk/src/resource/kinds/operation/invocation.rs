//! Running any operation on an instance, with parameters given by code.

use super::blanks::check_blanks;
use super::changes::changes_in;
use super::rules::Job;
use crate::client::Instance;
use crate::contract::{Catalog, OperationSpec};
use crate::operation::{Lock, Payload, Rest, live_value};
use crate::resource::context::Context;
use crate::resource::decide::{check_closed, check_values, needs_form};
use crate::resource::execute::{Rebuilt, check_health};
use crate::resource::kinds::instance::InstanceType;
use crate::resource::kinds::sub_resource::noun_of;
use crate::resource::model::{Change, Prior, Removal, Request, Subject, Want};
use crate::resource::observe::{check_alive, resolve};
use crate::resource::pipeline::guard_delete;
use crate::resource::schema::{Fields, OnDestroy, Params};
use crate::value::{Field, Kind, Lookup, Object, OperationKind, Place, Value};
use crate::{Error, ErrorKind, OperationUid, Remedy, Result};

/// One run of an operation.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    /// The known services. For another, the platform is asked.
    pub catalog: &'a Catalog,
    /// The operation's name, in any letter case.
    pub operation: &'a str,
    /// Values by code or by attribute name. The rest keep their live values, and so do the other
    /// members of a structure or a map if the key is `parent.member`.
    pub params: &'a Object,
}

/// An invocation whose values have passed the checks.
struct Prepared {
    operation: OperationSpec,
    /// The operation's parameters and the instance's own.
    all: Vec<Field>,
    /// The operation's parameters.
    fields: Fields,
    /// The given values.
    values: Params,
    /// The live values of the operation's parameters.
    current: Params,
    /// Whether those parameters are the instance's own, and not a sub-resource's.
    is_own: bool,
}

impl Invocation<'_> {
    /// Runs the operation and waits for its end.
    pub async fn run(self, cx: &Context, lock: &mut Lock) -> Result<OperationUid> {
        let job = self.start(cx, lock).await?;
        let name = self.operation.trim().to_lowercase();
        lock.finish(&name, job).await?;
        if lock.instance().is_broken() && name != "delete" {
            check_health(lock.instance()).map_err(|error| error.with_operation(job))?;
        }
        Ok(job)
    }

    /// Whether it is a suspend or a resume, and `live` is in that state already.
    pub fn is_reached(self, live: &Instance) -> bool {
        let is_there = match self.operation.trim().to_lowercase().as_str() {
            "suspend" => live.is_suspended(),
            "resume" => live.status.eq_ignore_ascii_case("running"),
            _ => false,
        };
        is_there && !live.busy && self.params.is_empty()
    }

    /// Checks everything, submits the operation, and returns without waiting.
    pub async fn start(self, cx: &Context, lock: &mut Lock) -> Result<OperationUid> {
        let job = self.submit(cx, lock, false).await?;
        let cause = format!("{} was not started", self.operation);
        job.ok_or_else(|| Error::new(ErrorKind::Protocol, cause))
    }

    /// The checks of [`Invocation::start`] alone. Nothing is written.
    pub async fn check(self, cx: &Context, lock: &mut Lock) -> Result<()> {
        self.submit(cx, lock, true).await.map(drop)
    }

    /// The given values that it would send, beside the live ones. It waits for no job, and writes nothing.
    pub async fn changes(self, cx: &Context, live: &Instance) -> Result<Vec<Change>> {
        let prepared = self.prepare(cx, live).await?;
        let mut changes = Vec::new();
        for slot in prepared.fields.slots() {
            let keeps_other_keys = prepared.is_own && self.sets_keys_of(slot.field);
            let from = prepared.current.at(slot);
            let to = prepared.values.at(slot);
            changes.extend(changes_in(slot, from, to, keeps_other_keys));
        }
        Ok(changes)
    }

    async fn submit(
        self,
        cx: &Context,
        lock: &mut Lock,
        is_plan: bool,
    ) -> Result<Option<OperationUid>> {
        let live = lock.instance();
        let name = self.operation.trim().to_lowercase();
        check_alive(live)?;
        let listed = self.catalog.service_by_id(live.service);

        // A delete is guarded as a destroy is.
        let deleted = match (listed, name.as_str()) {
            (Some(service), "delete") => Some(InstanceType::new(service.clone())),
            _ => None,
        };
        let no_flags = Object::new();
        let mut last_look = None;
        if let Some(kind) = &deleted {
            let request = destroy_request(&no_flags, live);
            let guard = guard_delete(kind, &cx.without_entry(), request, lock).await;
            last_look = Some(guard.map_err(advise_destroy)?);
        }

        let Prepared {
            operation,
            all,
            fields,
            values,
            is_own,
            ..
        } = self.prepare(cx, live).await?;
        let patched = fields
            .all()
            .iter()
            .filter(|it| is_own && self.sets_keys_of(it));
        let patched = Vec::from_iter(patched);
        let payload = Payload {
            values: values.into_payload(),
            rest: if is_own { Rest::Live } else { Rest::Defaults },
            ..Payload::new(&operation, &all, &cx.options().secrets)
        };
        if is_plan {
            return payload.check(live).map(|_| None);
        }
        let request = Rebuilt::new(payload, |mut payload, live| {
            for field in &patched {
                let given = payload.values.at(&field.code);
                let whole = with_live_keys(field, given, live)?;
                payload.values.insert(field.code.clone(), whole);
            }
            Ok(Some(payload))
        });
        let job = lock.start_checked(&request, last_look.as_deref()).await;
        job.map_err(advise_destroy)
    }

    /// Works out and checks the values for `live`.
    async fn prepare(self, cx: &Context, live: &Instance) -> Result<Prepared> {
        let name = self.operation.trim().to_lowercase();
        let listed = self.catalog.service_by_id(live.service);
        // What a busy instance offers may change before its turn comes.
        let may_be_offered =
            live.busy || live.operations.is_empty() || live.operations.contains_key(&name);
        let operation = match listed.and_then(|service| service.operation(&name)) {
            Some(known) if may_be_offered => known.clone(),
            _ => offered_form(cx, live, &name).await?,
        };
        // A sub-resource's parameters have nothing to do with the instance's own.
        let is_own =
            listed.is_none_or(|service| noun_of(service, &name).is_none()) && name != "create";
        let create = listed
            .filter(|_| is_own)
            .and_then(|service| service.operation("create"));
        let all = Field::union(create.map_or(&[], |op| &op.params), &operation.params);
        let (taken, mut all): (_, Vec<_>) = all.into_iter().partition(|it| it.modify.is_some());
        let fields = Fields::new(taken, &[]);
        all.extend_from_slice(fields.all());

        // No default of a delete may erase more than was asked for.
        let flags = fields.params(|it| {
            (name == "delete" && matches!(it.kind, Kind::Boolean))
                .then_some(false)
                .into()
        });
        let values =
            flags.overlaid(&resolve(&fields, cx, &self.values(cx, &fields, &name)?).await?);
        let current = if is_own {
            fields.live(live)
        } else {
            Params::default()
        };
        Error::all(fields.all().iter().flat_map(|field| {
            let (value, place) = (values.get(field), Place::of(field));
            match current.get(field) {
                Value::Null if name == "modify" => Vec::new(),
                Value::Null => field.check_complete(value, OperationKind::Modify, &place),
                live if name == "modify" => field.check_growth(value, live, &place),
                // Another operation may need a member that the instance lacks, such as a restore's point.
                live => {
                    let whole = with_live_members(field, value, live);
                    let missing = field.check_complete(&whole, OperationKind::Modify, &place);
                    [missing, field.check_growth(value, live, &place)].concat()
                }
            }
        }))?;
        if is_own {
            check_closed(&fields, &values, &values, Some(&current))
                .map_err(|it| it.explain(Subject::labelled(&live.name)))?;
        }
        let form = match needs_form(&fields, OperationKind::Modify, &values) {
            true => cx.default_form(&operation).await,
            false => None,
        };
        Error::all(check_values(
            &fields,
            form.as_deref(),
            OperationKind::Modify,
            &values,
        ))?;
        if let Some(service) = listed {
            let job = Job {
                service,
                operation: &operation,
                fields: &fields,
                kept: &current,
                sent: &values,
            };
            job.check(cx, live).await?;
        }
        Ok(Prepared {
            operation,
            all,
            fields,
            values,
            current,
            is_own,
        })
    }

    /// Whether `field` is a map of which only some keys are given, as `parent.key`.
    fn sets_keys_of(self, field: &Field) -> bool {
        let mut parents = self.params.keys().filter_map(|key| key.split_once('.'));
        matches!(field.kind, Kind::Map | Kind::Json) && parents.any(|(key, _)| field.is_called(key))
    }

    fn values(self, cx: &Context, fields: &Fields, operation: &str) -> Result<Params> {
        check_blanks(fields.all(), OperationKind::Modify, self.params)?;
        let (mut values, mut errors) = (Params::default(), Vec::new());
        for (key, value) in &nest(self.params)? {
            let Some(field) = fields.all().iter().find(|it| it.is_called(key)) else {
                let codes = Vec::from_iter(fields.all().iter().map(|field| field.code.as_str()));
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
            errors.extend(
                (!values.get(field).is_null()).then(|| Place::of(field).error("is given twice")),
            );
            let value = written.normalize(value);
            cx.options().secrets.add_from(field, &value);
            if !value.is_null() {
                values.put(field.into(), value);
            }
        }
        Error::all(errors).map(|()| values)
    }
}

/// The destroy of `live` that a plain `delete` stands for.
fn destroy_request<'a>(flags: &'a Object, live: &Instance) -> Request<'a> {
    Request {
        attributes: flags,
        prior: Prior::Named {
            anchor: Some(live.uid),
            name: Params::default(),
        },
        want: Want::Absent(Removal {
            mode: OnDestroy::Delete,
            ..Removal::default()
        }),
    }
}

/// An operation has no flag for the contents, so only a destroy gets past that guard.
fn advise_destroy(error: Error) -> Error {
    if !error.remedies().contains(&Remedy::DeleteContents) {
        return error;
    }
    let plain = Error::new(error.kind(), error.message());
    plain.with_remedies([Remedy::Delete, Remedy::DeleteContents])
}

/// `params` with each `parent.member` as a member of `parent`.
pub fn nest(params: &Object) -> Result<Object> {
    let mut nested = Object::new();
    for (key, value) in params {
        let Some((parent, member)) = key.split_once('.') else {
            nested.insert(key.clone(), value.clone());
            continue;
        };
        let holder = nested.entry(parent.to_owned());
        match holder.or_insert_with(|| Value::Object(Object::new())) {
            Value::Object(members) if !params.contains_key(parent) => {
                members.insert(member.to_owned(), value.clone())
            }
            _ => return Err(Error::invalid(parent, format!("{parent} is given twice"))),
        };
    }
    Ok(nested)
}

/// `given`, with the `live` value wherever it has none.
fn with_live_members(field: &Field, given: &Value, live: &Value) -> Value {
    if !matches!(field.kind, Kind::Object(_)) {
        return if given.is_null() { live } else { given }.clone();
    }
    let members = field.members().iter().map(|member| {
        let code = &member.code;
        let value = with_live_members(member, given.at(code), live.at(code));
        (code.clone(), value)
    });
    Value::Object(members.collect())
}

/// The live map `field`, with the keys of `given` set.
fn with_live_keys(field: &Field, given: &Value, live: &Instance) -> Result<Value> {
    let held = live_value(field, live);
    let is_read = held.as_object().is_some() || (held.is_blank() && !live.params.is_empty());
    let keys = [&held, given].into_iter().filter_map(Value::as_object);
    let whole = Value::Object(keys.flat_map(Object::clone).collect());
    if !is_read || whole.any(&Value::is_mask) {
        let cause = "cannot be read back, so its other keys would be lost. Give the whole value";
        return Err(Place::of(field).error(cause));
    }
    Ok(whole)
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
    let form = cx
        .options()
        .guard(cx.run().api()?.default_form(*id))
        .await?;
    Ok(OperationSpec {
        name: name.to_owned(),
        ..form
    })
}
