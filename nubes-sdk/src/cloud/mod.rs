//! The face of the library: puts the other modules together.

mod load;
pub mod plugin;

pub use load::{CATALOG_DIR_VARIABLE, bundled_catalog, load_catalog, load_engine};
