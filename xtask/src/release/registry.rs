//! The static tree that speaks the provider registry protocol and the network mirror protocol.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;
use xtask::terraform::PROVIDER_ADDRESS;

use super::gpg::Key;
use super::layout::{
    ALL_SUMS, DISCOVERY, Host, MIRROR, PROTOCOLS, PROVIDERS, Platform, Release, SOURCE, TREE,
    signature_of, versions_key,
};
use super::sums::{self, Sums};
use crate::files::{self, copy, write_json};

/// The answer to "which versions are there?".
#[derive(Serialize, Deserialize)]
pub struct Versions {
    pub versions: Vec<Listed>,
}

/// One entry of [`Versions`].
#[derive(Serialize, Deserialize)]
pub struct Listed {
    pub version: Release,
    #[serde(default)]
    protocols: Vec<String>,
    #[serde(default)]
    pub platforms: Vec<Platform>,
}

/// The answer to "where is this version for this platform, and who signed it?".
#[derive(Serialize, Deserialize)]
pub struct Download {
    protocols: Vec<String>,
    #[serde(flatten)]
    platform: Platform,
    pub filename: String,
    download_url: String,
    shasums_url: String,
    shasums_signature_url: String,
    pub shasum: String,
    pub signing_keys: SigningKeys,
}

#[derive(Serialize, Deserialize)]
pub struct SigningKeys {
    pub gpg_public_keys: [PublicKey; 1],
}

#[derive(Serialize, Deserialize)]
pub struct PublicKey {
    key_id: String,
    pub ascii_armor: String,
}

/// Writes the tree for the signed release in `dist`, whose files have the checksums `sums`.
pub fn write(dist: &Path, release: &Release, sums: &Sums, host: &Host, key: &Key) -> Result<()> {
    let at = |key: &str| dist.join(TREE).join(key);
    let lists = [ALL_SUMS.to_owned(), release.sums()];
    let signatures = lists.each_ref().map(|name| signature_of(name));
    for name in sums.keys().chain(&lists).chain(&signatures) {
        copy(&dist.join(name), &at(&release.file_key(name)))?;
    }
    let public_key = key.public()?;
    files::write(&at(&release.file_key("signing-key.asc")), &public_key)?;

    let url = |name: &str| host.url(&release.file_key(name));
    let protocols = PROTOCOLS.map(str::to_owned).to_vec();
    let mut platforms = Vec::new();
    let mut archives = BTreeMap::new();
    for (name, sum) in sums {
        let Some(platform) = release.platform_of(name) else {
            continue;
        };
        let download = Download {
            protocols: protocols.clone(),
            platform: platform.clone(),
            filename: name.clone(),
            download_url: url(name),
            shasums_url: url(&release.sums()),
            shasums_signature_url: url(&signature_of(&release.sums())),
            shasum: sum.clone(),
            signing_keys: SigningKeys {
                gpg_public_keys: [PublicKey {
                    key_id: key.id().to_owned(),
                    ascii_armor: public_key.clone(),
                }],
            },
        };
        write_json(&at(&release.download_key(&platform)), &download)?;
        let hashes = [sums::of_contents(&dist.join(name))?, format!("zh:{sum}")];
        archives.insert(
            platform.to_string(),
            json!({"url": url(name), "hashes": hashes}),
        );
        platforms.push(platform);
    }

    // The mirror also answers for the local address, so that no configuration has to change.
    for address in [PROVIDER_ADDRESS, &format!("{host}/{SOURCE}")] {
        let folder = at(MIRROR).join(address);
        let index = json!({"versions": {release.to_string(): {}}});
        write_json(&folder.join("index.json"), &index)?;
        let document = json!({"archives": archives});
        write_json(&folder.join(format!("{release}.json")), &document)?;
    }
    let versions = vec![Listed {
        version: release.clone(),
        protocols,
        platforms,
    }];
    write_json(&at(&versions_key()), &Versions { versions })?;
    let services = json!({"providers.v1": format!("/{PROVIDERS}/")});
    write_json(&at(DISCOVERY), &services)
}
