//! The catalog as YAML holds it: services, their operations and their parameters.

mod catalog;
mod condition;
pub mod conventions;
mod dependant;
mod loose;
mod output;
mod output_check;
mod overlay;
mod overlay_entry;
pub mod patterns;
mod risk;
mod rules;
mod spec;
pub mod yaml;

pub use catalog::{Catalog, check_name};
pub use condition::{Amount, Condition, Level, PARENT, STATUS, Texts};
pub use loose::Extra;
pub(crate) use loose::text_of;
pub use output::{Output, OutputType};
pub use overlay::ServicesOverlay;
pub use overlay_entry::{Dependant, Hop, Link, OverlayEntry};
pub use risk::Risk;
pub use spec::{DataType, OperationSpec, ParamSpec, ServiceSpec};
