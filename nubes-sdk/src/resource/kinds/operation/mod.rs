//! Operations as resources. One runs at create, and again when `run_id` or a parameter changes.

mod blanks;
mod changes;
mod invocation;
mod rules;

use std::sync::Arc;

use async_trait::async_trait;

#[cfg(feature = "tools")]
pub use self::blanks::check_blanks;
pub use invocation::{Invocation, nest};

use super::sub_resource::noun_of;
use crate::client::Instance;
use crate::contract::{Catalog, OperationSpec, ServiceSpec};
use crate::resource::context::Context;
use crate::resource::decide::Diff;
use crate::resource::kind::{Kind, Next, Work};
use crate::resource::ledger::Claim;
use crate::resource::model::{Existence, Sight};
use crate::resource::schema::own::{self, ID, OPERATION};
use crate::resource::schema::{
    Anchor, Attribute, AttributeType, Definition, Fields, Params, Presence, Role, Schema,
};
use crate::value::{Field, Lookup, Object, Place, Value, check_no_null};
use crate::{Error, ErrorKind, InstanceUid, Path, Result};

const RUN_ID: &str = "run_id";
const PARAMS: &str = "params";

/// The operations that an instance's own resource runs.
const LIFECYCLE: [&str; 7] = [
    "create",
    "modify",
    "delete",
    "suspend",
    "resume",
    "reconcile",
    "redeploy",
];

/// The resource type of one operation of one service, or of any operation.
pub struct OperationType {
    def: Definition,
    catalog: Catalog,
}

impl OperationType {
    /// A type for each operation of `service` beyond the lifecycle and its sub-resources.
    pub fn all_of(catalog: &Catalog, service: &Arc<ServiceSpec>) -> Vec<Self> {
        let further = service.operations.iter().filter(|operation| {
            !LIFECYCLE.contains(&operation.name.as_str())
                && noun_of(service, &operation.name).is_none()
        });
        let title = html_escape::decode_html_entities(&service.service_display_name);
        let new = |operation: &OperationSpec| {
            let unused = own::adopt_flag("Has no effect; the Go provider takes it.");
            let name = format!("{}_{}", service.name, operation.name);
            let about = format!("{title}: runs `{}`", operation.name);
            let anchor = Anchor::new(format!("{}_id", service.name), service);
            Self::new(name, about, catalog, anchor, Some(operation), vec![unused])
        };
        further.map(new).collect()
    }

    /// `service_operation`, which runs whatever operation its configuration names.
    pub fn any(catalog: &Catalog) -> Self {
        let params = "Values by the API's codes. Those left out keep their live values.";
        let own = vec![
            Attribute::text(
                OPERATION,
                Presence::Required,
                "The operation's name, such as `reconcile`.",
            ),
            Attribute::new(PARAMS, AttributeType::StringMap, Presence::Optional, params)
                .sensitive(),
        ];
        let anchor = Anchor {
            attribute: "instance_uid".to_owned(),
            service: None,
        };
        let about = "Runs any operation on any instance".to_owned();
        Self::new(
            "service_operation".to_owned(),
            about,
            catalog,
            anchor,
            None,
            own,
        )
    }

    fn new(
        name: String,
        description: String,
        catalog: &Catalog,
        anchor: Anchor,
        operation: Option<&OperationSpec>,
        further: Vec<Attribute>,
    ) -> Self {
        let about = if anchor.service.is_some() {
            "The instance, by UUID or name."
        } else {
            "The instance's UUID."
        };
        let run_id = "Any text. Change it to run the operation again.";
        let mut own = vec![
            anchor.schema(about),
            Attribute::text(RUN_ID, Presence::Required, run_id),
        ];
        own.extend(further);
        own.extend(own::common("`<instance UUID>:<operation>:<run_id>`."));
        own.extend([own::may_erase(), own::destroy_action(), own::pending_job()]);
        let specs = operation.map_or(&[][..], |operation| &operation.params);
        let fields = Fields::new(Field::union(specs, specs), &own);
        own.splice(2..2, fields.attributes());
        let is_meant =
            |it: &&Arc<ServiceSpec>| anchor.service_id().is_none_or(|id| id == it.service_id);
        let services = catalog.services().filter(is_meant);
        let mut runs_on = Vec::from_iter(services.map(|it| it.overlay.clone()));
        // With no service of its own, it may run on one that the catalog lacks.
        if anchor.service.is_none() {
            runs_on.push(Arc::default());
        }
        let schema = Schema {
            description,
            attributes: own,
        };
        let def = Definition {
            create: operation.map(|it| it.name.clone()),
            runs_on,
            ..Definition::new(name, Role::Operation, anchor, schema, fields)
        };
        Self {
            def,
            catalog: catalog.clone(),
        }
    }
}

