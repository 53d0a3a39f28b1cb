//! The typed structs of Rust and the classes of Python, from one reading of the schemas.

mod names;
mod python;
mod rust;
mod shape;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::Result;
use nubes_sdk::unstable::modifier::Overlay;
use nubes_sdk::unstable::resource::{Engine, ResourceType, SubResourceType};

use super::{Inputs, Output};
use shape::{Class, Role};

pub(super) fn render(root: &Path, inputs: &Inputs, output: &mut Output) -> Result<()> {
    let mut engine = Engine::new(inputs.catalog.clone())?;
    let modifiers = Overlay::load(&root.join("overlays"))?.install(&mut engine)?;
    let modifiers = modifiers.iter().map(|ty| Class::of(&**ty, Role::Modifier));
    let modifiers: Vec<Class> = modifiers.collect();
    let mut services = Vec::new();
    for service in inputs.catalog.services() {
        if service.operation("create").is_some() {
            services.push(Class::of(&**engine.get(&service.name)?, Role::Instance));
        }
        for child in SubResourceType::all_of(service) {
            services.push(Class::of(&child as &dyn ResourceType, Role::SubResource));
        }
    }
    rust::render(&services, &modifiers, output)?;
    python::render(&services, &modifiers, output)
}
