//! The account's instances, filtered.

use futures_util::future::try_join_all;
use serde_json::json;

use super::arguments::SERVICE;
use super::selection::Selection;
use crate::Result;
use crate::client::InstanceRow;
use crate::contract::Catalog;
use crate::resource::context::Context;
use crate::resource::observe::is_bare;
use crate::resource::schema::own::{NAME, STATUS};
use crate::resource::schema::{Attribute, AttributeType, Presence, Schema};
use crate::value::{Lookup, Object, Value};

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

/// The instances that pass the filters, under the names that they answer to.
async fn find(
    catalog: &Catalog,
    cx: &Context,
    service: Option<&str>,
    config: &Object,
) -> Result<Vec<InstanceRow>> {
    let mut selection = Selection::new(["*"]);
    if let Some(service) = service {
        selection = selection.service(service);
    }
    // Every name holds the empty text.
    if let Some(part) = config.at(NAME_CONTAINS).as_str()
        && !part.is_empty()
    {
        selection = selection.name_contains(part);
    }
    if let Some(status) = config.at(STATUS).as_str() {
        selection = selection.status(status);
    }
    let mut rows = selection.read_without_ages(cx, catalog).await?;
    let names = try_join_all(rows.iter().map(|row| cx.real_name_of(row))).await?;
    for (row, name) in rows.iter_mut().zip(names) {
        row.name = name;
    }
    rows.sort_by(|one, other| (&one.name, one.uid).cmp(&(&other.name, other.uid)));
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
    let description =
        "The account's instances, apart from deleted ones and the platform's helpers.".to_owned();
    Schema {
        description,
        attributes,
    }
}

pub async fn read(catalog: &Catalog, cx: &Context, config: &Object) -> Result<Object> {
    let rows = find(catalog, cx, config.at(SERVICE).as_str(), config).await?;
    let describe = |row: &InstanceRow| {
        Value::from(json!({
            "id": row.uid.to_string(),
            NAME: row.name,
            SERVICE: row.service_name,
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
    catalog: &Catalog,
    cx: &Context,
    service: &str,
    config: &Object,
) -> Result<Vec<InstanceRow>> {
    let mut rows = find(catalog, cx, Some(service), config).await?;
    // An empty instance has no parameters to write a configuration from.
    rows.retain(|row| !is_bare(row) || !config.at(STATUS).is_null());
    Ok(rows)
}
