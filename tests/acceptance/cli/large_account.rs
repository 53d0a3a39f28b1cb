//! What the command costs among many instances that have nothing to do with it.

use nubes_sandbox::{Effect, Quirk, RequestFault};
use nubes_tests::{fixtures, json};

use super::{Nubes, turn_on};

const LIST: &str = "GET /instances";
const READ: &str = "GET /instances/*";

fn add(nubes: &Nubes, service: &str, count: usize, name: impl Fn(usize) -> String) {
    for number in 0..count {
        nubes.cloud.seed(service, &name(number), json!({})).unwrap();
    }
}

/// How many list pages and how many reads of instances `line` takes.
#[track_caller]
fn cost(nubes: &Nubes, line: &str) -> [usize; 2] {
    nubes.cloud.clear_logs();
    nubes.run(line).ok();
    let calls = nubes.cloud.calls();
    [LIST, READ].map(|kind| calls.iter().filter(|call| *call == kind).count())
}

#[test]
fn an_exact_name_or_uuid_is_found_without_a_list_of_the_account() {
    let nubes = Nubes::new();
    add(&nubes, "rabbitmq", 450, |number| format!("other-{number}"));
    let uid = fixtures::of("rabbitmq").seed_as(&nubes.cloud, "queue", json!({}));
    assert_eq!(cost(&nubes, "ls QUEUE"), [1, 1]);
    assert_eq!(cost(&nubes, &format!("ls {uid}")), [1, 1]);
    assert_eq!(cost(&nubes, "secret queue"), [1, 1]);
    for verb in ["suspend", "resume", "delete"] {
        assert_eq!(cost(&nubes, &format!("{verb} queue --dry-run"))[0], 1);
    }
    // Five pages, and a look at whether anything is deleted.
    assert_eq!(cost(&nubes, "ls q*"), [6, 0]);

    turn_on(&nubes.cloud, Quirk::RowsLackCreationTime);
    assert_eq!(cost(&nubes, "ls queue"), [2, 1]);
    assert!(nubes.run("ls queue --json").json()[0]["created"].is_string());
}

#[test]
fn a_name_like_a_successors_is_read_only_where_it_may_match() {
    let nubes = Nubes::new();
    add(&nubes, "redis", 20, |number| format!("rack{number}-r2"));
    add(&nubes, "redis", 1, |_| "cache".to_owned());
    assert_eq!(cost(&nubes, "ls"), [1, 0]);
    assert_eq!(cost(&nubes, "ls c*"), [1, 0]);
    assert_eq!(cost(&nubes, "ls cache"), [1, 1]);
    assert_eq!(cost(&nubes, "ls *7"), [1, 2]);
    assert_eq!(cost(&nubes, "ls --exclude *7"), [1, 2]);
    assert_eq!(cost(&nubes, "ls *7 --status suspended"), [1, 0]);
}

#[test]
fn the_values_in_use_come_from_five_instances() {
    let nubes = Nubes::new();
    let line = "values vc_vm_v3 image_vm";
    assert_eq!(cost(&nubes, line), [1, 0]);
    for number in 0..250 {
        let image = json!({"imageVm": "Debian_13-20G"});
        let name = format!("vm{number}");
        nubes.cloud.seed("vc_vm_v3", &name, image).unwrap();
    }
    assert_eq!(cost(&nubes, line), [1, 5]);
    assert!(nubes.run(line).stdout.contains("Debian_13-20G"));
}

#[test]
fn an_instance_that_cannot_be_read_is_named_and_hides_no_other() {
    let nubes = Nubes::new();
    let cloud = &nubes.cloud;
    let machine = fixtures::of("vc_vm_v3");
    machine.seed_as(cloud, "web", json!({}));
    let stranger = machine.seed_as(cloud, "odd-r2", json!({"vmName": "odd"}));
    let refuse = |status, uid: &str| {
        let fault = RequestFault::new(Effect::status(status));
        cloud.inject(fault.path(format!("/instances/{uid}")).always());
    };
    let named = "\"odd-r2\" cannot be read";
    for status in [403, 404] {
        cloud.clear_faults();
        refuse(status, &stranger);
        let inventory = nubes.run("inventory").ok().says(named).json();
        assert_eq!(inventory["vapp_vapp"]["hosts"], json!(["web"]));
        let long = nubes.run("ls web o* --long --json").ok().says(named).json();
        assert!(long[0]["params"].is_null() && long[1]["params"].is_object());
        nubes.run("values vc_vm_v3 image_vm").ok().says(named);
        // It may answer to a name that matches, or that is excluded.
        for selection in ["*d", "o* --exclude *d"] {
            let run = nubes.run(&format!("ls {selection} --json")).ok();
            assert_eq!(run.says(named).json(), json!([]));
        }
        nubes.run("export").fails_with(named);
        nubes.run("export --exclude odd-r2").ok();
    }

    refuse(403, &cloud.uid("vapp"));
    let inventory = nubes.run("inventory").ok().says("which holds web").json();
    assert_eq!(inventory["nubes"]["hosts"], json!(["web"]));
    refuse(403, &cloud.uid("web"));
    nubes.run("inventory").fails_with("none of the 2 instances");

    // The client repeats a read that answers 500 for some seconds.
    cloud.clear_faults();
    refuse(500, &stranger);
    nubes.run("inventory").ok().says(named);
}
