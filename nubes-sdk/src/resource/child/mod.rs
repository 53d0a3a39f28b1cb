//! Sub-resources: users, databases, topics and the like, which are operations on their parent.
//!
//! `create_X` or `add_X` makes the sub-resource `X`; `modify_X` or `update_X` changes it, and
//! `delete_X` or `remove_X` ends it. The parameters of the last are its name.

mod adopt;
mod create;
mod creation;
mod delete;
mod listing;
mod name;
mod plan;
mod read;
mod reconcile;
mod update;

pub(super) use listing::List;

use std::sync::Arc;

use async_trait::async_trait;

use super::controls::{self, UNFINISHED};
use super::disposal::Policy;
use super::parent::Parent;
use super::{Applied, Attribute, Context, Intent, Params, Plan, Presence, ResourceType, Schema};
use crate::contract::conventions::{self, Convention};
use crate::contract::{OperationSpec, ServiceSpec};
use crate::value::{Field, Kind, Lookup, Object};
use crate::{Error, ErrorKind, Result};

const CREATE_VERBS: [&str; 2] = ["create_", "add_"];
const MODIFY_VERBS: [&str; 2] = ["modify_", "update_"];
const DELETE_VERBS: [&str; 2] = ["delete_", "remove_"];

const SKIP_MISSING: &str = "skip_missing_on_delete";
const PASSWORD: &str = "password";
const LISTED: &str = "listed";
const JOB: &str = "create_operation";

/// The resource type of one kind of sub-resource.
pub struct ChildType {
    name: String,
    noun: String,
    service: Arc<ServiceSpec>,
    parent: Parent,
    create: OperationSpec,
    modify: Option<OperationSpec>,
    delete: Option<OperationSpec>,
    params: Params,
    /// The fields that together are its name.
    identity: Vec<Field>,
    /// Whether the platform makes up a password for it.
    has_password: bool,
    policy: Policy,
    schema: Schema,
}

/// The noun of the sub-resource of `service` that `operation` belongs to, if any.
pub(super) fn noun_of<'a>(service: &ServiceSpec, operation: &'a str) -> Option<&'a str> {
    let mut verbs = CREATE_VERBS
        .iter()
        .chain(&MODIFY_VERBS)
        .chain(&DELETE_VERBS);
    let noun = verbs.find_map(|verb| operation.strip_prefix(verb))?;
    operation_on(service, CREATE_VERBS, noun).map(|_| noun)
}

fn operation_on(service: &ServiceSpec, verbs: [&str; 2], noun: &str) -> Option<OperationSpec> {
    verbs
        .iter()
        .find_map(|verb| service.operation(&format!("{verb}{noun}")))
        .cloned()
}

impl ChildType {
    /// Every kind of sub-resource that `service` has.
    pub fn all_of(service: &Arc<ServiceSpec>) -> Vec<Self> {
        let children = service.operations.iter().filter_map(|operation| {
            let noun = CREATE_VERBS
                .iter()
                .find_map(|verb| operation.name.strip_prefix(verb))?;
            let create = operation_on(service, CREATE_VERBS, noun)?;
            (create.name == operation.name).then(|| Self::new(service, noun, create))
        });
        children.collect()
    }

    fn new(service: &Arc<ServiceSpec>, noun: &str, create: OperationSpec) -> Self {
        let modify = operation_on(service, MODIFY_VERBS, noun);
        let delete = operation_on(service, DELETE_VERBS, noun);
        let mut fields = Field::union(&create.params, modify.as_ref().map_or(&[], |op| &op.params));
        fields.retain(|field| !field.follows(Convention::ReplacesWhole));
        let naming = delete.iter().flat_map(|delete| &delete.params);
        let codes: Vec<String> = naming
            .filter_map(|spec| Some(name::source_of(&fields, &spec.code)?.code.clone()))
            .collect();
        for field in &mut fields {
            field.json |= matches!(field.kind, Kind::Object(_));
            field.modify.take_if(|_| codes.contains(&field.code));
        }
        let has_password = noun == "user"
            && codes
                .iter()
                .any(|code| code.eq_ignore_ascii_case("username"))
            && Field::find(&fields, PASSWORD).is_none();
        let policy = Policy {
            can_suspend: false,
            can_delete: delete.is_some(),
            is_data: !conventions::is_disposable(noun),
        };

        let parent = Parent::of(service);
        let mut own = vec![parent.schema(), controls::adopt_flag()];
        own.extend(policy.attributes());
        let skip = "Let a destroy succeed when the platform answers that it does not exist.";
        own.push(Attribute::flag(SKIP_MISSING, true, skip));
        own.extend(controls::attributes("`<parent UUID>/<name>`."));
        own.extend(has_password.then(|| {
            let description = "The password that the platform made for this user.";
            Attribute::text(PASSWORD, Presence::Computed, description).sensitive()
        }));
        own.extend([
            Attribute::new(
                LISTED,
                super::AttributeType::Boolean,
                Presence::Computed,
                "Whether the parent's state has shown it. If not, drift cannot be seen.",
            ),
            Attribute::text(
                JOB,
                Presence::Computed,
                "The id of the operation that created it.",
            ),
            controls::unfinished_mark(),
        ]);
        let params = Params::new(fields, &own);
        // An import may see nothing but the name, so the rest is asked for only by a create.
        let attributes = params.attributes().into_iter().map(|mut attribute| {
            let is_name = attribute.field.iter().any(|it| codes.contains(&it.code));
            if attribute.presence == Presence::Required && !is_name {
                attribute.presence = Presence::OptionalComputed;
            }
            attribute
        });
        own.splice(1..1, attributes);
        let title = html_escape::decode_html_entities(&service.service_display_name);
        Self {
            name: format!("{}_{noun}", service.name),
            noun: noun.to_owned(),
            service: service.clone(),
            identity: codes
                .iter()
                .filter_map(|code| Field::find(params.fields(), code).cloned())
                .collect(),
            schema: Schema {
                description: format!("{title}: {}", noun.replace('_', " ")),
                attributes: own,
            },
            parent,
            create,
            modify,
            delete,
            params,
            has_password,
            policy,
        }
    }

