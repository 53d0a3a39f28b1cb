//! What holds for every command: examples, JSON, and the width of a terminal.

use std::process::Command;

use nubes_sandbox::JobFault;
use nubes_tests::{Run, fixtures};

use super::Nubes;

/// The commands that the help of `line` lists, and theirs in turn.
fn commands(nubes: &Nubes, line: &str) -> Vec<String> {
    let help = nubes.run(format!("{line} --help").trim()).ok().stdout;
    let Some((_, listed)) = help.split_once("Commands:\n") else {
        return vec![line.trim().to_owned()];
    };
    let rows = listed.lines().take_while(|row| !row.is_empty());
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
    let names = names.filter(|name| !["", "help"].contains(name));
    names
        .flat_map(|name| commands(nubes, &format!("{line} {name}")))
        .collect()
}

#[test]
fn every_command_has_an_example_and_gives_its_errors_as_json() {
    let nubes = Nubes::new();
    let all = commands(&nubes, "");
    assert!(all.len() > 18, "{all:?}");
    for command in all {
        let help = nubes
            .run(&format!("{command} --help"))
            .says("--json")
            .stdout;
        let (_, examples) = help.split_once("Example").expect(&command);
        assert!(examples.contains(&format!("nubes {command}")), "{help}");
        let wrong = nubes.run(&format!("{command} --json --nope"));
        assert_eq!(wrong.json()["error"]["kind"], "Usage");
    }

    fixtures::of("redis").seed(&nubes.cloud);
    nubes.cloud.fail_job(JobFault::fail("Power", "stuck"));
    let error = nubes
        .run("run redis suspend --yes --json")
        .fails_with("stuck")
        .json()["error"]
        .take();
    assert_eq!(error["kind"], "JobFailed");
    assert_eq!(error["operation_id"], nubes.cloud.jobs()[0].uid);
}

#[test]
fn results_and_errors_fit_a_terminal_of_80_columns() {
    let nubes = Nubes::new();
    fixtures::of("vc_vm_v3").seed(&nubes.cloud);
    fixtures::of("k8s_sthutrval_cluster").seed(&nubes.cloud);
    for line in [
        "ls",
        "ls vapp --long",
        "show vapp",
        "delete vapp --dry-run",
        "delete * --dry-run",
        "catalog show",
        "catalog show postgres",
        "doctor",
        "create --help",
        "create vc_vm_v3 web",
        "status --help",
    ] {
        let screen = nubes.in_terminal(line, "", &[("NO_COLOR", "1")]).stdout;
        assert!(
            screen
                .lines()
                .all(|row| row.trim_end().chars().count() <= 80),
            "{screen}"
        );
    }
}

#[test]
fn a_pipe_among_the_files_is_refused_and_not_waited_for() {
    let nubes = Nubes::new();
    Run::of(
        Command::new("mkfifo")
            .args(["a.yaml", "a.tf"])
            .current_dir(nubes.path()),
    )
    .ok();
    Run::of(nubes.command(&["ls"]).env("NUBES_CATALOG_DIR", "."))
        .fails_with("a.yaml: it is not a regular file");
    nubes.run("check").says("a.tf: it is not a regular file");
}
