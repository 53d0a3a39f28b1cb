//! A configuration with a bit of everything, for counting and timing its plan.

use std::fs;

use serde_json::json;

use crate::{Terraform, fixtures, hcl, root};

/// The example's chain from an organization to a machine, with its three modifiers.
pub fn network() -> String {
    fs::read_to_string(root().join("examples/terraform/main.tf")).unwrap()
}

/// Applies [`network`], a zone, an S3 account and, for each of `teams`, a PostgreSQL server with
/// two users and a database, and five DNS records. The zone and the account are referred to by name.
pub fn applied(teams: usize) -> Terraform {
    let tf = Terraform::new();
    let shared = ["zones_v2", "s3"].map(|service| fixtures::of(service).hcl(json!({})));
    let shared = network() + &shared.concat();
    tf.write(&shared).apply();
    tf.write(shared + &String::from_iter((0..teams).map(team)));
    tf.apply();
    tf
}

fn team(number: usize) -> String {
    let label = format!("team{number}");
    let block = |kind: &str, body| hcl::resource(&format!("nubes_{kind}.{label}"), &body);
    let by_name = |service| fixtures::of(service).attributes(&|target| target.name());
    let id = format!("${{nubes_postgres.{label}.id}}");

    let mut server = by_name("postgres");
    server["resource_name"] = format!("db-{number:03}").into();
    let users = json!({"count": 2, "postgres_id": id, "username": "user${count.index}", "role": "ddl_user"});
    let owner = format!("${{nubes_postgres_user.{label}[0].username}}");
    let database = json!({"postgres_id": id, "db_name": "shop", "db_owner": owner});
    let mut records = by_name("dnsrecord");
    let name = format!("{label}-${{count.index}}");
    fixtures::merge(
        &mut records,
        &json!({"count": 5, "resource_name": name, "record_name": name}),
    );
    [
        block("postgres", server),
        block("postgres_user", users),
        block("postgres_database", database),
        block("dnsrecord", records),
    ]
    .concat()
}
