//! The Go provider's configurations, schema and state.

mod configs;
mod schema;
mod state;
