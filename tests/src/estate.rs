//! Configurations of several resources, which tests of different subjects share.

use std::fs;

use serde_json::{Value, json};

use crate::{Cloud, Terraform, fixtures, hcl, parts, root};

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

/// The server `db` with the user `owner` and the database `shop`, each with a patch of its own.
pub fn server(tf: &Terraform, [server, user, database]: [Value; 3]) -> String {
    let part = |address: &str, mut attributes: Value, patch: Value| {
        attributes["postgres_id"] = "${nubes_postgres.db.id}".into();
        fixtures::merge(&mut attributes, &patch);
        hcl::resource(address, &attributes)
    };
    let owner = "${nubes_postgres_user.it.username}";
    fixtures::of("postgres").block(&tf.cloud, "db", server)
        + &part(
            "nubes_postgres_user.it",
            json!({"username": "owner", "role": "ddl_user"}),
            user,
        )
        + &part(
            "nubes_postgres_database.it",
            json!({"db_name": "shop", "db_owner": owner}),
            database,
        )
}

/// The server `shop` with the fixtures' user and database, which both get `flags`.
pub fn shop(cloud: &Cloud, server: Value, flags: Value) -> String {
    let part = |kind, mut patch: Value| {
        patch["postgres_id"] = "${nubes_postgres.shop.id}".into();
        fixtures::merge(&mut patch, &flags);
        let mut attributes = parts::of(kind).attributes(cloud);
        fixtures::merge(&mut attributes, &patch);
        hcl::resource(&parts::of(kind).address(), &attributes)
    };
    let owner = json!({"db_owner": "${nubes_postgres_user.it.username}"});
    fixtures::of("postgres").block(cloud, "shop", server)
        + &part("postgres_user", json!({}))
        + &part("postgres_database", owner)
}
