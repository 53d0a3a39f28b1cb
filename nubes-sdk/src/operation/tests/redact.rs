//! Striking secrets out.

use crate::Error;
use crate::operation::{Posting, Redactor, Subject, WaitOptions};
use crate::value::Field;

fn redactor(secrets: &[&str]) -> Redactor {
    let redactor = Redactor::default();
    secrets
        .iter()
        .for_each(|secret| redactor.clone().add(secret));
    redactor
}

#[test]
fn escaped_forms_are_struck_out_too() {
    let secrets = redactor(&["a\"<б>'\\/z"]);
    for form in [
        r#"a"<б>'\/z"#,
        r#"a\"<б>'\\/z"#,
        r#"a\\\"<б>'\\\\/z"#,
        r#"a\"<\u0431>'\\/z"#,
        r"a&quot;&lt;б&gt;&#39;\/z",
        r"a\&quot;&lt;б&gt;&#39;\\/z",
        "a%22%3C%D0%B1%3E%27%5C%2Fz",
    ] {
        assert_eq!(
            secrets.redact(&format!("x{form}y")),
            "x[redacted]y",
            "{form}"
        );
    }
}

#[test]
fn one_line_of_a_key_is_struck_out() {
    let secrets =
        redactor(&["-----BEGIN KEY-----\nMIIEvQIBADAN\nBgkqhkiG9w0B\n-----END KEY-----\n"]);
    assert_eq!(
        secrets.redact("bad line BgkqhkiG9w0B"),
        "bad line [redacted]"
    );
}

#[test]
fn overlapping_secrets_leave_no_remainder() {
    assert_eq!(
        redactor(&["abcdefgh", "efghijkl", "cdefgh"]).redact("(abcdefghijkl)"),
        "([redacted])"
    );
}

#[test]
fn a_short_secret_is_struck_out_only_where_it_stands_alone() {
    assert_eq!(
        redactor(&["at"]).redact("operation: pw=at;"),
        "operation: pw=[redacted];"
    );
}

#[test]
fn blanks_and_masks_are_no_secrets() {
    let text = "a {} b ******* c";
    assert_eq!(redactor(&["", " \n", "{}", "*******"]).redact(text), text);
}

#[test]
fn errors_that_were_found_together_are_all_cleaned() {
    let options = WaitOptions {
        secrets: redactor(&["hunter22"]),
        ..WaitOptions::default()
    };
    let errors = Error::all(["a", "b"].map(|name| Error::invalid(name, "hunter22"))).unwrap_err();
    let text = options.report(&Subject::default(), errors).to_string();
    assert_eq!(text.matches("[redacted]").count(), 2, "{text}");
}

#[test]
fn debug_output_holds_no_secret() {
    let posting = Posting {
        id: 1,
        code: "password".into(),
        text: "hunter22".into(),
        alternative: Some("hunter22".into()),
    };
    let options = WaitOptions {
        secrets: redactor(&["hunter22"]),
        ..WaitOptions::default()
    };
    assert!(!format!("{posting:?} {options:?} {:?}", options.secrets).contains("hunter22"));
}

#[test]
fn each_text_of_a_stored_secret_is_struck_but_a_plain_user_name_is_not() {
    let secrets = Redactor::default();
    secrets.add_stored("users", r#"{"alice": {"password": "hunter22"}}"#);
    secrets.add_stored("adminUser", "postgres");
    secrets.add_stored("adminPass", "swordfish");
    assert_eq!(
        secrets.redact("postgres: alice hunter22 swordfish"),
        "postgres: alice [redacted] [redacted]"
    );
}

#[test]
fn a_secret_is_struck_from_an_echo_that_has_lost_its_invisible_characters() {
    let secrets = Redactor::default();
    secrets.add("\u{feff}hunter\u{1b}22");
    assert_eq!(secrets.redact("bad: hunter22"), "bad: [redacted]");
}

fn knowing(code: &str, value: serde_json::Value) -> Redactor {
    let secrets = Redactor::default();
    secrets.add_from(&Field::unlisted(code), &value.into());
    secrets
}

#[test]
fn the_settings_of_an_environment_stay_readable_and_its_secrets_do_not() {
    for (key, value, log, shown) in [
        (
            "WORKERS",
            "2",
            "2. Deploy: WORKERS=2",
            "2. Deploy: WORKERS=2",
        ),
        (
            "LOG_LEVEL",
            "error",
            "error: LOG_LEVEL=error",
            "error: LOG_LEVEL=error",
        ),
        ("PORT", "8080", "8080 is taken", "8080 is taken"),
        ("BASE", "/", "GET / failed", "GET / failed"),
        (
            "ENV",
            "staging",
            r#"staging: {"ENV": "staging"}"#,
            r#"staging: {"ENV": "[redacted]"}"#,
        ),
        (
            "PASSWORD_TRIES",
            "3",
            "3. Build: PASSWORD_TRIES=3",
            "3. Build: PASSWORD_TRIES=[redacted]",
        ),
        (
            "PGPASSWORD",
            "swordfish",
            "bad: swordfish",
            "bad: [redacted]",
        ),
        ("PIN", "1234", "bad: 1234", "bad: [redacted]"),
        ("A", "hunter2", "bad: hunter2", "bad: [redacted]"),
        ("A", "kXqWpz", "bad: kXqWpz", "bad: [redacted]"),
        (
            "A",
            "correcthorsebattery",
            "correcthorsebattery",
            "[redacted]",
        ),
        ("A", "738291", "bad: 738291", "bad: [redacted]"),
        ("A", "amqp://u:p%40ssw@h", "bad: p@ssw", "bad: [redacted]"),
        (
            "A",
            "host=db password=qwerty",
            "db: bad qwerty",
            "db: bad [redacted]",
        ),
        (
            "A",
            r#"{"level": "error", "key": "abc"}"#,
            "error: abc",
            "error: [redacted]",
        ),
    ] {
        let secrets = knowing("jsonEnv", serde_json::json!({key: value}));
        assert_eq!(secrets.redact(log), shown, "{key}={value}");
    }
}

#[test]
fn a_secret_inside_another_value_is_struck_where_it_stands_alone() {
    for (code, value) in [
        ("cloudInit", "users:\n  - passwd: 'swordfish'".into()),
        ("gitPath", "https://h/a.git?private_token=swordfish".into()),
        ("gitPath", "https://swordfish:x-oauth-basic@h/a.git".into()),
        (
            "secretData",
            serde_json::json!({"any": "swordfish", "tries": 2}),
        ),
        (
            "iniServerParams",
            serde_json::json!({"LFS_JWT_SECRET": "swordfish", "A": "bad"}),
        ),
    ] {
        assert_eq!(
            knowing(code, value).redact("2 bad swordfish"),
            "2 bad [redacted]",
            "{code}"
        );
    }
}
