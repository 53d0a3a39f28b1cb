//! `cargo xtask check-installs`: the examples run from every way of installing the libraries.
//!
//! Each way gets a fresh environment outside the checkout. They share one target folder and the
//! dev profile, since what is checked is that no file is missing.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use xtask::process::run;
use xtask::{cargo, python, root, terraform};

const ROLLED_BACK: &str = "rolled back: SNAT no-needed, load balancer off";

/// Checks the other builds, the wheel, the sdist, pip and cargo on the last commit, and `cargo package`.
pub fn check() -> Result<()> {
    crate::checks::run_other_builds()?;
    let (scratch, target) = (tempfile::tempdir()?, root().join("target"));
    let (scratch, repository) = (scratch.path(), format!("file://{}", root().display()));
    let sources = [
        ("the wheel", python::wheel("dev")?.display().to_string()),
        (
            "the sdist",
            python::package(python::maturin(&["sdist"])?, &scratch.join("sdist"))?
                .display()
                .to_string(),
        ),
        (
            "git",
            format!("git+{repository}#subdirectory=frontends/python"),
        ),
    ];
    let example = scratch.join("modifier_chain.py");
    fs::copy(root().join("examples/python/modifier_chain.py"), &example)?;
    for (name, source) in sources {
        let interpreter = python::new_environment(&scratch.join("venv"))?;
        run(python::pip_install(&interpreter)
            .args(["--no-cache-dir", &source])
            .current_dir(scratch)
            .env("CARGO_TARGET_DIR", &target)
            .env("MATURIN_PEP517_ARGS", "--profile dev"))?;
        rolls_back(terraform::isolated(&interpreter, scratch).arg(&example))?;
        println!("ok  Python from {name}");
    }

    git_dependency(&scratch.join("crate"), &repository, &target)?;
    println!("ok  a crate with a git dependency");
    run(cargo::command().args(["package", "--quiet", "--locked", "--package", "nubes-sdk"]))?;
    println!("ok  cargo package");
    Ok(())
}

fn git_dependency(folder: &Path, repository: &str, target: &Path) -> Result<()> {
    let manifest = format!(
        "[package]\nname = \"outside\"\nedition = \"2024\"\n\n\
         [dependencies]\nnubes-sdk = {{ git = {repository:?} }}\nnubes-sandbox = {{ git = {repository:?} }}\n\
         tokio = {{ version = \"1\", features = [\"macros\", \"rt-multi-thread\"] }}\n\n\
         [profile.dev]\ndebug = false\n"
    );
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("Cargo.toml"), manifest)?;
    fs::copy(
        root().join("examples/rust/modifier_chain.rs"),
        folder.join("src/main.rs"),
    )?;
    run(cargo::command()
        .args(["build", "--quiet", "--target-dir"])
        .arg(target)
        .current_dir(folder))?;
    rolls_back(&mut terraform::isolated(
        &target.join("debug/outside"),
        folder,
    ))
}

/// With no variables set, an example runs on a sandbox of its own.
fn rolls_back(example: &mut Command) -> Result<()> {
    let output = example.output()?;
    let passed =
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains(ROLLED_BACK);
    ensure!(
        passed,
        "the example failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}
