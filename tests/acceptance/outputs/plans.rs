//! A plan shows what changes, and what it shows as known comes true.

use nubes_tests::fixtures::{self, Fixture};
use nubes_tests::{Plan, Pulumi, Terraform, Value, json};

use super::shapes::{SHAPES, cloud_with, exposure};

/// A server with `patch`, and an application that is given two of its outputs. 0 stands for no host.
fn wired(tf: &Terraform, patch: Value, output: &str) -> String {
    let host = format!("${{coalesce(nubes_postgres.db.{output}, 0)}}");
    let environment = json!({"HOST": host, "PORT": "${nubes_postgres.db.port}"});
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

/// The number of lines that a plan prints for each resource.
fn lines_of_each(plan: &Plan) -> Vec<usize> {
    let text = &plan.run.stdout;
    let (_, changes) = text.split_once("the following actions:").unwrap();
    let (changes, _) = changes.split_once("\nPlan: ").unwrap();
    let blocks = changes.split("\n  # ").skip(1);
    blocks.map(|it| it.trim_end().lines().count()).collect()
}

#[test]
fn a_suspend_plans_20_lines_for_each_instance_and_nothing_for_what_uses_it() {
    let tf = Terraform::new();
    let can_suspend = |it: &&Fixture| it.spec().operation("suspend").is_some();
    let all = Vec::from_iter(fixtures::all().iter().filter(can_suspend));
    for fixture in &all {
        fixture.seed(&tf.cloud);
    }
    let write = |suspended: bool| {
        let block = |it: &&Fixture| {
            let patch = json!({"resource_name": it.name(), "adopt_existing_on_create": true, "suspended": suspended});
            it.block(&tf.cloud, "it", patch)
        };
        let user = "resource \"terraform_data\" \"user\" { input = nubes_postgres.it.host }\n";
        tf.write(String::from_iter(all.iter().map(block)) + user)
    };
    write(false).apply();

    let plan = write(true).plan();
    let lines = lines_of_each(&plan);
    println!("lines: {lines:?}");
    assert_eq!(lines.len(), all.len());
    assert!(lines.iter().all(|it| *it <= 20), "{}", plan.run);
    tf.apply_with(&["saved.tfplan"]).ok();
    let next = tf.plan();
    assert_eq!([next.actions(), next.drift()].concat(), [""; 0]);

    let plan = write(false).plan();
    for fixture in all {
        assert_maps_stay(&plan, &fixture.address());
    }
}

#[test]
fn a_redeploy_leaves_both_maps_of_parameters_as_they_are() {
    let tf = Terraform::new();
    let app =
        |revision| fixtures::of("flask").block(&tf.cloud, "app", json!({"git_revision": revision}));
    tf.write(app("1")).apply();
    assert_maps_stay(&tf.write(app("2")).plan(), "nubes_flask.app");
}

#[track_caller]
fn assert_maps_stay(plan: &Plan, address: &str) {
    let change = plan.change(address);
    assert_eq!(change["actions"], json!(["update"]));
    for map in ["state_params", "state_params_flat"] {
        assert_eq!(change["after"][map], change["before"][map], "{address}");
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
        assert_eq!(
            *given,
            if is_open {
                reported.clone()
            } else {
                json!("0")
            }
        );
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
            let mut sizes = json!({"cpu": 1000 + rng.u32(..9) * 100, "disk": 100 + step});
            if step >= 2 && service != "mariadb" {
                sizes["replicas"] = 3.into();
            }
            Some(json!({"clusterConfiguration": sizes}))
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

/// A block that adopts the fixture's seeded instance.
fn adopting(tf: &Terraform, fixture: &Fixture, suspends: bool) -> String {
    let mut patch = json!({"resource_name": fixture.name(), "adopt_existing_on_create": true});
    if suspends && fixture.spec().operation("suspend").is_some() {
        patch["suspended"] = true.into();
    }
    fixture.block(&tf.cloud, "it", patch)
}

#[test]
fn an_output_that_is_planned_as_known_is_what_the_platform_then_reports() {
    let seeds = std::env::var("OUTPUT_SEEDS").map_or(SHAPES.len(), |it| it.parse().unwrap());
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let mut kept = 0;
    let mut changed = 0;
    for seed in 0..seeds {
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        let tf = Terraform::on(&cloud_with(SHAPES[seed % SHAPES.len()]));
        let client = tf.cloud.client();
        let mut all = SERVICES.map(|service| fixtures::of(service).clone());
        for fixture in &all {
            fixture.seed(&tf.cloud);
        }
        let addresses = json!({"vIPConfigure": [{"name": "internet-ipv4-v1", "count": 3}]});
        tf.cloud.drift("vc-org", addresses).unwrap();
        tf.write(String::from_iter(
            all.iter().map(|it| adopting(&tf, it, false)),
        ))
        .apply();

        for step in 0..4 {
            for fixture in &mut all {
                change(&mut rng, &fixture.service, &mut fixture.inputs, step);
            }
            let blocks = all.iter().map(|it| adopting(&tf, it, step == 3));
            let plan = tf.write(String::from_iter(blocks)).plan();
            // Terraform fails an apply that changes a value which was planned as known.
            tf.apply_with(&["saved.tfplan"]).ok();

            for fixture in &all {
                let place = format!("seed {seed}, step {step} of {}", fixture.service);
                let planned = plan.change(&fixture.address());
                let applied = tf.resource(&fixture.address());
                let name = fixture.name();
                let live = runtime.block_on(client.get_dynamic(&fixture.service, &name));
                let live = live.unwrap();
                assert_eq!(applied["status"].as_str(), live.status(), "{place}");
                for name in fixture.spec().overlay.outputs.keys() {
                    assert_eq!(
                        applied[name],
                        live.attribute(name).to_json(),
                        "{name}, {place}"
                    );
                    if planned["actions"] == json!(["update"]) {
                        kept += usize::from(planned["after_unknown"][name] != true);
                        changed += usize::from(planned["before"][name] != applied[name]);
                    }
                }
                // The platform may add parameters of its own, which show at the next refresh.
                let live_params = live.attribute("state_params_flat").to_json();
                for (key, value) in applied["state_params_flat"].as_object().unwrap() {
                    assert_eq!(*value, live_params[key], "{key}, {place}");
                }
            }
        }
    }
    println!("{kept} outputs were planned as known, and {changed} changed");
    let lives = seeds * SERVICES.len();
    assert!(kept > lives * 4 && changed > lives / 2);
}
