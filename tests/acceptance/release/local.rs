//! What needs neither a key nor a server.

use std::process::Command;
use std::{env, fs};

use nubes_tests::{Cloud, Run, Terraform, json, own_profile};
use tempfile::TempDir;
use xtask::terraform::PROVIDER_ADDRESS;

use super::{VERSION, assert_applies, dist, installing, task};

#[test]
fn an_unsigned_release_has_true_checksums_and_a_mirror_that_every_cli_installs_from() {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("dist");
    // Waits for the other tests' wheel, since two runs of maturin would share one staging folder.
    Cloud::default().python(folder.path());
    Run::of(&mut dist("provider,cli,pulumi,wheel,sdist", &out)).ok();

    let shell = |script| Run::of(Command::new("sh").args(["-ec", script]).current_dir(&out)).ok();
    shell("sha256sum --check SHA256SUMS").says("_manifest.json: OK");
    shell("tar -xzf nubes_[0-9]*.tar.gz -C .. && ../nubes --version").says(VERSION);
    shell("tar -xzf pulumi-resource-nubes-v*.tar.gz -C .. && test -x ../pulumi-resource-nubes");
    shell("python3 -m zipfile --list nubes_sdk-*.whl").says("nubes/_native");
    shell("tar -tzf nubes_sdk-*.tar.gz").says("pyproject.toml");
    assert!(!out.join("registry").exists());

    let path = json!(out.join("mirror"));
    let settings = format!("provider_installation {{\n filesystem_mirror {{ path = {path} }}\n}}");
    for tf in Terraform::each_cli() {
        let tf = installing(tf, PROVIDER_ADDRESS, VERSION, &settings);
        tf.run(&["init"]).ok();
        assert_applies(&tf);
    }
}

#[test]
fn after_install_init_finds_the_provider_with_no_settings() {
    let tf = installing(Terraform::new(), PROVIDER_ADDRESS, VERSION, "");
    let mut install = task(&["install", "--profile", &own_profile()]);
    for (variable, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
        let usual = env::home_dir().unwrap().join(folder);
        install.env(variable, env::var_os(variable).unwrap_or(usual.into()));
    }
    install.env("HOME", tf.path());
    Run::of(&mut install).ok().omits("replaces");
    Run::of(&mut install).ok().says("replaces another build");

    // With a settings file named, Terraform would be told where to look.
    Run::of(tf.command(&["init"]).env_remove("TF_CLI_CONFIG_FILE")).ok();
    assert_applies(&tf);
}

#[test]
fn bad_options_are_refused_and_nothing_is_lost() {
    let folder = TempDir::new().unwrap();
    let refused = |arguments: &[&str], text| {
        Run::of(dist("cli", folder.path()).args(arguments)).fails_with(text);
    };
    refused(&["--version", "999.0.0"], "needs --only provider");
    refused(&["--host", "https://a.test", "--key", "k"], "no scheme");
    refused(&["--host", "a.test"], "--key");

    fs::write(folder.path().join("mine.txt"), "keep").unwrap();
    refused(&[], "holds mine.txt");
    assert!(folder.path().join("mine.txt").exists());

    Run::of(&mut task(&["publish"])).fails_with("S3_ENDPOINT is not set");
}
