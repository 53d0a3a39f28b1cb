//! The plan phase and the apply phase, each in a process of its own.

use std::collections::HashMap;
use std::sync::Arc;

use nubes_sdk::Result;
use nubes_sdk::unstable::resource::decide::Fate;
use nubes_sdk::unstable::resource::{InPlace, Intent, PRIVATE, Plan, Presence, Run};
use nubes_sdk::unstable::value::{Lookup, Object, Value};

use super::{Stack, Stored};
use crate::faults::world::Block;

/// A saved plan.
#[derive(Default)]
pub struct Saved {
    /// The blocks that change.
    pub planned: Vec<Planned>,
    /// The objects that are destroyed and not replaced, in that order.
    pub surplus: Vec<(Stored, Option<Fate>)>,
}

pub struct Planned {
    pub block: Block,
    pub prior: Option<Stored>,
    pub plan: Plan,
    pub replaces: bool,
}

impl Stack {
    /// Refreshes and plans.
    pub async fn plan(&mut self, blocks: &[Block]) -> Result<Saved> {
        let (run, mut saved, mut ids) = (self.run(), Saved::default(), HashMap::new());
        self.refresh_in(&run).await?;
        self.order = blocks.iter().map(|it| it.label.clone()).collect();
        for block in blocks {
            let block = block.clone();
            let planned = self.plan_block(&run, block, &ids).await?;
            let (prior, state) = (planned.prior.as_ref(), &planned.plan.state);
            ids.insert(planned.block.label.clone(), state.at("id").clone());
            if planned.replaces || prior.is_none_or(|it| set_in(&it.state) != set_in(state)) {
                saved.planned.push(planned);
            }
        }
        let is_surplus = |it: &&Stored| it.deposed || !ids.contains_key(&it.label);
        for old in self.stored.iter().rev().filter(is_surplus) {
            let (ty, entry) = (self.ty(old.kind), old.serial.to_string());
            let fate = self.call(&run, async |cx| {
                let intent = Intent::Destroy(self.on_destroy);
                (ty.plan_delete(&cx.for_entry(&entry), &old.state, &intent)).await
            });
            saved.surplus.push((old.clone(), fate.await?));
        }
        Ok(saved)
    }

    /// A replacement is planned twice: as an update, then as a create with no prior state.
    async fn plan_block(&self, run: &Arc<Run>, block: Block, ids: &Ids) -> Result<Planned> {
        let (ty, prior) = (self.ty(block.kind), self.find(&block.label).cloned());
        let sound = prior.as_ref().filter(|it| !it.tainted).map(|it| &it.state);
        let (plan, replaces) = self
            .call(run, async |cx| {
                let cx = &cx.for_entry(&block.label);
                let plan = ty.plan(cx, sound, &self.config(&block, sound, ids)).await?;
                let must = !plan.replace.is_empty() && plan.in_place != InPlace::Always;
                let Some(old) = sound.filter(|_| must || block.is_forced) else {
                    return Ok((plan, prior.as_ref().is_some_and(|it| it.tainted)));
                };
                cx.run().ledger.withdraw(&block.label);
                let config = self.config(&block, None, ids);
                let plan = ty.plan(&cx.replacing(), None, &config).await?;
                let intent = Intent::Replace(plan.outline.clone());
                let fate = ty.plan_delete(cx, &ty.def().outline(old), &intent).await;
                fate.map(|_| (plan, true))
            })
            .await?;
        Ok(Planned {
            block,
            prior,
            plan,
            replaces,
        })
    }

    /// Applies a saved plan, up to the first error.
    pub async fn carry_out(&mut self, saved: Saved) -> Result<()> {
        let (run, mut last) = (self.run(), Vec::new());
        for (old, fate) in saved.surplus {
            let intent = fate.map_or(Intent::Destroy(self.on_destroy), Intent::Planned);
            match self.destroys_first && !old.deposed {
                true => self.delete(&run, &old, &intent).await?,
                false => last.push((old, intent)),
            }
        }
        for planned in saved.planned {
            if let Some(old) = planned.prior.clone().filter(|_| planned.replaces) {
                let intent = Intent::Replace(planned.plan.outline.clone());
                match self.creates_first {
                    true => last.insert(0, (old, intent)),
                    false => self.delete(&run, &old, &intent).await?,
                }
            }
            self.apply_block(&run, planned).await?;
        }
        for (old, intent) in last {
            self.delete(&run, &old, &intent).await?;
        }
        Ok(())
    }

