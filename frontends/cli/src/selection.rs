//! The arguments that pick instances.

use std::time::Duration;

use humantime::parse_duration;
use nubes_sdk::Selection;

/// The instances that a command which only reads is about: all, unless some are named.
#[derive(clap::Args)]
pub struct Scope {
    /// Names, UUIDs or globs, such as 'dev-*'
    #[arg(value_name = "NAME", default_value = "*")]
    patterns: Vec<String>,
    #[command(flatten)]
    pub filters: Filters,
}

impl Scope {
    pub fn selection(&self) -> Selection {
        self.filters.on(&self.patterns)
    }

    /// The names and globs, unless the user gave none.
    pub fn given(&self) -> Option<String> {
        (self.patterns != ["*"]).then(|| self.patterns.join(" "))
    }
}

/// The flags that narrow what names and globs have matched.
#[derive(clap::Args, Default, PartialEq)]
pub struct Filters {
    /// Leave out this name, UUID or glob; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Only this service, by name or id; may be repeated
    #[arg(long = "service", value_name = "SERVICE", value_delimiter = ',')]
    services: Vec<String>,
    /// Only instances whose name holds this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Only instances with this status
    #[arg(long)]
    pub status: Option<String>,
    /// Only instances created longer ago than this, such as 30d
    #[arg(long, value_name = "AGE", value_parser = parse_duration)]
    older_than: Option<Duration>,
    /// Only instances created more recently than this
    #[arg(long, value_name = "AGE", value_parser = parse_duration)]
    newer_than: Option<Duration>,
}

impl Filters {
    pub fn on(&self, patterns: &[String]) -> Selection {
        let mut selection = Selection::new(patterns);
        for pattern in &self.exclude {
            selection = selection.exclude(pattern);
        }
        for service in &self.services {
            selection = selection.service(service);
        }
        if let Some(part) = &self.name {
            selection = selection.name_contains(part);
        }
        if let Some(status) = &self.status {
            selection = selection.status(status);
        }
        if let Some(age) = self.older_than {
            selection = selection.older_than(age);
        }
        if let Some(age) = self.newer_than {
            selection = selection.newer_than(age);
        }
        selection
    }
}
