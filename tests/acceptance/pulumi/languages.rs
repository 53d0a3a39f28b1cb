//! The example in TypeScript and YAML, on the newest Pulumi.

use std::fs;
use std::os::unix::fs::symlink;

use nubes_tests::{Pulumi, binaries, json};
use xtask::pulumi::{generate_sdk, prefix};

use super::example::{addresses, assert_built, assert_rolled_back, take_steps};

/// We have no language host for Node. The Automation API needs none to run the compiled program.
const AUTOMATION: &str = r#"
const { LocalWorkspace } = require("@pulumi/pulumi/automation");

async function main(command, options) {
  const program = async () => ({ ...require("./bin/index.js") });
  const project = { projectName: "network", stackName: "test", program };
  const stack = await LocalWorkspace.selectStack(project, { workDir: "." });
  await stack[command]({ ...JSON.parse(options), onOutput: console.log });
}

main(...process.argv.slice(2));
"#;

/// Generates the SDK, compiles all of it, and installs it beside Pulumi's own package.
fn install_node_sdk(stack: &Pulumi) {
    let installed = prefix().join("node_modules");
    let modules = stack.path().join("node_modules");
    fs::create_dir_all(modules.join("@pulumi")).unwrap();
    for package in ["@pulumi/pulumi", "@types", "typescript"] {
        symlink(installed.join(package), modules.join(package)).unwrap();
    }
    generate_sdk("nodejs", stack.path(), binaries(), &[]).unwrap();
    stack.node(&["node_modules/typescript/bin/tsc", "--project", "sdk/nodejs"]);
    let sdk = stack.path().join("sdk/nodejs");
    fs::copy(sdk.join("package.json"), sdk.join("bin/package.json")).unwrap();
    symlink(sdk.join("bin"), modules.join("@pulumi/nubes")).unwrap();
}

#[test]
#[ignore = "cargo xtask check-hosts runs it"]
fn the_typescript_example_compiles_builds_the_chain_updates_and_rolls_back() {
    let stack = Pulumi::newest();
    let cloud = &stack.cloud;
    stack.copy("examples/pulumi-typescript");
    install_node_sdk(&stack);
    stack.node(&["node_modules/typescript/bin/tsc"]);
    stack.write_file("automation.js", AUTOMATION);
    let run = |command, options| stack.node(&["automation.js", command, options]);

    stack.ok(&["config", "set", "nubes:apiEndpoint", &cloud.endpoint()]);
    run("preview", "{}");
    cloud.assert_no_writes();
    run("up", "{}");
    assert_built(cloud);
    let outputs = json!({"ipSpace": "internet-ipv4-v1", "vappStatus": "running"});
    assert_eq!(stack.outputs(false), outputs);
    run("preview", r#"{"refresh": true, "expectNoChanges": true}"#);

    stack.ok(&["config", "set", "addresses", "5"]);
    run("up", "{}");
    assert_eq!(take_steps(cloud), [addresses(5)]);

    stack.ok(&["config", "set", "nubes:onDestroy", "rollback"]);
    run("destroy", r#"{"runProgram": true}"#);
    assert_rolled_back(cloud);
}

#[test]
#[ignore = "cargo xtask check-hosts runs it"]
fn the_yaml_example_builds_the_chain_updates_and_rolls_back() {
    let stack = Pulumi::newest();
    let cloud = &stack.cloud;
    stack.copy("examples/pulumi-yaml");
    stack.ok(&["config", "set", "nubes:apiEndpoint", &cloud.endpoint()]);

    stack.up();
    assert_built(cloud);
    let outputs = json!({"ipSpace": "internet-ipv4-v1", "vappStatus": "running"});
    assert_eq!(stack.outputs(false), outputs);
    stack.refresh(false);
    stack.assert_no_changes();

    stack.ok(&["config", "set", "addresses", "5"]);
    assert_eq!(stack.preview(), ["update public vipConfigure"]);
    stack.up();
    assert_eq!(take_steps(cloud), [addresses(5)]);

    stack.ok(&["config", "set", "nubes:onDestroy", "rollback"]);
    stack.ok(&["destroy", "--yes", "--run-program"]);
    assert_rolled_back(cloud);
}
