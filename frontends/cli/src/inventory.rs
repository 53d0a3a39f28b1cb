//! `nubes inventory`: what Ansible expects of an inventory script.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use nubes_sdk::InstanceUid;
use nubes_sdk::unstable::tools::account::{self, Machine};
use serde_json::{Value, json};

use crate::selection::Scope;
use crate::{Online, output};

/// The groups that every inventory has.
const OWN_GROUPS: [&str; 3] = ["all", "ungrouped", "nubes"];

pub const HELP: &str = "\
It lists the running machines, unless it is given --status.

Example, as an executable file for `ansible -i`:
  #!/bin/sh
  exec nubes inventory 'dev-*' \"$@\"";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    /// Connect to the internal address, also where there is an external one
    #[arg(long)]
    internal: bool,
    /// Print the whole inventory, which is the default
    #[arg(long)]
    list: bool,
    /// Print the variables of one host
    #[arg(long, conflicts_with = "list")]
    host: Option<String>,
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let (mut args, client) = (command.args, command.connection.client()?);
    args.scope
        .filters
        .status
        .get_or_insert("running".to_owned());
    let mut inventory = json!({"_meta": {"hostvars": {}}, "nubes": {"hosts": []}});
    let machines = account::machines(&client, &args.scope.selection()).await?;
    let groups = group_names(&machines);
    let reserved = HashSet::from_iter(groups.values().map(String::as_str).chain(OWN_GROUPS));
    for machine in &machines {
        let external = machine.external_ip.as_ref();
        let internal = machine.internal_ip.as_ref();
        let address = if args.internal {
            internal
        } else {
            external.or(internal)
        };
        let Some(address) = address else {
            let name = &machine.name;
            output::warning(format_args!("{name} is left out, as it reports no address"));
            continue;
        };
        let host = host_name(machine, &reserved);
        inventory["_meta"]["hostvars"][&host] = variables(machine, address);
        let own = machine.containers.iter().map(|it| groups[&it.id].as_str());
        for group in own.chain(["nubes"]) {
            match &mut inventory[group]["hosts"] {
                Value::Array(hosts) => hosts.push(json!(host)),
                none => *none = json!([host]),
            }
        }
    }
    match args.host {
        Some(host) => output::json(
            inventory["_meta"]["hostvars"]
                .get(host)
                .unwrap_or(&json!({})),
        ),
        None => output::json(&inventory),
    }
}

/// The group of each container. Where two would get one name neither does, so that a playbook never
/// runs on the machines of the other.
fn group_names(machines: &[Machine]) -> HashMap<InstanceUid, String> {
    let mut groups = HashMap::new();
    for container in machines.iter().flat_map(|it| &it.containers) {
        groups.entry(container.id).or_insert_with(|| {
            let plain = container.identifier();
            if !container.has_namesake {
                return plain;
            }
            let group = format!("{plain}_{}", &container.id.to_string()[..8]);
            output::warning(format_args!(
                "{:?} is the group {group}, as another {} would be {plain} too",
                container.name, container.service
            ));
            group
        });
    }
    groups
}

/// A machine's name, or its UUID if that name is not plain or is not its own alone.
fn host_name(machine: &Machine, groups: &HashSet<&str>) -> String {
    let Machine { id, name, .. } = machine;
    let rival = if machine.has_namesake {
        "another machine"
    } else if groups.contains(name.as_str()) {
        "a group"
    } else if output::is_plain(name) && InstanceUid::parse(name).is_none() {
        return name.clone();
    } else {
        return id.to_string();
    };
    output::warning(format_args!(
        "{name:?} is the host {id}, as {rival} has that name too"
    ));
    id.to_string()
}

fn variables(machine: &Machine, address: &str) -> Value {
    let mut variables = json!({
        "ansible_host": address,
        "nubes_id": machine.id,
        "nubes_name": text(&machine.name),
        "nubes_internal_ip": machine.internal_ip,
        "nubes_external_ip": machine.external_ip,
    });
    if let Some(user) = &machine.user {
        variables["ansible_user"] = text(user);
    }
    variables
}

/// Ansible would evaluate text with braces as a template.
fn text(text: &str) -> Value {
    match text.contains('{') {
        true => json!({"__ansible_unsafe": text}),
        false => text.into(),
    }
}
