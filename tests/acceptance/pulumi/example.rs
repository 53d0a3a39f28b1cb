//! `examples/pulumi`: the chain of modifiers.

use nubes_tests::{Cloud, Pulumi, json};

use super::UP;

/// The jobs since the last look, each `modify` with what it sent for the chain's parameters.
pub fn take_steps(cloud: &Cloud) -> Vec<String> {
    let jobs = cloud.jobs();
    cloud.clear_logs();
    let step = |job: &nubes_sandbox::Job| {
        let codes = ["vIPConfigure", "ipSpaceName", "needEnableAVI"].iter();
        let sent = codes.filter_map(|code| job.params.get(*code).map(String::as_str));
        let sent = sent.filter(|_| job.operation == "modify");
        let words = [job.operation.as_str(), &job.instance].into_iter();
        Vec::from_iter(words.chain(sent)).join(" ")
    };
    jobs.iter().map(step).collect()
}

pub fn addresses(count: u32) -> String {
    format!(r#"modify demo-org [{{"count":"{count}","name":"internet-ipv4-v1"}}]"#)
}

/// Checks that the jobs since the last look are those that build the example.
#[track_caller]
pub fn assert_built(cloud: &Cloud) {
    assert_eq!(
        take_steps(cloud),
        [
            "create demo-org",
            "create demo-vdc",
            "create demo-edge",
            &addresses(3),
            "modify demo-edge internet-ipv4-v1 false",
            "modify demo-edge internet-ipv4-v1 true",
            "create demo-vapp",
        ]
    );
}

/// Checks the same of a rollback.
#[track_caller]
pub fn assert_rolled_back(cloud: &Cloud) {
    assert_eq!(
        take_steps(cloud),
        [
            "suspend demo-vapp",
            "modify demo-edge internet-ipv4-v1 false",
            "modify demo-edge no-needed false",
            &addresses(0),
            "suspend demo-vdc",
            "suspend demo-org",
        ]
    );
}

#[test]
fn the_example_builds_the_chain_updates_and_imports() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    stack.copy("examples/pulumi");
    stack.fails(&UP, "nubes:apiEndpoint");
    assert_eq!(cloud.calls(), [""; 0]);

    stack.ok(&["config", "set", "nubes:apiEndpoint", &cloud.endpoint()]);
    stack.up().says("demo-vdc: create started");
    assert_built(cloud);
    let outputs = json!({"ip_space": "internet-ipv4-v1", "vapp_status": "running"});
    assert_eq!(stack.outputs(false), outputs);
    stack.refresh(false);
    stack.assert_no_changes();
    cloud.assert_no_writes();

    stack.ok(&["config", "set", "addresses", "5"]);
    assert_eq!(stack.preview(), ["update public vipConfigure"]);
    stack.ok(&["up", "--yes", "--skip-preview", "--refresh"]);
    assert_eq!(take_steps(cloud), [addresses(5)]);

    let other = Pulumi::on(cloud).unwrap();
    let program = other.import(&[
        ("vc_vdc", "vdc", "demo-vdc"),
        ("vc_org_ip_allocation", "public", "demo-org"),
        ("vc_nsxt_snat", "egress", &cloud.uid("demo-edge")),
        ("vc_nsxt_alb", "balancer", "demo-edge"),
    ]);
    other.write(program).assert_no_changes();
    assert_eq!(other.resource("vdc")["id"], cloud.uid("demo-vdc"));
    cloud.assert_no_writes();

    // The default destroy stops at the Edge. What its error advises then works.
    let destroy = ["destroy", "--yes", "--skip-preview"];
    stack
        .fails(&destroy, "nubes:onDestroy")
        .says("nubes:adoptExistingOnCreate");
    stack.ok(&["config", "set", "nubes:onDestroy", "freeze"]);
    stack.ok(&["config", "set", "nubes:adoptExistingOnCreate", "true"]);
    stack.ok(&UP);
    stack.destroy();
    assert!(stack.resources().is_empty());
    assert!(cloud.instances().iter().all(|it| !it.deleted));
}

#[test]
fn the_example_is_frozen_or_rolled_back_after_an_up_and_comes_back() {
    let Some(stack) = Pulumi::new() else { return };
    let cloud = &stack.cloud;
    let set =
        |name: &str, value: &str| stack.ok(&["config", "set", &format!("nubes:{name}"), value]);
    stack.copy("examples/pulumi");
    set("apiEndpoint", &cloud.endpoint());
    set("onDestroy", "delete");
    stack.fails(&UP, "deleteOnDestroy");

    let undo = [
        "modify demo-edge internet-ipv4-v1 false",
        "modify demo-edge no-needed false",
        &addresses(0),
    ];
    for (mode, undo) in [("freeze", &[][..]), ("rollback", &undo)] {
        set("onDestroy", mode);
        stack.up();
        let edge = cloud.params("demo-edge");
        cloud.clear_logs();

        stack.destroy().says("Suspended, not deleted");
        let steps = [
            &["suspend demo-vapp"],
            undo,
            &["suspend demo-vdc", "suspend demo-org"],
        ];
        assert_eq!(take_steps(cloud), steps.concat());
        assert!(stack.resources().is_empty());

        set("adoptExistingOnCreate", "true");
        stack.up();
        set("adoptExistingOnCreate", "false");
        assert_eq!(cloud.params("demo-edge"), edge);
        assert!(
            cloud
                .instances()
                .iter()
                .all(|it| cloud.status(&it.name) == "running")
        );
    }
}
