//! What the command is given: its arguments, and the files that they name. `-` is standard input.

use std::fs::File;
use std::io::{self, Read};

use anyhow::{Context, Result, ensure};
use clap::ArgMatches;
use nubes_sdk::unstable::tools::state::{self, State};
use nubes_sdk::{Error, ErrorKind};

use crate::output;

/// Fails for an argument that is blank. No command has a use for one, and a default must not stand in.
pub fn refuse_blank_arguments(command: &clap::Command, given: &ArgMatches) -> Result<(), Error> {
    for argument in command.get_arguments() {
        let values = given.try_get_raw(argument.get_id().as_str());
        let mut values = values.ok().flatten().into_iter().flatten();
        if values.any(|value| value.to_string_lossy().trim().is_empty()) {
            let name = match (argument.get_long(), argument.get_value_names()) {
                (Some(flag), _) => format!("--{flag}"),
                (None, Some([name, ..])) => name.to_string(),
                _ => argument.get_id().as_str().to_uppercase(),
            };
            let cause = format!("{name} is empty, as from a variable that is not set");
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
    }
    if let Some((name, given)) = given.subcommand()
        && let Some(command) = command.find_subcommand(name)
    {
        return refuse_blank_arguments(command, given);
    }
    Ok(())
}

/// The file as messages call it.
pub fn name(file: &str) -> &str {
    if file == "-" { "standard input" } else { file }
}

/// Reads at most one byte more than `limit`, whatever the size of the file.
pub fn read(file: &str, limit: usize) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = match file {
        "-" => Box::new(io::stdin()),
        path => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads states of Terraform or Pulumi.
pub fn states(files: &[String]) -> Result<Vec<State>> {
    let from_input = files.iter().filter(|file| *file == "-").count();
    ensure!(from_input <= 1, "standard input can be read only once");
    let mut states = Vec::new();
    for file in files {
        let name = name(file);
        let bytes = read(file, state::MAX_BYTES).with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.len() <= state::MAX_BYTES,
            "{name} is larger than the limit of {} MiB",
            state::MAX_BYTES >> 20
        );
        let state = State::parse(name, &bytes)?;
        if state.instances.is_empty() {
            output::warning(format_args!("the state in {name} manages no instance"));
        }
        states.push(state);
    }
    Ok(states)
}
