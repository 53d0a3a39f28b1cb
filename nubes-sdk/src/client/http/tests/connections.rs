//! TLS, redirects and proxies.

use std::process::Command;
use std::sync::Arc;
use std::{env, fs, thread};

use tempfile::NamedTempFile;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::PrivateKeyDer;

use super::server::Tls;
use super::*;

/// A server with a certificate of its own, and settings that trust it while the file lives.
async fn private_server(stalled_handshakes: usize) -> (Server, Settings, NamedTempFile) {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into());
    let config = ServerConfig::builder_with_provider(Arc::new(aws_lc_rs::default_provider()));
    let config = config
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth();
    let config = config
        .with_single_cert(vec![made.cert.der().clone()], key)
        .unwrap();
    let tls = Tls {
        acceptor: Arc::new(config).into(),
        stalled_handshakes,
    };
    let server = Server::start_with(Some(tls), [running()]).await;
    let file = NamedTempFile::new().unwrap();
    let saved_on_windows = format!("\u{feff}{}", made.cert.pem().replace('\n', "\r\n"));
    fs::write(&file, saved_on_windows).unwrap();
    let mut settings = settings(&server.url);
    settings.ca_file = Some(file.path().to_owned());
    (server, settings, file)
}

#[tokio::test]
async fn a_private_certificate_needs_a_ca_file_or_insecure() {
    let (server, trusting, _file) = private_server(0).await;
    let mut plain = settings(&server.url);
    let error = api_with(&plain, QUICK).instance(uid()).await.unwrap_err();
    assert_eq!(
        (error.kind(), server.count()),
        (ErrorKind::Configuration, 0)
    );
    assert!(error.message().contains("NUBES_CA_FILE"), "{error}");

    api_with(&trusting, QUICK).instance(uid()).await.unwrap();
    plain.insecure = Some(true);
    api_with(&plain, QUICK).instance(uid()).await.unwrap();
}

#[tokio::test]
async fn a_stalled_handshake_is_tried_again_for_reads_and_writes() {
    let limits = Limits {
        answer: Duration::from_millis(1200),
        ..QUICK
    };
    let (server, settings, _file) = private_server(1).await;
    api_with(&settings, limits).instance(uid()).await.unwrap();
    assert_eq!(server.count(), 1);

    let (server, settings, _file) = private_server(1).await;
    api_with(&settings, limits).run(draft()).await.unwrap();
    assert_eq!(server.count(), 1);
}

#[tokio::test]
async fn a_redirect_to_another_server_is_not_followed() {
    let other = Server::start([running()]).await;
    for status in [302, 307] {
        let (_server, api) = scripted([Answer::new(status, "").with("Location", &other.url)]).await;
        assert_eq!(
            api.instance(uid()).await.unwrap_err().kind(),
            ErrorKind::Protocol
        );
        assert_eq!(
            api.run(draft()).await.unwrap_err().kind(),
            ErrorKind::Protocol
        );
    }
    assert_eq!(other.count(), 0);
}

#[tokio::test]
async fn a_redirect_on_the_same_server_is_followed_unless_it_changes_the_method() {
    let moved = |status| Answer::new(status, "").with("Location", "/moved");
    let script = [moved(302), running(), moved(307), running(), moved(302)];
    let (server, api) = scripted(script).await;
    api.instance(uid()).await.unwrap();
    api.run(draft()).await.unwrap();
    assert_eq!(server.requests()[3].line, "POST /moved");
    assert_eq!(api.run(draft()).await.unwrap_err().status(), Some(302));
    assert_eq!(server.count(), 5);
    assert_eq!(
        api.instance(uid()).await.unwrap_err().kind(),
        ErrorKind::Protocol
    );
}

#[tokio::test]
async fn a_socks_proxy_is_used() {
    const INNER: &str = "NUBES_TEST_BEHIND_SOCKS";
    if let Ok(endpoint) = env::var(INNER) {
        let mut remote = settings(&endpoint);
        remote.insecure = Some(true);
        api_with(&remote, QUICK).instance(uid()).await.unwrap();
        return;
    }
    for scheme in ["socks5", "socks5h"] {
        let proxy = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = proxy.local_addr().unwrap();
        let mut inner = Command::new(env::current_exe().unwrap());
        inner.args(["--exact", thread::current().name().unwrap()]);
        // The proxy's own port, under an address that does not count as loopback.
        inner
            .env_clear()
            .env(INNER, format!("http://0.0.0.0:{}", address.port()));
        inner.env("ALL_PROXY", format!("{scheme}://{address}"));
        let output = tokio::task::spawn_blocking(move || inner.output());

        let server = Server::start([running()]).await;
        let (mut stream, _) = proxy.accept().await.unwrap();
        let mut greeting = [0; 3];
        stream.read_exact(&mut greeting).await.unwrap();
        assert_eq!(greeting, [5, 1, 0]);
        stream.write_all(&[5, 0]).await.unwrap();
        stream.read_exact(&mut [0; 10]).await.unwrap();
        stream
            .write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])
            .await
            .unwrap();
        tokio::spawn(server.clone().serve(stream, 0));

        let output = output.await.unwrap().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(server.count(), 1);
    }
}

/// Proxies come from the environment, so the test runs itself again in a process that has one.
#[tokio::test]
async fn a_proxy_is_used_except_for_loopback() {
    const INNER: &str = "NUBES_TEST_BEHIND_PROXY";
    if env::var_os(INNER).is_some() {
        let (server, direct) = scripted([running()]).await;
        direct.instance(uid()).await.unwrap();
        assert_eq!(server.count(), 1);
        let mut remote = settings("http://api.invalid");
        remote.insecure = Some(true);
        api_with(&remote, QUICK).instance(uid()).await.unwrap();
        return;
    }
    let proxy = Server::start([running()]).await;
    let mut inner = Command::new(env::current_exe().unwrap());
    inner.args(["--exact", thread::current().name().unwrap()]);
    inner
        .env(INNER, "1")
        .env("HTTP_PROXY", &proxy.url)
        .env("http_proxy", &proxy.url);
    inner.env_remove("NO_PROXY").env_remove("no_proxy");
    let output = tokio::task::spawn_blocking(move || inner.output())
        .await
        .unwrap()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let lines: Vec<_> = proxy.requests().into_iter().map(|sent| sent.line).collect();
    assert_eq!(
        lines,
        [format!("GET http://api.invalid/instances/{INSTANCE}")]
    );
}
