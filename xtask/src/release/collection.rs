//! The Ansible collection's archive: the handwritten files and the generated ones, packed by `ansible-galaxy`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use xtask::{python, root};

use super::layout::Release;
use crate::files::{copy, keys_under, write};
use crate::generate;
use crate::process::output;

/// Writes [`Release::collection`] in `folder`.
pub fn build(release: &Release, folder: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let source = root().join("frontends/ansible");
    let stage = scratch.path().join("collection");

    let mut modules = Vec::new();
    for key in keys_under(&source)? {
        if key.contains("__pycache__") {
            continue;
        }
        let text = fs::read_to_string(source.join(&key))?;
        write(
            &stage.join(&key),
            text.replace("@VERSION@", &release.to_string()),
        )?;
        let module = key.strip_prefix("plugins/modules/");
        modules.extend(
            module
                .and_then(|it| it.strip_suffix(".py"))
                .map(str::to_owned),
        );
    }
    for (key, text) in generate::ansible(root(), &modules)? {
        write(&stage.join(key), text)?;
    }
    copy(&root().join("LICENSE"), &stage.join("LICENSE"))?;

    let mut galaxy = Command::new(python::ansible()?.with_file_name("ansible-galaxy"));
    galaxy
        .args(["collection", "build", "--output-path"])
        .arg(folder);
    galaxy.current_dir(&stage);
    galaxy.env("ANSIBLE_HOME", scratch.path().join("home"));
    galaxy.env("LC_ALL", "C.UTF-8");
    output(&mut galaxy, "").map(drop)
}
