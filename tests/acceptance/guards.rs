//! A delete takes nothing with it unasked, nothing is opened unasked, and a plan tells each loss.

use nubes_sandbox::{Body, Effect, RequestFault};
use nubes_sdk::unstable::resource::{contents, observe::AsOf};
use nubes_tests::{Cloud, Terraform, Value, fixtures, hcl, json, parts};

/// A server `db` with the user `owner` and the database `shop`.
fn server(tf: &Terraform, [server, user, database]: [Value; 3]) -> String {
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

#[test]
fn with_no_flag_a_destroy_deletes_exactly_the_disposable_types() {
    let (tf, none) = (Terraform::new(), json!({}));
    let (cloud, client) = (&tf.cloud, tf.cloud.client());
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let mut deleted = Vec::new();
    let mut destroy = |kind: String, id: String| {
        cloud.clear_logs();
        let spec = nubes_sdk::Spec::existing(&kind, &id);
        let outcome = runtime.block_on(client.destroy(spec, nubes_sdk::Destroy::Default));
        let jobs = cloud.take_jobs();
        if let Err(error) = outcome {
            assert!(
                error.kind() == nubes_sdk::ErrorKind::Protected && jobs.is_empty(),
                "{kind}: {error}"
            );
        }
        if jobs
            .iter()
            .any(|it| it.starts_with("delete") || it.starts_with("remove"))
        {
            deleted.push(kind);
        }
    };
    for part in parts::all() {
        part.seed(cloud, none.clone());
    }
    for part in parts::all().iter().rev() {
        // The platform itself keeps a user that owns a database.
        if part.kind() == "postgres_user" {
            cloud
                .run("postgres", "delete_database", json!({"dbName": "shop"}))
                .unwrap();
        }
        let name = if part.kind() == "vc_vdc_group_vdc" {
            cloud.uid(&part.name)
        } else {
            part.name.clone()
        };
        destroy(part.kind(), format!("{}/{name}", part.seed_parent(cloud)));
    }
    for fixture in fixtures::all() {
        let patch = match &*fixture.service {
            "vc_nsxt" => json!({"routedNetConfiguration": {"ipAddrPool": "10.99.0.0/24"}}),
            _ => none.clone(),
        };
        let lone = Terraform::new();
        lone.write(fixture.block(&lone.cloud, "lone", fixture.to_attributes(&patch)))
            .apply();
        lone.run(&["destroy", "-auto-approve"]);
        deleted.extend(
            lone.cloud
                .instance("lone")
                .unwrap()
                .deleted
                .then(|| fixture.service.clone()),
        );
    }
    deleted.sort();
    let disposable = [
        "clickhouse_user",
        "dnsrecord",
        "k8s_openbao_policy",
        "k8s_sthutrval_cluster_user",
        "kafka_user",
        "mariadb_user",
        "mongodb_user",
        "postgres_user",
        "s3_sub_user",
        "vc_nsxt",
        "vc_org_user",
        "vc_vdc_group",
        "vc_vdc_group_vdc",
        "vcexternalip",
        "zones_v2_record",
    ];
    assert_eq!(deleted, disposable);
}

#[test]
fn a_container_is_not_deleted_around_what_is_kept() {
    let tf = Terraform::new();
    let (delete, keep) = (
        json!({"delete_on_destroy": true}),
        json!({"keep_on_destroy": true}),
    );
    let machine = json!({"keep_on_destroy": true, "vapp_uid": "${nubes_vapp.apps.id}"});
    let vapp = fixtures::of("vapp").block(
        &tf.cloud,
        "apps",
        json!({"delete_on_destroy": true, "vapp_name": "my-apps"}),
    );
    tf.write(
        vapp + &fixtures::of("vc_vm_v3").block(&tf.cloud, "web", machine)
            + &server(&tf, [delete, keep.clone(), keep]),
    );
    tf.apply();
    tf.cloud.clear_logs();

    tf.destroy_fails("would also erase vc_vm_v3 \"web\"")
        .says("postgres_database \"shop\"")
        .says("delete_contents");
    tf.apply_with(&["-replace=nubes_postgres.db"])
        .fails_with("would also erase");
    tf.cloud.assert_no_writes();
}

#[test]
fn what_the_platform_shows_inside_stops_a_delete_until_its_contents_are_asked_for() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let both = |contents: bool| {
        let flags = json!({"delete_on_destroy": true, "delete_contents": contents});
        fixtures::of("postgres").block(cloud, "db", flags.clone())
            + &fixtures::of("zones_v2").block(cloud, "zone", flags)
    };
    tf.write(both(false)).apply();
    cloud
        .run(
            "db",
            "create_user",
            json!({"username": "owner", "role": "ddl_user"}),
        )
        .unwrap();
    cloud
        .run(
            "db",
            "create_database",
            json!({"dbName": "shop", "dbOwner": "owner"}),
        )
        .unwrap();
    let record = json!({"zoneUid": cloud.uid("zone"), "recordType": "A", "recordName": "www", "recordInput": "192.0.2.1"});
    cloud.seed("dnsrecord", "theirs", record).unwrap();
    cloud.clear_logs();

    let run = tf.destroy_fails("would also erase postgres_database \"shop\"");
    run.says("would also erase dnsrecord \"theirs\"")
        .says("The delete may be refused");
    cloud.assert_no_writes();

    tf.write(both(true)).apply();
    let told = tf.errors(&["plan", "-destroy"]);
    assert!(told.is_empty(), "{told:?}");
    tf.destroy()
        .says("even what is marked to keep. Now that is:");
    assert_eq!([cloud.status("db"), cloud.status("zone")], ["deleted"; 2]);
}

