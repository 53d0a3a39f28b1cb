//! `examples/ansible`, from an empty account to a rollback and back.

use std::fs;

use nubes_tests::{Ansible, Played, Run, json, root};

const PLAYBOOKS: [&str; 2] = ["site.yml", "rollback.yml"];

fn example() -> Ansible {
    let ansible = Ansible::default();
    for name in PLAYBOOKS {
        let source = root().join("examples/ansible").join(name);
        fs::copy(source, ansible.path().join(name)).unwrap();
    }
    ansible
}

#[track_caller]
fn play(ansible: &Ansible, line: &str) -> Played {
    ansible.cloud.clear_logs();
    let mut command = ansible.command("ansible-playbook");
    let endpoint = format!("api_endpoint={}", ansible.cloud.endpoint());
    ansible.record(command.args(line.split(' ')).args(["-e", &endpoint]))
}

#[test]
fn the_example_is_planned_built_left_alone_and_rolled_back() {
    let ansible = example();
    let cloud = &ansible.cloud;

    let planned = play(&ansible, "site.yml --check --diff");
    assert_eq!(planned.actions(), ["create"; 10]);
    let shown = planned.run.omits("WARNING").says("(known after apply)");
    shown.says(r#"+    "ip_space_name": "internet-ipv4-v1""#);
    cloud.assert_no_writes();

    // Given twice, a playbook runs twice.
    let built = play(&ansible, "site.yml site.yml");
    let (first, second) = built.results.split_at(11);
    assert_eq!(built.actions()[10..], ["nothing"; 10]);
    assert!(first[..10].iter().all(|it| it["changed"] == true));
    assert_eq!(first[7]["id"], cloud.uid("demo-postgres"));
    assert_eq!(first[7]["port"], 5432);
    assert_eq!(first[7]["host"], second[7]["host"]);
    built.run.omits("WARNING").omits("known after apply");
    let expected = [
        "create demo-org",
        "create demo-vdc",
        "create demo-edge",
        "modify demo-org",
        "modify demo-edge",
        "modify demo-edge",
        "create demo-backups",
        "create demo-postgres",
        "create_user demo-postgres",
        "create_database demo-postgres",
    ];
    assert_eq!(cloud.take_jobs(), expected);

    let rolling_back = ["suspend", "undo", "undo", "undo", "suspend", "suspend"];
    let planned = play(&ansible, "rollback.yml --check --diff");
    assert_eq!(planned.actions(), rolling_back);
    let diff = &planned.results[2]["diff"];
    assert_eq!(diff["before"], json!({"ip_space_name": "internet-ipv4-v1"}));
    assert_eq!(diff["after"], json!({"ip_space_name": "no-needed"}));
    planned.run.says("is suspended, not deleted");
    cloud.assert_no_writes();

    let done = play(&ansible, "rollback.yml rollback.yml");
    assert_eq!(done.actions(), [rolling_back, ["nothing"; 6]].concat());
    assert_eq!(cloud.jobs().len(), 6);
    let edge = cloud.params("demo-edge");
    assert_eq!(edge["ipSpaceName"], "no-needed");
    assert_eq!(edge["needEnableAVI"], false);
    assert_eq!(cloud.params("demo-org")["vIPConfigure"][0]["count"], 0);
    assert!(cloud.instances().iter().all(|it| !it.deleted));

    let back = play(&ansible, "site.yml");
    let changed = ["resume", "resume", "nothing", "update", "update", "update"];
    assert_eq!(back.actions()[..6], changed);
    assert_eq!(
        back.actions()[6..],
        ["nothing", "resume", "nothing", "nothing"]
    );
}

#[test]
fn the_example_passes_ansible_lint_which_runs_no_task() {
    let ansible = example();
    let mut lint = ansible.command("ansible-lint");
    lint.args(["--offline", "--strict", "--profile", "production"]);
    Run::of(lint.args(PLAYBOOKS)).ok().omits("Unable to load");
    assert_eq!(ansible.cloud.calls(), [""; 0]);
}
