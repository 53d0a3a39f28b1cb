//! A Pulumi project with one stack, wired to our provider and a sandbox.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use heck::ToUpperCamelCase;
use serde_json::Value;
use tempfile::TempDir;
use xtask::pulumi::{Release, command, install_sdk, is_installed, tool};

use crate::fixtures::{self, merge};
use crate::{Cloud, Run, Running, binaries, python, root};

/// A temporary Python project with the generated SDK and a file back end.
///
/// Pulumi prints its diagnostics on standard output: check a failure with [`Pulumi::fails`].
pub struct Pulumi {
    /// The sandbox that it talks to.
    pub cloud: Cloud,
    folder: TempDir,
    variables: Vec<(String, OsString)>,
}

impl Pulumi {
    /// With a new sandbox. See [`Pulumi::on`].
    pub fn new() -> Option<Self> {
        Self::on(&Cloud::default())
    }

    /// With an empty stack. If Pulumi is not installed that is reported and gives `None`,
    /// except in CI, where it is a failure.
    pub fn on(cloud: &Cloud) -> Option<Self> {
        static SDK: LazyLock<PathBuf> =
            LazyLock::new(|| install_sdk(&binaries().join("pulumi-sdk"), binaries(), &[]).unwrap());
        if !is_installed() {
            assert!(!xtask::in_ci(), "Pulumi is not installed");
            eprintln!("left out: Pulumi is not installed; `cargo xtask test` installs it");
            return None;
        }
        let this = Self {
            cloud: cloud.clone(),
            folder: TempDir::new().unwrap(),
            variables: vec![("PYTHONPATH".to_owned(), SDK.clone().into())],
        };
        this.write_file("Pulumi.yaml", "name: network\nruntime: python\n");
        this.ok(&["stack", "init", "test"]);
        Some(this)
    }

    /// For a test that only the newest release can pass, and that is ignored by default.
    pub fn newest() -> Self {
        let how = "run it with TEST_PULUMI=newest, as `cargo xtask check-hosts` does";
        assert_eq!(Release::chosen(), Release::Newest, "{how}");
        Self::new().expect("`cargo xtask check-hosts` installs it")
    }

