//! Planning a modifier, and saying what it claims.

use super::setting::{Inverse, Setting};
use super::{DeleteStrategy, IMPORTED, Modifier, SEEN, same_text};
use crate::resource::controls::{self, ID, KEEP};
use crate::resource::{Claim, Context, Diff, Effect, Plan};
use crate::value::{Lookup, Object, OperationKind, Place, Value};
use crate::{Error, ErrorKind, InstanceUid, Result};

const ON_REMOVAL: &str = "If the resource was renamed, say so in a `moved` block. To remove it and \
    leave the value in effect, apply keep_on_destroy = true on it first.";
const ON_DROP: &str = "Dropping an entry sets it to 0. To pass it on untouched, take this resource \
    out of the state (`terraform state rm`) and apply.";

/// How a configuration differs from a prior state.
pub(super) struct Changes<'a> {
    /// Of the parameters that are owned whole.
    diff: Diff<'a>,
    /// The keyed parameters whose entries differ.
    keyed: Vec<&'a Setting>,
}

impl Changes<'_> {
    pub fn may_run_a_job(&self) -> bool {
        self.diff.has(Effect::Modify) || self.diff.has(Effect::Undecided) || !self.keyed.is_empty()
    }

    pub fn refuse_fixed(&self) -> Result<()> {
        Error::all(self.diff.paths(Effect::Recreate).iter().map(|path| {
            let cause = format!("{path} is fixed at create and cannot change. Revert the change.");
            Error::invalid(path, cause)
        }))
    }
}

impl Modifier {
    pub(super) async fn plan_create(&self, cx: &Context, config: &Object) -> Result<Plan> {
        let (mut state, wanted) = (self.schema.propose(None, config), self.wanted(cx, config));
        self.check_wanted(cx, &wanted).await?;
        self.params.copy(config, &mut state);
        self.unsettle(config, &wanted, &mut state);
        self.list_keys(&mut state);
        // A create can be planned with no connection. The apply plans again, and claims then.
        if cx.run().runner().is_ok()
            && let Some(uid) = self.lookup_target(cx, config).await?
        {
            self.claim(cx, uid, &self.label(config), &wanted, None)?;
        }
        Ok(Plan {
            state,
            ..Plan::default()
        })
    }

    pub(super) async fn plan_update(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
    ) -> Result<Plan> {
        let mut state = self.schema.propose(Some(prior), config);
        let wanted = self.wanted(cx, config);
        let changes = self.changes(cx, prior, config, &mut state).await?;
        let was = controls::uid_at(prior, ID)?;
        let target = match self.same_target(prior, config)? {
            None => self.lookup_target(cx, config).await?,
            same => same,
        };
        if changes.may_run_a_job() {
            self.check_wanted(cx, &wanted).await?;
            state.insert(SEEN.to_owned(), Value::Unknown);
        }
        if let Some(uid) = target {
            self.claim(cx, uid, &self.label(config), &wanted, None)?;
        }
        let mut replace = Vec::new();
        match target {
            Some(uid) if uid == was => {
                changes.refuse_fixed()?;
                self.params
                    .check_changes(cx, &self.operation, &changes.diff)
                    .await?;
                self.plan_dropped(cx, was, prior, &wanted)?;
                state.insert(self.target.clone(), prior.at(&self.target).clone());
            }
            Some(uid) => {
                // A wrong id must fail now, before the destroy half has undone anything.
                self.check_target(cx, uid).await?;
                self.plan_removal(cx, prior).await?;
                self.unsettle(config, &wanted, &mut state);
                replace.push(self.target.as_str().into());
            }
            // It may yet turn out to be the same instance, so the update decides.
            None => self.unsettle(config, &wanted, &mut state),
        }
        for (name, _) in &self.after {
            if same_text(prior, config, name) {
                state.insert(name.clone(), prior.at(name).clone());
            }
        }
        if prior.at(IMPORTED).is_true() && state != self.schema.complete(prior) {
            // What is unknown now may turn out to be no change.
            let certain = config.values().all(Value::is_known) && target.is_some();
            let flag = if certain {
                false.into()
            } else {
                Value::Unknown
            };
            state.insert(IMPORTED.to_owned(), flag);
        }
        Ok(Plan {
            state,
            replace,
            ..Plan::default()
        })
    }

