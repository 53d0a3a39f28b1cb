//! A resource's prerequisites, what a destroy does to it, and its typed outputs.

use std::collections::BTreeSet;

use nubes_sdk::unstable::contract::conventions::Convention;
use nubes_sdk::unstable::contract::{Catalog, Link};
use nubes_sdk::unstable::resource::decide::{Fate, Refusal, fate};
use nubes_sdk::unstable::resource::{Definition, OnDestroy};
use nubes_sdk::unstable::value::{Kind, Object, OperationKind};

use super::notes::{NOTES, about};
use super::page::{Page, Role};
use super::schema;
use super::text::{code, sentence};

fn link(name: &str) -> String {
    format!("[`nubes_{name}`](../resources/{name}.md)")
}

/// The section Prerequisites of a resource's page.
pub fn prerequisites(catalog: &Catalog, page: &Page, def: &Definition) -> String {
    let mut lines = Vec::new();
    if let Some((parent, service)) = page.parent().zip(page.service) {
        lines.push(format!("{} names a {}.", code(parent), link(&service.name)));
    }
    for slot in def.fields.slots() {
        let path = code(&slot.place().path.to_string());
        if let Kind::Reference(Some(id)) = slot.field.kind
            && let Some(service) = catalog.service_by_id(id)
            && slot.field.is_needed(OperationKind::Create)
        {
            lines.push(format!("{path} names a {}.", link(&service.name)));
        }
        for convention in slot.field.conventions {
            if let Convention::GuardedBy(list) = convention
                && let Some(list) = def.fields.slots().find(|it| it.field.code == *list)
            {
                let list = code(&list.place().path.to_string());
                lines.push(format!(
                    "An external address from {path} needs an entry in {list}."
                ));
            }
        }
    }
    if let Some(manual) = def.manual().filter(|_| matches!(page.role, Role::Instance)) {
        let conditions = manual.requires.iter().chain(&manual.advises);
        lines.extend(conditions.map(|it| sentence(&it.says)));
    }
    lines.extend(about(&NOTES.prerequisites, page.name).map(|it| sentence(&it.says)));
    let list = match lines.is_empty() {
        true => "None is known.\n".to_owned(),
        false => lines.iter().map(|it| format!("- {it}\n")).collect(),
    };
    format!("## Prerequisites\n\n{list}\n")
}

/// The section Destroy, from the engine's own decision.
pub fn destroy(page: &Page, def: &Definition) -> String {
    let is_modifier = matches!(page.role, Role::Modifier(_));
    let words = |mode| match fate(def, &Object::new(), mode) {
        Ok(Fate::Suspend) => "suspends it",
        Ok(Fate::Forget(_)) => "only forgets it",
        Ok(Fate::Delete) if is_modifier => "undoes it",
        Ok(Fate::Delete) => "deletes it",
        Err(Refusal::HoldsData) => "is refused, as it holds data",
        Err(_) => "is refused",
    };
    let modes = [
        OnDestroy::Default,
        OnDestroy::Freeze,
        OnDestroy::Rollback,
        OnDestroy::Delete,
    ];
    let mut text = match page.role {
        _ if def.role == nubes_sdk::unstable::resource::Role::Operation => {
            let erases = def.erasing_run(&Object::new()).map(|_| {
                " The operation may erase data, so a `freeze` or a `rollback` is refused while its block is there."
            });
            format!(
                "A destroy only forgets it, and undoes nothing.{}\n",
                erases.unwrap_or_default()
            )
        }
        Role::Other => {
            "A destroy suspends it if its service can, and is otherwise refused unless the \
            service is disposable. See [Destroy](../destroy.md).\n"
                .to_owned()
        }
        _ => format!(
            "| A destroy | With the [mode](../destroy.md) `freeze` | `rollback` | `delete` |\n|---|---|---|---|\n| {} |\n",
            modes.map(words).join(" | ")
        ),
    };
    let Some(manual) = def.manual().filter(|_| matches!(page.role, Role::Instance)) else {
        return format!("## Destroy\n\n{text}\n");
    };
    let list = |is_kind: fn(&Link) -> bool| {
        let dependants = manual.dependants.iter().filter(|it| is_kind(&it.link));
        let links = Vec::from_iter(BTreeSet::from_iter(dependants.map(|it| link(&it.name))));
        Some(links.join(", ")).filter(|it| !it.is_empty())
    };
    let notes = [
        list(|it| matches!(it, Link::Inside(_) | Link::StoresIn(_))).map(|all| {
            format!("A delete needs `delete_contents` while it holds these or their data: {all}.")
        }),
        list(|it| matches!(it, Link::Uses(_)))
            .map(|all| format!("A delete is refused while these use it: {all}.")),
        (manual.waiting_days > 0).then(|| {
            format!(
                "It can be deleted only {} days after it was suspended.",
                manual.waiting_days
            )
        }),
    ];
    text.extend(notes.into_iter().flatten().map(|it| format!("\n{it}\n")));
    format!("## Destroy\n\n{text}\n")
}

/// The section Outputs of a resource or of its data source.
pub fn outputs(page: &Page) -> String {
    let typed = page
        .schema
        .attributes
        .iter()
        .filter(|it| it.is_typed_output);
    let mut text = String::from_iter(typed.map(|it| schema::item(page, it)));
    text += match text.is_empty() {
        true => "It has no typed output.",
        false => "\nOne that the platform does not report is null.",
    };
    text += " The general ones are under [Read-Only](#read-only).";
    for note in about(&NOTES.unpublished, page.name) {
        text += &format!(
            " No key is published for {}: see [how to look](../guides/connect.md#when-there-is-no-output).",
            note.says
        );
    }
    format!("## Outputs\n\n{text}\n\n")
}
