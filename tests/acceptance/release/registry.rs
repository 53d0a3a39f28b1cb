//! A signed registry's life. The steps share one set of servers, which are slow to start.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use nubes_tests::{Ansible, Pulumi, Run, Terraform, Value, json};
use tempfile::TempDir;
use xtask::terraform::{PROVIDER_ADDRESS, isolated};

use super::keyring::{Keyring, PASSPHRASE, SIGNER, STRANGER};
use super::servers::{SECRET_KEY, Servers};
use super::{VERSION, assert_applies, dist, has_tools, installing, task};

const EARLIER: &str = "0.0.1";
const INDEX: &str = "v1/providers/nubes/nubes/versions";

#[test]
fn published_versions_install_with_their_signatures_and_forgeries_are_refused() {
    if !has_tools() {
        return;
    }
    let registry = Registry {
        servers: Servers::start(),
        keyring: Keyring::new(),
        folder: TempDir::new().unwrap(),
    };
    registry.make_two_releases();
    registry.a_faulty_release_is_refused_before_any_write();
    registry.a_broken_upload_lists_nothing_and_can_be_repeated();
    registry.a_second_version_joins_the_first_with_the_index_last();
    registry.a_released_file_is_never_overwritten();
    registry.each_version_installs_and_applies();
    registry.the_network_mirror_serves_the_local_address();
    registry.the_script_installs_the_command_unless_its_checksum_is_wrong();
    registry.pulumi_downloads_the_plugin_that_an_sdk_names();
    registry.ansible_installs_the_collection_from_its_address();
    registry.the_docs_are_served_and_nothing_else_is();
    registry.terraform_refuses_a_wrong_key_and_a_tampered_zip();
}

struct Registry {
    servers: Servers,
    keyring: Keyring,
    folder: TempDir,
}

impl Registry {
    /// One is built and signed at once. The other is signed apart, as in the workflow.
    fn make_two_releases(&self) {
        let mut earlier = dist("provider", &self.dist(EARLIER));
        self.sign(earlier.args(["--version", EARLIER]), SIGNER).ok();

        let built = self.dist("built");
        Run::of(&mut dist("cli,pulumi,ansible", &built)).ok();
        for platform in [self.platform().as_str(), "plan9_arm"] {
            let name = format!("terraform-provider-nubes_{VERSION}_{platform}.zip");
            fs::copy(self.at(EARLIER, &self.zip_key()), built.join(name)).unwrap();
        }
        self.sign_built(VERSION, SIGNER).ok();
        self.sign_built("ambiguous", "example.test")
            .fails_with("give one fingerprint");
    }

    fn a_faulty_release_is_refused_before_any_write(&self) {
        let sums = format!("releases/{EARLIER}/terraform-provider-nubes_{EARLIER}_SHA256SUMS");
        let armoured = self.keyring.armoured_signature(&self.at(EARLIER, &sums));
        for (key, fault, complaint) in [
            (format!("{sums}.sig"), armoured, "openpgp: invalid data"),
            (self.download_key(), self.wrong_key(), "unknown issuer"),
            (self.zip_key(), "other".to_owned(), "checksum"),
        ] {
            let file = self.at(EARLIER, &key);
            let sound = fs::read(&file).unwrap();
            fs::write(&file, fault).unwrap();
            self.publish(EARLIER).fails_with(complaint);
            fs::write(&file, sound).unwrap();
        }
        let mut publish = self.publishing(EARLIER);
        Run::of(publish.env("S3_SECRET_KEY", "mistyped"))
            .fails_with("could not read the bucket")
            .omits("mistyped");
        assert_eq!(self.servers.take_writes(), [""; 0]);
    }

    fn a_broken_upload_lists_nothing_and_can_be_repeated(&self) {
        self.servers.refusing_zips(|| {
            self.publish(EARLIER).fails_with("403").omits(SECRET_KEY);
        });
        let before = self.servers.take_writes();
        assert!(!before.is_empty());
        assert_eq!(self.servers.ask("GET", &format!("/{INDEX}")).0, 404);

        self.publish(EARLIER).ok();
        let after = self.servers.take_writes();
        assert!(after.iter().all(|key| !before.contains(key)), "{after:#?}");
    }

