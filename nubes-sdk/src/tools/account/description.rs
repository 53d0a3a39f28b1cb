//! A resource as a command line describes it.

use crate::resource::own::{DELETE, DELETE_CONTENTS, ID, KEEP, NAME, SUSPEND};
use crate::resource::{AttributeType, Engine, Role, nest};
use crate::value::{Object, Value};
use crate::{Error, ErrorKind, Result, Spec};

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
            (None, Some(AttributeType::Boolean)) => {
                value.to_text().parse().map_or(value, Value::Bool)
            }
            _ => value,
        };
        if [KEEP, DELETE, SUSPEND, DELETE_CONTENTS].contains(&&*key) {
            let cause = format!("{key} would be stored nowhere, so no delete would go by it");
            return Err(Error::invalid(&*key, cause));
        }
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
