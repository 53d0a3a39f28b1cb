//! An instance's attributes, derived from its service's operations.

use std::sync::Arc;

use crate::contract::{Link, ServiceSpec};
use crate::resource::outputs;
use crate::resource::schema::own::{self, NAME, PENDING, RECONCILE, REVISION, SUSPENDED};
use crate::resource::schema::{
    Anchor, Attribute, AttributeType, Definition, Dependants, Fields, Presence, Role, Schema,
    Teardown,
};
use crate::value::{Field, Kind};

/// The type of `service`'s instances, and the booleans that its `delete` takes.
pub fn define(service: &Arc<ServiceSpec>) -> (Definition, Vec<Field>) {
    let has = |operation: &str| service.operation(operation).is_some();
    let specs = |operation: &str| {
        service
            .operation(operation)
            .map_or(&[][..], |op| &op.params)
    };
    let fields = Field::union(specs("create"), specs("modify"));
    let mut delete_flags = Field::union(specs("delete"), &[]);
    delete_flags.retain(|field| matches!(field.kind, Kind::Boolean));
    let anchor = Anchor::new(NAME, service);
    let can_suspend = has("suspend") && has("resume");

    let mut own =
        vec![anchor.schema("The instance's name. It is unique in the account and cannot change.")];
    own.extend(own::lifecycle_flags(can_suspend));
    let contents = "When it is deleted, also erase the data and the instances inside it.";
    own.push(Attribute::flag(own::DELETE_CONTENTS, false, contents));
    own.extend(delete_flags.iter().map(|field| {
        let description = format!("Sent when the instance is deleted. {}", field.description);
        Attribute::flag(&field.attribute, false, description.trim_end())
    }));
    let power = "The wanted power state. If it is not set, the state is left alone.";
    own.extend(
        can_suspend
            .then(|| Attribute::new(SUSPENDED, AttributeType::Boolean, Presence::Optional, power)),
    );
    let redeploy = "Changing this text runs `redeploy`. Setting it at first does not.";
    own.extend(has("redeploy").then(|| Attribute::text(REVISION, Presence::Optional, redeploy)));
    let reconcile = "Setting, changing or clearing this text after create runs `reconcile`.";
    own.extend(has("reconcile").then(|| Attribute::text(RECONCILE, Presence::Optional, reconcile)));
    own.extend(own::common("The instance's UUID."));
    own.extend(outputs::attributes(service));
    own.push(own::destroy_action());
    own.push(own::unfinished_mark());
    let pending = "After a create that did not finish, the job that may still finish it. Empty if there is none.";
    own.push(Attribute::text(PENDING, Presence::Computed, pending));

    let fields = Fields::new(fields, &own);
    own.splice(1..1, fields.attributes());
    let description = html_escape::decode_html_entities(&service.service_display_name).into();
    let schema = Schema {
        description,
        attributes: own,
    };
    let named = |operation: &str| has(operation).then(|| operation.to_owned());
    let mut erasing_flags = Vec::from_iter(delete_flags.iter().map(|it| it.attribute.clone()));
    erasing_flags.push(own::DELETE_CONTENTS.to_owned());
    let def = Definition {
        erasing_flags,
        create: Some("create".to_owned()),
        modify: named("modify"),
        delete: named("delete"),
        teardown: Teardown::by(service.operation("delete"), service.overlay.disposable),
        rules: service.overlay.clone(),
        dependants: dependants(service),
        ..Definition::new(service.name.clone(), Role::Instance, anchor, schema, fields)
    };
    (def, delete_flags)
}

fn dependants(service: &ServiceSpec) -> Dependants {
    let mut dependants = Dependants::default();
    for other in &service.overlay.dependants {
        match other.link {
            Link::Inside | Link::StoresIn => dependants.inside.push(other.clone()),
            Link::Uses => dependants.users.push(other.clone()),
            Link::Requires(_) => {}
        }
    }
    dependants
}