    fn a_second_version_joins_the_first_with_the_index_last(&self) {
        let mut with_docs = task(&["publish", "--dist"]);
        with_docs.arg(self.dist(VERSION));
        Run::of(with_docs.envs(self.servers.variables())).ok();

        let writes = self.servers.take_writes();
        let (files, indexes) = writes.split_at(writes.len() - 3);
        assert!(files.iter().all(|key| !key.ends_with("/index.json")));
        assert_eq!(indexes[2], INDEX);
        let index = self.servers.ask("GET", &format!("/{INDEX}")).2;
        let index: Value = serde_json::from_str(&index).unwrap();
        assert_eq!(index["versions"][0]["version"], EARLIER);
        assert_eq!(index["versions"][1]["platforms"][1]["os"], "plan9");
    }

    fn a_released_file_is_never_overwritten(&self) {
        self.publish(EARLIER).ok();
        self.sign_built("again", STRANGER).ok();
        self.publish("again").fails_with("never overwritten");
        assert_eq!(self.servers.take_writes(), [""; 0]);
    }

    fn each_version_installs_and_applies(&self) {
        let latest = Terraform::each_cli().into_iter().map(|tf| (tf, VERSION));
        for (tf, version) in latest.chain([(Terraform::new(), EARLIER)]) {
            let tf = self.user(tf, version);
            let init = tf.run(&["init"]).ok();
            init.says(&format!("v{version} (")).says("signed, key ID");
            assert_applies(&tf);
        }
    }

    fn the_network_mirror_serves_the_local_address(&self) {
        let url = format!("https://{}/mirror/", self.servers.host);
        let settings = format!("provider_installation {{\n network_mirror {{ url = {url:?} }}\n}}");
        for version in [EARLIER, VERSION] {
            let tf = installing(Terraform::new(), PROVIDER_ADDRESS, version, &settings);
            let tf = tf.env("SSL_CERT_FILE", self.servers.certificate());
            tf.run(&["init"]).ok().says("verified checksum");
            let key = format!("mirror/{PROVIDER_ADDRESS}/{version}.json");
            let document = read_json(&self.at(version, &key));
            let hash = &document["archives"][self.platform()]["hashes"][0];
            let lock = fs::read_to_string(tf.path().join(".terraform.lock.hcl")).unwrap();
            assert!(lock.contains(&hash.to_string()), "{hash} in {lock}");
        }
    }

    fn the_script_installs_the_command_unless_its_checksum_is_wrong(&self) {
        let home = self.dist("a home");
        fs::create_dir(&home).unwrap();
        let install = || {
            let line = format!("curl -fsS https://{}/install.sh | sh", self.servers.host);
            let mut shell = isolated(Path::new("sh"), &home);
            shell.env("CURL_CA_BUNDLE", self.servers.certificate());
            Run::of(shell.args(["-c", &line]))
        };
        let folder = home.join(".local/bin");
        install().ok().says("Add that folder to PATH");

        let key = format!(
            "releases/{VERSION}/nubes_{VERSION}_{}.tar.gz",
            self.platform()
        );
        self.servers.overwrite(&key, &self.at(EARLIER, INDEX));
        install().fails_with("wrong checksum");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        let mut nubes = isolated(&folder.join("nubes"), &home);
        Run::of(nubes.arg("--version")).ok().says(VERSION);
    }

    fn pulumi_downloads_the_plugin_that_an_sdk_names(&self) {
        let Some(stack) = Pulumi::new() else { return };
        let host = &self.servers.host;
        let stack = stack.with_folders(&[("NUBES_REGISTRY_HOST", Path::new(host))]);
        // With no server named, Pulumi would look for the plugin on the internet.
        let named = read_json(
            &stack
                .path()
                .join("own-sdk/site/pulumi_nubes/pulumi-plugin.json"),
        );
        assert_eq!(
            named["server"],
            format!("https://{host}/releases/{VERSION}")
        );
        let stack = stack
            .env("PULUMI_IGNORE_AMBIENT_PLUGINS", "true")
            .env("SSL_CERT_FILE", self.servers.certificate());
        stack.write(stack.instance("redis", "cache", json!({})));
        stack.ok(&["plugin", "install"]);
        stack.ok(&["plugin", "ls"]).says("nubes resource");
        stack.ok(&["package", "gen-sdk", "nubes", "--language", "python"]);
        stack.ok(&["up", "--yes", "--skip-preview"]);
        stack.assert_no_changes();
        assert_eq!(stack.cloud.take_jobs(), ["create cache"]);
    }

