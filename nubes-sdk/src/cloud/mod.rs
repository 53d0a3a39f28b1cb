//! The face of the library: puts the other modules together.

mod load;
#[cfg(feature = "modifiers")]
mod overlay;
pub mod plugin;

pub use load::{CATALOG_DIR_VARIABLE, bundled_catalog, load_catalog, load_engine};
#[cfg(feature = "modifiers")]
pub use overlay::{
    OVERLAY_DIR_VARIABLE, bundled_overlay, load_engine_with_modifiers, load_overlay,
};
