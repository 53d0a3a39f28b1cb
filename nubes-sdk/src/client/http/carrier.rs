//! Carrying requests by some other means than a socket.

use std::io;

use async_trait::async_trait;

/// Takes the network's place under an [`HttpApi`](super::HttpApi), for one to reach a stand-in that
/// runs in the same process. Retries, limits and parsing stay as they are.
#[async_trait]
pub trait Carrier: Send + Sync {
    /// The answer to one attempt. An error counts as a connection that broke.
    async fn carry(&self, request: http::Request<Vec<u8>>) -> io::Result<http::Response<Vec<u8>>>;
}
