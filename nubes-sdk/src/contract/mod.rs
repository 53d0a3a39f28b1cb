//! The catalog as YAML holds it: services, their operations and their parameters.

mod catalog;
pub mod conventions;
mod loose;
pub mod patterns;
mod spec;
pub mod yaml;

pub use catalog::{Catalog, check_name};
pub(crate) use loose::text_of;
pub use spec::{DataType, Extra, OperationSpec, ParamSpec, ServiceSpec};
