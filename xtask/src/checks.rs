//! `cargo xtask test` and `cargo xtask quick`. A check that fails does not stop the rest.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::Instant;

use anyhow::{Result, ensure};
use xtask::terraform::{self, Cli};
use xtask::{in_ci, pulumi, root, tools_folder};

use crate::files::files_under;
use crate::process::run;
use crate::{demo, explore, generate, tools, translations};

const PULUMI_EXAMPLE: &str = "examples/pulumi/__main__.py";

/// Runs every check, and prints a line for each at the end.
pub fn run_all() -> Result<()> {
    let mut report = Report::default();
    for cli in Cli::ALL.into_iter().chain([Cli::OLDEST]) {
        report.install(&cli.to_string(), || tools::cli(cli).map(drop))?;
    }
    report.install("Pulumi", tools::pulumi)?;
    report.install("Ansible", || xtask::python::ansible().map(drop))?;
    report.install("the registry's tools", tools::registry)?;
    let default_program = terraform::default_program()?;

    report.check("rustfmt", || cargo("fmt --all --check"));
    report.check("generated files", || generate::check(root()));
    report.check("translations", || translations::check(root()));
    report.check("the format of examples and modules", || {
        run(Command::new(&default_program)
            .args(["fmt", "-check", "-diff", "-recursive"])
            .args(["examples", "modules"].map(|it| root().join(it)))
            .env("CHECKPOINT_DISABLE", "1"))
    });
    report.check("ruff and mypy", python);
    for (name, selection) in [
        ("clippy", "--workspace --all-targets"),
        ("clippy on the SDK alone", "--package nubes-sdk"),
        (
            "clippy on the SDK with no feature",
            "--package nubes-sdk --no-default-features",
        ),
    ] {
        report.check(name, || {
            cargo(&format!("clippy --locked {selection} -- -D warnings"))
        });
    }
    // The tests install it too, but would keep the build folder locked while it compiles.
    report.check("the Python wheel", || xtask::python::wheel("dev").map(drop));
    report.check("tests", || {
        // Many tests spend much of their time waiting for a job or a timeout.
        let threads = 2 * thread::available_parallelism()?.get();
        cargo(&format!(
            "test --locked --workspace --no-fail-fast -- --test-threads={threads}"
        ))
    });
    if pulumi::is_installed() {
        report.check("the explorer", || {
            let status = explore::run(&["--ci"])?;
            ensure!(status.success(), "the explorer has found a violation");
            Ok(())
        });
        report.check("the Pulumi example's types", pulumi_example);
    }
    // The tests take the example through the same steps on the other CLIs.
    let oldest = Cli::OLDEST.program().unwrap_or(default_program);
    report.check("the demo", || demo::run(&oldest));
    report.finish()
}

/// Runs the checks that need no tool but cargo, and no sandbox.
pub fn run_quick() -> Result<()> {
    let mut report = Report::default();
    report.check("rustfmt", || cargo("fmt --all --check"));
    report.check("generated files", || generate::check(root()));
    report.check("translations", || translations::check(root()));
    // Both take the whole workspace. Fewer packages would get other features, and so a second build.
    report.check("clippy", || {
        cargo("clippy --workspace --all-targets -- -D warnings")
    });
    report.check("unit tests", || {
        cargo("test --workspace --lib --bins --no-fail-fast --quiet")
    });
    report.finish()
}

#[derive(Default)]
pub struct Report {
    lines: Vec<String>,
    failed: Vec<String>,
}

impl Report {
    /// A tool that cannot be installed ends a run in CI. Elsewhere its tests are left out.
    fn install(&mut self, name: &str, install: impl FnOnce() -> Result<()>) -> Result<()> {
        match install() {
            Ok(()) => {}
            Err(cause) if in_ci() => return Err(cause.context(format!("CI needs {name}"))),
            Err(cause) => self.lines.push(format!("left out  {name}: {cause:#}")),
        }
        Ok(())
    }

