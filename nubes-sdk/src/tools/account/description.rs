//! A resource as a command line describes it.

use super::requirements::is_in_name;
use crate::cloud::target::works_without_state;
use crate::resource::own::{ADOPT, ID, LOG_LEVEL, NAME, SUSPENDED, TIMEOUT};
use crate::resource::{
    Attribute, AttributeType, Definition, Engine, Presence, Role, check_blanks, nest,
};
use crate::value::{Object, OperationKind, Value};
use crate::{Error, ErrorKind, Result, Spec};

/// Whether a create on the command line takes `attribute` as `KEY=VALUE`.
///
/// The others are outputs or parts of the name, or act only on a later run that has a state.
pub fn takes(def: &Definition, attribute: &Attribute) -> bool {
    let name = attribute.name.as_str();
    let is_input = attribute.presence != Presence::Computed && !attribute.write_only;
    let is_parameter = def.fields.all().iter().any(|it| it.attribute == name);
    let acts_at_once = match def.role {
        // Its own attributes say what to run.
        Role::Operation => works_without_state(attribute),
        _ => [ADOPT, SUSPENDED, TIMEOUT, LOG_LEVEL].contains(&name),
    };
    is_input && (is_parameter || acts_at_once) && !is_in_name(def, name)
}

/// The resource `name` of the type `type_name`, with `params` by code or attribute name.
///
/// A sub-resource is named `<parent>/<name>`, and a modifier by its instance.
pub fn describe(engine: &Engine, type_name: &str, name: &str, params: &Object) -> Result<Spec> {
    let ty = engine.get(type_name)?;
    let (def, Some(kind)) = (ty.def(), ty.kind()) else {
        let cause = format!("{type_name} is no service; give the service's name");
        return Err(Error::new(ErrorKind::InvalidInput, cause));
    };
    let (anchor, identity) = match def.role {
        Role::SubResource if !def.identity.is_empty() => kind.parse_id(name)?,
        _ => (name, Default::default()),
    };
    let mut attributes = Object::from([(def.anchor.attribute.clone(), anchor.into())]);
    for field in &def.identity {
        let part = field.to_attribute(identity.get(field));
        attributes.insert(field.attribute.clone(), part);
    }
    check_blanks(def.fields.all(), OperationKind::Create, params)?;
    for (key, value) in nest(params)? {
        let field = def.fields.all().iter().find(|it| it.is_called(&key));
        let own = def.schema.attribute(&key).map(|it| &it.ty);
        let value = match (field, own) {
            // This reads JSON text, and takes a member by its code too.
            (Some(field), _) if field.is_nested() => match field.normalize(&value) {
                Value::Object(members) => {
                    let renamed = members.into_iter().map(|(code, member)| {
                        let known = field.members().iter().find(|it| it.code == code);
                        (known.map_or(code, |it| it.attribute.clone()), member)
                    });
                    Value::Object(renamed.collect())
                }
                other => other,
            },
            (None, Some(_)) if value.as_str().is_some_and(|it| it.trim().is_empty()) => {
                let cause = format!("{key} is empty. Give it a value, or leave it out");
                return Err(Error::invalid(&*key, cause));
            }
            (None, Some(AttributeType::Boolean)) => {
                value.to_text().parse().map_or(value, Value::Bool)
            }
            _ => value,
        };
        let key = field.map_or(key, |it| it.attribute.clone());
        if key == ID || attributes.insert(key.clone(), value).is_some() {
            let cause = match [ID, NAME].contains(&&*key) {
                true => "follows from the name",
                false => "is given twice",
            };
            return Err(Error::invalid(&*key, format!("{key} {cause}")));
        }
    }
    Ok(Spec::with_attributes(type_name, attributes))
}
