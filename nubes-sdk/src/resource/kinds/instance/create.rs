//! Running an instance's create, on an empty instance of its name or on a new one.

use crate::operation::{Lock, Payload, Reached, When};
use crate::resource::context::Context;
use crate::resource::execute::check_health;
use crate::resource::kind::{Next, Work};
use crate::resource::observe::{
    generation_name, is_bare, last_job, real_name, rows_called, scan, search,
};
use crate::resource::schema::own::NAME;
use crate::resource::schema::{Definition, Params};
use crate::value::{Lookup, Value};
use crate::{Error, ErrorKind, Remedy, Result, ServiceId};

/// How many of `<name>-r2`, `<name>-r3` and so on are tried in a row.
const GENERATIONS: u32 = 10;

pub async fn create(
    def: &Definition,
    service: ServiceId,
    work: &mut Work<'_>,
    values: &Params,
) -> Result<Next> {
    let cx = work.cx.clone();
    let is_new = work.lock.is_none();
    if is_new {
        work.lock = add_empty(service, work).await?;
    }
    let Some(lock) = &mut work.lock else {
        return Ok(Next::LookAgain);
    };
    let uid = lock.instance().uid;
    work.anchor = Some(uid);
    let job = Payload {
        values: values.clone().into_payload(),
        when: When::If(&|live| Ok(!live.is_created)),
        ..Payload::new(
            def.operation("create")?,
            def.fields.all(),
            &cx.options().secrets,
        )
    };
    // A delete in this client need not doubt where it is going.
    let index = &cx.run().reads.index;
    index.note_create(uid, Some(Value::Object(job.values.clone())));
    let ran = lock.run(&job).await;
    index.note_create(uid, None);

    let error = match ran {
        Ok(None) => return Ok(Next::LookAgain),
        Ok(started) => {
            work.is_begun = true;
            work.is_made = true;
            work.job = started;
            return check_health(lock.instance()).map(|()| Next::GoOn);
        }
        Err(error) if lock.reached() == Reached::Job => {
            // A job may report failure and do its work, which only a read shows.
            work.is_begun = true;
            work.is_made = lock.instance().is_created;
            if error.kind() != ErrorKind::JobFailed || lock.is_stale() {
                work.job = error.operation();
            }
            return Err(error);
        }
        Err(error) => error,
    };

    // No job of ours has started. Another process may have taken the instance.
    lock.refresh().await.ok();
    let live = lock.instance();
    if live.is_created || live.in_progress || (live.busy && lock.reached() == Reached::Wait) {
        let is_stopped = matches!(error.kind(), ErrorKind::Timeout | ErrorKind::Cancelled);
        return if is_stopped {
            Err(error)
        } else {
            Ok(Next::LookAgain)
        };
    }
    work.is_begun = true;
    if is_new || !refuses_instance(&cx, lock, &error).await? {
        return Err(error);
    }
    let message = format!(
        "The platform takes no create on the empty instance {} ({uid}), so a new one takes its \
         place. Remove the old one in the portal.",
        lock.instance().name
    );
    cx.warn("An empty instance is left", message);
    work.pass_over(uid);
    work.is_begun = false;
    Ok(Next::LookAgain)
}

/// Adds an empty instance that answers to the name. `None` if another has taken that meanwhile.
async fn add_empty(service: ServiceId, work: &mut Work<'_>) -> Result<Option<Lock>> {
    let cx = &work.cx.clone();
    let name = work.request.attributes.at(NAME).to_text();
    let runner = cx.run().runner()?;
    let mut generation = 1;
    for round in 0..GENERATIONS {
        if round > 0 || !work.passed_over.is_empty() {
            let mut named = cx
                .options()
                .guard(search(runner.api(), service, &name))
                .await?;
            // The platform says that the name is taken, so the search has missed something.
            if round > 0 && !named.is_seen {
                named = cx
                    .options()
                    .guard(scan(runner.api(), service, &name))
                    .await?;
            }
            match named.holder {
                Some(holder) if !work.passed_over.contains(&holder) => {
                    work.anchor = Some(holder);
                    return Ok(None);
                }
                None if round == 0 => {}
                _ => generation = generation.max(named.last_generation) + 1,
            }
            if round == 1 && named.holder.is_none() {
                check_other_services(cx, service, &name).await?;
            }
        }
        let (shown, descr) = generation_name(&name, generation);
        match runner
            .create_record(service, &shown, &descr, cx.options())
            .await
        {
            Err(error) if error.kind() == ErrorKind::NameTaken => {}
            made => return made.map(Some),
        }
    }
    let cause = format!("the platform refuses the name {name:?} as not unique");
    Err(Error::new(ErrorKind::NameTaken, cause).at(NAME))
}

/// Fails if an instance of another service has `name`.
async fn check_other_services(cx: &Context, service: ServiceId, name: &str) -> Result<()> {
    let rows = rows_called(cx, None, name).await?;
    let Some(row) = rows
        .iter()
        .find(|row| row.service != service && !is_bare(row))
    else {
        return Ok(());
    };
    let cause = format!(
        "an instance of another service ({}, service {}) is called {name:?}.",
        row.uid, row.service
    );
    Err(Error::new(ErrorKind::NameTaken, cause)
        .at(NAME)
        .with_remedies([Remedy::Rename]))
}

/// Whether `error`, with which a create ended before any job, refuses the instance and no value.
async fn refuses_instance(cx: &Context, lock: &Lock, error: &Error) -> Result<bool> {
    if error.kind() != ErrorKind::Rejected || !error.attribute().is_empty() {
        return Ok(false);
    }
    let reached = lock.reached();
    let live = lock.instance();
    if !matches!(reached, Reached::Check | Reached::Run) {
        return Ok(reached == Reached::Draft);
    }
    let last_job = last_job(cx, live).await?;
    if last_job.is_none() && real_name(live) != live.name {
        // A successor that never ran is as good as new, so a further one would fare no better.
        return Ok(false);
    }
    // A draft that passed the check has sound values. A check that names no value may be refusing
    // a second create. If it was the values after all, the successor is refused too.
    Ok(reached == Reached::Run || last_job.is_some())
}
