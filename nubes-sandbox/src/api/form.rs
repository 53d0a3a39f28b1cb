//! `cfsParams`: an operation's form.

use std::collections::BTreeMap;

use fastrand::Rng;
use html_escape::decode_html_entities;
use nubes_sdk::unstable::contract::ParamSpec;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::reply::Reply;
use crate::model::params::Params;
use crate::model::record::Operation;
use crate::platform::defaults;
use crate::{Quirk, Settings};

/// One element of `cfsParams`, or one member of it.
#[derive(Serialize)]
pub struct Field {
    #[serde(skip)]
    code: String,
    #[serde(flatten)]
    attributes: Params,
    #[serde(rename = "dataDescriptor", serialize_with = "by_code")]
    members: Vec<Field>,
}

/// Written by hand because a JSON map would sort the members, and a dump should keep their order.
fn by_code<S: Serializer>(members: &[Field], to: S) -> Result<S::Ok, S::Error> {
    if members.is_empty() {
        return to.serialize_none();
    }
    to.collect_map(members.iter().map(|member| (&member.code, member)))
}

/// A reply `{envelope: {..attributes, "cfsParams": fields}}`.
pub fn reply(envelope: &str, attributes: Params, fields: Option<Vec<Field>>) -> Reply {
    #[derive(Serialize)]
    struct WithForm {
        #[serde(flatten)]
        attributes: Params,
        #[serde(rename = "cfsParams", skip_serializing_if = "Option::is_none")]
        fields: Option<Vec<Field>>,
    }
    Reply::json(&BTreeMap::from([(
        envelope,
        WithForm { attributes, fields },
    )]))
}

/// How one reading of a form looks.
pub struct Form<'a> {
    pub settings: &'a Settings,
    pub id_shift: u32,
    /// The source of random defaults. Without one they are the catalog's.
    pub rng: Option<Rng>,
    pub draft: Option<&'a Operation>,
}

impl Form<'_> {
    pub fn fields(mut self, specs: &[ParamSpec]) -> Vec<Field> {
        if self.settings.has(Quirk::DefaultsChangePerRead) {
            self.rng = Some(Rng::new());
        }
        specs.iter().map(|spec| self.parameter(spec)).collect()
    }

    fn parameter(&mut self, spec: &ParamSpec) -> Field {
        let guessed = json!({"valueList": Some(&spec.value_list).filter(|list| !list.is_empty())});
        let mut field = self.field(spec, guessed);
        let mut own = json!({
            "svcOperationCfsParamId": spec.id.wrapping_add(self.id_shift),
            "svcOperationCfsParam": spec.code,
            "label": spec.extra.get("label").unwrap_or(&json!(spec.code)),
            "refSvcId": spec.ref_svc_id,
            "uniqueScope": spec.unique_scope,
        });
        if let Some(draft) = self.draft {
            let posted = draft.values.get(&spec.code);
            own["paramValue"] = posted.map_or_else(
                || field.attributes["defaultValue"].clone(),
                |value| value.text.clone().into(),
            );
            own["instanceOperationCfsParamUid"] =
                json!(posted.map(|_| draft.uid.child(spec.id as usize)));
        }
        field.attributes.extend(members_of(own));
        field
    }

    fn member(&mut self, spec: &ParamSpec) -> Field {
        let guessed = json!({
            "svcOperationCfsSubparamId": spec.id.wrapping_add(self.id_shift),
            "valueList": (!spec.value_list.is_empty()).then(|| spec.value_list.join(",")),
            "refSvcId": spec.ref_svc_id,
            "uniqueScope": spec.unique_scope,
        });
        let mut field = self.field(spec, guessed);
        field
            .attributes
            .insert("svcOperationCfsSubparam".into(), spec.code.clone().into());
        field
    }

    fn field(&mut self, spec: &ParamSpec, guessed: Value) -> Field {
        let mut attributes = Params::new();
        if !self.settings.has(Quirk::AttestedCatalogOnly) {
            attributes.extend(spec.extra.clone());
            attributes.extend(members_of(guessed).chain(members_of(constraints(spec))));
        }
        if let Some(name) = &spec.data_type {
            let name = if self.settings.has(Quirk::NoEntities) {
                decode_html_entities(name)
            } else {
                name.into()
            };
            attributes.insert("dataType".into(), name.into());
        }
        let default = self
            .rng
            .as_mut()
            .map_or_else(|| spec.default.clone(), |rng| defaults::shown(spec, rng));
        attributes.insert("defaultValue".into(), default.into());
        attributes.insert("isRequired".into(), spec.required.into());
        let members = spec
            .sub_params
            .iter()
            .map(|member| self.member(member))
            .collect();
        Field {
            code: spec.code.clone(),
            attributes,
            members,
        }
    }
}

/// Attributes that the platform has, under the names that its other fields suggest.
fn constraints(spec: &ParamSpec) -> Value {
    json!({
        "minvalue": spec.minvalue, "maxvalue": spec.maxvalue,
        "minlength": spec.minlength, "maxlength": spec.maxlength,
        "regex": spec.regex, "descr": spec.descr, "sort": spec.sort,
        "func": spec.func, "dependsOn": spec.depends_on,
        "isModifiable": spec.is_modifiable, "isSensitive": spec.is_sensitive,
    })
}

fn members_of(object: Value) -> impl Iterator<Item = (String, Value)> {
    match object {
        Value::Object(members) => members.into_iter(),
        _ => Params::new().into_iter(),
    }
}
