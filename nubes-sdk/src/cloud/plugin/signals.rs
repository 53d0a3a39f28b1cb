//! When waits are cancelled (`stop`), and when the process goes (`end`).

use std::io;

use tokio_util::sync::CancellationToken;

/// Keeps signals from killing the process, since an interrupted apply has ids yet to return.
///
/// Ctrl-C reaches the tool too, which then asks us to stop.
#[cfg(unix)]
pub fn watch_signals(stop: CancellationToken, end: CancellationToken) -> io::Result<()> {
    use std::os::unix::process::parent_id;
    use std::time::Duration;

    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let tool = parent_id();
    tokio::spawn(async move {
        // A tool that was killed never asks us to end.
        while parent_id() == tool {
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

/// Keeps Ctrl-C from killing the process. It reaches the tool too, which asks us to stop.
#[cfg(windows)]
pub fn watch_signals(_stop: CancellationToken, _end: CancellationToken) -> io::Result<()> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    tokio::spawn(async move { while interrupt.recv().await.is_some() {} });
    Ok(())
}
