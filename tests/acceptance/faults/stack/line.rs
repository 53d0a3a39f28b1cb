//! The way from a stack to its sandbox, on which a process can be stopped at any request.

use std::io;
use std::sync::Mutex;

use async_trait::async_trait;
use nubes_sdk::unstable::client::Carrier;
use nubes_tests::Cloud;
use tokio_util::sync::CancellationToken;

/// How a process is stopped from outside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// Its calls are cancelled, and what they return is stored.
    Interrupt,
    /// Its calls never return.
    Kill,
}

/// A signal that is sent when so many more requests have left.
pub struct Alarm {
    pub requests: usize,
    pub ring: CancellationToken,
}

pub struct Line {
    pub cloud: Cloud,
    pub alarm: Mutex<Option<Alarm>>,
}

#[async_trait]
impl Carrier for Line {
    async fn carry(&self, request: http::Request<Vec<u8>>) -> io::Result<http::Response<Vec<u8>>> {
        // A request that has left arrives, even if its sender stops waiting for the answer.
        let answer = tokio::spawn(self.cloud.answer(request));
        if let Some(alarm) = &mut *self.alarm.lock().unwrap() {
            alarm.requests = alarm.requests.saturating_sub(1);
            if alarm.requests == 0 {
                alarm.ring.cancel();
            }
        }
        answer
            .await
            .unwrap()
            .ok_or_else(|| io::ErrorKind::ConnectionReset.into())
    }
}
