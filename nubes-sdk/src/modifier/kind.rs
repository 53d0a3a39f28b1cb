//! A modifier as a kind of resource: what is seen of it, and the job that sets it.

use std::sync::Arc;

use async_trait::async_trait;

use super::attributes::IMPORTED;
use super::setting::{Setting, entries};
use crate::client::Instance;
use crate::contract::ServiceSpec;
use crate::operation::{Payload, Rest};
use crate::resource::decide::{Diff, check_closed};
use crate::resource::execute::{Rebuilt, check_health};
use crate::resource::model::{Existence, Sight, Step, Subject};
use crate::resource::observe::{find_anchor, refresh, resolve};
use crate::resource::outputs;
use crate::resource::outputs::withhold;
use crate::resource::own::{ID, STATE_PARAMS};
use crate::resource::{Claim, Context, Definition, Fields, Kind, Params, Undo, Work, check_alive};
use crate::value::{Lookup, Object, Place, Value};
use crate::{Error, ErrorKind, InstanceUid, Path, Remedy, Result};

/// The resource type of one overlay entry.
pub struct Modifier {
    pub(super) def: Definition,
    pub(super) service: Arc<ServiceSpec>,
    /// The parameters that it owns, each with its key and its inverse.
    pub(super) settings: Vec<Setting>,
    /// Every parameter of the operation, since the full payload is sent.
    pub(super) payload_fields: Fields,
    /// Why no configuration is accepted, if the catalog in use no longer fits the entry.
    pub(super) unusable: Option<Error>,
}

impl Modifier {
    /// The service whose instances it modifies.
    pub fn service(&self) -> &Arc<ServiceSpec> {
        &self.service
    }

    /// The optional attributes that only give order, each with the service that it refers to.
    pub fn after(&self) -> &[(String, Arc<ServiceSpec>)] {
        &self.def.after
    }

    /// Whether a destroy would have something to undo on `live`.
    pub fn is_active(&self, live: &Instance) -> bool {
        let actual = self.def.fields.live(live);
        let is_set =
            |it: &Setting| !it.holds(&it.undo(actual.get(&it.field)), actual.get(&it.field));
        live.service == self.service.service_id
            && !live.is_deleted
            && self.settings.iter().any(is_set)
    }

    /// The whole state for a live instance, as an import gives it.
    pub fn imported(&self, live: &Instance) -> Object {
        let uid = Value::from(live.uid.to_string());
        let mut state = Object::from([
            (ID.to_owned(), uid.clone()),
            (self.def.anchor.attribute.clone(), uid),
        ]);
        self.note_imported("", live, &mut state);
        self.refreshed(&state, live)
    }

    fn each(&self, value: impl Fn(&Setting) -> Value) -> Params {
        self.settings
            .iter()
            .map(|it| (&it.field, value(it)))
            .collect()
    }

    /// `state`, brought up to date with `live`. Entries that it does not name stay out of it.
    fn refreshed(&self, state: &Object, live: &Instance) -> Object {
        let fields = &self.def.fields;
        let mut state = self.def.schema.complete(state);
        if live.params.is_empty() {
            return state;
        }
        let (held, seen, actual) = (
            self.values(&state),
            outputs::last_reported(fields, &state),
            fields.live(live),
        );
        let mut whole = Vec::new();
        for setting @ Setting { field, .. } in &self.settings {
            let held = held.get(field);
            let actual = actual.get(field);
            // A parameter that was never reported proves nothing. One that vanished was reset.
            let is_unreported = actual.is_null() && seen.get(field).is_blank();
            match setting.view(held, actual) {
                _ if is_unreported && (!held.is_null() || field.has_secret()) => {}
                view if setting.key.is_none() => whole.push((field, view)),
                view if view != *held => {
                    let shown = field.to_attribute_like(&view, state.at(&field.attribute));
                    state.insert(field.attribute.clone(), shown);
                }
                _ => {}
            }
        }
        // The general rule would read a count that is left out as "whatever is live", and not as 0.
        let keyed = self.settings.iter().filter(|it| it.key.is_some());
        let keyed = Vec::from_iter(keyed.filter_map(|it| state.remove_entry(&it.field.attribute)));
        refresh(fields, &mut state, &whole.into_iter().collect(), &seen);
        state.extend(keyed);
        let report = fields.params(|it| {
            Some(it.mask(actual.get(it)).mask_url_credentials().to_text())
                .filter(|_| !actual.get(it).is_null())
                .into()
        });
        let report = outputs::public_params(&report.into_payload(), fields.all());
        state.insert(STATE_PARAMS.to_owned(), Value::Object(report));
        outputs::note_reported(fields, &actual, &mut state);
        self.derive(&mut state);
        state
    }

