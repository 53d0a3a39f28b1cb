//! The kinds of fault that can befall one request.

use std::time::Duration;

use nubes_sandbox::{Body, Effect, RequestFault};

use super::stack::{Signal, Stack};

#[derive(Debug, Clone)]
pub enum Fault {
    /// The platform never sees the request.
    Before(Effect),
    /// The request takes effect, and its reply is replaced.
    After(Effect),
    Signal(Signal),
}

/// Longer than the client waits for a first answer.
const STALL: Effect = Effect::Stall(Duration::from_secs(130));

impl Fault {
    /// Those that an apply must get through.
    pub fn passing() -> Vec<Self> {
        vec![
            Self::Before(Effect::status(500)),
            Self::Before(Effect::reply(502, Body::Html)),
            Self::Before(Effect::status(424)),
            Self::Before(Effect::status(401)),
            Self::Before(Effect::retry_after(429, 3)),
            Self::Before(Effect::Drop),
            Self::Before(STALL),
            Self::Before(Effect::Outage(Duration::from_secs(5))),
            Self::After(Effect::reply(500, Body::Echo)),
            Self::After(Effect::reply(504, Body::Empty)),
            Self::After(Effect::Drop),
            Self::After(STALL),
        ]
    }

    /// Those that may fail an apply, which the next one must then finish.
    pub fn lasting() -> Vec<Self> {
        vec![
            Self::Before(Effect::reply(403, Body::Html)),
            Self::Before(Effect::status(404)),
            Self::Before(Effect::reply(200, Body::Html)),
            Self::After(Effect::reply(200, Body::EmptyObject)),
            Self::Before(Effect::Outage(Duration::from_secs(120))),
            Self::Before(Effect::ExpireToken),
            Self::Signal(Signal::Interrupt),
            Self::Signal(Signal::Kill),
        ]
    }

    pub fn is_kill(&self) -> bool {
        matches!(self, Self::Signal(Signal::Kill))
    }

    pub fn is_stall(&self) -> bool {
        matches!(
            self,
            Self::Before(Effect::Stall(_)) | Self::After(Effect::Stall(_))
        )
    }

    /// Has it hit the `nth` request from now.
    pub fn arm(&self, stack: &Stack, nth: usize) {
        let at = |effect: &Effect| RequestFault::new(effect.clone()).nth(nth as u32);
        match self {
            Self::Before(effect) => stack.cloud.inject(at(effect)),
            Self::After(effect) => stack.cloud.inject(at(effect).after_effect()),
            Self::Signal(signal) => stack.signal(*signal, nth),
        }
    }
}

/// Lets every job end and every late request arrive.
pub async fn calm_down(stack: &Stack) {
    tokio::time::sleep(Duration::from_secs(600)).await;
    stack.cloud.clear_faults();
}
