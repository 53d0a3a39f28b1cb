//! From live instances to drafts: each instance, its active modifiers and its sub-resources.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::draft::{Draft, Role};
use crate::client::Instance;
use crate::modifier::Modifier;
use crate::resource::{
    Context, Engine, Fields, InstanceType, ResourceType, Slot, SubResourceType, real_name,
};
use crate::value::{Field, Object};
use crate::{InstanceUid, Result, ServiceId};

const NAME: &str = "resource_name";

struct Types {
    instance: Arc<InstanceType>,
    children: Vec<Arc<SubResourceType>>,
}

#[derive(Default)]
struct Gathered {
    drafts: Vec<Draft>,
    notes: Vec<String>,
    /// The types of sub-resources that some parent does not list.
    unlisted: BTreeSet<String>,
    /// Sub-resources that an instance of another service stands for: parent, type and name.
    spoken_for: HashSet<(InstanceUid, String, String)>,
}

pub async fn gather(
    cx: &Context,
    engine: &Engine,
    modifiers: &[Arc<Modifier>],
    instances: &[Arc<Instance>],
) -> Result<(Vec<Draft>, Vec<String>)> {
    let services = engine.catalog().services();
    let creatable = services.filter(|service| service.operation("create").is_some());
    let types = BTreeMap::from_iter(creatable.map(|service| {
        let types = Types {
            instance: Arc::new(InstanceType::new(service.clone())),
            children: Vec::from_iter(SubResourceType::all_of(service).into_iter().map(Arc::new)),
        };
        (service.service_id, types)
    }));
    let service_of = HashMap::from_iter(instances.iter().map(|live| (live.uid, live.service)));

    let mut all = Gathered::default();
    let mut parents = Vec::new();
    for live in instances.iter().filter(|live| !live.is_deleted) {
        match types.get(&live.service) {
            _ if !live.is_created => all.leave_out(&live.name, "it is not created"),
            Some(own) => {
                let references = all.instance(&own.instance, modifiers, live);
                all.speak_for(&own.instance, live, &references, &types, &service_of);
                parents.push((live, own));
            }
            None => match cx.service(engine.catalog(), live.service).await {
                Ok(_) => all.generic(engine.get("instance")?, live),
                Err(cause) if cause.is_refusal() => all.leave_out(&live.name, cause),
                Err(error) => return Err(error),
            },
        }
    }
    for (live, own) in parents {
        for child in &own.children {
            all.children(child, live);
        }
    }
    if !all.unlisted.is_empty() {
        let names = Vec::from_iter(all.unlisted).join(", ");
        all.notes.push(format!(
            "the platform does not list these sub-resources, so any that exist are left out: {names}"
        ));
    }
    Ok((all.drafts, all.notes))
}

fn draft(ty: Arc<dyn ResourceType>, role: Role, live: &Instance) -> Draft {
    Draft {
        ty,
        role,
        instance: live.uid,
        name: real_name(live),
        import_id: live.uid.to_string(),
        config: Object::new(),
        with_credentials: Vec::new(),
    }
}

impl Gathered {
    fn leave_out(&mut self, name: &str, cause: impl std::fmt::Display) {
        self.notes.push(format!("{name:?} is left out: {cause}"));
    }

    fn add(&mut self, draft: Draft, refused: Vec<String>) {
        if let Err(cause) = draft.validate() {
            return self.leave_out(&draft.name, cause);
        }
        if !refused.is_empty() {
            self.notes.push(format!(
                "{:?}: left unmanaged, as the catalog refuses the live value: {}",
                draft.name,
                refused.join(", ")
            ));
        }
        self.drafts.push(draft);
    }

