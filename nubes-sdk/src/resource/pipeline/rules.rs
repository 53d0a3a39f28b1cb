//! Writing in the ledger what the rules of the manuals need to know of a resource.
//!
//! That lets a rule that concerns two resources of one run be refused by whichever comes second.

use std::sync::Arc;

use crate::contract::{Condition, Level, PARENT, STATUS};
use crate::resource::decide::{
    Absent, Case, Check, Outlook, applies, checks, is_broken, locate, supply,
};
use crate::resource::kind::Work;
use crate::resource::ledger::{Claimant, Demand, Intent, QuotaShare, Settings, UniqueValue};
use crate::resource::links::{reported, text_at, uid_at};
use crate::resource::model::{BrokenRule, Decision, Phase};
use crate::resource::observe::{subject_of, visible, with_parent};
use crate::resource::schema::own::SUSPENDED;
use crate::resource::schema::{Definition, Params, Slot};
use crate::value::{Lookup, Object, Value, dns_name};
use crate::{Error, InstanceUid, Result};

/// One resource that writes in the ledger.
struct Writer<'a> {
    def: &'a Definition,
    work: &'a Work<'a>,
    by: &'a Arc<Claimant>,
    outlook: Outlook,
}

/// Writes down the unique values, the settings and the demands of a resource.
pub async fn record(
    case: Case<'_>,
    work: &Work<'_>,
    by: &Arc<Claimant>,
    decision: &Decision,
) -> Result<()> {
    // A repeated plan has looked nothing up, and the apply follows at once.
    let has_rules = case.def.conditions().next().is_some();
    if work.phase == Phase::Replan || !(has_rules || sets_limits(case.def)) {
        return Ok(());
    }
    let writer = Writer {
        def: case.def,
        work,
        by,
        outlook: Outlook::of(case, &decision.steps),
    };
    let mut errors = writer.unique_values().await;
    if !by.intent.removes() {
        errors.extend(writer.settings().err());
        errors.extend(writer.demands().await?);
    }
    Error::all(errors)
}

fn sets_limits(def: &Definition) -> bool {
    let service = def.anchor.service.as_ref();
    service.is_some_and(|it| !it.overlay.limits.is_empty())
}