    /// The parent's service.
    pub fn service(&self) -> &Arc<ServiceSpec> {
        &self.service
    }

    /// The attribute that names the parent.
    pub fn parent_attribute(&self) -> &str {
        &self.parent.attribute
    }

    /// The parameters of its creating and modifying operations.
    pub fn params(&self) -> &Params {
        &self.params
    }
}

/// Whether a failed job says one of `phrases`. The wording is not attested, so this only ever
/// widens what a flag of the user's already allows, or picks the more careful of two ways.
fn job_says(error: &Error, kind: crate::ReasonKind) -> bool {
    matches!(error.kind(), ErrorKind::JobFailed | ErrorKind::Rejected)
        && error.reason().is_some_and(|it| it.kind == kind)
}

#[async_trait]
impl ResourceType for ChildType {
    fn name(&self) -> &str {
        &self.name
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn validate(&self, config: &Object) -> Result<()> {
        let errors = controls::check_all(&self.schema, &self.params, config);
        Error::all(errors.chain(Policy::check(config)))
    }

    async fn plan(&self, cx: &Context, prior: Option<&Object>, config: &Object) -> Result<Plan> {
        self.validate(config)?;
        match prior.filter(|prior| !prior.at(UNFINISHED).is_true()) {
            Some(prior) => self.plan_update(cx, prior, config).await,
            None => self.plan_create(cx, config).await,
        }
    }

    async fn plan_destroy(&self, cx: &Context, prior: &Object) -> Result<()> {
        self.check_destroy(cx, prior)
    }

    async fn create(&self, cx: &Context, config: &Object, planned: &Object) -> Applied {
        let handed = cx.run().handover.take(
            &self.name,
            &self.successor_name(cx, config).unwrap_or_default(),
        );
        self.provision(cx, handed.as_ref(), config, planned).await
    }

    async fn update(
        &self,
        cx: &Context,
        prior: &Object,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        if prior.at(UNFINISHED).is_true() {
            self.provision(cx, Some(prior), config, planned).await
        } else {
            self.change(cx, prior, config, planned).await
        }
    }

    /// Only an orphan's replacement has nothing to tell a delete half: its parent took it along.
    fn replaces_in_update(&self, plan: &Plan) -> bool {
        plan.intent == Intent::Destroy
    }

    async fn delete(&self, cx: &Context, prior: &Object, intent: &Intent) -> Result<()> {
        self.destroy(cx, prior, intent).await
    }

    fn holding(&self, cx: &Context, state: &Object) -> Option<String> {
        self.key(
            self.parent.stored(state).ok()?,
            &self.params.wanted(cx, state),
        )
    }

    async fn read(&self, cx: &Context, state: &Object) -> Result<Option<Object>> {
        self.refresh(cx, state).await
    }

    async fn import(&self, cx: &Context, id: &str) -> Result<Object> {
        self.find(cx, id).await
    }

    fn name_attributes(&self) -> Vec<&str> {
        let own = self.identity.iter().map(|field| field.attribute.as_str());
        own.chain([self.parent_attribute()]).collect()
    }

    async fn address(&self, cx: &Context, config: &Object) -> Result<String> {
        let name = self.name_in(&self.params.wanted(cx, config));
        let parent = config.at(&self.parent.attribute).as_str();
        let (parent, name) = parent.zip(name).ok_or_else(|| {
            let advice =
                "the description does not name it. Set its name, use `create`, or give its id";
            self.bad_id()
                .map_message(|form| format!("{advice}: {form}"))
        })?;
        // A parent's name may hold a `/` of its own.
        let parent = cx.find(self.service.service_id, parent).await?;
        Ok(format!("{}/{name}", parent.uid))
    }

    /// An import goes by name alone, and so may have found another variant, such as a record of
    /// another type. That one is not the caller's to change or delete.
    async fn narrow(&self, cx: &Context, imported: Object, config: &Object) -> Result<Object> {
        let parent = cx.instance(self.parent.stored(&imported)?).await?;
        let wanted = self
            .params
            .resolve(
                cx,
                &self.params.only(&self.params.wanted(cx, config), |slot| {
                    self.is_name(&slot.field.code) || slot.field.follows(Convention::Variant)
                }),
            )
            .await?;
        let sighting = self.sight_shared(cx, parent.uid, &wanted).await?;
        if sighting.is_absent() {
            let (what, others) = (self.label(&wanted), sighting.siblings.join(", "));
            let cause = format!("{} has {what} only as {others}", parent.name);
            let variant = self.variant().map_or("", |field| &field.attribute);
            return Err(Error::new(ErrorKind::NotFound, cause).at(variant));
        }
        Ok(imported)
    }

    fn upgrade(&self, state: Object) -> Object {
        self.schema.complete(&state)
    }
}
