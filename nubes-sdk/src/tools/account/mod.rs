//! An account as its operator sees it: instances of any service, with no secret in view.

mod description;
mod detail;
mod job;
mod listing;
mod machines;
mod reads;
mod requirements;
mod rotation;
mod secrets;
mod status;
mod sub_resources;
mod wait;

use std::time::SystemTime;

pub use description::{describe, takes};
pub use detail::{Detail, inspect};
pub use job::{JobDetail, JobSummary, StageDetail};
pub use listing::{Entry, Leftover, Part, list};
pub use machines::{Container, Machine, machines};
pub use requirements::{check_create, created_first, explain_reference, is_required};
pub use rotation::{Rotation, plan_rotation};
pub use secrets::{no_such_secret, secret, secret_names, secrets_of};
pub use status::{Finding, Problem, Status, status};
pub use sub_resources::{SubResource, inspect_sub_resource, sub_resources_called};
pub use wait::wait_for;

use crate::client::Instance;
use crate::contract::{Catalog, OperationSpec, Risk, ServiceSpec};
use crate::operation::live_value;
use crate::resource::nest;
pub use crate::resource::query::{example_of, locate, takes_no_address};
use crate::value::{Field, Kind, Lookup, Object, Value};
use crate::{Error, ErrorKind, Result};

/// A time in RFC 3339, to the second. A token or the platform may name any, so none is a panic.
pub fn timestamp(time: SystemTime) -> String {
    let nearest = match time > SystemTime::UNIX_EPOCH {
        true => jiff::Timestamp::MAX,
        false => jiff::Timestamp::MIN,
    };
    format!("{:.0}", jiff::Timestamp::try_from(time).unwrap_or(nearest))
}

/// The instance's own parameters: those of `create` and `modify`, then any that a `redeploy` adds.
fn fields_of(service: Option<&ServiceSpec>) -> Vec<Field> {
    let specs = |name| {
        let operation = service.and_then(|service| service.operation(name));
        operation.map_or(&[][..], |operation| &operation.params)
    };
    let mut fields = Field::union(specs("create"), specs("modify"));
    fields.extend(specs("redeploy").iter().map(Field::of));
    fields
}

/// The parameters of one operation of `live`, as far as the catalog knows them.
fn operation_fields(catalog: &Catalog, live: &Instance, operation: &str) -> Vec<Field> {
    let operation = listed(catalog, live, &operation.trim().to_lowercase());
    let specs = operation.into_iter().flat_map(|it| &it.params);
    specs.map(Field::of).collect()
}

/// The parameters of all operations of `live`.
pub fn all_fields(catalog: &Catalog, live: &Instance) -> Vec<Field> {
    let service = catalog.service_by_id(live.service);
    let operations = service.iter().flat_map(|service| &service.operations);
    operations
        .flat_map(|it| &it.params)
        .map(Field::of)
        .collect()
}

/// The keys of `params` whose values hold a secret of one of `fields`.
pub fn secret_keys(fields: &[Field], params: &Object) -> Result<Vec<String>> {
    let mut params = nest(params)?;
    params.retain(|key, value| {
        let mut named = fields.iter().filter(|it| it.is_called(key));
        named.any(|field| !field.secrets_in(&field.normalize(value)).is_empty())
    });
    Ok(params.into_keys().collect())
}

/// Fails if `live` does not offer `operation`, and the catalog does not know it either.
pub fn check_operation(catalog: &Catalog, live: &Instance, operation: &str) -> Result<()> {
    let name = operation.trim().to_lowercase();
    // What a busy instance offers may change before its turn comes.
    let may_be_offered = live.operations.contains_key(&name)
        || (live.busy && catalog.service_by_id(live.service).is_none());
    if may_be_offered || listed(catalog, live, &name).is_some() {
        return Ok(());
    }
    let offered = Vec::from_iter(live.operations.keys().cloned()).join(", ");
    let cause = format!(
        "{} does not offer the operation {name:?}; it offers: {offered}",
        live.name
    );
    Err(Error::new(ErrorKind::InvalidInput, cause).with_instance(live.uid))
}

/// The keys of `params` with which a modify would put another list or map in place of a live one.
pub fn replacing_keys(
    catalog: &Catalog,
    live: &Instance,
    operation: &str,
    params: &Object,
) -> Result<Vec<String>> {
    let name = operation.trim().to_lowercase();
    if !name.starts_with("modify") {
        return Ok(Vec::new());
    }
    let mut fields = operation_fields(catalog, live, &name);
    fields.extend(live.params.keys().map(|code| Field::unlisted(code)));
    let mut nested = nest(params)?;
    nested.retain(|key, given| {
        fields
            .iter()
            .find(|it| it.is_called(key))
            .is_some_and(|field| {
                // What a sub-resource holds is not among the instance's parameters.
                let held = (name == "modify").then(|| live_value(field, live));
                let sets_keys = !params.contains_key(key) && field.members().is_empty();
                !(sets_keys && held.is_some())
                    && replaces(field, &field.normalize(given), held.as_ref())
            })
    });
    Ok(nested.into_keys().collect())
}

/// `held` is `None` where it cannot be seen.
fn replaces(field: &Field, given: &Value, held: Option<&Value>) -> bool {
    let is_collection = match &field.kind {
        Kind::Object(members) => {
            return members.iter().any(|member| {
                let code = &member.code;
                replaces(member, given.at(code), held.map(|held| held.at(code)))
            });
        }
        Kind::Json | Kind::Map | Kind::Array | Kind::Entries(_) => true,
        _ => matches!(held, Some(Value::List(_) | Value::Object(_))),
    };
    let differs = |held: &Value| !held.is_blank() && !field.matches(given, held);
    is_collection && !given.is_null() && held.is_none_or(differs)
}

fn listed<'a>(catalog: &'a Catalog, live: &Instance, name: &str) -> Option<&'a OperationSpec> {
    catalog.service_by_id(live.service)?.operation(name)
}

/// The worst that `operation` may do to `live`.
pub fn risk(catalog: &Catalog, live: &Instance, operation: &str) -> Risk {
    let overlay = catalog
        .service_by_id(live.service)
        .map(|it| it.overlay.clone());
    Risk::of(operation, &overlay.unwrap_or_default())
}
