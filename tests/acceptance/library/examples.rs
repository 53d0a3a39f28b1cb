//! `examples/rust`, `examples/python`, and the crate as its users get it.

use std::fs;
use std::process::Command;

use nubes_tests::{Cloud, Run, binaries, fixtures, json, root};

fn assert_builds_the_chain_and_rolls_it_back(cloud: &Cloud, example: &mut Command) {
    Run::of(example)
        .ok()
        .says("built: SNAT internet-ipv4-v1, load balancer on")
        .says("rolled back: SNAT no-needed, load balancer off");
    let creates = ["create demo-org", "create demo-vdc", "create demo-edge"];
    let chain = ["modify demo-org", "modify demo-edge", "modify demo-edge"];
    let rollback = ["modify demo-edge", "modify demo-edge", "modify demo-org"];
    assert_eq!(cloud.take_jobs(), [creates, chain, rollback].concat());
    assert_eq!(cloud.params("demo-org")["vIPConfigure"][0]["count"], 0);
}

#[test]
fn the_rust_example_builds_the_chain_and_rolls_it_back() {
    let (cloud, program) = (Cloud::default(), binaries().join("examples/modifier_chain"));
    assert_builds_the_chain_and_rolls_it_back(&cloud, &mut cloud.command(&program, root()));
}

#[test]
fn the_python_example_builds_the_chain_and_rolls_it_back() {
    let cloud = Cloud::default();
    let mut python = cloud.python(root());
    assert_builds_the_chain_and_rolls_it_back(
        &cloud,
        python.arg("examples/python/modifier_chain.py"),
    );
}

#[test]
fn the_example_in_the_crates_readme_runs() {
    let read = |file| fs::read_to_string(root().join(file)).unwrap();
    assert!(read("nubes-sdk/README.md").contains(&read("examples/rust/quick_start.rs")));

    let cloud = Cloud::default();
    fixtures::of("zones_v2").seed_as(&cloud, "example-zone", json!({}));
    let mut example = cloud.command(&binaries().join("examples/quick_start"), root());
    Run::of(&mut example)
        .ok()
        .says("will be created")
        .says("is running");
    Run::of(&mut example).ok().says("is up to date");
}

#[test]
fn the_crate_pulls_in_no_frontends_framework() {
    let arguments = "tree --offline --package nubes-sdk --edges normal,build --prefix none";
    let tree = Run::of(xtask::cargo::command().args(arguments.split(' '))).ok();
    tree.says("reqwest")
        .omits("tonic")
        .omits("pyo3")
        .omits("axum");
}