    /// Refuses a removal that the strategy forbids, or whose inverse another resource disputes.
    pub(super) async fn plan_removal(&self, cx: &Context, prior: &Object) -> Result<()> {
        if prior.at(KEEP).is_true() {
            return Ok(());
        }
        let uid = controls::uid_at(prior, ID)?;
        if self.strategy == DeleteStrategy::Error && !cx.instance(uid).await?.is_deleted {
            return Err(self.refusal(prior));
        }
        for setting in self.settings.iter().filter(|one| one.key.is_some()) {
            let used = setting.in_use(&setting.of(prior));
            if prior.at(IMPORTED).is_true() && !setting.undo(&used).is_null() {
                let fate = "came from an import, and the destroy sets each to 0";
                warn_of_entries(cx, setting, &used, "Imported entries are released", fate);
            }
        }
        // Terraform plans a replaced object's destroy again after its successor has been applied.
        // The delete then leaves alone what the successor set.
        if cx.run().handover.is_held(self.mark(uid)) {
            return Ok(());
        }
        let owner = format!("the removal of {}", self.label(prior));
        self.claim(cx, uid, &owner, &self.inverse(prior), Some(ON_REMOVAL))
    }

    pub(super) fn refusal(&self, prior: &Object) -> Error {
        let cause = format!(
            "{} cannot be undone. To forget it and leave it in effect, set {KEEP} = true, apply \
             the change, then destroy.",
            self.label(prior)
        );
        Error::new(ErrorKind::Protected, cause)
    }

    /// The values that undo `prior`, by code.
    pub(super) fn inverse(&self, prior: &Object) -> Object {
        self.values(|setting| setting.undo(&setting.of(prior)))
    }

    /// The values that undo the entries of `prior` that `wanted` no longer names, by code.
    ///
    /// After an import nothing shows that the configuration ever named them, so they are left.
    pub(super) fn released(&self, prior: &Object, wanted: &Object) -> Object {
        self.values(|setting| {
            let dropped = setting.dropped(&setting.of(prior), wanted.at(&setting.field.code));
            match setting.key {
                Some(_) if !prior.at(IMPORTED).is_true() => setting.undo(&dropped),
                _ => Value::Null,
            }
        })
    }

