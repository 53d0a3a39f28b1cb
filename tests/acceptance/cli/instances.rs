//! `nubes ls` and `nubes show`, and how all commands print.

use std::process::Stdio;

use nubes_sandbox::{JobFault, Quirk};
use nubes_tests::{Value, fixtures, json};

use super::{Nubes, turn_on};

fn names(list: &Value) -> Vec<&str> {
    let entries = list.as_array().unwrap().iter();
    entries.map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn ls_filters_and_marks_leftovers() {
    let nubes = Nubes::new();
    let cloud = &nubes.cloud;
    for name in ["live", "frozen", "bare", "gone"] {
        fixtures::of("redis").seed_as(cloud, name, json!({}));
    }
    fixtures::of("s3").seed(cloud);
    cloud.set_status("frozen", "suspended").unwrap();
    cloud.set_status("bare", "not created").unwrap();
    cloud.delete("gone").unwrap();

    let note = format!("frozen redis suspended {}", cloud.uid("frozen"));
    nubes
        .run("ls")
        .ok()
        .says(&note)
        .says("s leftover")
        .omits("gone");
    let list = |flags: &str| nubes.run(&format!("ls --json {flags}")).ok().json();
    let leftovers = list("--leftovers");
    assert_eq!(names(&leftovers), ["bare", "frozen"]);
    assert_eq!(leftovers[0]["leftover"], "not_created");
    assert_eq!(names(&list("--all --name ON")), ["gone"]);
    assert_eq!(
        names(&list("--service s3,91 --status running")),
        ["live", "s3"]
    );
    nubes
        .run("ls --service nope")
        .fails_with("no service \"nope\"");
    assert_eq!(nubes.run("ls --nope").status.code(), Some(2));
}

#[test]
fn show_gives_the_stages_and_log_of_the_last_job_and_no_secret() {
    let nubes = Nubes::new();
    let cloud = &nubes.cloud;
    fixtures::of("nodejs").seed(cloud);
    fixtures::of("dummy").seed(cloud);
    let given = [
        ("nodejs", json!({"jsonEnv": {"KEY": "hunter2-env"}})),
        ("dummy", json!({"mapExample": {"secret": "hunter2-pass"}})),
    ];
    cloud
        .drift("nodejs", json!({"jsonEnv": {"OLD": "hunter2-old"}}))
        .unwrap();
    for (name, params) in given {
        cloud.fail_job(JobFault::echo_secrets());
        let echoed = cloud.run(name, "modify", params).unwrap_err().to_string();
        assert!(echoed.contains("hunter2"), "{echoed}");
        let job = cloud.jobs().pop().unwrap().uid;
        for line in [
            "show NAME",
            "show NAME --json",
            "wait NAME",
            &format!("wait {job}"),
        ] {
            let run = nubes.run(&line.replace("NAME", name));
            run.says("[redacted]").omits("hunter2");
        }
    }

    fixtures::of("redis").seed(cloud);
    cloud.fail_job(JobFault::fail("Firewall", "port \"22\" > limit"));
    cloud.run("redis", "suspend", json!({})).unwrap_err();
    let password = &cloud.instance("redis").unwrap().vault["adminPass"];
    let run = nubes.run("show REDIS").ok();
    run.says("Last operation: suspend failed")
        .says("Firewall: failed")
        .says("port \"22\" > limit")
        .says("adminPass")
        .omits(password);
}

#[test]
fn a_name_that_means_nothing_or_several_is_an_error() {
    let nubes = Nubes::new();
    turn_on(&nubes.cloud, Quirk::DuplicateNames);
    let [one, other] =
        ["redis", "s3"].map(|it| fixtures::of(it).seed_as(&nubes.cloud, "twin", json!({})));
    let run = nubes.run("run twin delete --yes");
    run.fails_with("several instances").says(&one).says(&other);
    nubes.run("show twi").fails_with("no instance is called");
    nubes.run(&format!("show {one}")).ok().says("redis (91)");
    nubes.cloud.assert_no_writes();
}

#[test]
fn the_platforms_text_cannot_drive_the_terminal_and_no_color_is_obeyed() {
    let nubes = Nubes::new();
    let name = "a\u{1b}]0;title\u{7}\u{9b}2J\r\nb\tc\u{202e}";
    let uid = fixtures::of("redis").seed_as(&nubes.cloud, name, json!({}));
    for line in ["ls", "ls --json", "export", &format!("show {uid}")] {
        let screen = nubes
            .in_terminal(line, "", &[("NO_COLOR", "1")])
            .ok()
            .stdout;
        let screen = screen.replace("\r\n", "");
        let steers = |next: char| next.is_control() || next == '\u{202e}';
        assert!(
            screen.contains("title") && !screen.contains(steers),
            "{screen:?}"
        );
    }
    assert_eq!(names(&nubes.run("ls --json").json()), [name]);
    assert!(
        nubes
            .in_terminal("ls", "", &[])
            .stdout
            .contains("\u{1b}[1mNAME")
    );
    assert!(!nubes.run("ls").stdout.contains('\u{1b}'));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let nubes = Nubes::new();
    for arguments in [&["ls"][..], &["completions", "bash"], &["catalog", "show"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = nubes.command(arguments);
        let output = command
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
    nubes.run("completions zsh").ok().says("--allow-loss");
}
