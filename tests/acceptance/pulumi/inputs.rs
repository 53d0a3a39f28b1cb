//! Bad input, settings, and folders that add resources.

use std::fs;

use nubes_sdk::unstable::contract::Catalog;
use nubes_tests::{Cloud, Pulumi, Run, Settings, binaries, json, python};
use tempfile::TempDir;

use super::UP;

#[test]
fn bad_inputs_and_settings_fail_the_preview_by_name() {
    let Some(stack) = Pulumi::new() else { return };
    let wrong = json!({
        "cluster_configuration": {"cpu": 1.5, "memory": "${pulumi.Output.secret('hush-hush')}"},
        "operation_timeout": "soon",
    });
    stack.write(stack.instance("redis", "cache", wrong));
    stack
        .fails(&["preview"], "clusterConfiguration.cpu")
        .says("must be a whole number; it is 1.5")
        .says("clusterConfiguration.memory")
        .says("operationTimeout")
        .omits("hush-hush");

    stack.write(stack.instance("redis", "cache", json!({})));
    stack.ok(&["config", "set", "nubes:apiEndpont", "http://127.0.0.1:9"]);
    stack.fails(&["preview"], r#"there is no property "apiEndpont""#);
    assert_eq!(stack.cloud.calls(), [""; 0]);
}

#[test]
fn stack_settings_and_explicit_providers_outrank_the_environment_and_replace_nothing() {
    let Some(stack) = Pulumi::new() else { return };
    let (first, second) = (&stack.cloud, Cloud::default());
    let provider = json!({"api_endpoint": second.endpoint(), "api_token": second.token()});
    let elsewhere = json!({"opts": python::options("provider=other")});
    stack.write(
        python::resource("provider", "other", &provider)
            + &stack.instance("redis", "near", json!({}))
            + &stack.instance("redis", "far", elsewhere),
    );
    stack.ok(&["config", "set", "nubes:storeVaultSecrets", "false"]);
    stack.ok(&UP);
    assert_eq!(first.take_jobs(), ["create near"]);
    assert_eq!(second.take_jobs(), ["create far"]);
    let has_secrets = |name| !stack.resource(name)["outputs"]["vaultSecrets"].is_null();
    assert_eq!(["near", "far"].map(has_secrets), [false, true]);

    stack.ok(&["config", "set", "nubes:userAgent", "Mozilla/5.0 (tests)"]);
    stack.ok(&UP);
    stack.refresh(false);
    first.assert_no_writes();
    let last = first.requests().pop().unwrap();
    assert_eq!(last.user_agent, "Mozilla/5.0 (tests)");
}

const NOVEL: &str = r#"
name: novel
service_id: 9000
service_display_name: 'Quotes """ and \N stay text'
operations:
- name: create
  id: 9001
  params:
  - {id: 1, code: id, data_type: string, required: true}
  - {id: 2, code: urn, data_type: string, required: true}
  - {id: 3, code: lambda, data_type: string, required: true}
  - {id: 4, code: opts, data_type: string, required: true}
- name: modify
  id: 9002
  params:
  - {id: 5, code: turbo, data_type: boolean}
- {name: delete, id: 9003, params: []}
"#;

const TURBO: &str = "
modifiers:
- name: novel_turbo
  service: novel
  operation: modify
  target: novel_uid
  delete_strategy: inverse
  params: [{code: turbo}]
";

#[test]
fn folders_add_resources_whose_names_python_or_pulumi_keeps_for_itself() {
    let [catalog, overlay] =
        [("9000_novel.yaml", NOVEL), ("turbo.yaml", TURBO)].map(|(name, text)| {
            let folder = TempDir::new().unwrap();
            fs::write(folder.path().join(name), text).unwrap();
            folder
        });
    let cloud = Cloud::serving(Catalog::load(catalog.path()).unwrap(), Settings::default());
    let Some(stack) = Pulumi::on(&cloud) else {
        return;
    };
    let stack = stack.with_folders(&[
        ("NUBES_CATALOG_DIR", catalog.path()),
        ("NUBES_OVERLAY_DIR", overlay.path()),
    ]);
    stack.write(
        r#"
it = nubes.Novel("it", resource_name_="story", param_id="a", param_urn="b", lambda_="c", opts_="d")
nubes.NovelTurbo("turbo", novel_uid=it.id, turbo=True)
pulumi.export("all", [it.resource_name, it.param_id, it.param_urn, it.lambda_, it.opts, it.id])
"#,
    );
    stack.ok(&UP);
    let params = json!({"id": "a", "urn": "b", "lambda": "c", "opts": "d", "turbo": true});
    assert_eq!(cloud.params("story"), params);
    let all = json!(["story", "a", "b", "c", "d", cloud.uid("story")]);
    assert_eq!(stack.outputs(false)["all"], all);
}

#[test]
fn started_by_hand_the_provider_says_what_it_is() {
    let folder = TempDir::new().unwrap();
    let program = binaries().join("pulumi-resource-nubes");
    Run::of(&mut Cloud::default().command(&program, folder.path())).fails_with("this is a plugin");
}

#[cfg(target_os = "linux")]
#[test]
fn the_provider_listens_on_loopback_only() {
    let folder = TempDir::new().unwrap();
    let pulumi = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let program = binaries().join("pulumi-resource-nubes");
    let mut command = Cloud::default().command(&program, folder.path());
    let provider =
        nubes_tests::Running::start(command.arg(pulumi.local_addr().unwrap().to_string()));
    nubes_tests::wait_until("it prints its port", || provider.output().ends_with('\n'));

    let port: u16 = provider.output().trim().parse().unwrap();
    let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
    assert!(sockets.contains(&format!("0100007F:{port:04X} 00000000:0000 0A")));
}
