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
    let endpoint = sandbox.endpoint()?;
    println!("--- The sandbox listens at {endpoint}");

    for (title, arguments) in [
        ("Applying examples/terraform", "apply -auto-approve"),
        ("Planning again", "plan -detailed-exitcode"),
        (
            "Rolling it back",
            "destroy -auto-approve -var on_destroy=rollback",
        ),
        ("Bringing it back", "apply -auto-approve -var adopt=true"),
        ("Planning once more", "plan -detailed-exitcode"),
    ] {
        println!("--- {title}");
        process::run(
            terraform::command(&program, folder.path(), &binaries)?
                .args(arguments.split(' '))
                .env("TF_VAR_api_endpoint", &endpoint)
                .env("NUBES_API_ENDPOINT", &endpoint)
                .env("NUBES_API_TOKEN", "demo"),
        )?;
    }
    println!("--- Done: applied, rolled back and brought back, with no changes left to plan");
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

    /// Waits for the endpoint, which is the first line that it prints.
    fn endpoint(&mut self) -> Result<String> {
        let line = (&mut self.output).lines().next();
        Ok(line.context("the sandbox ended before it listened")??)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
