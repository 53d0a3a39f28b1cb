//! A resource's prerequisites, what a destroy does to it, and its typed outputs.

use std::collections::BTreeSet;

use nubes_sdk::unstable::contract::conventions::Convention;
use nubes_sdk::unstable::contract::{Catalog, Condition, Dependant, Level};
use nubes_sdk::unstable::resource::decide::fate;
use nubes_sdk::unstable::resource::model::{Fate, Refusal};
use nubes_sdk::unstable::resource::{Definition, OnDestroy, Teardown};
use nubes_sdk::unstable::value::{Kind, Object, OperationKind};

use super::language::Language;
use super::notes::{NOTES, about};
use super::page::{Page, Role};
use super::schema;
use super::text::code;

fn link(name: &str) -> String {
    format!("[`nubes_{name}`](../resources/{name}.md)")
}

/// The sections Prerequisites and Rules of a resource's page.
pub fn prerequisites(catalog: &Catalog, page: &Page, def: &Definition) -> String {
    let language = page.language;
    let names = |attribute: &str, service: &str| {
        language.fill(
            "{attribute} names a {resource}.",
            &[("attribute", attribute), ("resource", &link(service))],
        )
    };
    let mut lines = Vec::new();
    if let Some((parent, service)) = page.parent().zip(page.service) {
        lines.push(names(&code(parent), &service.name));
    }
    for slot in def.fields.slots() {
        let path = code(&slot.place().path.to_string());
        if let Kind::Reference(Some(id)) = slot.field.kind
            && let Some(service) = catalog.service_by_id(id)
            && slot.field.is_needed(OperationKind::Create)
        {
            lines.push(names(&path, &service.name));
        }
        for convention in slot.field.conventions {
            if let Convention::GuardedBy(list) = convention
                && let Some(list) = def.fields.slots().find(|it| it.field.code == *list)
            {
                let list = code(&list.place().path.to_string());
                lines.push(language.fill(
                    "An external address from {attribute} needs an entry in {list}.",
                    &[("attribute", &path), ("list", &list)],
                ));
            }
        }
    }
    lines.extend(about(&NOTES.prerequisites, page.name).map(|it| language.sentence(&it.says)));
    let list = match lines.is_empty() {
        true => language.say("None is known.") + "\n",
        false => lines.iter().map(|it| format!("- {it}\n")).collect(),
    };
    let heading = language.heading("## Prerequisites");
    format!("{heading}\n\n{list}\n{}", rules(language, def))
}

/// The section Rules, from the services overlay.
fn rules(language: Language, def: &Definition) -> String {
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
    let mut text = format!(
        "{}\n\n{}\n\n{}\n|---|---|---|\n",
        language.heading("## Rules"),
        language.say("These are [checked](../resources.md#rules) before any job."),
        language.say("| Rule | If it is broken | Name |"),
    );
    for (rule, names) in rows {
        let result = language.say(match rule.level {
            Level::Refuse => "An error",
            Level::Guess | Level::Advice => "A warning",
        });
        let says = language.sentence(&rule.says).replace('|', "\\|");
        text += &format!("| {says} | {result} | {} |\n", names.join(", "));
    }
    text + "\n"
}

/// The section Destroy, from the engine's own decision.
pub fn destroy(page: &Page, def: &Definition) -> String {
    let language = page.language;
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
            let mut text = language.say("A destroy only forgets it, and undoes nothing.");
            if def.erasing_run(&Object::new()).is_some() {
                text += " ";
                text += &language.say(
                    "The operation may erase data, so a `freeze` or a `rollback` is refused while \
                     its block is there.",
                );
            }
            text
        }
        Role::Other => language.say(
            "A destroy suspends it if its service can, and is otherwise refused unless the \
             service is disposable. See [Destroy](../destroy.md).",
        ),
        _ => {
            let header =
                "| A destroy | With the [mode](../destroy.md) `freeze` | `rollback` | `delete` |";
            let fates = modes.map(|mode| language.say(words(mode))).join(" | ");
            format!("{}\n|---|---|---|---|\n| {fates} |", language.say(header))
        }
    };
    let list = |words: &str, dependants: &[Dependant]| {
        let links = BTreeSet::from_iter(dependants.iter().map(|it| link(&it.hops[0].service_name)));
        let links = Vec::from_iter(links).join(", ");
        (!links.is_empty()).then(|| language.fill(words, &[("resources", &links)]))
    };
    let holds = "A delete needs `delete_contents` while it holds these or their data: {resources}.";
    let is_used = match def.teardown {
        Teardown::Undo => "An undo is refused while these need it: {resources}.",
        _ => "A delete is refused while these use it: {resources}.",
    };
    let waits = "It can be deleted only {days} days after it was suspended.";
    let days = def.rules.waiting_days;
    let notes = [
        list(holds, &def.dependants.inside),
        list(is_used, &def.dependants.users),
        (days > 0).then(|| language.fill(waits, &[("days", &days.to_string())])),
    ];
    text.extend(notes.into_iter().flatten().map(|it| format!("\n\n{it}")));
    format!("{}\n\n{text}\n\n", language.heading("## Destroy"))
}

/// The section Outputs of a resource or of its data source.
pub fn outputs(page: &Page) -> String {
    let language = page.language;
    let attributes = page.schema.attributes.iter();
    let typed = attributes.filter(|it| it.is_typed_output);
    let mut list = String::from_iter(typed.map(|it| schema::item(page, it)));
    let mut sentences = Vec::new();
    if list.is_empty() {
        sentences.push(language.say("It has no typed output."));
    } else {
        list += "\n";
        sentences.push(language.say("One that the platform does not report is null."));
    }
    sentences.push(language.say("The general ones are under [Read-Only](#read-only)."));
    for note in about(&NOTES.unpublished, page.name) {
        sentences.push(language.fill(
            "No key is published for {what}: see \
             [how to look](../guides/connect.md#when-there-is-no-output).",
            &[("what", &language.say(&note.says))],
        ));
    }
    let heading = language.heading("## Outputs");
    format!("{heading}\n\n{list}{}\n\n", sentences.join(" "))
}
