//! An operator's day, through the command alone.

use std::time::{Duration, SystemTime};

use nubes_sandbox::Token;
use nubes_tests::{Cloud, Run, Settings, binaries, json};

use super::Nubes;

const FORTNIGHT: Duration = Duration::from_secs(14 * 86_400);

#[test]
fn from_logging_in_to_deleting_an_environment() {
    let account = |token: &str| {
        Cloud::with(Settings {
            token: Token::Only(token.to_owned()),
            deletion_wait: FORTNIGHT,
            ..Settings::default()
        })
    };
    let (test, live, home) = (account("test-token"), account("live-token"), Nubes::new());
    // Both profiles are on loopback, and no variable names an account.
    let run = |line: &str| {
        let mut command = xtask::terraform::isolated(&binaries().join("nubes"), home.path());
        Run::of(command.args(shlex::split(line).unwrap()))
    };
    for (profile, cloud) in [("test", &test), ("live", &live)] {
        home.write("token", cloud.token());
        let endpoint = cloud.endpoint();
        run(&format!(
            "login --profile {profile} --endpoint {endpoint} --token-file token"
        ))
        .ok();
    }
    let nubes = |line: &str| run(&format!("{line} --profile test"));
    run("create vc_org dev-live resource_realm=ngcloud.ru --profile live").ok();
    nubes("whoami").ok().says(&test.endpoint());

    let realms = nubes("values postgres startup_configuration.resource_realm").ok();
    let realm = realms.stdout.lines().next().unwrap();
    for line in [
        "s3 dev-files display_name=files resource_realm=s3.msk-1.ngcloud.ru",
        &format!(
            "postgres dev-db startup_configuration.resource_realm={realm} \
             backupConfiguration.s3Uid=dev-files cluster_configuration.cpu=1000 \
             'access_configuration={{\"masterIpSpace\": \"no-needed\", \"slave_ip_space\": \"no-needed\"}}'"
        ),
        "postgres_user dev-db/app role=ddl_user",
        "postgres_database dev-db/shop db_owner=app",
        "vc_org dev-org resource_realm=ngcloud.ru",
        "vc_vdc dev-vdc organization_uid=dev-org 'provider_vdc=Intel Cascade Lake 3.1' \
         network_provider=msk1 'storage_config=[{\"name\": \"SSD SDS\", \"size\": 600}]'",
        "vc_nsxt dev-edge vdc_uid=dev-vdc",
        "vapp dev-vapp vdc_uid=dev-vdc nsxt_uid=dev-edge",
    ] {
        nubes(&format!("create {line}")).ok();
    }
    assert_eq!(test.params("dev-db")["clusterConfiguration"]["cpu"], 1000);
    nubes("create postgres_user dev-db/app role=ddl_user")
        .fails_with("add adopt_existing_on_create=true");
    nubes("create postgres_user dev-db/app role=ddl_user adopt_existing_on_create=true").ok();
    let listed = nubes("ls dev-db").ok();
    listed
        .says("dev-db/app postgres_user")
        .says("dev-db/shop postgres_database");

    let users = &test.instance("dev-db").unwrap().vault["users"];
    let password = users.parse::<nubes_tests::Value>().unwrap()["app"]["password"].take();
    let password = password.as_str().unwrap();
    nubes("secret dev-db")
        .ok()
        .says("users.app.password")
        .omits(password);
    let secret = nubes("secret dev-db users.app.password").ok().stdout;
    assert_eq!(secret, format!("{password}\n"));
    nubes("secret dev-db users.bob.password").fails_with("it has");

    let names = ["dev-db", "dev-files", "dev-org", "dev-vapp", "dev-vdc"];
    let statuses = || names.map(|name| test.status(name));
    nubes("suspend 'dev-*'")
        .fails_with("add --yes")
        .says("profile \"test\"");
    nubes("suspend 'dev-*' --yes").ok();
    assert_eq!(statuses(), ["suspended"; 5]);
    nubes("resume 'dev-*' --yes").ok();
    assert_eq!(statuses(), ["running"; 5]);

    test.clear_logs();
    let refused = nubes("delete 'dev-*' --dry-run").fails_with("postgres_database \"shop\"");
    refused.says("add --with-contents").omits("Destroy::");
    test.assert_no_writes();
    let waiting = nubes("delete 'dev-*' --with-contents --yes --json")
        .ok()
        .json();
    let come_back = humantime::parse_rfc3339(waiting["come_back"].as_str().unwrap()).unwrap();
    let wait = come_back.duration_since(SystemTime::now()).unwrap();
    assert!(FORTNIGHT - wait < Duration::from_secs(600), "{waiting}");
    let left = nubes("ls --json").ok().json();
    let left = left
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["name"], it["status"]]));
    let expected = json!([
        ["dev-edge", "running"],
        ["dev-org", "suspended"],
        ["dev-vapp", "suspended"],
        ["dev-vdc", "suspended"]
    ]);
    assert_eq!(nubes_tests::Value::from_iter(left), expected);
    nubes("delete 'dev-*' --yes").ok().says("Come back by");

    // One waiting period has passed, and that is enough for all three.
    test.configure(|settings| settings.deletion_wait = Duration::ZERO);
    test.clear_logs();
    nubes("delete 'dev-*' --yes").ok().omits("Come back");
    let jobs = ["vapp", "edge", "vdc", "org"].map(|name| format!("delete dev-{name}"));
    assert_eq!(test.take_jobs(), jobs);
    assert_eq!(live.take_jobs(), ["create dev-live"]);
}
