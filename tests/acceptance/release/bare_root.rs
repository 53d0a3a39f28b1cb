//! The released Linux programs, in a root folder that holds no C library.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use nubes_tests::{Cloud, Run, root};
use tempfile::TempDir;
use xtask::registry_tools::installed;
use xtask::terraform::{PROVIDER_ADDRESS, copy_configuration, default_program};

use super::network::{Gateway, HOST, start_dns};
use super::{has_tools, task};

/// Neither `files` nor `dns` is reached, so a program that obeyed this would find no name.
const NSSWITCH: &str = "hosts: myhostname mdns4_minimal [UNAVAIL=return] files dns\n";

/// Where Debian, RHEL, SUSE and Alpine keep the system's certificates.
const BUNDLES: [&str; 4] = [
    "etc/ssl/certs/ca-certificates.crt",
    "etc/pki/tls/certs/ca-bundle.crt",
    "etc/ssl/ca-bundle.pem",
    "etc/ssl/cert.pem",
];

#[test]
#[ignore = "it builds a release, so `cargo xtask check-installs` runs it"]
fn the_provider_and_the_command_apply_the_example_over_tls_by_host_name() {
    if !has_tools() {
        return;
    }
    let machine = Machine::new();
    let certificate = &machine.gateway.certificate;
    machine.write("etc/nsswitch.conf", NSSWITCH);
    machine.write("etc/hosts", &format!("127.0.0.1 {HOST}\n"));

    machine.run(&["nubes", "ls"]).fails_with("ca-certificates");
    machine.write("own.pem", certificate);
    Run::of(
        machine
            .command(&["nubes", "ls"])
            .env("NUBES_CA_FILE", "/own.pem"),
    )
    .ok();
    for bundle in BUNDLES {
        machine.write(bundle, certificate);
        machine.run(&["nubes", "ls"]).ok();
        fs::remove_file(machine.root.path().join(bundle)).unwrap();
    }
    machine.write(BUNDLES[0], certificate);

    if let Some(dns) = start_dns() {
        machine.write("etc/hosts", "");
        machine.write("etc/resolv.conf", &format!("nameserver {dns}\n"));
    } else {
        assert!(!xtask::in_ci(), "CI must be allowed to listen on port 53");
        eprintln!("left out: names come from /etc/hosts alone, since DNS needs port 53");
    }
    machine
        .run(&["terraform", "init", "-plugin-dir=/dist/mirror"])
        .ok();
    machine.run(&["terraform", "apply", "-auto-approve"]).ok();
    machine
        .run(&["terraform", "plan", "-detailed-exitcode"])
        .ok();
    machine.run(&["nubes", "ls"]).ok().says("demo-edge");
    machine.cloud.clear_logs();
    machine
        .run(&["nubes", "run", "demo-vm", "suspend", "--yes"])
        .ok();
    assert_eq!(machine.cloud.take_jobs(), ["suspend demo-vm"]);
}

/// A root folder with a release, Terraform and the example, and a platform to talk to.
struct Machine {
    root: TempDir,
    cloud: Cloud,
    gateway: Gateway,
}

impl Machine {
    fn new() -> Self {
        let cloud = Cloud::default();
        let this = Self {
            root: TempDir::new().unwrap(),
            gateway: Gateway::start(&cloud),
            cloud,
        };
        let at = |path| this.root.path().join(path);
        for folder in ["bin", "tmp", "example"] {
            fs::create_dir(at(folder)).unwrap();
        }
        let profile = env::var("TEST_PROFILE").unwrap_or_else(|_| "unoptimised".to_owned());
        // The build may take longer than `Run` waits.
        let mut dist = task(&[
            "dist",
            "--only",
            "provider,cli",
            "--profile",
            &profile,
            "--out",
        ]);
        xtask::process::run(dist.arg(at("dist"))).unwrap();
        let unpack = "tar -xzf dist/nubes_*.tar.gz -C bin";
        Run::of(
            Command::new("sh")
                .args(["-c", unpack])
                .current_dir(&this.root),
        )
        .ok();
        fs::copy(default_program().unwrap(), at("bin/terraform")).unwrap();

        copy_configuration(&root().join("examples/terraform"), &at("example")).unwrap();
        // The example's own file accepts plain HTTP on this machine only.
        let provider = format!("nubes = {{ source = {PROVIDER_ADDRESS:?} }}");
        let block = format!("terraform {{\n required_providers {{\n {provider}\n }}\n}}\n");
        this.write("example/provider.tf", &block);
        this
    }

    fn write(&self, path: impl AsRef<Path>, text: &str) {
        let file = self.root.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut bwrap = Command::new(installed("bwrap").unwrap());
        bwrap
            .env_clear()
            .envs([
                ("PATH", "/bin"),
                ("HOME", "/example"),
                ("CHECKPOINT_DISABLE", "1"),
            ])
            .envs(self.cloud.variables())
            .env("NUBES_API_ENDPOINT", &self.gateway.endpoint)
            .arg("--bind")
            .arg(self.root.path())
            .args([
                "/", "--dev", "/dev", "--proc", "/proc", "--chdir", "/example",
            ])
            .args(words);
        bwrap
    }

    fn run(&self, words: &[&str]) -> Run {
        Run::of(&mut self.command(words))
    }
}
