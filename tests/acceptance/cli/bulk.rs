//! `nubes suspend`, `resume` and `delete`, and the selections that they share with `ls`.

use nubes_sandbox::{JobFault, Quirk};
use nubes_sdk::{Bulk, Selection};
use nubes_tests::{Cloud, Running, Value, fixtures, json, parts};

use super::{Nubes, turn_on};

/// An organization, a vDC, an Edge, a vApp and a machine.
fn with_a_machine() -> Nubes {
    let nubes = Nubes::new();
    fixtures::of("vc_vm_v3").seed(&nubes.cloud);
    nubes
}

fn effects(result: &Value) -> Vec<String> {
    let all = result["instances"].as_array().unwrap().iter();
    let pairs = all.map(|it| [&it["effect"], &it["name"]].map(|it| it.as_str().unwrap()));
    pairs.map(|pair| pair.join(" ")).collect()
}

#[test]
fn a_dry_run_shows_the_jobs_of_the_real_one_in_their_order() {
    let nubes = with_a_machine();
    let inside_out = ["vc-vm-v3", "vapp", "vc-nsxt", "vc-vdc", "vc-org"];
    for verb in ["suspend", "resume", "delete"] {
        let mut plan = effects(
            &nubes
                .run(&format!("{verb} V* --dry-run --json"))
                .ok()
                .json(),
        );
        nubes.cloud.assert_no_writes();
        nubes.run(&format!("{verb} V* --yes")).ok().says("PLAN");
        let mut jobs = nubes.cloud.take_jobs();
        let mut expected = Vec::from_iter(inside_out.map(|name| format!("{verb} {name}")));
        if verb == "delete" {
            // The platform wants some of them suspended first.
            jobs.retain(|job| job.starts_with("delete"));
            jobs.dedup();
        } else {
            expected.remove(2);
        }
        if verb == "resume" {
            expected.reverse();
        }
        plan.retain(|it| it != "skip vc-nsxt");
        let plan = Vec::from_iter(plan.iter().map(|it| it.replace("_later", "")));
        assert_eq!((&jobs, &plan), (&expected, &expected));
        nubes.run(&format!("{verb} V* vapp")).ok();
        nubes.cloud.assert_no_writes();
    }
}

#[test]
fn a_failure_holds_up_only_what_waits_for_it_and_a_second_run_finishes() {
    let nubes = with_a_machine();
    let cloud = &nubes.cloud;
    let server = fixtures::of("redis").seed_as(cloud, "cache", json!({}));
    let host = json!({"jsonEnv": {"HOST": format!("redis.{server}.svc")}});
    fixtures::of("nodejs").seed_as(cloud, "web", host);
    cloud.fail_job(JobFault::fail("Power", "stuck").instance("vapp"));
    let run = nubes.run("suspend * --yes --json").fails_with("stuck");
    let expected = [
        "error vapp",
        "error vc-nsxt",
        "error vc-org",
        "error vc-vdc",
    ];
    let mut failed = effects(&run.says("because vapp must go first").json());
    failed.retain(|it| it.starts_with("error"));
    failed.sort();
    assert_eq!(failed, expected);
    let mut jobs = cloud.take_jobs();
    jobs.retain(|job| !job.contains(" v"));
    assert_eq!(jobs, ["suspend web", "suspend cache"]);

    nubes.run("suspend * --yes").ok();
    assert_eq!(
        cloud.take_jobs(),
        ["suspend vapp", "suspend vc-vdc", "suspend vc-org"]
    );
}

#[test]
fn independent_instances_go_at_once_and_an_interrupt_names_their_jobs() {
    let nubes = Nubes::new();
    for number in 0..12 {
        fixtures::of("redis").seed_as(&nubes.cloud, &format!("r{number}"), json!({}));
    }
    turn_on(&nubes.cloud, Quirk::JobsHang);
    let running = Running::start(&mut nubes.command(&["suspend", "r*", "--yes"]));
    nubes_tests::wait_until("all have started", || {
        running.output().matches("started").count() == 12
    });
    running.signal("INT");
    let run = running.wait().says(&nubes.cloud.jobs()[0].uid);
    assert_eq!(run.status.code(), Some(130));
}

#[test]
fn a_delete_takes_nothing_that_was_not_matched_unless_it_is_told_to() {
    let nubes = with_a_machine();
    let run = nubes.run("delete vapp vc-nsxt vc-vdc --yes");
    run.fails_with("would also erase vc_vm_v3 \"vc-vm-v3\"")
        .says("--with-contents");
    nubes
        .run("delete vc-nsxt --with-contents --yes")
        .fails_with("still needed by vapp");
    nubes
        .run("delete vc-vm-v3 vap --yes")
        .fails_with("no instance is called \"vap\"");
    let declined = nubes.in_terminal("delete vapp --with-contents", "n\n", &[]);
    declined
        .says("with vc_vm_v3")
        .says("for good")
        .says("nothing was run");
    nubes.cloud.assert_no_writes();

    nubes.run("delete vapp --with-contents --yes").ok();
    assert_eq!(nubes.cloud.status("vc-vm-v3"), "deleted");
}

