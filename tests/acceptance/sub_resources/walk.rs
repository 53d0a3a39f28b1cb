//! Every kind of sub-resource through its whole life, all in the same few Terraform runs.

use std::collections::BTreeSet;

use nubes_sandbox::Quirk;
use nubes_sdk::unstable::cloud::bundled_catalog;
use nubes_sdk::unstable::resource::{ResourceType, SubResourceType};
use nubes_tests::parts::{self, Part};
use nubes_tests::{Cli, Cloud, Settings, Terraform, Value, hcl, json};

const CREATE: [&str; 2] = ["create", "add"];
const MODIFY: [&str; 2] = ["modify", "update"];
const DELETE: [&str; 2] = ["delete", "remove"];

#[test]
fn each_of_the_22_kinds_has_a_fixture() {
    let catalog = bundled_catalog().unwrap();
    let kinds = catalog.services().flat_map(SubResourceType::all_of);
    let kinds = BTreeSet::from_iter(kinds.map(|kind| kind.name().to_owned()));
    assert_eq!(kinds.len(), 22);
    assert_eq!(kinds, parts::all().iter().map(Part::kind).collect());
    for part in parts::all() {
        let modifiable = part.operation(MODIFY).is_some();
        assert_eq!(part.change.is_some(), modifiable, "{}", part.kind());
    }
}

#[test]
fn every_kind_lives_its_whole_life_on_the_strict_sandbox() {
    let cloud = cloud_with(&[
        Quirk::ArraysAsJson,
        Quirk::EveryParamRequired,
        Quirk::Strict,
    ]);
    walk(&|| Terraform::on(&cloud));
}

#[test]
fn every_kind_lives_its_whole_life_under_the_other_readings_on_opentofu() {
    let cloud = cloud_with(&[
        Quirk::ArraysAsCommas,
        Quirk::AttestedCatalogOnly,
        Quirk::BareSecrets,
        Quirk::DraftFormFails,
        Quirk::ListsAsArrays,
        Quirk::ModifyKeepsOmitted,
        Quirk::RecordsMerge,
        Quirk::ReshapedValues,
        Quirk::SubResource424,
        Quirk::ZoneListsInstances,
    ]);
    walk(&|| {
        let tofu = Terraform::on(&cloud).using(Cli::OpenTofu1_11);
        tofu.unwrap_or_else(|| Terraform::on(&cloud))
    });
}

#[test]
fn creates_that_work_but_report_failure_converge_with_nothing_deleted_or_doubled() {
    let tf = Terraform::on(&cloud_with(&[Quirk::SubResourceReportsFailure]));
    // A backup has no name to be recognised by, so its failure is final.
    let mut all = parts::all().to_vec();
    all.retain(|part| part.operation(DELETE).is_some());
    tf.write(configuration(&tf.cloud, &all));

    // What no list shows fails, and nothing tells whose it then is.
    tf.apply_fails("Error");
    tf.apply_fails("The name is taken");
    let adopts = "provider \"nubes\" { adopt_existing_on_create = true }\n";
    tf.write(configuration(&tf.cloud, &all) + adopts);
    // So does what had to wait for that.
    tf.apply_fails("Error");
    tf.apply();
    tf.assert_no_changes();
    assert_live(&tf.cloud, &all);
    let jobs = tf.cloud.take_jobs();
    let deletes = |job: &String| DELETE.iter().any(|verb| job.starts_with(verb));
    assert!(!jobs.iter().any(deletes), "{jobs:?}");
}

#[test]
fn every_kind_that_exists_is_an_error_until_it_may_be_adopted() {
    let tf = Terraform::new();
    let mut all = parts::all().to_vec();
    all.retain(|part| part.operation(DELETE).is_some());
    all.iter().for_each(|part| part.seed(&tf.cloud, json!({})));
    let changed = Vec::from_iter(all.iter().map(Part::changed));
    let blocks = |flags: Value| {
        let block = |part: &Part| part.block(&tf.cloud, "it", flags.clone());
        changed.iter().map(block).collect::<String>()
    };

    let errors = tf
        .write(blocks(json!({})))
        .errors(&["apply", "-auto-approve"]);
    for part in &all {
        let mut own = errors.iter().filter(|it| it.address == part.address());
        let advised = own.any(|it| it.text.contains("adopt_existing_on_create"));
        assert!(advised, "{}: {errors:#?}", part.kind());
    }
    assert_eq!(tf.addresses(), [""; 0]);
    assert_live(&tf.cloud, &all);

    tf.write(blocks(json!({"adopt_existing_on_create": true})));
    tf.apply().says("Adopted unseen");
    assert_live(&tf.cloud, &changed);
    tf.assert_no_changes();
}

