//! States that the Go provider wrote, opened after `state replace-provider`.

use heck::ToSnakeCase;
use nubes_sandbox::JobFault;
use nubes_tests::fixtures::{self, Fixture};
use nubes_tests::{Cloud, Terraform, Value, go, hcl, json, parts};
use xtask::terraform::PROVIDER_ADDRESS;

/// A configuration and the Go provider's state for it.
#[derive(Default)]
struct Workspace {
    hcl: String,
    objects: Vec<(String, Value, bool)>,
}

impl Workspace {
    fn add(&mut self, address: &str, config: &Value, state: Value, tainted: bool) {
        self.hcl += &hcl::resource(address, config);
        self.objects.push((address.to_owned(), state, tainted));
    }

    /// An object that stores its configuration, the default flags and `more`.
    fn add_applied(&mut self, address: &str, config: &Value, more: Value) {
        let config = go::resource(address).written(config);
        let mut state = default_flags();
        fixtures::merge(&mut state, &config);
        fixtures::merge(&mut state, &more);
        self.add(address, &config, state, false);
    }

    fn migrate(&self, tf: &Terraform) {
        tf.write(&self.hcl);
        tf.write_file("terraform.tfstate", go::state(&self.objects));
        let replace = ["state", "replace-provider", "-auto-approve"];
        tf.run(&[&replace[..], &[go::ADDRESS, PROVIDER_ADDRESS]].concat())
            .ok();
        tf.cloud.clear_logs();
    }
}

fn default_flags() -> Value {
    json!({
        "adopt_existing_on_create": false,
        "keep_on_destroy": false,
        "skip_missing_on_delete": true,
        "suspend_on_destroy": true,
    })
}

/// The catalog's defaults by attribute, random ones too, which the Go provider freezes into state.
fn frozen_defaults(fixture: &Fixture) -> Value {
    let theirs = go::resource(&fixture.address());
    let typed = |path: String, default: &Option<String>| {
        let text = default.clone().unwrap_or_default();
        match theirs.optional.get(&path).map(String::as_str) {
            Some("string") if !text.is_empty() => text.into(),
            Some("number" | "bool") => serde_json::from_str(&text).unwrap_or_default(),
            _ => Value::Null,
        }
    };
    let mut defaults = json!({});
    for param in &fixture.spec().operation("create").unwrap().params {
        let name = param.code.to_snake_case();
        defaults[&name] = typed(name.clone(), &param.default);
        if theirs.required.get(&name).is_some_and(|ty| ty == "object") {
            for member in &param.sub_params {
                let key = member.code.to_snake_case();
                defaults[&name][&key] = typed(format!("{name}.{key}"), &member.default);
            }
        }
    }
    defaults
}

/// Its configuration in the Go provider's syntax, with references as upper-case UUIDs.
fn config_of(fixture: &Fixture, cloud: &Cloud) -> Value {
    let attributes = fixture.attributes(&|target| target.seed(cloud).to_uppercase());
    go::resource(&fixture.address()).written(&attributes)
}

#[test]
fn the_state_of_every_resource_plans_nothing_on_every_cli() {
    for tf in Terraform::each_cli() {
        let (cloud, mut old) = (&tf.cloud, Workspace::default());
        for fixture in fixtures::all() {
            let config = config_of(fixture, cloud);
            let mut stored = frozen_defaults(fixture);
            fixtures::merge(&mut stored, &config);
            stored["id"] = fixture.seed(cloud).to_uppercase().into();
            let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
            let live = cloud.instance(&fixture.name()).unwrap().params;
            stored["state_params"] = live.iter().map(|(code, it)| (code, text(it))).collect();
            old.add_applied(&fixture.address(), &config, stored);
        }
        // The Go provider has no attribute that names a group's member.
        for part in parts::all().iter().filter(|part| part.noun != "vdc") {
            part.seed(cloud, json!({}));
            let (parent, mut config) = (
                part.seed_parent(cloud).to_uppercase(),
                part.attributes(cloud),
            );
            config[format!("{}_id", part.service)] = parent.clone().into();
            let id = format!("{parent}:{}:{}", part.noun, "5e".repeat(32));
            old.add_applied(&part.address(), &config, json!({"id": id}));
        }
        let mongodb = cloud.uid("mongodb").to_uppercase();
        old.add_applied(
            "nubes_mongodb_rollback.it",
            &json!({"mongodb_id": mongodb, "run_id": "1", "backup_name": "before-upgrade"}),
            json!({"id": format!("{mongodb}:rollback:1")}),
        );
        old.add_applied(
            "nubes_service_operation.it",
            &json!({"instance_uid": mongodb, "operation": "rollback", "run_id": "1", "params": {"backupName": "b"}}),
            json!({"id": format!("{mongodb}:rollback:1")}),
        );
        old.migrate(&tf);

        tf.assert_no_changes();
        tf.apply().says("0 added, 0 changed, 0 destroyed");
        cloud.assert_no_writes();
        assert_eq!(tf.addresses().len(), old.objects.len());
        assert_eq!(tf.resource("nubes_mongodb.it")["id"], mongodb);
        assert!(tf.resource("nubes_postgres_user.it")["password"].is_string());
        let app = tf.resource("nubes_nodejs.it");
        assert_eq!(app["state_params_flat"]["jsonEnv.MODE"], "*******");
    }
}