    fn ansible_installs_the_collection_from_its_address(&self) {
        let host = &self.servers.host;
        let address = format!("https://{host}/releases/{VERSION}/nubes-cloud-{VERSION}.tar.gz");
        let home = self.dist("ansible");
        fs::create_dir(&home).unwrap();
        let mut galaxy = Ansible::program("ansible-galaxy", &home);
        galaxy.env("SSL_CERT_FILE", self.servers.certificate());
        Run::of(galaxy.args(["collection", "install", "--offline", &address]))
            .ok()
            .says(&format!("nubes.cloud:{VERSION} was installed successfully"));
    }

    fn the_docs_are_served_and_nothing_else_is(&self) {
        let page = format!("/docs/{VERSION}/resources/postgres.html?h=disk");
        for (path, text) in [("/", "Getting started"), (&page, "nubes_postgres")] {
            let (status, kind, body) = self.servers.ask("GET", path);
            assert!(status == 200 && kind.starts_with("text/html"), "{path}");
            assert!(body.contains(text), "{path}");
        }
        self.servers
            .overwrite("private.txt", &self.at(EARLIER, INDEX));
        for path in ["/private.txt", "/releases/", "/docs/latest/absent.html"] {
            assert_eq!(self.servers.ask("GET", path).0, 404, "{path}");
        }
        assert_eq!(self.servers.ask("DELETE", &format!("/{INDEX}")).0, 405);
    }

    fn terraform_refuses_a_wrong_key_and_a_tampered_zip(&self) {
        let refused = |text| {
            let tf = self.user(Terraform::new(), EARLIER);
            tf.run(&["init"]).fails_with(text);
            assert!(!tf.path().join(".terraform.lock.hcl").exists());
        };
        let forged = self.dist("forged");
        let (download, zip) = (self.download_key(), self.zip_key());
        fs::write(&forged, self.wrong_key()).unwrap();
        self.servers.overwrite(&download, &forged);
        refused("unknown issuer");
        self.servers
            .overwrite(&download, &self.at(EARLIER, &download));

        let mut bytes = fs::read(self.at(EARLIER, &zip)).unwrap();
        bytes[1000] ^= 1;
        fs::write(&forged, bytes).unwrap();
        self.servers.overwrite(&zip, &forged);
        refused("incorrect checksum");
    }

    fn dist(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn at(&self, dist: &str, key: &str) -> PathBuf {
        self.dist(dist).join("registry").join(key)
    }

    fn platform(&self) -> String {
        let index = read_json(&self.at(EARLIER, INDEX));
        let platform = &index["versions"][0]["platforms"][0];
        let [os, arch] = ["os", "arch"].map(|key| platform[key].as_str().unwrap());
        format!("{os}_{arch}")
    }

    fn zip_key(&self) -> String {
        let platform = self.platform();
        format!("releases/{EARLIER}/terraform-provider-nubes_{EARLIER}_{platform}.zip")
    }

    fn download_key(&self) -> String {
        let platform = self.platform().replace('_', "/");
        format!("v1/providers/nubes/nubes/{EARLIER}/download/{platform}")
    }

    /// The download document, with a key that signed nothing.
    fn wrong_key(&self) -> String {
        let mut document = read_json(&self.at(EARLIER, &self.download_key()));
        let key = &mut document["signing_keys"]["gpg_public_keys"][0];
        key["ascii_armor"] = self.keyring.public_key(STRANGER).into();
        document.to_string()
    }

    fn sign(&self, dist: &mut Command, key: &str) -> Run {
        dist.args(["--host", &self.servers.host, "--key", key]);
        dist.env("GNUPGHOME", self.keyring.path());
        Run::of(dist.env("GPG_PASSPHRASE", PASSPHRASE))
    }

    fn sign_built(&self, name: &str, key: &str) -> Run {
        let mut dist = task(&["dist", "--from"]);
        dist.arg(self.dist("built")).arg("--out");
        self.sign(dist.arg(self.dist(name)), key)
    }

    fn publishing(&self, name: &str) -> Command {
        let mut publish = task(&["publish", "--only", "registry", "--dist"]);
        publish.arg(self.dist(name)).envs(self.servers.variables());
        publish
    }

    fn publish(&self, name: &str) -> Run {
        Run::of(&mut self.publishing(name))
    }

    /// A user of the registry, who trusts its certificate and has no other settings.
    fn user(&self, tf: Terraform, version: &str) -> Terraform {
        let source = format!("{}/nubes/nubes", self.servers.host);
        installing(tf, &source, version, "").env("SSL_CERT_FILE", self.servers.certificate())
    }
}

fn read_json(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}
