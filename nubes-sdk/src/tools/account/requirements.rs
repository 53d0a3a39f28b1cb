//! What a create needs: its values, and the instances that must exist first.

use futures_util::future::join_all;

use super::description::takes;
use crate::client::{InstanceQuery, list_some};
use crate::contract::conventions::{Convention, NO_ADDRESS};
use crate::contract::{Catalog, ServiceSpec};
use crate::resource::decide::further_faults;
use crate::resource::observe::is_bare;
use crate::resource::query::{example_of, takes_no_address, values_of};
use crate::resource::{Context, Definition, ResourceType, Role, validate_given};
use crate::value::{Field, Kind, Lookup, Object, OperationKind, Place, Value};
use crate::{Client, Error, ErrorKind, Result, ServiceId, Spec};

/// How many instances are named as choices for a reference.
const MAX_NAMES: usize = 5;

/// A value that a create cannot do without, and was not given.
struct Missing {
    /// The attribute, or `parent.member`.
    path: String,
    field: Field,
    /// The allow-list that must be written if the value gives an external address.
    allow_list: Option<String>,
}

/// Fails with all that `spec` lacks or has wrong, at once. Each missing value comes with what it can
/// be. The platform is asked only for those.
pub async fn check_create(client: &Client, spec: &Spec) -> Result<()> {
    let engine = client.engine()?;
    let ty = engine.get(spec.type_name())?;
    let def = ty.def();
    let mut errors = Vec::new();
    let mut config = Object::new();
    for (name, value) in spec.attributes() {
        match def.schema.attribute(name) {
            Some(attribute) if takes(def, attribute) || is_in_name(def, name) => {
                config.insert(name.clone(), value.clone());
            }
            Some(_) => {
                let cause = format!("{name} would be stored nowhere, so `create` does not take it");
                errors.push(Error::invalid(name.as_str(), cause));
            }
            None => {
                let cause = format!(
                    "{name} is not an attribute of {0}; `nubes catalog show {0}` lists those",
                    def.name
                );
                errors.push(Error::invalid(name.as_str(), cause));
            }
        }
    }

    let missing = missing(ty.as_ref(), &config);
    if let Some(Err(faults)) = ty.kind().map(|kind| validate_given(kind, &config)) {
        let is_missing = |error: &Error| {
            let path = error.attribute().to_string();
            missing.iter().any(|it| it.path == path)
        };
        errors.extend(faults.split().into_iter().filter(|it| !is_missing(it)));
    }
    let cx = client.context();
    let explained = missing
        .iter()
        .map(|it| explain(&cx, engine.catalog(), def, it));
    errors.extend(join_all(explained).await);
    let mut further = further_faults(def, &def.fields.values(&config), &errors);
    further.retain(|it| {
        !missing
            .iter()
            .any(|one| one.path.starts_with(&it.attribute().to_string()))
    });
    errors.extend(further);
    Error::all(errors)
}

/// Adds what can be named to the `error` of a create whose reference names nothing.
pub async fn explain_reference(client: &Client, spec: &Spec, error: Error) -> Error {
    let Ok(engine) = client.engine() else {
        return error;
    };
    let Ok(ty) = engine.get(spec.type_name()) else {
        return error;
    };
    let values = ty.def().fields.values(spec.attributes());
    let references = ty.def().references(spec.attributes(), &values);
    let mut errors = Vec::new();
    for mut error in error.split() {
        let reference = references.iter().find(|it| it.2 == *error.attribute());
        if let (ErrorKind::NotFound, Some((service, ..))) = (error.kind(), reference) {
            let hint = instances_of(&client.context(), engine.catalog(), *service).await;
            error = error.map_message(|cause| format!("{cause}\n    {hint}"));
        }
        errors.push(error);
    }
    Error::all(errors).expect_err("an error splits into at least one")
}

/// Whether the command line gives this attribute as a part of the resource's name.
pub(super) fn is_in_name(def: &Definition, attribute: &str) -> bool {
    def.anchor.attribute == attribute || def.identity.iter().any(|it| it.attribute == attribute)
}

