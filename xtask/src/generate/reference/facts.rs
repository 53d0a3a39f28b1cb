//! A resource's prerequisites, what a destroy does to it, and its typed outputs.

use std::collections::BTreeSet;

use nubes_sdk::unstable::contract::conventions::Convention;
use nubes_sdk::unstable::contract::{Catalog, Condition, Dependant, Level};
use nubes_sdk::unstable::resource::decide::fate;
use nubes_sdk::unstable::resource::model::{Fate, Refusal};
use nubes_sdk::unstable::resource::{Definition, OnDestroy, Teardown};
use nubes_sdk::unstable::value::{Kind, Object, OperationKind};

use super::notes::{NOTES, about};
use super::page::{Page, Role};
use super::schema;
use super::text::{code, sentence};

fn link(name: &str) -> String {
    format!("[`nubes_{name}`](../resources/{name}.md)")
}

/// The sections Prerequisites and Rules of a resource's page.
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
    lines.extend(about(&NOTES.prerequisites, page.name).map(|it| sentence(&it.says)));
    let list = match lines.is_empty() {
        true => "None is known.\n".to_owned(),
        false => lines.iter().map(|it| format!("- {it}\n")).collect(),
    };
    format!("## Prerequisites\n\n{list}\n{}", rules(def))
}

/// The section Rules, from the services overlay.
fn rules(def: &Definition) -> String {
    let mut rows: Vec<(&Condition, Vec<String>)> = Vec::new();
    for rule in def.conditions() {
        let name = code(&rule.name);
        match rows.iter_mut().find(|(first, _)| first.says == rule.says) {
            Some((_, names)) => names.push(name),
            None => rows.push((rule, vec![name])),
        }
    }
    if rows.is_empty() {
        return String::new();
    }
    let mut text = "## Rules\n\nThese are [checked](../resources.md#rules) before any job.\n\n\
                    | Rule | If it is broken | Name |\n|---|---|---|\n"
        .to_owned();
    for (rule, names) in rows {
        let result = match rule.level {
            Level::Refuse => "An error",
            Level::Guess | Level::Advice => "A warning",
        };
        let says = sentence(&rule.says).replace('|', "\\|");
        text += &format!("| {says} | {result} | {} |\n", names.join(", "));
    }
    text + "\n"
}

/// The section Destroy, from the engine's own decision.
pub fn destroy(page: &Page, def: &Definition) -> String {
    let words = |mode| match fate(def, &Object::new(), mode) {
        Ok(Fate::Suspend) => "suspends it",
        Ok(Fate::Forget(_) | Fate::HandOver) => "only forgets it",
        Ok(Fate::Undo) => "undoes it",
        Ok(Fate::Delete | Fate::Discard) => "deletes it",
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
        _ if def.teardown == Teardown::Nothing => {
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
    let list = |dependants: &[Dependant]| {
        let links = BTreeSet::from_iter(dependants.iter().map(|it| link(&it.hops[0].service_name)));
        (!links.is_empty()).then(|| Vec::from_iter(links).join(", "))
    };
    let verb = match def.teardown {
        Teardown::Undo => "An undo is refused while these need it",
        _ => "A delete is refused while these use it",
    };
    let days = def.rules.waiting_days;
    let notes = [
        list(&def.dependants.inside).map(|all| {
            format!("A delete needs `delete_contents` while it holds these or their data: {all}.")
        }),
        list(&def.dependants.users).map(|all| format!("{verb}: {all}.")),
        (days > 0).then(|| format!("It can be deleted only {days} days after it was suspended.")),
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
