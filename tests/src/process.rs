//! Running a program, and asserting on what it printed.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

use tempfile::NamedTempFile;

/// Only a hang lasts this long. It keeps one from holding up the whole suite.
const PATIENCE: Duration = Duration::from_secs(300);

fn eventually(mut happened: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !happened() {
        if started.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(5));
    }
    true
}

/// Waits until `happened` is true.
#[track_caller]
pub fn wait_until(what: &str, happened: impl FnMut() -> bool) {
    assert!(eventually(happened), "gave up waiting until {what}");
}

/// A program in a process group of its own, which is killed if this is dropped before it ends.
pub struct Running {
    child: Child,
    line: String,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    /// Starts `command` with no input, and collects its output.
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let words = std::iter::once(command.get_program()).chain(command.get_args());
        let line = Vec::from_iter(words.map(|word| word.to_string_lossy())).join(" ");
        let (stdout, stderr) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
        let child = command
            .process_group(0)
            .stdin(Stdio::null())
            .stdout(stdout.reopen().unwrap())
            .stderr(stderr.reopen().unwrap())
            .spawn()
            .unwrap_or_else(|cause| panic!("could not start {line}: {cause}"));
        Self {
            child,
            line,
            stdout,
            stderr,
        }
    }

    /// All that it has printed so far.
    pub fn output(&self) -> String {
        read(&self.stdout) + &read(&self.stderr)
    }

    /// Waits until `happened` is true, and fails at once if the program ends first.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut happened: impl FnMut() -> bool) {
        eventually(|| self.has_ended() || happened());
        assert!(happened(), "never saw that {what}:\n{}", self.output());
    }

    /// Sends a signal (`"INT"`, `"TERM"`, `"KILL"`) to it and its children, as a terminal does.
    #[track_caller]
    pub fn signal(&self, name: &str) {
        assert!(self.try_signal(name), "could not signal {}", self.line);
    }

    /// Waits for its end.
    #[track_caller]
    pub fn wait(mut self) -> Run {
        let ended = eventually(|| self.has_ended());
        assert!(ended, "{} hangs:\n{}", self.line, self.output());
        Run {
            status: self.child.wait().unwrap(),
            stdout: read(&self.stdout),
            stderr: read(&self.stderr),
            line: self.line.clone(),
        }
    }

    fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn try_signal(&self, name: &str) -> bool {
        Command::new("sh")
            .args(["-c", r#"kill -s "$0" -- "-$1""#, name])
            .arg(self.child.id().to_string())
            .status()
            .is_ok_and(|status| status.success())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if !self.has_ended() && self.try_signal("KILL") {
            let _ = self.child.wait();
        }
    }
}

fn read(file: &NamedTempFile) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned()
}

/// A program that has ended. The assertions chain, and ignore how lines were wrapped.
pub struct Run {
    /// How it ended.
    pub status: ExitStatus,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
    line: String,
}

impl Run {
    /// Runs `command` to its end.
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        Running::start(command).wait()
    }

    /// Checks that it succeeded.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert!(self.status.success(), "expected success from {self}");
        self
    }

    /// Checks that it failed, with `text` on standard error.
    #[track_caller]
    pub fn fails_with(self, text: &str) -> Self {
        let failed = !self.status.success() && holds(&self.stderr, text);
        assert!(failed, "expected an error with {text:?} from {self}");
        self
    }

    /// Checks that it printed `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.printed(text), "expected {text:?} from {self}");
        self
    }

    /// Checks that it did not print `text`.
    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        assert!(!self.printed(text), "did not expect {text:?} from {self}");
        self
    }

    /// Its standard output as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        match serde_json::from_str(&self.stdout) {
            Ok(json) => json,
            Err(cause) => panic!("expected JSON ({cause}) from {self}"),
        }
    }

    fn printed(&self, text: &str) -> bool {
        holds(&self.stdout, text) || holds(&self.stderr, text)
    }
}

fn holds(output: &str, text: &str) -> bool {
    let unwrapped = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    unwrapped(output).contains(&unwrapped(text))
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "`{}` ({})", self.line, self.status)?;
        write!(f, "{}\n--- stderr\n{}", self.stdout, self.stderr)
    }
}
