//! New credentials for `PARENT/NAME`, in such a way that a second run finishes a first.

mod note;

use self::note::Note;
use super::describe;
use super::requirements::is_in_name;
use super::sub_resources::{SubResource, as_listed, invalid, split};
use crate::client::Instance;
use crate::resource::model::Step;
use crate::resource::observe::check_alive;
use crate::resource::own::ID;
use crate::resource::{Definition, Engine, ResourceType, SubResourceType};
use crate::value::{Object, Value};
use crate::{Client, Error, ErrorKind, Remedy, Result, Spec};

/// A rotation that is planned. It holds no secret.
pub struct Rotation {
    /// What gets new credentials.
    pub target: SubResource,
    /// The values that it is created with, by attribute, apart from its name.
    pub values: Object,
    /// The operations that run on its parent, in order.
    pub jobs: Vec<String>,
    /// Whether an earlier run has deleted it, so that only the create is left.
    pub is_halfway: bool,
    /// Its whole description.
    whole: Spec,
    /// Whether the parent's list or an earlier run shows that the name is not mistyped.
    is_name_sure: bool,
    note: Note,
}

/// Plans new credentials for `text`, which is `PARENT/NAME`. Nothing is written.
///
/// `params` are the values that its parent does not show, or that are to change.
pub async fn plan_rotation(
    client: &Client,
    text: &str,
    only_type: Option<&str>,
    params: &Object,
) -> Result<Rotation> {
    let engine = client.engine()?;
    let Some((parent, typed_name)) = split(&client.context(), text).await? else {
        return Err(invalid(format!(
            "{text:?} is not PARENT/NAME of an instance that exists; `nubes ls` lists those"
        )));
    };
    check_alive(&parent)?;
    let ty = type_to_rotate(engine, &parent, only_type)?;
    let def = ty.def();

    let note = Note::of(parent.uid, ty.name(), typed_name)?;
    let earlier = note.read()?;
    let shown = ty.shown_in(&parent).unwrap_or_default();
    let name = match &earlier {
        Some(earlier) => def.name_in(&def.fields.values(earlier)),
        None => as_listed(&shown, typed_name).cloned(),
    };
    let name = name.as_deref().unwrap_or(typed_name);
    let target = SubResource::new(&ty, &parent, name, shown.contains_key(name));

    let given = describe(engine, ty.name(), &target.id(), params)?;
    check_keys(def, given.attributes())?;
    let spec = match &earlier {
        // What the platform shows is newer than the note.
        Some(_) if target.is_listed => given,
        Some(earlier) => {
            let mut attributes = earlier.clone();
            attributes.extend(given.attributes().clone());
            Spec::with_attributes(ty.name(), attributes)
        }
        None => by_id(def, &target, given.attributes()),
    };
    let (whole, steps) = client.plan_rotation(spec).await?;
    Ok(Rotation {
        values: without_name(def, whole.attributes()),
        jobs: steps.iter().filter_map(|it| job(def, it)).collect(),
        is_halfway: !steps.contains(&Step::Delete),
        whole,
        is_name_sure: target.is_listed || earlier.is_some(),
        target,
        note,
    })
}

impl Rotation {
    /// Carries it out. After a failure or a kill, the same plan and run finish it.
    pub async fn run(&self, client: &Client) -> Result<()> {
        let def = client.engine()?.get(&self.target.ty)?.def();
        self.note.write(self.whole.attributes())?;
        let outcome = if self.is_halfway {
            client.ensure(&self.whole).await
        } else if self.is_name_sure {
            client.rotate(&self.whole).await
        } else {
            client.rotate(by_id(def, &self.target, &self.values)).await
        };
        let is_mistyped = |error: &Error| {
            !self.is_name_sure && error.kind() == ErrorKind::NotFound && error.status().is_none()
        };
        match outcome {
            Ok(_) => self.note.remove(),
            Err(error) if is_mistyped(&error) => self.note.remove().and(Err(error)),
            Err(error) if is_only_the_suspend(&error) => {
                self.note.remove()?;
                let label = self.target.label();
                Err(error.map_message(|why| format!("{label} has new credentials, but {why}")))
            }
            // A note that stayed would bring the user back after somebody has deleted it.
            Err(error) if error.kind() == ErrorKind::JobFailed && self.is_listed(client).await => {
                self.note.remove().and(Err(error))
            }
            Err(error) => Err(error.map_message(|why| {
                format!(
                    "{why}\n{} may be deleted and not yet created again. Run the same command \
                     again to finish.",
                    self.target.label()
                )
            })),
        }
    }

    /// Whether its parent lists it now.
    async fn is_listed(&self, client: &Client) -> bool {
        let again = client.plan_rotation(self.whole.clone());
        self.target.is_listed
            && again
                .await
                .is_ok_and(|(_, steps)| steps.contains(&Step::Delete))
    }
}

/// Whether all went well but the suspend of a parent that was woken for it.
fn is_only_the_suspend(error: &Error) -> bool {
    let mut parts = error.clone().split().into_iter();
    parts.all(|it| it.remedies().contains(&Remedy::SuspendAgain))
}

/// The one type in `parent` whose credentials the platform makes.
fn type_to_rotate(
    engine: &Engine,
    parent: &Instance,
    only_type: Option<&str>,
) -> Result<SubResourceType> {
    let service = engine.catalog().service_by_id(parent.service);
    let mut types = Vec::from_iter(service.into_iter().flat_map(SubResourceType::all_of));
    types.retain(|ty| ty.def().can_rotate() && only_type.is_none_or(|it| it == ty.name()));
    match types.len() {
        1 => Ok(types.remove(0)),
        0 => Err(invalid(format!(
            "{} holds no {} whose credentials the platform makes, so there is nothing to rotate",
            parent.name,
            only_type.unwrap_or("user or key")
        ))),
        _ => {
            let names = Vec::from_iter(types.iter().map(|ty| ty.name())).join(" or ");
            Err(invalid(format!(
                "it may be a {names}; say which with --type"
            )))
        }
    }
}

/// Refuses what is no parameter, such as a flag, since it would do nothing.
fn check_keys(def: &Definition, given: &Object) -> Result<()> {
    let parameters = def.fields.all().iter().map(|it| it.attribute.as_str());
    let parameters = Vec::from_iter(parameters.filter(|it| !is_in_name(def, it)));
    let strays = without_name(def, given).into_keys();
    let strays = strays.filter(|key| !parameters.contains(&key.as_str()));
    Error::all(strays.map(|key| {
        let takes = parameters.join(", ");
        let cause = format!("{key} is not a parameter of {}; it takes {takes}", def.name);
        Error::invalid(key.as_str(), cause)
    }))
}

/// `target` by its id alone, which a rotation never creates unless it has deleted it.
fn by_id(def: &Definition, target: &SubResource, values: &Object) -> Spec {
    let mut attributes = without_name(def, values);
    attributes.insert(ID.to_owned(), Value::from(target.id()));
    Spec::with_attributes(target.ty.as_str(), attributes)
}

fn without_name(def: &Definition, attributes: &Object) -> Object {
    let mut values = attributes.clone();
    values.retain(|key, value| !is_in_name(def, key) && !value.is_null());
    values
}

/// The operation that `step` runs on the parent.
fn job(def: &Definition, step: &Step) -> Option<String> {
    match step {
        Step::Wake => Some("resume".to_owned()),
        Step::Delete => def.delete.clone(),
        Step::Create(_) => def.create.clone(),
        Step::Modify(_) => def.modify.clone(),
        Step::PutBack => Some("suspend".to_owned()),
        _ => None,
    }
}
