//! When waits are cancelled (`stop`), and when the process goes (`end`).

use std::io;

use tokio_util::sync::CancellationToken;
use tonic::{Request, Response, Status};

use crate::proto::plugin::Empty;
use crate::proto::plugin::grpc_controller_server::GrpcController;

/// Ends the process when Terraform asks.
pub struct Controller(pub CancellationToken);

#[tonic::async_trait]
impl GrpcController for Controller {
    async fn shutdown(&self, _: Request<Empty>) -> Result<Response<Empty>, Status> {
        self.0.cancel();
        Ok(Response::new(Empty {}))
    }
}

/// Keeps signals from killing the process, since an interrupted apply has ids yet to return.
///
/// Ctrl-C reaches Terraform too, which then calls `StopProvider`.
#[cfg(unix)]
pub fn watch(stop: CancellationToken, end: CancellationToken) -> io::Result<()> {
    use std::os::unix::process::parent_id;
    use std::time::Duration;

    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let terraform = parent_id();
    tokio::spawn(async move {
        // A Terraform that was killed never asks us to end.
        while parent_id() == terraform {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => stop.cancel(),
                () = tokio::time::sleep(Duration::from_millis(500)) => {}
            }
        }
        end.cancel();
    });
    Ok(())
}

/// Keeps Ctrl-C from killing the process. It reaches Terraform too, which calls `StopProvider`.
#[cfg(windows)]
pub fn watch(_stop: CancellationToken, _end: CancellationToken) -> io::Result<()> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    tokio::spawn(async move { while interrupt.recv().await.is_some() {} });
    Ok(())
}
