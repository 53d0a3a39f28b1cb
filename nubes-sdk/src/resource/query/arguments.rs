//! The arguments that several queries take.

use std::sync::Arc;

use crate::resource::kinds::InstanceType;
use crate::resource::schema::own::{self, NAME};
use crate::value::{Lookup, Object};
use crate::{Error, Result};

pub const SERVICE: &str = "service";
pub const INSTANCE_ID: &str = "instance_id";

/// The instance types, by their service's name or id.
#[derive(Clone)]
pub struct Services(pub Arc<[Arc<InstanceType>]>);

impl Services {
    /// The one that the argument `service` names, if that is set and known.
    pub fn chosen(&self, config: &Object) -> Result<Option<&InstanceType>> {
        let find = |name: &str| {
            self.0
                .iter()
                .map(Arc::as_ref)
                .find(|ty| ty.service().name == name)
                .ok_or_else(|| {
                    let names = Vec::from_iter(self.0.iter().map(|ty| ty.service().name.as_str()));
                    let names = names.join(", ");
                    Error::invalid(
                        SERVICE,
                        format!("{SERVICE} must be one of {names}; it is {name:?}"),
                    )
                })
        };
        config.at(SERVICE).as_str().map(find).transpose()
    }

    pub fn required(&self, config: &Object) -> Result<&InstanceType> {
        self.chosen(config)?
            .ok_or_else(|| Error::invalid(SERVICE, format!("{SERVICE} is required")))
    }
}

/// Checks that an instance is picked either by the UUID in `id` or by name.
pub fn check_selector(config: &Object, id: &str) -> Option<Error> {
    let [by_id, by_name] = [id, NAME].map(|name| config.at(name));
    if by_id.is_known() && by_name.is_known() && by_id.is_null() == by_name.is_null() {
        return Some(Error::invalid(
            id,
            format!("exactly one of {id} and {NAME} must be set"),
        ));
    }
    check_uid(config, id)
}

pub fn check_uid(config: &Object, name: &str) -> Option<Error> {
    config
        .at(name)
        .as_str()
        .and_then(|_| own::uid_at(config, name).err())
}
