//! Running a program to its end.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};

/// Runs `command` with our own output, and fails unless it succeeds.
pub fn run(command: &mut Command) -> Result<()> {
    let line = line(command);
    let status = command
        .status()
        .with_context(|| format!("could not start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// Runs `command` on `input`, and gives what it printed. The error holds its complaints.
pub fn output(command: &mut Command, input: &str) -> Result<String> {
    let line = line(command);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("could not start `{line}`"))?;
    let mut pipe = child.stdin.take().context("no pipe")?;
    let ended = thread::scope(|scope| {
        // A program that stops reading has failed, and its status says so.
        scope.spawn(move || pipe.write_all(input.as_bytes()));
        child.wait_with_output()
    })?;
    ensure!(
        ended.status.success(),
        "`{line}` failed ({}):\n{}",
        ended.status,
        String::from_utf8_lossy(&ended.stderr).trim_end()
    );
    Ok(String::from_utf8_lossy(&ended.stdout).into_owned())
}

fn line(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    Vec::from_iter(words.map(|word| word.to_string_lossy())).join(" ")
}