/// Whether a create fails without a value for `field`, which is a parameter of `ty` or a member of one.
pub fn is_required(ty: &dyn ResourceType, field: &Field) -> bool {
    let def = ty.def();
    if def.create.is_none() {
        // A modifier's overlay entry says what it needs, and only its own check knows that.
        let target_alone = Object::from([(def.anchor.attribute.clone(), "any".into())]);
        let faults = ty.validate(&target_alone).err().map(Error::split);
        let mut faults = faults.into_iter().flatten();
        return faults.any(|it| it.attribute().to_string() == field.attribute);
    }
    field.is_needed(OperationKind::Create) || alternative(own_service(def), field).is_some()
}

/// The service that `def` makes instances of.
fn own_service(def: &Definition) -> Option<&ServiceSpec> {
    match def.role {
        Role::Instance => def.anchor.service.as_deref(),
        _ => None,
    }
}

/// Where the services overlay wants either `field` or another parameter, the code of that one.
fn alternative<'a>(service: Option<&'a ServiceSpec>, field: &Field) -> Option<&'a str> {
    let mut conditions = service?.overlay.requires.iter();
    let either = conditions.find(|it| it.of.is_empty() && it.param == field.code);
    either?.unless.as_deref()
}

fn missing(ty: &dyn ResourceType, config: &Object) -> Vec<Missing> {
    let def = ty.def();
    let values = def.fields.values(config);
    let mut all = Vec::new();
    for field in def.fields.all() {
        let other = alternative(own_service(def), field);
        let other = other.and_then(|code| Field::find(def.fields.all(), code));
        if other.is_some_and(|other| !values.get(other).is_null()) {
            continue;
        }
        // A nested object that is needed stands for those of its members that are.
        let mut value = values.get(field).clone();
        if field.is_nested() && value.is_null() && is_required(ty, field) {
            value = Value::Object(Object::new());
        }
        let (siblings, leaves) = match value.as_object() {
            Some(_) if field.is_nested() => (field.members(), field.members()),
            _ => (def.fields.all(), std::slice::from_ref(field)),
        };
        let path_of = |leaf: &Field| match field.is_nested() {
            true => Place::of(field).member(field, leaf).path.to_string(),
            false => leaf.attribute.clone(),
        };
        for leaf in leaves {
            let given = match std::ptr::eq(leaf, field) {
                true => &value,
                false => value.at(&leaf.code),
            };
            if given.is_null() && is_required(ty, leaf) {
                all.push(Missing {
                    path: path_of(leaf),
                    field: leaf.clone(),
                    allow_list: allow_list(leaf, siblings).map(path_of),
                });
            }
        }
    }
    all
}

/// The allow-list that guards the external address which `field` gives.
fn allow_list<'a>(field: &Field, siblings: &'a [Field]) -> Option<&'a Field> {
    field.conventions.iter().find_map(|it| match it {
        Convention::GuardedBy(code) => Field::find(siblings, code),
        _ => None,
    })
}

async fn explain(cx: &Context, catalog: &Catalog, def: &Definition, missing: &Missing) -> Error {
    let Missing { path, field, .. } = missing;
    let mut lines = vec![format!("{path} is required")];
    if !field.description.is_empty() {
        lines.push(field.description.clone());
    }
    match field.kind {
        Kind::Reference(Some(service)) => lines.push(instances_of(cx, catalog, service).await),
        _ => lines.extend(choices(cx, def, missing).await),
    }
    if takes_no_address(def, field) {
        lines.push(format!("For no external address: {NO_ADDRESS}"));
    }
    if let Some(list) = &missing.allow_list {
        lines.push(format!("With an address, {list} must say who may connect."));
    }
    let message = lines.join("\n    ");
    Error::invalid(path.as_str(), message)
}

/// What the value can be, as far as the platform, the account or the conventions tell.
async fn choices(cx: &Context, def: &Definition, missing: &Missing) -> Vec<String> {
    let mut hints = Vec::new();
    let example = example_of(&missing.field);
    if let Ok(choices) = values_of(cx, def, &missing.path).await {
        let mut values = choices.values;
        if !choices.in_use {
            return vec![format!("One of: {}", values.join(", "))];
        }
        // Only a value that an installation hands out is worth copying, unlike a name or a key.
        values.retain(|value| value != NO_ADDRESS);
        if example.is_some() && !values.is_empty() {
            hints.push(format!("In use in this account: {}", values.join(", ")));
        }
    }
    match example {
        Some(example) if missing.field.description.contains(example) => {}
        Some(example) if hints.is_empty() => hints.push(format!("For example: {example}")),
        None if missing.field.json => hints.push(json_form(&missing.field)),
        _ => {}
    }
    hints
}

