//! Who may call the plugin.
//!
//! The protocol has neither TLS nor authentication, and a caller acts with the user's token. So each
//! connection is judged before a byte of it is read. Pulumi closes one that is idle for long and
//! opens another later, so the port must stay open.

#[cfg(target_os = "linux")]
mod by_process;
#[cfg(any(test, not(target_os = "linux")))]
mod one_at_a_time;

#[cfg(target_os = "linux")]
pub use by_process::Gate;
#[cfg(not(target_os = "linux"))]
pub use one_at_a_time::Gate;
