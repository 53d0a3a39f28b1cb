//! The names of a release's files, and their keys in the registry's tree.

use std::str::FromStr;
use std::{env, fmt};

use anyhow::{Context, Result, ensure};
use semver::Version;
use serde::{Deserialize, Serialize};

/// The provider's program.
pub const PROVIDER: &str = "terraform-provider-nubes";
/// The provider's address without its host.
pub const SOURCE: &str = "nubes/nubes";
/// The Ansible collection, as its archive's name starts.
const COLLECTION: &str = "nubes-cloud";
/// The plugin protocols that the provider speaks.
pub const PROTOCOLS: [&str; 1] = ["6.0"];
/// The checksums of every file of a release.
pub const ALL_SUMS: &str = "SHA256SUMS";
/// The registry's tree inside `dist/`.
pub const TREE: &str = "registry";
/// The script that installs the command. Each release has its own, and this key has the latest.
pub const INSTALLER: &str = "install.sh";
/// The key of the service discovery document.
pub const DISCOVERY: &str = ".well-known/terraform.json";
/// Where the provider registry protocol starts.
pub const PROVIDERS: &str = "v1/providers";
/// Where the network mirror protocol starts.
pub const MIRROR: &str = "mirror";

/// The key of the list of versions.
pub fn versions_key() -> String {
    format!("{PROVIDERS}/{SOURCE}/versions")
}

/// An operating system and a processor, by Go's names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Platform {
    pub os: String,
    pub arch: String,
}

impl Platform {
    /// This machine's.
    pub fn current() -> Self {
        let go = |name| match name {
            "macos" => "darwin",
            "x86_64" => "amd64",
            "aarch64" => "arm64",
            "x86" => "386",
            other => other,
        };
        Self {
            os: go(env::consts::OS).to_owned(),
            arch: go(env::consts::ARCH).to_owned(),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.os, self.arch)
    }
}

/// One version, and the names that follow from it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Release(Version);

impl Release {
    /// The workspace's version.
    pub fn current() -> Self {
        let version = env!("CARGO_PKG_VERSION").parse();
        Self(version.expect("cargo checks the version"))
    }

    pub fn is_prerelease(&self) -> bool {
        !self.0.pre.is_empty()
    }

    /// The provider's program, as Terraform looks for it.
    pub fn program(&self) -> String {
        format!("{PROVIDER}_v{self}{}", env::consts::EXE_SUFFIX)
    }

    pub fn zip(&self, platform: &Platform) -> String {
        format!("{PROVIDER}_{self}_{platform}.zip")
    }

    /// The platform of a file, if that is one of this version's [`Release::zip`]s.
    pub fn platform_of(&self, file: &str) -> Option<Platform> {
        let rest = file.strip_prefix(&format!("{PROVIDER}_{self}_"))?;
        let (os, arch) = rest.strip_suffix(".zip")?.split_once('_')?;
        Some(Platform {
            os: os.to_owned(),
            arch: arch.to_owned(),
        })
    }

    /// Whether an archive's name says that it is of this version.
    pub fn is_named_in(&self, file: &str) -> bool {
        if file.ends_with(".zip") {
            return self.platform_of(file).is_some();
        }
        if file.starts_with(COLLECTION) {
            return file == self.collection();
        }
        // Python spells 1.2.3-rc.1 as 1.2.3rc1, and 1.2.3-beta.1 as 1.2.3b1.
        let Version {
            major,
            minor,
            patch,
            pre,
            ..
        } = &self.0;
        let pre = pre
            .replace("alpha", "a")
            .replace("beta", "b")
            .replace('.', "");
        let python = format!("-{major}.{minor}.{patch}{pre}");
        // The plugin's name ends with a system and a processor.
        let plugin = file.rsplitn(3, '-').last().unwrap_or_default();
        file.contains(&format!("_{self}_"))
            || plugin.ends_with(&format!("-v{self}"))
            || file.contains(&format!("{python}-"))
            || file.ends_with(&format!("{python}.tar.gz"))
    }

    /// How the names of the command's archives start.
    pub fn command_prefix(&self) -> String {
        format!("nubes_{self}_")
    }