/// How a structure is written.
fn json_form(field: &Field) -> String {
    let is_needed = |member: &Field| member.is_needed(OperationKind::Create);
    let mut members = Vec::from_iter(field.members());
    if members.iter().any(|it| is_needed(it)) {
        members.retain(|it| is_needed(it));
    }
    let members = members.into_iter().map(|member| {
        let default = member.create.as_ref().and_then(|it| it.default.clone());
        (member.code.clone(), default.unwrap_or("...".into()))
    });
    let object = Value::Object(members.collect()).to_json();
    match field.kind {
        Kind::Entries(_) => format!("JSON, in the form [{object}]"),
        Kind::Array => "A JSON list, or values between commas".to_owned(),
        _ if field.members().is_empty() => "JSON".to_owned(),
        _ => format!("JSON, in the form {object}"),
    }
}

/// Which instances a reference to `service` can name, or else what to create first.
async fn instances_of(cx: &Context, catalog: &Catalog, service: ServiceId) -> String {
    let Some(service) = catalog.service_by_id(service) else {
        return format!("The name or UUID of an instance of service {service}.");
    };
    let what = format!("The name or UUID of an instance of {}", service.name);
    match names(cx, service).await {
        Ok(names) if names.is_empty() => {}
        Ok(names) => return format!("{what}, such as: {}", names.join(", ")),
        Err(_) => return format!("{what}."),
    }
    let mut chain = Vec::new();
    add_with_needs(catalog, service, &mut Vec::new(), &mut chain);
    let existing = join_all(chain.iter().map(|it| names(cx, it))).await;
    let lacking = chain.iter().zip(existing);
    let lacking = lacking.filter(|(_, names)| names.as_ref().is_ok_and(Vec::is_empty));
    let order = Vec::from_iter(lacking.map(|(it, _)| it.name.as_str())).join(", then ");
    format!("{what}. There is none yet: first create {order}.")
}

async fn names(cx: &Context, service: &ServiceSpec) -> Result<Vec<String>> {
    let query = InstanceQuery {
        service: Some(service.service_id),
        ..InstanceQuery::default()
    };
    let rows = list_some(cx.run().api()?, &query).await?.into_iter();
    let created = rows.filter(|row| !is_bare(row));
    Ok(created.take(MAX_NAMES).map(|row| row.name).collect())
}

/// The services that must have an instance before `def` can be created, each after those that it needs.
pub fn created_first<'a>(catalog: &'a Catalog, def: &'a Definition) -> Vec<&'a str> {
    let mut chain = Vec::new();
    if let Some(service) = def.anchor.service.as_deref() {
        add_with_needs(catalog, service, &mut Vec::new(), &mut chain);
    }
    if own_service(def).is_some() {
        chain.pop();
    }
    chain.into_iter().map(|it| it.name.as_str()).collect()
}

/// Adds to `chain` what `service` needs, and then `service`.
fn add_with_needs<'a>(
    catalog: &'a Catalog,
    service: &'a ServiceSpec,
    met: &mut Vec<ServiceId>,
    chain: &mut Vec<&'a ServiceSpec>,
) {
    if met.contains(&service.service_id) {
        return;
    }
    met.push(service.service_id);
    let params = service
        .operation("create")
        .into_iter()
        .flat_map(|it| &it.params);
    for field in params.map(Field::of) {
        let is_needed = |it: &Field| it.is_needed(OperationKind::Create);
        if !is_needed(&field) && alternative(Some(service), &field).is_none() {
            continue;
        }
        let members = field.members().iter().filter(|it| is_needed(it));
        for leaf in members.chain([&field]) {
            if let Kind::Reference(Some(id)) = leaf.kind
                && let Some(needed) = catalog.service_by_id(id)
            {
                add_with_needs(catalog, needed, met, chain);
            }
        }
    }
    chain.push(service);
}
