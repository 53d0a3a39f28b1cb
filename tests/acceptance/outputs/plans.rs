//! A plan shows what changes, and what it shows as known comes true.

use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::value::{Lookup, Object, Value as Planned};
use nubes_tests::{Pulumi, Terraform, Value, fixtures, json, spec};

use super::shapes::{SHAPES, cloud_with, exposure};

/// A server with `patch`, and an application that is given two of its outputs.
fn wired(tf: &Terraform, patch: Value, output: &str) -> String {
    let environment = json!({"HOST": format!("${{nubes_postgres.db.{output}}}"), "PORT": "${nubes_postgres.db.port}"});
    fixtures::of("postgres").block(&tf.cloud, "db", patch)
        + &fixtures::of("flask").block(&tf.cloud, "app", json!({"json_env": environment}))
}

#[test]
fn raising_a_disk_plans_one_resource_in_30_lines() {
    for tf in Terraform::each_cli() {
        let disk = |size| {
            wired(
                &tf,
                json!({"cluster_configuration": {"disk": size}}),
                "host",
            )
        };
        tf.write(disk(20)).apply();
        let plan = tf.write(disk(30)).plan();
        assert_eq!(plan.actions(), ["update nubes_postgres.db"]);
        let lines = plan.run.stdout.lines();
        let lines = lines.skip_while(|it| !it.contains("will perform the following actions"));
        let count = lines
            .clone()
            .position(|it| it.starts_with("Plan: "))
            .unwrap()
            + 1;
        println!(
            "{count} lines:\n{}",
            Vec::from_iter(lines.take(count)).join("\n")
        );
        assert!(count <= 30);

        tf.cloud.clear_logs();
        tf.apply_with(&["saved.tfplan"]).ok();
        assert_eq!(tf.cloud.take_jobs(), ["modify db"]);
        let state = tf.resource("nubes_postgres.db");
        assert_eq!(
            state["state_params_flat"]["clusterConfiguration.disk"],
            "30"
        );
        tf.assert_no_changes().omits("outside of");
    }
}

#[test]
fn an_application_follows_an_address_that_comes_and_goes_in_the_same_apply() {
    let tf = Terraform::new();
    for is_open in [false, true, false] {
        let patch = fixtures::of("postgres").to_attributes(&exposure("postgres", is_open).unwrap());
        tf.write(wired(&tf, patch, "external_host")).apply();
        let reported = &tf.cloud.instance("db").unwrap().out["externalMaster"];
        assert_eq!(*reported != "", is_open);
        let given = &tf.cloud.params("app")["jsonEnv"]["HOST"];
        assert_eq!(given.as_str().unwrap_or_default(), reported);
    }
    tf.assert_no_changes();
}

#[test]
fn pulumi_previews_a_new_size_as_one_update() {
    let Some(stack) = Pulumi::new() else { return };
    let program = |disk| {
        let environment = json!({"HOST": "${db.host}", "PORT": "${db.port}"});
        stack.instance(
            "postgres",
            "db",
            json!({"cluster_configuration": {"disk": disk}}),
        ) + &stack.instance("flask", "app", json!({"json_env": environment}))
    };
    stack.write(program(20)).up();
    let host = &stack.cloud.instance("db").unwrap().out["internalMaster"];
    assert_eq!(
        stack.cloud.params("app")["jsonEnv"],
        json!({"HOST": host, "PORT": 5432})
    );
    assert_eq!(
        stack.write(program(30)).preview(),
        ["update db clusterConfiguration.disk"]
    );
}

