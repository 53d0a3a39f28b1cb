//! Mutual TLS in which each side trusts exactly one certificate, made for this process.

use std::sync::Arc;

use anyhow::{Context, Result};
use rcgen::{CertificateParams, KeyPair, PKCS_ED25519};
use rustls::client::danger::HandshakeSignatureValid;
use rustls::crypto::{WebPkiSupportedAlgorithms, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::{
    CertificateError, DigitallySignedStruct, DistinguishedName, ServerConfig, SignatureScheme,
};
use tokio_rustls::TlsAcceptor;

/// What precedes the 32 secret bytes of an Ed25519 key in PKCS #8 (RFC 8410).
const ED25519_HEADER: [u8; 16] = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 112, 4, 34, 4, 32];

/// The server's side of the connection.
pub struct Tls {
    /// Our certificate, which Terraform learns from the handshake line.
    pub certificate: CertificateDer<'static>,
    /// Accepts the one caller.
    pub acceptor: TlsAcceptor,
}

impl Tls {
    /// A server for the holder of the certificate `caller`, given in PEM.
    pub fn new(caller: &str) -> Result<Self> {
        let caller = CertificateDer::from_pem_slice(caller.as_bytes())
            .context("PLUGIN_CLIENT_CERT holds no certificate")?;
        let (certificate, key) = self_signed()?;
        let crypto = Arc::new(aws_lc_rs::default_provider());
        let pinned = Pinned {
            caller,
            algorithms: crypto.signature_verification_algorithms,
        };
        let mut config = ServerConfig::builder_with_provider(crypto)
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_client_cert_verifier(Arc::new(pinned))
            .with_single_cert(vec![certificate.clone()], key.into())?;
        config.alpn_protocols = vec![b"h2".to_vec()];
        config.send_tls13_tickets = 0;
        Ok(Self {
            certificate,
            acceptor: Arc::new(config).into(),
        })
    }
}

/// The key comes straight from the operating system, and Ed25519 signs with no random numbers:
/// seeding aws-lc's generator would take longer than all the rest of the start.
fn self_signed() -> Result<(CertificateDer<'static>, PrivatePkcs8KeyDer<'static>)> {
    let mut secret = [0; 32];
    getrandom::fill(&mut secret).map_err(anyhow::Error::msg)?;
    let key = PrivatePkcs8KeyDer::from([&ED25519_HEADER[..], &secret].concat());
    let pair = KeyPair::from_pkcs8_der_and_sign_algo(&key, &PKCS_ED25519)?;
    let certificate = CertificateParams::new(["localhost".to_owned()])?.self_signed(&pair)?;
    Ok((certificate.into(), key))
}

/// Terraform presents a self-signed CA, which the stock verifier refuses as an end entity.
#[derive(Debug)]
struct Pinned {
    caller: CertificateDer<'static>,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ClientCertVerifier for Pinned {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        presented: &CertificateDer<'_>,
        _intermediates: &[CertificateDer<'_>],
        _now: UnixTime,
    ) -> Result<ClientCertVerified, rustls::Error> {
        if *presented == self.caller {
            Ok(ClientCertVerified::assertion())
        } else {
            Err(CertificateError::UnknownIssuer.into())
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        rustls::crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        rustls::crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

#[cfg(test)]
mod tests {
    use rcgen::{BasicConstraints, Certificate, IsCa, PKCS_ECDSA_P521_SHA512};
    use rustls::sign::{CertifiedKey, SingleCertAndKey};
    use rustls::{ClientConfig, RootCertStore};
    use tokio_rustls::TlsConnector;

    use super::*;

    /// A certificate of the kind that Terraform makes.
    fn caller() -> (Certificate, KeyPair) {
        let key = KeyPair::generate_for(&PKCS_ECDSA_P521_SHA512).unwrap();
        let mut params = CertificateParams::new(["localhost".to_owned()]).unwrap();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        (params.self_signed(&key).unwrap(), key)
    }

    async fn accepts(expected: &Certificate, shown: Option<(&Certificate, &KeyPair)>) -> bool {
        let tls = Tls::new(&expected.pem()).unwrap();
        let mut roots = RootCertStore::empty();
        roots.add(tls.certificate).unwrap();
        let config = ClientConfig::builder_with_provider(aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_root_certificates(roots);
        let config = match shown {
            None => config.with_no_client_auth(),
            Some((certificate, key)) => {
                let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
                let key = aws_lc_rs::sign::any_supported_type(&key).unwrap();
                let pair = CertifiedKey::new(vec![certificate.der().clone()], key);
                config.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(pair)))
            }
        };
        let (near, far) = tokio::io::duplex(1 << 16);
        let client = TlsConnector::from(Arc::new(config));
        let connecting = client.connect("localhost".try_into().unwrap(), near);
        tokio::join!(connecting, tls.acceptor.accept(far)).1.is_ok()
    }

    #[tokio::test]
    async fn only_the_holder_of_the_announced_certificate_is_accepted() {
        let (certificate, key) = caller();
        let (other_certificate, other_key) = caller();
        assert!(accepts(&certificate, Some((&certificate, &key))).await);
        assert!(!accepts(&certificate, None).await);
        assert!(!accepts(&certificate, Some((&other_certificate, &other_key))).await);
        assert!(!accepts(&certificate, Some((&certificate, &other_key))).await);
    }
}