    /// Sets a variable for every later run.
    #[must_use]
    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.to_owned(), value.into()));
        self
    }

    /// Gives the provider catalog or overlay folders, by variable, and the project an SDK to match.
    #[must_use]
    pub fn with_folders(self, folders: &[(&str, &Path)]) -> Self {
        let sdk = install_sdk(&self.path().join("own-sdk"), binaries(), folders).unwrap();
        let set = |this: Self, (name, folder): &(&str, &Path)| this.env(name, folder);
        folders.iter().fold(self.env("PYTHONPATH", sdk), set)
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Replaces the program. `pulumi` and `nubes` are imported for it.
    pub fn write(&self, program: impl AsRef<str>) -> &Self {
        let imports = "import pulumi\nimport pulumi_nubes as nubes\n\n";
        // Python takes a program of the same length, written in the same second, for the cached one.
        fs::remove_dir_all(self.path().join("__pycache__")).ok();
        self.write_file("__main__.py", &format!("{imports}{}", program.as_ref()))
    }

    /// Takes the project in a folder of the workspace.
    pub fn copy(&self, folder: &str) -> &Self {
        for entry in fs::read_dir(root().join(folder)).unwrap() {
            let entry = entry.unwrap();
            if entry.path().is_file() {
                fs::copy(entry.path(), self.path().join(entry.file_name())).unwrap();
            }
        }
        self
    }

    /// Writes any file in the folder.
    pub fn write_file(&self, name: &str, text: &str) -> &Self {
        fs::write(self.path().join(name), text).unwrap();
        self
    }

    /// The line for a service's fixture, with what it refers to seeded. Its variable and its
    /// instance are both called `name`. `patch` is by attribute name.
    pub fn instance(&self, service: &str, name: &str, patch: Value) -> String {
        let mut attributes = fixtures::of(service).attributes(&|it| it.seed(&self.cloud));
        attributes["resource_name"] = name.into();
        merge(&mut attributes, &patch);
        python::resource(service, name, &attributes)
    }

    /// A command, not yet started.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut pulumi = command(self.path(), binaries()).unwrap();
        pulumi.envs(self.cloud.variables());
        pulumi.envs(self.variables.clone()).args(arguments);
        pulumi
    }

    /// Runs Node, which the newest release comes with. It must succeed.
    #[track_caller]
    pub fn node(&self, arguments: &[&str]) -> Run {
        let mut node = tool("node", self.path(), binaries()).unwrap();
        node.envs(self.cloud.variables());
        Run::of(node.envs(self.variables.clone()).args(arguments)).ok()
    }

    /// Starts a command.
    pub fn spawn(&self, arguments: &[&str]) -> Running {
        Running::start(&mut self.command(arguments))
    }

    /// Runs a command, which must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> Run {
        self.spawn(arguments).wait().ok()
    }

    /// Runs a command, which must fail and print `text`.
    #[track_caller]
    pub fn fails(&self, arguments: &[&str], text: &str) -> Run {
        let run = self.spawn(arguments).wait();
        assert!(!run.status.success(), "expected a failure from {run}");
        run.says(text)
    }

    /// `up`, with its preview.
    #[track_caller]
    pub fn up(&self) -> Run {
        self.ok(&["up", "--yes"])
    }

    /// `destroy`.
    #[track_caller]
    pub fn destroy(&self) -> Run {
        self.ok(&["destroy", "--yes", "--skip-preview"])
    }

    /// `refresh`, which must find something changed or not as `changes` says.
    #[track_caller]
    pub fn refresh(&self, changes: bool) -> Run {
        let run = self.ok(&["refresh", "--yes", "--skip-preview"]);
        let found = [" updated", " deleted"].map(|verb| run.stdout.contains(verb));
        assert_eq!(found.contains(&true), changes, "{run}");
        run
    }

    /// Checks that a preview changes nothing.
    #[track_caller]
    pub fn assert_no_changes(&self) {
        self.ok(&["preview", "--expect-no-changes", "--diff"]);
    }

    /// What a preview would do, in order: `"update NAME PROPERTY,..."`, `"create NAME"`.
    #[track_caller]
    pub fn preview(&self) -> Vec<String> {
        let preview = self.ok(&["preview", "--json", "--show-replacement-steps"]);
        let describe = |step: &Value| {
            let (verb, name) = (step["op"].as_str()?, name_in(step)?);
            let changed = step["detailedDiff"].as_object().into_iter().flatten();
            let changed = Vec::from_iter(changed.map(|(path, _)| path.as_str())).join(",");
            (verb != "same").then(|| format!("{verb} {name} {changed}").trim_end().to_owned())
        };
        let steps = preview.json()["steps"].take();
        steps
            .as_array()
            .unwrap()
            .iter()
            .filter_map(describe)
            .collect()
    }

    /// The state file as it is stored.
    pub fn stored(&self) -> String {
        fs::read_to_string(self.path().join(".pulumi/stacks/network/test.json")).unwrap()
    }

    /// Our resources in the state, each with its `id`, `inputs` and `outputs`. Secrets are encrypted.
    pub fn resources(&self) -> Vec<Value> {
        let state: Value = serde_json::from_str(&self.stored()).unwrap();
        let all = state["checkpoint"]["latest"]["resources"].as_array();
        let ours = all.into_iter().flatten().filter(|it| name_in(it).is_some());
        ours.cloned().collect()
    }

    /// The one of [`Pulumi::resources`] that has this name.
    #[track_caller]
    pub fn resource(&self, name: &str) -> Value {
        let mut all = self.resources().into_iter();
        let found = all.find(|it| name_in(it) == Some(name));
        found.expect("a resource of that name")
    }

    /// The stack's outputs, with secrets shown or as `"[secret]"`.
    pub fn outputs(&self, show_secrets: bool) -> Value {
        let show = format!("--show-secrets={show_secrets}");
        self.ok(&["stack", "output", "--json", &show]).json()
    }

    /// `pulumi import` of each `(kind, name, id)`. Gives the program that it writes for them.
    #[track_caller]
    pub fn import(&self, resources: &[(&str, &str, &str)]) -> String {
        let entries = resources.iter().map(|(kind, name, id)| {
            let token = format!("nubes:index:{}", kind.to_upper_camel_case());
            serde_json::json!({"type": token, "name": name, "id": id})
        });
        let file = serde_json::json!({"resources": Value::from_iter(entries)});
        self.import_file(&file.to_string())
    }

    /// `pulumi import --file` of this text. Gives the program that it writes.
    #[track_caller]
    pub fn import_file(&self, text: &str) -> String {
        self.write_file("import.json", text);
        let flags = ["--yes", "--skip-preview", "--protect=false"];
        self.ok(&[
            &["import", "-f", "import.json", "-o", "imported"],
            &flags[..],
        ]
        .concat());
        fs::read_to_string(self.path().join("imported")).unwrap()
    }
}

/// The name of one of our resources.
fn name_in(entry: &Value) -> Option<&str> {
    let (kind, name) = entry["urn"].as_str()?.rsplit_once("::")?;
    kind.contains("::nubes:index:").then_some(name)
}
