//! Waking a suspended instance for a job, and putting it back.

use super::jobs::set_power;
use crate::operation::Share;
use crate::resource::kind::Work;
use crate::resource::schema::Definition;
use crate::{Remedy, Result};

/// Resumes the anchor, which one of the jobs that share the waking will suspend again.
pub async fn wake(def: &Definition, work: &mut Work<'_>) -> Result<()> {
    let cx = work.cx.clone();
    let lock = work.locked()?;
    let uid = lock.instance().uid;
    let resumed = set_power(def, &cx, lock, false).await;
    // A resume that reports an error may still have run. One that was not needed is a stranger's.
    let is_woken = !matches!(resumed, Ok(false));
    cx.run().runner()?.wakings().set_woken(uid, is_woken);
    resumed.map(drop)
}

/// Suspends the anchor again, if it was woken and this is the last job that shares the waking.
pub async fn put_back(def: &Definition, work: &mut Work<'_>) -> Result<()> {
    let is_due = work.waking.as_mut().is_some_and(Share::leave);
    let (true, Some(uid)) = (is_due, work.anchor) else {
        return Ok(());
    };
    let cx = work.cx.clone();
    let name = work
        .live()
        .map_or_else(|| uid.to_string(), |it| it.name.clone());
    let suspend = async {
        let lock = match &mut work.lock {
            Some(lock) => lock,
            none => none.insert(cx.lock(uid).await?),
        };
        set_power(def, &cx, lock, true).await
    };
    suspend.await.map(drop).map_err(|error| {
        let words =
            |why: &str| format!("{name} was woken for a job, and may still be running: {why}");
        error
            .map_message(words)
            .with_remedies([Remedy::SuspendAgain])
    })
}

/// Leaves the anchor as its own resource has just set it, although other jobs had woken it.
pub fn keep_power(work: &Work<'_>) {
    if let (Some(lock), Ok(runner)) = (&work.lock, work.cx.run().runner()) {
        runner.wakings().set_woken(lock.instance().uid, false);
    }
}
