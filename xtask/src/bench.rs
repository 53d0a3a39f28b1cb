//! Installing the benchmark's tools, and running it.

use anyhow::Result;
use xtask::terraform::Cli;
use xtask::{cargo, earlier, process};

use crate::tools;

#[derive(clap::Args)]
pub struct Options {
    /// The sections to run, such as `plan` or `cli`. The default is all of them.
    sections: Vec<String>,
    /// The cargo profile to build with. `dev` is quick to build and gives the same call counts.
    #[arg(long, default_value = "release")]
    profile: String,
    /// Put the latest result of every section in docs/performance.md, and draw its chart.
    #[arg(long)]
    record: bool,
}

pub fn run(options: &Options) -> Result<()> {
    tools::cli(Cli::Terraform1_11)?;
    tools::null_provider()?;
    tools::pulumi()?;
    if options.sections.is_empty() || options.sections.iter().any(|it| it == "parent") {
        earlier::build(&options.profile)?;
    }
    process::run(
        cargo::command()
            .args(["bench", "--workspace", "--bench", "speed"])
            .args(["--profile", &options.profile, "--"])
            .args(&options.sections)
            .args(options.record.then_some("--record")),
    )
}
