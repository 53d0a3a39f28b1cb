//! The example's chain, with no `depends_on`, and its three teardowns.

use std::fs;
use std::time::Duration;

use nubes_sandbox::Quirk;
use nubes_tests::{Cloud, Run, Settings, Terraform, json};

use super::{counts, counts_in};

const BUILD: [&str; 8] = [
    "create org",
    "create vdc",
    "create edge",
    "addresses 3",
    "snat internet-ipv4-v1, balancer false",
    "snat internet-ipv4-v1, balancer true",
    "create vapp",
    "create vm",
];
const UNDO: [&str; 3] = [
    "snat internet-ipv4-v1, balancer false",
    "snat no-needed, balancer false",
    "addresses 0",
];

/// Applies the example after `edit` has changed its text.
fn build(tf: Terraform, edit: impl Fn(String) -> String) -> Terraform {
    let endpoint = tf.cloud.endpoint();
    let tf = tf.env("TF_VAR_api_endpoint", endpoint);
    tf.copy("examples/terraform");
    // Their jobs would run beside the chain's, in no fixed order. `example` applies them.
    for file in ["database.tf", "dns.tf"] {
        fs::remove_file(tf.path().join(file)).unwrap();
    }
    let hcl = edit(fs::read_to_string(tf.path().join("main.tf")).unwrap());
    assert!(!hcl.contains("depends_on"));
    tf.write(hcl).apply();
    assert_eq!(steps(&tf.cloud), BUILD);
    tf
}

/// The jobs since the last call, with what each modify sent.
fn steps(cloud: &Cloud) -> Vec<String> {
    let jobs = cloud.jobs();
    cloud.clear_logs();
    let steps = jobs.iter().map(|job| {
        let name = job.instance.trim_start_matches("demo-");
        match (job.operation.as_str(), name) {
            ("modify", "org") => {
                let sent = counts_in(&job.params["vIPConfigure"].parse().unwrap());
                format!("addresses {}", sent["internet-ipv4-v1"])
            }
            ("modify", "edge") => {
                let [snat, balancer] = ["ipSpaceName", "needEnableAVI"].map(|c| &job.params[c]);
                format!("snat {snat}, balancer {balancer}")
            }
            (operation, _) => format!("{operation} {name}"),
        }
    });
    steps.collect()
}

fn with_an_address(hcl: String) -> String {
    let space = "nubes_vc_org_ip_allocation.public.ip_space_names[0]";
    hcl.replace("\"no-needed\"", space)
}

fn destroy(tf: &Terraform, mode: &str) -> Run {
    tf.run(&[
        "destroy",
        "-auto-approve",
        "-var",
        &format!("on_destroy={mode}"),
    ])
}

fn bring_back(tf: &Terraform) {
    tf.apply_with(&["-var", "adopt=true"]).ok();
}

#[test]
fn a_rollback_undoes_the_chain_in_reverse_and_an_apply_brings_it_back_on_every_cli() {
    for tf in Terraform::each_cli() {
        tf.cloud.configure(|it| it.quirks.extend([Quirk::Strict]));
        let tf = build(tf, |hcl| hcl);
        assert_eq!(tf.output("vm_status"), "running");
        tf.assert_no_changes();
        let edge = tf.cloud.params("demo-edge");

        destroy(&tf, "rollback").ok();
        let order = [
            &["suspend vm", "suspend vapp"],
            &UNDO[..],
            &["suspend vdc", "suspend org"],
        ];
        assert_eq!(steps(&tf.cloud), order.concat());
        assert_eq!(tf.addresses(), [""; 0]);
        assert_eq!(
            counts(&tf.cloud, "demo-org"),
            json!({"internet-ipv4-v1": 0})
        );
        let mut undone = edge.clone();
        undone["needEnableAVI"] = false.into();
        undone["ipSpaceName"] = "no-needed".into();
        assert_eq!(tf.cloud.params("demo-edge"), undone);

        bring_back(&tf);
        let order = [
            &["resume org", "resume vdc"],
            &BUILD[3..6],
            &["resume vapp", "resume vm"],
        ];
        assert_eq!(steps(&tf.cloud), order.concat());
        assert_eq!(tf.cloud.params("demo-edge"), edge);
        tf.assert_no_changes();
    }
}

