//! The services overlay only adds, and a user's own is checked.

use nubes_tests::{Terraform, fixtures, json};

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
