//! A marker is planted in each secret input, in URLs and in vaults. No frontend may print it.

mod command;
mod libraries;
mod pulumi;
mod terraform;

use std::collections::BTreeSet;

use nubes_sandbox::JobFault;
use nubes_sdk::unstable::cloud::load_engine;
use nubes_sdk::unstable::value::{Field, Value as SdkValue};
use nubes_tests::{Cloud, Run, Value, fixtures, json, parts};

/// Every planted secret starts with this.
const MARKER: &str = "Zq7mark";

/// The secret of an input that takes only numbers.
const NUMBER: u32 = 738_291_465;

/// A job's reason, with two words that are also values in the application's environment.
const READABLE: &str = "error: 2 workers did not start in production";

/// A resource with secrets. Its name is that of its type.
struct Planted {
    kind: &'static str,
    /// By API code.
    params: Value,
}

/// `secret` stands for the marker in a secret input, and `marked` in one that the user must mark.
fn planted(secret: &str, marked: &str) -> Vec<Planted> {
    let environment = json!({
        "WORKERS": "2",
        "LOG_LEVEL": "error",
        "NODE_ENV": "production",
        "API_KEY": format!("{secret}1"),
        "ANY_NAME": format!("{secret}2"),
        "DATABASE_URL": format!("postgres://app:{secret}3@db/shop"),
    });
    let git = |url: String| json!({"gitPath": url});
    let file = json!({"path": "own.xml", "xmlConfig": format!("<password>{secret}4</password>")});
    let all = [
        (
            "nodejs",
            json!({"jsonEnv": environment, "appConfiguration": git(format!("https://ci:{marked}5@git.example.test/a.git"))}),
        ),
        (
            "flask",
            json!({"appConfiguration": git(format!("https://git.example.test/a.git?private_token={marked}6"))}),
        ),
        ("pgadmin", json!({"password": format!("{secret}7")})),
        (
            "dummy",
            json!({"bodymessage": format!("{secret}8"), "mapExample": {"secret": format!("{secret}9")}, "mapFixed": {"param1": NUMBER}}),
        ),
        (
            "clickhouse",
            json!({"clickhouseFilesConfiguration": [file]}),
        ),
        (
            "vc_vm_v3",
            json!({"cloudInit": format!("#cloud-config\npassword: {secret}10\n")}),
        ),
        ("mariadb_user", json!({"password": format!("{secret}11")})),
        (
            "k8s_openbao_secrets",
            json!({"secretData": {"any": format!("{secret}12")}}),
        ),
        ("postgres_user", json!({})),
    ];
    Vec::from_iter(all.map(|(kind, params)| Planted { kind, params }))
}

impl Planted {
    fn part(&self) -> Option<&'static parts::Part> {
        parts::all().iter().find(|it| it.kind() == self.kind)
    }

    /// An instance's name.
    fn name(&self) -> String {
        self.kind.replace('_', "-")
    }

    /// What an import takes.
    fn id(&self) -> String {
        match self.part() {
            Some(part) => format!("{}/{}", part.parent().name(), part.name),
            None => self.name(),
        }
    }

    /// Its whole description. What it needs is put in `cloud`.
    fn attributes(&self, cloud: &Cloud) -> Value {
        let (fixture, mut attributes) = match self.part() {
            Some(part) => (part.parent(), part.attributes(cloud)),
            None => {
                let fixture = fixtures::of(self.kind);
                (fixture, fixture.attributes(&|it| it.seed(cloud)))
            }
        };
        fixtures::merge(&mut attributes, &fixture.to_attributes(&self.params));
        attributes
    }
}

/// Creates what the planted sub-resources lie in or name.
fn prepare(cloud: &Cloud) {
    parts::of("mariadb_database").seed(cloud, json!({}));
    parts::of("k8s_openbao_kv").seed(cloud, json!({}));
}

/// An account in which somebody else has made all that is planted.
fn seeded() -> Cloud {
    let cloud = Cloud::default();
    prepare(&cloud);
    for it in planted(MARKER, MARKER) {
        match it.part() {
            Some(part) => part.seed(&cloud, it.params),
            None => drop(fixtures::of(it.kind).seed_as(&cloud, &it.name(), it.params)),
        }
    }
    cloud
}

/// Fails the next job with [`READABLE`], and with secrets that stand alone in its reason.
fn fail_readably(cloud: &Cloud) {
    let reason = format!("{READABLE}; tried {MARKER}1, {MARKER}2, {MARKER}3 and {MARKER}5");
    cloud.fail_job(JobFault::fail("Deploy", &reason));
}

/// The marker, the token and every password that the platform has made.
fn secrets_of(cloud: &Cloud) -> Vec<String> {
    let mut secrets = vec![MARKER.to_owned(), NUMBER.to_string(), cloud.token()];
    for text in cloud
        .instances()
        .into_iter()
        .flat_map(|it| it.vault.into_values())
    {
        let stored = text.parse::<Value>().unwrap_or(text.into());
        // The shorter texts are the names of users.
        let texts = SdkValue::from(stored).scalars().into_iter();
        secrets.extend(texts.filter(|it| it.len() >= 16));
    }
    assert!(secrets.len() > 3, "the vaults are empty");
    secrets
}

#[track_caller]
fn assert_clean(cloud: &Cloud, text: &str) {
    for secret in secrets_of(cloud) {
        let leak = text.lines().find(|line| line.contains(&secret));
        assert!(leak.is_none(), "{leak:?} shows a secret, in:\n{text}");
    }
}

#[track_caller]
fn clean(cloud: &Cloud, run: Run) -> Run {
    assert_clean(cloud, &run.to_string());
    run
}

#[test]
fn every_secret_parameter_of_the_catalog_is_planted() {
    fn add_secret_codes(field: &Field, codes: &mut BTreeSet<String>) {
        if field.secret {
            codes.insert(field.code.clone());
        }
        for member in field.members() {
            add_secret_codes(member, codes);
        }
    }
    let mut codes = BTreeSet::new();
    for ty in load_engine().unwrap().types() {
        for field in ty.def().fields.all() {
            add_secret_codes(field, &mut codes);
        }
    }
    let all = planted(MARKER, MARKER).into_iter().map(|it| it.params);
    let all = Value::from_iter(all).to_string();
    assert!(codes.contains("jsonEnv"));
    for code in codes {
        assert!(all.contains(&format!("{code:?}")), "{code}");
    }
}
