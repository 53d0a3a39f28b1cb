//! `nubes catalog sync`.

use nubes_sandbox::{Effect, Quirk, RequestFault};
use nubes_tests::root;

use super::{Nubes, bundled, files, serving, turn_on};

const RECORD: &str = "111_dnsrecord.yaml";

#[test]
fn a_sync_reproduces_the_bundled_files_in_all_three_url_styles() {
    let nubes = Nubes::new();
    let cloud = &nubes.cloud;
    let expected = files(&root().join("resources_yaml"));
    let endpoints = [
        cloud.endpoint(),
        cloud.query_endpoint(),
        cloud.path_endpoint(),
    ];
    for (out, endpoint) in endpoints.iter().enumerate() {
        let line = format!("catalog sync --out {out} --endpoint {endpoint}");
        nubes.run(&line).ok();
        let written = files(&nubes.path().join(out.to_string()));
        assert!(written.keys().eq(expected.keys()));
        for (name, text) in &written {
            assert_eq!(*text, expected[name], "{name} from {endpoint}");
        }
    }
    nubes.run("catalog sync --out 0").ok().says("36 unchanged");
    cloud.assert_no_writes();
}

#[test]
fn random_defaults_and_a_gateway_without_definitions_change_no_file() {
    let nubes = Nubes::new();
    nubes.write("out/26_vapp.yaml", bundled("26_vapp.yaml"));
    let missing = RequestFault::new(Effect::status(404)).path("/serviceOperation/*");
    nubes.cloud.inject(missing.always());

    let run = nubes.run("catalog sync --service vapp --out out");
    run.ok().says("1 unchanged");
}

#[test]
fn a_poorer_answer_replaces_a_file_only_on_request() {
    let nubes = Nubes::new();
    let file = format!("out/{RECORD}");
    nubes.write(&file, bundled(RECORD));
    turn_on(&nubes.cloud, Quirk::AttestedCatalogOnly);

    let run = nubes.run("catalog sync --out out");
    run.fails_with("--allow-loss")
        .says("does not list its services")
        .says("poorer: dnsrecord.create.recordType: value_list removed")
        .says("created out/90_postgres.yaml");
    assert_eq!(nubes.read(&file), bundled(RECORD));
    assert!(
        nubes
            .read("out/96_pgadmin.yaml")
            .contains("is_sensitive: true")
    );
    // Such forms carry no list of realms, so this one came from the call for them.
    assert!(
        nubes
            .read("out/19_vc_org.yaml")
            .contains("value_list:\n    - ngcloud.ru")
    );

    nubes
        .run("catalog sync --out out --service 111 --allow-loss")
        .ok();
    assert!(!nubes.read(&file).contains("maxvalue"));
}

#[test]
fn a_failed_sync_leaves_the_folder_as_it_was() {
    let nubes = Nubes::new();
    nubes.write(
        "out/12_s3.yaml",
        "{name: s3, service_id: 12, operations: []}",
    );
    let before = files(&nubes.path().join("out"));
    let refusal = RequestFault::new(Effect::status(403)).path("/services/163");
    nubes.cloud.inject(refusal);

    nubes
        .run("catalog sync --out out")
        .fails_with("service 163");
    let run = nubes.run("catalog sync --out out --service 12,4040");
    run.fails_with("service 4040");
    assert_eq!(files(&nubes.path().join("out")), before);
}

#[test]
fn a_sync_keeps_given_names_and_unknown_fields_and_writes_only_what_loads() {
    let service = |id: u32, short: &str, operation: &str| {
        format!(
            "{{name: s{id}, service_id: {id}, service_short_name: '{short}', operations: \
             [{{name: '{operation}', id: {id}, params: [{{id: {id}, code: size, unit: GB}}]}}]}}"
        )
    };
    let services = [
        service(901, "fineName", "create"),
        service(902, "../../up", "create"),
        service(903, "postgres", "create"),
        service(904, "odd", "no good"),
        service(905, "postgresUser", "create"),
    ];
    let nubes = Nubes::on(&serving(&services.each_ref().map(String::as_str)));
    turn_on(&nubes.cloud, Quirk::ShortPages);
    nubes.write(
        "out/mine.yml",
        "{name: mine, service_id: 901, operations: []}",
    );

    let run = nubes.run("catalog sync --out out");
    run.fails_with("some services were not written")
        .says("\"no good\" must start with a letter")
        .says("postgres_user is taken")
        .says("service 90 is not in this installation");
    let written = files(&nubes.path().join("out"));
    let names = ["902_up.yaml", "903_postgres_903.yaml", "mine.yml"];
    assert_eq!(Vec::from_iter(written.keys()), names);
    assert!(written["mine.yml"].starts_with("name: mine\n"));
    assert!(written["mine.yml"].contains("unit: GB"));
    nubes.run("catalog check out").ok();
}
