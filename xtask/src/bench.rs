//! Installing the benchmark's tools, and running it.

use std::path::{self, PathBuf};

use anyhow::Result;
use xtask::terraform::Cli;
use xtask::{cargo, earlier, process};

use crate::tools;

#[derive(clap::Args)]
pub struct Options {
    /// The tables to measure (`targets`, `large`, `requests`), or sections such as `plan`. The default is all.
    sections: Vec<String>,
    /// The cargo profile to build with. `dev` is quick to build and gives the same call counts.
    #[arg(long, default_value = "release")]
    profile: String,
    /// Time the Terraform provider in this folder, such as target/release, whatever the profile.
    #[arg(long, value_name = "FOLDER")]
    provider: Option<PathBuf>,
    /// Rewrite the measured tables in docs/performance.md, from the latest result of each section.
    #[arg(long)]
    record: bool,
}

pub fn run(options: &Options) -> Result<()> {
    tools::cli(Cli::Terraform1_11)?;
    tools::null_provider()?;
    tools::pulumi()?;
    let needs_earlier = |name: &String| name == "targets" || name == "parent";
    if options.sections.is_empty() || options.sections.iter().any(needs_earlier) {
        earlier::build(&options.profile)?;
    }
    let provider = options.provider.as_ref().map(path::absolute).transpose()?;
    process::run(
        cargo::command()
            .args(["bench", "--workspace", "--bench", "speed"])
            .args(["--profile", &options.profile, "--"])
            .args(&options.sections)
            .args(provider.map(|it| format!("--provider={}", it.display())))
            .args(options.record.then_some("--record")),
    )
}
