//! The package's own tests and its stubs, against the installed wheel.

use nubes_sandbox::Quirk;
use nubes_tests::{Cloud, Run, fixtures, root};

fn module(arguments: &[&str]) -> Run {
    let (cloud, folder) = (Cloud::default(), tempfile::tempdir().unwrap());
    Run::of(
        cloud
            .python(folder.path())
            .args(["-B", "-m"])
            .args(arguments),
    )
}

#[test]
fn the_packages_own_tests_pass() {
    let tests = root().join("frontends/python/tests");
    module(&[
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        tests.to_str().unwrap(),
    ])
    .ok();
}

#[test]
fn the_types_agree_with_what_is_there_at_run_time() {
    module(&["mypy.stubtest", "nubes"]).ok();
}

#[test]
fn a_secret_that_the_vault_did_not_give_raises_when_it_is_read() {
    let (cloud, folder) = (Cloud::default(), tempfile::tempdir().unwrap());
    fixtures::of("postgres").seed(&cloud);
    cloud.configure(|settings| settings.quirks.extend([Quirk::VaultUnreadable]));
    let script = "import nubes, pytest
from nubes.services import Postgres, PostgresUser
cloud = nubes.Client()
user = cloud.ensure(PostgresUser(postgres_id='postgres', username='app', role='ddl_user'))
server, dynamic = cloud.get(Postgres, 'postgres'), cloud.get('postgres_user', user.id)
for read in (lambda: user.password, lambda: server.vault_secrets.get('users'), lambda: dynamic['password']):
    with pytest.raises(nubes.UnavailableError, match='was not read'):
        read()";
    Run::of(cloud.python(folder.path()).args(["-c", script])).ok();
}
