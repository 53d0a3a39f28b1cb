//! Resources come from the catalog and the services overlay, with no code of their own.

mod generic_instance;
mod moved;
mod services_overlay;
mod walk;
