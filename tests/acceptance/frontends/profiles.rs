//! Profiles: `nubes login` and `whoami`, and a profile's use by the providers.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use nubes_sandbox::Token;
use nubes_tests::{Cloud, Run, Settings, Terraform, binaries, fixtures, json};
use tempfile::TempDir;

/// A token whose claims are `{"exp":4102444800}`.
const JWT: &str = "eyJhbGciOiJub25lIn0.eyJleHAiOjQxMDI0NDQ4MDB9.c2lnbmF0dXJl";

/// A user with the profiles `default` and `test`, each for an account of its own.
struct User {
    home: TempDir,
    main: Cloud,
    test: Cloud,
}

impl User {
    fn logged_in() -> Self {
        let user = Self {
            home: TempDir::new().unwrap(),
            main: Cloud::default(),
            test: Cloud::with(Settings {
                token: Token::Only(JWT.to_owned()),
                ..Settings::default()
            }),
        };
        user.login("default", &user.main, &user.main.token()).ok();
        let pasted = format!("Bearer {JWT}\r\n");
        user.login("test", &user.test, &pasted).ok().omits(JWT);
        user.main.clear_logs();
        user.test.clear_logs();
        user
    }

    fn config(&self) -> PathBuf {
        self.home.path().join("new/config.toml")
    }

    fn command(&self, program: &Path) -> Command {
        let mut command = xtask::terraform::isolated(program, self.home.path());
        command.env("NUBES_CONFIG", self.config());
        command
    }

    fn login(&self, profile: &str, cloud: &Cloud, token: &str) -> Run {
        let line = r#"printf %s "$1" | "$0" login --profile "$2" --endpoint "$3""#;
        let mut shell = self.command(Path::new("sh"));
        shell.args(["-c", line]).arg(binaries().join("nubes"));
        Run::of(shell.args([token, profile, &cloud.endpoint()]))
    }

    fn nubes(&self, line: &str, variables: &[(&str, &str)]) -> Run {
        let mut command = self.command(&binaries().join("nubes"));
        Run::of(
            command
                .args(line.split(' '))
                .envs(variables.iter().copied()),
        )
    }
}

#[test]
fn a_login_is_checked_and_saved_for_its_owner_alone() {
    let user = User::logged_in();
    let saved = fs::read(user.config()).unwrap();
    let mode = fs::metadata(user.config()).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);

    for token in ["wrong", ""] {
        let refused = user.login("test", &user.test, token);
        refused.fails_with("nothing was saved");
    }
    assert_eq!(fs::read(user.config()).unwrap(), saved);

    let expected = json!({
        "profile": "test",
        "endpoint": user.test.endpoint(),
        "token_expires": "2100-01-01T00:00:00Z",
    });
    assert_eq!(
        user.nubes("whoami --json --profile test", &[]).ok().json(),
        expected
    );
    let default = user.nubes("whoami", &[]).ok().says("Profile default");
    default.says(&user.main.endpoint());
}

#[test]
fn a_profiles_token_goes_to_its_own_endpoint_and_nowhere_else() {
    let (user, other) = (User::logged_in(), Cloud::default());
    let (endpoint, token) = (other.endpoint(), other.token());
    let elsewhere = ("NUBES_API_ENDPOINT", &*endpoint);
    let named = [
        elsewhere,
        ("NUBES_API_TOKEN", &token),
        ("NUBES_PROFILE", "test"),
    ];
    user.nubes("ls", &named).ok();
    assert_eq!(user.test.calls(), ["GET /instances"]);

    for (line, variables, cause) in [
        (
            &*format!("ls --profile test --endpoint {endpoint}"),
            &[][..],
            "supplies both",
        ),
        ("ls --profile tset", &[], "there are: default, test"),
        ("ls", &[elsewhere], "there is no token"),
        ("ls", &[("NUBES_API_TOKEN", "")], "there is no token"),
        ("ls --endpoint ", &[], "--endpoint is empty"),
    ] {
        user.nubes(line, variables).fails_with(cause);
    }
    assert_eq!([user.main.calls(), other.calls()], [[""; 0]; 2]);
}

#[test]
fn a_question_names_the_account() {
    let user = User::logged_in();
    fixtures::of("redis").seed_as(&user.test, "cache", json!({}));
    let asked = user.nubes("run cache delete --profile test", &[]);
    asked.fails_with(&format!("profile \"test\" at {}", user.test.endpoint()));
    user.test.assert_no_writes();
}

#[test]
fn a_provider_takes_a_profile_and_refuses_a_blank_token() {
    let user = User::logged_in();
    let tf = Terraform::new().env("NUBES_CONFIG", user.config());
    let block = fixtures::of("redis").block(&user.test, "cache", json!({}));
    let block = block.replacen('\n', "\nprovider = nubes.other\n", 1);
    let with =
        |setting| format!("provider \"nubes\" {{\nalias = \"other\"\n{setting}\n}}\n{block}");

    tf.write(with("api_token = \"\""))
        .plan_fails("api_token is blank");
    tf.write(with(
        "profile = \"test\"\nmax_requests = 2\nrequest_timeout = \"90s\"",
    ))
    .apply();
    assert_eq!(user.test.take_jobs(), ["create cache"]);
    assert_eq!(tf.cloud.calls(), [""; 0]);
}
