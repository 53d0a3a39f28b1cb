//! The kinds of fault that can befall one request.

use std::time::Duration;

use nubes_sandbox::{Body, Effect};

#[derive(Debug, Clone)]
pub enum Fault {
    /// The platform never sees the request.
    Before(Effect),
    /// The request takes effect, and its reply is replaced.
    After(Effect),
    /// The call is cancelled as the request leaves, as by Ctrl-C.
    Interrupt,
    /// The call never returns, as when its process is killed.
    Kill,
}

/// Longer than the client waits for a first answer.
const STALL: Effect = Effect::Stall(Duration::from_secs(130));

impl Fault {
    /// Those that a call must get through.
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

    /// Those that may fail a call, which the next one must then finish.
    pub fn lasting() -> Vec<Self> {
        vec![
            Self::Before(Effect::reply(403, Body::Html)),
            Self::Before(Effect::status(404)),
            Self::Before(Effect::reply(200, Body::Html)),
            Self::After(Effect::reply(200, Body::EmptyObject)),
            Self::Before(Effect::Outage(Duration::from_secs(120))),
            Self::Before(Effect::ExpireToken),
            Self::Interrupt,
            Self::Kill,
        ]
    }
}