#[test]
fn half_imported_objects_are_filled_in_with_no_job_and_never_deleted_by_null_flags() {
    let (tf, mut old) = (Terraform::new(), Workspace::default());
    for fixture in fixtures::all() {
        let config = config_of(fixture, &tf.cloud);
        let mut state = json!({"id": fixture.seed(&tf.cloud), "state_params": {}});
        for (name, value) in config.as_object().unwrap() {
            if !value.is_object() && !name.ends_with("_uid") && name != "resource_name" {
                state[name] = value.clone();
            }
        }
        old.add(&fixture.address(), &config, state, false);
    }
    old.migrate(&tf);
    tf.assert_no_changes();

    let targets = ["-target=nubes_postgres.it", "-target=nubes_redis.it"];
    tf.apply_with(&[&["-destroy", "-refresh=false"], &targets[..]].concat())
        .ok();
    assert_eq!(
        tf.cloud.take_sorted_jobs(),
        ["suspend postgres", "suspend redis"]
    );
}

#[test]
fn an_object_that_holds_only_its_id_keeps_its_instance_tainted_or_not() {
    let (tf, mut old) = (Terraform::new(), Workspace::default());
    let cases = [
        ("postgres", "running", true),
        ("redis", "running", false),
        ("s3bucket", "running", true),
        ("kafka", "not created", true),
        ("rabbitmq", "not created", false),
    ];
    for (service, status, tainted) in cases {
        let fixture = fixtures::of(service);
        let id = fixture.seed(&tf.cloud).to_uppercase();
        tf.cloud.set_status(service, status).unwrap();
        let config = config_of(fixture, &tf.cloud);
        old.add(&fixture.address(), &config, json!({"id": id}), tainted);
    }
    let before = tf.cloud.instances().len();
    old.migrate(&tf);

    tf.apply();
    assert_eq!(
        tf.cloud.take_sorted_jobs(),
        ["create kafka", "create rabbitmq"]
    );
    assert_eq!(tf.cloud.instances().len(), before);
    for (service, ..) in cases {
        let id = tf.resource(&fixtures::of(service).address())["id"].clone();
        assert_eq!(id.as_str().unwrap().to_lowercase(), tf.cloud.uid(service));
    }
    tf.assert_no_changes();
}

#[test]
fn a_nested_change_that_was_dropped_shows_and_a_disk_that_grew_is_not_shrunk() {
    let (tf, mut old) = (Terraform::new(), Workspace::default());
    let postgres = fixtures::of("postgres");
    let grown = json!({"clusterConfiguration": {"cpu": 1000, "disk": 40}});
    let id = postgres.seed_as(&tf.cloud, "postgres", grown);
    let mut config = config_of(postgres, &tf.cloud);
    config["cluster_configuration"] = json!({"cpu": 2000, "disk": 20});
    old.add_applied(&postgres.address(), &config, json!({"id": id}));
    old.migrate(&tf);

    tf.apply();
    let live = &tf.cloud.params("postgres")["clusterConfiguration"];
    assert_eq!([&live["cpu"], &live["disk"]], [2000, 40]);
}

#[test]
fn migrated_flags_lose_nothing_and_opaque_ids_still_lead_to_their_sub_resource() {
    let (tf, mut old) = (Terraform::new(), Workspace::default());
    let redis = fixtures::of("redis");
    let mut config = config_of(redis, &tf.cloud);
    config["suspend_on_destroy"] = false.into();
    old.add_applied(
        &redis.address(),
        &config,
        json!({"id": redis.seed(&tf.cloud)}),
    );
    for part in ["kafka_topic", "kafka_user"].map(parts::of) {
        part.seed(&tf.cloud, json!({}));
        old.add_applied(
            &part.address(),
            &part.attributes(&tf.cloud),
            json!({"id": "7f3a"}),
        );
    }
    old.migrate(&tf);

    tf.destroy_fails("holds data");
    tf.cloud.assert_no_writes();
    tf.cloud.fail_job(JobFault::fail("Topic", "no room"));
    tf.edit("partitions = 3", "partitions = 4\nkeep_on_destroy = true");
    tf.apply_fails("no room");
    tf.apply();
    tf.destroy();
    let jobs = [
        "modify_topic kafka",
        "modify_topic kafka",
        "delete_user kafka",
    ];
    assert_eq!(tf.cloud.take_jobs(), jobs);
    assert_eq!(tf.cloud.status("redis"), "running");
}

#[test]
fn a_stored_mask_gives_way_to_the_configured_secret_with_no_job() {
    let (tf, mut old) = (Terraform::new(), Workspace::default());
    let admin = fixtures::of("pgadmin");
    let stored = json!({"id": admin.seed(&tf.cloud), "password": "*******"});
    old.add_applied(&admin.address(), &config_of(admin, &tf.cloud), stored);
    old.migrate(&tf);
    tf.apply();
    tf.assert_no_changes();
    tf.cloud.assert_no_writes();
}

#[test]
fn every_service_is_created_with_its_defaults_written_out() {
    let tf = Terraform::new();
    fixtures::seed_spares(&tf.cloud);
    let block = |fixture: &Fixture| {
        let mut config = json!({});
        fixtures::merge(&mut config, &frozen_defaults(fixture));
        let inputs = fixture.attributes(&|target| match target.spare {
            true => target.name(),
            false => format!("${{{}.id}}", target.address()),
        });
        fixtures::merge(&mut config, &inputs);
        hcl::resource(
            &fixture.address(),
            &go::resource(&fixture.address()).written(&config),
        )
    };
    tf.write(String::from_iter(fixtures::all().iter().map(block)))
        .apply();
    tf.assert_no_changes();
}
