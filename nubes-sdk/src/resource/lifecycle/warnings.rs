//! What a plan says beyond its diff: each fate, each loss, and what is likely to make the apply fail.
//!
//! Warnings of one kind share a title, so that Terraform folds them.

use futures_util::future::join_all;

use crate::client::Instance;
use crate::contract::conventions::Convention;
use crate::resource::context::Context;
use crate::resource::decide::{Facts, Fate, Left, Refusal, Step};
use crate::resource::kind::Kind;
use crate::resource::observe::{AsOf, add_dependants, resolve_existing, unmet};
use crate::resource::ownership::Thing;
use crate::resource::run::unpoisoned;
use crate::resource::schema::own::{ADOPT, ID, NAME};
use crate::resource::schema::{Definition, Params, Role};
use crate::value::{Field, Lookup, Object};
use crate::{InstanceUid, Remedy, Result};

const WITH_CONTENTS: &str = "with all that is inside it by then, even what is marked to keep";

/// Tells what `steps` take away.
pub fn tell_losses(
    def: &Definition,
    cx: &Context,
    what: &str,
    attributes: &Object,
    steps: &[Step],
) {
    let tell_erasing = |operation: &str| {
        let message = format!("{what} runs {operation}, which may erase data.");
        cx.warn("Data may be erased", message);
    };
    for step in steps {
        match step {
            Step::Modify { drops, .. } => {
                for (path, keys) in drops {
                    let keys = keys.join(", ");
                    let message = format!("{path} of {what} is set as a whole, and loses: {keys}.");
                    cx.warn_at(path, "Entries are removed", message);
                }
            }
            Step::Run(name) if def.erasing.iter().any(|it| it == name) => tell_erasing(name),
            Step::Create(_) => def
                .erasing_run(attributes)
                .iter()
                .for_each(|it| tell_erasing(it)),
            _ => {}
        }
    }
}

/// Tells of the DNS records that are instances, if `steps` set their zone's whole list.
/// That list may not show them.
pub async fn tell_unlisted_losses(
    kind: &dyn Kind,
    cx: &Context,
    what: &str,
    prior: &Object,
    steps: &[Step],
) -> Result<()> {
    let def = kind.definition();
    let is_set = |list: &&Field| {
        let sets =
            |it: &Step| matches!(it, Step::Modify { values, .. } if !values.get(list).is_null());
        list.members()
            .iter()
            .any(|it| it.follows(Convention::RecordValue))
            && steps.iter().any(sets)
    };
    let Some(list) = def
        .fields
        .all()
        .iter()
        .find(is_set)
        .filter(|_| !cx.is_quiet())
    else {
        return Ok(());
    };
    let (live, mut facts) = (
        cx.instance(def.anchor.stored(prior)?).await?,
        Facts::default(),
    );
    add_dependants(kind, cx, prior, &live, AsOf::Run, &mut facts).await?;
    facts.contents.retain(|(thing, _)| thing.part.is_empty());
    if !facts.contents.is_empty() {
        let (path, names) = (list.attribute.as_str(), Facts::names(&facts.contents));
        let message = format!("{path} of {what} is set as a whole, and may lose: {names}.");
        cx.warn_at(path, "Entries may be removed", message);
    }
    Ok(())
}

/// Tells that `live`, or a part of it, will be adopted, and what `decision` then does.
pub fn tell_adoption(
    def: &Definition,
    cx: &Context,
    what: &str,
    live: &Instance,
    decision: &Result<Vec<Step>, Refusal>,
) {
    let Instance { uid, status, .. } = live;
    let mut message = format!("{what} ({uid}, {status}) exists and will be adopted.");
    if let Err(refusal) = decision {
        message += &format!(
            " The apply will fail: {}",
            refusal.clone().explain(what).message()
        );
    }
    for step in decision.iter().flatten() {
        if let Step::Modify { values, .. } = step {
            let changed = def.fields.slots().filter(|it| !values.at(*it).is_null());
            let names = Vec::from_iter(changed.map(|it| it.place().path.to_string()));
            message += &format!(" These will be changed: {}.", names.join(", "));
        }
    }
    let title = match def.role {
        Role::Instance => "An existing instance will be adopted",
        _ => "An existing sub-resource will be adopted",
    };
    cx.warn_at(ADOPT, title, message);
}

