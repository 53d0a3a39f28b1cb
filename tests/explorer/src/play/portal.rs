//! What others do in the portal.

use anyhow::Result;
use nubes_sandbox::Sandbox;
use serde_json::json;

use crate::judge::STRANGER;
use crate::model::{Configuration, Kind, Name, Platform, Values, api_values};
use crate::script::Errand;

/// Starts a colleague's job, which hangs if `is_held`. The platform may refuse it.
pub fn perform(
    sandbox: &Sandbox,
    blocks: &Configuration,
    errand: &Errand,
    is_held: bool,
) -> Option<()> {
    let described = |label| {
        blocks.block(label).map(|it| {
            (
                it.kind,
                it.expand().pop().map_or_else(Values::new, |it| it.values),
            )
        })
    };
    let (verb, (kind, values)) = match errand {
        Errand::Add { kind, values } => ("create", (Kind::named(kind)?, values.clone())),
        Errand::Create(label) => ("create", described(label)?),
        Errand::Modify { label, .. } => ("modify", described(label)?),
        Errand::Delete(label) => ("delete", described(label)?),
        Errand::Suspend(label) => ("suspend", described(label)?),
        Errand::Resume(label) => ("resume", described(label)?),
    };
    let mut values = blocks.resolve(&values, |_| true);
    let name = Name::of(kind, &values);
    if let Errand::Modify { values: patch, .. } = errand {
        // The form of an instance is filled from its live values, and a sub-resource's is not.
        if kind.is_instance() {
            values.clear();
        }
        crate::model::values::merge(&mut values, patch);
    }
    let operation = kind.operation(verb, &values);
    let spelled = Platform::of(sandbox).spell(&values);
    let params = api_values(kind.service(), &operation, &spelled).into();
    if operation == "create" {
        sandbox.register(kind.service(), &name.instance).ok()?;
    }
    let started = match is_held {
        true => sandbox.hold(&name.instance, &operation, params),
        false => sandbox.run(&name.instance, &operation, params),
    };
    started.ok().map(drop)
}

/// Adds buckets and DNS records by turns, in an account and a zone of their own.
pub fn add_strangers(sandbox: &Sandbox, count: usize) -> Result<()> {
    let first = sandbox.instances().len();
    let name = |number| format!("{STRANGER}{}", first + number);
    let account = sandbox.seed("s3", &name(0), json!({}))?;
    let zone = sandbox.seed("zones_v2", &name(1), json!({"zoneName": name(1)}))?;
    for number in 2..count {
        match number % 2 {
            0 => sandbox.seed("s3bucket", &name(number), json!({"s3UserUid": account}))?,
            _ => sandbox.seed("dnsrecord", &name(number), json!({"zoneUid": zone}))?,
        };
    }
    Ok(())
}