#[async_trait]
impl Kind for OperationType {
    fn definition(&self) -> &Definition {
        &self.def
    }

    fn check(&self, config: &Object) -> Result<()> {
        let Anchor { attribute, service } = &self.def.anchor;
        if service.is_none() && config.at(attribute).as_str().is_some() {
            own::uid_at(config, attribute)?;
        }
        let place = Place::from(Path::from(PARAMS));
        Error::all(check_no_null(config.at(PARAMS), &place))
    }

    fn parse_id<'a>(&self, _: &'a str) -> Result<(&'a str, Params)> {
        let cause = format!(
            "{} stands for a run of an operation, and cannot be imported",
            self.def.name
        );
        Err(Error::new(ErrorKind::InvalidInput, cause))
    }

    fn see(&self, _: &Context, _: &Arc<Instance>, _: &Params, _: &Params) -> Sight {
        Sight::new(Existence::Unlisted, Params::default())
    }

    async fn describe(&self, _: &Context, state: &Object, _: &Arc<Instance>) -> Object {
        state.clone()
    }

    fn note_made(&self, work: &Work<'_>, state: &mut Object) {
        let operation = self.def.operation_in(state);
        let run = state.at(RUN_ID).to_text();
        let id = work.anchor.map(|uid| format!("{uid}:{operation}:{run}"));
        state.insert(ID.to_owned(), id.into());
    }

    fn claims(&self, _: InstanceUid, _: &Params) -> Vec<Claim<'_>> {
        Vec::new()
    }

    /// Whatever changes asks for a new run.
    fn compare(&self, prior: &Object, next: &Object, diff: &mut Diff) {
        let codes = |attributes: &Object| -> Object {
            let given = attributes.at(PARAMS).as_object().into_iter().flatten();
            given
                .map(|(code, value)| (code.to_lowercase(), value.clone()))
                .collect()
        };
        let own = [
            (RUN_ID, prior.at(RUN_ID) != next.at(RUN_ID)),
            (
                OPERATION,
                self.def.operation_in(prior) != self.def.operation_in(next),
            ),
            (
                PARAMS,
                *next.at(PARAMS) == Value::Unknown || codes(prior) != codes(next),
            ),
        ];
        let changed = self
            .def
            .fields
            .slots()
            .filter(|it| !diff.wanted.values.at(*it).is_null());
        let changed = Vec::from_iter(changed.map(|slot| slot.place().path));
        diff.fixed.extend(
            own.into_iter()
                .filter(|it| it.1)
                .map(|it| it.0.into())
                .chain(changed),
        );
    }

    fn is_same_create(&self, earlier: &Object, next: &Object) -> bool {
        let mut diff = Diff::default();
        self.compare(earlier, next, &mut diff);
        let [before, after] = [earlier, next].map(|it| self.values(it));
        let is_same = |field: &Field| field.matches(after.get(field), before.get(field));
        diff.fixed.is_empty()
            && self.def.fields.all().iter().all(is_same)
            && self.def.has_same_name(earlier, next) == Some(true)
    }

    async fn create_job(&self, work: &mut Work<'_>, values: &Params) -> Result<Next> {
        let attributes = work.request.attributes;
        let mut params = values.clone().into_payload();
        params.extend(
            attributes
                .at(PARAMS)
                .as_object()
                .cloned()
                .unwrap_or_default(),
        );
        let cx = work.cx.clone();
        let operation = &self.def.operation_in(attributes);
        let invocation = Invocation {
            catalog: &self.catalog,
            operation,
            params: &params,
        };
        let Err(error) = invocation.run(&cx, work.locked()?).await else {
            return Ok(Next::GoOn);
        };
        // A job that has failed is not continued: the next apply runs a new one.
        if error.kind() != ErrorKind::JobFailed {
            work.job = work.job_in_doubt(&error);
        }
        work.is_begun = work.job.is_some();
        let path = error.attribute().to_string();
        let is_in_params = self.def.create.is_none()
            && !path.is_empty()
            && self.def.schema.attribute(&path).is_none();
        Err(if is_in_params {
            error.all_at(PARAMS)
        } else {
            error
        })
    }
}
