//! What can go wrong for the sandbox's owner. Its clients get HTTP replies instead.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

/// The result of a call on a [`Sandbox`](crate::Sandbox).
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call on a [`Sandbox`](crate::Sandbox) failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The address to listen on could be reached from other machines.
    #[error("the sandbox listens on loopback only, and {0} is not a loopback address")]
    NotLoopback(SocketAddr),
    /// The server could not start.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The state file could not be read or written.
    #[error("state file {}: {cause}", file.display())]
    StateFile {
        /// The file.
        file: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The catalog has no service of that name.
    #[error("the catalog has no service {0:?}")]
    UnknownService(String),
    /// No instance has that UUID or name.
    #[error("no instance has the UUID or name {0:?}")]
    UnknownInstance(String),
    /// The platform refused a portal action.
    #[error("refused: {0}")]
    Refused(String),
    /// A portal user's job ran and failed.
    #[error("the job failed: {0}")]
    JobFailed(String),
}
