//! The suspended instances that are woken for a job, and who is to suspend each again.
//!
//! Jobs that queue together share one waking: the last of them to end puts the instance back.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::InstanceUid;

/// The jobs that may wake each instance.
#[derive(Clone, Default)]
pub struct Wakings(Arc<Mutex<HashMap<InstanceUid, Waking>>>);

#[derive(Default)]
struct Waking {
    shares: usize,
    is_woken: bool,
}

/// One job's part in the waking of an instance, should there be one.
pub struct Share {
    wakings: Wakings,
    uid: InstanceUid,
    has_left: bool,
}

impl Wakings {
    /// Counts a job in, before it waits for the instance's lock.
    pub fn join(&self, uid: InstanceUid) -> Share {
        self.0.lock().entry(uid).or_default().shares += 1;
        Share {
            wakings: self.clone(),
            uid,
            has_left: false,
        }
    }

    /// Notes whether the instance runs only for the sake of these jobs.
    pub fn set_woken(&self, uid: InstanceUid, is_woken: bool) {
        if let Some(waking) = self.0.lock().get_mut(&uid) {
            waking.is_woken = is_woken;
        }
    }
}

impl Share {
    /// Counts the job out, and tells whether it must put the instance back.
    pub fn leave(&mut self) -> bool {
        if std::mem::replace(&mut self.has_left, true) {
            return false;
        }
        let mut all = self.wakings.0.lock();
        let waking = all.entry(self.uid).or_default();
        waking.shares -= 1;
        waking.shares == 0 && all.remove(&self.uid).is_some_and(|it| it.is_woken)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.leave();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_job_puts_back_what_is_still_woken() {
        let uid = InstanceUid::parse("11111111-1111-4111-8111-111111111111").unwrap();
        for (notes, expected) in [(&[][..], false), (&[true], true), (&[true, false], false)] {
            let wakings = Wakings::default();
            let mut shares = [wakings.join(uid), wakings.join(uid)];
            for is_woken in notes {
                wakings.set_woken(uid, *is_woken);
            }
            assert_eq!(shares.each_mut().map(Share::leave), [false, expected]);
            assert!(!wakings.join(uid).leave());
        }
    }
}
