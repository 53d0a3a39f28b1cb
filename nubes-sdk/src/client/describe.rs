//! A service's whole description, gathered from the live catalog.

use futures_util::future::try_join_all;
use heck::ToSnakeCase;

use super::Api;
use crate::contract::{OperationSpec, ParamSpec, ServiceSpec};
use crate::{ErrorKind, Result, ServiceId};

/// The service `id` with the parameters of all its operations: operations by name, parameters by id.
pub async fn describe_service(api: &dyn Api, id: ServiceId) -> Result<ServiceSpec> {
    let info = api.service(id).await?;
    let operations = info.operations.iter().map(|listed| describe(api, listed));
    let mut operations = try_join_all(operations).await?;
    operations.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(ServiceSpec {
        overlay: Default::default(),
        operations,
        name: name_for(&info.short_name, id),
        service_id: id,
        service_display_name: info.title,
        service_short_name: info.short_name,
        extra: info.extra,
    })
}

/// The default form under the catalog's id of `operation`, if it is that operation's. In another
/// installation the id can belong to some other one.
pub(crate) async fn confirmed_default_form(
    api: &dyn Api,
    operation: &OperationSpec,
) -> Option<OperationSpec> {
    let form = api.default_form(operation.id).await.ok()?;
    let same = (form.name.is_empty() || form.name.eq_ignore_ascii_case(&operation.name))
        && operation
            .params
            .iter()
            .all(|param| form.param(&param.code).is_some());
    same.then_some(form)
}

async fn describe(api: &dyn Api, listed: &OperationSpec) -> Result<OperationSpec> {
    // The gateway is known to serve default forms, and not known to serve definitions.
    let mut described = match api.service_operation(listed.id).await {
        Ok(described) => described,
        // A gateway may answer 401 for a route that it lacks. A bad token fails the next call too.
        Err(error) if !error.is_unserved() && error.kind() != ErrorKind::Unauthorized => {
            return Err(error);
        }
        Err(_) => api.default_form(listed.id).await.map_err(|error| {
            // The service is there, so this must not pass for its absence.
            match error.kind() {
                ErrorKind::NotFound => error.with_kind(ErrorKind::Protocol),
                _ => error,
            }
        })?,
    };
    tidy(&mut described.params);
    let mut extra = listed.extra.clone();
    extra.append(&mut described.extra);
    Ok(OperationSpec {
        name: listed.name.to_lowercase(),
        id: listed.id,
        params: described.params,
        extra,
    })
}

fn tidy(params: &mut [ParamSpec]) {
    params.sort_by_key(|param| param.id);
    for param in params {
        // A caption that repeats the code says nothing.
        param
            .extra
            .retain(|key, value| key != "label" || *value != param.code);
        tidy(&mut param.sub_params);
    }
}

/// `vcOrg` becomes `vc_org`. Whatever the short name holds, the result is an identifier.
fn name_for(short_name: &str, id: ServiceId) -> String {
    let name = short_name
        .replace(|next: char| !next.is_ascii_alphanumeric(), " ")
        .to_snake_case();
    match name.chars().next() {
        Some(first) if first.is_ascii_lowercase() => name,
        Some(_) => format!("service_{name}"),
        None => format!("service_{id}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_short_name_gives_a_plain_name() {
        let cases = [
            ("vcOrg", "vc_org"),
            ("../a\"b", "a_b"),
            ("1cCloud", "service_1c_cloud"),
            ("Облако", "service_7"),
        ];
        for (short_name, name) in cases {
            assert_eq!(name_for(short_name, ServiceId(7)), name);
        }
    }
}
