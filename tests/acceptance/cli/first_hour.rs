//! What a newcomer can do with nothing but the command's own output.

use nubes_tests::{Value, fixtures, json};

use super::Nubes;

#[test]
fn the_examples_in_the_help_of_create_work_as_they_stand() {
    let nubes = Nubes::new();
    nubes.write("id_ed25519.pub", "ssh-ed25519 AAAAC3 me@example.test\n");
    let help = nubes.run("create --help").ok().stdout;
    let (_, examples) = help.split_once("Example:").unwrap();
    let commands = examples.lines().filter(|line| line.starts_with("  "));
    let script = Vec::from_iter(commands).join("\n");
    nubes.shell(&format!("set -e\n{script}")).ok();
    assert_eq!(nubes.cloud.status("web"), "running");
    assert_eq!(
        nubes.cloud.params("edge")["ipSpaceName"],
        "internet-ipv4-v1"
    );
    nubes.run("ls shop-db").says("shop-db/shop");
}

#[test]
fn a_create_names_all_that_it_lacks_with_what_each_can_be() {
    let nubes = Nubes::new();
    nubes
        .run("create postgres db cluster_configuration.cpu=x nope=1")
        .fails_with("access_configuration.master_ip_space is required")
        .says("access_configuration.slave_ip_space is required")
        .says("For no external address: no-needed")
        .says("access_configuration.master_access_list must say who")
        .says("cluster_configuration.cpu must be a whole number")
        .says("nope is not an attribute");
    nubes
        .run("create vc_vm_v3 web")
        .fails_with("first create vc_org, then vc_vdc, then vc_nsxt, then vapp")
        .says("user_public_key is required")
        .says(r#"[{"port":"22","type":"all"}]"#);
    nubes
        .run("create postgres_user db/app")
        .fails_with("One of: app_user, ddl_user");
    nubes
        .run("create vc_nsxt_snat edge")
        .fails_with("no-needed");

    fixtures::of("vc_vdc").seed(&nubes.cloud);
    nubes
        .run("create vc_vm_v3 web")
        .fails_with("first create vc_nsxt, then vapp");
    for line in ["create vc_nsxt edge", "create vc_nsxt edge vdc_uid=typo"] {
        nubes.run(line).fails_with("such as: vc-vdc");
    }
    nubes
        .run("create vc_vdc second")
        .fails_with("In use in this account: msk1");
    nubes.cloud.assert_no_writes();

    let spaces = |line: &str| nubes.run(&format!("values {line} --json")).ok().json();
    for line in [
        "vc_vm_v3 ip_space_name",
        "vc_nsxt ip_space_name",
        "vc_nsxt_snat ip_space_name",
        "redis access_configuration.master_ip_space",
    ] {
        assert_eq!(spaces(line)["values"], json!(["no-needed"]), "{line}");
    }
    assert_eq!(spaces("vcexternalip ip_space_name")["values"], json!([]));
}

#[test]
fn catalog_show_lists_what_create_takes_and_create_refuses_the_rest() {
    let nubes = Nubes::new();
    let inputs = |line: String| -> Vec<String> {
        let shown = nubes.run(&line).ok().json();
        let rows = shown["attributes"].as_array().unwrap().iter();
        let inputs = rows.filter(|it| it["presence"] != "output");
        let names = inputs.map(|it| it["name"].as_str().unwrap().to_owned());
        names.filter(|name| !name.contains('.')).collect()
    };
    for (ty, name, in_name) in [
        ("vc_vm_v3", "web", &["resource_name"][..]),
        ("postgres", "db", &["resource_name"]),
        ("postgres_user", "db/app", &["postgres_id", "username"]),
    ] {
        let taken = inputs(format!("catalog show {ty} --json"));
        let mut others = inputs(format!("catalog show {ty} --all --json"));
        others.retain(|it| !taken.contains(it) && !in_name.contains(&it.as_str()));
        assert!(others.contains(&"keep_on_destroy".to_owned()));
        let create = |keys: &[String]| {
            let pairs = Vec::from_iter(keys.iter().map(|key| format!("{key}=1")));
            nubes.run(&format!("create {ty} {name} {}", pairs.join(" ")))
        };
        create(&taken).omits("does not take").omits("not an attr");
        let refused = create(&others).stderr.matches("does not take").count();
        assert_eq!(refused, others.len());
    }
    nubes.cloud.assert_no_writes();
    let run = nubes.run("catalog show vc_vm_v3").omits("matches ^");
    run.says("vc_org, then vc_vdc, then vc_nsxt, then vapp");
    nubes.run("catalog show redis").says("no-needed for none");
}

#[test]
fn a_login_says_how_to_use_its_profile_which_can_be_listed_and_removed() {
    let nubes = Nubes::new();
    nubes.write("token", nubes.cloud.token());
    // NUBES_API_ENDPOINT stays set, and both profiles take it.
    let run = |line: &str| nubes.shell(&format!("unset NUBES_API_TOKEN\n{line}"));
    let login = run("nubes login < token").ok();
    login.says("with NUBES_API_ENDPOINT set, commands do not use this profile");
    run("nubes ls").fails_with("NUBES_PROFILE=default");
    run("export NUBES_PROFILE=default; nubes ls").ok();
    let login = run("nubes login --profile test < token").ok();
    login.says("pass --profile test");

    let listed = || run("unset NUBES_API_ENDPOINT; nubes profiles --json").ok();
    let profile = |name: &str, in_use: bool| -> Value {
        json!({"name": name, "endpoint": nubes.cloud.endpoint(), "in_use": in_use})
    };
    let both = json!([profile("default", true), profile("test", false)]);
    assert_eq!(listed().json(), both);
    run("nubes logout").ok();
    assert_eq!(listed().json(), json!([profile("test", false)]));
    run("nubes logout").fails_with("there is no profile \"default\"");
    let file = run("nubes logout --profile test --json").ok().json();
    let left = std::fs::read_to_string(nubes.path().join(file["file"].as_str().unwrap()));
    assert!(!left.unwrap().contains("token"));
}
