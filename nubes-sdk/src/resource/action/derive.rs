//! Which operations become resource types, and their schemas.

use super::{ActionType, OPERATION, PARAMS, PENDING, RUN_ID};
use crate::contract::{Catalog, OperationSpec, ServiceSpec};
use crate::resource::child::noun_of;
use crate::resource::controls::{self, ADOPT};
use crate::resource::parent::Parent;
use crate::resource::{Attribute, AttributeType, Params, Presence, Schema};
use crate::value::Field;

/// The operations that an instance's own resource runs.
const LIFECYCLE: [&str; 7] = [
    "create",
    "modify",
    "delete",
    "suspend",
    "resume",
    "reconcile",
    "redeploy",
];

impl ActionType {
    /// A type for each operation of `service` beyond the lifecycle and its sub-resources.
    pub fn all_of(catalog: &Catalog, service: &ServiceSpec) -> Vec<Self> {
        let further = service.operations.iter().filter(|operation| {
            !LIFECYCLE.contains(&operation.name.as_str())
                && noun_of(service, &operation.name).is_none()
        });
        let title = html_escape::decode_html_entities(&service.service_display_name);
        let action = |operation: &OperationSpec| {
            let unused = Attribute::flag(ADOPT, false, "Has no effect; the Go provider takes it.");
            let name = format!("{}_{}", service.name, operation.name);
            let description = format!("{title}: runs `{}`", operation.name);
            Self::new(
                name,
                description,
                catalog.clone(),
                Parent::of(service),
                Some(operation),
                vec![unused],
            )
        };
        further.map(action).collect()
    }

    /// `service_operation`, which runs whatever operation its configuration names.
    pub fn any(catalog: Catalog) -> Self {
        let params = "Values by the API's codes. Those left out keep their live values.";
        let own = vec![
            Attribute::text(
                OPERATION,
                Presence::Required,
                "The operation's name, such as `reconcile`.",
            ),
            Attribute::new(PARAMS, AttributeType::StringMap, Presence::Optional, params)
                .sensitive(),
        ];
        let description = "Runs any operation on any instance".to_owned();
        Self::new(
            "service_operation".to_owned(),
            description,
            catalog,
            Parent::any(),
            None,
            own,
        )
    }

    fn new(
        name: String,
        description: String,
        catalog: Catalog,
        parent: Parent,
        operation: Option<&OperationSpec>,
        further: Vec<Attribute>,
    ) -> Self {
        let run_id = "Any text. Change it to run the operation again.";
        let mut own = vec![
            parent.schema(),
            Attribute::text(RUN_ID, Presence::Required, run_id),
        ];
        own.extend(further);
        own.extend(controls::attributes(
            "`<instance UUID>:<operation>:<run_id>`.",
        ));
        let pending = "The job that an apply stopped waiting for. The next apply waits for it.";
        own.push(Attribute::text(PENDING, Presence::Computed, pending));
        let specs = operation.map_or(&[][..], |operation| &operation.params);
        let params = Params::new(Field::union(specs, specs), &own);
        own.splice(2..2, params.attributes());
        let schema = Schema {
            description,
            attributes: own,
        };
        Self {
            name,
            catalog,
            parent,
            operation: operation.cloned(),
            params,
            schema,
        }
    }
}
