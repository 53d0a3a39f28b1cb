//! A service's whole description, gathered from the live catalog.

use futures_util::future::try_join_all;
use heck::ToSnakeCase;

use super::Api;
use crate::contract::{OperationSpec, ServiceSpec};
use crate::{Result, ServiceId};

/// The service `id` with the parameters of all its operations.
pub async fn describe_service(api: &dyn Api, id: ServiceId) -> Result<ServiceSpec> {
    let info = api.service(id).await?;
    let operations = info.operations.iter().map(async |listed| {
        // The gateway is known to serve default forms, and not known to serve definitions.
        let described = match api.service_operation(listed.id).await {
            Ok(described) => described,
            Err(_) => api.default_form(listed.id).await?,
        };
        Result::Ok(OperationSpec {
            name: listed.name.to_lowercase(),
            id: listed.id,
            ..described
        })
    });
    Ok(ServiceSpec {
        operations: try_join_all(operations).await?,
        name: info.short_name.to_snake_case(),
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
