//! Sub-resources: users, databases, topics and the like, which are operations on their parent.

mod jobs;
mod list;
mod schema;

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;

use self::list::List;
pub use self::schema::noun_of;
use self::schema::{CREATE_VERBS, DELETE_VERBS, operation_on};
use crate::client::Instance;
use crate::contract::{ParamSpec, ServiceSpec};
use crate::resource::context::Context;
use crate::resource::kind::{Kind, Next, Work};
use crate::resource::ledger::{Claim, Thing, Tie};
use crate::resource::links::to_siblings;
use crate::resource::model::{Existence, Neighbour, Sight, Step};
use crate::resource::observe::refresh;
use crate::resource::outputs::{credentials, fate_of_unread, password_in, withhold};
use crate::resource::schema::own::{CREATE_JOB, CREDENTIALS, ID, KEEP, LISTED, PASSWORD, ROTATION};
use crate::resource::schema::{Definition, Params};
use crate::value::{Field, Kind as FieldKind, Lookup, Object, Value};
use crate::{Error, ErrorKind, InstanceUid, Remedy, Result};

/// The resource type of one kind of sub-resource.
pub struct SubResourceType {
    def: Definition,
    noun: String,
    service: Arc<ServiceSpec>,
    /// The parent's list of them, as a parameter.
    list: Field,
}

impl SubResourceType {
    /// Every kind of sub-resource that `service` has.
    pub fn all_of(service: &Arc<ServiceSpec>) -> Vec<Self> {
        let all = service.operations.iter().filter_map(|operation| {
            let noun = noun_of(service, &operation.name)?;
            let create =
                operation_on(service, CREATE_VERBS, noun).filter(|it| it.name == operation.name)?;
            let code = list::plural(noun);
            let data_type = Some("json".into());
            Some(Self {
                def: schema::define(service, noun, create),
                noun: noun.to_owned(),
                service: service.clone(),
                list: Field::of(&ParamSpec {
                    code,
                    data_type,
                    ..ParamSpec::default()
                }),
            })
        });
        all.collect()
    }

    /// Those that `parent` lists, by name, each with its values, or with none if it shares its name
    /// with another variant. `None` if it shows no list.
    pub fn shown_in(&self, parent: &Instance) -> Option<BTreeMap<String, Option<Params>>> {
        List::of(&self.def, &self.list.code, parent).all()
    }

    /// Those that `parent` lists. `None` if it shows no list.
    pub(super) fn listed_in(&self, parent: &Instance) -> Option<Vec<Neighbour>> {
        let names = self.shown_in(parent)?.into_keys();
        Some(names.map(|name| self.neighbour(parent, &name)).collect())
    }

    fn neighbour(&self, parent: &Instance, name: &str) -> Neighbour {
        let thing = Thing::part(parent.uid, &self.list.code, Some(name.to_lowercase()));
        Neighbour::new(thing, format!("{} {name:?}", self.def.name))
    }

    fn sight(&self, cx: &Context, parent: &Arc<Instance>, name: &Params) -> Sight {
        let list = List::of(&self.def, &self.list.code, parent);
        list.see(&cx.parsed(parent, &self.def.name, || list.index()), name)
    }

    /// Whether it was given a write-only password, which the vault would give back.
    fn has_write_only(&self, state: &Object) -> bool {
        self.def
            .fields
            .slots()
            .any(|it| !it.version(state).is_null())
    }

