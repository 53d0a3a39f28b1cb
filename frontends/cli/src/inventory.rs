//! `nubes inventory`: what Ansible expects of an inventory script.

use anyhow::Result;
use nubes_sdk::unstable::tools::account::{self, Machine};
use serde_json::{Value, json};

use crate::ls::Filters;
use crate::{Online, output};

pub const HELP: &str = "\
It lists the running machines, unless it is given --status.

Example, as an executable file for `ansible -i`:
  #!/bin/sh
  exec nubes inventory 'dev-*' \"$@\"";

#[derive(clap::Args)]
pub struct Args {
    /// Names, UUIDs or globs, such as 'dev-*'
    #[arg(value_name = "NAME", default_value = "*")]
    patterns: Vec<String>,
    #[command(flatten)]
    filters: Filters,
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
    args.filters.status.get_or_insert("running".to_owned());
    let mut inventory = json!({"_meta": {"hostvars": {}}, "nubes": {"hosts": []}});
    for machine in account::machines(&client, &args.filters.on(&args.patterns)).await? {
        let Machine {
            id,
            name,
            internal_ip,
            external_ip,
            user,
            containers,
        } = machine;
        let external = external_ip.as_ref().filter(|_| !args.internal);
        let Some(address) = external.or(internal_ip.as_ref()) else {
            output::warning(format_args!("{name} is left out, as it reports no address"));
            continue;
        };
        let mut variables = json!({
            "ansible_host": address,
            "nubes_id": id,
            "nubes_name": text(&name),
            "nubes_internal_ip": internal_ip,
            "nubes_external_ip": external_ip,
        });
        if let Some(user) = user {
            variables["ansible_user"] = text(&user);
        }
        let hosts = &mut inventory["_meta"]["hostvars"];
        let is_plain = name
            .chars()
            .all(|it| it.is_alphanumeric() || "-_.".contains(it));
        let host = if is_plain && hosts.get(&name).is_none() {
            name
        } else {
            id.to_string()
        };
        hosts[&host] = variables;
        let groups = containers.iter().map(|it| {
            format!("{}_{}", it.service, it.name).replace(|it: char| !it.is_alphanumeric(), "_")
        });
        for group in groups.chain(["nubes".to_owned()]) {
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

/// Ansible would evaluate text with braces as a template.
fn text(text: &str) -> Value {
    match text.contains('{') {
        true => json!({"__ansible_unsafe": text}),
        false => text.into(),
    }
}