#[test]
fn a_plan_names_all_that_is_inside_and_orders_through_what_is_not_matched() {
    let nubes = with_a_machine();
    nubes
        .run("delete vc-org --with-contents --dry-run")
        .ok()
        .says("vc_vm_v3 \"vc-vm-v3\"");
    nubes
        .run("suspend vapp --dry-run")
        .ok()
        .says("may also affect what is inside it: vc_vm_v3");
    let plan = nubes
        .run("suspend vc-org vc-vm-v3 --dry-run --json")
        .ok()
        .json();
    assert_eq!(effects(&plan), ["suspend vc-vm-v3", "suspend vc-org"]);
    nubes
        .run("run vapp delete --yes")
        .fails_with("would also erase vc_vm_v3");
    nubes
        .run("create s3 files display_name=files keep_on_destroy=true")
        .fails_with("stored nowhere");
    nubes.cloud.assert_no_writes();
}

#[test]
fn a_server_is_not_said_to_go_with_the_storage_of_its_backups() {
    let nubes = Nubes::new();
    let files = fixtures::of("s3").seed(&nubes.cloud);
    let backups = json!({"backupConfiguration": {"s3Uid": files}});
    fixtures::of("postgres").seed_as(&nubes.cloud, "db", backups);
    for line in [
        "postgres_user db/owner role=ddl_user",
        "postgres_database db/shop db_owner=owner",
    ] {
        nubes.run(&format!("create {line}")).ok();
    }

    let run = nubes.run("delete s3 --with-contents --yes").ok();
    run.says("with what postgres \"db\"").omits("shop");
    assert_eq!(nubes.cloud.status("db"), "running");
}

#[tokio::test]
async fn a_delete_erases_nothing_that_came_after_its_plan() {
    let cloud = Cloud::default();
    parts::of("postgres_user").seed(&cloud, json!({"username": "owner"}));
    parts::of("postgres_database").seed(&cloud, json!({}));
    let client = cloud.client();
    let rows = client.select(&Selection::new(["postgres"])).await.unwrap();
    let plan = client
        .plan_all(Bulk::DeleteWithContents, &rows)
        .await
        .unwrap();
    parts::of("postgres_database").seed(&cloud, json!({"dbName": "payroll"}));
    cloud.clear_logs();

    let error = client.apply_all(&plan).await.check().unwrap_err();
    assert!(
        error
            .message()
            .contains("now holds postgres_database \"payroll\","),
        "{error}"
    );
    cloud.assert_no_writes();
}

#[test]
fn what_is_empty_or_ambiguous_selects_nothing() {
    let nubes = Nubes::new();
    turn_on(&nubes.cloud, Quirk::DuplicateNames);
    for service in ["redis", "s3"] {
        fixtures::of(service).seed_as(&nubes.cloud, "twin", json!({}));
    }
    nubes
        .run("delete twin --yes")
        .fails_with("several instances");
    for line in [
        "ls --name ",
        "ls --status ",
        "export --name ",
        "delete --yes ",
    ] {
        nubes.run(line).fails_with("is empty");
    }
    nubes
        .run("delete * --older-than 1h --yes")
        .ok()
        .says("no instance matches");
    nubes.cloud.assert_no_writes();

    turn_on(&nubes.cloud, Quirk::RowsLackCreationTime);
    let young = nubes.run("ls t?IN --newer-than 1h --json").ok().json();
    assert!(young[1]["age_seconds"].as_u64().unwrap() < 3600, "{young}");
}

#[test]
fn the_platforms_helpers_are_in_no_selection() {
    let nubes = Nubes::new();
    let open = "access_configuration.master_ip_space=internet-ipv4-v1 \
                access_configuration.master_access_list=[\"192.0.2.0/24\"] \
                access_configuration.slave_ip_space=no-needed";
    nubes.run(&format!("create redis cache {open}")).ok();
    nubes.run("ls --all").ok().says("vcexternalip");
    for line in ["ls", "export", "delete * --dry-run"] {
        nubes.run(line).ok().says("cache").omits("vcexternalip");
    }
}

#[test]
fn a_plan_counts_a_zones_records_and_what_is_unlisted_needs_the_flag() {
    let nubes = Nubes::new();
    for name in ["api", "www"] {
        parts::of("zones_v2_record").seed(&nubes.cloud, json!({"recordName": name}));
    }
    let plan = nubes.run("delete zones-v2 --dry-run").ok();
    plan.says("delete, with 2 zones_v2_record");

    for service in fixtures::all().iter().filter(|it| it.hides_its_data()) {
        service.seed(&nubes.cloud);
        nubes.cloud.clear_logs();
        let name = service.name();
        let refused = nubes.run(&format!("delete {name} --yes"));
        refused.fails_with("does not list").says("--with-contents");
        let refused = nubes.run(&format!("run {name} delete --yes"));
        refused.fails_with("does not list");
        let plan = nubes.run(&format!("delete {name} --with-contents --dry-run"));
        plan.ok().says(&format!("every {}_", service.service));
        nubes.cloud.assert_no_writes();
    }
}