#[test]
fn a_freeze_keeps_the_modifiers_in_effect_and_an_apply_only_resumes() {
    let tf = build(Terraform::new(), with_an_address);

    destroy(&tf, "freeze").ok().says("Left in effect");
    let suspends = ["suspend vm", "suspend vapp", "suspend vdc", "suspend org"];
    assert_eq!(steps(&tf.cloud), suspends);
    assert_eq!(
        counts(&tf.cloud, "demo-org"),
        json!({"internet-ipv4-v1": 3})
    );

    bring_back(&tf);
    let calls = tf.cloud.calls();
    let drafts = calls.iter().filter(|c| *c == "POST /instanceOperations");
    assert_eq!(drafts.count(), 4);
    assert_eq!(
        steps(&tf.cloud),
        ["resume org", "resume vdc", "resume vapp", "resume vm"]
    );
    tf.assert_no_changes();
}

#[test]
fn a_real_deletion_frees_the_addresses_before_the_edge_goes() {
    let tf = build(Terraform::new(), with_an_address);

    destroy(&tf, "delete").ok();
    let suspended_first = |name| ["suspend", "delete"].map(|job| format!("{job} {name}"));
    let mut order = vec!["delete vm".to_owned()];
    order.extend(suspended_first("vapp"));
    order.extend(UNDO.into_iter().chain(["delete edge"]).map(String::from));
    order.extend(suspended_first("vdc"));
    order.extend(suspended_first("org"));
    assert_eq!(steps(&tf.cloud), order);
    assert!(tf.cloud.instances().iter().all(|it| it.deleted));

    tf.apply();
    assert_eq!(steps(&tf.cloud), BUILD);
    tf.assert_no_changes();
}

#[test]
fn the_waiting_period_stops_a_deletion_with_true_state() {
    let settings = Settings {
        deletion_wait: Duration::from_secs(14 * 86_400),
        ..Settings::default()
    };
    let tf = build(Terraform::with(settings), with_an_address);

    destroy(&tf, "delete")
        .fails_with("14 days")
        .says("A waiting period applies");
    let stayed = [
        "nubes_vapp.web",
        "nubes_vc_nsxt.edge",
        "nubes_vc_nsxt_alb.balancer",
        "nubes_vc_nsxt_snat.egress",
        "nubes_vc_org.main",
        "nubes_vc_org_ip_allocation.public",
        "nubes_vc_vdc.main",
    ];
    assert_eq!(tf.addresses(), stayed);
    assert_eq!(tf.cloud.status("demo-vapp"), "suspended");
    assert_eq!(tf.cloud.params("demo-edge")["needEnableAVI"], true);

    tf.cloud.configure(|it| it.deletion_wait = Duration::ZERO);
    destroy(&tf, "delete").ok();
    assert_eq!(tf.addresses(), [""; 0]);
}

#[test]
fn a_destroy_that_cannot_finish_does_not_start() {
    let tf = build(Terraform::new(), with_an_address);

    let plain = build(Terraform::new(), |hcl| hcl);
    plain
        .destroy_fails("vc_nsxt \"demo-edge\" cannot be deleted")
        .says("\"rollback\"");
    plain.cloud.assert_no_writes();
    destroy(&tf, "rollback")
        .fails_with("keeps its external address")
        .says("on_destroy = \"freeze\"");
    tf.cloud.assert_no_writes();
}

#[test]
fn a_refused_inverse_says_so_and_stays_in_the_state() {
    let tf = build(Terraform::new(), with_an_address);
    tf.run(&["state", "rm", "nubes_vc_vm_v3.web", "nubes_vapp.web"])
        .ok();

    destroy(&tf, "rollback").fails_with("A running machine reaches the internet");
    assert_ne!(tf.cloud.params("demo-edge")["ipSpaceName"], "no-needed");

    tf.cloud.set_status("demo-vm", "suspended").unwrap();
    destroy(&tf, "rollback").fails_with("A machine keeps its external address");

    // Without that fact, it is the platform that refuses.
    let overlays = tf.path().join("overlays");
    fs::create_dir(&overlays).unwrap();
    let overlay = "services: [{name: vc_vm_v3, holds: []}]";
    fs::write(overlays.join("services.yaml"), overlay).unwrap();
    let tf = tf.env("NUBES_OVERLAY_DIR", overlays.to_str().unwrap());
    destroy(&tf, "rollback")
        .fails_with("The platform refused to undo vc_org_ip_allocation")
        .says("Кол-во занятых Ip")
        .says("keep_on_destroy");
    let allocation = tf.resource("nubes_vc_org_ip_allocation.public");
    assert_eq!(allocation["ip_space_names"], json!(["internet-ipv4-v1"]));
    assert_eq!(
        counts(&tf.cloud, "demo-org"),
        json!({"internet-ipv4-v1": 3})
    );
}