    pub fn check(&mut self, name: &str, check: impl FnOnce() -> Result<()>) {
        println!("\n=== {name}");
        let started = Instant::now();
        let verdict = match check() {
            Ok(()) => "ok",
            Err(cause) => {
                eprintln!("{cause:#}");
                self.failed.push(name.to_owned());
                "FAILED"
            }
        };
        let seconds = started.elapsed().as_secs();
        self.lines.push(format!("{verdict:9} {name} ({seconds} s)"));
    }

    pub fn finish(self) -> Result<()> {
        println!("\n{}", self.lines.join("\n"));
        ensure!(self.failed.is_empty(), "failed: {}", self.failed.join(", "));
        Ok(())
    }
}

/// The checks that need a build of their own, which is too slow for every run.
pub fn run_other_builds() -> Result<()> {
    cargo("test --locked --package nubes-sdk --no-default-features --lib")?;
    if cfg!(target_os = "linux") {
        tools::registry()?;
        tools::cli(Cli::Terraform1_11)?;
        cargo("acceptance --ignored release::")?;
    }
    Ok(())
}

fn cargo(arguments: &str) -> Result<()> {
    run(xtask::cargo::command().args(arguments.split(' ')))
}

fn python() -> Result<()> {
    let (python, files) = (xtask::python::tools()?, python_files()?);
    for arguments in ["ruff format --check", "ruff check"] {
        run(python_tool(&python, arguments).args(&files))?;
    }
    // Pulumi programs import an SDK that is generated later.
    let typed = files
        .iter()
        .filter(|file| !is_test(file) && !file.ends_with("__main__.py"));
    let collection = root().join("frontends/ansible");
    let (plugins, others): (Vec<_>, Vec<_>) = typed.partition(|it| it.starts_with(&collection));
    run(python_tool(&python, "mypy --strict").args(others))?;

    // A collection has no `__init__.py`, and Ansible does not declare that it has types.
    run(python_tool(&python, "mypy --strict")
        .args(["--explicit-package-bases", "--follow-untyped-imports"])
        .args(["--untyped-calls-exclude", "ansible", "--python-executable"])
        .arg(xtask::python::ansible()?)
        .args(plugins)
        .env("MYPYPATH", root().join("frontends/python/python")))
}

fn python_tool(python: &Path, arguments: &str) -> Command {
    let mut tool = Command::new(python);
    tool.current_dir(root())
        .env("RUFF_CACHE_DIR", tools_folder().join("ruff-cache"))
        .env("MYPY_CACHE_DIR", tools_folder().join("mypy-cache"))
        .arg("-m")
        .args(arguments.split(' '));
    tool
}

/// The example's imports exist only once the provider is built and its SDK generated.
fn pulumi_example() -> Result<()> {
    let binaries = xtask::cargo::build_binaries("dev")?;
    let sdk = pulumi::install_sdk(&binaries.join("pulumi-sdk"), &binaries, &[])?;
    run(python_tool(
        &xtask::python::tools()?,
        "mypy --strict --python-executable",
    )
    .arg(pulumi::python())
    .arg(root().join(PULUMI_EXAMPLE))
    .env("PYTHONPATH", sdk))
}

/// The project's own Python source: none from build output or hidden folders.
fn python_files() -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root())? {
        let path = entry?.path();
        if !path.ends_with("target") && !is_hidden(&path) {
            files.extend(files_under(&path)?);
            files.push(path);
        }
    }
    files.retain(|file| {
        file.extension()
            .is_some_and(|extension| extension == "py" || extension == "pyi")
            && !is_hidden(file)
    });
    files.sort();
    Ok(files)
}

fn is_test(file: &Path) -> bool {
    let inside = file.strip_prefix(root()).unwrap_or(file);
    inside.iter().any(|part| part == "tests")
}

fn is_hidden(path: &Path) -> bool {
    let inside = path.strip_prefix(root()).unwrap_or(path);
    inside
        .iter()
        .any(|part| part.to_string_lossy().starts_with('.'))
}