/// Tells what a destroy leaves on the platform.
pub fn tell_fate(kind: &dyn Kind, cx: &Context, state: &Object, fate: Fate) {
    let def = kind.definition();
    let mut what = def.label(state, &def.fields.values(state));
    if def.role == Role::Instance {
        what = format!("{what} ({})", state.at(ID).to_text());
    }
    let tell = |title, rest: &str| cx.warn(title, format!("{what} {rest}"));
    let left = |rest: &str| tell("Left on the platform", &format!("is only forgotten{rest}"));
    match fate {
        Fate::Delete => kind.tell_delete(cx, state),
        Fate::Suspend => {
            let message = format!(
                "{what} is suspended, not deleted, and is still billed. It keeps its name and its \
                 data."
            );
            let remedies = [Remedy::Resume, Remedy::Delete];
            cx.advise("Suspended, not deleted", message, &remedies);
        }
        Fate::Forget(Left::HeldByAnother) => tell(
            "Taken over",
            "belongs to another resource, and is left as it is.",
        ),
        Fate::Forget(Left::InDoubt) => {
            left(", as its create did not finish. If it exists even so, it is left.")
        }
        Fate::Forget(_) if def.role == Role::Setting => {
            let names = Vec::from_iter(def.fields.all().iter().map(|it| it.attribute.as_str()));
            let rest = "is only forgotten. What it set stays in effect";
            tell("Left in effect", &format!("{rest}: {}.", names.join(", ")));
        }
        Fate::Forget(Left::AsAsked) => left(": it lives on and is still billed."),
        Fate::Forget(Left::NoDelete) => {
            left(": it lives on and is still billed. The platform has no operation to delete it.")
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
    let for_good = |with: &str| {
        cx.warn(
            "Deleted for good",
            format!("{what} is deleted for good, {with}."),
        )
    };
    match def.role {
        Role::Setting => cx.warn("Undone", format!("{what} undoes what it set.")),
        _ if takes_contents && contents.is_empty() => for_good(WITH_CONTENTS),
        _ if takes_contents => for_good(&format!("{WITH_CONTENTS}. Now that is: {contents}")),
        _ if def.is_disposable => cx.warn("Deleted", format!("{what} is deleted.")),
        _ => for_good("with its data"),
    }
    let may_be_refused = |cause: String, remedies| {
        let message = format!(
            "{what} {}. This run must delete that first.",
            cause.trim_end_matches('.')
        );
        cx.advise("The delete may be refused", message, remedies);
    };
    if !contents.is_empty() && !takes_contents {
        may_be_refused(format!("holds {contents}"), &[Remedy::DeleteContents]);
    }
    if !users.is_empty() {
        may_be_refused(format!("is needed by {users}"), &[]);
    }
    let days = def.manual().map_or(0, |it| it.waiting_days);
    if days > 0 && def.role == Role::Instance {
        let message = format!(
            "{what} can be deleted only {days} days after it was suspended. Until then it is \
             suspended, and its destroy fails."
        );
        cx.advise("A waiting period applies", message, &[Remedy::DeleteLater]);
    }
}

/// Tells what would stop a create, unless this very plan supplies it. Each takes one shared read.
///
/// It gives the instance that has the name, if one does.
pub async fn tell_obstacles(
    def: &Definition,
    cx: &Context,
    config: &Object,
    values: &Params,
    may_adopt: bool,
) -> Option<InstanceUid> {
    let what = &def.label(config, values);
    let references = def.references(config, values);
    let missing = references.iter().map(async |(service, text, path)| {
        let is_planned =
            unpoisoned(&cx.run().planned_names).contains(&(*service, text.to_lowercase()));
        if !is_planned && matches!(cx.lookup(*service, text).await, Ok(None)) {
            let message = format!(
                "{path} of {what} is {text:?}, and no instance has that name. It must exist by \
                 the time of the create."
            );
            cx.warn_at(path, "A reference matches nothing", message);
        }
    });
    let taken = async {
        let uid = if may_adopt {
            None
        } else {
            holder(def, cx, config).await
        }?;
        // What this run knows, it is replacing.
        if cx.peek(uid).is_none() && !cx.run().ledger.is_mentioned(&Thing::instance(uid)) {
            let message = format!("{NAME} of {what} belongs to {uid}, so the create would fail.");
            let remedies = [Remedy::Adopt, Remedy::Rename];
            cx.advise("The name is in use", message, &remedies);
        }
        Some(uid)
    };
    let (holder, _) = tokio::join!(taken, join_all(missing));

    let Some(manual) = def.manual().filter(|_| def.role == Role::Instance) else {
        return holder;
    };
    let values = resolve_existing(&def.fields, cx, values).await;
    for (title, conditions) in [
        ("A prerequisite is not met", &manual.requires),
        ("Not advisable", &manual.advises),
    ] {
        let rules = unmet(def, cx, conditions, &values, true).await;
        if let Some(rules) = rules.ok().filter(|it| !it.is_empty()) {
            cx.warn(title, format!("{what}: {}", rules.join(" ")));
        }
    }
    holder
}

/// The instance that has the name in `config`.
async fn holder(def: &Definition, cx: &Context, config: &Object) -> Option<InstanceUid> {
    let service = def
        .anchor
        .service_id()
        .filter(|_| def.role == Role::Instance)?;
    let name = config.at(NAME).as_str()?;
    cx.may_be_in_use(service, name)
        .await
        .ok()
        .filter(|it| *it)?;
    let named = cx.named(service, name).await.ok()?;
    named.holder.filter(|_| named.is_created)
}