    /// Reads a user's secrets into `state`. What the vault does not give keeps its last known value.
    async fn read_secrets(
        &self,
        cx: &Context,
        parent: &Arc<Instance>,
        user: &str,
        state: &mut Object,
    ) {
        let is_output = |name| {
            self.def
                .schema
                .attribute(name)
                .is_some_and(|it| it.is_typed_output)
        };
        let names = Vec::from_iter(
            [PASSWORD, CREDENTIALS]
                .into_iter()
                .filter(|it| is_output(it)),
        );
        if names.is_empty() || self.has_write_only(state) || !cx.run().options.store_vault_secrets {
            return state.extend(names.iter().map(|it| ((*it).to_owned(), Value::Null)));
        }
        match credentials(cx, parent, user).await {
            Ok(None) if state.at(CREDENTIALS).is_blank() || parent.is_suspended() => {}
            Ok(None) => {
                let mut message = format!(
                    "The vault of {} held the credentials of {user}, and holds them no more. The \
                     user may have been deleted outside. The stored ones are kept.",
                    parent.name
                );
                if self.def.can_rotate() {
                    message += &match state.at(ROTATION) {
                        Value::Null => format!(
                            " To create it again, apply a first {ROTATION}, and then change it."
                        ),
                        _ => format!(" To create it again, change its {ROTATION}."),
                    };
                }
                cx.warn("A user has left the vault", message);
            }
            Ok(Some(found)) => {
                let password =
                    Some(password_in(&found)).filter(|it| !it.is_null() && is_output(PASSWORD));
                state.extend(password.map(|it| (PASSWORD.to_owned(), it)));
                state.insert(CREDENTIALS.to_owned(), Value::Object(found));
            }
            Err(cause) => {
                let fate = fate_of_unread(state.at(names[0]));
                let cause = format!("The {} of {user} {fate}: {cause}", names[0]);
                cx.warn_at(names[0], "A secret could not be read", cause);
            }
        }
    }
}

#[async_trait]
impl Kind for SubResourceType {
    fn definition(&self) -> &Definition {
        &self.def
    }

