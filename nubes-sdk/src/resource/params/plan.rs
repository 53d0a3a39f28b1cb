//! Planning parameters. Unset means unmanaged: no default of the platform enters a plan.

use super::state::stays_null;
use super::{Params, Slot, write_only_names};
use crate::contract::OperationSpec;
use crate::contract::conventions::Convention;
use crate::resource::Context;
use crate::value::{Kind, Lookup, Object, OperationKind, Place, Value};
use crate::{Error, Path, Result};

/// How a configuration differs from a prior state.
#[derive(Debug, Default)]
pub struct Diff<'a> {
    /// The slots whose configured value is new.
    pub changes: Vec<Change<'a>>,
    /// All that the configuration asks for, in normal form, by code.
    pub wanted: Object,
}

/// One slot whose configured value is new.
#[derive(Debug)]
pub struct Change<'a> {
    /// Where.
    pub slot: Slot<'a>,
    /// The attribute that shows the change: for a write-only value, its version.
    pub path: Path,
    /// The prior value in normal form.
    pub was: Value,
    /// What the change takes.
    pub effect: Effect,
}

/// What a change takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// A modifying job.
    Modify,
    /// Nothing but a note in the state.
    Record,
    /// A new thing in place of the old: the value is fixed at create.
    Recreate,
    /// The value is fixed at create and not known yet.
    Undecided,
}

impl Diff<'_> {
    /// The attributes whose change has this effect.
    pub fn paths(&self, effect: Effect) -> Vec<Path> {
        self.with(effect)
            .map(|change| change.path.clone())
            .collect()
    }

    /// Whether any change has this effect.
    pub fn has(&self, effect: Effect) -> bool {
        self.with(effect).next().is_some()
    }

    /// The values that a modifying job must set, in normal form, by code.
    pub fn modified(&self) -> Object {
        let mut values = Object::new();
        for Change { slot, .. } in self.with(Effect::Modify) {
            slot.put(&mut values, slot.of(&self.wanted).clone());
        }
        values
    }

    fn with(&self, effect: Effect) -> impl Iterator<Item = &Change<'_>> {
        self.changes
            .iter()
            .filter(move |change| change.effect == effect)
    }
}

impl Params {
    /// Plans a create into `planned`, after every check that needs no write.
    pub async fn plan_create(
        &self,
        cx: &Context,
        operation: &OperationSpec,
        config: &Object,
        planned: &mut Object,
    ) -> Result<()> {
        let wanted = self.wanted(cx, config);
        let mut errors = Vec::new();
        for field in self.fields() {
            let value = wanted.at(&field.code);
            errors.extend(field.check_complete(value, OperationKind::Create, &Place::of(field)));
            if value.is_null() && field.follows(Convention::OpenDefault) && field.create.is_some() {
                let name = field.attribute.as_str();
                let cause = format!("{name} is not set, and its default admits every address.");
                cx.warn_at(name, "Open to the internet", cause);
            }
        }
        Error::all(errors)?;
        self.check_values(cx, operation, OperationKind::Create, &wanted)
            .await?;
        for slot in self.slots() {
            let value = match slot.get(config) {
                Value::Null if !slot.version(config).is_null() || stays_null(slot) => Value::Null,
                Value::Null => Value::Unknown,
                given => given.clone(),
            };
            slot.set(planned, value);
        }
        self.keep_unknown_objects(config, planned);
        Ok(())
    }

