//! Every command that reads, plans or fails.

use nubes_sandbox::JobFault;
use nubes_tests::{Run, binaries};

use super::{MARKER, READABLE, clean, fail_readably, planted, seeded};

#[test]
fn no_command_but_secret_prints_one() {
    let (cloud, folder) = (seeded(), tempfile::tempdir().unwrap());
    let nubes = |line: &str| {
        let mut command = cloud.command(&binaries().join("nubes"), folder.path());
        command.env("NUBES_LOG_LEVEL", "debug");
        command.env("SECRET", format!("{MARKER}0"));
        clean(&cloud, Run::of(command.args(line.split(' '))))
    };
    let failing = [
        "nodejs modify --from-env json_env.NEW=SECRET",
        "flask modify",
        "dummy modify --from-env map_example.secret=SECRET",
        "clickhouse suspend --yes",
        "vc-vm-v3 suspend --yes",
        "pgadmin suspend --yes",
        "postgres restart --yes",
    ];
    for line in failing {
        let name = line.split(' ').next().unwrap();
        cloud.fail_job(JobFault::echo_secrets());
        nubes(&format!("run {line}")).fails_with("Its environment");
        nubes(&format!("wait {name}")).fails_with("Its environment");
    }
    for it in planted("", "").iter().filter(|it| it.part().is_none()) {
        nubes(&format!("show {}", it.name())).ok();
        nubes(&format!("show {} --json", it.name())).ok();
    }
    for line in ["status", "status --json"] {
        nubes(line).says("The job died");
    }
    for line in [
        "ls --long",
        "ls --long --json",
        "ls postgres",
        &format!("show {} --json", planted("", "").last().unwrap().id()),
        "secret postgres",
        "inventory",
        "export",
        "values flask app_configuration.git_path",
        "values nodejs json_env",
        "delete nodejs --dry-run",
        "whoami",
        "create pgadmin other domain=other login=a@example.test resource_realm=k8s-4-ext-nubes-ru --from-env password=SECRET --json",
    ] {
        nubes(line).ok();
    }

    fail_readably(&cloud);
    nubes("run nodejs modify").fails_with(READABLE);
    for line in ["show nodejs", "status nodejs", "wait nodejs"] {
        nubes(line).says(READABLE).says("2. Deploy");
    }
}
