//! `nubes sandbox`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::builder::{
    NonEmptyStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser,
};
use humantime::parse_duration;
use nubes_sandbox::{JobFault, Quirk, RequestFault, Sandbox, Settings, Token};
use serde_json::json;

use crate::output::{Format, PLAIN};

#[derive(clap::Args)]
pub struct Args {
    /// The loopback address to listen on; port 0 takes any free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0", value_parser = parse_address)]
    listen: SocketAddr,
    /// Keep instances in this file between runs
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Accept only this bearer token, instead of any
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    token: Option<String>,
    /// How long a job takes
    #[arg(long, value_name = "DURATION", default_value = "0s", value_parser = parse_duration)]
    job_length: Duration,
    /// The delay before each call is handled
    #[arg(long, value_name = "DURATION", default_value = "0s", value_parser = parse_duration)]
    latency: Duration,
    /// How long a vDC and the like must stay suspended before a delete; the platform's is 14days
    #[arg(long, value_name = "DURATION", default_value = "0s", value_parser = parse_duration)]
    deletion_wait: Duration,
    /// Add this to every operation and parameter id
    #[arg(long, value_name = "N", default_value_t = 0)]
    id_shift: u32,
    /// Read numbers and booleans back as strings
    #[arg(long)]
    scalars_as_strings: bool,
    /// Arm a fault in calls, such as '{"method":"POST","effect":"drop","after_effect":true}'
    #[arg(long = "fault", value_name = "JSON")]
    faults: Vec<RequestFault>,
    /// Arm a fault in jobs, such as '{"operation":"create","effect":"hang"}'
    #[arg(long = "job-fault", value_name = "JSON")]
    job_faults: Vec<JobFault>,
    /// Turn on switches, separated by commas
    #[arg(long = "quirk", value_name = "NAME", value_delimiter = ',', value_parser = quirk_parser())]
    quirks: Vec<Quirk>,
    #[command(flatten)]
    format: Format,
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let numeric = text
        .strip_prefix("localhost:")
        .map_or_else(|| text.to_owned(), |port| format!("127.0.0.1:{port}"));
    numeric
        .parse()
        .map_err(|_| "expected an address and a port, such as 127.0.0.1:8080")
}

fn quirk_parser() -> impl TypedValueParser<Value = Quirk> {
    let described = |quirk: &Quirk| PossibleValue::new(quirk.name()).help(quirk.description());
    PossibleValuesParser::new(Quirk::ALL.iter().map(described))
        .try_map(|name| name.parse::<Quirk>())
}

/// Serves until Ctrl-C. The state file is current after every call, so any other end loses nothing.
pub async fn run(args: Args) -> anyhow::Result<()> {
    let settings = Settings {
        listen: args.listen,
        state_file: args.state,
        token: args.token.map_or(Token::Any, Token::Only),
        job_length: args.job_length,
        latency: args.latency,
        id_shift: args.id_shift,
        scalars_as_strings: args.scalars_as_strings,
        deletion_wait: args.deletion_wait,
        quirks: args.quirks.into_iter().collect(),
    };
    let sandbox = Sandbox::start(nubes_sdk::unstable::cloud::load_catalog()?, settings)?;
    args.faults
        .into_iter()
        .for_each(|fault| sandbox.inject(fault));
    args.job_faults
        .into_iter()
        .for_each(|fault| sandbox.fail_job(fault));
    let endpoint = sandbox.endpoint();
    (args.format).print(&json!({"endpoint": endpoint}), |page| {
        page.row(PLAIN, [&endpoint])
    })?;
    tokio::signal::ctrl_c()
        .await
        .context("cannot wait for Ctrl-C")
}
