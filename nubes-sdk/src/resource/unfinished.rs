//! Jobs that an earlier apply stopped waiting for.

use super::{Context, controls};
use crate::client::Phase;
use crate::value::{Lookup, Object};
use crate::{Error, ErrorKind, OperationUid, Result};

/// The job behind `error`, if it may have run or may still run to success.
pub(super) fn job_in_doubt(error: &Error) -> Option<OperationUid> {
    let settled = matches!(
        error.kind(),
        ErrorKind::JobFailed | ErrorKind::Rejected | ErrorKind::InvalidInput
    );
    error.operation().filter(|_| !settled)
}

/// Waits for the job whose id `state` holds in `attribute`, and tells whether it succeeded.
pub(super) async fn succeeded(
    cx: &Context,
    state: &Object,
    attribute: &str,
    config: &Object,
) -> Result<bool> {
    let Some(job) = OperationUid::parse(&state.at(attribute).to_text()) else {
        return Ok(false);
    };
    let (runner, watch) = (cx.run().runner()?, controls::watch(cx, config));
    if watch.guard(runner.api().operation(job)).await?.phase == Phase::Draft {
        return Ok(false);
    }
    match runner.wait(job, &watch).await {
        Ok(_) => Ok(true),
        Err(error) if matches!(error.kind(), ErrorKind::JobFailed | ErrorKind::Rejected) => {
            Ok(false)
        }
        Err(error) => Err(error),
    }
}
