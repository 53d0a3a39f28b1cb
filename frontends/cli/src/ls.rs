//! `nubes ls`.

use anyhow::Result;
use nubes_sdk::unstable::cloud::load_catalog;
use nubes_sdk::unstable::contract::Catalog;
use nubes_sdk::unstable::tools::account::{self, Entry, Filter, Leftover};

use crate::Online;
use crate::output::{BOLD, NOTABLE, PLAIN, Page};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// List deleted instances too
    #[arg(long, short)]
    all: bool,
    /// List only what is suspended or was never created
    #[arg(long)]
    leftovers: bool,
}

/// The flags that pick a part of an account.
#[derive(clap::Args)]
pub struct Selection {
    /// Only this service, by name or id; may be repeated
    #[arg(long = "service", value_name = "SERVICE", value_delimiter = ',')]
    services: Vec<String>,
    /// Only instances whose name holds this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Only instances with this status
    #[arg(long)]
    status: Option<String>,
}

impl Selection {
    pub fn filter(&self, catalog: &Catalog) -> nubes_sdk::Result<Filter> {
        let services = self.services.iter();
        Ok(Filter {
            services: services
                .map(|text| account::service_id(catalog, text))
                .collect::<Result<_, _>>()?,
            name_contains: self.name.clone(),
            status: self.status.clone(),
            include_deleted: false,
        })
    }
}

pub async fn run(command: Online<Args>) -> Result<()> {
    let (args, catalog) = (command.args, load_catalog()?);
    let filter = Filter {
        include_deleted: args.all,
        ..args.selection.filter(&catalog)?
    };
    let cx = command.connection.client()?.context();
    let mut entries = account::list(&cx, &catalog, &filter).await?;
    entries.retain(|entry| !args.leftovers || entry.leftover.is_some());
    command.format.print(&entries, |page| table(page, &entries))
}

fn table(page: &mut Page, entries: &[Entry]) {
    let headings = ["NAME", "SERVICE", "STATUS", "ID", "NOTE"];
    page.row(BOLD, headings);
    for entry in entries {
        let (style, note) = match entry.leftover {
            Some(Leftover::Suspended) => (NOTABLE, "leftover: holds its name, may be billed"),
            Some(Leftover::NotCreated) => (NOTABLE, "leftover: holds its name"),
            None => (PLAIN, ""),
        };
        let service = entry.service.clone();
        let service = service.unwrap_or_else(|| entry.service_id.to_string());
        let id = entry.id.to_string();
        page.row(style, [&entry.name, &service, &entry.status, &id, note]);
    }
}