    /// The Ansible collection's archive, as `ansible-galaxy` names it.
    pub fn collection(&self) -> String {
        format!("{COLLECTION}-{self}.tar.gz")
    }

    pub fn manifest(&self) -> String {
        format!("{PROVIDER}_{self}_manifest.json")
    }

    /// The checksums of the provider's files alone, which Terraform copies into its lock file.
    pub fn sums(&self) -> String {
        format!("{PROVIDER}_{self}_{ALL_SUMS}")
    }

    pub fn file_key(&self, file: &str) -> String {
        format!("releases/{self}/{file}")
    }

    pub fn download_key(&self, Platform { os, arch }: &Platform) -> String {
        format!("{PROVIDERS}/{SOURCE}/{self}/download/{os}/{arch}")
    }
}

impl FromStr for Release {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let version: Version = text.parse().context("a version looks like 1.2.3")?;
        ensure!(
            version.build.is_empty(),
            "Terraform cannot tell versions apart by what follows +"
        );
        Ok(Self(version))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The name of a detached signature.
pub fn signature_of(file: &str) -> String {
    format!("{file}.sig")
}

/// A registry's host name, perhaps with a port, spelled as Terraform spells it.
#[derive(Debug, Clone)]
pub struct Host(String);

impl Host {
    pub fn url(&self, key: &str) -> String {
        format!("https://{self}/{key}")
    }
}

impl FromStr for Host {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_ascii_lowercase();
        let (name, port) = text.split_once(':').unwrap_or((&text, "443"));
        let is_label = |label: &str| {
            !label.is_empty()
                && label
                    .bytes()
                    .all(|b| b.is_ascii_alphanumeric() || b == b'-')
        };
        let port = port.parse::<u16>().ok();
        let port = port
            .filter(|_| name.split('.').all(is_label))
            .context("give a host name such as registry.example.com, with no scheme and no path")?;
        Ok(Self(match port {
            443 => name.to_owned(),
            _ => format!("{name}:{port}"),
        }))
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_is_a_bare_name_with_an_optional_port() {
        let spelled = |text: &str| text.parse::<Host>().ok().map(|host| host.0);
        assert_eq!(spelled("R.Example.com:443").unwrap(), "r.example.com");
        assert_eq!(spelled("localhost:8443").unwrap(), "localhost:8443");
        for bad in ["", "https://a.b", "a.b/c", "..", "a b", "a:b", "u@a.b"] {
            assert_eq!(spelled(bad), None, "{bad}");
        }
    }

    #[test]
    fn a_zip_of_another_version_is_not_taken_for_a_platform() {
        let [release, candidate] = ["1.2.3", "1.2.3-rc.1"].map(|v| v.parse::<Release>().unwrap());
        let here = Platform::current();
        assert_eq!(release.platform_of(&candidate.zip(&here)), None);
        assert_eq!(release.platform_of(&release.zip(&here)), Some(here));
    }

    #[test]
    fn each_archive_is_of_its_own_version_alone() {
        let versions = [
            ("1.2.3", "1.2.3"),
            ("1.2.3-rc.1", "1.2.3rc1"),
            ("11.2.3", "11.2.3"),
        ];
        for (version, python) in versions {
            let files = [
                format!("{PROVIDER}_{version}_linux_amd64.zip"),
                format!("nubes_{version}_linux_amd64.tar.gz"),
                format!("pulumi-resource-nubes-v{version}-linux-amd64.tar.gz"),
                format!("nubes_sdk-{python}-cp311-abi3-win_amd64.whl"),
                format!("nubes_sdk-{python}.tar.gz"),
                format!("nubes-cloud-{version}.tar.gz"),
            ];
            for (other, _) in versions {
                let release: Release = other.parse().unwrap();
                for file in &files {
                    assert_eq!(release.is_named_in(file), other == version, "{file}");
                }
            }
        }
    }

    #[test]
    fn a_version_is_plain_semver() {
        for bad in ["v1.2.3", "1.2", "1.2.3+build", "../1.2.3"] {
            assert!(bad.parse::<Release>().is_err(), "{bad}");
        }
    }
}
