//! What a plan says beyond its diff: each loss, and what is likely to make the apply fail.

use crate::resource::context::Context;
use crate::resource::decide::{Facts, Step};
use crate::resource::observe::{resolve_existing, unmet};
use crate::resource::ownership::Thing;
use crate::resource::run::unpoisoned;
use crate::resource::schema::own::NAME;
use crate::resource::schema::{Definition, Params, Role};
use crate::value::{Lookup, Object};
use crate::{InstanceUid, Remedy};

/// Tells what `steps` take away.
pub fn tell_losses(
    def: &Definition,
    cx: &Context,
    what: &str,
    attributes: &Object,
    steps: &[Step],
) {
    for step in steps {
        let erasing = match step {
            Step::Modify { drops, .. } => {
                for (path, keys) in drops {
                    let message = format!(
                        "{path} of {what} is set as a whole, and loses: {}.",
                        keys.join(", ")
                    );
                    cx.warn_at(path, "Entries are removed", message);
                }
                None
            }
            Step::Run(operation) => {
                Some((*operation).to_owned()).filter(|it| def.erasing.contains(it))
            }
            Step::Create(_) => def.erasing_run(attributes),
            _ => None,
        };
        if let Some(operation) = erasing {
            cx.warn(
                "Data may be erased",
                format!("{what} runs {operation}, which may erase data."),
            );
        }
    }
}

/// Tells of a delete, and of what the platform shows inside the thing or using it.
pub fn tell_delete(
    def: &Definition,
    cx: &Context,
    what: &str,
    takes_contents: bool,
    facts: &Facts,
) {
    let [contents, users] = [&facts.contents, &facts.users].map(|all| Facts::names(all));
    let (title, rest) = match def.role {
        Role::Setting => ("Undone", "undoes what it set.".to_owned()),
        _ if takes_contents && !contents.is_empty() => (
            "Deleted for good",
            format!("is deleted for good, and with it: {contents}."),
        ),
        _ if def.is_disposable => ("Deleted", "is deleted.".to_owned()),
        _ => (
            "Deleted for good",
            "is deleted for good, with its data.".to_owned(),
        ),
    };
    cx.warn(title, format!("{what} {rest}"));
    if !contents.is_empty() && !takes_contents {
        let message = format!(
            "{what} holds {contents}. Unless this run deletes that first, its own delete is refused."
        );
        cx.advise(
            "The delete may be refused",
            message,
            &[Remedy::DeleteContents],
        );
    }
    if !users.is_empty() {
        let message =
            format!("Unless this run deletes that first, {what} is refused, because of {users}");
        cx.warn("The delete may be refused", message);
    }
    if let Some(days) = def
        .manual()
        .map(|it| it.waiting_days)
        .filter(|it| *it > 0 && def.role == Role::Instance)
    {
        let message = format!(
            "{what} can be deleted only {days} days after it was suspended. Until then it is suspended, and its destroy fails."
        );
        cx.advise("A waiting period applies", message, &[Remedy::DeleteLater]);
    }
}

/// Tells what would stop a create, unless this very plan supplies it. Each takes one shared read.
pub async fn tell_obstacles(
    def: &Definition,
    cx: &Context,
    config: &Object,
    values: &Params,
    may_adopt: bool,
) {
    let (what, ledger) = (def.label(config, values), &cx.run().ledger);
    let own = def
        .anchor
        .service_id()
        .zip(config.at(&def.anchor.attribute).as_str());
    let mut references = def.fields.references(values);
    let taken = async {
        let (service, name) = own.filter(|_| def.role == Role::Instance && !may_adopt)?;
        let uid = cx
            .named(service, name)
            .await
            .ok()
            .filter(|it| it.is_created)?
            .holder?;
        // What this run has read is most likely in its state, and being replaced.
        (cx.peek(uid).is_none() && !ledger.is_mentioned(&Thing::instance(uid))).then_some(uid)
    };
    references.extend(
        own.filter(|_| def.role != Role::Instance)
            .map(|(service, text)| {
                (
                    service,
                    text.to_owned(),
                    def.anchor.attribute.as_str().into(),
                )
            }),
    );
    references.retain(|(service, text, _)| {
        InstanceUid::parse(text).is_none()
            && !unpoisoned(&cx.run().planned_names).contains(&(*service, text.to_lowercase()))
    });
    let missing = references.iter().map(async |(service, text, path)| {
        if let Ok(None) = cx.lookup(*service, text).await {
            let message = format!("{path} of {what} is {text:?}, and no instance has that name. It must exist by the time of the create.");
            cx.warn_at(path, "A reference matches nothing", message);
        }
    });
    let (taken, _) = tokio::join!(taken, futures_util::future::join_all(missing));
    if let Some(uid) = taken {
        let message = format!("{NAME} of {what} belongs to {uid}, so the create would fail.");
        cx.advise(
            "The name is in use",
            message,
            &[Remedy::Adopt, Remedy::Rename],
        );
    }

    let Some(manual) = def.manual().filter(|_| def.role == Role::Instance) else {
        return;
    };
    for (title, conditions) in [
        ("A prerequisite is not met", &manual.requires),
        ("Not advisable", &manual.advises),
    ] {
        if !conditions.is_empty() {
            let values = resolve_existing(&def.fields, cx, values).await;
            for rule in unmet(def, cx, conditions, &values, true)
                .await
                .unwrap_or_default()
            {
                cx.warn(title, format!("{what}: {rule}"));
            }
        }
    }
}
