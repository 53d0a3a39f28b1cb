//! The account's machines: the instances of any service that has the output `internal_ip`.

use std::collections::{BTreeSet, HashMap};

use futures_util::future::join_all;

use super::reads::read_each;
use crate::client::{Instance, InstanceRow};
use crate::contract::{Catalog, OverlayEntry};
use crate::resource::links::text_at;
use crate::resource::outputs::shown_outputs;
use crate::resource::query::is_about_one_instance;
use crate::value::{Lookup, Value};
use crate::{Client, InstanceUid, Result, Selection, ServiceId};

const INTERNAL: &str = "internal_ip";

/// A machine, as far as one needs to know it to log in.
pub struct Machine {
    /// Its id.
    pub id: InstanceUid,
    /// Its display name.
    pub name: String,
    /// Whether another machine of the account has that name, be it selected or not.
    pub has_namesake: bool,
    /// Its address in its own network.
    pub internal_ip: Option<String>,
    /// Its address on the internet.
    pub external_ip: Option<String>,
    /// The user that it was made with.
    pub user: Option<String>,
    /// What it lies inside.
    pub containers: Vec<Container>,
}

/// An instance that holds machines.
#[derive(Clone)]
pub struct Container {
    /// Its service's name.
    pub service: String,
    /// Its display name.
    pub name: String,
    /// Its id.
    pub id: InstanceUid,
    /// Whether another instance of its service has that name, apart from punctuation.
    pub has_namesake: bool,
}

impl Container {
    /// Its service and its name as one identifier, such as `vapp_shop_1`.
    pub fn identifier(&self) -> String {
        identifier(&format!("{}_{}", self.service, self.name))
    }
}

fn identifier(name: &str) -> String {
    name.replace(|it: char| !it.is_alphanumeric(), "_")
}

/// The machines in `selection`. One that cannot be read is left out, with a warning.
pub async fn machines(client: &Client, selection: &Selection) -> Result<Vec<Machine>> {
    let cx = client.context();
    let catalog = client.engine()?.catalog();
    let mut rows = selection.read_without_ages(&cx, catalog).await?;
    rows.retain(|row| machine_overlay(catalog, row).is_some());

    // What has a name must not change with the selection, nor when one of two is suspended.
    let everything = Selection::new(["*"]);
    let mut machine_names: HashMap<String, usize> = HashMap::new();
    let mut identifiers: HashMap<(ServiceId, String), usize> = HashMap::new();
    for row in everything.read_without_ages(&cx, catalog).await? {
        *identifiers
            .entry((row.service, identifier(&row.name)))
            .or_default() += 1;
        if machine_overlay(catalog, &row).is_some() {
            *machine_names.entry(row.name).or_default() += 1;
        }
    }

    let reads = read_each(&cx, rows.iter(), "A machine is left out").await?;
    let readable = rows.iter().filter_map(|row| {
        let live = reads.get(&row.uid)?;
        Some((live, machine_overlay(catalog, row)?))
    });

    let all_outer = readable.clone().flat_map(|(live, it)| outer(live, it));
    let all_outer = BTreeSet::from_iter(all_outer);
    let outer_reads = join_all(all_outer.iter().map(|uid| cx.instance(*uid))).await;
    let mut containers = HashMap::new();
    for (id, read) in all_outer.into_iter().zip(outer_reads) {
        match read {
            Ok(live) => {
                if let Some(service) = catalog.service_by_id(live.service) {
                    let count = identifiers.get(&(live.service, identifier(&live.name)));
                    let container = Container {
                        service: service.name.clone(),
                        name: live.name.clone(),
                        id,
                        has_namesake: count > Some(&1),
                    };
                    containers.insert(id, container);
                }
            }
            Err(error) if is_about_one_instance(&error) => {
                let inside = readable
                    .clone()
                    .filter(|it| outer(it.0, it.1).contains(&id));
                let names = Vec::from_iter(inside.map(|(live, _)| live.name.as_str())).join(", ");
                let cause = format!("{id}, which holds {names}, cannot be read: {error}");
                cx.warn("A group is left out", cause);
            }
            Err(error) => return Err(error),
        }
    }

    let machines = readable.map(|(live, overlay)| {
        let outputs = shown_outputs(live, overlay, &Value::Null);
        let text = |value: &Value| Some(value.to_text()).filter(|it| !it.is_empty());
        let outer = outer(live, overlay).into_iter();
        Machine {
            id: live.uid,
            name: live.name.clone(),
            has_namesake: machine_names.get(&live.name) > Some(&1),
            internal_ip: text(outputs.at(INTERNAL)),
            external_ip: text(outputs.at("external_ip")),
            user: text(params(live).at("userLogin")),
            containers: outer
                .filter_map(|id| containers.get(&id).cloned())
                .collect(),
        }
    });
    Ok(machines.collect())
}

/// What the services overlay says of the service of `row`, if that is one of machines.
fn machine_overlay<'a>(catalog: &'a Catalog, row: &InstanceRow) -> Option<&'a OverlayEntry> {
    let overlay = &*catalog.service_by_id(row.service)?.overlay;
    overlay.outputs.contains_key(INTERNAL).then_some(overlay)
}

/// The instances that `live` lies inside.
fn outer(live: &Instance, overlay: &OverlayEntry) -> Vec<InstanceUid> {
    let params = params(live);
    let references = overlay.inside.iter().map(|path| text_at(&params, path));
    references
        .filter_map(|it| InstanceUid::parse(&it))
        .collect()
}

fn params(live: &Instance) -> Value {
    serde_json::Value::from(live.params.clone()).into()
}
