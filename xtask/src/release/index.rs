//! The few documents that all versions share, and how a release joins the published ones.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::layout::{DISCOVERY, MIRROR, versions_key};

/// A shared document. They are written in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Index {
    Discovery,
    Mirror,
    Versions,
}

impl Index {
    /// The kind of document at `key`. Every other key belongs to one version, and never changes.
    pub fn at(key: &str) -> Option<Self> {
        if key == DISCOVERY {
            Some(Self::Discovery)
        } else if key.starts_with(MIRROR) && key.ends_with("/index.json") {
            Some(Self::Mirror)
        } else {
            (key == versions_key()).then_some(Self::Versions)
        }
    }

    /// `published` with what `ours` adds. Nothing in it is dropped or changed.
    pub fn merge(self, mut published: Value, ours: &Value) -> Result<Value> {
        let (known, added) = match self {
            Self::Discovery => (&mut published, ours),
            Self::Mirror | Self::Versions => {
                let known = published.get_mut("versions");
                (known.context("it lists no versions")?, &ours["versions"])
            }
        };
        match (known, added) {
            (Value::Object(known), Value::Object(added)) => {
                for (name, value) in added {
                    let kept = known.entry(name).or_insert_with(|| value.clone());
                    ensure!(kept == value, "its {name} is {kept}, not {value}");
                }
            }
            (Value::Array(known), Value::Array(added)) => {
                for entry in added {
                    let version = &entry["version"];
                    match known.iter().find(|other| other["version"] == *version) {
                        Some(kept) => ensure!(kept == entry, "it has another {version} already"),
                        None => known.push(entry.clone()),
                    }
                }
            }
            _ => bail!("it is not the document that the protocol describes"),
        }
        Ok(published)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn earlier_versions_and_unknown_members_survive() {
        let published = json!({"warnings": ["old"], "versions": [{"version": "1.0.0", "x": 1}]});
        let ours = json!({"versions": [{"version": "1.1.0"}]});
        let merged = Index::Versions.merge(published, &ours).unwrap();
        let both = json!([{"version": "1.0.0", "x": 1}, {"version": "1.1.0"}]);
        assert_eq!(merged, json!({"warnings": ["old"], "versions": both}));
        assert_eq!(
            Index::Versions.merge(merged.clone(), &ours).unwrap(),
            merged
        );
    }

    #[test]
    fn other_services_of_the_host_survive_and_a_rival_one_is_refused() {
        let ours = json!({"providers.v1": "/v1/providers/"});
        let merged = Index::Discovery.merge(json!({"modules.v1": "/m/"}), &ours);
        assert_eq!(merged.unwrap()["modules.v1"], "/m/");
        let rival = json!({"providers.v1": "/other/"});
        assert!(Index::Discovery.merge(rival, &ours).is_err());
    }

    #[test]
    fn a_damaged_index_is_not_replaced() {
        let ours = json!({"versions": [{"version": "1.1.0"}]});
        for damaged in [json!(null), json!([]), json!({}), json!({"versions": {}})] {
            assert!(Index::Versions.merge(damaged, &ours).is_err());
        }
    }
}
