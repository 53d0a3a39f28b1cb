//! The Python tools, and the package as a user gets it: built into a wheel and installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::run;
use crate::{cargo, on_path, root, tools_folder};

const INTERPRETER: &str = if cfg!(windows) {
    "Scripts/python.exe"
} else {
    "bin/python"
};

/// The interpreter of a virtual environment that holds `requirements-dev.txt`.
pub fn tools() -> Result<PathBuf> {
    environment("venv", "requirements-dev.txt")
}

/// The interpreter of one that holds Zig, which links a wheel for an older C library than ours.
pub fn zig() -> Result<PathBuf> {
    environment("zig", "requirements-zig.txt")
}

/// The interpreter of one that holds Ansible, which packs our collection and runs it in the tests.
pub fn ansible() -> Result<PathBuf> {
    environment("ansible", "requirements-ansible.txt")
}

fn environment(name: &str, requirements: &str) -> Result<PathBuf> {
    let venv = tools_folder().join(name);
    let python = venv.join(INTERPRETER);
    let (installed, requirements) = (venv.join(requirements), root().join(requirements));
    // Tests ask for it side by side, and only one of them may build it.
    fs::create_dir_all(tools_folder())?;
    let guard = fs::File::create(tools_folder().join("venv.lock"))?;
    guard.lock()?;
    if !python.is_file() || fs::read(&installed).ok() != Some(fs::read(&requirements)?) {
        new_environment(&venv)?;
        run(pip_install(&python).arg("--requirement").arg(&requirements))?;
        fs::copy(&requirements, &installed)?;
    }
    Ok(python)
}

/// Makes an empty virtual environment in `folder`, and gives its interpreter.
pub fn new_environment(folder: &Path) -> Result<PathBuf> {
    let system = on_path("python3").context("python3 is not on PATH")?;
    run(Command::new(system)
        .args(["-m", "venv", "--clear"])
        .arg(folder))?;
    Ok(folder.join(INTERPRETER))
}

/// `pip install`, still without what to install.
pub fn pip_install(python: &Path) -> Command {
    let mut pip = Command::new(python);
    cargo::without_own_variables(&mut pip);
    pip.args([
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
    ]);
    pip
}

/// Maturin on the package, to pass to [`package`].
pub fn maturin(arguments: &[&str]) -> Result<Command> {
    let mut maturin = Command::new(tools()?.with_file_name("maturin"));
    cargo::without_own_variables(&mut maturin);
    maturin.current_dir(root().join("frontends/python"));
    maturin.args(arguments);
    Ok(maturin)
}

/// Runs `maturin`, and gives the one file that it puts in `folder`.
pub fn package(mut maturin: Command, folder: &Path) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    run(maturin.arg("--out").arg(folder))?;
    let built = fs::read_dir(folder)?
        .next()
        .context("maturin built nothing")?;
    Ok(built?.path())
}

/// Builds the wheel in `profile`, in the workspace's target folder.
pub fn wheel(profile: &str) -> Result<PathBuf> {
    let arguments = [
        "build",
        "--quiet",
        "--locked",
        "--compression-method",
        "stored",
        "--profile",
        profile,
    ];
    package(maturin(&arguments)?, &folder(profile).join("wheel"))
}

/// Installs [`wheel`], and gives the folder for `PYTHONPATH`.
pub fn install(profile: &str) -> Result<PathBuf> {
    let (wheel, site) = (wheel(profile)?, folder(profile).join("site"));
    run(pip_install(&tools()?)
        .args(["--no-index", "--upgrade", "--target"])
        .arg(&site)
        .arg(wheel))?;
    Ok(site)
}

fn folder(profile: &str) -> PathBuf {
    root().join("target/python").join(profile)
}