    /// The last part of a name may hold a `/` of its own.
    fn parse_id<'a>(&self, id: &'a str) -> Result<(&'a str, Params)> {
        let identity = &self.def.identity;
        let (parent, name) = id.split_once('/').unwrap_or_default();
        let parts = Vec::from_iter(name.splitn(identity.len(), '/'));
        if !id.contains('/') || parts.len() < identity.len() || parts.contains(&"") {
            let parts = identity
                .iter()
                .map(|field| format!("<{}>", field.attribute));
            let name = parts
                .reduce(|all, next| format!("{all}/{next}"))
                .unwrap_or("<any label>".into());
            let cause = format!(
                "the id of a {} is <parent's UUID or name>/{name}",
                self.def.name
            );
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
        let values = identity.iter().zip(parts).map(|(field, part)| {
            let value = match (&field.kind, Value::from(part)) {
                (FieldKind::Entries(_), text) => field.shown_entries(&Value::List(text.items())),
                (_, text) => text,
            };
            (field, field.normalize(&value))
        });
        Ok((parent, values.collect()))
    }

    fn see(&self, cx: &Context, parent: &Arc<Instance>, name: &Params, _: &Params) -> Sight {
        self.sight(cx, parent, name)
    }

    /// A database's row may name its owner.
    fn users_in(&self, parent: &Instance, name: &Params) -> Vec<Neighbour> {
        let Some(name) = self.def.name_in(name).map(|it| it.to_lowercase()) else {
            return Vec::new();
        };
        let mut users = Vec::new();
        for other in Self::all_of(&self.service) {
            let uses_it = |values: &Params| {
                let mut links = to_siblings(&other.def, values).into_iter();
                links.any(|it| it.tie == Tie::Uses && it.list == self.list.code && it.name == name)
            };
            if other.noun == self.noun {
                continue;
            }
            for (user, values) in other.shown_in(parent).unwrap_or_default() {
                if values.as_ref().is_some_and(uses_it) {
                    users.push(other.neighbour(parent, &user));
                }
            }
        }
        users
    }

    /// It lies inside its parent, and may name others of that parent's.
    fn ties(&self, parent: InstanceUid, state: &Object) -> Vec<(Thing, Tie)> {
        let is_data = self.def.can_delete() && !self.def.is_disposable();
        let mut ties = Vec::new();
        if is_data && !state.at(LISTED).is_true() {
            ties.push((Thing::instance(parent), Tie::InsideUnlisted));
        } else if is_data || state.at(KEEP).is_true() {
            ties.push((Thing::instance(parent), Tie::Inside));
        }
        for link in to_siblings(&self.def, &self.values(state)) {
            ties.push((Thing::part(parent, link.list, Some(link.name)), link.tie));
        }
        ties
    }

    async fn describe(&self, cx: &Context, prior: &Object, parent: &Arc<Instance>) -> Object {
        let def = &self.def;
        let mut state = def.schema.complete(prior);
        // What has its name may be somebody else's.
        if Definition::is_unfinished(&state) {
            return state;
        }
        let values = def.fields.values(&state);
        let sight = self.sight(cx, parent, &values);
        if sight.existence == Existence::Present {
            let shown = def
                .fields
                .only(&sight.values, |slot| !def.is_name(slot.top()));
            refresh(&def.fields, &mut state, &shown, &Params::default());
            withhold(cx, &def.fields, prior, &mut state);
            state.insert(LISTED.to_owned(), true.into());
        }
        if let Some(user) = def.name_in(&values) {
            self.read_secrets(cx, parent, &user, &mut state).await;
        }
        state
    }

    /// One that has no name goes by its job, or by the label that it was imported under.
    fn note_made(&self, work: &Work<'_>, state: &mut Object) {
        let job = work.create_job().map(String::from);
        let label = work
            .request
            .attributes
            .at(ID)
            .as_str()
            .and_then(|id| Some(id.split_once('/')?.1.to_owned()));
        let name = self
            .def
            .name_in(&work.known)
            .or(job.clone())
            .or(label)
            .unwrap_or_default();
        refresh(&self.def.fields, state, &work.known, &Params::default());
        state.extend([
            (
                ID.to_owned(),
                work.anchor.map(|parent| format!("{parent}/{name}")).into(),
            ),
            (CREATE_JOB.to_owned(), job.into()),
            (LISTED.to_owned(), false.into()),
        ]);
    }

    /// A user's entry in the vault may appear with any job.
    fn predict(&self, _: &Context, _: Option<&Object>, steps: &[Step], planned: &mut Object) {
        if steps.contains(&Step::Delete) {
            // With the id unknown, whatever reads the vault by it waits for the new credentials.
            for name in [ID, PASSWORD, CREDENTIALS, CREATE_JOB, LISTED] {
                planned
                    .entry(name.to_owned())
                    .and_modify(|it| *it = Value::Unknown);
            }
        }
        let is_write_only = self.has_write_only(planned);
        if let Some(credentials) = planned.get_mut(CREDENTIALS) {
            if is_write_only {
                *credentials = Value::Null;
            } else if !steps.is_empty() && credentials.is_null() {
                *credentials = Value::Unknown;
            }
        }
    }

    /// Claims its name in the parent's list, which nothing else may then set as a whole.
    fn claims(&self, parent: InstanceUid, values: &Params) -> Vec<Claim<'_>> {
        let (Some(name), Some(first)) = (self.def.name_in(values), self.def.identity.first())
        else {
            return Vec::new();
        };
        let shown = self
            .def
            .fields
            .only(values, |slot| !slot.field.has_secret());
        let entry = Value::List(vec![Value::Object(shown.into_payload())]);
        let modify = self.service.operation("modify");
        let remedy = match modify.and_then(|it| it.param(&self.list.code)) {
            Some(_) => Remedy::OneResourceForEachName,
            None => Remedy::KeepOneOfTwo,
        };
        vec![Claim {
            is_itself: true,
            attribute: first.attribute.as_str().into(),
            remedy: Some(remedy),
            ..Claim::on(parent, &self.list, Some(name.to_lowercase()), entry)
        }]
    }

    async fn create_job(&self, work: &mut Work<'_>, values: &Params) -> Result<Next> {
        self.run_create(work, values).await
    }

    async fn modify_job(&self, work: &mut Work<'_>, values: &Params) -> Result<()> {
        self.run_modify(work, values).await
    }

    async fn delete_job(&self, work: &mut Work<'_>) -> Result<()> {
        match operation_on(&self.service, DELETE_VERBS, &self.noun) {
            Some(operation) => self.run_delete(work, operation).await,
            None => Ok(()),
        }
    }
}