/// A random change, by API code, on top of `inputs`.
fn change(rng: &mut fastrand::Rng, service: &str, inputs: &mut Value, step: usize) {
    let has = |it: &str| inputs.get(it).is_some();
    let patch = match rng.u8(..4) {
        0 | 1 => exposure(service, rng.bool()),
        2 if has("clusterConfiguration") && service != "flask" => {
            Some(json!({"clusterConfiguration":
            {"cpu": 1000 + rng.u32(..9) * 100, "disk": 100 + step, "replicas": if step < 3 || service == "mariadb" { Value::Null } else { 3.into() }}}))
        }
        _ => None,
    };
    let patch = patch.unwrap_or_else(|| match service {
        "vc_vm_v3" => json!({"vmCpu": rng.u32(1..9), "sameSnat": false}),
        "postgres" => json!({"postgresConfiguration": {"poolerMaster": rng.bool()}}),
        "dnsrecord" => json!({"recordInput": format!("192.0.2.{}", rng.u8(1..))}),
        "template" => json!({"accessConfiguration": {"domain": format!("site{}", rng.u8(..))}}),
        "flask" => json!({"jsonEnv": {"STEP": step}}),
        _ => json!({"clusterConfiguration": {"memory": 1024 * rng.u32(1..9)}}),
    });
    fixtures::merge(inputs, &patch);
}

const SERVICES: [&str; 11] = [
    "postgres",
    "mariadb",
    "mongodb",
    "clickhouse",
    "redis",
    "rabbitmq",
    "kafka",
    "vc_vm_v3",
    "dnsrecord",
    "template",
    "flask",
];

#[tokio::test]
async fn an_output_that_is_planned_as_known_is_what_the_platform_then_reports() {
    let seeds = std::env::var("OUTPUT_SEEDS").map_or(66, |it| it.parse().unwrap());
    let (engine, mut kept, mut changed) = (load_engine().unwrap(), 0, 0);
    for seed in 0..seeds {
        let (mut rng, cloud) = (
            fastrand::Rng::with_seed(seed as u64),
            cloud_with(SHAPES[seed % 3]),
        );
        let mut fixture = fixtures::of(SERVICES[seed % SERVICES.len()]).clone();
        let (service, uid) = (fixture.service.clone(), fixture.seed(&cloud));
        if service == "vc_vm_v3" {
            let addresses = json!({"vIPConfigure": [{"name": "internet-ipv4-v1", "count": 3}]});
            cloud.drift("vc-org", addresses).unwrap();
        }
        let (ty, client) = (engine.get(&service).unwrap(), cloud.client());
        let mut state = ty.import(&client.context(), &uid).await.unwrap();
        for step in 0..6 {
            change(&mut rng, &service, &mut fixture.inputs, step);
            let mut attributes = fixture.attributes(&|it| it.seed(&cloud));
            if step == 5 && ty.def().can_suspend() {
                attributes["suspended"] = true.into();
            }
            let config: Object = spec(&service, &attributes).attributes().clone();
            let (cx, place) = (
                client.context(),
                format!("seed {seed}, step {step} of {service}"),
            );
            let plan = ty.plan(&cx, Some(&state), &config).await.expect(&place);
            let applied = ty
                .apply(&cx, Some(&state), &plan.state, &config)
                .await
                .expect(&place);
            let live = ty.import(&client.context(), &uid).await.unwrap();
            let typed = fixture.spec().manual.outputs.keys().map(String::as_str);
            for name in typed.chain(["status"]) {
                assert_eq!(applied[name], live[name], "{name}, {place}");
                if plan.state[name] != Planned::Unknown {
                    assert_eq!(plan.state[name], live[name], "{name}, {place}");
                }
                if name != "status" && !plan.steps.is_empty() {
                    kept += usize::from(plan.state[name] != Planned::Unknown);
                    changed += usize::from(state[name] != live[name]);
                }
            }
            // The platform may add parameters of its own, which show at the next refresh.
            for (key, value) in applied["state_params_flat"].as_object().unwrap() {
                assert_eq!(value, live["state_params_flat"].at(key), "{key}, {place}");
            }
            state = applied;
        }
    }
    println!("{kept} outputs were planned as known, and {changed} changed");
    assert!(kept > seeds * 4 && changed > seeds / 2);
}