    /// Warns of the imported entries in `held` that `wanted` does not name.
    fn tell_left(&self, cx: &Context, held: &Params, wanted: &Params) {
        for setting @ Setting { field, .. } in self
            .settings
            .iter()
            .filter(|it| it.keys(wanted.get(&it.field)).is_known())
        {
            let left = setting.in_use(&setting.dropped(held.get(field), wanted.get(field)));
            if !left.is_blank() {
                let name = field.attribute.as_str();
                let keys = setting.key_list(&left);
                let message = format!(
                    "These entries of {name} will be left as they are, and no longer be managed here: {keys}."
                );
                cx.warn_at(name, "Entries are left alone", message);
            }
        }
    }

    /// Gives `values` effect. Of a keyed parameter they hold only our entries.
    async fn run(&self, work: &mut Work<'_>, values: &Params) -> Result<()> {
        let cx = work.cx.clone();
        let configured = work.known.clone();
        let values = resolve(&self.def.fields, &cx, values).await?;
        let operation = self
            .def
            .operation(self.def.modify.as_deref().unwrap_or_default())?;
        let job = Rebuilt::new(
            Payload {
                rest: Rest::Live,
                ..Payload::new(operation, self.payload_fields.all(), &cx.options().secrets)
            },
            |blank, live| {
                check_alive(live)?;
                let actual = self.def.fields.live(live);
                let [ours, theirs] =
                    [&values, &actual].map(|all| |it: &Setting| all.get(&it.field));
                Error::all(
                    self.settings
                        .iter()
                        .flat_map(|it| it.check_distinct(ours(it), theirs(it))),
                )?;
                let all = self.payload_fields.live(live);
                check_closed(&self.payload_fields, &values, &all, Some(&all))
                    .map_err(|it| it.explain(Subject::labelled(&live.name)))?;
                let is_live = self.is_in_effect(&values, live);
                Ok((!is_live || self.def.always_modifies).then(|| Payload {
                    values: self
                        .each(|it| it.merge(ours(it), theirs(it)))
                        .into_payload(),
                    configured: configured.clone().into_payload(),
                    ..blank
                }))
            },
        );
        let ran = work.run(&job).await;
        let lock = work.locked()?;
        let live = lock.shared().clone();
        let is_in_effect = !lock.is_stale() && self.is_in_effect(&values, &live);

        // The state must hold a first job that has worked or may yet, or no destroy would undo it.
        if work.request.may_create() {
            work.job = match &ran {
                Ok(job) => *job,
                Err(error) if error.kind() == ErrorKind::JobFailed && is_in_effect => {
                    error.operation()
                }
                Err(error) => work.job_in_doubt(error),
            };
            work.is_begun = work.job.is_some();
            work.is_made = work.is_begun && ran.is_ok();
        }
        let error = match ran {
            Ok(None) => return Ok(()),
            Ok(Some(_)) => return check_health(&live),
            Err(error) => error,
        };

        // A job may report failure and do its work.
        let has_worked =
            error.kind() == ErrorKind::JobFailed && is_in_effect && !self.def.always_modifies;
        if has_worked {
            let what = self.def.label(work.request.attributes, &values);
            cx.warn(
                "Done despite an error",
                format!("The job of {what} did its work, although {error}"),
            );
            return Ok(());
        }
        Err(self.explain(error))
    }