    /// Compares `config` with `prior`, and plans the result into `planned`, which starts as prior.
    ///
    /// `seen` holds the live parameters as last read, which tell what a name in `prior` meant.
    pub async fn diff(
        &self,
        cx: &Context,
        prior: &Object,
        seen: &Object,
        config: &Object,
        planned: &mut Object,
    ) -> Result<Diff<'_>> {
        let mut diff = Diff {
            changes: Vec::new(),
            wanted: self.wanted(cx, config),
        };
        for slot in self.slots() {
            let (field, given) = (slot.field, slot.get(config));
            let (wanted, version) = (slot.of(&diff.wanted), slot.version(config));
            if given.is_null() && version.is_null() {
                continue;
            }
            let was = field.normalize(slot.get(prior));
            let was_hidden = !slot.version(prior).is_null();
            let same = if was_hidden {
                version == slot.version(prior) || (version.is_null() && !field.is_modifiable())
            } else {
                means_the_same(cx, slot, wanted, &was, slot.of(seen)).await?
            };
            if same && version.is_null() && !slot.get(prior).is_null() {
                continue;
            }
            slot.set(planned, given.clone());
            let effect = match () {
                () if same && was_hidden => continue,
                () if same => Effect::Record,
                () if field.is_modifiable() => Effect::Modify,
                // The Go provider stored the mask that it read back.
                () if (was.is_null() || was.is_mask()) && !was_hidden => Effect::Record,
                () if wanted.is_known() && version.is_known() => Effect::Recreate,
                () => Effect::Undecided,
            };
            let path = match write_only_names(field) {
                Some((_, name)) if !version.is_null() => name.as_str().into(),
                _ => slot.place().path,
            };
            diff.changes.push(Change {
                slot,
                path,
                was,
                effect,
            });
        }
        for field in self.fields().iter().filter(|field| field.is_nested()) {
            if !config.at(&field.attribute).is_null() && planned.at(&field.attribute).is_null() {
                planned.insert(field.attribute.clone(), field.to_attribute(&Value::Null));
            }
        }
        self.keep_unknown_objects(config, planned);
        Ok(diff)
    }

    /// Checks the changes that need the modifying `operation` against what that allows.
    pub async fn check_changes(
        &self,
        cx: &Context,
        operation: &OperationSpec,
        diff: &Diff<'_>,
    ) -> Result<()> {
        Error::all(
            diff.with(Effect::Modify)
                .flat_map(|Change { slot, was, .. }| {
                    let (field, wanted, place) = (slot.field, slot.of(&diff.wanted), slot.place());
                    // A new entry has no live members to fall back on, so it needs what a create would.
                    let stage = if field.create.is_some() {
                        OperationKind::Create
                    } else {
                        OperationKind::Modify
                    };
                    let mut errors = field.check_growth(wanted, was, &place);
                    if matches!(field.kind, Kind::Entries(_)) {
                        errors.extend(field.check_complete(wanted, stage, &place));
                    }
                    errors
                }),
        )?;
        self.check_values(cx, operation, OperationKind::Modify, &diff.modified())
            .await
    }

    /// Checks `values` against one operation's limits and allowed values.
    pub async fn check_values(
        &self,
        cx: &Context,
        operation: &OperationSpec,
        stage: OperationKind,
        values: &Object,
    ) -> Result<()> {
        let given = || {
            self.fields()
                .iter()
                .filter(|field| !values.at(&field.code).is_null())
        };
        Error::all(given().flat_map(|field| {
            field.check_limits(values.at(&field.code), stage, &Place::of(field))
        }))?;
        if !self
            .slots()
            .any(|slot| !slot.of(values).is_null() && slot.field.has_choices(stage))
        {
            return Ok(());
        }
        let form = cx.default_form(operation).await;
        Error::all(given().flat_map(|field| {
            let live = form.as_ref().and_then(|form| form.param(&field.code));
            field.check_choices(values.at(&field.code), stage, live, &Place::of(field))
        }))
    }

    fn keep_unknown_objects(&self, config: &Object, planned: &mut Object) {
        for field in self
            .fields()
            .iter()
            .filter(|f| *config.at(&f.attribute) == Value::Unknown)
        {
            planned.insert(field.attribute.clone(), Value::Unknown);
        }
    }
}

/// The one comparison, except that a name and a UUID are the same if they mean one instance.
async fn means_the_same(
    cx: &Context,
    slot: Slot<'_>,
    wanted: &Value,
    was: &Value,
    seen: &Value,
) -> Result<bool> {
    if slot.field.matches(wanted, was) {
        // The name may have passed to a new instance. Where modify can follow it, that is a change.
        if let (Kind::Reference(Some(service)), Some(name)) = (&slot.field.kind, wanted.as_str())
            && slot.field.is_modifiable()
            && !(seen.is_blank() || name.is_empty())
            && let Ok(Some(uid)) = cx.lookup(*service, name).await
        {
            return Ok(slot.field.matches(&uid.to_string().into(), seen));
        }
        return Ok(true);
    }
    let was = if seen.is_blank() { was } else { seen };
    let (Kind::Reference(Some(service)), Value::String(wanted), Value::String(was)) =
        (&slot.field.kind, wanted, was)
    else {
        return Ok(false);
    };
    if wanted.is_empty() || was.is_empty() {
        return Ok(false);
    }
    let lookup = async |text| {
        cx.lookup(*service, text)
            .await
            .map_err(|e| e.at(slot.place().path))
    };
    let meant = lookup(wanted).await?;
    Ok(meant.is_some() && meant == lookup(was).await?)
}