#[test]
fn an_instance_that_does_not_report_where_it_is_may_be_inside() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let flags = json!({"delete_on_destroy": true});
    tf.write(fixtures::of("zones_v2").block(cloud, "zone", flags))
        .apply();
    let record = json!({"zoneUid": cloud.uid("zone"), "recordType": "A", "recordName": "www", "recordInput": "192.0.2.1"});
    let uid = cloud.seed("dnsrecord", "theirs", record).unwrap();
    let silent = json!({"instance": {
        "instanceUid": uid, "displayName": "theirs", "serviceId": 111, "explainedStatus": "running",
        "isCreated": true, "state": null,
    }});
    let reply = Effect::reply(200, Body::Text(silent.to_string()));
    let path = format!("/instances/{uid}");
    cloud.inject(RequestFault::new(reply).path(path).always());
    cloud.clear_logs();

    tf.destroy_fails("perhaps dnsrecord \"theirs\"");
    cloud.assert_no_writes();
}

#[tokio::test]
async fn what_is_moved_inside_during_a_run_stops_its_delete_however_long_the_list() {
    let cloud = Cloud::default();
    for name in ["first", "second", "third"] {
        fixtures::of("s3").seed_as(&cloud, name, json!({"displayName": name}));
    }
    for at in 0..110 {
        fixtures::of("postgres").seed_as(&cloud, &format!("db-{at}"), json!({}));
    }
    let client = cloud.client();
    let cx = client.context();
    let (catalog, none) = (client.engine().unwrap().catalog(), Default::default());
    let inside = async |name| {
        let uid = nubes_sdk::InstanceUid::parse(&cloud.uid(name)).unwrap();
        contents(catalog, &cx, uid, &none, AsOf::Now)
            .await
            .unwrap()
            .len()
    };
    assert_eq!([inside("first").await, inside("second").await], [0, 0]);
    let moved = json!({"backupConfiguration": {"s3Uid": cloud.uid("third")}});
    cloud.run("db-7", "modify", moved).unwrap();
    assert_eq!(inside("third").await, 1);
}

#[test]
fn nothing_is_deleted_for_a_replacement_whose_prerequisite_is_not_met() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let flags = json!({"delete_on_destroy": true});
    tf.write(fixtures::of("nextcloud").block(cloud, "files", flags))
        .apply();
    let server = cloud.params("files")["startupConfiguration"]["psqlUid"].clone();
    let strict = json!({"postgresConfiguration": {"sslRequired": true}});
    cloud.drift(server.as_str().unwrap(), strict).unwrap();
    cloud.clear_logs();

    tf.apply_with(&["-replace=nubes_nextcloud.files"])
        .fails_with("was not deleted, since its replacement could not be created")
        .says("ssl_required = false");
    cloud.assert_no_writes();
}

#[test]
fn the_owner_of_a_database_that_stays_is_not_replaced() {
    let tf = Terraform::new();
    tf.write(server(&tf, [json!({}), json!({}), json!({})]))
        .apply();
    tf.write(server(
        &tf,
        [json!({}), json!({"role": "app_user"}), json!({})],
    ));
    tf.plan_fails(
        "postgres_user \"owner\" cannot be deleted while it is used by postgres_database \"shop\"",
    );
}