    /// Whether `live` has `values`. With no live parameters, "never set" cannot be told from "not reported".
    fn is_in_effect(&self, values: &Params, live: &Instance) -> bool {
        let actual = self.def.fields.live(live);
        let holds = |it: &Setting| it.holds(values.get(&it.field), actual.get(&it.field));
        !live.params.is_empty() && self.settings.iter().all(holds)
    }

    /// An error about a parameter that is not ours has no attribute here to point at.
    fn explain(&self, error: Error) -> Error {
        let first = error.attribute().names().first();
        if first.is_none_or(|name| self.def.schema.attribute(name).is_some()) {
            return error;
        }
        let name = &self.def.name;
        let is_invalid = error.kind() == ErrorKind::InvalidInput;
        error
            .at(Path::default())
            .map_message(|cause| match is_invalid {
                true => format!(
                    "{cause}\nThat is an attribute of the instance. {name} can set it only if its \
                 overlay entry lists it, with delete_rule: keep."
                ),
                false => cause.to_owned(),
            })
    }
}

fn is_refusal(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Rejected | ErrorKind::JobFailed)
}

#[async_trait]
impl Kind for Modifier {
    fn definition(&self) -> &Definition {
        &self.def
    }

    fn check(&self, config: &Object) -> Result<()> {
        Error::all(self.unusable.clone())?;
        let values = self.values(config);
        Error::all(
            self.settings
                .iter()
                .flat_map(|it| it.check(values.get(&it.field))),
        )
    }

    fn check_named(&self, config: &Object) -> Result<()> {
        let keyed = self
            .settings
            .iter()
            .filter(|it| it.key.is_some() && it.required);
        let unnamed = keyed.filter(|it| config.at(&it.field.attribute).is_null());
        let cause = "is required: only the entries that it names are touched";
        Error::all(unnamed.map(|it| Place::of(&it.field).error(cause)))
    }

    fn values(&self, attributes: &Object) -> Params {
        let values = self.def.fields.values(attributes);
        self.each(|it| it.complete(values.get(&it.field)))
    }

    /// A target that does not exist may yet be created, and an update can wait for that.
    async fn has_moved(&self, cx: &Context, prior: &Object, next: &Object) -> Result<Option<bool>> {
        match find_anchor(&self.def, cx, next).await? {
            Some(uid) => Ok(Some(uid != self.def.anchor.stored(prior)?)),
            None => Ok(None),
        }
    }

    fn see(&self, _: &Context, live: &Arc<Instance>, held: &Params, wanted: &Params) -> Sight {
        let fields = &self.def.fields;
        let actual = fields.live(live);
        let shown = self.each(|it| it.view(wanted.get(&it.field), actual.get(&it.field)));
        // A member that is fixed at create and reads as blank was never reported.
        let values = fields.only(&shown, |slot| {
            !live.params.is_empty() && (slot.field.is_modifiable() || !shown.at(slot).is_blank())
        });
        let overwrites = |it: &Setting| it.overwrites(wanted.get(&it.field), actual.get(&it.field));
        let overwrites_with_new_entries = |it: &Setting| {
            let added = it.dropped(wanted.get(&it.field), held.get(&it.field));
            it.key.is_some() && it.overwrites(&added, actual.get(&it.field))
        };

        let mut sight = Sight::new(Existence::Present, values);
        sight.evidence.takes_over_more = self.settings.iter().any(overwrites_with_new_entries);
        sight.evidence.is_vacant = !self.settings.iter().any(overwrites);
        sight
    }

