//! A Terraform working folder, wired to our provider and a sandbox.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use xtask::terraform::{Cli, PROVIDER_ADDRESS};

use crate::report::at_address;
use crate::{Cloud, Diagnostic, Plan, Run, Running, Settings, binaries};

/// A temporary working folder. It needs no `init` and no `provider` block.
///
/// `apply`, `plan`, `destroy` and `import` check for success, and the `_fails` forms for an error.
pub struct Terraform {
    /// The sandbox that it talks to.
    pub cloud: Cloud,
    folder: TempDir,
    program: PathBuf,
    variables: Vec<(String, OsString)>,
}

impl Default for Terraform {
    fn default() -> Self {
        Self::new()
    }
}

impl Terraform {
    /// With a new sandbox.
    pub fn new() -> Self {
        Self::on(&Cloud::default())
    }

    /// With a new sandbox that has these settings.
    pub fn with(settings: Settings) -> Self {
        Self::on(&Cloud::with(settings))
    }

    /// With an empty state, on a sandbox that exists.
    pub fn on(cloud: &Cloud) -> Self {
        let this = Self {
            cloud: cloud.clone(),
            folder: TempDir::new().unwrap(),
            program: xtask::terraform::default_program().unwrap(),
            variables: Vec::new(),
        };
        let source = format!("nubes = {{ source = \"{PROVIDER_ADDRESS}\" }}");
        let block = format!("terraform {{\n required_providers {{\n {source}\n }}\n}}\n");
        this.write_file("provider.tf", block);
        this
    }

    /// The same with another CLI. One that is not installed is reported and gives `None`,
    /// except in CI, where that is a failure.
    pub fn using(self, cli: Cli) -> Option<Self> {
        let Some(program) = cli.program() else {
            assert!(!xtask::in_ci(), "{cli} is not installed");
            eprintln!("left out: {cli} is not installed; `cargo xtask test` installs it");
            return None;
        };
        Some(Self { program, ..self })
    }

    /// A folder and a sandbox for each installed CLI, or for the default one if none is.
    pub fn each_cli() -> Vec<Self> {
        let found = Vec::from_iter(
            Cli::ALL
                .into_iter()
                .filter_map(|cli| Self::new().using(cli)),
        );
        if found.is_empty() {
            return vec![Self::new()];
        }
        found
    }

