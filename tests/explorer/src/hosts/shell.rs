//! Running programs one at a time, with a transcript and a way to signal them.

use std::fmt::Write;
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use nubes_sandbox::Sandbox;

use super::Outcome;

/// Only a hang lasts this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(240);

/// Clones share the transcript and the running program.
#[derive(Clone)]
pub struct Shell {
    endpoint: String,
    token: String,
    transcript: Arc<Mutex<String>>,
    pub signaller: Signaller,
}

pub struct Output {
    pub is_success: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Signals the program that is running, if any.
#[derive(Clone, Default)]
pub struct Signaller(Arc<Mutex<Option<u32>>>);

#[derive(Clone, Copy)]
pub enum Signal {
    /// To its process group, as from a terminal.
    CtrlC,
    /// To it and all that it has started, as when a CI runner dies.
    Kill,
}

impl Shell {
    pub fn new(sandbox: &Sandbox) -> Self {
        Self {
            endpoint: sandbox.endpoint(),
            token: sandbox.token(),
            transcript: Arc::default(),
            signaller: Signaller::default(),
        }
    }

    /// Runs `command` against the sandbox. The transcript gets its line, and not its output.
    pub fn run(&self, command: &mut Command) -> Result<Output> {
        let program = Path::new(command.get_program()).file_name();
        let words = program.into_iter().chain(command.get_args());
        let line = Vec::from_iter(words.map(|word| word.to_string_lossy())).join(" ");
        self.note(format!("$ {line}"));

        let stdout = tempfile::tempfile()?;
        let stderr = tempfile::tempfile()?;
        command
            .env("NUBES_API_ENDPOINT", &self.endpoint)
            .env("NUBES_API_TOKEN", &self.token)
            .process_group(0)
            .stdin(Stdio::null())
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        let mut running = self.signaller.0.lock().unwrap();
        let mut child = command.spawn().with_context(|| line.clone())?;
        *running = Some(child.id());
        drop(running);

        let (ended, watched) = mpsc::channel::<()>();
        let signaller = self.signaller.clone();
        let watchdog = thread::spawn(move || {
            let hangs = watched.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout);
            if hangs {
                signaller.send(Signal::Kill);
            }
            hangs
        });
        let status = child.wait()?;
        *self.signaller.0.lock().unwrap() = None;
        drop(ended);
        ensure!(watchdog.join().is_ok_and(|hangs| !hangs), "`{line}` hangs");
        Ok(Output {
            is_success: status.success(),
            stdout: read(stdout)?,
            stderr: read(stderr)?,
        })
    }

    pub fn note(&self, text: impl AsRef<str>) {
        let text = text.as_ref().trim_end();
        if !text.is_empty() {
            writeln!(self.transcript.lock().unwrap(), "{text}").unwrap();
        }
    }

    pub fn note_outcome(&self, outcome: &Outcome) {
        for (level, messages) in [("warning", &outcome.warnings), ("error", &outcome.errors)] {
            for message in messages {
                let address = message.address.as_deref().unwrap_or("-");
                let text = message.whole().replace('\n', "\n      ");
                self.note(format!("  {level} at {address}: {text}"));
            }
        }
        if !outcome.is_success {
            self.note("  (failed)");
        }
    }

    /// Writes a file of the configuration, and shows it in the transcript if it has changed.
    pub fn write(&self, file: &Path, text: &str) -> Result<()> {
        if fs::read_to_string(file).is_ok_and(|old| old == text) {
            return Ok(());
        }
        let name = file.file_name().unwrap_or_default().display();
        let quoted = Vec::from_iter(text.lines().map(|line| format!("  | {line}")));
        self.note(format!("{name}:\n{}", quoted.join("\n")));
        Ok(fs::write(file, text)?)
    }

    pub fn transcript(&self) -> String {
        self.transcript.lock().unwrap().clone()
    }
}

fn read(mut file: fs::File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Signaller {
    pub fn send(&self, signal: Signal) {
        let running = self.0.lock().unwrap();
        let Some(leader) = *running else {
            return;
        };
        let mut targets = vec![format!("-{leader}")];
        let name = match signal {
            Signal::CtrlC => "INT",
            Signal::Kill => {
                // Pulumi gives each plugin a process group of its own.
                targets.extend(descendants(leader).iter().map(u32::to_string));
                "KILL"
            }
        };
        // It fails for a process that has just ended, which is as good.
        let _ = Command::new("sh")
            .args(["-c", r#"kill -s "$0" -- "$@""#, name])
            .args(targets)
            .stderr(Stdio::null())
            .status();
    }
}

/// Empty on a system with no `/proc`.
fn descendants(ancestor: u32) -> Vec<u32> {
    let with_parent = |entry: fs::DirEntry| {
        let id: u32 = entry.file_name().to_str()?.parse().ok()?;
        let status = fs::read_to_string(entry.path().join("status")).ok()?;
        let parent = status.lines().find_map(|it| it.strip_prefix("PPid:"))?;
        Some((id, parent.trim().parse::<u32>().ok()?))
    };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = Vec::from_iter(entries.filter_map(with_parent));
    let mut found = Vec::new();
    let mut open = vec![ancestor];
    while let Some(next) = open.pop() {
        for (id, _) in processes.iter().filter(|(_, parent)| *parent == next) {
            found.push(*id);
            open.push(*id);
        }
    }
    found
}
