//! When waits are cancelled (`stop`), and when the process goes (`end`).

use std::io;

use tokio_util::sync::CancellationToken;

/// What SIGINT means to a plugin.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interrupt {
    /// It is the user's Ctrl-C. That reaches the tool too, which then asks us to stop.
    Ignored,
    /// It is how the tool closes a plugin, which it keeps out of the terminal's process group.
    Ends,
}

/// Keeps signals from killing the process, since an interrupted apply has ids yet to return.
#[cfg(unix)]
pub fn watch_signals(
    stop: CancellationToken,
    end: CancellationToken,
    meaning: Interrupt,
) -> io::Result<()> {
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
                _ = interrupt.recv() => if meaning == Interrupt::Ends { break },
                _ = terminate.recv() => stop.cancel(),
                () = tokio::time::sleep(Duration::from_millis(500)) => {}
            }
        }
        end.cancel();
    });
    Ok(())
}

/// Keeps Ctrl-C from killing the process. It reaches the tool too, which asks us to stop.
///
/// A tool closes a plugin with Ctrl-Break here, and that still ends the process.
#[cfg(windows)]
pub fn watch_signals(
    _stop: CancellationToken,
    _end: CancellationToken,
    _meaning: Interrupt,
) -> io::Result<()> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    tokio::spawn(async move { while interrupt.recv().await.is_some() {} });
    Ok(())
}
