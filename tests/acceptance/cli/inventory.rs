//! `nubes inventory`, as the real Ansible reads it.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use nubes_sandbox::Quirk;
use nubes_tests::{Run, binaries, fixtures, json};

use super::{Nubes, turn_on};

#[test]
fn ansible_reads_the_running_machines_and_evaluates_none_of_their_text() {
    let nubes = Nubes::new();
    let (cloud, machine) = (&nubes.cloud, fixtures::of("vc_vm_v3"));
    machine.seed_as(cloud, "web-1", json!({"userLogin": "deploy"}));
    machine.seed_as(cloud, "off", json!({"vmName": "off"}));
    let odd = machine.seed_as(cloud, "{{ 6 * 7 }}", json!({"vmName": "odd"}));
    cloud.set_status("off", "suspended").unwrap();
    let script = format!(
        "#!/bin/sh\nexec {:?} inventory \"$@\"\n",
        binaries().join("nubes")
    );
    nubes.write("hosts.sh", script);
    fs::set_permissions(nubes.path().join("hosts.sh"), Permissions::from_mode(0o755)).unwrap();
    let ansible = |program: &str, arguments: &[&str]| {
        let program = xtask::python::ansible().unwrap().with_file_name(program);
        let mut command = cloud.command(&program, nubes.path());
        command
            .env("LC_ALL", "C.UTF-8")
            .env("ANSIBLE_INVENTORY_UNPARSED_FAILED", "true");
        Run::of(command.args(["-i", "hosts.sh"]).args(arguments)).ok()
    };

    let read = ansible("ansible-inventory", &["--list"])
        .omits("WARNING")
        .json();
    assert_eq!(read["vapp_vapp"]["hosts"], json!(["web-1", odd]));
    let web = &read["_meta"]["hostvars"]["web-1"];
    let long = nubes.run("ls web-1 --long --json").ok().json();
    assert!(web["ansible_host"].is_string(), "{web}");
    assert_eq!(web["ansible_host"], long[0]["outputs"]["internal_ip"]);
    assert_eq!(web["ansible_user"], long[0]["params"]["userLogin"]);
    assert_eq!(
        nubes.run("inventory --host web-1").json()["ansible_user"],
        "deploy"
    );
    // The module `debug` connects to nothing.
    ansible("ansible", &[&odd, "-m", "debug", "-a", "var=nubes_name"]).says("{{ 6 * 7 }}");
}

#[test]
fn names_that_would_collide_stay_apart_and_do_not_move() {
    let nubes = Nubes::new();
    let cloud = &nubes.cloud;
    turn_on(cloud, Quirk::DuplicateNames);
    let [(one, first), (other, second)] = ["shop-1", "shop_1"].map(|name| {
        let vapp = fixtures::of("vapp").seed_as(cloud, name, json!({}));
        let inside = json!({"vappUid": vapp});
        (vapp, cloud.seed("vc_vm_v3", "web", inside).unwrap())
    });
    let odd = fixtures::of("vc_vm_v3").seed_as(cloud, "nubes", json!({}));
    let group = |vapp: &str| format!("vapp_shop_1_{}", &vapp[..8]);

    let run = nubes.run("inventory").ok().says("another machine has that");
    let all = run.says("would be vapp_shop_1 too").json();
    assert_eq!(all[group(&one)]["hosts"], json!([first]));
    assert_eq!(all[group(&other)]["hosts"], json!([second]));
    assert_eq!(all["vapp_vapp"]["hosts"], json!([odd]));
    assert!(all["vapp_shop_1"].is_null());

    cloud.set_status(&first, "suspended").unwrap();
    let rest = nubes.run("inventory").ok().json();
    assert_eq!(rest[group(&other)]["hosts"], json!([second]));
}