    /// Adds an instance and its modifiers, and gives what the instance refers to.
    fn instance(
        &mut self,
        ty: &Arc<InstanceType>,
        modifiers: &[Arc<Modifier>],
        live: &Instance,
    ) -> Vec<InstanceUid> {
        let mut own = draft(ty.clone(), Role::Instance(live.service), live);
        own.config.insert(NAME.into(), own.name.as_str().into());
        let values = ty.def().fields.live(live);
        let mut taken = Vec::<&Arc<Modifier>>::new();
        let is_owned = |by: &Arc<Modifier>, slot: Slot<'_>| {
            Field::find(by.def().fields.all(), &slot.top().code).is_some()
        };
        let mut added = Vec::new();
        for modifier in modifiers.iter().filter(|it| it.is_active(live)) {
            // What the instance's resource cannot do without, or another modifier took, is not free.
            let is_free =
                |slot| !own.is_required(slot) && !taken.iter().any(|it| is_owned(it, slot));
            if ty
                .def()
                .fields
                .slots()
                .all(|slot| !is_owned(modifier, slot) || is_free(slot))
                && let Some(draft) = modifier_draft(modifier, live)
            {
                taken.push(modifier);
                added.push(draft);
            }
        }
        let values = ty
            .def()
            .fields
            .only(&values, |slot| !taken.iter().any(|it| is_owned(it, slot)));
        let refused = own.fill(&ty.def().fields, &values);
        let references = own.references();
        self.add(own, refused);
        self.drafts.append(&mut added);
        references
    }

    fn generic(&mut self, ty: &Arc<dyn ResourceType>, live: &Instance) {
        let mut own = draft(ty.clone(), Role::Instance(live.service), live);
        own.config = Object::from([
            (NAME.into(), own.name.as_str().into()),
            ("service_id".into(), i64::from(live.service.0).into()),
        ]);
        self.notes.push(format!(
            "{:?}: its parameters are left unmanaged, as service {} is not in the catalog",
            own.name, live.service
        ));
        self.add(own, Vec::new());
    }

    /// An instance that takes all that a sub-resource of its target takes, as a DNS record does,
    /// is that sub-resource. Two resources for it would undo each other.
    fn speak_for(
        &mut self,
        ty: &InstanceType,
        live: &Instance,
        references: &[InstanceUid],
        types: &BTreeMap<ServiceId, Types>,
        service_of: &HashMap<InstanceUid, ServiceId>,
    ) {
        let takes_all = |theirs: &Fields| {
            let mut fields = theirs.all().iter();
            fields.all(|field| Field::find(ty.def().fields.all(), &field.code).is_some())
        };
        for parent in references {
            let theirs = service_of.get(parent).and_then(|id| types.get(id));
            for child in theirs.iter().flat_map(|types| &types.children) {
                if takes_all(&child.def().fields)
                    && let Some(name) = child.def().name_in(&child.def().fields.live(live))
                {
                    let key = (*parent, child.name().to_owned(), name.to_lowercase());
                    self.spoken_for.insert(key);
                }
            }
        }
    }

    fn children(&mut self, ty: &Arc<SubResourceType>, parent: &Instance) {
        let Some(shown) = ty.shown_in(parent) else {
            self.unlisted.insert(ty.name().to_owned());
            return;
        };
        for (name, values) in shown {
            let key = (parent.uid, ty.name().to_owned(), name.to_lowercase());
            if self.spoken_for.contains(&key) {
                continue;
            }
            let attribute = ty.def().anchor.attribute.clone();
            let mut child = draft(ty.clone(), Role::Child(attribute.clone()), parent);
            child.name = format!("{}/{name}", child.name);
            child.import_id = format!("{}/{name}", parent.uid);
            let Some(values) = values else {
                let cause = "several kinds share its name, and the platform changes them as one";
                self.leave_out(&child.name, cause);
                continue;
            };
            child
                .config
                .insert(attribute, parent.uid.to_string().into());
            let refused = child.fill(&ty.def().fields, &values);
            self.add(child, refused);
        }
    }
}

/// `None` if the live values make no valid configuration; they then stay with the instance.
fn modifier_draft(modifier: &Arc<Modifier>, live: &Instance) -> Option<Draft> {
    let state = modifier.imported(live);
    let params = &modifier.def().fields;
    let role = Role::Modifier(modifier.clone(), state.clone());
    let mut draft = draft(modifier.clone(), role, live);
    let target = live.uid.to_string().into();
    draft
        .config
        .insert(modifier.def().anchor.attribute.clone(), target);
    draft.take(params, &state, &params.live(live));
    draft.validate().ok().map(|()| draft)
}
