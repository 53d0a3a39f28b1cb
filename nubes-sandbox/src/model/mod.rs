//! What the platform keeps: its instances and operations. It knows none of the platform's rules.

pub mod clock;
pub mod params;
pub mod record;
pub mod store;
pub mod uid;
pub mod zone;
