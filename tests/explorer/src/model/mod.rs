//! What a team has written, and what the platform holds.

mod block;
mod configuration;
mod kind;
mod name;
mod platform;
pub mod values;

pub use block::{Block, Resource, option};
pub use configuration::{Configuration, Renaming};
pub use kind::{Kind, Role};
pub use name::Name;
pub use platform::{CATALOG, Platform, api_values};
pub use values::Values;

/// The provider's own attributes, which no job is sent.
pub mod own {
    pub const NAME: &str = "resource_name";
    pub const ADOPT: &str = "adopt_existing_on_create";
    pub const KEEP: &str = "keep_on_destroy";
    pub const DELETE: &str = "delete_on_destroy";
    pub const DELETE_CONTENTS: &str = "delete_contents";
    pub const SUSPEND: &str = "suspend_on_destroy";
    pub const SUSPENDED: &str = "suspended";
    pub const TIMEOUT: &str = "operation_timeout";
    pub const ROTATION: &str = "rotation_trigger";

    pub const FLAGS: [&str; 5] = [ADOPT, KEEP, DELETE, DELETE_CONTENTS, SUSPEND];
}
