//! What makes a sandbox look like the real platform: a host name, and TLS.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, UdpSocket};
use std::sync::Arc;
use std::thread;

use nubes_tests::Cloud;
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs::default_provider;

pub const HOST: &str = "api.nubes.test";

/// TLS for [`HOST`] in front of a sandbox, on loopback.
pub struct Gateway {
    pub endpoint: String,
    /// In PEM.
    pub certificate: String,
    _runtime: Runtime,
}

impl Gateway {
    pub fn start(cloud: &Cloud) -> Self {
        let pair = rcgen::generate_simple_self_signed([HOST.to_owned()]).unwrap();
        let config = ServerConfig::builder_with_provider(Arc::new(default_provider()))
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![pair.cert.der().clone()], pair.signing_key.into());
        let acceptor = TlsAcceptor::from(Arc::new(config.unwrap()));
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let port = listener.local_addr().unwrap().port();
        let plain = reqwest::Url::parse(&cloud.endpoint()).unwrap();
        let sandbox = (Ipv4Addr::LOCALHOST, plain.port().unwrap());
        runtime.spawn(async move {
            while let Ok((caller, _)) = listener.accept().await {
                caller.set_nodelay(true).unwrap();
                let handshake = acceptor.accept(caller);
                tokio::spawn(async move {
                    let mut caller = handshake.await?;
                    copy_bidirectional(&mut caller, &mut TcpStream::connect(sandbox).await?).await
                });
            }
        });
        Self {
            endpoint: format!("https://{HOST}:{port}{}", plain.path()),
            certificate: pair.cert.pem(),
            _runtime: runtime,
        }
    }
}

/// Starts a DNS server on loopback in which every name is 127.0.0.1, and gives its address.
/// The port must be 53, so this gives `None` to a user who may not take it.
pub fn start_dns() -> Option<Ipv4Addr> {
    let address = Ipv4Addr::new(127, 53, fastrand::u8(..), fastrand::u8(1..255));
    let socket = match UdpSocket::bind((address, 53)) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => return None,
        bound => bound.unwrap(),
    };
    thread::spawn(move || {
        let mut query = [0; 512];
        while let Ok((length, asker)) = socket.recv_from(&mut query) {
            socket.send_to(&answer(&query[..length]), asker).unwrap();
        }
    });
    Some(address)
}

fn answer(query: &[u8]) -> Vec<u8> {
    const IPV4_ADDRESS: [u8; 4] = [0, 1, 0, 1];
    const THE_NAME_ASKED: [u8; 2] = [0xc0, 12];
    let mut reply = query.to_vec();
    // The flags of a reply with no error.
    reply[2..4].copy_from_slice(&[0x81, 0x80]);
    if query.ends_with(&IPV4_ADDRESS) {
        let (lifetime, data) = ([0; 4], [0, 4, 127, 0, 0, 1]);
        reply.extend([&THE_NAME_ASKED[..], &IPV4_ADDRESS, &lifetime, &data].concat());
        // The count of answers.
        reply[7] = 1;
    }
    reply
}
