//! `nubes rotate`.

use nubes_sandbox::JobFault;
use nubes_tests::{Running, Value, json, parts};

use super::{Nubes, files};

const NOTES: &str = ".local/state/nubes/rotations";

fn with_a_user() -> Nubes {
    let nubes = Nubes::new();
    parts::of("postgres_user").seed(&nubes.cloud, json!({"username": "app", "role": "app_user"}));
    nubes.cloud.clear_logs();
    nubes
}

fn password(nubes: &Nubes) -> String {
    let password = &nubes.cloud.credentials("postgres", "app")["password"];
    password.as_str().unwrap().to_owned()
}

#[test]
fn it_shows_its_plan_asks_and_prints_no_secret() {
    let nubes = with_a_user();
    let old = password(&nubes);
    nubes.cloud.set_status("postgres", "suspended").unwrap();
    let jobs = ["resume", "delete_user", "create_user", "suspend"];
    let plan = nubes
        .run("rotate postgres/APP --dry-run --json")
        .ok()
        .json();
    assert_eq!(plan["name"], "postgres/app");
    assert_eq!(plan["values"]["role"], "app_user");
    assert_eq!(plan["jobs"], json!(jobs));
    nubes
        .run("rotate postgres/app")
        .fails_with("add --yes")
        .says(&jobs.join(", "));
    nubes
        .in_terminal("rotate postgres/app", "n\n", &[])
        .says("nothing was run");
    nubes.cloud.assert_no_writes();
    assert!(!nubes.path().join(NOTES).exists());

    let run = nubes.in_terminal("rotate postgres/app", "y\n", &[]).ok();
    let new = password(&nubes);
    assert_ne!(new, old);
    run.says("has new credentials").omits(&old).omits(&new);
    assert_eq!(
        nubes.cloud.take_jobs(),
        jobs.map(|it| format!("{it} postgres"))
    );

    let run = nubes
        .run("rotate postgres/app role=ddl_user -y --json")
        .ok();
    assert_eq!(run.json()["dry_run"], false);
    run.omits(&password(&nubes));
    assert_eq!(
        parts::of("postgres_user").live(&nubes.cloud)[0]["role"],
        "ddl_user"
    );
    assert!(files(&nubes.path().join(NOTES)).is_empty());
}

#[test]
fn what_cannot_be_rotated_is_refused_before_any_write() {
    let nubes = with_a_user();
    parts::of("postgres_user").seed(&nubes.cloud, json!({}));
    parts::of("postgres_database").seed(&nubes.cloud, json!({}));
    parts::of("mariadb_database").seed(&nubes.cloud, json!({}));
    parts::of("s3_sub_user").seed(&nubes.cloud, json!({}));
    nubes.cloud.clear_logs();
    for (line, error) in [
        ("postgres", "is not PARENT/NAME"),
        ("nope/app", "is not PARENT/NAME"),
        ("postgres/apq role=app_user", "never existed"),
        ("postgres/owner", "a second user that owns nothing"),
        ("postgres/app role=boss", "must be one of"),
        ("postgres/app keep_on_destroy=true", "is not a parameter"),
        ("postgres/app username=other", "username"),
        (
            "postgres/shop --type postgres_database",
            "nothing to rotate",
        ),
        ("mariadb/clerk", "nothing to rotate"),
        ("s3/uploader", "sub_user_access is not known"),
    ] {
        nubes.run(&format!("rotate -y {line}")).fails_with(error);
    }
    nubes.write("file", "");
    nubes
        .shell(
            "XDG_STATE_HOME=$PWD/file/state; export XDG_STATE_HOME; nubes rotate -y postgres/app",
        )
        .fails_with("the rotation's note");
    nubes.cloud.assert_no_writes();
}

#[test]
fn a_mistyped_name_that_the_parent_cannot_deny_makes_nothing() {
    let nubes = Nubes::new();
    let key = parts::of("s3_sub_user");
    key.seed(&nubes.cloud, json!({}));
    for _ in 0..2 {
        nubes
            .run("rotate -y s3/uplaoder sub_user_access=write")
            .fails_with("never existed");
    }
    assert_eq!(key.live(&nubes.cloud).len(), 1);
}

#[test]
fn the_same_command_finishes_it_after_a_failure_or_a_kill_between_the_jobs() {
    for (kind, values) in [
        ("postgres_user", ""),
        (
            "clickhouse_user",
            r#"db_name=[{"dbName":"events"}] access_hosts=::/0"#,
        ),
        ("mongodb_user", "db_name=shop role=read"),
        (
            "kafka_user",
            r#"name_topic=orders operations=["Describe","Read"] group=packers access_hosts=192.0.2.0/24"#,
        ),
        ("s3_sub_user", "sub_user_access=write"),
        (
            "llm_ai_secrets",
            r#"models=["small"] rpm_limit=10 tpm_limit=1000"#,
        ),
    ] {
        let nubes = Nubes::new();
        let cloud = &nubes.cloud;
        let part = parts::of(kind);
        for noun in &part.after {
            parts::of(&format!("{}_{noun}", part.service)).seed(cloud, json!({}));
        }
        part.seed(cloud, json!({}));
        let parent = part.parent().name();
        let create = format!("create_{}", part.noun);
        let line = format!("rotate -y {parent}/{} {values}", part.name);
        let line = line.trim();
        let before = part.live(cloud);

        for is_killed in [false, true] {
            let old = cloud.credentials(&parent, &part.name);
            if is_killed {
                let mut command = nubes.command(&Vec::from_iter(line.split(' ')));
                cloud.kill_before(&create, || Running::start(&mut command));
            } else {
                cloud.fail_job(JobFault::fail("Deploy", "no capacity").operation(&create));
                nubes.run(line).fails_with("Run the same command again");
            }
            assert!(part.live(cloud).is_empty(), "{kind}");
            let notes = files(&nubes.path().join(NOTES));
            let note = notes.into_values().next().unwrap();
            let mut secrets = old.as_object().into_iter().flatten();
            assert!(!secrets.any(|(_, it)| note.contains(it.as_str().unwrap())));

            nubes.run(line).ok();
            assert_eq!(part.live(cloud), before, "{kind}");
            let new = cloud.credentials(&parent, &part.name);
            assert!(new != old || old == Value::Null, "{kind}");
            assert!(files(&nubes.path().join(NOTES)).is_empty());
        }
    }
}

#[test]
fn a_failure_that_leaves_nothing_to_finish_leaves_no_note() {
    let nubes = with_a_user();
    let cloud = &nubes.cloud;
    let old = password(&nubes);
    cloud.fail_job(JobFault::fail("Deploy", "no capacity").operation("delete_user"));
    nubes
        .run("rotate -y postgres/app")
        .fails_with("no capacity");
    assert!(files(&nubes.path().join(NOTES)).is_empty());
    assert_eq!(password(&nubes), old);

    nubes.run("suspend -y postgres").ok();
    cloud.fail_job(JobFault::fail("Stop", "no capacity").operation("suspend"));
    nubes
        .run("rotate -y postgres/app")
        .fails_with("has new credentials, but")
        .says("`nubes suspend` stops it")
        .omits("Run the same command again");
    assert!(files(&nubes.path().join(NOTES)).is_empty());
    assert_ne!(password(&nubes), old);
}
