//! Many resources at once, each after those that it refers to.

use std::collections::HashMap;

use super::client::Client;
use super::order;
use super::resource::Resource;
use super::target::Target;
use crate::model::Spec;
use crate::resource::own::{ID, NAME};
use crate::resource::{AttributeType, Engine, Role};
use crate::value::{Kind, Place};
use crate::{Error, Result};

/// How many resources are worked on at a time, as in Terraform.
const PARALLELISM: usize = 10;

impl Client {
    /// [`Client::ensure`] for each of `specs`, ten at a time. The results are in the same order.
    ///
    /// A resource waits for what it names in the list, as a database does for its server and its
    /// owner. Otherwise the sub-resources and modifiers of one instance keep the order of the list,
    /// and so does what names that instance after them. If one fails, those that wait for it are
    /// not tried, and all others go on.
    ///
    /// ```no_run
    /// # async fn example(client: nubes_sdk::Client) -> nubes_sdk::Result<()> {
    /// use nubes_sdk::{AsSpec, services::PostgresUser};
    ///
    /// let user = |name| PostgresUser::builder().postgres_id("main").username(name).role("ddl_user");
    /// let users = ["app", "clerk"].map(|name| user(name).build().as_spec());
    /// for result in client.ensure_all(&users).await {
    ///     println!("{}", result?.id());
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn ensure_all(&self, specs: &[Spec]) -> Vec<Result<Resource>> {
        let engine = match self.engine() {
            Ok(engine) => engine,
            Err(error) => return vec![Err(error); specs.len()],
        };
        let links: Vec<Links> = specs.iter().map(|spec| Links::of(engine, spec)).collect();
        let run = &self.new_run();
        let ensure = |index: usize, earlier: Vec<(usize, Result<Resource>)>| async move {
            let spec = &specs[index];
            for (other, result) in earlier {
                if let Err(error) = result {
                    let cause = format!("{spec} was not tried, because {} failed", specs[other]);
                    return Err(Error::new(error.kind(), cause));
                }
            }
            let cx = self.call_in(run.clone());
            Target::new(engine, &cx.for_entry(&index.to_string()), spec)
                .await?
                .ensure()
                .await
        };
        order::each(&waits_for(&links), PARALLELISM, ensure).await
    }
}

/// The instances that a resource has to do with, by lower-case name or id.
#[derive(Default)]
struct Links {
    /// Its own name, if it is an instance.
    own: Option<String>,
    named: Vec<String>,
    /// A sub-resource's type, and its name as `parent/name`.
    part: Option<(String, String)>,
    /// Its other values in the same form, since any may be the name of a sibling.
    siblings: Vec<String>,
}

impl Links {
    fn of(engine: &Engine, spec: &Spec) -> Self {
        let mut links = Self {
            own: spec.attribute(NAME).as_str().map(str::to_lowercase),
            ..Self::default()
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
        let ty = engine.get(spec.type_name()).ok();
        if let Some(def) = ty
            .map(|it| it.def())
            .filter(|it| it.role == Role::SubResource)
        {
            let parent = spec.attribute(&def.anchor.attribute).to_text();
            let key = |name: &String| format!("{parent}/{name}").to_lowercase();
            let values = def.fields.values(spec.attributes());
            let mut others = Vec::from_iter(def.fields.all());
            if let Some(name) = def.identity.last() {
                others.retain(|it| it.code != name.code);
                links.part = Some((def.name.clone(), key(&values.get(name).to_text())));
            }
            let texts = others.iter().flat_map(|it| values.get(it).scalars());
            links.siblings = texts.map(|it| key(&it)).collect();
        }
        links
    }

    fn type_name(&self) -> Option<&String> {
        Some(&self.part.as_ref()?.0)
    }
}

/// What each entry waits for. That is always something placed before it, so there is no cycle.
fn waits_for(links: &[Links]) -> Vec<Vec<usize>> {
    let mut owners = HashMap::<&str, Vec<usize>>::new();
    for (index, entry) in links.iter().enumerate() {
        if let Some(name) = entry.own.as_ref().or(entry.part.as_ref().map(|it| &it.1)) {
            owners.entry(name).or_default().push(index);
        }
    }
    let needs = links.iter().map(|entry| {
        let names = entry.named.iter().chain(&entry.siblings);
        let found = names.filter_map(|name| owners.get(name.as_str())).flatten();
        let is_peer =
            |other: usize| entry.part.is_some() && links[other].type_name() == entry.type_name();
        found.copied().filter(|other| !is_peer(*other)).collect()
    });
    let (mut waits_for, mut latest) = (vec![Vec::new(); links.len()], HashMap::new());
    for index in order::sorted(&Vec::from_iter(needs)) {
        let Links { own, named, .. } = &links[index];
        let concerned = own.iter().chain(named);
        waits_for[index] = concerned
            .filter_map(|name| latest.get(name).copied())
            .collect();
        let changed = if own.is_some() { own.as_slice() } else { named };
        latest.extend(changed.iter().map(|name| (name, index)));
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
            ..Links::default()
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
        assert_eq!(
            waits_for(&links),
            [vec![1], vec![], vec![0], vec![], vec![2]]
        );
    }

    #[test]
    fn instances_that_name_each_other_do_not_wait_for_ever() {
        let links = [entry(Some("a"), &["b", "a"]), entry(Some("b"), &["a"])];
        assert_eq!(waits_for(&links), [vec![1], vec![]]);
    }
}
