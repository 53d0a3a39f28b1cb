//! The command line.

use std::path::PathBuf;

use crate::judge::Invariant;
use crate::script::Host;

/// Play seeded sequences of a team's life through the real hosts, and check the invariants.
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask explore")]
pub struct Options {
    /// Start no new sequence after so many steps. A full run has 3000.
    #[arg(long, default_value_t = 300)]
    pub steps: usize,
    /// The first seed. The default is a fresh one.
    #[arg(long, value_name = "SEED")]
    pub first: Option<u64>,
    /// Play only these seeds.
    #[arg(long, value_delimiter = ',', conflicts_with_all = ["first", "steps"])]
    pub seed: Vec<u64>,
    /// Play only the script in this file.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["first", "steps", "seed"])]
    pub script: Option<PathBuf>,
    /// Play the fixed seeds, and check that each known violation still occurs.
    #[arg(long, conflicts_with_all = ["first", "steps", "seed", "script", "host", "invariant"])]
    pub ci: bool,
    /// Skip the seeds of all other hosts.
    #[arg(long, value_delimiter = ',')]
    pub host: Vec<Host>,
    /// Report only violations of these.
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    pub invariant: Vec<Invariant>,
    /// Stop at the first violation that is not known.
    #[arg(long)]
    pub fail_fast: bool,
    /// Print each example as it was found.
    #[arg(long)]
    pub no_shrink: bool,
    /// Treat the known violations as new.
    #[arg(long, conflicts_with = "ci")]
    pub no_known: bool,
    /// Add the new violations to known.yaml. With --ci, also drop those that no longer occur.
    #[arg(long, conflicts_with = "no_known")]
    pub record: bool,
    /// Print the scripts of --seed, and play nothing.
    #[arg(long, requires = "seed")]
    pub print: bool,
    /// Try the programs in this folder.
    #[arg(long, value_name = "DIR")]
    pub binaries: Option<PathBuf>,
    /// The cargo profile to build the programs with.
    #[arg(long, default_value = "dev", conflicts_with = "binaries")]
    pub profile: String,
    /// How many sequences to play at once. The default is one more than there are cores.
    #[arg(long)]
    pub jobs: Option<usize>,
    /// Where scripts and transcripts go. The default is target/explore.
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}
