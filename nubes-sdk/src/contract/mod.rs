//! The catalog as YAML holds it: services, their operations and their parameters.

mod catalog;
pub mod conventions;
mod dependant;
mod loose;
mod manual;
mod output;
mod output_check;
mod overlay;
pub mod patterns;
mod risk;
mod spec;
pub mod yaml;

pub use catalog::{Catalog, check_name};
pub use loose::Extra;
pub(crate) use loose::text_of;
pub use manual::{Condition, Dependant, Hop, Link, Manual};
pub use output::{Output, OutputType};
pub use overlay::ServicesOverlay;
pub use risk::Risk;
pub use spec::{DataType, OperationSpec, ParamSpec, ServiceSpec};