    async fn describe(&self, cx: &Context, prior: &Object, live: &Arc<Instance>) -> Object {
        let mut state = self.refreshed(prior, live);
        withhold(cx, &self.def.fields, prior, &mut state);
        state
    }

    fn note_made(&self, work: &Work<'_>, state: &mut Object) {
        state.insert(ID.to_owned(), work.anchor.map(String::from).into());
    }

    /// Entries at 0 are left out.
    fn note_imported(&self, written: &str, live: &Instance, state: &mut Object) {
        // A name stays a name, as the configuration is likely to have it.
        let target = InstanceUid::parse(written).map_or(written.to_owned(), String::from);
        let attribute = self.def.anchor.attribute.clone();
        state.entry(attribute).or_insert(target.into());

        let actual = self.def.fields.live(live);
        for setting @ Setting { field, .. } in &self.settings {
            let mut value = field.unmask_or_drop(actual.get(field), &Value::Null);
            if setting.key.is_some() {
                value = setting.in_use(&value);
                state.extend((!value.is_blank()).then(|| (IMPORTED.to_owned(), true.into())));
            }
            state.insert(field.attribute.clone(), field.to_attribute(&value));
        }
    }

    /// Fills each `keys_output` from the entries in `state`.
    fn derive(&self, state: &mut Object) {
        let values = self.values(state);
        let keys = self
            .settings
            .iter()
            .filter_map(|it| Some((it.keys_output.clone()?, it.keys(values.get(&it.field)))));
        state.extend(keys);
    }

