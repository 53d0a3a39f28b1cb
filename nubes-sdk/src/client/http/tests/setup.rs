//! What `HttpApi::new` takes and refuses. No test here has a runtime or makes a call.

use std::fs;

use tempfile::NamedTempFile;

use super::super::token::Token;
use super::*;

const LOOPBACK: &str = "http://127.0.0.1:1";

fn refusal(settings: &Settings) -> String {
    let error = HttpApi::new(settings).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Configuration);
    error.to_string()
}

fn with_token_file(bytes: &[u8]) -> (Settings, NamedTempFile) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let settings = Settings {
        api_token: None,
        api_token_file: Some(file.path().to_owned()),
        ..settings(LOOPBACK)
    };
    (settings, file)
}

#[test]
fn a_missing_or_broken_token_names_its_variable_and_not_itself() {
    for token in [
        None,
        Some(" \n"),
        Some("hunter2\r\nHost: b"),
        Some("hunter2 b"),
        Some("hunter2я"),
    ] {
        let mut settings = settings(LOOPBACK);
        settings.api_token = token.map(str::to_owned);
        let message = refusal(&settings);
        assert!(message.contains("NUBES_API_TOKEN") && !message.contains("hunter2"));
    }
}

#[test]
fn a_token_file_is_read_as_people_save_it() {
    let utf16 = "\u{feff}a.b.c\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    let texts = [
        "a.b.c",
        " a.b.c\n\n",
        "\u{feff}a.b.c\r\n",
        "Bearer a.b.c\n",
        "\"a.b.c\" \r\n",
    ];
    for bytes in texts.map(Vec::from).into_iter().chain([utf16.collect()]) {
        let (settings, _file) = with_token_file(&bytes);
        assert_eq!(Token::new(&settings).unwrap().header(), "Bearer a.b.c");
    }
}

#[test]
fn a_useless_token_file_is_refused_with_its_path_and_the_cause() {
    let huge = vec![b'a'; (1 << 20) + 1];
    for (bytes, cause) in [
        (&b"\n"[..], "no token"),
        (b"a\nb\n", "one line"),
        (&huge, "1 MiB"),
    ] {
        let (settings, file) = with_token_file(bytes);
        let message = refusal(&settings);
        assert!(message.contains(cause) && message.contains(file.path().to_str().unwrap()));
    }
    let (settings, file) = with_token_file(b"a");
    drop(file);
    assert!(refusal(&settings).contains("NUBES_API_TOKEN_FILE"));
}

#[test]
fn a_token_wins_over_a_token_file() {
    let (mut settings, _file) = with_token_file(b"from-file");
    settings.api_token = Some(" given\n".to_owned());
    assert_eq!(Token::new(&settings).unwrap().header(), "Bearer given");
}

#[test]
fn plain_http_is_for_loopback_unless_insecure() {
    for url in ["http://localhost:1", "http://127.0.0.2:1", "http://[::1]:1"] {
        HttpApi::new(&settings(url)).unwrap();
    }
    for url in [
        "http://api.invalid",
        "http://localhost.invalid",
        "http://127.0.0.1.invalid",
    ] {
        let mut settings = settings(url);
        assert!(refusal(&settings).contains("NUBES_INSECURE"));
        settings.insecure = Some(true);
        HttpApi::new(&settings).unwrap();
    }
}

#[test]
fn a_malformed_endpoint_is_refused_without_being_quoted() {
    for url in [
        "hunter2",
        "localhost:1/hunter2",
        "http://user:hunter2@localhost",
        "http://localhost/svc?key=hunter2",
        "http://localhost/svc#hunter2",
    ] {
        let message = refusal(&settings(url));
        assert!(message.contains("NUBES_API_ENDPOINT") && !message.contains("hunter2"));
    }
}

#[test]
fn a_bad_ca_file_or_user_agent_names_its_variable() {
    let mut settings = settings("https://localhost:1");
    let file = NamedTempFile::new().unwrap();
    settings.ca_file = Some(file.path().to_owned());
    for text in [
        "words",
        "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n",
    ] {
        fs::write(&file, text).unwrap();
        assert!(refusal(&settings).contains("NUBES_CA_FILE"));
    }
    settings.ca_file = None;
    settings.user_agent = Some("a\r\nHost: b".to_owned());
    assert!(refusal(&settings).contains("NUBES_USER_AGENT"));
}
