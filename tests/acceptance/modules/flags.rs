//! The advice of our errors can be followed through a module.

use nubes_tests::{Cloud, Terraform, fixtures, json};

use super::caller;

fn postgres(arguments: &str) -> String {
    format!(
        r#"module "db" {{
          source    = "./modules/postgres"
          name      = "db"
          backup_s3 = "s3"
          {arguments}
        }}"#
    )
}

fn network(name: &str, arguments: &str) -> String {
    format!(
        r#"module "network" {{
          source       = "./modules/network"
          name         = "{name}"
          organization = "vc-org"
          {arguments}
        }}"#
    )
}

/// Applies `main` in an account that has an instance of `service`.
fn built(service: &str, main: &str) -> Terraform {
    let cloud = Cloud::default();
    fixtures::of(service).seed(&cloud);
    let tf = caller(&cloud, main);
    tf.apply();
    cloud.clear_logs();
    tf
}

#[test]
fn each_module_passes_each_flag_to_its_instance() {
    let cloud = Cloud::default();
    let flags = json!({
        "suspended": true, "suspend_on_destroy": false, "delete_contents": true,
        "adopt_existing_on_create": true, "operation_timeout": "2h", "keep_on_destroy": true,
    });
    let flags = flags.as_object().unwrap();
    let lines = flags.iter().map(|(name, it)| format!("{name} = {it}\n"));
    let lines = String::from_iter(lines);
    let cluster = format!(
        r#"module "cluster" {{
          source         = "./modules/kubernetes"
          name           = "cluster"
          vdc_id         = module.network.vdc_id
          edge_id        = module.network.edge_id
          sizing_policy  = "4cpu-8gb"
          api_allow_list = ["192.0.2.0/24"]
          {lines}
        }}"#
    );
    let server = postgres(&format!("{lines}delete_s3_bucket = true"));
    let main = [
        network("shop", &format!("{lines}ip_count = 3")),
        cluster,
        server,
    ]
    .join("\n");
    let instances = [
        "module.network.nubes_vc_vdc.this",
        "module.cluster.nubes_k8s_sthutrval_cluster.this",
        "module.db.nubes_postgres.this",
    ];

    let tf = caller(&cloud, &main);
    let plan = tf.plan();
    for address in instances {
        for (name, value) in flags {
            assert_eq!(plan.change(address)["after"][name], *value, "{address}");
        }
    }
    assert_eq!(plan.change(instances[2])["after"]["delete_s3_bucket"], true);
    for change in plan.json["resource_changes"].as_array().unwrap() {
        assert_eq!(change["change"]["after"]["destroy_action"], "forget");
    }

    let erasing = main.replace("keep_on_destroy", "delete_on_destroy");
    let plan = tf.write(erasing).plan();
    for address in instances {
        assert_eq!(plan.change(address)["after"]["destroy_action"], "erase");
    }
}

#[test]
fn one_database_is_erased_and_another_is_left_with_its_owner() {
    let all = r#"databases = { orders = "shop", drafts = "shop", archive = "clerk" }"#;
    let one = r#"databases = { orders = "shop" }"#;
    let flags = "database_flags = { drafts = { delete_on_destroy = true }, archive = { keep_on_destroy = true } }";
    let tf = built("s3", &postgres(all));

    tf.write(postgres(one))
        .plan_fails("set delete_on_destroy = true");
    tf.write(postgres(&format!("{one}\n{flags}")))
        .plan_fails("apply its flag first");
    tf.write(postgres(&format!("{all}\n{flags}"))).apply();
    tf.write(postgres(one)).apply();

    let jobs = tf.cloud.jobs();
    assert_eq!(tf.cloud.take_jobs(), ["delete_database db"]);
    assert_eq!(jobs[0].params["dbName"], "drafts");
}

#[test]
fn the_modules_own_flags_keep_or_erase_all_that_it_made() {
    let server = |flags: &str| {
        postgres(&format!(
            "databases = {{ orders = \"shop\" }}\napp_users = [\"web\"]\n{flags}"
        ))
    };
    let tf = built("s3", &server("keep_on_destroy = true"));
    tf.destroy();
    tf.cloud.assert_no_writes();

    let flags = "adopt_existing_on_create = true\ndelete_on_destroy = true";
    tf.write(server(flags)).apply();
    tf.cloud.assert_no_writes();
    tf.destroy();
    assert_eq!(tf.cloud.status("db"), "deleted");
}

#[test]
fn a_trigger_that_could_change_no_password_fails_the_plan() {
    let server = |triggers: &str| {
        postgres(&format!(
            "databases = {{ orders = \"shop\" }}\nrotation_triggers = {triggers}"
        ))
    };
    let tf = built("s3", &server("{ shop = 1 }"));
    tf.write(server("{ shop = 2 }"))
        .plan_fails("a second user that owns nothing");
    tf.write(server("{ shpo = 2 }"))
        .plan_fails("rotation_triggers names a user");
}

/// The steps of the guide "Share a network's addresses between environments".
#[test]
fn the_addresses_pass_to_another_state_and_are_never_released() {
    let prod = built("vc_org", &network("prod", "ip_count = 3"));
    let cloud = &prod.cloud;
    prod.write(network("prod", ""))
        .plan_fails("Set either ip_count");

    let allocation = "module.network.nubes_vc_org_ip_allocation.this";
    // The module of 0.2.0 gave the allocation no index.
    prod.run(&["state", "mv", &format!("{allocation}[0]"), allocation])
        .ok();
    let plan = prod.write(network("prod", "ip_count = 3")).plan();
    assert_eq!(plan.actions(), [""; 0]);
    prod.apply_with(&["saved.tfplan"]).ok();

    prod.run(&["state", "rm", allocation]).ok();
    prod.write(network("prod", "owns_addresses = false"))
        .assert_no_changes();

    let shared = caller(cloud, &network("shared", "ip_count = 4"));
    shared.apply_fails("in effect already");
    let adopts = "ip_count = 4\nadopt_existing_on_create = true";
    shared.write(network("shared", adopts)).apply();

    let mut jobs = cloud.jobs();
    jobs.retain(|it| !it.instance.starts_with("shared-"));
    let [raise] = &jobs[..] else {
        panic!("{jobs:?}")
    };
    assert!(raise.params["vIPConfigure"].contains("\"4\""), "{raise:?}");
    prod.assert_no_changes();
}
