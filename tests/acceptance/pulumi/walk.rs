//! Every service in one stack, and every kind of sub-resource in another.

use std::collections::BTreeSet;

use nubes_tests::fixtures::{self, Fixture};
use nubes_tests::parts::{self, Part};
use nubes_tests::{Cloud, Pulumi, Settings, json, python};

use super::UP;

fn can(fixture: &Fixture, operation: &str) -> bool {
    fixture.spec().operation(operation).is_some()
}

fn services(all: &[Fixture]) -> String {
    let line = |fixture: &Fixture| {
        let mut attributes = fixture.attributes(&|target| match target.spare {
            true => target.name(),
            false => format!("${{{}.id}}", target.service),
        });
        attributes["delete_on_destroy"] = can(fixture, "delete").into();
        if fixture.hides_its_data() {
            attributes["delete_contents"] = true.into();
        }
        python::resource(&fixture.service, &fixture.service, &attributes)
    };
    all.iter().map(line).collect()
}

fn jobs(operation: &str) -> Vec<String> {
    let able = fixtures::all().iter().filter(|it| can(it, operation));
    let jobs = able.map(|it| format!("{operation} {}", it.name()));
    Vec::from_iter(BTreeSet::from_iter(jobs))
}

#[test]
fn every_service_is_created_previews_empty_is_updated_imported_looked_up_and_destroyed() {
    let cloud = Cloud::with(Settings {
        scalars_as_strings: true,
        ..Settings::default()
    });
    let Some(stack) = Pulumi::on(&cloud) else {
        return;
    };
    let all = fixtures::all();
    fixtures::seed_spares(&cloud);
    stack.write(services(all)).up();
    let mut created = cloud.take_sorted_jobs();
    created.retain(|job| job.starts_with("create "));
    assert_eq!(created, jobs("create"));
    stack.refresh(false);
    stack.assert_no_changes();
    cloud.assert_no_writes();

    let changed = Vec::from_iter(all.iter().map(Fixture::changed));
    stack.write(services(&changed)).ok(&UP);
    assert_eq!(cloud.take_sorted_jobs(), jobs("modify"));
    stack.ok(&["preview", "--refresh", "--expect-no-changes", "--diff"]);

    let other = Pulumi::on(&cloud).unwrap();
    let names = Vec::from_iter(all.iter().map(Fixture::name));
    let imports = all.iter().zip(&names);
    let imports = imports.map(|(it, name)| (&*it.service, &**name, &**name));
    let call = |it: &Fixture| {
        let (service, name) = (&it.service, it.name());
        format!("assert nubes.get_{service}(resource_name={name:?}).status == 'running'\n")
    };
    let program = other.import(&Vec::from_iter(imports));
    other.write(program + "\n" + &String::from_iter(all.iter().map(call)));
    other.assert_no_changes();
    assert_eq!(other.resources().len(), all.len());
    cloud.assert_no_writes();

    stack.destroy();
    assert!(stack.resources().is_empty());
    for fixture in all {
        let deleted = cloud.instance(&fixture.name()).unwrap().deleted;
        assert_eq!(deleted, can(fixture, "delete"), "{}", fixture.service);
    }
    other.refresh(true);
    assert_eq!(other.resources().len(), all.len() - jobs("delete").len());
}

#[test]
fn every_kind_of_sub_resource_is_created_previews_empty_and_is_destroyed() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    let deletes = |part: &&Part| part.operation(["delete", "remove"]).is_some();
    let line = |part: &Part| {
        let first = part
            .after
            .iter()
            .map(|it| format!("{}_{it},", part.service));
        let mut attributes = part.attributes(cloud);
        attributes["opts"] = python::options(&format!("depends_on=[{}]", String::from_iter(first)));
        attributes["delete_on_destroy"] = json!(deletes(&part));
        python::resource(&part.kind(), &part.kind(), &attributes)
    };
    stack.write(String::from_iter(parts::all().iter().map(line)));
    stack.up();
    assert_eq!(cloud.take_jobs().len(), parts::all().len());
    stack.refresh(false);
    stack.assert_no_changes();
    cloud.assert_no_writes();

    stack.destroy();
    for part in parts::all().iter().filter(deletes) {
        assert!(part.live(cloud).is_empty(), "{}", part.kind());
    }
}
