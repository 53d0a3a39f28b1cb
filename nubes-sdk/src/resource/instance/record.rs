//! Getting the record on which a create runs: ours from before, an idle one, or a new one.

use super::InstanceType;
use crate::client::{Instance, InstanceQuery, list_all};
use crate::operation::{Lock, Reached, Request, WaitOptions};
use crate::resource::controls::ADOPT;
use crate::resource::{Context, names};
use crate::{Error, ErrorKind, InstanceUid, OperationUid, Result};

/// How often the search for a record may start over, when others keep taking or leaving the name.
const ROUNDS: u32 = 10;

/// Whose a record is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// Made just now.
    New,
    /// Left by an unfinished create of this very resource.
    Ours,
    /// Found under the name.
    Found,
}

/// The search for a record, which may have to go on after the platform refuses one.
pub(super) struct Records<'a> {
    pub resource: &'a InstanceType,
    pub cx: &'a Context,
    pub watch: &'a WaitOptions,
    pub name: &'a str,
    pub adopts: bool,
    /// The instance of this resource's unfinished create.
    pub own: Option<InstanceUid>,
    /// Records on which the platform will not run a create.
    pub refused: Vec<InstanceUid>,
}

impl Records<'_> {
    /// The turn on a record that we may use. If it is created already, it is ours or may be adopted.
    pub async fn next(&self) -> Result<(Lock, Origin)> {
        let runner = self.cx.run().runner()?;
        let service = self.resource.service.service_id;
        if let Some(uid) = self.own.filter(|uid| !self.refused.contains(uid)) {
            let turn = runner.lock(uid, self.watch).await?;
            if !turn.instance().is_deleted {
                return Ok((turn, Origin::Ours));
            }
        }
        let mut generation = 1;
        for _ in 0..ROUNDS {
            let named = self
                .watch
                .guard(names::search(runner.api(), service, self.name))
                .await?;
            if let Some(uid) = named.holder.filter(|uid| !self.refused.contains(uid)) {
                let noted = self.cx.run().handover.is_noted(uid);
                let origin = if noted { Origin::Ours } else { Origin::Found };
                if !noted && !self.adopts {
                    // Do not wait for a job only to report that the name is taken.
                    self.check_free(&self.watch.guard(runner.api().instance(uid)).await?, origin)?;
                }
                let turn = runner.lock(uid, self.watch).await?;
                if turn.instance().is_deleted {
                    continue;
                }
                self.check_free(turn.instance(), origin)?;
                return Ok((turn, origin));
            }
            if named.holder.is_some() {
                // A refused record holds the name, and those before it hold theirs.
                generation = generation.max(named.last_generation + 1);
            }
            let (name, descr) = names::record_name(self.name, generation);
            match runner
                .create_record(service, &name, &descr, self.watch)
                .await
            {
                Err(error) if error.kind() == ErrorKind::NameTaken => {
                    if generation > 1 || self.is_held_by_the_dead().await? {
                        generation = generation.max(named.last_generation) + 1;
                    }
                }
                made => return Ok((made?, Origin::New)),
            }
        }
        let cause = format!(
            "the platform refuses the name {:?} as not unique",
            self.name
        );
        Err(Error::new(ErrorKind::NameTaken, cause).at(super::NAME))
    }

    /// Whether `error`, with which `create` ended before any job, refuses the record and no value.
    pub async fn is_refused(
        &self,
        turn: &Lock,
        origin: Origin,
        create: &dyn Request,
        error: &Error,
    ) -> Result<bool> {
        if origin == Origin::New
            || error.kind() != ErrorKind::Rejected
            || !error.attribute().is_empty()
        {
            return Ok(false);
        }
        let step = turn.reached();
        if !matches!(step, Reached::Check | Reached::Run) {
            return Ok(step == Reached::Draft);
        }
        let live = turn.instance();
        let last_job = self.last_job(live).await?;
        if last_job.is_none() && names::real_name(live) != live.name {
            // A successor that never ran is as good as new, so a further one would fare no better.
            return Ok(false);
        }
        // A draft that passed the check has sound values.
        Ok(step == Reached::Run || turn.refuses_regardless(create, last_job, error).await?)
    }

    /// Leaves a refused record behind, so that the search goes on with a successor.
    pub fn give_up(&mut self, live: &Instance) {
        self.refused.push(live.uid);
        let message = format!(
            "The platform takes no create on the record {} ({}), so a new one takes its place. \
             Remove the old one in the portal.",
            live.name, live.uid
        );
        self.cx.warn("An empty record is left", message);
    }

    async fn last_job(&self, live: &Instance) -> Result<Option<OperationUid>> {
        let query = InstanceQuery {
            service: Some(live.service),
            search: Some(live.name.clone()),
            include_deleted: false,
            ..InstanceQuery::default()
        };
        let rows = self
            .watch
            .guard(list_all(self.cx.run().api()?, &query))
            .await?;
        let row = rows.iter().find(|row| row.uid == live.uid);
        Ok(row.and_then(|row| row.last_operation_uid))
    }

    /// Fails if `live` is somebody's, unless it may be adopted.
    pub fn check_free(&self, live: &Instance, origin: Origin) -> Result<()> {
        if origin != Origin::Found || self.adopts || !(live.is_created || live.busy) {
            return Ok(());
        }
        let status = if live.is_created {
            &live.status
        } else {
            "being created"
        };
        let cause = format!(
            "{} {:?} exists already ({}, {status}). To manage it, set {ADOPT} = true, or import it \
             by that id. Otherwise choose another {}.",
            self.resource.service.name,
            self.name,
            live.uid,
            super::NAME,
        );
        Err(Error::new(ErrorKind::NameTaken, cause)
            .at(super::NAME)
            .with_instance(live.uid))
    }

    /// After a refusal of the plain name: whether nothing alive holds it.
    async fn is_held_by_the_dead(&self) -> Result<bool> {
        let query = InstanceQuery {
            service: None,
            search: Some(self.name.to_owned()),
            include_deleted: false,
            ..InstanceQuery::default()
        };
        let mut rows = self
            .watch
            .guard(list_all(self.cx.run().api()?, &query))
            .await?;
        rows.retain(|row| {
            names::same_name(&row.name, self.name)
                && !row.is_deleted
                && !self.refused.contains(&row.uid)
        });
        let is_ours =
            |row: &crate::client::InstanceRow| row.service == self.resource.service.service_id;
        if let Some(row) = rows
            .iter()
            .find(|row| !is_ours(row) && !names::is_bare(row))
        {
            let cause = format!(
                "an instance of another service ({}, service {}) is called {:?}. Choose another {}.",
                row.uid,
                row.service,
                self.name,
                super::NAME
            );
            return Err(Error::new(ErrorKind::NameTaken, cause).at(super::NAME));
        }
        Ok(!rows.iter().any(is_ours))
    }
}
