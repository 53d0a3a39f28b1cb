//! Creating an instance, adopting one, and finishing a create that was cut short.

use super::record::{Origin, Records};
use super::update::{check_health, has_work};
use super::{InstanceType, NAME, SUSPENDED, UNFINISHED};
use crate::client::Instance;
use crate::operation::{Lock, Payload, Reached, When};
use crate::resource::controls::{self, ADOPT, ID};
use crate::resource::{Applied, Context, Failure, Slot};
use crate::value::{Lookup, Object, Value};
use crate::{Error, InstanceUid, Result};

impl InstanceType {
    /// Brings the configured instance about. `unfinished` is the state of an earlier try.
    pub(super) async fn provision(
        &self,
        cx: &Context,
        unfinished: Option<&Object>,
        config: &Object,
        planned: &Object,
    ) -> Applied {
        let own = unfinished
            .map(|state| controls::uid_at(state, ID))
            .transpose()?;
        let mut owned = own;
        let handover = &cx.run().handover;
        let error = match self.bring_about(cx, config, &mut owned).await {
            Ok(turn) => {
                own.into_iter()
                    .chain([turn.instance().uid])
                    .for_each(|uid| handover.forget(uid));
                let state = self
                    .settle(cx, &Object::new(), planned, turn.instance())
                    .await;
                // Only now is the id known. A rival that is planned later in this run gets the error.
                self.claim(cx, &state, &self.params.wanted(cx, config)).ok();
                return Ok(state);
            }
            Err(error) => error,
        };
        // What only a note made ours is still in the state under the object that we replace.
        let Some(uid) = owned.filter(|uid| own.is_some() || !handover.is_noted(*uid)) else {
            return Err(error.into());
        };
        handover.note(uid);
        let mut state = controls::settle(planned, &Object::new());
        for slot in self
            .params
            .slots()
            .filter(|slot| slot.field.create.is_none())
        {
            slot.set(&mut state, Value::Null);
        }
        state.insert(ID.to_owned(), uid.to_string().into());
        state.insert(UNFINISHED.to_owned(), true.into());
        let error = error.with_instance(uid).map_message(|cause| {
            format!("{cause}\nThe next apply goes on with the same instance, {uid}.")
        });
        Err(Failure {
            error,
            state: Some(self.after_failure(cx, state).await),
        })
    }

    /// `owned` is set as soon as there is a record that is this resource's, whatever follows.
    async fn bring_about(
        &self,
        cx: &Context,
        config: &Object,
        owned: &mut Option<InstanceUid>,
    ) -> Result<Lock> {
        let wanted = self
            .params
            .resolve(cx, &self.params.wanted(cx, config))
            .await?;
        let mut records = Records {
            resource: self,
            cx,
            watch: &controls::watch(cx, config),
            name: &config.at(NAME).to_text(),
            adopts: config.at(ADOPT).is_true(),
            own: *owned,
            refused: Vec::new(),
        };
        let create = Payload {
            values: self.params.for_create(&wanted),
            when: When::If(&|live| Ok(!live.is_created)),
            ..self.payload(cx, "create")?
        };
        let (mut turn, created) = loop {
            let (mut turn, origin) = records.next().await?;
            let uid = turn.instance().uid;
            let mut own = || {
                *owned = Some(uid);
                cx.run().handover.hold(uid);
            };
            if origin == Origin::Ours {
                own();
            }
            let outcome = turn.run(&create).await;
            if turn.reached() == Reached::Job {
                own();
                outcome?;
                break (turn, true);
            }
            if outcome.is_err() {
                // Another process may have taken the record. A failed read leaves the last one.
                turn.refresh().await.ok();
            }
            let live = turn.instance();
            let in_use = live.is_created
                || live.in_progress
                || (live.busy && turn.reached() == Reached::Wait);
            if in_use && origin != Origin::Ours {
                // Whoever runs the create, it is not this call.
                records.check_free(live, Origin::Found)?;
            }
            let Err(error) = outcome else {
                break (turn, false);
            };
            if in_use {
                return Err(error);
            }
            own();
            if !records.is_refused(&turn, origin, &create, &error).await? {
                return Err(error);
            }
            records.give_up(turn.instance());
        };
        let changes = if created {
            check_health(turn.instance())?;
            self.params
                .only(&wanted, |slot| slot.field.create.is_none())
        } else {
            self.changes_to_adopt(cx, &wanted, turn.instance())?
        };
        let suspended = config.at(SUSPENDED).is_true();
        let modify = self.modification(cx, changes, &wanted)?;
        // An adoption that is refused here holds nothing.
        let must_modify = has_work(modify.as_ref(), turn.instance())?;
        cx.run().handover.hold(turn.instance().uid);
        self.wake(cx, &mut turn, must_modify, !suspended).await?;
        if let Some(modify) = modify {
            turn.run(&modify).await?;
        }
        if !turn.instance().is_suspended() {
            check_health(turn.instance())?;
        }
        self.set_power(cx, &mut turn, suspended).await?;
        Ok(turn)
    }

    /// What to modify on an instance that exists. A differing create-only value is an error.
    fn changes_to_adopt(&self, cx: &Context, wanted: &Object, live: &Instance) -> Result<Object> {
        let actual = self.params.live(live);
        let fixed = self
            .differences(wanted, live)
            .filter(|slot| !slot.field.is_modifiable());
        Error::all(fixed.map(|slot| {
            slot.fixed_difference(slot.of(wanted), slot.of(&actual))
                .with_instance(live.uid)
        }))?;
        // A disk that grew by itself must not stand in the way of a thaw.
        Ok(self.params.only(wanted, |slot| {
            let shrinks = slot
                .field
                .check_growth(slot.of(wanted), slot.of(&actual), &slot.place());
            for error in &shrinks {
                cx.warn_at(error.attribute(), "Left at its size", error.message());
            }
            slot.field.is_modifiable() && shrinks.is_empty()
        }))
    }

    /// The slots in which `live` is known to differ from `wanted`.
    pub(super) fn differences<'a>(
        &'a self,
        wanted: &'a Object,
        live: &Instance,
    ) -> impl Iterator<Item = Slot<'a>> + use<'a> {
        let live = self.params.live(live);
        self.params.slots().filter(move |slot| {
            let (field, wanted) = (slot.field, slot.of(wanted));
            let actual = field.unmask(slot.of(&live), wanted);
            (field.is_modifiable() || !actual.is_null()) && !field.matches(wanted, &actual)
        })
    }
}
