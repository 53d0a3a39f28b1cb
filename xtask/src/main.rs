//! Project tasks, run as `cargo xtask TASK`.

mod bench;
mod checks;
mod demo;
mod explore;
mod files;
mod generate;
mod hosts;
mod installs;
mod release;
mod site;
mod tools;
mod translations;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use xtask::{process, root, terraform};

/// Project tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Write the files that are derived from resources_yaml/.
    Generate {
        /// Write nothing, and fail if any of them is stale.
        #[arg(long)]
        check: bool,
    },
    /// Install the tools under target/tools and run every check.
    Test,
    /// Run the checks that take a minute or two: formatting, generated files, clippy and unit tests.
    Quick,
    /// Play random sequences through the real hosts, and check the invariants. See its --help.
    Explore(explore::Options),
    /// Install the libraries in every way, outside the checkout, and run the examples. It is slow.
    CheckInstalls,
    /// Build the newest Pulumi, and run its tests and the explorer on it. It is slow, and needs Go.
    CheckHosts,
    /// Apply, plan and destroy examples/terraform/ against a local sandbox.
    Demo {
        /// The terraform or tofu program to run.
        #[arg(long, value_name = "PROGRAM")]
        cli: Option<PathBuf>,
    },
    /// Measure the speed targets, and the calls and time of each frontend, on a local sandbox.
    Bench(bench::Options),
    /// Install the provider where `terraform init` finds it.
    Install {
        /// The cargo profile to build with. `dev` is quick to build.
        #[arg(long, default_value = "release")]
        profile: String,
    },
    /// Write a release to dist/.
    Dist(release::dist::Options),
    /// Upload a release and the docs to the bucket S3_BUCKET at S3_ENDPOINT.
    ///
    /// S3_ACCESS_KEY and S3_SECRET_KEY give access. Set S3_REGION if the store wants one.
    Publish(release::publish::Options),
    /// Build the docs' site in target/site.
    Docs {
        /// Serve it on loopback instead, and follow changes.
        #[arg(long)]
        serve: bool,
    },
    /// Confirm that translations match their English pages as those are now.
    Translated {
        /// Pages in docs/ru/. With none, it names all that needs translating.
        pages: Vec<PathBuf>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Generate { check: false } => generate::write(root()),
        Task::Generate { check: true } => generate::check(root()),
        Task::Test => checks::run_all(),
        Task::Quick => checks::run_quick(),
        Task::Explore(options) => {
            let status = explore::run(&options.arguments)?;
            std::process::exit(status.code().unwrap_or(1))
        }
        Task::CheckInstalls => installs::check(),
        Task::CheckHosts => hosts::check(),
        Task::Demo { cli } => demo::run(&cli.map_or_else(terraform::default_program, Ok)?),
        Task::Bench(options) => bench::run(&options),
        Task::Install { profile } => release::install::run(&profile),
        Task::Dist(options) => release::dist::run(&options),
        Task::Publish(options) => release::publish::run(&options),
        Task::Docs { serve: false } => site::build(&root().join("target/site")),
        Task::Docs { serve: true } => site::serve(),
        Task::Translated { pages } if pages.is_empty() => translations::check(root()),
        Task::Translated { pages } => translations::confirm(&pages),
    }
}