#[test]
fn a_disposable_instance_is_replaced_with_no_flag_and_a_mode_changes_no_replacement() {
    let tf = Terraform::new();
    let record = |name: &str| {
        fixtures::of("dnsrecord").block(&tf.cloud, "entry", json!({"record_name": name}))
    };
    let provider = |mode: &str| format!("provider \"nubes\" {{ on_destroy = {mode:?} }}\n");
    let cache = |realm: &str| {
        fixtures::of("redis").block(
            &tf.cloud,
            "cache",
            json!({"startup_configuration": {"resource_realm": realm}}),
        )
    };
    tf.write(record("old") + &cache("k8s-4-ext-nubes-ru"))
        .apply();
    tf.cloud.clear_logs();

    tf.write(provider("freeze") + &record("new") + &cache("k8s-4-ext-nubes-ru"))
        .apply();
    let jobs = tf.cloud.take_jobs();
    assert!(
        jobs.len() == 2 && jobs[0] == "delete entry" && jobs[1].starts_with("create entry"),
        "{jobs:?}"
    );

    tf.write(provider("delete") + &record("new") + &cache("k8s-3.ext.nubes.ru"))
        .plan_fails("is fixed at create");
    tf.write(provider("delete") + &record("new") + &cache("k8s-4-ext-nubes-ru"));
    tf.apply_with(&["-replace=nubes_redis.cache"])
        .fails_with("would only suspend it");
    tf.write(provider("erase") + &record("new"))
        .plan_fails("freeze, rollback or delete");
    tf.cloud.assert_no_writes();
}

#[test]
fn the_providers_adoption_yields_to_a_resources_own_and_is_not_for_a_replacement() {
    let tf = Terraform::new();
    let provider = "provider \"nubes\" { adopt_existing_on_create = true }\n".to_owned();
    let cache = |name: &str, own: Value| {
        let patch = json!({"resource_name": name, "adopt_existing_on_create": own, "delete_on_destroy": true});
        provider.clone() + &fixtures::of("redis").block(&tf.cloud, "cache", patch)
    };
    for name in ["one", "other"] {
        fixtures::of("redis").seed_as(&tf.cloud, name, json!({}));
    }
    tf.write(cache("one", false.into()))
        .apply_fails("The name is taken")
        .says("The name is in use");
    tf.write(cache("one", Value::Null))
        .apply()
        .says("will be adopted");
    tf.write(cache("other", Value::Null))
        .plan_fails("The name is taken");
    tf.cloud.assert_no_writes();
}

#[test]
fn a_plan_lists_the_entries_that_a_whole_list_drops() {
    let tf = Terraform::new();
    let zone = |patch| fixtures::of("zones_v2").block(&tf.cloud, "zone", patch);
    tf.write(zone(json!({}))).apply();
    let theirs = json!({"recordName": "mail", "recordType": "A", "recordTTL": 600, "recordInput": [{"record": "192.0.2.7"}]});
    tf.cloud.run("zone", "create_record", theirs).unwrap();

    let records = json!([{"recordType": "A", "recordName": "www", "recordInput": "192.0.2.1", "recordTTL": 600}]);
    tf.write(zone(json!({"records": records})))
        .plan()
        .run
        .says("loses: mail A 192.0.2.7");

    let instance = json!({"zoneUid": tf.cloud.uid("zone"), "recordName": "ftp"});
    fixtures::of("dnsrecord").seed_as(&tf.cloud, "unlisted", instance);
    tf.plan().run.says("may lose: dnsrecord \"unlisted\"");

    let records = json!([{"recordType": "A", "recordName": "mail", "recordInput": "192.0.2.1", "recordTTL": 600}]);
    tf.write(zone(json!({"records": records})))
        .plan()
        .run
        .says("loses: mail A 192.0.2.7");
}

#[test]
fn an_operation_that_may_erase_is_told_and_is_not_forgotten_by_a_freeze() {
    let tf = Terraform::new();
    parts::of("mongodb_backup").seed(&tf.cloud, json!({}));
    let rollback = json!({"mongodb_id": "mongodb", "run_id": "1", "backup_name": "before-upgrade"});
    let rollback = hcl::resource("nubes_mongodb_rollback.it", &rollback);
    tf.write(&rollback).apply().says("Data may be erased");
    tf.write(rollback + "provider \"nubes\" { on_destroy = \"freeze\" }")
        .destroy_fails("would run rollback again");
}

