//! What the platform reports of a resource, and how much of that a plan can know.

mod forecast;
mod maps;
mod params;
mod report;
mod secrets;
#[cfg(test)]
mod tests;
mod typed;

pub use forecast::forecast;
pub use maps::{masked_out, masked_params, parsed};
pub use params::{last_reported, note_reported, public_params};
pub use report::{FLAT_PARAMS, attributes, fate_of_unread, fill_in, read};
pub use secrets::{credentials, password_in, withhold};
pub use typed::shown_outputs;
