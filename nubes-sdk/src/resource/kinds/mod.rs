//! The kinds of resource that the catalog yields.

mod generic;
mod instance;
mod operation;
mod sub_resource;

pub(super) use generic::GenericInstance;
pub use instance::InstanceType;
#[cfg(feature = "tools")]
pub use operation::check_blanks;
pub use operation::{Invocation, OperationType, nest};
pub use sub_resource::SubResourceType;
pub(super) use sub_resource::noun_of;
