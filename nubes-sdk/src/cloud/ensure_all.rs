//! Many resources at once, each after those that it refers to.

use std::collections::HashMap;

use super::client::Client;
use super::order;
use super::resource::Resource;
use super::target::Target;
use crate::model::Spec;
use crate::resource::links::{named_in, to_siblings};
use crate::resource::{Definition, Engine, InstanceType, ResourceType};
use crate::value::Lookup;
use crate::{Error, Result, ServiceId};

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

/// What a resource has to do with, by lower-case name or id.
#[derive(Default)]
struct Links {
    /// Its own name, if it is an instance.
    own: Option<String>,
    /// The instances that it names.
    named: Vec<String>,
    /// Its name as `parent/list/name`, if it is a sub-resource.
    part: Option<String>,
    /// The other sub-resources that it names, in the same form.
    siblings: Vec<String>,
}

impl Links {
    /// A spec of no known type has none, and fails when its turn comes.
    fn of(engine: &Engine, spec: &Spec) -> Self {
        let id = spec.type_name().parse().ok().map(ServiceId);
        match (id, engine.get(spec.type_name())) {
            (None, Ok(ty)) => Self::by_type(ty.def(), spec),
            (None, Err(_)) => Self::default(),
            (Some(id), _) => match engine.catalog().service_by_id(id) {
                Some(service) => Self::by_type(InstanceType::new(service.clone()).def(), spec),
                None => Self::by_text(spec),
            },
        }
    }

    fn by_type(def: &Definition, spec: &Spec) -> Self {
        let attributes = spec.attributes();
        let values = def.fields.values(attributes);
        let named = named_in(def, attributes);

        let anchor = attributes.at(&def.anchor.attribute).to_text();
        let key = |list: &str, name: &str| format!("{anchor}/{list}/{name}").to_lowercase();
        let siblings = to_siblings(def, &values).into_iter();
        Self {
            own: spec.name().map(str::to_lowercase),
            named: named.iter().map(|it| it.to_lowercase()).collect(),
            part: def
                .list
                .as_ref()
                .zip(def.name_in(&values))
                .map(|(list, name)| key(list, &name)),
            siblings: siblings.map(|it| key(it.list, &it.name)).collect(),
        }
    }

    /// Only the platform can describe its service, so any text in it may be a name.
    fn by_text(spec: &Spec) -> Self {
        let texts = spec.attributes().values().flat_map(|it| it.scalars());
        let own = spec.name().map(str::to_lowercase);
        let texts = texts.map(|it| it.to_lowercase());
        Self {
            named: texts.filter(|it| Some(it) != own.as_ref()).collect(),
            own,
            ..Self::default()
        }
    }
}

/// What each entry waits for. That is always something placed before it, so there is no cycle.
fn waits_for(links: &[Links]) -> Vec<Vec<usize>> {
    let mut owners = HashMap::<&str, Vec<usize>>::new();
    for (index, entry) in links.iter().enumerate() {
        if let Some(name) = entry.own.as_ref().or(entry.part.as_ref()) {
            owners.entry(name).or_default().push(index);
        }
    }
    let needs = links.iter().map(|entry| {
        let names = entry.named.iter().chain(&entry.siblings);
        let found = names.filter_map(|name| owners.get(name.as_str()));
        found.flatten().copied().collect()
    });
    let mut waits_for = vec![Vec::new(); links.len()];
    let mut latest = HashMap::new();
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
