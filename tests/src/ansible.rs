//! The real Ansible, with the collection as a user gets it: built by `dist`, and installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::library::PYTHON_PACKAGE;
use crate::{Cloud, Run, binaries, root};

/// The folder for `ANSIBLE_COLLECTIONS_PATH`.
static COLLECTIONS: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = root().join("target/ansible");
    fs::remove_dir_all(&folder).ok();
    let mut dist = Command::new(binaries().join("xtask"));
    dist.args(["dist", "--only", "ansible", "--out"]);
    Run::of(dist.arg(folder.join("dist"))).ok();

    let archive = format!("dist/nubes-cloud-{}.tar.gz", env!("CARGO_PKG_VERSION"));
    let mut galaxy = Ansible::program("ansible-galaxy", &folder);
    galaxy.args(["collection", "install", "--offline", &archive]);
    Run::of(galaxy.args(["-p", "collections"])).ok();
    folder.join("collections")
});

/// A folder for playbooks, and a sandbox.
pub struct Ansible {
    /// The sandbox.
    pub cloud: Cloud,
    folder: TempDir,
}

impl Default for Ansible {
    fn default() -> Self {
        Self::on(&Cloud::default())
    }
}

impl Ansible {
    /// Uses `cloud`.
    pub fn on(cloud: &Cloud) -> Self {
        let cloud = cloud.clone();
        let folder = TempDir::new().unwrap();
        Self { cloud, folder }
    }

    /// One of Ansible's programs in `folder`, with none of the user's settings.
    pub fn program(name: &str, folder: &Path) -> Command {
        let python = xtask::python::ansible().unwrap();
        let mut command = xtask::terraform::isolated(&python.with_file_name(name), folder);
        let tools = python.parent().unwrap().display();
        command.env("PATH", format!("{tools}:/usr/bin:/bin"));
        command.env("LC_ALL", "C.UTF-8");
        command.env("ANSIBLE_NOCOLOR", "true");
        command.env("ANSIBLE_ASYNC_DIR", folder.join(".ansible/async"));
        command.env("ANSIBLE_HOME", folder.join(".ansible"));
        command
    }

    /// The installed collection.
    pub fn collection() -> PathBuf {
        COLLECTIONS.join("ansible_collections/nubes/cloud")
    }

    /// The folder in which the programs run.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A program such as `ansible-doc`, with the collection, the Python package and the sandbox.
    pub fn command(&self, name: &str) -> Command {
        let mut command = Self::program(name, self.path());
        command.envs(self.cloud.variables()).envs([
            ("ANSIBLE_LOCALHOST_WARNING", "false"),
            ("ANSIBLE_INVENTORY_UNPARSED_WARNING", "false"),
        ]);
        command.env("ANSIBLE_COLLECTIONS_PATH", &*COLLECTIONS);
        command.env("PYTHONPATH", &*PYTHON_PACKAGE);
        command
    }

    /// Writes a playbook with one local play of `tasks`, and gives the command that runs it.
    pub fn playbook(&self, tasks: &[Value]) -> Command {
        let play = json!([{"hosts": "localhost", "gather_facts": false, "tasks": tasks}]);
        fs::write(self.path().join("play.yml"), format!("{play:#}")).unwrap();
        let mut command = self.command("ansible-playbook");
        command.arg("play.yml");
        command
    }

    /// Runs `tasks`, which must end well.
    #[track_caller]
    pub fn play(&self, tasks: &[Value], arguments: &[&str]) -> Played {
        self.record(self.playbook(tasks).args(arguments))
    }

    /// Runs an `ansible-playbook`, which must end well.
    #[track_caller]
    pub fn record(&self, command: &mut Command) -> Played {
        let file = self.path().join("results.jsonl");
        fs::write(&file, "").unwrap();
        command.env(
            "ANSIBLE_CALLBACK_PLUGINS",
            root().join("tests/fixtures/ansible"),
        );
        let run = Run::of(command).ok();
        let lines = fs::read_to_string(file).unwrap();
        let results = lines.lines().map(|it| serde_json::from_str(it).unwrap());
        let results = results.collect();
        Played { run, results }
    }
}

/// A playbook that has ended.
pub struct Played {
    /// What it printed.
    pub run: Run,
    /// The result of each task that ran.
    pub results: Vec<Value>,
}

impl Played {
    /// The `action` of each result that has one. It must agree with `changed`.
    #[track_caller]
    pub fn actions(&self) -> Vec<&str> {
        let mut actions = Vec::new();
        for result in &self.results {
            if let Some(action) = result["action"].as_str() {
                assert_eq!(result["changed"], action != "nothing", "{result}");
                actions.push(action);
            }
        }
        actions
    }
}
