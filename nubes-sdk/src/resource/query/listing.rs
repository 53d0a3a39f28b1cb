//! The account's instances, filtered.

use async_trait::async_trait;
use futures_util::future::try_join_all;
use serde_json::json;

use super::{Declared, Listing, NAME, SERVICE, Services, Source, answer, result};
use crate::client::InstanceRow;
use crate::resource::names::{is_bare, may_be_successor, real_name};
use crate::resource::{Attribute, AttributeType, Context, InstanceType, Presence, Schema};
use crate::value::{Lookup, Object, Value};
use crate::{Error, Result, ServiceId};

const NAME_CONTAINS: &str = "name_contains";
const STATUS: &str = "status";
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

/// The source `instances`.
pub(super) struct Instances {
    services: Services,
    schema: Schema,
}

impl Instances {
    pub fn new(services: Services) -> Self {
        let mut attributes = filters();
        let objects = "An object for each, with `id`, `resource_name`, `service`, `service_id` and \
                       `status`. `service` is null if the catalog lacks it.";
        attributes.extend([
            Attribute::text(
                SERVICE,
                Presence::Optional,
                "Only those of the service of this name.",
            ),
            result(
                IDS,
                AttributeType::StringList,
                "Their UUIDs, in the order of `names`.",
            ),
            result(NAMES, AttributeType::StringList, "Their names, sorted."),
            result(INSTANCES, AttributeType::Json, objects),
        ]);
        let description = "The account's instances, apart from deleted ones.".to_owned();
        Self {
            services,
            schema: Schema {
                description,
                attributes,
            },
        }
    }

    fn describe(&self, row: &InstanceRow) -> Value {
        Value::from(json!({
            "id": row.uid.to_string(),
            NAME: row.name,
            SERVICE: self.services.by_id(row.service).map(|ty| &ty.service().name),
            "service_id": row.service,
            STATUS: row.status,
        }))
    }
}

impl Declared for Instances {
    fn name(&self) -> &str {
        INSTANCES
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn validate(&self, config: &Object) -> Result<()> {
        Error::all(
            self.schema
                .check(config)
                .into_iter()
                .chain(self.services.chosen(config).err()),
        )
    }
}

#[async_trait]
impl Source for Instances {
    async fn read(&self, cx: &Context, config: &Object) -> Result<Object> {
        self.validate(config)?;
        let service = self
            .services
            .chosen(config)?
            .map(|ty| ty.service().service_id);
        let rows = find(cx, service, config).await?;
        let column = |name: &str, cell: &dyn Fn(&InstanceRow) -> Value| {
            (
                name.to_owned(),
                Value::List(rows.iter().map(cell).collect()),
            )
        };
        let columns = [
            column(IDS, &|row| row.uid.to_string().into()),
            column(NAMES, &|row| row.name.as_str().into()),
            column(INSTANCES, &|row| self.describe(row)),
        ];
        Ok(answer(config, columns))
    }
}

/// The search for one service's instances.
pub(super) struct OfService {
    name: String,
    service: ServiceId,
    schema: Schema,
}

impl OfService {
    pub fn new(resource: &InstanceType) -> Self {
        let name = resource.service().name.clone();
        let description = format!("The instances of {name} that can be imported.");
        let schema = Schema {
            description,
            attributes: filters(),
        };
        Self {
            name,
            service: resource.service().service_id,
            schema,
        }
    }
}

impl Declared for OfService {
    fn name(&self) -> &str {
        &self.name
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn validate(&self, config: &Object) -> Result<()> {
        Error::all(self.schema.check(config))
    }
}

#[async_trait]
impl Listing for OfService {
    async fn list(&self, cx: &Context, config: &Object) -> Result<Vec<InstanceRow>> {
        self.validate(config)?;
        let mut rows = find(cx, Some(self.service), config).await?;
        // A record whose create never succeeded has no parameters to write a configuration from.
        rows.retain(|row| !is_bare(row) || !config.at(STATUS).is_null());
        Ok(rows)
    }
}
