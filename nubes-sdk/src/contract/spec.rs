//! The YAML contract. Text is kept as the API sends it, HTML entities included.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::loose::{self, Extra};
use super::overlay_entry::OverlayEntry;
use crate::ServiceId;

/// One service: the contents of `<id>_<name>.yaml`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ServiceSpec {
    /// The name in snake case, which is also its resource's name.
    pub name: String,
    /// The API's id.
    pub service_id: ServiceId,
    /// The title in the portal.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub service_display_name: String,
    /// The API's own short name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub service_short_name: String,
    /// Everything that can be run on an instance of it.
    pub operations: Vec<OperationSpec>,
    /// Its entry in the services overlay.
    #[serde(skip)]
    pub overlay: Arc<OverlayEntry>,
    /// Further fields.
    #[serde(flatten, serialize_with = "loose::extra")]
    pub extra: Extra,
}

impl ServiceSpec {
    /// The operation of that name.
    pub fn operation(&self, name: &str) -> Option<&OperationSpec> {
        self.operations
            .iter()
            .find(|operation| operation.name == name)
    }
}

/// One operation of a service. A live form has the same shape.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OperationSpec {
    /// `create`, `modify`, `create_user` and so on.
    pub name: String,
    /// The API's id in the installation that this came from.
    pub id: u32,
    /// Its parameters.
    #[serde(default)]
    #[serde(deserialize_with = "loose::list")]
    pub params: Vec<ParamSpec>,
    /// Further fields.
    #[serde(flatten, serialize_with = "loose::extra")]
    pub extra: Extra,
}

impl OperationSpec {
    /// The parameter with that code, in any letter case.
    pub fn param(&self, code: &str) -> Option<&ParamSpec> {
        ParamSpec::find(&self.params, code)
    }
}

/// One parameter of an operation, or one member of a structured parameter.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ParamSpec {
    /// The API's id. It differs by operation and installation, so only a live form's is ever sent.
    #[serde(default)]
    pub id: u32,
    /// The stable name, and the key in an instance's `state.params`.
    pub code: String,
    /// The type's name, if the platform gives one. See [`ParamSpec::parsed_type`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data_type: Option<String>,
    /// Whether the operation needs a value.
    #[serde(default)]
    pub required: bool,
    /// The default as text. It may be a placeholder, a sample or random.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "loose::text")]
    pub default: Option<String>,
    /// The allowed values, split at commas.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "loose::list")]
    pub value_list: Vec<String>,
    /// The service whose instance this refers to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ref_svc_id: Option<ServiceId>,
    /// The least number allowed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "loose::limit")]
    pub minvalue: Option<i64>,
    /// The greatest number allowed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "loose::limit")]
    pub maxvalue: Option<i64>,
    /// The least length allowed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "loose::limit")]
    pub minlength: Option<usize>,
    /// The greatest length allowed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "loose::limit")]
    pub maxlength: Option<usize>,
    /// A pattern that the value must hold. It may use look-ahead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub regex: Option<String>,
    /// The portal's hint that `modify` takes this too. The `modify` operation itself is what counts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_modifiable: bool,
    /// Whether the value reads back masked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_sensitive: bool,
    /// The position in the portal's form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sort: Option<i64>,
    /// The server-side function that computes the allowed values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub func: Option<String>,
    /// The codes, separated by commas, on which the allowed values depend.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "loose::codes")]
    pub depends_on: Option<String>,
    /// `parent` or `provider`: where the value must be unique.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unique_scope: Option<String>,
    /// What the parameter means.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub descr: Option<String>,
    /// The members of a structured parameter.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "loose::list")]
    pub sub_params: Vec<ParamSpec>,
    /// Further fields.
    #[serde(flatten, serialize_with = "loose::extra")]
    pub extra: Extra,
}

impl ParamSpec {
    /// The one of `params` with that code, in any letter case.
    pub fn find<'a>(params: &'a [Self], code: &str) -> Option<&'a Self> {
        params
            .iter()
            .find(|param| param.code.eq_ignore_ascii_case(code))
    }

    /// The declared type. One that we do not know is text, which the platform then judges.
    pub fn parsed_type(&self) -> Option<DataType> {
        let name = html_escape::decode_html_entities(self.data_type.as_deref()?);
        Some(match name.to_ascii_lowercase().replace(' ', "").as_str() {
            "" => return None,
            "integer" => DataType::Integer { least: None },
            "integer>0" => DataType::Integer { least: Some(1) },
            "integer>=0" => DataType::Integer { least: Some(0) },
            "boolean" => DataType::Boolean,
            "uuid" => DataType::Uuid,
            "json" => DataType::Json,
            "map" => DataType::Map,
            "map-fixed" => DataType::MapFixed,
            "array" => DataType::Array,
            "array-map-fixed" => DataType::ArrayMapFixed,
            _ => DataType::String,
        })
    }
}

/// The types that the catalog declares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DataType {
    /// Text, YAML included.
    String,
    /// A whole number.
    Integer {
        /// The bound in the type's name: 1 for `> 0`, 0 for `>= 0`.
        least: Option<i64>,
    },
    /// `true` or `false`.
    Boolean,
    /// An instance's id.
    Uuid,
    /// Any JSON.
    Json,
    /// A JSON object with any keys.
    Map,
    /// A JSON object whose keys are the sub-parameters.
    MapFixed,
    /// A list of scalars.
    Array,
    /// A JSON array of objects whose keys are the sub-parameters.
    ArrayMapFixed,
}
