//! Secrets, from the program to the platform and back.

use nubes_sandbox::JobFault;
use nubes_tests::{Pulumi, json, parts, python};

use super::UP;

#[test]
fn no_secret_is_printed_or_stored_in_clear_and_each_reaches_the_platform() {
    let Some(stack) = Pulumi::new() else { return };
    let (cloud, token) = (stack.cloud.clone(), stack.cloud.token());
    let stack = stack.env("NUBES_API_TOKEN", "");
    stack.ok(&["config", "set", "--secret", "nubes:apiToken", &token]);
    let environment = json!({"MODE": "test", "my_key": "hush-env", "camelKey": {"inner_key": 1}});
    let deep = json!([{"name": "SSD SDS", "size": "${pulumi.Output.secret(738291)}"}]);
    let user = parts::of("postgres_user").attributes(&cloud);
    let member = json!({"map_example": {"secret": "hush-member"}});
    let exports = r#"
pulumi.export("env", app.json_env)
pulumi.export("params", vdc.state_params_flat["storageConfig[0].size"])
pulumi.export("password", owner.password)
pulumi.export("picked", nubes.Redis.get("seen", cache.id).vault_secrets.apply(max))
pulumi.export("status", vdc.status)
pulumi.export("vault", nubes.get_vault_secrets_output(instance_id=cache.id).secrets)
pulumi.export("read", nubes.get_redis_output(id=cache.id).vault_secrets)
"#;
    let program = |address: &str| {
        [
            stack.instance("nodejs", "app", json!({"json_env": environment})),
            stack.instance("vc_vdc", "vdc", json!({"storage_config": deep})),
            stack.instance("dummy", "toy", member.clone()),
            stack.instance("redis", "cache", json!({})),
            stack.instance("dnsrecord", "www", json!({"record_input": address})),
            python::resource("postgres_user", "owner", &user),
        ]
        .concat()
            + exports
    };
    stack.write(program("192.0.2.1"));
    let mut runs = vec![stack.ok(&["up", "--yes", "--diff"])];
    let plain = stack.stored();
    // The same value, newly secret, must leave the state's clear text.
    stack
        .write(program("${pulumi.Output.secret('192.0.2.1')}"))
        .ok(&UP);
    assert!(plain.contains("192.0.2.1") && !stack.stored().contains("192.0.2.1"));
    stack.write(program("${pulumi.Output.secret('192.0.2.99')}"));
    cloud.fail_job(JobFault::fail("Record", "192.0.2.99 is refused"));
    runs.push(stack.fails(&["up", "--yes", "--diff"], "[redacted] is refused"));
    stack.ok(&UP);
    runs.push(stack.refresh(false));
    stack.assert_no_changes();

    assert_eq!(cloud.params("app")["jsonEnv"], environment);
    assert_eq!(cloud.params("toy")["mapExample"]["secret"], "hush-member");
    let vault = cloud.instance("cache").unwrap().vault;
    let shown = stack.outputs(true);
    assert_eq!(shown["env"], environment);
    assert_eq!(shown["params"], "738291");
    assert_eq!([&shown["vault"], &shown["read"]], [&json!(vault); 2]);
    let hidden = stack.outputs(false);
    assert_eq!(
        [&hidden["status"], &hidden["picked"]],
        ["running", "[secret]"]
    );

    let password = shown["password"].as_str().unwrap();
    let own = [
        "hush-env",
        "hush-member",
        "738291",
        "192.0.2.99",
        password,
        &token,
    ];
    assert!(!vault.is_empty());
    for secret in own.into_iter().chain(vault.values().map(String::as_str)) {
        assert!(!stack.stored().contains(secret), "{secret} is stored");
        runs = runs.into_iter().map(|run| run.omits(secret)).collect();
    }
}
