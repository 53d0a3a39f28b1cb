//! What a module's docs say of its behaviour, from the engine's own definition.

use nubes_sdk::unstable::contract::Catalog;
use nubes_sdk::unstable::resource::decide::fate;
use nubes_sdk::unstable::resource::model::{Fate, Refusal};
use nubes_sdk::unstable::resource::{Definition, OnDestroy};
use nubes_sdk::unstable::value::Object;

use super::super::facts;
use super::super::page::Page;
use super::super::text::sentence;
use super::markup;

/// What `present` and `absent` do.
pub fn description(page: &Page, def: &Definition) -> Vec<String> {
    let present = if def.only_sets_values() {
        "O(state=present) sets these values on an instance that is managed elsewhere. Ansible \
         keeps no state, so it cannot tell who set a value that is in effect, and overwrites it. \
         Check mode shows that first."
    } else if def.has_name() {
        "O(state=present) creates it, or takes over whatever has its name, whoever made that. It \
         changes the values that differ, and leaves alone those that the task leaves out. It never \
         deletes or replaces."
    } else {
        "It has no name by which to find it again, so each run makes another."
    };
    let mut lines = vec![
        markup::of(&sentence(&page.schema.description)),
        present.to_owned(),
    ];
    if can_be_absent(def) {
        lines.push(format!("O(state=absent) {}", absent(def)));
    }
    lines
}

pub fn can_be_absent(def: &Definition) -> bool {
    def.has_name() || def.only_sets_values()
}

fn absent(def: &Definition) -> &'static str {
    match fate(def, &Object::new(), OnDestroy::Default) {
        Ok(Fate::Suspend) => {
            "suspends it. With O(delete_on_destroy=true) it is deleted, with its data."
        }
        Ok(Fate::Delete | Fate::Discard) => "deletes it. It holds no data.",
        Ok(Fate::Undo) => "switches off what it sets, whoever has set that.",
        Ok(Fate::Forget(_) | Fate::HandOver) => "leaves it as it is, with a warning.",
        Err(Refusal::HoldsData) => {
            "is refused, since it holds data. With O(delete_on_destroy=true) that is erased."
        }
        Err(_) => "is refused, since it cannot be undone.",
    }
}

/// What the manuals demand before a create, and after a suspend.
pub fn prerequisites(catalog: &Catalog, page: &Page, def: &Definition) -> Vec<String> {
    let section = facts::prerequisites(catalog, page, def);
    let items = section.lines().filter_map(|it| it.strip_prefix("- "));
    let mut lines = Vec::from_iter(items.map(markup::of));
    let days = def.rules.waiting_days;
    if days > 0 {
        lines.push(format!(
            "It can be deleted only {days} days after it was suspended."
        ));
    }
    lines
}