    /// Compares `config` with `prior`, and plans the parameters and the keys into `planned`.
    pub(super) async fn changes(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &mut Object,
    ) -> Result<Changes<'_>> {
        let (mut whole, mut keyed) = (config.clone(), Vec::new());
        for setting in self.settings.iter().filter(|one| one.key.is_some()) {
            let name = &setting.field.attribute;
            let (wanted, held) = (setting.of(config), setting.of(prior));
            let given = whole.remove(name).unwrap_or_default();
            if given.is_null() {
                continue;
            }
            let same = setting.same_entries(&wanted, &held);
            // The order means nothing to the platform, but others pick keys by position.
            let reordered =
                setting.keys_output.is_some() && setting.keys(&wanted) != setting.keys(&held);
            if !same || reordered || held.is_null() {
                planned.insert(name.clone(), given);
            }
            keyed.extend((!same).then_some(setting));
        }
        let seen = self.seen(prior);
        let diff = self.params.diff(cx, prior, &seen, &whole, planned).await?;
        self.list_keys(planned);
        Ok(Changes { diff, keyed })
    }

    fn plan_dropped(
        &self,
        cx: &Context,
        uid: InstanceUid,
        prior: &Object,
        wanted: &Object,
    ) -> Result<()> {
        let mut released = self.released(prior, wanted);
        for setting in &self.settings {
            let (code, value) = (&setting.field.code, wanted.at(&setting.field.code));
            if value.is_null() || !setting.keys(value).is_known() {
                released.remove(code);
                continue;
            }
            let dropped = setting.in_use(&setting.dropped(&setting.of(prior), value));
            if !dropped.is_blank() && !released.contains_key(code) {
                let fate = "will be left as they are, and no longer be managed here";
                warn_of_entries(cx, setting, &dropped, "Entries are left alone", fate);
            }
        }
        self.claim(cx, uid, &self.label(prior), &released, Some(ON_DROP))
    }

    /// Makes unknown all that depends on which instance it is.
    fn unsettle(&self, config: &Object, wanted: &Object, planned: &mut Object) {
        for slot in self.params.slots() {
            let keyed = |one: &Setting| one.key.is_some() && one.field.code == slot.top().code;
            if slot.of(wanted).is_null() && slot.get(config).is_null() {
                // Entries that are not named are not ours, so they never enter the state.
                let is_keyed = self.settings.iter().any(keyed);
                slot.set(
                    planned,
                    if is_keyed {
                        Value::Null
                    } else {
                        Value::Unknown
                    },
                );
            }
        }
        for name in [ID, SEEN] {
            planned.insert(name.to_owned(), Value::Unknown);
        }
    }

    async fn check_wanted(&self, cx: &Context, wanted: &Object) -> Result<()> {
        let missing = |one: &&Setting| one.required && wanted.at(&one.field.code).is_null();
        let missing = self.settings.iter().filter(missing);
        let blank = self.settings.iter().filter(|one| {
            let value = wanted.at(&one.field.code);
            let is_off = matches!(&one.inverse, Inverse::Value(off) if off == value);
            one.required && !is_off && value.as_str().is_some_and(|text| text.trim().is_empty())
        });
        let fault = |one: &Setting, fault| Place::of(&one.field).error(fault);
        let missing = missing.map(|one| fault(one, "is required"));
        Error::all(missing.chain(blank.map(|one| fault(one, "must not be empty"))))?;
        self.params
            .check_values(cx, &self.operation, OperationKind::Modify, wanted)
            .await
    }

    /// The instance that `config` names, unless that is unknown or does not exist yet.
    async fn lookup_target(&self, cx: &Context, config: &Object) -> Result<Option<InstanceUid>> {
        let Some(text) = config.at(&self.target).as_str() else {
            return Ok(None);
        };
        let found = cx.lookup(self.service.service_id, text).await;
        found.map_err(|error| error.at(self.target.as_str()))
    }

    /// Fails unless `uid` is a live instance of the right service.
    pub(super) async fn check_target(&self, cx: &Context, uid: InstanceUid) -> Result<()> {
        let found = cx.find(self.service.service_id, &uid.to_string()).await;
        found.map(drop).map_err(|e| e.at(self.target.as_str()))
    }

    fn claim(
        &self,
        cx: &Context,
        uid: InstanceUid,
        owner: &str,
        values: &Object,
        advice: Option<&'static str>,
    ) -> Result<()> {
        Error::all(self.settings.iter().flat_map(|setting| {
            let claims = setting.claims(owner, values.at(&setting.field.code));
            claims.into_iter().filter_map(move |claim| {
                let claim = Claim { advice, ..claim };
                cx.claim(uid, &setting.field, claim).err()
            })
        }))
    }

    /// A value for each setting, by code, with the null ones left out.
    pub(super) fn values(&self, value: impl Fn(&Setting) -> Value) -> Object {
        let all = self.settings.iter();
        let all = all.map(|setting| (setting.field.code.clone(), value(setting)));
        all.filter(|(_, value)| !value.is_null()).collect()
    }
}

fn warn_of_entries(cx: &Context, setting: &Setting, these: &Value, title: &str, fate: &str) {
    let name = setting.field.attribute.as_str();
    let message = format!(
        "These entries of {name} {fate}: {}.",
        setting.key_list(these)
    );
    cx.warn_at(name, title, message);
}
