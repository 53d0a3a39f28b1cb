//! The account's instances, filtered.

use futures_util::future::try_join_all;
use serde_json::json;

use super::arguments::{SERVICE, Services};
use crate::client::InstanceRow;
use crate::resource::context::Context;
use crate::resource::observe::{is_bare, may_be_successor, real_name};
use crate::resource::schema::own::{NAME, STATUS};
use crate::resource::schema::{Attribute, AttributeType, Presence, Schema};
use crate::value::{Lookup, Object, Value};
use crate::{Result, ServiceId};

const NAME_CONTAINS: &str = "name_contains";
const IDS: &str = "ids";
const NAMES: &str = "names";
const INSTANCES: &str = "instances";

fn filters() -> Vec<Attribute> {
    let filter = |name, description| Attribute::text(name, Presence::Optional, description);
    vec![
        filter(
            NAME_CONTAINS,
            "Only those whose name holds this text, in any letter case.",
        ),
        filter(
            STATUS,
            "Only those with this status, such as `running` or `suspended`.",
        ),
    ]
}

/// The instances that pass the filters, under the names that they answer to. Deleted ones never do.
///
/// The name is matched here: that the platform's search finds every substring is not certain.
async fn find(
    cx: &Context,
    service: Option<ServiceId>,
    config: &Object,
) -> Result<Vec<InstanceRow>> {
    let mut rows = cx.rows(service).await?.to_vec();
    let successors = rows.iter_mut().filter(|row| may_be_successor(&row.name));
    try_join_all(successors.map(async |row| -> Result<()> {
        row.name = real_name(&*cx.instance(row.uid).await?);
        Ok(())
    }))
    .await?;
    let [part, status] =
        [NAME_CONTAINS, STATUS].map(|name| config.at(name).as_str().map(str::to_lowercase));
    rows.retain(|row| {
        part.as_ref()
            .is_none_or(|part| row.name.to_lowercase().contains(part))
            && status
                .as_ref()
                .is_none_or(|status| row.status.to_lowercase() == *status)
    });
    rows.sort_by_cached_key(|row| (row.name.clone(), row.uid.to_string()));
    Ok(rows)
}

/// That of the source `instances`.
pub fn schema() -> Schema {
    let mut attributes = filters();
    let objects = "An object for each, with `id`, `resource_name`, `service`, `service_id` and \
                       `status`. `service` is null if the catalog lacks it.";
    attributes.extend([
        Attribute::text(
            SERVICE,
            Presence::Optional,
            "Only those of the service of this name.",
        ),
        Attribute::output(
            IDS,
            AttributeType::StringList,
            "Their UUIDs, in the order of `names`.",
        ),
        Attribute::output(NAMES, AttributeType::StringList, "Their names, sorted."),
        Attribute::output(INSTANCES, AttributeType::Json, objects),
    ]);
    let description = "The account's instances, apart from deleted ones.".to_owned();
    Schema {
        description,
        attributes,
    }
}

pub async fn read(services: &Services, cx: &Context, config: &Object) -> Result<Object> {
    let service = services.chosen(config)?.map(|ty| ty.service().service_id);
    let rows = find(cx, service, config).await?;
    let describe = |row: &InstanceRow| {
        Value::from(json!({
            "id": row.uid.to_string(),
            NAME: row.name,
            SERVICE: services.by_id(row.service).map(|ty| &ty.service().name),
            "service_id": row.service,
            STATUS: row.status,
        }))
    };
    let column = |name: &str, cell: &dyn Fn(&InstanceRow) -> Value| {
        (
            name.to_owned(),
            Value::List(rows.iter().map(cell).collect()),
        )
    };
    Ok(Object::from([
        column(IDS, &|row| row.uid.to_string().into()),
        column(NAMES, &|row| row.name.as_str().into()),
        column(INSTANCES, &describe),
    ]))
}

/// That of the search for one service's instances.
pub fn schema_for(service: &str) -> Schema {
    Schema {
        description: format!("The instances of {service} that can be imported."),
        attributes: filters(),
    }
}

pub async fn importable(
    cx: &Context,
    service: ServiceId,
    config: &Object,
) -> Result<Vec<InstanceRow>> {
    let mut rows = find(cx, Some(service), config).await?;
    // An empty instance has no parameters to write a configuration from.
    rows.retain(|row| !is_bare(row) || !config.at(STATUS).is_null());
    Ok(rows)
}
