//! Resource identity, which is the resource's `id`.

use std::sync::LazyLock;

use nubes_sdk::unstable::resource::{Attribute, AttributeType, Presence};
use nubes_sdk::unstable::value::{Lookup, Object};
use nubes_sdk::{Error, Result};

use crate::proto::{Identity, IdentityAttribute, IdentitySchema};
use crate::wire::{Document, Layout, Type, encode};

const ID: &str = "id";

static ATTRIBUTES: LazyLock<[Attribute; 1]> = LazyLock::new(|| {
    [Attribute::new(
        ID,
        AttributeType::String,
        Presence::Required,
        "The instance's UUID.",
    )]
});

/// The identity schema of every type that has one.
pub fn schema() -> IdentitySchema {
    let attributes = ATTRIBUTES.iter().map(|attribute| IdentityAttribute {
        name: attribute.name.clone(),
        r#type: Type::from(&attribute.ty).to_bytes(),
        required_for_import: true,
        description: attribute.description.clone(),
    });
    IdentitySchema {
        version: 0,
        identity_attributes: attributes.collect(),
    }
}

/// The identity of the thing with this id. Its case is fixed, as an identity must never change.
pub fn from_id(id: &str) -> Identity {
    let object = Object::from([(ID.to_owned(), id.to_lowercase().into())]);
    Identity {
        identity_data: Some(encode(&*ATTRIBUTES, Some(&object), &[])),
    }
}

/// The identity of a state, once its id is known.
pub fn from_state(state: &Object) -> Option<Identity> {
    state.at(ID).as_str().map(from_id)
}

/// An identity as the state file holds it.
pub fn from_stored(json: &[u8]) -> Result<Option<Identity>> {
    Ok(Document::from_state(&*ATTRIBUTES, json, Layout::Typed)?
        .object()
        .and_then(from_state))
}

/// The id in an `import` block's identity.
pub fn to_id(identity: &Identity) -> Result<String> {
    let document = Document::decode(&*ATTRIBUTES, identity.identity_data.as_ref())?;
    let id = document.required()?.at(ID).as_str();
    id.map(str::to_owned)
        .ok_or_else(|| Error::invalid(ID, "the identity needs an id"))
}
