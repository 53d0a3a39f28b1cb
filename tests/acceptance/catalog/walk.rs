//! Every bundled service through its whole life, all in the same few Terraform runs.

use std::collections::BTreeSet;

use nubes_sdk::unstable::cloud::bundled_catalog;
use nubes_sdk::unstable::contract::Catalog;
use nubes_tests::fixtures::{self, Fixture};
use nubes_tests::{Cli, Cloud, Settings, Terraform, Value, hcl, json, root};

#[test]
fn the_bundled_catalog_is_the_yaml_and_each_service_has_a_fixture() {
    let catalog = bundled_catalog().unwrap();
    let written = Catalog::load(&root().join("resources_yaml")).unwrap();
    assert!(catalog.services().eq(written.services()));

    let services = BTreeSet::from_iter(catalog.services().map(|service| &service.name));
    let covered = BTreeSet::from_iter(fixtures::all().iter().map(|fixture| &fixture.service));
    assert_eq!(covered, services);
    for fixture in fixtures::all() {
        let modifiable = fixture.spec().operation("modify").is_some();
        assert_eq!(fixture.change.is_some(), modifiable, "{}", fixture.service);
    }
}

#[test]
fn every_service_lives_its_whole_life_with_shifted_ids_and_scalars_as_strings() {
    let cloud = Cloud::with(Settings {
        id_shift: 7000,
        scalars_as_strings: true,
        ..Settings::default()
    });
    walk(&|| Terraform::on(&cloud));
}

#[test]
fn every_service_lives_its_whole_life_on_the_strict_sandbox_with_opentofu() {
    let cloud = Cloud::with(Settings {
        quirks: [nubes_sandbox::Quirk::Strict].into(),
        ..Settings::default()
    });
    walk(&|| {
        let tofu = Terraform::on(&cloud).using(Cli::OpenTofu1_11);
        tofu.unwrap_or_else(|| Terraform::on(&cloud))
    });
}

fn walk(new_folder: &dyn Fn() -> Terraform) {
    let tf = new_folder();
    let changed = Vec::from_iter(fixtures::all().iter().map(Fixture::changed));
    fixtures::seed_spares(&tf.cloud);
    create(&tf, fixtures::all());
    update(&tf, &changed);
    drift(&tf, &changed);

    let imported = new_folder();
    import(&imported, &changed);
    destroy(&imported, &changed);

    // For the first folder, all that was deleted has gone behind its back.
    tf.apply_with(&["-refresh-only"]).ok();
    let undeletable = sorted(&changed, |it| (!can(it, "delete")).then(|| it.address()));
    assert_eq!(tf.addresses(), undeletable);
}

fn create(tf: &Terraform, all: &[Fixture]) {
    tf.write(configuration(all)).apply();
    let mut created = tf.cloud.take_sorted_jobs();
    created.retain(|job| job.starts_with("create "));
    assert_eq!(created, sorted(all, |it| Some(job("create", it))));
    assert_live(&tf.cloud, all);
    for fixture in all {
        let state = tf.resource(&fixture.address());
        assert_eq!(state["id"], tf.cloud.uid(&fixture.name()));
        assert_eq!(state["status"], "running", "{}", fixture.service);
    }
    tf.assert_no_changes();
    tf.cloud.assert_no_writes();
}

fn update(tf: &Terraform, all: &[Fixture]) {
    tf.write(configuration(all)).apply();
    assert_eq!(tf.cloud.take_sorted_jobs(), modifications(all));
    assert_live(&tf.cloud, all);
    tf.assert_no_changes();
}

fn drift(tf: &Terraform, all: &[Fixture]) {
    let before = Vec::from_iter(all.iter().map(|it| tf.cloud.params(&it.name())));
    for fixture in all {
        let patch = fixture.drift.clone();
        tf.cloud.drift(&fixture.name(), patch).unwrap();
    }
    let plan = tf.plan_with(&["-refresh-only"]);
    for fixture in all {
        let drifted = plan.json["resource_drift"].as_array().unwrap().iter();
        let found = drifted.filter(|it| it["address"] == fixture.address());
        let after = Vec::from_iter(found.map(|it| &it["change"]["after"]));
        let expected = fixture.to_attributes(&fixture.drift);
        let seen = after.len() == 1 && holds(after[0], &expected);
        assert!(seen, "{}: {expected} in {after:#?}", fixture.service);
    }

    // What cannot be modified cannot be put back by an apply either.
    for (fixture, params) in all.iter().zip(before) {
        if fixture.change.is_none() {
            tf.cloud.drift(&fixture.name(), params).unwrap();
        }
    }
    tf.apply();
    assert_eq!(tf.cloud.take_sorted_jobs(), modifications(all));
    assert_live(&tf.cloud, all);
}

fn import(tf: &Terraform, all: &[Fixture]) {
    let mut text = configuration(all);
    for (index, fixture) in all.iter().enumerate() {
        let ids = [fixture.name(), tf.cloud.uid(&fixture.name())];
        text += &hcl::import(&fixture.address(), &ids[index % 2]);
    }
    tf.write(text).apply();
    assert_eq!(tf.addresses(), sorted(all, |it| Some(it.address())));
    tf.assert_no_changes();
    tf.cloud.assert_no_writes();
}

fn destroy(tf: &Terraform, all: &[Fixture]) {
    tf.destroy();
    assert_eq!(tf.addresses(), [""; 0]);
    for fixture in all {
        let deleted = tf.cloud.instance(&fixture.name()).unwrap().deleted;
        assert_eq!(deleted, can(fixture, "delete"), "{}", fixture.service);
    }
}

fn configuration(all: &[Fixture]) -> String {
    let block = |it: &Fixture| {
        let flag = can(it, "delete").then_some(true);
        it.hcl(json!({"delete_on_destroy": flag, "delete_contents": it.hides_its_data().then_some(true)}))
    };
    all.iter().map(block).collect()
}

fn can(fixture: &Fixture, operation: &str) -> bool {
    fixture.spec().operation(operation).is_some()
}

fn job(operation: &str, fixture: &Fixture) -> String {
    format!("{operation} {}", fixture.name())
}

fn modifications(all: &[Fixture]) -> Vec<String> {
    sorted(all, |it| can(it, "modify").then(|| job("modify", it)))
}

fn sorted(all: &[Fixture], pick: impl Fn(&Fixture) -> Option<String>) -> Vec<String> {
    Vec::from_iter(BTreeSet::from_iter(all.iter().filter_map(pick)))
}

#[track_caller]
fn assert_live(cloud: &Cloud, all: &[Fixture]) {
    for fixture in all {
        let wanted = fixture.params(&|target| cloud.uid(&target.name()));
        let live = cloud.params(&fixture.name());
        assert!(
            holds(&live, &wanted),
            "{}: {wanted} in {live}",
            fixture.service
        );
    }
}

/// Whether `whole` has all that `part` has. It shares no code with the comparison under test.
fn holds(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::String(text), _) if !part.is_string() => {
            serde_json::from_str(text).is_ok_and(|parsed| holds(&parsed, part))
        }
        (_, Value::Object(members)) => members.iter().all(|(key, it)| holds(&whole[key], it)),
        (Value::Array(have), Value::Array(items)) => items
            .iter()
            .all(|item| have.iter().any(|candidate| holds(candidate, item))),
        _ => whole == part,
    }
}