    /// Sets a variable for every later run.
    #[must_use]
    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.to_owned(), value.into()));
        self
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Replaces the configuration, `main.tf`.
    pub fn write(&self, hcl: impl AsRef<str>) -> &Self {
        self.write_file("main.tf", hcl.as_ref())
    }

    /// Replaces the one place in `main.tf` that reads `from`.
    #[track_caller]
    pub fn edit(&self, from: &str, to: &str) -> &Self {
        let hcl = fs::read_to_string(self.path().join("main.tf")).unwrap();
        assert_eq!(hcl.matches(from).count(), 1, "{from:?} in {hcl}");
        self.write(hcl.replace(from, to))
    }

    /// Writes any file in the folder.
    pub fn write_file(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let file = self.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, contents).unwrap();
        self
    }

    /// Copies in the `.tf` files of a folder of the project, whose `provider.tf` replaces ours.
    pub fn copy(&self, folder: &str) -> &Self {
        xtask::terraform::copy_configuration(&crate::root().join(folder), self.path()).unwrap();
        self
    }

    /// The CLI with these arguments, not yet started.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.command_for(&self.program);
        command.args(arguments);
        command
    }

    /// Another program in this folder, with the same variables.
    pub fn command_for(&self, program: &Path) -> Command {
        let mut command = xtask::terraform::command(program, self.path(), binaries()).unwrap();
        command
            .env("TF_CLI_ARGS", "-no-color")
            .envs(self.cloud.variables())
            .envs(self.variables.iter().cloned());
        command
    }

    /// Starts the CLI, to be signalled or waited for.
    #[track_caller]
    pub fn spawn(&self, arguments: &[&str]) -> Running {
        Running::start(&mut self.command(arguments))
    }

    /// Runs the CLI, and checks nothing.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> Run {
        self.spawn(arguments).wait()
    }

    /// Runs the CLI in a terminal of its own, and checks nothing. `stdout` is all that a user
    /// would see there, which includes the provider's progress.
    #[track_caller]
    pub fn run_in_terminal(&self, arguments: &[&str]) -> Run {
        let script =
            "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
        // Python is asked for its own path, since a version manager's shim needs the user's home.
        let ask = ["-c", "import sys; print(sys.executable, end='')"];
        let python = Run::of(Command::new("python3").args(ask)).ok().stdout;
        let mut command = self.command_for(Path::new(&python));
        Run::of(
            command
                .args(["-c", script])
                .arg(&self.program)
                .args(arguments),
        )
    }

    /// Applies.
    #[track_caller]
    pub fn apply(&self) -> Run {
        self.apply_with(&[]).ok()
    }

    /// Runs `apply` with further arguments, and checks nothing.
    #[track_caller]
    pub fn apply_with(&self, arguments: &[&str]) -> Run {
        self.run(&[&["apply", "-auto-approve"], arguments].concat())
    }

    /// Checks that `apply` fails with `text`.
    #[track_caller]
    pub fn apply_fails(&self, text: &str) -> Run {
        self.apply_with(&[]).fails_with(text)
    }

    /// Destroys.
    #[track_caller]
    pub fn destroy(&self) -> Run {
        self.apply_with(&["-destroy"]).ok()
    }

    /// Checks that `destroy` fails with `text`.
    #[track_caller]
    pub fn destroy_fails(&self, text: &str) -> Run {
        self.apply_with(&["-destroy"]).fails_with(text)
    }

    /// Imports into a resource of the configuration.
    #[track_caller]
    pub fn import(&self, address: &str, id: &str) -> Run {
        self.run(&["import", address, id]).ok()
    }

    /// Plans.
    #[track_caller]
    pub fn plan(&self) -> Plan {
        self.plan_with(&[])
    }

    /// Plans with further arguments. The plan is saved as `saved.tfplan`.
    #[track_caller]
    pub fn plan_with(&self, arguments: &[&str]) -> Plan {
        let run = self.run(&[&["plan", "-out=saved.tfplan"], arguments].concat());
        let run = run.ok();
        let json = self.run(&["show", "-json", "saved.tfplan"]).ok().json();
        Plan { json, run }
    }

    /// Checks that `plan` fails with `text`.
    #[track_caller]
    pub fn plan_fails(&self, text: &str) -> Run {
        self.run(&["plan"]).fails_with(text)
    }

    /// Checks that the plan is empty.
    #[track_caller]
    pub fn assert_no_changes(&self) -> Run {
        self.run(&["plan", "-detailed-exitcode"]).ok()
    }

    /// Every error of a run, such as `["plan"]`, so that one run can try many faults.
    #[track_caller]
    pub fn errors(&self, arguments: &[&str]) -> Vec<Diagnostic> {
        let mut all = Diagnostic::all_in(&self.run(&[arguments, &["-json"]].concat()));
        all.retain(|diagnostic| diagnostic.is_error);
        all
    }

    /// The state file; null if there is none.
    pub fn state(&self) -> Value {
        let bytes = fs::read(self.path().join("terraform.tfstate")).unwrap_or_default();
        if bytes.is_empty() {
            return Value::Null;
        }
        serde_json::from_slice(&bytes).unwrap()
    }

    /// The addresses in state, such as `nubes_s3.it` and `nubes_s3.many[0]`.
    pub fn addresses(&self) -> Vec<String> {
        let address = |object: &Value| object["address"].as_str().unwrap().to_owned();
        self.objects().iter().map(address).collect()
    }

    /// A resource's attributes in state. A JSON-valued one is `{"value": ..., "type": ...}`.
    #[track_caller]
    pub fn resource(&self, address: &str) -> Value {
        at_address(&self.objects().into(), address)["attributes"].clone()
    }

    /// Whether a resource is tainted.
    #[track_caller]
    pub fn is_tainted(&self, address: &str) -> bool {
        at_address(&self.objects().into(), address)["status"] == "tainted"
    }

    /// An output's value.
    #[track_caller]
    pub fn output(&self, name: &str) -> Value {
        let state = self.state();
        assert!(state["outputs"].get(name).is_some(), "no output {name}");
        state["outputs"][name]["value"].clone()
    }

    /// The objects in state, each with its `address` added.
    fn objects(&self) -> Vec<Value> {
        let mut objects = Vec::new();
        for resource in self.state()["resources"].as_array().into_iter().flatten() {
            let data = (resource["mode"] == "data").then_some("data");
            let [module, kind, name] = ["module", "type", "name"].map(|key| resource[key].as_str());
            let base = Vec::from_iter([module, data, kind, name].into_iter().flatten()).join(".");
            for mut object in resource["instances"].as_array().unwrap().clone() {
                let index = object.get("index_key").map(|key| format!("[{key}]"));
                object["address"] = format!("{base}{}", index.unwrap_or_default()).into();
                objects.push(object);
            }
        }
        objects
    }
}
