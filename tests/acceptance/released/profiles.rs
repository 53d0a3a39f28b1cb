//! The file that `nubes login` wrote.

use std::fs;

use nubes_tests::{Cloud, Run, binaries, fixtures};
use tempfile::TempDir;

/// The sandbox that was logged in to. A test's own has another port.
const ENDPOINT: &str = "http://127.0.0.1:40331/api/v1/svc";

#[test]
fn the_default_profile_and_a_named_one_still_reach_their_account() {
    let cloud = Cloud::default();
    fixtures::of("redis").seed(&cloud);
    let home = TempDir::new().unwrap();
    let config = home.path().join("config.toml");
    let text = fs::read_to_string(super::folder("0.2.0", "profiles").join("config.toml")).unwrap();
    assert_eq!(text.matches(ENDPOINT).count(), 2);
    fs::write(&config, text.replace(ENDPOINT, &cloud.endpoint())).unwrap();

    for arguments in [&["ls"][..], &["ls", "--profile", "test stand"]] {
        let mut nubes = xtask::terraform::isolated(&binaries().join("nubes"), home.path());
        nubes.env("NUBES_CONFIG", &config).args(arguments);
        Run::of(&mut nubes).ok().says("redis");
    }
}
