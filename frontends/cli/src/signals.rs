//! The signals that ask the command to stop.

/// Takes over the signals at once, and gives a future that ends at Ctrl-C or SIGTERM.
///
/// With `hangup` it also ends when the terminal closes. That overrides `nohup`, so it is only for
/// work that has something to clean up.
#[cfg(unix)]
pub fn stop_requested(hangup: bool) -> impl Future<Output = ()> + Send {
    use std::task::Poll;

    use tokio::signal::unix::{SignalKind, signal};

    let mut kinds = vec![SignalKind::interrupt(), SignalKind::terminate()];
    kinds.extend(hangup.then(SignalKind::hangup));
    // A signal that cannot be taken over ends the process, as it does by default.
    let mut signals = Vec::from_iter(kinds.into_iter().filter_map(|kind| signal(kind).ok()));
    std::future::poll_fn(move |cx| {
        let mut polls = signals.iter_mut().map(|signal| signal.poll_recv(cx));
        match polls.any(|poll| poll.is_ready()) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        }
    })
}

/// Ends at Ctrl-C.
#[cfg(not(unix))]
pub async fn stop_requested(_hangup: bool) {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending::<()>().await;
    }
}
