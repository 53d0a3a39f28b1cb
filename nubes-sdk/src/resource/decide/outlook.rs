//! A resource's values before and after its steps, which is what the rules of the manuals judge.

use super::Case;
use super::conditions::Absent;
use crate::client::Instance;
use crate::contract::{Condition, ParamSpec};
use crate::resource::model::{Existence, Prior, Step, Want};
use crate::resource::schema::own::{STATE_PARAMS, SUSPENDED};
use crate::resource::schema::{Fields, Params, Slot};
use crate::value::{Field, Kind, Lookup, Rules, Value};

/// What becomes of a resource's values. Each is an object, keyed by code.
#[derive(Clone)]
pub struct Outlook {
    /// The operation that is sent values, if one is.
    pub operation: Option<String>,
    /// The values now. There are none if it does not exist.
    pub before: Value,
    /// The values afterwards, defaults included.
    pub after: Value,
    /// The values that the user gives that operation.
    pub sent: Value,
    /// What it means that `after` lacks a parameter.
    pub absent: Absent,
    /// Whether the operation makes the resource.
    pub is_new: bool,
    /// Whether it runs now.
    pub runs_before: bool,
    /// Whether it is sure to run afterwards.
    pub runs_after: bool,
}

fn object(values: Params) -> Value {
    Value::Object(values.into_payload())
}

impl Outlook {
    /// That of one run of `operation`, which keeps the values in `live` that are not `sent`.
    pub fn of_job(fields: &Fields, operation: &str, live: &Params, sent: &Params) -> Self {
        Self {
            operation: Some(operation.to_owned()),
            before: object(live.clone()),
            after: object(live.patched(fields.slots(), sent)),
            sent: object(sent.clone()),
            absent: Absent::IsUnknown,
            is_new: operation != "modify",
            runs_before: true,
            runs_after: true,
        }
    }

    /// That of a resource which takes `steps`.
    pub fn of(case: Case<'_>, steps: &[Step]) -> Self {
        let def = case.def;
        let fields = &def.fields;
        let mut sent = Params::default();
        for step in steps {
            if let Step::Create(values) | Step::Modify(values) = step {
                sent = sent.patched(fields.slots(), values);
            }
        }
        let creates = steps.iter().any(|it| matches!(it, Step::Create(_)));
        let is_new = creates && !def.only_sets_values();
        let sight = case.facts.sight.get().filter(|_| !is_new);

        let mut before = sight.map(|it| it.values.clone()).unwrap_or_default();
        if let Prior::Stored(state) = case.request.prior
            && !is_new
        {
            // The state may have a name where the platform reports the UUID.
            let is_reference = |slot: &Slot<'_>| matches!(slot.field.kind, Kind::Reference(_));
            let reported = fields.by_code(state.at(STATE_PARAMS));
            before = before.patched(fields.slots().filter(is_reference), &reported);
        }
        let known = match &case.request.want {
            Want::Present(wanted) if !is_new => wanted.known.overlaid(&wanted.written),
            _ => Params::default(),
        };
        let mut after = known
            .patched(fields.slots(), &before)
            .patched(fields.slots(), &sent);

        // What an operation is not given comes from its instance, and not from a default.
        let takes_defaults = is_new && def.runs_on.is_empty();
        if takes_defaults {
            let form = case.facts.forms.get().and_then(|it| it.create.as_deref());
            after = fields.params(|field| {
                let spec = form.and_then(|it| it.param(&field.code));
                with_defaults(field, spec, after.get(field))
            });
        }

        let runs_before = sight.is_some_and(|it| {
            it.existence == Existence::Present && !Instance::names_a_failure(&it.status)
        });
        let starts = is_new || steps.contains(&Step::Resume);
        let may_stop =
            steps.contains(&Step::Suspend) || !case.request.attributes.at(SUSPENDED).is_known();
        Self {
            operation: match is_new {
                true => def.create.clone(),
                false if sent.is_empty() => None,
                false => def.modify.clone(),
            },
            before: object(before),
            after: object(after),
            sent: object(sent),
            absent: match takes_defaults {
                true => Absent::IsUnset,
                false => Absent::IsUnknown,
            },
            is_new,
            runs_before,
            runs_after: (runs_before || starts) && !may_stop,
        }
    }

    /// Whether its job must meet `rule`. A change is held only to the rules on what it sends.
    pub fn is_held_to(&self, rule: &Condition) -> bool {
        let is_sent = |path: &&str| super::conditions::is_given(&self.sent, path);
        self.operation.iter().any(|it| rule.on.contains(it))
            && (self.is_new || rule.own_paths().iter().any(is_sent))
    }
}

/// `value`, with the create's default wherever it has none. One in the live form `spec` wins.
fn with_defaults(field: &Field, spec: Option<&ParamSpec>, value: &Value) -> Value {
    let members = |holder: &Value| {
        if *holder == Value::Unknown {
            return Value::Unknown;
        }
        let filled = field.members().iter().map(|member| {
            let spec = spec.and_then(|it| ParamSpec::find(&it.sub_params, &member.code));
            let value = with_defaults(member, spec, holder.at(&member.code));
            (member.code.clone(), value)
        });
        Value::Object(filled.filter(|(_, it)| !it.is_null()).collect())
    };
    match (&field.kind, value) {
        (Kind::Object(_), _) => members(value),
        (Kind::Entries(_), Value::List(entries)) => {
            Value::List(entries.iter().map(members).collect())
        }
        (_, Value::Null) => {
            let live = spec.and_then(|it| Rules::new(field, it).default);
            live.or_else(|| field.create.as_ref()?.default.clone())
                .into()
        }
        _ => value.clone(),
    }
}