#[test]
fn an_external_address_needs_a_written_allow_list_in_every_frontend() {
    let tf = Terraform::new();
    let (cloud, space) = (&tf.cloud, "internet-ipv4-v1");
    let server = |list: Value| {
        let access = json!({"master_ip_space": space, "master_access_list": list});
        fixtures::of("postgres").block(cloud, "db", json!({"access_configuration": access}))
    };
    for list in [Value::Null, json!([])] {
        tf.write(server(list))
            .plan_fails("access_configuration.master_access_list");
    }
    let cluster = json!({"access_configuration": null});
    tf.write(fixtures::of("k8s_sthutrval_cluster").block(cloud, "apps", cluster))
        .plan_fails("access_ip_list_api");
    cloud.assert_no_writes();
    tf.write(server(json!(["0.0.0.0/0"]))).apply();
    tf.write(server(json!([])))
        .plan_fails("everyone could connect");

    fixtures::of("redis").seed(cloud);
    cloud.clear_logs();
    let mut nubes = cloud.command(&nubes_tests::binaries().join("nubes"), tf.path());
    nubes.args([
        "run",
        "redis",
        "modify",
        "--yes",
        &format!("access_configuration.master_ip_space={space}"),
    ]);
    nubes_tests::Run::of(&mut nubes).fails_with("master_access_list");
    let open =
        json!({"resource_name": "redis", "access_configuration": {"master_ip_space": space}});
    let client = cloud.client();
    let updated = client.update(nubes_tests::spec("redis", &open));
    let error = tokio::runtime::Runtime::new()
        .unwrap()
        .block_on(updated)
        .unwrap_err();
    assert_eq!(
        error.attribute().to_string(),
        "access_configuration.master_access_list"
    );
    cloud.assert_no_writes();
}

#[test]
fn a_prerequisite_is_a_warning_at_plan_and_an_error_before_the_first_write() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let strict = fixtures::of("postgres").seed_as(
        cloud,
        "strict",
        json!({"postgresConfiguration": {"sslRequired": true}}),
    );
    let files = fixtures::of("nextcloud").block(
        cloud,
        "files",
        json!({"startup_configuration": {"psql_uid": strict}}),
    );
    tf.write(&files)
        .plan()
        .run
        .says("A prerequisite is not met")
        .says("ssl_required = false");
    tf.apply_fails("was not created. Nextcloud's PostgreSQL needs ssl_required");

    let lost = fixtures::of("dnsrecord").block(cloud, "www", json!({"zone_uid": "nowhere"}));
    let bare = fixtures::of("postgres").block(cloud, "bare", json!({"backup_configuration": null}));
    tf.write(lost + &bare)
        .plan()
        .run
        .says("A reference matches nothing")
        .says("no backups");
    cloud.assert_no_writes();
}

#[test]
fn a_users_overlay_adds_facts_and_a_wrong_entry_is_named_with_its_file_and_cause() {
    let tf = Terraform::new();
    let folder = tf.path().join("overlay");
    std::fs::create_dir(&folder).unwrap();
    let tf = tf.env("NUBES_OVERLAY_DIR", folder);
    tf.write(fixtures::of("superset").block(&tf.cloud, "charts", json!({})))
        .apply();
    tf.destroy_fails("holds data");

    for (entry, cause) in [
        (
            "{name: superset, inside: [nothing]}",
            "superset has no parameter \"nothing\"",
        ),
        (
            "{name: superset, disposible: true}",
            "unknown field `disposible`",
        ),
        (
            "{name: superset, erasing: [wipe]}",
            "it has no operation \"wipe\"",
        ),
    ] {
        tf.write_file("overlay/mine.yaml", format!("services: [{entry}]"));
        tf.plan_fails("mine.yaml")
            .says("service \"superset\"")
            .says(cause);
    }
    tf.write_file(
        "overlay/mine.yaml",
        "\u{feff}services:\r\n  - name: Superset\r\n    disposable: true\r\n",
    );
    tf.destroy();
    assert_eq!(tf.cloud.status("charts"), "deleted");
}

#[test]
fn with_the_overlay_empty_every_service_is_created_and_none_is_deleted_by_default() {
    let cloud = nubes_tests::Cloud::with(Default::default());
    let catalog =
        nubes_sdk::unstable::contract::Catalog::load(&nubes_tests::root().join("resources_yaml"));
    let engine = nubes_sdk::unstable::resource::Engine::new(catalog.unwrap()).unwrap();
    let client = nubes_sdk::Client::builder()
        .endpoint(cloud.endpoint())
        .token(cloud.token())
        .engine(engine)
        .build()
        .unwrap();
    let client = client.on_warning(|_| ());
    fixtures::seed_spares(&cloud);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let mut made = Vec::new();
        for fixture in fixtures::all() {
            let spec = nubes_tests::spec(&fixture.service, &fixture.attributes(&|it| it.name()));
            client.create(&spec).await.unwrap();
            made.push(spec);
        }
        for spec in made.iter().rev() {
            client.destroy(spec, nubes_sdk::Destroy::Default).await.ok();
        }
    });
    let jobs = cloud.take_jobs();
    assert_eq!(
        jobs.iter().filter(|it| it.starts_with("create ")).count(),
        fixtures::all().len()
    );
    assert!(jobs.iter().all(|it| !it.starts_with("delete ")), "{jobs:?}");
}