    fn claims(&self, uid: InstanceUid, values: &Params) -> Vec<Claim<'_>> {
        self.settings
            .iter()
            .flat_map(|it| it.claims(uid, values.get(&it.field)))
            .collect()
    }

    /// After an import nothing shows that a configuration ever named the entries, so they are left.
    fn undone(&self, state: &Object) -> Params {
        let held = self.values(state);
        self.each(|it| match it.key {
            Some(_) if state.at(IMPORTED).is_true() => Value::Null,
            _ => it.undo(held.get(&it.field)),
        })
    }

    /// A plan cannot see that another resource sets the same while that one's target is unknown,
    /// nor when a replacement creates first. So what is taken over is left out here.
    fn undo(
        &self,
        state: &Object,
        live: &Instance,
        is_taken_over: &dyn Fn(&Claim<'_>) -> bool,
    ) -> Option<Undo> {
        let actual = self.def.fields.live(live);
        let stored = self.undone(state);
        let inverse = self.each(|it| match stored.get(&it.field) {
            // A description need not repeat the entries of a list that is owned as a whole.
            Value::Null if it.key.is_none() => it.undo(actual.get(&it.field)),
            inverse => inverse.clone(),
        });
        let values = self.each(|setting| {
            let mut claims = setting.claims(live.uid, inverse.get(&setting.field));
            claims.retain(|it| !is_taken_over(it));
            let mut free = claims.into_iter().map(|it| it.value);
            match setting.key {
                None => free.next().unwrap_or_default(),
                Some(_) => Some(Value::List(free.flat_map(|it| it.items()).collect()))
                    .filter(|it| !it.is_blank())
                    .into(),
            }
        });
        let merged = self.each(|it| it.merge(values.get(&it.field), actual.get(&it.field)));
        Some(Undo {
            is_partial: values != inverse,
            is_needed: self.def.always_modifies || !self.is_in_effect(&values, live),
            after: Value::Object(actual.overlaid(&merged).into_payload()),
            before: Value::Object(actual.into_payload()),
            values,
        })
    }

    fn tell_destroy(&self, cx: &Context, state: &Object) {
        if state.at(IMPORTED).is_true() {
            self.tell_left(cx, &self.values(state), &Params::default());
        }
    }

    /// Entries are compared by key, and one that is dropped is undone by the same job.
    fn compare(&self, prior: &Object, next: &Object, diff: &mut Diff) {
        let held = self.values(prior);
        let wanted = self.values(next);
        let undone = self.undone(prior);
        let changed = diff.wanted.values.clone();
        diff.wanted.values = self.each(|setting @ Setting { field, .. }| {
            let held = held.get(field);
            let wanted = wanted.get(field);
            match setting.key {
                None => changed.get(field).clone(),
                _ if wanted.is_null() || setting.same_entries(wanted, held) => Value::Null,
                _ if !setting.keys(wanted).is_known() => wanted.clone(),
                _ => Value::List(
                    [
                        entries(wanted),
                        entries(&setting.dropped(undone.get(field), wanted)),
                    ]
                    .concat(),
                ),
            }
        });
        for setting @ Setting { field, .. } in self.settings.iter().filter(|it| it.key.is_some()) {
            let held = held.get(field);
            let wanted = wanted.get(field);
            // The order means nothing to the platform, but others pick keys by position.
            let is_reordered =
                setting.keys_output.is_some() && setting.keys(wanted) != setting.keys(held);
            let is_same = wanted.is_null()
                || (setting.same_entries(wanted, held) && !is_reordered && !held.is_null());
            let source = if is_same { prior } else { next };
            diff.planned
                .insert(field.attribute.clone(), source.at(&field.attribute).clone());
        }
        for (name, _) in &self.def.after {
            let [was, is] = [prior, next].map(|it| it.at(name).as_str().map(str::to_lowercase));
            diff.planned.extend(
                (was.is_some() && was == is).then(|| (name.clone(), prior.at(name).clone())),
            );
        }
    }

    fn predict(&self, cx: &Context, prior: Option<&Object>, steps: &[Step], planned: &mut Object) {
        self.derive(planned);
        if !steps.is_empty() {
            planned.insert(STATE_PARAMS.to_owned(), Value::Unknown);
        }
        if prior.is_some_and(|it| *planned == self.def.schema.complete(it))
            || !planned.at(IMPORTED).is_true()
        {
            return;
        }
        // What is unknown now may turn out to be no change.
        let is_certain = planned
            .iter()
            .all(|(name, it)| it.is_known() || name == STATE_PARAMS);
        planned.insert(
            IMPORTED.to_owned(),
            if is_certain {
                false.into()
            } else {
                Value::Unknown
            },
        );
        self.tell_left(
            cx,
            &prior.map(|it| self.values(it)).unwrap_or_default(),
            &self.values(planned),
        );
    }

    async fn modify_job(&self, work: &mut Work<'_>, values: &Params) -> Result<()> {
        let named = self.values(work.request.attributes);
        let dropped = self
            .settings
            .iter()
            .map(|it| it.key_list(&it.dropped(values.get(&it.field), named.get(&it.field))));
        let dropped = Vec::from_iter(dropped.filter(|keys| !keys.is_empty())).join(", ");
        self.run(work, values).await.map_err(|error| match is_refusal(&error) && !dropped.is_empty() {
            false => error,
            true => error.map_message(|cause| {
                format!(
                    "{cause}\nThe platform refused a change that also sets these dropped entries to \
                     0: {dropped}. If something still uses them, keep them in the list until that is freed."
                )
            }),
        })
    }

    async fn undo_job(&self, work: &mut Work<'_>, values: &Params) -> Result<()> {
        let what = self.def.label(work.request.attributes, &work.known);
        match self.run(work, values).await {
            // The instance may have been deleted while we waited for it.
            Err(_) if work.locked()?.instance().is_deleted => Ok(()),
            Err(error) if is_refusal(&error) => {
                let advice = format!(
                    "The platform refused to undo {what}. Free what still uses it and destroy again."
                );
                let error = error.map_message(|cause| format!("{cause}\n{advice}"));
                Err(error.with_remedies([Remedy::Keep, Remedy::StoreFlagsFirst]))
            }
            outcome => outcome,
        }
    }
}
