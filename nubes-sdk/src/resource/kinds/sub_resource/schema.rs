//! Deriving sub-resources from a service's operations.
//!
//! `create_X` or `add_X` makes the sub-resource `X`; `modify_X` or `update_X` changes it, and
//! `delete_X` or `remove_X` ends it. The parameters of the last are its name.

use std::sync::Arc;

use super::list::plural;
use crate::contract::conventions::{self, Convention};
use crate::contract::{Dependant, Link, OperationSpec, ServiceSpec};
use crate::resource::schema::own::{self, CREATE_JOB, CREDENTIALS, LISTED, PASSWORD, ROTATION};
use crate::resource::schema::{
    Anchor, Attribute, AttributeType, Definition, Dependants, Fields, Presence, Role, Schema,
    Teardown,
};
use crate::value::{Field, Kind};

pub const CREATE_VERBS: [&str; 2] = ["create_", "add_"];
const MODIFY_VERBS: [&str; 2] = ["modify_", "update_"];
pub const DELETE_VERBS: [&str; 2] = ["delete_", "remove_"];

pub const SKIP_MISSING: &str = "skip_missing_on_delete";

/// The noun of the sub-resource of `service` that `operation` belongs to, if any.
pub fn noun_of<'a>(service: &ServiceSpec, operation: &'a str) -> Option<&'a str> {
    let mut verbs = CREATE_VERBS
        .iter()
        .chain(&MODIFY_VERBS)
        .chain(&DELETE_VERBS);
    let noun = verbs.find_map(|verb| operation.strip_prefix(verb))?;
    operation_on(service, CREATE_VERBS, noun).map(|_| noun)
}

pub fn operation_on<'a>(
    service: &'a ServiceSpec,
    verbs: [&str; 2],
    noun: &str,
) -> Option<&'a OperationSpec> {
    verbs
        .iter()
        .find_map(|verb| service.operation(&format!("{verb}{noun}")))
}

/// The field that gives the delete parameter `code` its value: itself, or `xUid` for `xName`.
pub fn source_of<'a>(fields: &'a [Field], code: &str) -> Option<&'a Field> {
    let reference = || Field::find(fields, &format!("{}Uid", code.strip_suffix("Name")?));
    Field::find(fields, code)
        .or_else(reference)
        .filter(|field| field.create.is_some())
}

/// The sub-resource `noun`, which `create` makes.
pub fn define(service: &Arc<ServiceSpec>, noun: &str, create: &OperationSpec) -> Definition {
    let [modify, delete] =
        [MODIFY_VERBS, DELETE_VERBS].map(|verbs| operation_on(service, verbs, noun));
    let mut fields = Field::union(&create.params, modify.map_or(&[], |op| &op.params));
    fields.retain(|field| !field.follows(Convention::ReplacesWhole));
    let naming = delete.iter().flat_map(|delete| &delete.params);
    let codes = Vec::from_iter(
        naming.filter_map(|spec| Some(source_of(&fields, &spec.code)?.code.clone())),
    );
    for field in &mut fields {
        field.json |= matches!(field.kind, Kind::Object(_));
        field.modify.take_if(|_| codes.contains(&field.code));
    }
    let has_password = noun == "user"
        && codes
            .iter()
            .any(|code| code.eq_ignore_ascii_case("username"))
        && Field::find(&fields, PASSWORD).is_none();

    let anchor = Anchor::new(format!("{}_id", service.name), service);
    let mut own = vec![anchor.schema("The instance, by UUID or name.")];
    own.extend(own::lifecycle_flags(false));
    let skip = "Let a destroy succeed when the platform answers that it does not exist.";
    own.push(Attribute::flag(SKIP_MISSING, true, skip));
    let is_user = noun.rsplit('_').next() == Some("user");
    let names_a_login = |it: &Field| codes.contains(&it.code) && it.follows(Convention::NamesLogin);
    // One that takes a secret, such as a password, gets its credentials from the caller.
    if fields.iter().any(names_a_login) && !fields.iter().any(Field::has_secret) {
        let rotation = "Change it to get new credentials: this is deleted and created again. \
                        Setting it at first, or clearing it, does nothing.";
        own.push(Attribute::text(ROTATION, Presence::Optional, rotation));
    }
    own.extend(own::common("`<parent UUID>/<name>`."));
    let password = "The password that the platform made for this user.";
    let credentials = "This user's whole entry in the parent's vault, keyed like `a.b[0].c`.";
    let secrets = [
        has_password.then_some((PASSWORD, AttributeType::String, password)),
        is_user.then_some((CREDENTIALS, AttributeType::StringMap, credentials)),
    ];
    for (name, ty, description) in secrets.into_iter().flatten() {
        own.push(Attribute::typed_output(name, ty, description).sensitive());
    }
    let listed = "Whether the parent's state has shown it. If not, drift cannot be seen.";
    own.extend([
        Attribute::output(LISTED, AttributeType::Boolean, listed),
        Attribute::text(
            CREATE_JOB,
            Presence::Computed,
            "The id of the operation that created it.",
        ),
        own::destroy_action(),
        own::unfinished_mark(),
    ]);

    let fields = Fields::new(fields, &own);
    // An import may see nothing but the name, so the rest is asked for only by a create.
    let attributes = fields.attributes().into_iter().map(|mut attribute| {
        let is_name = attribute.field.iter().any(|it| codes.contains(&it.code));
        if attribute.presence == Presence::Required && !is_name {
            attribute.presence = Presence::OptionalComputed;
        }
        attribute
    });
    own.splice(1..1, attributes);
    let title = html_escape::decode_html_entities(&service.service_display_name);
    let description = format!("{title}: {}", noun.replace('_', " "));
    let schema = Schema {
        description,
        attributes: own,
    };
    let identity = codes
        .iter()
        .filter_map(|code| Field::find(fields.all(), code));
    let identity = Vec::from_iter(identity.cloned());
    let name = format!("{}_{noun}", service.name);
    Definition {
        dependants: Dependants {
            namesakes: namesakes(service, &identity, &fields),
            ..Dependants::default()
        },
        identity,
        list: Some(plural(noun)),
        create: Some(create.name.clone()),
        modify: modify.map(|it| it.name.clone()),
        delete: delete.map(|it| it.name.clone()),
        modify_resets: true,
        // A resume would start a waiting period afresh.
        wakes_parent: service.overlay.waiting_days == 0 && service.operation("suspend").is_some(),
        teardown: Teardown::by(delete, conventions::is_disposable(noun)),
        ..Definition::new(name, Role::SubResource, anchor, schema, fields)
    }
}

/// The services whose instances lie in the same parent and are created with the very parameters
/// that name the sub-resource. That matters where the platform changes all of one name as one.
fn namesakes(service: &ServiceSpec, identity: &[Field], fields: &Fields) -> Vec<Dependant> {
    if !fields
        .all()
        .iter()
        .any(|it| it.follows(Convention::Variant))
    {
        return Vec::new();
    }
    let is_named_alike = |other: &&Dependant| {
        let takes = |part: &Field| {
            other
                .params
                .iter()
                .any(|it| it.eq_ignore_ascii_case(&part.code))
        };
        matches!(other.link, Link::Inside) && !identity.is_empty() && identity.iter().all(takes)
    };
    let others = service.overlay.dependants.iter();
    others.filter(is_named_alike).cloned().collect()
}