fn cloud_with(quirks: &[Quirk]) -> Cloud {
    Cloud::with(Settings {
        quirks: quirks.iter().copied().collect(),
        ..Settings::default()
    })
}

fn walk(new_folder: &dyn Fn() -> Terraform) {
    let (tf, all) = (new_folder(), parts::all());
    let cloud = &tf.cloud;
    tf.write(configuration(cloud, all)).apply();
    assert_eq!(cloud.take_sorted_jobs(), jobs(all, CREATE));
    assert_live(cloud, all);
    for part in all {
        let state = tf.resource(&part.address());
        assert_eq!(state["listed"], part.listed, "{}", part.kind());
    }
    tf.assert_no_changes();
    cloud.assert_no_writes();

    let all = &Vec::from_iter(all.iter().map(Part::changed));
    tf.write(configuration(cloud, all)).apply();
    assert_eq!(cloud.take_sorted_jobs(), jobs(all, MODIFY));
    assert_live(cloud, all);

    drift(&tf, all);

    let imported = new_folder();
    import(&imported, all);
    imported.destroy();
    assert_eq!(cloud.take_sorted_jobs(), jobs(all, DELETE));
    for part in all {
        let left = usize::from(part.operation(DELETE).is_none());
        assert_eq!(part.live(cloud).len(), left, "{}", part.kind());
    }

    // For the first folder all is gone behind its back, whether or not a list shows that.
    tf.destroy();
    assert_eq!(tf.addresses(), [""; 0]);
}

fn drift(tf: &Terraform, all: &[Part]) {
    let mut listed = all.to_vec();
    listed.retain(|part| part.listed);
    for part in listed.iter().rev() {
        let operation = part.operation(DELETE).unwrap();
        let spec = part.parent().spec().operation(&operation).unwrap();
        let name = json!({spec.params[0].code.as_str(): part.name});
        tf.cloud
            .run(&part.parent().name(), &operation, name)
            .unwrap();
    }
    tf.cloud.clear_logs();
    tf.apply();
    assert_eq!(tf.cloud.take_sorted_jobs(), jobs(&listed, CREATE));
}

fn import(tf: &Terraform, all: &[Part]) {
    let mut text = configuration(&tf.cloud, all);
    for (index, part) in all.iter().enumerate() {
        let parents = [part.parent().name(), part.seed_parent(&tf.cloud)];
        text += &hcl::import(
            &part.address(),
            &format!("{}/{}", parents[index % 2], part.name),
        );
    }
    tf.write(text)
        .apply()
        .says("22 imported, 0 added")
        .says("0 destroyed");
    // What no list shows is set to what is configured, where an operation can do that.
    let mut unseen = all.to_vec();
    unseen.retain(|part| !part.listed);
    assert_eq!(tf.cloud.take_sorted_jobs(), jobs(&unseen, MODIFY));
    assert_live(&tf.cloud, all);
    tf.assert_no_changes();
}

fn configuration(cloud: &Cloud, all: &[Part]) -> String {
    let block = |part: &Part| part.hcl(cloud, json!({"delete_on_destroy": true}));
    all.iter().map(block).collect()
}

fn jobs(all: &[Part], verbs: [&str; 2]) -> Vec<String> {
    let job = |part: &Part| {
        Some(format!(
            "{} {}",
            part.operation(verbs)?,
            part.parent().name()
        ))
    };
    Vec::from_iter(BTreeSet::from_iter(all.iter().filter_map(job)))
}

/// Checks that the sandbox holds each scalar of each part's inputs.
#[track_caller]
fn assert_live(cloud: &Cloud, all: &[Part]) {
    fn scalars(value: &Value) -> BTreeSet<String> {
        match value {
            Value::Array(items) => items.iter().flat_map(scalars).collect(),
            Value::Object(members) => members.values().flat_map(scalars).collect(),
            Value::String(text) => match serde_json::from_str(text) {
                Ok(json) => scalars(&json),
                Err(_) => [text.clone()].into(),
            },
            other => [other.to_string()].into(),
        }
    }
    for part in all {
        let (wanted, live) = (part.params(cloud), Value::from(part.live(cloud)));
        let held = scalars(&wanted).is_subset(&scalars(&live));
        assert!(
            held && live != json!([]),
            "{}: {wanted} in {live}",
            part.kind()
        );
    }
}
