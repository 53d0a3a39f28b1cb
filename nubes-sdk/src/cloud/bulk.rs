//! Many resources at once, each after those that it refers to.

use std::collections::HashMap;

use futures_util::future::join_all;
use tokio::sync::{Semaphore, SetOnce};

use super::client::Client;
use super::resource::Resource;
use super::target::Target;
use crate::model::Spec;
use crate::resource::own::{ID, NAME};
use crate::resource::{AttributeType, Engine};
use crate::value::{Kind, Place};
use crate::{Error, Result};

/// How many resources are worked on at a time, as in Terraform.
const PARALLELISM: usize = 10;

impl Client {
    /// [`Client::ensure`] for each of `specs`, ten at a time. The results are in the same order.
    ///
    /// A resource waits for an instance in the list that it names. Sub-resources and the like that
    /// name one instance run in the order of the list, and so does what names that instance after
    /// them. If one fails, those that wait for it are not tried, and all others go on.
    pub async fn ensure_all(&self, specs: &[Spec]) -> Vec<Result<Resource>> {
        let engine = match self.engine() {
            Ok(engine) => engine,
            Err(error) => return vec![Err(error); specs.len()],
        };
        let links: Vec<Links> = specs.iter().map(|spec| Links::of(engine, spec)).collect();
        let (run, slots) = (self.new_run(), Semaphore::new(PARALLELISM));
        let failures: Vec<SetOnce<Option<Error>>> = specs.iter().map(|_| SetOnce::new()).collect();
        let attempt = async |index: usize, waits_for: Vec<usize>| {
            let spec = &specs[index];
            for earlier in waits_for {
                if let Some(error) = failures[earlier].wait().await {
                    let cause = format!("{spec} was not tried, because {} failed", specs[earlier]);
                    return Err(Error::new(error.kind(), cause));
                }
            }
            let _slot = slots.acquire().await;
            let cx = self.call_in(run.clone());
            Target::new(engine, &cx.for_entry(&index.to_string()), spec)
                .await?
                .ensure()
                .await
        };
        let mut work = Vec::new();
        for (index, (waits_for, failure)) in order(&links).into_iter().zip(&failures).enumerate() {
            let attempt = Box::pin(attempt(index, waits_for));
            work.push(async move {
                let result = attempt.await;
                failure.set(result.as_ref().err().cloned()).ok();
                result
            });
        }
        join_all(work).await
    }
}

/// The instances that a resource has to do with, by lower-case name or id.
#[derive(Default)]
struct Links {
    /// Its own name, if it is an instance.
    own: Option<String>,
    named: Vec<String>,
}

impl Links {
    fn of(engine: &Engine, spec: &Spec) -> Self {
        let mut links = Self {
            own: spec.attribute(NAME).as_str().map(str::to_lowercase),
            named: Vec::new(),
        };
        let attributes = engine.get(spec.type_name()).into_iter();
        for attribute in attributes.flat_map(|ty| &ty.schema().attributes) {
            let (name, value) = (attribute.name.as_str(), spec.attribute(&attribute.name));
            if let Some(field) = &attribute.field {
                field.walk(
                    &field.normalize(value),
                    &Place::of(field),
                    &mut |part, value, _| {
                        if matches!(part.kind, Kind::Reference(_)) {
                            links.named.extend(value.as_str().map(str::to_lowercase));
                        }
                    },
                );
            } else if links.own.is_none()
                && matches!(attribute.ty, AttributeType::String)
                && ![ID, "operation_timeout", "log_level"].contains(&name)
            {
                links.named.extend(value.as_str().map(str::to_lowercase));
            }
        }
        links
    }
}

/// What each entry waits for. That is always something placed before it, so there is no cycle.
fn order(links: &[Links]) -> Vec<Vec<usize>> {
    let owners = links.iter().enumerate().rev();
    let owners: HashMap<&str, usize> = owners
        .filter_map(|(index, entry)| Some((entry.own.as_deref()?, index)))
        .collect();
    let (mut waits_for, mut met) = (vec![Vec::new(); links.len()], vec![false; links.len()]);
    let mut latest = HashMap::new();
    let mut stack: Vec<(usize, bool)> = (0..links.len()).rev().map(|at| (at, false)).collect();
    while let Some((index, ready)) = stack.pop() {
        let Links { own, named } = &links[index];
        if ready {
            let concerned = own.iter().chain(named);
            waits_for[index] = concerned
                .filter_map(|name| latest.get(name).copied())
                .collect();
            let changed = if own.is_some() { own.as_slice() } else { named };
            latest.extend(changed.iter().map(|name| (name, index)));
        } else if !std::mem::replace(&mut met[index], true) {
            stack.push((index, true));
            let needed = named.iter().filter_map(|name| owners.get(name.as_str()));
            stack.extend(needed.map(|owner| (*owner, false)));
        }
    }
    waits_for
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(own: Option<&str>, named: &[&str]) -> Links {
        Links {
            own: own.map(str::to_owned),
            named: named.iter().map(|name| (*name).to_owned()).collect(),
        }
    }

    #[test]
    fn parts_follow_their_instance_and_each_other_and_strangers_wait_for_nothing() {
        let links = [
            entry(None, &["db"]),
            entry(Some("db"), &["elsewhere"]),
            entry(None, &["db"]),
            entry(Some("cache"), &["elsewhere"]),
            entry(Some("app"), &["db"]),
        ];
        assert_eq!(order(&links), [vec![1], vec![], vec![0], vec![], vec![2]]);
    }

    #[test]
    fn instances_that_name_each_other_do_not_wait_for_ever() {
        let links = [entry(Some("a"), &["b", "a"]), entry(Some("b"), &["a"])];
        assert_eq!(order(&links), [vec![1], vec![]]);
    }
}