impl Writer<'_> {
    fn parent(&self) -> Option<InstanceUid> {
        self.def.parent().and(self.work.anchor)
    }

    fn written(&self) -> Params {
        let Some(wanted) = self.work.request.wanted() else {
            return Params::default();
        };
        wanted
            .written
            .patched(self.def.fields.slots(), &wanted.values)
    }

    async fn unique_values(&self) -> Vec<Error> {
        let ledger = &self.work.cx.run().ledger;
        let mut errors = Vec::new();
        for rule in self.def.conditions() {
            if rule.level == Level::Refuse
                && let Some(value) = self.unique_value(rule).await
            {
                errors.extend(ledger.unique.record(self.by, value).err());
            }
        }
        errors
    }

    /// The own value at `path`, or for `reference/path` that of the instance referred to.
    /// Where that cannot be read, the reference itself is the scope.
    async fn scope_at(&self, path: &str) -> String {
        let own = &self.outlook.after;
        let Some((reference, path)) = path.split_once('/') else {
            return text_at(own, path);
        };
        match visible(&self.work.cx, uid_at(own, reference)).await {
            Ok(Some(other)) => text_at(&reported(&other), path),
            _ => text_at(own, reference),
        }
    }

    async fn unique_value(&self, rule: &Condition) -> Option<UniqueValue> {
        let outlook = &self.outlook;
        let scope = match &rule.unique {
            Some(scope) => scope.as_slice(),
            None if rule.alone => &[],
            None => return None,
        };
        let values = match outlook.is_new && !rule.by_default {
            true => &outlook.sent,
            false => &outlook.after,
        };
        let (code, _) = rule.param.split_once('.').unwrap_or((&rule.param, ""));
        let is_in_a_list = values.at(code).as_list().is_some();
        if is_in_a_list || !applies(rule, values) {
            return None;
        }

        let mut parts = vec![rule.param.to_lowercase()];
        for path in scope {
            parts.push(match (path.as_str(), self.parent()) {
                (PARENT, Some(parent)) => parent.to_string(),
                (PARENT, None) => {
                    let written = self.work.request.attributes.at(&self.def.anchor.attribute);
                    written.to_text().to_lowercase()
                }
                _ => self.scope_at(path).await,
            });
        }
        parts.push(dns_name(&text_at(values, &rule.param)));
        if parts.iter().any(String::is_empty) {
            return None;
        }
        Some(UniqueValue {
            key: parts.join(" "),
            is_new: outlook.is_new && self.by.intent != Intent::Adopts,
            attribute: locate(&self.def.fields, &rule.param, None).0.path,
            says: BrokenRule::sentence(rule),
        })
    }

    /// What the resource makes of the parameters that other resources must go by.
    fn settings(&self) -> Result<()> {
        let (Some(service), Some(anchor)) = (&self.def.anchor.service, self.work.anchor) else {
            return Ok(());
        };
        if self.by.intent.gives_up() || !self.def.runs_on.is_empty() {
            return Ok(());
        }
        let fields = &self.def.fields;
        let written = self.written();
        let after = fields.by_code(&self.outlook.after);
        let is_written = |slot: Slot<'_>| !written.at(slot).is_null();
        let is_decided = |slot: Slot<'_>| is_written(slot) || !slot.field.is_modifiable();
        let is_expected = |slot: Slot<'_>| is_written(slot) || slot.field.create.is_some();

        let limits = &service.overlay.limits;
        let limiting = |values: &Params, is_kept: &dyn Fn(Slot<'_>) -> bool| {
            let values = fields.only(values, |slot| is_kept(slot) && !slot.field.has_secret());
            let mut values = values.into_payload();
            // A sub-resource is one entry of its parent's list.
            if let Some(list) = &self.def.list {
                values = Object::from([(list.clone(), Value::List(vec![Value::Object(values)]))]);
            }
            if let Value::Bool(suspended) = self.work.request.attributes.at(SUSPENDED) {
                let status = if *suspended { "suspended" } else { "running" };
                values.insert(STATUS.to_owned(), status.into());
            }
            values.retain(|code, _| limits.contains(code));
            Value::Object(values)
        };
        let settings = Settings {
            by: self.by.clone(),
            decided: limiting(&after, &is_decided),
            expected: limiting(&after, &is_expected),
            before: limiting(&fields.by_code(&self.outlook.before), &|_| true),
        };
        match settings.expected.is_blank() {
            true => Ok(()),
            false => self.work.cx.run().ledger.limits.set(anchor, settings),
        }
    }

    /// What it needs of other instances. One that cannot be found is not counted.
    async fn demands(&self) -> Result<Vec<Error>> {
        let cx = &self.work.cx;
        let mut errors = Vec::new();
        for check in checks(self.def.conditions(), &self.def.fields, &self.outlook) {
            let rule = check.rule;
            let is_for_the_ledger =
                rule.level == Level::Refuse && !rule.of.is_empty() && rule.has.is_none();
            if !is_for_the_ledger || !self.speaks_for(&check) {
                continue;
            }
            let mut own = check.own.clone();
            if rule.of[0] != PARENT {
                let parent = visible(cx, self.parent()).await.unwrap_or_default();
                own = with_parent(&check, parent.as_ref());
            }
            if applies(rule, &own)
                && let Ok(Some(other)) = subject_of(cx, rule, &own, self.parent()).await
            {
                errors.extend(self.demand(other, &check, own).await.err());
            }
        }
        Ok(errors)
    }

    /// A value that only a `modify` sets, and that is not written here, may be another resource's.
    fn speaks_for(&self, check: &Check<'_>) -> bool {
        let written = Value::Object(self.written().into_payload());
        check.rule.entry.iter().all(|path| {
            let (_, field) = locate(&self.def.fields, path, None);
            field.is_some_and(|it| it.create.is_some()) || !text_at(&written, path).is_empty()
        })
    }

    async fn demand(&self, other: InstanceUid, check: &Check<'_>, own: Value) -> Result<()> {
        let cx = &self.work.cx;
        let limits = &cx.run().ledger.limits;
        let rule = check.rule.clone();
        let by = self.by.clone();
        let attribute = check.place.path.clone();
        let says = BrokenRule::sentence(&rule);
        let Some(share) = &check.share else {
            let is_broken = move |it: &Value| is_broken(&rule, &own, it, Absent::IsUnknown);
            let demand = Demand {
                by,
                attribute,
                says,
                is_broken: Box::new(is_broken),
            };
            return limits.demand(other, demand);
        };

        // An apply hears nothing of a resource that does not change, so it asks the platform.
        let mut live = None;
        if self.work.phase == Phase::Apply && share.grows {
            live = visible(cx, Some(other)).await?.map(|it| Settings {
                by: Arc::new(Claimant::unmanaged(&it.name)),
                decided: Value::Null,
                expected: reported(&it),
                before: Value::Null,
            });
        }
        let share = QuotaShare {
            by,
            taker: self.work.anchor.filter(|_| self.def.list.is_none()),
            attribute,
            says,
            quota: share.quota.clone(),
            amount: share.amount,
            grows: share.grows,
            size_in: Box::new(move |it| supply(&rule, &own, it, Absent::IsUnknown)),
        };
        limits.share(other, share, live)
    }
}
