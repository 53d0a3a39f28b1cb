//! The jobs that all kinds share.

use parking_lot::Mutex;

use crate::client::Instance;
use crate::contract::OperationSpec;
use crate::operation::{Lock, Payload, Posting, Request, Rest, When};
use crate::resource::context::Context;
use crate::resource::schema::Definition;
use crate::{Error, ErrorKind, Path, Result};

/// An operation of the anchor's service that sends the live value of each parameter.
pub fn payload<'a>(def: &'a Definition, cx: &Context, operation: &str) -> Result<Payload<'a>> {
    let payload = Payload::new(
        def.operation(operation)?,
        def.fields.all(),
        &cx.options().secrets,
    );
    Ok(Payload {
        rest: Rest::Live,
        ..payload
    })
}

/// Suspends or resumes, and tells whether it has: another job may have done that meanwhile.
pub async fn set_power(
    def: &Definition,
    cx: &Context,
    lock: &mut Lock,
    suspend: bool,
) -> Result<bool> {
    let job = Payload {
        when: When::If(&|live| Ok(live.is_suspended() != suspend)),
        ..payload(def, cx, if suspend { "suspend" } else { "resume" })?
    };
    let ran = lock.run(&job).await?;
    let live = lock.instance();
    if live.is_suspended() != suspend {
        return Err(wrong_status(live));
    }
    check_health(live)?;
    Ok(ran.is_some())
}

/// A job that reports success and leaves the instance broken has failed.
pub fn check_health(live: &Instance) -> Result<()> {
    if (live.is_broken() && !live.is_suspended()) || live.is_deleted || !live.is_created {
        return Err(wrong_status(live));
    }
    Ok(())
}

/// A delete that reports success and leaves the instance has failed. One that is still being
/// carried out shows that in its status.
pub fn check_deleted(live: &Instance) -> Result<()> {
    if live.is_deleted || live.status.to_lowercase().contains("delet") {
        return Ok(());
    }
    Err(wrong_status(live))
}

fn wrong_status(live: &Instance) -> Error {
    let Instance {
        name, uid, status, ..
    } = live;
    let cause = format!("the job reported success, but {name} ({uid}) has the status {status:?}");
    Error::new(ErrorKind::JobFailed, cause).with_instance(*uid)
}

/// A payload that depends on the live instance, and is built anew if another job comes first.
pub struct Rebuilt<'a, F> {
    blank: Payload<'a>,
    build: F,
    sent: Mutex<Vec<Posting>>,
}

impl<'a, F: Fn(Payload<'a>, &Instance) -> Result<Option<Payload<'a>>>> Rebuilt<'a, F> {
    /// `build` fills in `blank`, or gives `None` if there is nothing to do.
    pub fn new(blank: Payload<'a>, build: F) -> Self {
        let sent = Mutex::default();
        Self { blank, build, sent }
    }

    /// The values that were last posted, the draft's defaults among them.
    pub fn sent(self) -> Vec<Posting> {
        self.sent.into_inner()
    }
}

impl<'a, F> Request for Rebuilt<'a, F>
where
    F: Fn(Payload<'a>, &Instance) -> Result<Option<Payload<'a>>> + Send + Sync,
{
    fn operation(&self) -> &str {
        self.blank.operation()
    }

    fn catalog_form(&self) -> &OperationSpec {
        self.blank.catalog_form()
    }

    fn needed(&self, live: &Instance) -> Result<bool> {
        (self.build)(self.blank.clone(), live)?.map_or(Ok(false), |it| it.needed(live))
    }

    fn postings(&self, form: &OperationSpec, live: &Instance) -> Result<Vec<Posting>> {
        let built = (self.build)(self.blank.clone(), live)?;
        let postings = built.map_or(Ok(Vec::new()), |it| it.postings(form, live))?;
        self.sent.lock().clone_from(&postings);
        Ok(postings)
    }

    fn depends_on_instance(&self) -> bool {
        self.blank.depends_on_instance()
    }

    fn attribute(&self, code: &str, reason: &str) -> Path {
        self.blank.attribute(code, reason)
    }
}
