//! `nubes catalog check`.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use nubes_sdk::unstable::cloud::{
    CATALOG_DIR_VARIABLE, OVERLAY_DIR_VARIABLE, bundled_catalog, bundled_overlay,
};
use nubes_sdk::unstable::tools::review;

use crate::output::{self, Format, PLAIN};

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; without any, NUBES_CATALOG_DIR and NUBES_OVERLAY_DIR
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub fn run(Args { mut paths, format }: Args) -> Result<ExitCode> {
    if paths.is_empty() {
        let set = [CATALOG_DIR_VARIABLE, OVERLAY_DIR_VARIABLE].map(env::var_os);
        let set = set.into_iter().flatten().filter(|it| !it.is_empty());
        paths.extend(set.map(PathBuf::from));
    }
    ensure!(
        !paths.is_empty(),
        "name a file or a folder, or set {CATALOG_DIR_VARIABLE} or {OVERLAY_DIR_VARIABLE}"
    );
    let checked = review::check(&paths, bundled_catalog()?, bundled_overlay()?);
    checked.problems.iter().for_each(output::error);
    format.print(&checked, |page| {
        let counts = [
            output::count(checked.services.len(), "service"),
            output::count(checked.overlays, "overlay file"),
            output::count(checked.problems.len(), "problem"),
        ];
        page.text(PLAIN, 0, counts.join(", "));
    })?;
    Ok(u8::from(!checked.problems.is_empty()).into())
}
