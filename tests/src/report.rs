//! Terraform's machine-readable output.

use serde_json::Value;

use crate::Run;

/// A saved plan.
pub struct Plan {
    /// The output of `show -json`.
    pub json: Value,
    /// The run that made it, with its warnings.
    pub run: Run,
}

impl Plan {
    /// What it would do, by address: `"update nubes_s3.it"`, `"delete,create nubes_s3.it"`.
    pub fn actions(&self) -> Vec<String> {
        actions(&self.json["resource_changes"])
    }

    /// What the refresh found changed, in the form of [`Plan::actions`].
    pub fn drift(&self) -> Vec<String> {
        actions(&self.json["resource_drift"])
    }

    /// The `before`, `after` and `after_unknown` of a resource.
    #[track_caller]
    pub fn change(&self, address: &str) -> &Value {
        &at_address(&self.json["resource_changes"], address)["change"]
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn actions(changes: &Value) -> Vec<String> {
    let describe = |change: &Value| {
        let verbs = Vec::from_iter(items(&change["change"]["actions"]).map(text)).join(",");
        (verbs != "no-op").then(|| format!("{verbs} {}", text(&change["address"])))
    };
    items(changes).filter_map(describe).collect()
}

#[track_caller]
pub(crate) fn at_address<'a>(list: &'a Value, address: &str) -> &'a Value {
    match items(list).find(|item| item["address"] == address) {
        Some(item) => item,
        None => panic!("no {address} in {list:#}"),
    }
}

/// An error or a warning.
#[derive(Debug, Clone)]
pub struct Diagnostic {
    /// False for a warning.
    pub is_error: bool,
    /// The resource's address; empty if there is none.
    pub address: String,
    /// The summary, then the detail.
    pub text: String,
    /// The lines of the configuration that it points at.
    pub code: String,
}

impl Diagnostic {
    /// Those in the output of a run with `-json`.
    pub fn all_in(run: &Run) -> Vec<Self> {
        run.stdout
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok())
            .filter(|message| message["type"] == "diagnostic")
            .map(|message| {
                let found = &message["diagnostic"];
                Self {
                    is_error: found["severity"] == "error",
                    address: text(&found["address"]),
                    text: format!("{}: {}", text(&found["summary"]), text(&found["detail"])),
                    code: text(&found["snippet"]["code"]),
                }
            })
            .collect()
    }
}