    /// Plans again, now that all is known, and holds both answers to what was promised.
    async fn apply_block(&mut self, run: &Arc<Run>, planned: Planned) -> Result<()> {
        let (block, ty) = (&planned.block, self.ty(planned.block.kind));
        let prior = planned.prior.as_ref().filter(|_| !planned.replaces);
        let before = prior.map(|it| &it.state);
        let current = self.stored.iter().filter(|it| !it.deposed);
        let ids = Ids::from_iter(current.map(|it| (it.label.clone(), it.state.at("id").clone())));
        let applied = self.call(run, async |cx| {
            let (cx, config) = (cx.for_entry(&block.label), self.config(block, before, &ids));
            let plan = ty.plan(&cx.quiet(), before, &config).await?;
            // The provider refuses in the same way, where an update turns out to be a replacement.
            if !plan.replace.is_empty() && plan.in_place == InPlace::Never {
                return Err(nubes_sdk::Error::invalid("id", "plan again").into());
            }
            assert_kept(&planned.plan.state, &plan.state, "the second plan");
            let config = self.config(block, None, &ids);
            let applied = ty.apply(&cx, before, &plan.state, &config).await;
            applied.inspect(|state| assert_kept(&plan.state, state, "the apply"))
        });
        let applied = applied.await;
        *self.told.lock().unwrap() += &format!("{:?} {:?}\n", planned.plan, applied.as_ref().err());
        let (state, outcome) = match applied {
            Ok(state) => (Some(state), Ok(())),
            Err(failure) => (failure.state, Err(failure.error)),
        };
        let Some(state) = state else {
            return outcome;
        };
        self.serial += 1;
        let stored = Stored {
            kind: block.kind,
            label: block.label.clone(),
            state,
            tainted: prior.is_none() && outcome.is_err(),
            deposed: false,
            serial: self.serial,
        };
        let is_current = |it: &Stored| it.label == block.label && !it.deposed;
        match self.stored.iter().position(is_current) {
            Some(place) if prior.is_some() => self.stored[place] = stored,
            Some(place) => {
                self.stored[place].deposed = true;
                self.stored.insert(place, stored);
            }
            None => self.stored.push(stored),
        }
        // What others live in comes before them, also when it was made again.
        let place = |it: &Stored| self.order.iter().position(|label| *label == it.label);
        self.stored
            .sort_by_key(|it| place(it).unwrap_or(usize::MAX));
        outcome
    }

    async fn delete(&mut self, run: &Arc<Run>, old: &Stored, intent: &Intent) -> Result<()> {
        let ty = self.ty(old.kind);
        self.call(run, async |cx| ty.delete(cx, &old.state, intent).await)
            .await?;
        self.stored.retain(|it| it.serial != old.serial);
        Ok(())
    }

    /// The configuration that a provider is given: with ids for references, and with the `prior`
    /// value of all that is ignored.
    fn config(&self, block: &Block, prior: Option<&Object>, ids: &Ids) -> Object {
        let mut config = block.config.clone();
        for value in config.values_mut() {
            let address = value.as_str().and_then(|it| it.strip_prefix("${"));
            if let Some(label) = address.and_then(|it| it.split('.').nth(1)) {
                *value = ids[label].clone();
            }
        }
        let Some(prior) = prior else {
            return config;
        };
        for path in &block.ignored {
            match path.split_once('.') {
                None if path == "all" => {
                    let inputs = self.ty(block.kind).schema().attributes.iter();
                    let inputs = inputs.filter(|it| it.presence != Presence::Computed);
                    config =
                        (inputs.map(|it| (it.name.clone(), prior.at(&it.name).clone()))).collect();
                }
                None => drop(config.insert(path.clone(), prior.at(path).clone())),
                // A path must lead through objects on both sides.
                Some((name, member)) => {
                    if let (Some(Value::Object(members)), Value::Object(old)) =
                        (config.get_mut(name), prior.at(name))
                        && let Some(old) = old.get(member)
                    {
                        members.insert(member.to_owned(), old.clone());
                    }
                }
            }
        }
        config
    }
}

/// The id of each resource, by label.
type Ids = HashMap<String, Value>;

/// The attributes that are not null.
fn set_in(state: &Object) -> Vec<(&String, &Value)> {
    state.iter().filter(|(_, value)| !value.is_null()).collect()
}

/// Terraform's check for an inconsistent provider: what was known stays as it was.
fn assert_kept(promised: &Object, actual: &Object, by: &str) {
    for name in promised.keys().chain(actual.keys()) {
        match (promised.at(name), actual.at(name)) {
            _ if name == PRIVATE => {}
            (Value::Object(promised), Value::Object(actual)) => assert_kept(promised, actual, by),
            (promised, _) if !promised.is_known() => {}
            (promised, actual) => assert_eq!(promised, actual, "{by} changed {name}"),
        }
    }
}
