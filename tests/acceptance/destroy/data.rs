//! No default erases data.

use nubes_tests::estate::shop;
use nubes_tests::{Terraform, fixtures, json, parts};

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
fn postgres_is_refused_frozen_thawed_with_its_data_and_at_last_deleted() {
    let tf = Terraform::new();
    let cloud = &tf.cloud;
    let write = |server, flags| tf.write(shop(cloud, server, flags));
    write(json!({}), json!({})).apply();
    let made = ["create shop", "create_user shop", "create_database shop"];
    assert_eq!(cloud.take_jobs(), made);
    let (id, password) = (
        cloud.uid("shop"),
        tf.resource("nubes_postgres_user.it")["password"].clone(),
    );

    tf.destroy_fails("postgres_database \"shop\" holds data")
        .says("keep_on_destroy = true")
        .says("delete_on_destroy = true")
        .says("on_destroy = \"freeze\"");
    write(json!({}), json!({"keep_on_destroy": true})).apply();
    cloud.assert_no_writes();
    tf.destroy().says("lives on");
    assert_eq!(cloud.take_jobs(), ["suspend shop"]);

    let adopt = json!({"adopt_existing_on_create": true});
    write(adopt.clone(), adopt).apply();
    assert_eq!(cloud.take_jobs(), ["resume shop"]);
    assert_eq!(tf.resource("nubes_postgres.shop")["id"], id);
    assert_eq!(tf.resource("nubes_postgres_user.it")["password"], password);
    assert_eq!(
        cloud.instance("shop").unwrap().sub_resources["database"].len(),
        1
    );
    tf.assert_no_changes();

    let delete = json!({"delete_on_destroy": true});
    write(delete.clone(), delete).apply();
    tf.destroy();
    let gone = ["delete_database shop", "delete_user shop", "delete shop"];
    assert_eq!(cloud.take_jobs(), gone);
}

#[test]
fn every_kind_that_holds_data_refuses_a_default_destroy_and_replacement() {
    let tf = Terraform::new();
    tf.write(String::from_iter(
        parts::all()
            .iter()
            .map(|part| part.hcl(&tf.cloud, json!({}))),
    ));
    tf.apply();
    let data = [
        "clickhouse_database",
        "k8s_openbao_kv",
        "k8s_openbao_secrets",
        "kafka_topic",
        "llm_ai_secrets",
        "llm_ai_team",
        "mariadb_database",
        "mongodb_backup",
        "postgres_database",
    ];
    tf.cloud.clear_logs();
    // Terraform skips what depends on an error, so what is inside other data is asked for alone.
    for kinds in [&data[..], &["k8s_openbao_secrets"]] {
        let replace = Vec::from_iter(kinds.iter().map(|kind| format!("-replace=nubes_{kind}.it")));
        let replace = Vec::from_iter(replace.iter().map(String::as_str));
        tf.apply_with(&replace).fails_with("holds data");
    }
    let errors = tf.write("").errors(&["plan"]);
    let refused = |kind: &&str| {
        errors
            .iter()
            .any(|it| it.text.contains(&format!("{kind} \"")))
    };
    assert!(
        data.iter().all(refused) && errors.len() == data.len(),
        "{errors:#?}"
    );
    tf.cloud.assert_no_writes();
}
