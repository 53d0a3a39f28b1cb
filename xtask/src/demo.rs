//! `cargo xtask demo`: the example's whole life, against `nubes sandbox`.

use std::io::{BufRead, BufReader};
use std::path::{self, Path};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use xtask::{cargo, on_path, root, terraform};

use crate::process;

/// Runs the demo with `program`, in a temporary folder.
pub fn run(program: &Path) -> Result<()> {
    let program = match program.to_str().and_then(on_path) {
        Some(found) if !program.is_file() => found,
        _ => path::absolute(program)?,
    };
    println!("--- Building the provider and the sandbox");
    let binaries = cargo::build_binaries("dev")?;
    let folder = tempfile::tempdir()?;
    terraform::copy_configuration(&root().join("examples/terraform"), folder.path())?;

    let mut sandbox = Sandbox::start(terraform::isolated(&binaries.join("nubes"), folder.path()))?;
    let endpoint = sandbox.next_value_of("NUBES_API_ENDPOINT")?;
    let token = sandbox.next_value_of("NUBES_API_TOKEN")?;
    println!("--- The sandbox listens at {endpoint}");

    for (title, arguments) in [
        ("Applying examples/terraform", ["apply", "-auto-approve"]),
        ("Planning again", ["plan", "-detailed-exitcode"]),
        ("Destroying", ["destroy", "-auto-approve"]),
    ] {
        println!("--- {title}");
        process::run(
            terraform::command(&program, folder.path(), &binaries)?
                .args(arguments)
                .env("TF_VAR_api_endpoint", &endpoint)
                .env("NUBES_API_ENDPOINT", &endpoint)
                .env("NUBES_API_TOKEN", &token),
        )?;
    }
    println!("--- Done: applied, planned no changes, and destroyed");
    Ok(())
}

/// `nubes sandbox` on a free port, stopped when dropped.
struct Sandbox {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Sandbox {
    fn start(mut nubes: Command) -> Result<Self> {
        let mut child = nubes
            .args(["sandbox", "--listen", "127.0.0.1:0"])
            .stdout(Stdio::piped())
            .spawn()
            .context("could not start the sandbox")?;
        let output = BufReader::new(child.stdout.take().context("no pipe")?);
        Ok(Self { child, output })
    }

    /// Reads on to the line that sets `variable`.
    fn next_value_of(&mut self, variable: &str) -> Result<String> {
        let assignment = format!("{variable}=");
        (&mut self.output)
            .lines()
            .map_while(Result::ok)
            .find_map(|line| Some(line.split_once(&assignment)?.1.to_owned()))
            .with_context(|| format!("the sandbox ended without printing {variable}"))
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
