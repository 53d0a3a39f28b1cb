//! `nubes run` and `nubes wait`.

use std::time::Duration;

use anyhow::Result;
use nubes_sdk::cloud::Change;
use nubes_sdk::unstable::client::Instance;
use nubes_sdk::unstable::cloud::{CancellationToken, load_catalog};
use nubes_sdk::unstable::contract::Risk;
use nubes_sdk::unstable::resource::{Invocation, check_alive};
use nubes_sdk::unstable::tools::account;
use nubes_sdk::{Client, InstanceUid, OperationUid};
use serde_json::{Value, json};

use crate::output::{self, Format, PLAIN};
use crate::params::{self, Params};
use crate::{Online, signals};

pub const HELP: &str = "\
Parameters that are left out keep their values.

Examples:
  nubes run shop-db modify cluster_configuration.memory=4096 --dry-run
  nubes run shop modify --from-env json_env.API_KEY=API_KEY";

#[derive(clap::Args)]
pub struct Args {
    /// The instance's name or UUID
    name: String,
    /// The operation, such as modify or create_user; `nubes show` lists those on offer
    operation: String,
    #[command(flatten)]
    params: Params,
    /// Do not ask before an operation that may lose data or interrupt the service
    #[arg(long, short)]
    yes: bool,
    /// Show what would be sent, beside the live values, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Return once the job is submitted
    #[arg(long)]
    no_wait: bool,
    #[command(flatten)]
    waiting: Waiting,
}

#[derive(clap::Args)]
pub struct WaitArgs {
    /// The instance's name or UUID, or an operation's UUID
    name: String,
    #[command(flatten)]
    waiting: Waiting,
}

#[derive(clap::Args)]
pub struct Waiting {
    /// Stop waiting after this long; the job goes on
    #[arg(long, value_name = "DURATION", default_value = "60m", value_parser = humantime::parse_duration)]
    timeout: Duration,
}

impl Waiting {
    /// From here on Ctrl-C or SIGTERM ends the wait with an error that names the job.
    pub fn apply(&self, client: Client) -> Client {
        let token = CancellationToken::new();
        let interrupt = token.clone();
        let stop = signals::stop_requested(false);
        tokio::spawn(async move {
            stop.await;
            interrupt.cancel();
        });
        client.with_timeout(self.timeout).with_cancellation(token)
    }
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let (args, catalog) = (command.args, load_catalog()?);
    let (params, client) = (args.params.all()?, command.connection.client()?);
    let lookup = client.context();
    let uid = account::locate(&lookup, &args.name).await?;
    let live = lookup.instance(uid).await?;
    check_alive(&live)?;
    account::check_operation(&catalog, &live, &args.operation)?;
    let invocation = Invocation {
        catalog: &catalog,
        operation: &args.operation,
        params: &params,
    };
    if invocation.is_reached(&live) {
        output::progress(format_args!("{} is {} already.", live.name, live.status));
        return report(&command.format, Some(uid), None, "unchanged");
    }
    let fields = account::all_fields(&catalog, &live);
    params::warn_of_secrets(account::secret_keys(&fields, &args.params.visible()?)?);
    let risk = risk(invocation, &live)?;
    let what = format!("{} on {:?} ({})", args.operation, live.name, live.uid);
    if args.dry_run {
        let changes = invocation.changes(&lookup, &live).await?;
        // The other checks need the lock, and so would wait for a job that is under way.
        if !live.busy {
            invocation
                .check(&lookup, &mut lookup.lock(uid).await?)
                .await?;
        }
        let result = json!({
            "dry_run": true,
            "instance_id": uid,
            "operation": args.operation,
            "risk": risk,
            "changes": Vec::from_iter(changes.iter().map(describe)),
        });
        return command.format.print(&result, |page| {
            let verb = risk.as_deref().unwrap_or("would run");
            page.text(PLAIN, 0, plan(&format!("{what} {verb}."), &changes));
            if changes.is_empty() && !params.is_empty() {
                page.text(PLAIN, 2, "It has these values already.");
            }
        });
    }
    if let Some(risk) = risk.filter(|_| !args.yes) {
        let changes = invocation.changes(&lookup, &live).await?;
        command
            .connection
            .confirm(&plan(&format!("{what} {risk}."), &changes))?;
    }

    let cx = args.waiting.apply(client).context();
    let mut lock = cx.lock(uid).await?;
    let (job, outcome) = match args.no_wait {
        true => (invocation.start(&cx, &mut lock).await?, "submitted"),
        false => (invocation.run(&cx, &mut lock).await?, "succeeded"),
    };
    report(&command.format, Some(uid), Some(job), outcome)
}

/// Why the user is asked first, as the end of a sentence.
fn risk(invocation: Invocation<'_>, live: &Instance) -> Result<Option<String>> {
    let Invocation {
        catalog,
        operation,
        params,
    } = invocation;
    let replaced = account::replacing_keys(catalog, live, operation, params)?;
    Ok(match account::risk(catalog, live, operation) {
        Risk::MayErase => Some("may erase data".to_owned()),
        Risk::Interrupts => Some("may interrupt the service".to_owned()),
        Risk::None if replaced.is_empty() => None,
        Risk::None => Some(format!("replaces all that is in {}", replaced.join(", "))),
    })
}

fn plan(heading: &str, changes: &[Change]) -> String {
    let mut lines = vec![heading.to_owned()];
    lines.extend(changes.iter().map(|change| format!("  {change}")));
    lines.join("\n")
}

fn describe(change: &Change) -> Value {
    json!({"attribute": change.attribute, "from": change.from.to_json(), "to": change.to.to_json()})
}

pub async fn wait(command: Online<WaitArgs>) -> Result<()> {
    let (args, client) = (command.args, command.connection.client()?);
    let cx = args.waiting.apply(client).context();
    let (instance, job) = account::wait_for(&cx, &load_catalog()?, &args.name).await?;
    let outcome = job.map_or("idle", |_| "succeeded");
    report(&command.format, instance, job, outcome)
}

/// Progress is on standard error, so standard output holds just the id for `nubes wait`.
fn report(
    format: &Format,
    instance: Option<InstanceUid>,
    job: Option<OperationUid>,
    outcome: &str,
) -> Result<()> {
    let result = json!({"instance_id": instance, "operation_id": job, "outcome": outcome});
    format.print(&result, |page| {
        if let Some(job) = job {
            page.row(PLAIN, [job]);
        }
    })
}
