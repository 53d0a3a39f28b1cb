//! The `nubes` command.

mod blanks;
mod bulk;
mod catalog_files;
mod catalog_sync;
mod check;
mod day;
mod doctor;
mod doctor_write;
mod export;
mod export_pulumi;
mod first_hour;
mod instances;
mod inventory;
mod large_account;
mod manners;
mod new_service;
mod rotate;
mod run;
mod states;
mod status;
mod sub_resources;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use nubes_tests::{Cloud, Run, binaries};
use tempfile::TempDir;

/// `nubes` in an empty folder, pointed at a sandbox.
struct Nubes {
    cloud: Cloud,
    folder: TempDir,
}

impl Nubes {
    fn new() -> Self {
        Self::on(&Cloud::default())
    }

    fn on(cloud: &Cloud) -> Self {
        Self {
            cloud: cloud.clone(),
            folder: TempDir::new().unwrap(),
        }
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.cloud.command(&binaries().join("nubes"), self.path());
        command.args(arguments);
        command
    }

    /// Runs a line whose arguments hold no spaces.
    #[track_caller]
    fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(&Vec::from_iter(line.split(' '))))
    }

    /// Runs a line of the shell, in which `nubes` is the command.
    #[track_caller]
    fn shell(&self, line: &str) -> Run {
        let mut command = self.cloud.command(Path::new("/bin/sh"), self.path());
        command.env("NUBES", binaries().join("nubes")).arg("-c");
        Run::of(command.arg(format!("nubes() {{ \"$NUBES\" \"$@\"; }}\n{line}")))
    }

    /// Runs `line` in a terminal 80 columns wide, types `answer`, and gives what the screen showed as `stdout`.
    #[track_caller]
    fn in_terminal(&self, line: &str, answer: &str, variables: &[(&str, &str)]) -> Run {
        let script = "import os, pty, sys, termios
pid, terminal = pty.fork()
if not pid:
    termios.tcsetwinsize(0, (24, 80))
    os.execv(sys.argv[2], sys.argv[2:])
os.write(terminal, sys.argv[1].encode())
try:
    while shown := os.read(terminal, 4096):
        os.write(1, shown)
except OSError:
    pass
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))";
        let ask = ["-c", "import sys; print(sys.executable, end='')"];
        let python = Run::of(Command::new("python3").args(ask)).ok().stdout;
        let mut command = self.cloud.command(Path::new(&python), self.path());
        command
            .args(["-c", script, answer])
            .arg(binaries().join("nubes"));
        command.env("TERM", "xterm").env_remove("NO_COLOR");
        Run::of(
            command
                .args(line.split(' '))
                .envs(variables.iter().copied()),
        )
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let file = self.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }
}

/// Every file of a folder, hidden ones too.
fn files(folder: &Path) -> BTreeMap<String, String> {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        (name, fs::read_to_string(entry.path()).unwrap())
    };
    fs::read_dir(folder).unwrap().map(read).collect()
}

/// The text of a file in `resources_yaml/`.
fn bundled(file: &str) -> String {
    fs::read_to_string(nubes_tests::root().join("resources_yaml").join(file)).unwrap()
}

/// A sandbox that serves just these services, given as YAML.
fn serving(services: &[&str]) -> Cloud {
    let services = services
        .iter()
        .map(|text| serde_yaml::from_str(text).unwrap());
    Cloud::serving(services.collect(), Default::default())
}

fn turn_on(cloud: &Cloud, quirk: nubes_sandbox::Quirk) {
    cloud.configure(|settings| settings.quirks.extend([quirk]));
}
