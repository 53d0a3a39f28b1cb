//! `known.yaml`: the violations that we know of and have yet to fix.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::findings::Signature;

const HEADER: &str = "\
# Violations that are known and not yet fixed, each with a script that shows it.
# `cargo xtask explore --ci` fails on any other, and on one of these that no longer occurs.
";

#[derive(Clone, Serialize, Deserialize)]
pub struct Known {
    #[serde(flatten)]
    pub signature: Signature,
    pub script: String,
}

fn file() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("known.yaml")
}

pub fn load() -> Result<Vec<Known>> {
    let place = || file().display().to_string();
    let text = fs::read_to_string(file()).with_context(place)?;
    serde_yaml::from_str(&text).with_context(place)
}

pub fn save(mut all: Vec<Known>) -> Result<()> {
    all.sort_by(|one, other| one.signature.cmp(&other.signature));
    let list = serde_yaml::to_string(&all)?.replace("\n- ", "\n\n- ");
    Ok(fs::write(file(), format!("{HEADER}\n{list}"))?)
}
