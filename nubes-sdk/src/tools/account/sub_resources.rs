//! Naming a sub-resource as a list prints it: `PARENT/NAME`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::locate;
use crate::client::Instance;
use crate::contract::conventions::Convention;
use crate::resource::observe::{check_alive, rows_called, same_name};
use crate::resource::{Context, Engine, ResourceType, SubResourceType};
use crate::value::Object;
use crate::{Client, Error, ErrorKind, InstanceUid, Result, Spec};

/// A user, a database or the like.
#[derive(Debug, Clone)]
pub struct SubResource {
    /// Its resource type.
    pub ty: String,
    /// Its parent's id.
    pub parent: InstanceUid,
    /// Its parent's display name.
    pub parent_name: String,
    /// Its name inside its parent.
    pub name: String,
    /// Whether its type has a secret output, such as a password.
    pub has_secrets: bool,
    /// Whether it lies in another sub-resource or needs one, as a database needs its owner.
    pub needs_sibling: bool,
    /// Whether its parent lists it. If not, it may not exist.
    pub is_listed: bool,
}

impl SubResource {
    /// `PARENT/NAME`.
    pub fn label(&self) -> String {
        format!("{}/{}", self.parent_name, self.name)
    }

    /// The id that the client's verbs take.
    pub fn id(&self) -> String {
        format!("{}/{}", self.parent, self.name)
    }

    /// As the target of a verb.
    pub fn spec(&self) -> Spec {
        Spec::existing(self.ty.as_str(), self.id())
    }

    pub(super) fn new(
        ty: &SubResourceType,
        parent: &Instance,
        name: &str,
        is_listed: bool,
    ) -> Self {
        let mut conventions = ty.def().fields.all().iter().flat_map(|it| it.conventions);
        let attributes = &ty.schema().attributes;
        Self {
            ty: ty.name().to_owned(),
            parent: parent.uid,
            parent_name: parent.name.clone(),
            name: name.to_owned(),
            has_secrets: attributes.iter().any(|it| it.sensitive),
            needs_sibling: conventions
                .any(|it| matches!(it, Convention::InsidePart(_) | Convention::UsesPart(_))),
            is_listed,
        }
    }
}

/// The sub-resources that `text` may mean, or `None` if it is not of the form `PARENT/NAME`.
/// An instance's own name may have a slash too, and then wins.
///
/// There are several if a user and a database share the name, or if the parent lists neither.
/// `only_type` narrows them to one type.
pub async fn sub_resources_called(
    cx: &Context,
    engine: &Engine,
    text: &str,
    only_type: Option<&str>,
) -> Result<Option<Vec<SubResource>>> {
    let Some((parent, name)) = split(cx, text).await? else {
        return match only_type {
            Some(ty) => Err(invalid(format!(
                "a {ty} is named PARENT/NAME, not {text:?}"
            ))),
            None => Ok(None),
        };
    };
    check_alive(&parent)?;
    let service = engine.catalog().service_by_id(parent.service);
    let mut types = Vec::from_iter(service.into_iter().flat_map(SubResourceType::all_of));
    types.retain(|ty| !ty.def().identity.is_empty());
    if let Some(wanted) = only_type {
        let all = Vec::from_iter(types.iter().map(|ty| ty.name())).join(", ");
        types.retain(|ty| ty.name() == wanted);
        if types.is_empty() {
            let cause = format!("{} holds no {wanted}; its types are: {all}", parent.name);
            return Err(invalid(cause));
        }
    }

    let mut listed = Vec::new();
    let mut unlisted = Vec::new();
    for ty in &types {
        let Some(shown) = ty.shown_in(&parent) else {
            unlisted.push(SubResource::new(ty, &parent, name, false));
            continue;
        };
        let found = as_listed(&shown, name);
        listed.extend(found.map(|name| SubResource::new(ty, &parent, name, true)));
    }
    let found = if listed.is_empty() { unlisted } else { listed };
    if found.is_empty() {
        let cause = format!("{} holds nothing called {name:?}", parent.name);
        return Err(Error::new(ErrorKind::NotFound, cause).with_instance(parent.uid));
    }
    Ok(Some(found))
}

/// The key of `shown` that is `name`, or else is that in another letter case.
pub(super) fn as_listed<'a, T>(shown: &'a BTreeMap<String, T>, name: &str) -> Option<&'a String> {
    let exact = shown.keys().find(|it| *it == name);
    exact.or_else(|| shown.keys().find(|it| same_name(it, name)))
}

/// The parameters and outputs of `part`, with secrets masked.
pub async fn inspect_sub_resource(client: &Client, part: &SubResource) -> Result<Object> {
    let def = client.engine()?.get(&part.ty)?.def();
    let mut attributes = client.get_dynamic(&part.ty, &part.id()).await?.masked();
    // The others are flags and notes of a state, which the command does not have.
    attributes.retain(|name, _| {
        let attribute = def.schema.attribute(name);
        attribute.is_some_and(|it| it.field.is_some() || it.sensitive)
    });
    Ok(attributes)
}

/// The parent that `text` begins with, and the rest.
pub(super) async fn split<'a>(
    cx: &Context,
    text: &'a str,
) -> Result<Option<(Arc<Instance>, &'a str)>> {
    if !text.contains('/') || !rows_called(cx, None, text).await?.is_empty() {
        return Ok(None);
    }
    for (at, _) in text.match_indices('/') {
        let name = &text[at + 1..];
        if name.trim().is_empty() || text[..at].trim().is_empty() {
            let cause = format!("a part of {text:?} is empty, as from a variable that is not set");
            return Err(invalid(cause));
        }
        match locate(cx, &text[..at]).await {
            Ok(parent) => return Ok(Some((cx.instance(parent).await?, name))),
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

pub(super) fn invalid(cause: String) -> Error {
    Error::new(ErrorKind::InvalidInput, cause)
}
