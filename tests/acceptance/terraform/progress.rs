//! What a user sees in the terminal while jobs run.

use nubes_tests::{Terraform, fixtures, json};

/// Applies a VM for each of `levels`, and gives the lines of progress that name each.
fn progress<const N: usize>(provider: &str, levels: [Option<&str>; N]) -> [Vec<String>; N] {
    let tf = Terraform::new();
    let mut text = format!("provider \"nubes\" {{\n{provider}\n}}\n");
    for (index, level) in levels.into_iter().enumerate() {
        let name = format!("web{index}");
        let patch = json!({"vm_name": name, "log_level": level});
        text += &fixtures::of("vc_vm_v3").block(&tf.cloud, &name, patch);
    }
    let run = tf
        .write(text)
        .run_in_terminal(&["apply", "-auto-approve"])
        .ok();
    std::array::from_fn(|index| {
        let start = format!("nubes: web{index}: ");
        let lines = run
            .stdout
            .lines()
            .filter_map(|line| line.split_once(&start));
        lines.map(|(_, event)| event.to_owned()).collect()
    })
}

#[test]
fn stages_are_shown_under_their_resource_and_follow_its_log_level() {
    let [unset, none, debug] = progress("", [None, Some("none"), Some("debug")]);

    assert!(unset[0].starts_with("create started"), "{unset:#?}");
    let firewall = |line: &&String| line.contains("irewall") && line.contains("finished");
    assert_eq!(unset.iter().filter(firewall).count(), 1, "{unset:#?}");
    assert!(unset.last().unwrap().starts_with("create finished"));
    assert_eq!(none, [""; 0]);
    assert!(debug.len() > unset.len(), "{debug:#?}");
}

#[test]
fn the_providers_log_level_holds_unless_a_resource_has_its_own() {
    let [unset, info] = progress(r#"log_level = "none""#, [None, Some("info")]);
    assert_eq!(unset, [""; 0]);
    assert_ne!(info, [""; 0]);
}
